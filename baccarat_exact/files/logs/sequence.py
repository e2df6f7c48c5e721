"""This module deals a bare sequence of cards by the drawing rules, with or without a header."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from ...errors import BaccaratError, note, quoted
from ...game.cards import Card
from ...game.logged import LoggedCoup
from ...game.procedure import Procedure
from ...game.referee import Referee
from ...game.rules import Hands
from ...game.typed_cards import NumberOrCard, check_lines, parse_line
from ..cells import Row, is_comment, row_text, simplify
from ..header import HEADER_ROWS, column_flag
from ..table import InputTable
from .hands import COMMON_SPELLINGS, ParseCards, card_text, parse_cell
from .rows import LogRows
from .words import is_remark, is_summary_or_comment, is_title, results_in, starts_shoe, winner_named

_LINES_FOR_PROOF = 8
"""Under one sequence in a thousand has this many lines that are each a coup by chance."""
_MOST_OF_A_CARD = 1_000
_TWO_HANDS = re.compile(r"\w+([ -]\w+){1,2}, \w+([ -]\w+){1,2}")

_IF_CARDS = "if all of it is cards in the order dealt, put a row that says 'card' above them"
NAME_THE_CARDS = (
    "name the columns of cards, as in "
    f"{column_flag('player_cards', 2)} {column_flag('banker_cards', 3)}"
)


@lru_cache(maxsize=1 << 10)
def parse_loose(text: str) -> tuple[Card, ...]:
    """Parse a line of a file with no header, where a number might not be a card."""
    with suppress(KeyError):
        cards = tuple([COMMON_SPELLINGS[word] for word in text.replace(",", " ").split()])
        if len({bool(card.suit) for card in cards}) == 1:
            return cards
    try:
        counts = parse_line(text)
    except NumberOrCard as error:
        raise BaccaratError(f"{error}; {_IF_CARDS}") from None
    if any(count > _MOST_OF_A_CARD for _, count in counts):
        raise BaccaratError(f"a count in a sequence is at most {_MOST_OF_A_CARD:,}; correct it")
    return tuple(card for card, count in counts for _ in range(count))


def is_aside(cells: list[str]) -> bool:
    """Return whether a row of a file with no header holds neither cards nor results."""
    text = row_text(cells)
    return is_summary_or_comment(cells) or starts_shoe(text) or is_remark(text)


def first_rows(rows: Iterator[Row | None]) -> list[Row | None]:
    """Read the rows that decide the layout of a file with no header, but stop at a pause."""
    first: list[Row | None] = []
    for row in rows:
        first.append(row)
        is_waiting = row is None and any(each and not is_aside(each[1]) for each in first)
        if is_waiting or len(first) == HEADER_ROWS:
            break
    return first


def below_titles(table: InputTable, first: list[Row | None], advice: str) -> list[Row | None]:
    """Leave out the titles of a file with no header, and return the other rows.

    A title with a cell over each column is a header that is not known. It is refused with the
    `advice`, unless that is empty.
    """
    rows = list(filter(None, first))
    above = list(takewhile(lambda row: _is_title(row[1]), rows))
    titles = [row for row in above if not starts_shoe(row_text(row[1]))]
    if advice and titles and rows[len(above) :] and not is_comment(titles[-1][1][0]):
        (number, cells), (_, below) = titles[-1], rows[len(above)]
        if sum(map(bool, cells)) >= sum(map(bool, below)) > 1:
            text = quoted(", ".join(cells))
            raise BaccaratError(
                f"row {number} lacks the headings that are needed: {text}; {advice}"
            )
    for row in titles:
        table.leave_out(row)
    return [row for row in first if row not in titles]


def _is_title(cells: list[str]) -> bool:
    if len(cells) > 1 and results_in(cells[-1]):
        return False
    return is_aside(cells) or is_title(row_text(cells)) or simplify(cells[0]) in ("shoe", "hand")


def as_lines(rows: Iterable[Row | None]) -> Iterator[Row | None]:
    """Join the cells of each row into one, and drop a comment after its cards."""
    for row in rows:
        text = ", ".join(filter(None, row[1])) if row else ""
        cards, _, comment = text.partition(" # ")
        yield row and (row[0], [text if starts_shoe(comment) else cards])


def order_of_lines(
    first: list[Row | None], referee: Referee, burn: bool, order: str | None
) -> str | None:
    """Check the first lines of a file with no header, and return their order if each is a coup."""
    lines = [(row[0], row[1][0]) for row in as_lines(first) if row and not is_aside(row[1])]
    try:
        check_lines(lines)
    except NumberOrCard as error:
        raise BaccaratError(f"{error}; {_IF_CARDS}") from None
    words = re.findall(r"\w+", " ".join(text for _, text in lines))
    if len(words) > 7 and any(set(words) <= set(codes) for codes in ("012", "123")):
        raise BaccaratError(
            "the numbers could be cards, or codes of results; "
            f"write results as B, P and T, or {_IF_CARDS}"
        )
    if order or burn:
        return order
    if lines and all(_TWO_HANDS.fullmatch(text) for _, text in lines):
        flags = f"{column_flag('player_cards', 1)} {column_flag('banker_cards', 2)}"
        raise BaccaratError(f"the two columns could be the hands; add {flags}, or {_IF_CARDS}")
    dealt, by_hand = _count_coups([text for _, text in lines], parse_loose, referee)
    if dealt == len(lines):
        return "dealt" if dealt >= _LINES_FOR_PROOF else None
    if max(dealt, by_hand) >= max(2, 0.75 * len(lines)):
        order = "dealt" if dealt >= by_hand else "hands"
        raise BaccaratError(
            f'each line could be one coup; if it is, add `order="{order}"`; if a shoe begins with '
            f"the burn, add `burn=True`; or {_IF_CARDS}"
        )
    return None


def refuse_whole_coups(log: LogRows, first: list[Row | None], referee: Referee) -> None:
    """Refuse a column that the user called `card`, if its rows look like hands and not a deal."""
    texts = [card_text(log, cells) for _, cells in filter(None, first)]
    dealt, by_hand = _count_coups(texts, parse_cell, referee)
    if by_hand > dealt and by_hand >= 0.75 * len(texts):
        flag = column_flag("cards", log.table.chosen["card"])
        raise BaccaratError(f"each row could be one coup; name their column with {flag} instead")


def _count_coups(texts: list[str], parse: ParseCards, referee: Referee) -> tuple[int, int]:
    """Count the texts that are a valid coup as dealt, and those that are one hand by hand."""
    dealt = by_hand = 0
    for text in texts:
        with suppress(BaccaratError):
            dealt += not referee.objection(referee.as_dealt(parse(text)))
            by_hand += not referee.objection(referee.by_hand(parse(text)))
    return dealt, by_hand


@dataclass
class _Deal:
    """This records how far the cards of one shoe have been dealt."""

    hands: Hands
    awaits_burn: bool
    face_down: int = 0
    is_lost: bool = False
    row: int = 0


def deal_sequence(
    log: LogRows, rows: Iterable[Row | None], referee: Referee, burn: bool, parse: ParseCards
) -> Iterator[LoggedCoup | None]:
    """Yield the coups that the cards make. After an invalid card, its shoe cannot be dealt."""
    deals: dict[str, _Deal] = {}
    for row in rows:
        if row is None:
            yield None
            continue
        if burn and log.marks_burn:
            raise BaccaratError(
                "`burn` does not apply to a log that marks its burnt cards; leave it out"
            )
        now = log.now
        if now.rows == 1:
            _note_unfinished(deals.get(now.table), referee, burn)
            deals[now.table] = _Deal(referee.printed, burn)
        deal = deals[now.table]
        deal.row = row[0]
        try:
            if now.gaps and now.rows > 1:
                raise BaccaratError("the row above has no card; fill it in or delete it")
            now.gaps, cards = 0, parse(card_text(log, row[1]))
        except BaccaratError as error:
            coup, deal.is_lost = log.coup(row), True
            coup.fault = f"{error} (the rest of the shoe cannot be dealt)"
            yield coup
            continue
        for card in () if deal.is_lost else cards:
            if deal.awaits_burn:
                deal.awaits_burn, deal.face_down = False, Procedure().face_down(card.value)
                now.shown = (card,)
            elif deal.face_down:  # These stay among the unseen cards.
                deal.face_down -= 1
            else:
                deal.hands = referee.given(deal.hands, card)
                if referee.turn(deal.hands) is None:
                    coup = log.coup(row)
                    (coup.player, coup.banker), deal.hands = deal.hands, referee.printed
                    coup.winner = winner_named(log.cell(row[1], "winner"))
                    yield coup
    for deal in deals.values():
        _note_unfinished(deal, referee, burn)


def _note_unfinished(deal: _Deal | None, referee: Referee, burn: bool) -> None:
    if deal and deal.hands != referee.printed and not deal.is_lost:
        advice = "" if burn else "; if the shoe begins with the burn, add `burn=True`"
        note(f"row {deal.row}: the cards end in the middle of a coup, which is left out{advice}")
