"""This module parses the TOML of bet files and rules files, checking its version and keys."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

from ..errors import BaccaratError, quoted

MAX_LENGTH = 1_000_000


def parse_document(text: str, keys: Iterable[str], newest: int = 1) -> dict[str, Any]:
    """Parse a TOML document, and check its top-level keys and its format version.

    Raise an error for any key other than "format" and `keys`, or for a version above `newest`.
    """
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"the file is too long; the limit is {MAX_LENGTH:,} characters")
    # tomllib takes quadratic time over a key of very many parts.
    if re.search(r"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*){100}""", text):
        raise BaccaratError("a key has over 100 dotted parts; use a heading such as [[bet.line]]")
    try:
        document = tomllib.loads(re.sub("\r\n?", "\n", text), parse_float=_exact_decimal)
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


def _exact_decimal(digits: str) -> str:
    """Return the text of a TOML float, adding a zero if it has exactly three decimal places.

    For example, 1.500 becomes 1.5000, so that the point cannot be mistaken for a thousands
    separator.
    """
    return digits + "0" if re.search(r"\.\d{3}$", digits) else digits


def checked_table(table: object, keys: Iterable[str]) -> dict[str, Any]:
    """Return a TOML table with its keys in lower case, and refuse any unknown key."""
    known = list(keys)
    if not isinstance(table, dict):
        raise BaccaratError(f"expected a table with the keys {', '.join(known)}")
    checked = {}
    for key, value in table.items():
        if key.lower() not in known:
            raise BaccaratError(f"unknown key {quoted(key)}; use one of {', '.join(known)}")
        if key.lower() in checked:
            raise BaccaratError(f"the key {quoted(key)} is given twice; keep one")
        checked[key.lower()] = value
    return checked
