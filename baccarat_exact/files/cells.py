"""This module has the helpers for a table's rows and cells, whatever the file's format."""

import re
from datetime import datetime
from typing import Any
from unicodedata import normalize

from ..game.cards import SPREADSHEET_ERROR, card_named, suit_named

Row = tuple[int, list[str]]
"""A row is its number in the file, and the text of its cells."""

TOTALS = {
    *("total", "totals", "sum", "grand total", "total cards", "subtotal", "summe", "gesamt"),
    *("somme", "suma", "totale", "totaal", "合计", "合計", "总计", "總計"),
}
_RANK_KEYS = ("rank", "face", "value", "code", "card", "name")
_CARD_KEYS = {*_RANK_KEYS, "suit", "id", "color", "colour", "point", "points", "image", "images"}


class MergedText(str):
    """This is the text of a merged spreadsheet cell, copied into another cell of its range."""


def simplify(heading: str) -> str:
    """Drop case, spaces and punctuation, so that "Shoe No." matches "shoe_no"."""
    return re.sub(r"[\W_]", "", normalize("NFKC", heading).lower())


def is_filled(row: Row) -> bool:
    """Return whether a row has content, as opposed to being empty or a line of dashes."""
    cells = row[1]
    if cells and cells[-1].isalnum():  # This settles most rows of a long file quickly.
        return True
    return bool("".join(cells).strip("-:=`\x1a ,;|\t")) or {*cells} - {""} == {"-"}


def is_error_value(cell: str) -> bool:
    """Return whether a spreadsheet has put an error such as #REF! or #N/A in this cell."""
    return bool(re.match(SPREADSHEET_ERROR, cell))


def is_comment(cell: str) -> bool:
    """Return whether a row's first cell starts a # comment. "#", "#2" and "#REF!" do not."""
    return cell[:1] == "#" and not (re.match(r"#(\d+\b|$)", cell) or is_error_value(cell))


def is_total(cell: str) -> bool:
    return cell.lower().rstrip(": ") in TOTALS


def is_total_row(cells: list[str]) -> bool:
    """Return whether a row's first filled cell is a label such as "Total"."""
    return is_total(next(filter(None, cells)))


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+\u2212]?\d[\d.,'\s]*([eE][-+]?\d+)?", cell[:100]))


def holds_data(cells: list[str]) -> bool:
    """Return whether some cell is a number or a list of cards."""
    return any(
        re.fullmatch(r"\W*\d[\d.,' ]*\W*", cell[:100]) or all(map(card_named, cell.split()))
        for cell in cells
        if cell
    )


def row_text(cells: list[str]) -> str:
    """Return a row's filled cells, joined by spaces."""
    return " ".join(cell for cell in cells if cell and not isinstance(cell, MergedText))


def line_of_cards(cells: list[str]) -> str:
    """Join a row's cells into one line of cards, without any comment at its end."""
    return re.sub(r"\s#\s.*", "", ", ".join(filter(None, cells)))


def cell_text(value: Any) -> str:
    """Return a value from JSON, a workbook or a DataFrame as the text of a cell."""
    if isinstance(value, list | tuple):
        return " ".join(map(cell_text, value))
    if isinstance(value, dict) and (card := card_in_object(value)):
        return card
    if isinstance(value, float):
        value = float(f"{value:.15g}")  # A spreadsheet shows 28.999999999999996 as 29.
        value = int(value) if value.is_integer() else value
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = "" if value is None else str(value).strip()
    # JSON and xlsx can spell half a character, which no output could hold.
    return text if text.isascii() else text.encode(errors="replace").decode()


def card_in_object(value: dict[str, Any]) -> str | None:
    """Return the card that an object such as {"rank": "4", "suit": "spades"} stands for."""
    parts = {str(key).lower(): str(part) for key, part in value.items() if part is not None}
    card = card_named(next((parts[key] for key in _RANK_KEYS if key in parts), ""))
    suit = suit_named(parts.get("suit", ""))
    if card is None or not parts.keys() <= _CARD_KEYS:
        return None
    if "suit" not in parts or card.suit == suit:
        return str(card)
    return card.rank + suit if suit and card.rank and not card.suit else None
