"""This module states the drawing rules once, as data, for everything that deals a coup."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ..errors import BaccaratError, located, quoted
from ..output.model import DEFAULT_LAYOUT, Column, Document, Kind, Layout, Table
from ..output.result import Result
from .cards import VALUES, Card, format_cards, parse_card

PLAYER, BANKER = SIDES = (0, 1)
SIDE_NAMES = ("player", "banker")
OUTCOMES = ("banker", "player", "tie")

NATURAL = 8
"""Two cards that total this or more end the coup."""

DRAWING_TOTALS = range(NATURAL)
"""The drawing rules apply to these two-card totals."""

_COLUMNS = [
    Column("hand", "Hand"),
    Column("total", "Total", Kind.INTEGER),
    Column("player_third", "Player's third card"),
    Column("draws", "Draws", Kind.FLAG),
]
_GRID_HEADINGS = ["Banker's\ntotal", *map(str, VALUES), "Player\nstood"]


@dataclass(frozen=True, kw_only=True)
class Rules(Result):
    """The rules say when each hand takes a third card. The defaults are those of punto banco.

    >>> Rules().banker_draws(6, player_third=7)
    True
    """

    player_draws_on: frozenset[int] = frozenset(range(6))
    banker_draws_on: frozenset[int] = frozenset(range(6))
    """Banker draws on these totals when Player stood."""
    banker_draws_against: tuple[frozenset[int], ...] = (
        frozenset(VALUES),  # 0
        frozenset(VALUES),  # 1
        frozenset(VALUES),  # 2
        frozenset(VALUES) - {8},  # 3
        frozenset({2, 3, 4, 5, 6, 7}),  # 4
        frozenset({4, 5, 6, 7}),  # 5
        frozenset({6, 7}),  # 6
        frozenset(),  # 7
    )
    """For each total from 0 to 7, Banker draws against these third cards of Player's."""
    player_first_card: Card | None = None
    """Some games print a first card on the felt, so that it does not come from the shoe."""
    banker_first_card: Card | None = None

    def __post_init__(self) -> None:
        def put(name: str, convert: Callable[[Any], object]) -> None:
            with located(f"`{name}`"):
                object.__setattr__(self, name, convert(getattr(self, name)))

        for side in SIDE_NAMES:
            put(f"{side}_draws_on", drawing_totals)
            put(f"{side}_first_card", lambda card: None if card is None else printed_card(card))
        put("banker_draws_against", _tableau)

    def player_draws(self, total: int) -> bool:
        return total in self.player_draws_on

    def banker_draws(self, total: int, player_third: int | None) -> bool:
        if player_third is None:
            return total in self.banker_draws_on
        return player_third in self.banker_draws_against[total]

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        thirds = {**{str(value): value for value in VALUES}, "stood": None}
        rows = [["player", total, None, self.player_draws(total)] for total in DRAWING_TOTALS]
        grid = []
        for total in DRAWING_TOTALS:
            draws = {label: self.banker_draws(total, third) for label, third in thirds.items()}
            rows += [["banker", total, *each] for each in draws.items()]
            grid.append([str(total), *("D" if each else "S" for each in draws.values())])
        player = (
            "A natural (8 or 9 in two cards) on either side ends the coup. "
            f"Otherwise Player draws on {spans(self.player_draws_on) or 'nothing'}."
        )
        title = "Banker draws (D) or stands (S), by Player's third card"
        view = player, Table("", [Column("", heading) for heading in _GRID_HEADINGS], grid, title)
        tables = [Table("tableau", _COLUMNS, rows)]
        return Document("Drawing rules", "any", {"rules": rules_name(self)}, tables, view, False)


def drawing_totals(totals: object) -> frozenset[int]:
    return _numbers(totals, DRAWING_TOTALS, "a total that can draw")


def third_cards(values: object) -> frozenset[int]:
    return _numbers(values, VALUES, "a card's value (a ten is 0)")


def printed_card(token: object) -> Card:
    card = parse_card(str(token))
    if not card.rank:
        raise BaccaratError('a printed card has a rank; write "T", "J", "Q" or "K"')
    return card


def _numbers(entries: object, allowed: range, what: str) -> frozenset[int]:
    if not isinstance(entries, Iterable) or isinstance(entries, str | bytes | Mapping):
        raise BaccaratError("expected a list, like [0, 1, 2]")
    numbers, known = set(), {str(number): number for number in allowed}
    for entry in entries:
        if str(entry) not in known:
            raise BaccaratError(f"{quoted(entry)} is not {what}; use 0 to {allowed[-1]}")
        numbers.add(known[str(entry)])
    return frozenset(numbers)


def _tableau(rows: object) -> tuple[frozenset[int], ...]:
    if not isinstance(rows, Sequence) or len(rows) != len(DRAWING_TOTALS):
        raise BaccaratError("expected eight lists of third cards, for Banker's totals 0 to 7")
    return tuple(map(third_cards, rows))


PUNTO_BANCO = Rules()

Hands = tuple[tuple[Card, ...], tuple[Card, ...]]
"""These are Player's cards and then Banker's."""

NO_CARDS: Hands = ((), ())


def printed_cards(rules: Rules) -> Hands:
    player, banker = rules.player_first_card, rules.banker_first_card
    return (player,) if player else (), (banker,) if banker else ()


def held_cards(rules: Rules, shown: Hands) -> Hands:
    """Return Player's and Banker's known cards.

    Each hand is its cards in `shown`, preceded by any first card that the rules print on the felt.
    """
    player, banker = printed_cards(rules)
    held = player + shown[PLAYER], banker + shown[BANKER]
    for side, hand in zip(SIDE_NAMES, held, strict=True):
        if len(hand) > 3:
            raise BaccaratError(f"{side} holds {format_cards(hand)}; a hand has at most 3 cards")
    return held


def longest_coup(rules: Rules) -> int:
    """Return the most cards that a coup can take from the shoe."""
    return 6 - sum(map(len, printed_cards(rules)))


def rules_name(rules: Rules) -> str:
    """Return "punto banco", followed by any ways in which these rules differ from that game."""
    changes = [
        f"{name.title()}'s first card is a printed {cards[0]}"
        for name, cards in zip(SIDE_NAMES, printed_cards(rules), strict=True)
        if cards
    ]
    if rules.player_draws_on != PUNTO_BANCO.player_draws_on:
        changes.append(f"Player draws on {spans(rules.player_draws_on) or 'nothing'}")
    if rules.banker_draws_on != PUNTO_BANCO.banker_draws_on:
        changes.append(
            f"if Player stood, Banker draws on {spans(rules.banker_draws_on) or 'nothing'}"
        )
    for total, thirds in enumerate(rules.banker_draws_against):
        if thirds != PUNTO_BANCO.banker_draws_against[total]:
            changes.append(f"Banker's {total} draws against {spans(thirds) or 'nothing'}")
    return "punto banco" + (", but " + "; ".join(changes) if changes else "")


def spans(numbers: Iterable[int]) -> str:
    """Format whole numbers as ranges, like "0-2,5"."""
    runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    ends = [[number for _, number in run] for _, run in runs]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in ends)
