"""This module joins the calculator's HTML, CSS and JavaScript into one self-contained page."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

STYLES = ("page", "pad", "dealt", "board", "chart", "settings")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)


def page_with(data: dict[str, object]) -> str:
    """Return the calculator's HTML, with its styles, its script and `data` as JSON embedded."""
    styles = "\n".join(_read(f"styles/{name}.css") for name in STYLES)
    # A page that is opened from a file cannot import modules, so they are joined.
    script = "\n".join(_modules("main", {}).values())
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(styles)}"
    # Without a "<", no text can end the element that holds the data.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    page = Template(_read("page.html"))
    return page.substitute(policy=policy, styles=styles, script=script, data=text)


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Add the JavaScript module `name` to `found`, a dict of source code by name, and return it.

    The modules that `name` imports are added first, recursively.
    """
    if name not in found:
        source = _read(f"script/{name}.js")
        for imported in _IMPORT.findall(source):
            _modules(imported, found)
        found[name] = f"// {name}.js\n{_IMPORT.sub('', source)}"
    return found


def _read(path: str) -> str:
    return files(__package__ or "").joinpath(path).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
