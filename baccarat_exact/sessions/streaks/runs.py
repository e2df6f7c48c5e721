"""`streaks` finds the chance of a run of Bankers or Players in independent coups."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from ...analysis.outcomes import outcomes
from ...arguments import as_whole
from ...bets.tables import METHOD_AND_BOUND, assumptions
from ...errors import BaccaratError, one_of
from ...game.rules import PUNTO_BANCO, Rules
from ...game.shoe import EIGHT_DECKS, Shoe
from ...inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe
from ...output.brief import Brief
from ...output.model import (
    DEFAULT_LAYOUT,
    Block,
    Column,
    Document,
    Kind,
    Layout,
    Table,
    number,
    percent,
)
from ...output.result import BOUNDED, EXACT, Result
from ...progress import Progress, silent
from ...quantities import Figure
from .. import DEFAULT_COUPS, MAX_COUPS
from .chain import (
    ERROR_BOUND,
    Share,
    as_decimal,
    bounded_chance,
    exact_chance,
    expected_runs,
    figure,
    working_precision,
)

TIES = {"skip": "leave a run going", "break": "end a run"}
MAX_LENGTH = 1_000
MAX_ROWS = 100
EXACT_COUPS = 100
EXACT_COUPS_FOR_ONE_LENGTH = 300

LENGTH = Column("length", "Run of\nat least", Kind.INTEGER)
_COLUMNS = [
    LENGTH,
    percent("banker", "Chance:\nBanker"),
    percent("player", "Chance:\nPlayer"),
    percent("either", "Chance:\neither"),
    number("banker_expected", "Banker runs\nto expect", 4),
    number("player_expected", "Player runs\nto expect", 4),
]
_RARE = 10_000
"""Runs rarer than 1 in this many are left out of the printed table, but not of CSV or JSON."""


@dataclass(frozen=True, kw_only=True, repr=False)
class StreakRow(Brief):
    """This holds the chance of at least `length` consecutive wins by Banker, Player or either.

    `banker_expected` and `player_expected` are the expected numbers of such runs.
    """

    length: int
    banker: Figure
    player: Figure
    either: Figure
    banker_expected: Figure
    player_expected: Figure


@dataclass(frozen=True, kw_only=True, repr=False)
class Streaks(Result):
    """This is what `streaks` returns: the chance of a run of wins, for each run length."""

    by_length: dict[int, StreakRow]
    method: str
    """This is "exact" if the figures are fractions, or "bounded" if they are floats."""
    error_bound: float
    """No chance is further than this from the truth."""
    coups: int
    ties: str
    shoe: Shoe
    rules: Rules

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        rows = [[getattr(row, each.name) for each in _COLUMNS] for row in self.by_length.values()]
        stated = [[*row, self.coups, self.method, self.error_bound] for row in rows]
        table = Table(
            "streaks",
            [*_COLUMNS, Column("coups", "Coups", Kind.INTEGER), *METHOD_AND_BOUND],
            stated,
        )
        if len(rows) == 1:
            view: list[Block] = [self._single_length_table()]
        else:
            likely = [row for row in rows if self.by_length[row[0]].either * _RARE >= 1]
            view = [Table("", _COLUMNS, likely or rows[:1])]
            if len(likely) < len(rows):
                view.append(f"A longer run has less than 1 chance in {_RARE:,}.")
        title = f"Runs in {self.coups:,} coup{'s' if self.coups > 1 else ''}"
        return Document(
            title, self.shoe, run_assumptions(self.rules, self.ties, self.method), [table], view
        )

    def _single_length_table(self) -> Table:
        (row,) = self.by_length.values()
        least = 1_000 * self.error_bound
        sides: list[list[Any]] = [
            ["Banker", row.banker, row.banker_expected],
            ["Player", row.player, row.player_expected],
            ["Either", row.either, row.banker_expected + row.player_expected],
        ]
        smallest = min((chance for _, chance, _ in sides if chance > least), default=1)
        # There are enough decimals that no chance looks like 0.
        digits = max(4, len(str(int(1 / smallest))))
        rows = [
            [name, chance, 1 / chance if chance else None, runs]
            if chance >= least
            else [name, f"less than {100 * least:.7f}%", None, None]
            for name, chance, runs in sides
        ]
        columns = [
            Column("", "Side"),
            percent("", "Chance", digits),
            number("", "1 in", 2),
            number("", "Runs to expect", digits + 2),
        ]
        return Table("", columns, rows, f"A run of at least {row.length:,}")


def streaks(
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    coups: int = DEFAULT_COUPS,
    length: int | None = None,
    ties: str = "skip",
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
) -> Streaks:
    """Return the chance of a run of Banker or Player wins in a number of independent `coups`.

    The result covers every run length up to 100, or only `length` if that is given. By default a
    tie does not interrupt a run, as on the scoreboard. With `ties="break"`, a tie ends the run.

    Chances are exact for up to 100 coups, or up to 300 coups if `length` is given. For more coups
    they are accurate to within the result's `error_bound`. `progress` is called after each run
    length.

    >>> round(float(streaks(coups=80, length=8).by_length[8].either), 4)
    0.235
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    coups, length = as_whole("coups", coups, DEFAULT_COUPS), as_whole("length", length, None)
    if not 1 <= coups <= MAX_COUPS:
        raise BaccaratError(f"`coups` is {coups}; give a number from 1 to {MAX_COUPS:,}")
    lengths = run_lengths(length, coups)
    chances = run_chances(shoe, rules, ties)
    exact = coups <= (EXACT_COUPS if length is None else EXACT_COUPS_FOR_ONE_LENGTH)
    rows = {}
    with working_precision():
        if exact:
            found = _rows(chances, coups, lengths, exact_chance)
        else:
            found = _rows([*map(as_decimal, chances)], coups, lengths, bounded_chance)
        for row in found:
            rows[row.length] = row
            progress(len(rows), len(lengths))
    return Streaks(
        by_length=rows,
        method=EXACT if exact else BOUNDED,
        error_bound=0.0 if exact else ERROR_BOUND,
        coups=coups,
        ties=ties,
        shoe=shoe,
        rules=rules,
    )


