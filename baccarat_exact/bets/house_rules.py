"""The rules file format. What a file leaves out follows punto banco."""

from dataclasses import replace
from typing import Any

from ..arguments import as_text
from ..errors import located
from ..game.rules import (
    DRAWING_TOTALS,
    PUNTO_BANCO,
    SIDE_NAMES,
    Rules,
    drawing_totals,
    printed_card,
    third_cards,
)
from .toml import checked_table, parse_document


def parse_rules(text: str) -> Rules:
    """The drawing rules that the text of a rules file states."""
    text = as_text("text", text)
    document = parse_document(text, SIDE_NAMES)
    changes: dict[str, Any] = {}
    for side in SIDE_NAMES:
        keys = [key for key in _READERS if side == "banker" or key != "draws_against"]
        with located(f"[{side}]"):
            table = checked_table(document.get(side, {}), keys)
        for key, value in table.items():
            with located(f"[{side}] {key}"):
                changes[f"{side}_{key}"] = _READERS[key](value)
    return replace(PUNTO_BANCO, **changes)


def _tableau(rows: object) -> tuple[frozenset[int], ...]:
    tableau = list(PUNTO_BANCO.banker_draws_against)
    for total, thirds in checked_table(rows, map(str, DRAWING_TOTALS)).items():
        with located(f"total {total}"):
            tableau[int(total)] = third_cards(thirds)
    return tuple(tableau)


_READERS: dict[str, Any] = {
    "draws_on": drawing_totals,
    "first_card": printed_card,
    "draws_against": _tableau,
}
