"""JSON values as the text of cells, and nested objects as columns."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..errors import BaccaratError, quoted
from ..game.cards import card_named, suit_named
from ..game.rules import SIDE_NAMES

Path = tuple[str, ...]
"""The keys that lead to a value."""

_RANK_KEYS = ("rank", "face", "value", "code", "card", "name")
_CARD_KEYS = {*_RANK_KEYS, "suit", "id", "color", "colour", "point", "points", "image", "images"}


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _given_twice(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return found


def _given_twice(key: str) -> BaccaratError:
    return BaccaratError(f"the label {quoted(key)} is given twice; keep one")


# Numbers stay as they were written, to be read exactly.
decode = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_distinct
).decode


def in_cell(cell: str) -> Any:
    """The JSON that a cell holds, perhaps with Python's quotes, or else None."""
    if cell.startswith(("{", "[")):
        for text in (cell, cell.replace("'", '"').replace("None", "null")):
            try:
                return decode(text)
            except (ValueError, RecursionError):
                pass
    return None


def text_of(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(text_of, value))
    if isinstance(value, dict) and (card := _card(value)):
        return card
    text = "" if value is None else str(value)
    # JSON can spell half a character, which no output could hold.
    return text if text.isascii() else text.encode(errors="replace").decode()


def _card(value: dict[str, Any]) -> str | None:
    """The card that an object such as {"rank": "4", "suit": "spades"} stands for."""
    parts = {key.lower(): str(part) for key, part in value.items() if part is not None}
    rank = next((parts[key] for key in _RANK_KEYS if key in parts), "")
    card, suit = card_named(rank), suit_named(parts.get("suit", ""))
    if card is None or not parts.keys() <= _CARD_KEYS:
        return None
    if "suit" not in parts or card.suit == suit:
        return str(card)
    return card.rank + suit if suit and card.rank and not card.suit else None


def flat(record: dict[str, Any], above: Path = ()) -> dict[Path, str]:
    """The text of each value in a record, however deep."""
    cells: dict[Path, str] = {}
    for key, value in record.items():
        is_card = isinstance(value, dict) and "suit" in map(str.lower, value) and _card(value)
        if isinstance(value, dict) and not is_card and not (above and card_named(key)):
            cells |= flat(value, (*above, key))
        else:
            cells[(*above, key)] = text_of(value)
    return cells


def headings(paths: Iterable[Path]) -> list[str]:
    """An inner key stands alone, as in {"counts": {"A": 4}}, unless it needs its dotted path."""
    every = list(paths)
    uses = Counter(path[-1] for path in every if len(path) <= 2)
    names = []
    for path in every:
        owner, key = path[0].lower(), path[-1]
        if uses[key] > 1 and card_named(key):
            raise _given_twice(key)
        is_vague = owner in SIDE_NAMES or (
            owner in ("shoe", "table", "hand", "round") and key.lower() in ("id", "no", "number")
        )
        names.append(text_of(".".join(path) if len(path) > 2 or uses[key] > 1 or is_vague else key))
    return names