def run_assumptions(rules: Rules, ties: str, method: str) -> dict[str, str]:
    """Return the notes printed above a table of runs: the rules, how ties count, the method."""
    bound = f", to within {ERROR_BOUND:g}" if method == BOUNDED else ""
    independent = f"{method}{bound}; coups are taken as independent"
    return assumptions(rules) | {"ties": TIES[ties], "method": independent}


def run_lengths(length: int | None, longest: int) -> range:
    """Return the run lengths to report: `length` alone, or 1 to `longest` (at most 100)."""
    if length is None:
        return range(1, min(longest, MAX_ROWS) + 1)
    if not 1 <= length <= MAX_LENGTH:
        raise BaccaratError(f"`length` is {length}; give a number from 1 to {MAX_LENGTH:,}")
    return range(length, length + 1)


def run_chances(shoe: Shoe, rules: Rules, ties: str) -> list[Fraction]:
    """Return the chances of [Banker, Player, tie] in one coup.

    If `ties` is "break", the chance of a tie is given as 0, because runs then skip no ties.
    """
    banker, player, tie = (each.probability for each in outcomes(shoe, rules=rules).values())
    return [banker, player, tie if one_of(ties, TIES, "rule for ties") == "skip" else Fraction(0)]


def _rows(
    chances: Sequence[Share],
    coups: int,
    lengths: range,
    chance_of: Callable[[Sequence[Share], Share, int, int], Share],
) -> Iterator[StreakRow]:
    banker, player, skipped = chances
    exact = isinstance(skipped, Fraction)
    expected = zip(*(expected_runs(win, skipped, coups) for win in (banker, player)), strict=True)
    by_length: list[tuple[Share, ...]] = list(islice(expected, lengths[0] - 1, lengths[-1]))
    for at, length in enumerate(lengths):
        runs: tuple[Share, ...] = by_length[at]
        # Where two runs do not fit, the number to expect is the chance. It is never less.
        if 2 * length > coups or (not exact and sum(runs) < ERROR_BOUND):
            found: list[Share] = [runs[0], runs[1], runs[0] + runs[1]]
        else:
            sides = ([banker], [player], [banker, player])
            found = [chance_of(wins, skipped, coups, length) for wins in sides]
        yield StreakRow(
            length=length,
            banker=figure(found[0]),
            player=figure(found[1]),
            either=figure(found[2]),
            banker_expected=figure(runs[0]),
            player_expected=figure(runs[1]),
        )
