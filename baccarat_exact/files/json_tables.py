"""JSON and JSON Lines, in the shapes that tables are saved in, as rows of text."""

import json
from collections.abc import Iterator
from typing import IO, Any

from ..errors import BaccaratError, quoted
from ..game.cards import card_named, suit_named

MAX_LENGTH = 50_000_000
MAX_COLUMNS = 1_000


def json_rows(start: str, rest: IO[str]) -> Iterator[tuple[int, list[str]]]:
    """A header made from keys is row 0, so that the first record is row 1."""
    text = start + rest.read(MAX_LENGTH)
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"JSON is read up to {MAX_LENGTH:,} characters; save it as CSV")
    # Numbers stay as they were written, to be read exactly.
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_distinct
    )
    try:
        try:
            data = _unwrapped(decoder.decode(text))
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            data = [decoder.decode(line) for line in text.split("\n") if line.strip()]
        return iter(list(_rows(data)))
    except json.JSONDecodeError as error:
        raise BaccaratError(
            f"this is not valid JSON at line {error.lineno}, column {error.colno}; "
            "check its commas, brackets and quotes"
        ) from None
    except RecursionError:
        raise BaccaratError("the JSON nests too deeply; give a flat table") from None


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BaccaratError(f"the label {quoted(key)} is given twice; keep one")
        found[key] = value
    return found


def _unwrapped(data: Any) -> Any:
    """The table inside an object that also holds a title, or is this program's own output."""
    if not isinstance(data, dict) or any(card_named(key) or suit_named(key) for key in data):
        return data
    inner = {key.lower(): value for key, value in data.items() if isinstance(value, dict | list)}
    for key in ("counts", "shoe", "data", "rows"):
        if key in inner:
            return _unwrapped(inner[key])
    return _unwrapped(*inner.values()) if len(inner) == 1 else data


def _rows(data: Any) -> Iterator[tuple[int, list[str]]]:
    if isinstance(data, dict):
        if data and all(isinstance(value, dict) for value in data.values()):
            data = [{"": key, **value} for key, value in data.items()]
        elif data and all(isinstance(value, list) for value in data.values()):
            if len(set(map(len, data.values()))) > 1:
                raise BaccaratError("the JSON's lists differ in length; give one entry a row")
            data = [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
        else:
            yield from [(0, ["label", *data]), (1, ["count", *map(_text, data.values())])]
            return
    if data and all(isinstance(record, dict) for record in data):
        data = list(map(_flat, data))
        keys = list(dict.fromkeys(key for record in data for key in record))
        if len(keys) > MAX_COLUMNS:
            raise BaccaratError(f"the JSON has too many keys; the limit is {MAX_COLUMNS:,}")
        yield 0, list(map(_text, keys))
        data = [[record.get(key) for key in keys] for record in data]
    for number, row in enumerate(data, 1):
        yield number, list(map(_text, row if isinstance(row, list) else [row]))


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """A record like {"name": ..., "counts": {...}}, with the inner keys as columns."""
    parts = (value if isinstance(value, dict) else {key: value} for key, value in record.items())
    return _distinct([pair for part in parts for pair in part.items()])


def _text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_text, value))
    # JSON can spell half a character, which no output could hold.
    return "" if value is None else str(value).encode(errors="replace").decode()
