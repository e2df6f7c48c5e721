"""What bet files and rules files share: TOML, a format version and a fixed set of keys."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

from ..errors import BaccaratError, quoted, suggestion
from ..quantities import as_decimal

MAX_LENGTH = 1_000_000


def parse_document(text: str, keys: Iterable[str], newest: int = 1) -> dict[str, Any]:
    """`newest` is the highest format number of this kind of file."""
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"the file is too long; the limit is {MAX_LENGTH:,} characters")
    # tomllib takes quadratic time over a key of very many parts.
    if re.search(r"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*){100}""", text):
        raise BaccaratError("a key has too many parts; write it as the docs show")
    try:
        # A float stays as it was written, to be read exactly.
        document = tomllib.loads(re.sub("\r\n?", "\n", text), parse_float=as_decimal)
    except tomllib.TOMLDecodeError as error:
        raise BaccaratError(
            f"this is not valid TOML: {error}; check its brackets, and put text in straight quotes"
        ) from None
    except (RecursionError, ValueError):
        raise BaccaratError("a value is too long or nests too deeply; simplify it") from None
    document = checked_table(document, ["format", *keys])
    version = document.get("format", 1)
    if str(version) not in map(str, range(1, newest + 1)):
        raise BaccaratError(
            f"format {quoted(version)} is not known; write format = {newest}, "
            "or install a newer baccarat-exact"
        )
    return document


def checked_table(table: object, keys: Iterable[str]) -> dict[str, Any]:
    """A TOML table with its keys in lower case, refused if one of them is not known."""
    known = list(keys)
    if not isinstance(table, dict):
        raise BaccaratError(f"expected a table with the keys {', '.join(known)}")
    checked = {}
    for key, value in table.items():
        if key.lower() not in known:
            raise BaccaratError(f"unknown key {quoted(key)}; {suggestion(key, known)}")
        if key.lower() in checked:
            raise BaccaratError(f"the key {quoted(key)} is given twice; keep one")
        checked[key.lower()] = value
    return checked
