"""JSON and JSON Lines, in the shapes that tables are saved in, as rows of text."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ..errors import BaccaratError, note, quoted
from ..game.cards import card_named, suit_named
from ..game.rules import SIDE_NAMES
from .json_values import Path, decode, flat, headings, text_of
from .rows import Row
from .settings import Stated, setting_named
from .text import Text

MAX_LENGTH = 50_000_000
MAX_COLUMNS = 1_000

_TABLES = ("counts", "shoe", "data", "rows")
_COUP_LISTS = ("hands", "coups", "rounds", "games")


@dataclass
class Wrapper:
    """What an object holds around its table."""

    key: str = ""
    """The table's own."""
    stated: Stated = field(default_factory=dict)


def json_rows(text: Text, wrapper: Wrapper, live: bool = False) -> Iterator[Row]:
    """A header made from keys is row 0, so that the first record is row 1.

    If `live`, JSON Lines are given as they arrive, with a longer header whenever a key is new.
    """
    try:
        first, _, rest = text.peek(live).lstrip().partition("\n")
        if live and (rest.strip() or not text.ended) and _is_record(first):
            ahead = [decode(line) for line in [first, *rest.split("\n")[:-1]] if _is_record(line)]
            yield from _records(_decoded(text), ahead)
        else:
            yield from _rows(_whole(text.read(MAX_LENGTH), wrapper))
    except json.JSONDecodeError as error:
        raise _not_json(error.lineno, error.colno) from None
    except RecursionError:
        raise BaccaratError("the JSON nests too deeply; give a flat table") from None


def _not_json(line: int, column: int) -> BaccaratError:
    return BaccaratError(
        f"this is not valid JSON at line {line}, column {column}; "
        "check its commas, brackets and quotes"
    )


def _is_record(line: str) -> bool:
    with suppress(json.JSONDecodeError):
        return isinstance(decode(line), dict)
    return False


def _whole(text: str, wrapper: Wrapper) -> Any:
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"JSON is read up to {MAX_LENGTH:,} characters; save it as CSV")
    try:
        return _unwrapped(decode(text), wrapper)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return list(_decoded(text.split("\n")))


def _decoded(lines: Iterable[str]) -> Iterator[Any]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield decode(line.rstrip())
        except json.JSONDecodeError as error:
            raise _not_json(number, error.colno) from None


def _unwrapped(data: Any, wrapper: Wrapper) -> Any:
    """The table inside an object that also holds a title, or is this program's own output."""
    if not isinstance(data, dict) or any(card_named(key) or suit_named(key) for key in data):
        return data
    if _is_coup(data) and not all(isinstance(value, list) for value in data.values()):
        return [data]
    inner = [key for key, value in data.items() if isinstance(value, dict | list)]
    named = [key for name in _TABLES for key in inner if key.lower() == name]
    if not named and len(inner) != 1:
        return data
    wrapper.key = (named or inner)[0]
    table = data.pop(wrapper.key)
    if data:
        note(f"keys that are not used: {', '.join(map(quoted, islice(data, 10)))}")
    for path, value in flat(data).items():
        heading = next(filter(setting_named, path), path[-1])
        inside = path[path.index(heading) + 1 :]
        wrapper.stated.setdefault(heading, []).append("=".join([*inside, value]))
    return _unwrapped(table, wrapper)


def _is_coup(value: Any) -> bool:
    keys = [key.lower() for key in value] if isinstance(value, dict) else []
    return all(any(key.startswith(side) for key in keys) for side in SIDE_NAMES)


def _rows(data: Any) -> Iterator[Row]:
    if isinstance(data, dict):
        if data and all(isinstance(value, dict) for value in data.values()):
            data = [{"": key, **value} for key, value in data.items()]
        elif data and all(isinstance(value, list) for value in data.values()):
            if len(set(map(len, data.values()))) > 1:
                raise BaccaratError("the JSON's lists differ in length; give one entry a row")
            data = [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
        else:
            yield from [(0, ["label", *data]), (1, ["count", *map(text_of, data.values())])]
            return
    if data and all(isinstance(record, dict) for record in data):
        yield from _records(data, data)
    else:
        for number, row in enumerate(data, 1):
            cells = row if isinstance(row, list) else ["-" if row is None else row]
            yield number, list(map(text_of, cells))


def _records(records: Iterable[Any], ahead: list[Any]) -> Iterator[Row]:
    """`ahead` are the records from which the first header is made."""
    paths = dict.fromkeys((path for cells in _flattened(ahead) for path in cells), "")
    header = _limited(headings(paths))
    yield 0, header
    for number, cells in enumerate(_flattened(records), 1):
        if not cells.keys() <= paths.keys():
            new = [path for path in cells if path not in paths]
            paths |= dict.fromkeys(new, "")
            header = _limited(header + [text_of(".".join(path)) for path in new])
            yield 0, header
        yield number, list((paths | cells).values())


def _limited(header: list[str]) -> list[str]:
    if len(header) > MAX_COLUMNS:
        raise BaccaratError(f"the JSON has too many keys; the limit is {MAX_COLUMNS:,}")
    return header


def _flattened(records: Iterable[Any]) -> Iterator[dict[Path, str]]:
    """A record that holds a list of coups is a shoe, and gives a row for each."""
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise BaccaratError(f"record {number} is not an object, like the rest; correct it")
        for key in _COUP_LISTS:
            coups = record.get(key)
            if isinstance(coups, list) and any(map(_is_coup, coups)):
                shared = flat({name: value for name, value in record.items() if name != key})
                for cells in _flattened(coups):
                    is_named = any(path[0].lower().startswith("shoe") for path in shared | cells)
                    yield ({} if is_named else {("shoe",): str(number)}) | shared | cells
                break
        else:
            yield flat(record)
