"""Saying what a file is, when it is not a log of cards."""

import re

from ...errors import BaccaratError, quoted, suggestion
from ...game.cards import card_named
from ..headers import column_named
from ..rows import Row
from .cells import CardCells
from .headings import ROLES
from .winners import WINNERS


class ResultsOnly(BaccaratError):
    def __init__(self) -> None:
        super().__init__(
            "the log has results but no cards, so it cannot give a composition; the streaks "
            'command reads it, or name its cards with `columns={"player_cards": "NAME"}`'
        )


class NoCardColumns(BaccaratError):
    """A table whose headings name no cards."""


class ZeroForNoCard(BaccaratError):
    CAUSE = "every hand has three cards, as if 0 stood for a card not drawn, but 0 is also a card"

    def __init__(self) -> None:
        super().__init__(f'{self.CAUSE}; if it does, say `no_card="0"`')


def refuse_other_tables(rows: list[Row], chosen: dict[str, str]) -> None:
    """A file without a known header is a bare sequence, unless it is plainly something else."""
    cells = [cell for _, row in rows for cell in row]
    for name in chosen.values():
        if name and column_named(name, cells) is None:
            advice = suggestion(name, cells[:100], "check `columns`")
            raise BaccaratError(f"there is no column {quoted(name)}; {advice}")
    reader = CardCells(None)
    tokens = re.findall(r"\w+", " ".join(cells).lower())
    results = [token for token in tokens if token != "t" and token in WINNERS]
    has_results = len(results) > 2 or any(re.fullmatch("t*[bp][bpt]*", each) for each in tokens)
    suited = {card for card in map(card_named, tokens) if card and card.suit}
    has_hands = len(suited) > 7 or any(
        len(cards := reader.read_or_none(cell) or ()) > 1 and any(card.suit for card in cards)
        for cell in cells
    )
    if has_results and not has_hands:
        raise ResultsOnly
    for number, row in rows[:-1]:
        if any(map(reader.read_or_none, row)):
            break
        names_winner = ROLES.columns_for("winner", row)
        if names_winner and not has_hands:
            raise ResultsOnly
        is_header = sum(map(bool, row)) == len(rows[-1][1]) > 1 and not row[0].startswith("#")
        if chosen or is_header or names_winner:
            raise NoCardColumns(
                f"row {number}: no columns of cards were found; name them player_cards and "
                'banker_cards, or p1 to b3, or say `columns={"player_cards": "NAME"}`'
            )
