"""Saying what a file is, when it is not a log of cards."""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile

from ...errors import BaccaratError, quoted, suggestion
from ...game.cards import card_named
from ...game.tallies import doubts
from ..headers import column_named
from ..loose_cards import Line, card_texts, numbers_columns, tokens_of, unnumbered
from ..rows import Row, is_number, word
from .cells import CardCells
from .headings import ROLES
from .winners import WINNERS

_SCORES = re.compile(r"\d\W+\d|(\d[-:]\d([ ,;]+|$))+")


class NoCards(BaccaratError):
    def __init__(self) -> None:
        super().__init__(
            "no cards were found, so the log cannot give a composition; if it has only results, "
            "the streaks command reads it, or else head its cards player_cards and banker_cards, "
            'or p1 to b3, or say `columns={"player_cards": "NAME"}`'
        )


class ZeroForNoCard(BaccaratError):
    CAUSE = "every hand has three cards, as if 0 stood for a card not drawn, but 0 is also a card"

    def __init__(self) -> None:
        super().__init__(f'{self.CAUSE}; if it does, say `no_card="0"`')


def refuse_unused(kind: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise BaccaratError(f"`{name}` does not apply to {kind}; leave it out")


def refuse_other_files(rows: list[Row], chosen: Mapping[str, str]) -> None:
    """A file without a known header is a bare sequence, unless it is plainly something else."""
    refuse_tallies(rows)
    _refuse_other_tables(rows, chosen)
    _refuse_other_numbers(rows)


def refuse_tallies(rows: list[Row]) -> None:
    """Numbers under headings such as "Player wins" and "Ties"."""
    for (number, cells), (_, below) in pairwise(rows):
        outcomes = [WINNERS.get(word(cell).removesuffix("s")) for cell in cells]
        numbers = {won: cell for won, cell in zip(outcomes, below, strict=False) if won}
        if len(numbers) > 1 and all(map(is_number, numbers.values())):
            raise BaccaratError(
                f"the numbers under row {number} could be tallies of wins, which show neither the "
                "cards nor the order of the coups, or else totals; give a row for each coup, and "
                "for the streaks command head any totals player_total and banker_total"
            )


def _refuse_other_numbers(rows: list[Row]) -> None:
    """Loose cards are dealt as they come, so one number that is no card would change every coup."""
    lines = list(card_texts(rows))
    texts = [text for _, text in lines]
    for index, doubt in doubts(texts):
        raise BaccaratError(f"row {lines[index][0]}: {doubt}")
    tokens = tokens_of(" ".join(texts))
    if len(tokens) > 7 and any(set(tokens) <= set(codes) for codes in ("012", "123")):
        meaning, fix = "codes of results", "write B, P and T, for the streaks command"
    elif len(texts) > 2 and all(map(_SCORES.fullmatch, texts)):
        meaning, fix = "scores", "give them two columns, player_total and banker_total, for streaks"
    elif _has_numbering(rows, lines):
        meaning, fix = "labels of the lines or columns", "delete them, or number lines like 1)"
    else:
        return
    raise BaccaratError(
        f"the numbers from row {lines[0][0]} on could be cards, or {meaning}; {fix}, "
        "or if they are cards part them with spaces, under a row that says 'card'"
    )


def _has_numbering(rows: list[Row], lines: list[Line]) -> bool:
    try:
        is_series = len(rows) > 1 and rows[0][1] == ["", "0"]  # as pandas heads one
        return is_series or numbers_columns(lines) or unnumbered(lines) != lines
    except BaccaratError:
        return True


def _refuse_other_tables(rows: list[Row], chosen: Mapping[str, str]) -> None:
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
        raise NoCards
    for _, row in takewhile(lambda row: not any(map(reader.read_or_none, row[1])), rows[:-1]):
        is_header = sum(map(bool, row)) == len(rows[-1][1]) > 1 and not row[0].startswith("#")
        if chosen or is_header or ROLES.columns_for("winner", row):
            raise NoCards
