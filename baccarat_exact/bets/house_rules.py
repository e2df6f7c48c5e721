"""The rules file format. What a file leaves out follows punto banco."""

from dataclasses import replace
from typing import Any

from ..errors import BaccaratError, located, quoted
from ..game.cards import VALUES, Card, parse_card
from ..game.rules import DRAWING_TOTALS, PUNTO_BANCO, SIDE_NAMES, Rules
from .arguments import checked
from .toml import checked_table, parse_document


@checked
def parse_rules(text: str) -> Rules:
    """The drawing rules that the text of a rules file states."""
    document = parse_document(text, SIDE_NAMES)
    changes: dict[str, Any] = {}
    for side in SIDE_NAMES:
        keys = ["draws_on", "first_card", *["draws_against"] * (side == "banker")]
        with located(f"[{side}]"):
            table = checked_table(document.get(side, {}), keys)
        for key, value in table.items():
            with located(f"[{side}] {key}"):
                changes[f"{side}_{key}"] = _READERS[key](value)
    return replace(PUNTO_BANCO, **changes)


def _numbers(entries: object, allowed: range, what: str) -> frozenset[int]:
    if not isinstance(entries, list):
        raise BaccaratError("expected a list, like [0, 1, 2]")
    for entry in entries:
        if str(entry) not in map(str, allowed):
            raise BaccaratError(f"{quoted(entry)} is not {what}; use 0 to {allowed[-1]}")
    return frozenset(map(int, entries))


def _tableau(rows: object) -> tuple[frozenset[int], ...]:
    tableau = list(PUNTO_BANCO.banker_draws_against)
    for total, thirds in checked_table(rows, map(str, DRAWING_TOTALS)).items():
        with located(f"total {total}"):
            tableau[int(total)] = _numbers(thirds, VALUES, "a card's value (a ten is 0)")
    return tuple(tableau)


def _printed_card(token: object) -> Card:
    card = parse_card(str(token))
    if not card.rank:
        raise BaccaratError('a printed card has a rank; write "T", "J", "Q" or "K"')
    return card


_READERS: dict[str, Any] = {
    "draws_on": lambda totals: _numbers(totals, DRAWING_TOTALS, "a total that can draw"),
    "first_card": _printed_card,
    "draws_against": _tableau,
}
