"""Hold the Python examples of the README and the manual to mypy. `make lint` runs it."""

import doctest
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent

with tempfile.TemporaryDirectory() as folder:
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
        examples = doctest.DocTestParser().get_examples("\n".join(blocks))
        script = Path(folder, f"{page.stem.replace('-', '_')}_examples.py")
        script.write_text("".join(each.source for each in examples), encoding="utf-8")
    sys.exit(subprocess.call([sys.executable, "-m", "mypy", folder], cwd=ROOT))
