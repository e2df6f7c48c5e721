"""This module parses and writes files of drawing rules. Omitted rules default to punto banco."""

from dataclasses import replace
from typing import Any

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
    """Return the drawing rules that the `text` of a rules file states.

    >>> parse_rules("[player]\\ndraws_on = [0, 1, 2, 3, 4]").player_draws(5)
    False
    """
    document = parse_document(text, SIDE_NAMES)
    changes: dict[str, Any] = {}
    for side in SIDE_NAMES:
        keys = [key for key in _PARSERS if side == "banker" or key != "draws_against"]
        with located(f"[{side}]"):
            table = checked_table(document.get(side, {}), keys)
        for key, value in table.items():
            with located(f"[{side}] {key}"):
                changes[f"{side}_{key}"] = _PARSERS[key](value)
    return replace(PUNTO_BANCO, **changes)


def rules_definition(rules: Rules) -> str:
    """Return the text of a rules file that states these rules in full."""
    lines = ["format = 1"]
    for side in SIDE_NAMES:
        lines += ["", f"[{side}]", f"draws_on = {sorted(getattr(rules, f'{side}_draws_on'))}"]
        if card := getattr(rules, f"{side}_first_card"):
            lines.append(f'first_card = "{card}"')
    lines += [
        "",
        "# If Player drew, Banker draws on each total against these third cards. A ten is 0.",
        "[banker.draws_against]",
        *(f"{total} = {sorted(cards)}" for total, cards in enumerate(rules.banker_draws_against)),
    ]
    return "\n".join(lines) + "\n"


def _tableau(rows: object) -> tuple[frozenset[int], ...]:
    tableau = list(PUNTO_BANCO.banker_draws_against)
    for total, thirds in checked_table(rows, map(str, DRAWING_TOTALS)).items():
        with located(f"total {total}"):
            tableau[int(total)] = third_cards(thirds)
    return tuple(tableau)


_PARSERS: dict[str, Any] = {
    "draws_on": drawing_totals,
    "first_card": printed_card,
    "draws_against": _tableau,
}
