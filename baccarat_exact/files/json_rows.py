"""This module turns JSON and JSON Lines into rows. Nested keys become dotted headings."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest
from typing import Any

from ..errors import BaccaratError, note, quoted
from ..game.cards import card_named, suit_named
from .cells import Row, card_in_object, cell_text, simplify
from .opening import MAX_TEXT, InputFile
from .stated import setting_named

MAX_KEYS = 1_000
HEADER_RECORDS = 5_000
"""In JSON Lines, the headings are the keys of this many first records."""

_COUP_LISTS = ("hands", "coups", "rounds", "games")

Record = dict[str, str]


def json_rows(file: InputFile, is_needed: Callable[[str], bool]) -> Iterator[Row]:
    """Yield the rows of a JSON or JSON Lines file. The keys of its objects form row 0, the header.

    A key that first appears after the header was yielded is refused if `is_needed(key)` is true,
    and is otherwise ignored.
    """
    first_line = next(filter(str.strip, file))
    if _is_whole_object(first_line) and (file.is_paused() or file.peek().lstrip()[:1] == "{"):
        lines = enumerate(chain([first_line], file), 1)
        values = (_parse(line, number) for number, line in lines if line.strip())
        yield from _rows_of(enumerate(_records(values), 1), is_needed, file)
        return
    text = first_line + file.read(MAX_TEXT)
    if len(text) > MAX_TEXT:
        raise BaccaratError(f"JSON is read up to {MAX_TEXT:,} characters; save it as CSV")
    data = _parse(text)
    data = _records_in_object(data) if isinstance(data, dict) else data
    if any(isinstance(item, dict) for item in data):
        yield from _rows_of(enumerate(_records(data), 1), is_needed)
        return
    for number, item in enumerate(data, 1):
        cells = item if isinstance(item, list) else ["-" if item is None else item]
        yield number, list(map(cell_text, cells))


def spread_objects(
    header: list[str], rows: Iterable[Row], file: InputFile | None, is_needed: Callable[[str], bool]
) -> Iterator[Row]:
    """Yield a table's rows, with each cell that holds a JSON object split into a column per key."""

    def record_of(number: int, cells: list[str]) -> tuple[int, Record]:
        if any(cells[len(header) :]):
            raise BaccaratError(f"row {number} has more cells than the header; correct it")
        values = (_parse(cell, number) if cell.startswith("{") else cell for cell in cells)
        return number, flatten(dict(zip(header, values, strict=False)))

    return _rows_of((record_of(*row) for row in rows if row[1] != header), is_needed, file)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BaccaratError(f"the key {quoted(key)} is given twice; keep one")
    return record


# Numbers stay as they were written, so that they are read exactly.
decode_json = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_without_repeats
).decode


def _parse(text: str, line: int | None = None) -> Any:
    try:
        return decode_json(text)
    except json.JSONDecodeError as error:
        raise BaccaratError(
            f"this is not valid JSON at line {line or error.lineno}, column {error.colno}; "
            "check its commas, brackets and quotes"
        ) from None


def _is_whole_object(line: str) -> bool:
    try:
        return isinstance(decode_json(line), dict)
    except json.JSONDecodeError:
        return False


def _records_in_object(data: dict[str, Any]) -> list[Any]:
    """Return the list of records in a JSON object, such as the list in {"wagers": [...]}."""
    if isinstance(shoe := data.get("shoe"), dict) and "counts" in shoe:
        if not shoe["counts"]:  # This program wrote the file, with its results.
            raise BaccaratError("these results are not for one finite shoe; use `decks` instead")
        return [shoe["counts"]]
    if records := _counts_in_object(data):
        return records
    lists = [key for key in data if isinstance(data[key], list)]
    keys = [key for key in lists if _is_record_list(data[key])]
    if not keys and not any(isinstance(value, dict) for value in data.values()):
        keys = lists
    if len(keys) != 1 or (keys[0] in _COUP_LISTS and _is_record_list(data[keys[0]])):
        return [data]
    items, others = data.pop(keys[0]), flatten(data)
    if any(isinstance(item, list) for item in items):
        raise BaccaratError(f"{quoted(keys[0])} is a list of lists; give a list of objects")
    settings = {name: value for name, value in others.items() if setting_named(name)}
    if unused := [quoted(name) for name in others if name not in settings]:
        note(f"keys that are left out: {', '.join(unused[:10])}")
    is_table = _is_record_list(items)
    return [settings | (item if is_table else {keys[0]: item}) for item in items]


def _counts_in_object(data: dict[str, Any]) -> list[dict[str, Any]]:
    """Convert a JSON object of card counts to a list of records, or return [] for other layouts.

    The object may hold parallel lists, one nested object per card or suit, or a single card's
    count.
    """
    values = list(data.values())
    if "count" in data and all(isinstance(value, list) for value in values):
        return [dict(zip(data, row, strict=True)) for row in zip_longest(*values)]
    if not all(card_named(key) or suit_named(key) for key in data):
        return []
    if all(isinstance(value, dict) for value in values):
        return [{"": key} | value for key, value in data.items()]
    return [{"card": key, "count": data[key]} for key in data] if len(data) == 1 else []


def _is_record_list(value: Any) -> bool:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        return False
    return not all(map(card_in_object, value))


def _records(values: Iterable[Any]) -> Iterator[Record]:
    """Yield each JSON object as a flat dict.

    An object that contains a list of coups produces one dict per coup.
    """
    for number, value in enumerate(values, 1):
        if not isinstance(value, dict):
            raise BaccaratError(f"record {number} is not an object, as the others are; correct it")
        key = next((key for key in _COUP_LISTS if _is_record_list(value.get(key))), None)
        if key is None:
            yield flatten(value)
            continue
        coups, shared = _records(value.pop(key)), flatten(value)
        for record in (shared | coup for coup in coups):
            names_shoe = any(re.fullmatch("shoe(id|no|number)?", simplify(x)) for x in record)
            yield record if names_shoe else {"shoe": str(number)} | record


def flatten(value: dict[str, Any], prefix: str = "") -> Record:
    """Flatten a nested object, so that {"player": {"total": 7}} is {"player.total": "7"}."""
    record = {}
    for key, inner in value.items():
        if isinstance(inner, dict) and not card_in_object(inner):
            record.update(flatten(inner, f"{prefix}{key}."))
        else:
            record[prefix + key] = cell_text(inner)
    return record


def _rows_of(
    records: Iterator[tuple[int, Record]],
    is_needed: Callable[[str], bool],
    stream: InputFile | None = None,
) -> Iterator[Row]:
    """Yield the records' keys as a header, and then a row for each record.

    If `stream` is given, the header is built from the first records only. A key that appears later
    is refused if `is_needed(key)` is true, and is otherwise ignored.
    """
    first, known = [], dict[str, None]()
    for number, record in records:
        first.append((number, record))
        known |= dict.fromkeys(record)
        if stream and (len(first) == HEADER_RECORDS or stream.is_paused()):
            break
    header = list(known)
    yield 0, list(map(cell_text, header))
    for number, record in chain(first, records):
        if len(known) > MAX_KEYS:
            raise BaccaratError(f"the JSON has too many keys; the limit is {MAX_KEYS:,}")
        for key in [key for key in record if key not in known][:MAX_KEYS]:
            if is_needed(key):
                raise BaccaratError(
                    f"row {number} has the new key {quoted(key)}; give the first record that key"
                )
            note(f"the key {quoted(key)} first appears in row {number}, and is left out")
            known[key] = None
        yield number, [record.get(key, "") for key in header]
