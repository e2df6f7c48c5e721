"""The runs in a log of results, beside those that chance expects."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, islice
from typing import NamedTuple

from ...arguments import as_text, as_whole
from ...errors import BaccaratError, note, quoted
from ...game.logged import ShoeResults
from ...game.rules import OUTCOMES, PUNTO_BANCO, Rules
from ...game.shoe import EIGHT_DECKS, Shoe
from ...inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe
from ...output.brief import Brief
from ...output.model import AS_USUAL, Asked, Document
from ...output.result import BOUNDED, EXACT, Result
from ...quantities import Figure
from .chain import ERROR_BOUND, Share, as_decimal, expected_runs, figure, working_precision
from .runs import EXACT_COUPS, lengths_asked, run_chances

_SPELLINGS = {spelling: name for name in OUTCOMES for spelling in (name, name[0])}
_TOO_MANY_TIES_TO_MISS = 7
"""Where this many are expected, under one log in a thousand has none."""


@dataclass(frozen=True, kw_only=True)
class ShoeRuns:
    name: str
    coups: int
    wins: dict[str, int]
    """By outcome."""
    longest_banker: int
    longest_player: int
    runs: int
    """Of either side, and of any length."""
    expected_runs: Figure


@dataclass(frozen=True, kw_only=True, repr=False)
class LoggedRow(Brief):
    """Runs of at least `length`: those in the log, and the number to expect."""

    length: int
    banker_runs: int
    banker_expected: Figure
    player_runs: int
    player_expected: Figure


@dataclass(frozen=True, kw_only=True, repr=False)
class LoggedStreaks(Result):
    by_length: dict[int, LoggedRow]
    shoes: list[ShoeRuns]
    method: str
    """Either "exact", with fractions, or "bounded", with floats."""
    error_bound: float
    """No expected number is further from the truth than this, or this share of it if above 1."""
    ties: str
    shoe: Shoe
    rules: Rules

    _heeds = ("show",)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        from .tables import logged_streaks_document

        return logged_streaks_document(self, asked.show)


def logged_streaks(
    log: Iterable[ShoeResults | Sequence[str]],
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    length: int | None = None,
    ties: str = "skip",
    rules: RulesLike = PUNTO_BANCO,
) -> LoggedStreaks:
    """A log's runs of each length, and those to expect of as many independent coups.

    The log is what `read_results` gives, or a list of shoes such as `["BPPTB", "PPBB"]`. A run
    ends with its shoe. The rows go to one past the longest run, or to 100.
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    length, ties = as_whole("length", length, None), as_text("ties", ties, "skip")
    if not isinstance(log, Iterable):
        raise _not_shoes()
    chances = run_chances(shoe, rules, ties)
    names, wins, runs = [], [], []
    for name, winners in map(_named, enumerate([log] if isinstance(log, str) else log, 1)):
        counted = (each for each in winners if each != "tie" or ties == "break")
        names.append(name)
        wins.append(Counter(winners))
        runs.append(Counter((side, len([*run])) for side, run in groupby(counted) if side != "tie"))
    sizes = Counter(each.total() for each in wins)
    if not any(sizes):
        raise BaccaratError("the log holds no result; add at least one")
    _note_missing_ties(wins, 1 - chances[0] - chances[1])

    found = Counter[tuple[str, int]]()
    for each in runs:
        found.update(each)
    lengths = lengths_asked(length, 1 + max((size for _, size in found), default=0))
    exact = max(sizes) <= EXACT_COUPS
    with working_precision():
        if exact:
            expected = _Expected.of(chances, sizes, lengths)
        else:
            expected = _Expected.of([*map(as_decimal, chances)], sizes, lengths)

    def at_least(wanted: str, least: int) -> int:
        return sum(n for (side, size), n in found.items() if side == wanted and size >= least)

    rows = {
        least: LoggedRow(
            length=least,
            banker_runs=at_least("banker", least),
            banker_expected=expected.banker[least - 1],
            player_runs=at_least("player", least),
            player_expected=expected.player[least - 1],
        )
        for least in lengths
    }
    shoes = [
        ShoeRuns(
            name=name,
            coups=won.total(),
            wins={outcome: won[outcome] for outcome in OUTCOMES},
            longest_banker=max((size for side, size in ran if side == "banker"), default=0),
            longest_player=max((size for side, size in ran if side == "player"), default=0),
            runs=ran.total(),
            expected_runs=expected.in_a_shoe[won.total()],
        )
        for name, won, ran in zip(names, wins, runs, strict=True)
    ]
    return LoggedStreaks(
        by_length=rows,
        shoes=shoes,
        method=EXACT if exact else BOUNDED,
        error_bound=0.0 if exact else ERROR_BOUND,
        ties=ties,
        shoe=shoe,
        rules=rules,
    )


class _Expected(NamedTuple):
    banker: list[Figure]
    """In the whole log, for the lengths from 1."""
    player: list[Figure]
    in_a_shoe: dict[int, Figure]
    """Runs of any kind, by the shoe's number of coups."""

    @classmethod
    def of(cls, chances: Sequence[Share], sizes: Counter[int], lengths: range) -> "_Expected":
        banker, player, skipped = chances

        def by_size(win: Share) -> dict[int, list[Share]]:
            return {n: list(islice(expected_runs(win, skipped, n), lengths[-1])) for n in sizes}

        def in_all(runs: dict[int, list[Share]]) -> list[Figure]:
            return [
                figure(sum((shoes * runs[n][at] for n, shoes in sizes.items()), 0 * skipped))
                for at in range(lengths[-1])
            ]

        bankers, players = by_size(banker), by_size(player)
        in_a_shoe = {n: figure(bankers[n][0] + players[n][0]) for n in sizes}
        return cls(in_all(bankers), in_all(players), in_a_shoe)


def _named(numbered: tuple[int, ShoeResults | Sequence[str]]) -> tuple[str, list[str]]:
    number, results = numbered
    name, winners = results if isinstance(results, ShoeResults) else ("", results)
    name = name or str(number)
    if not isinstance(winners, Iterable) or (isinstance(winners, str) and winners in OUTCOMES):
        raise _not_shoes()
    try:
        return name, [_SPELLINGS[str(winner).lower()] for winner in winners]
    except KeyError as error:
        raise BaccaratError(
            f"shoe {name}: unknown result {quoted(error.args[0])}; "
            "write B, P or T, or read a file with read_results"
        ) from None


def _not_shoes() -> BaccaratError:
    return BaccaratError('give `log` as a list of shoes, like ["BPPT", ["banker", "tie"]]')


def _note_missing_ties(wins: list[Counter[str]], tie: Fraction) -> None:
    coups = sum(each.total() for each in wins)
    if coups * tie >= _TOO_MANY_TIES_TO_MISS and not any(each["tie"] for each in wins):
        note(
            f"the log has no tie in {coups:,} coups; if it leaves ties out, "
            "more coups were dealt, and more runs are to be expected than are shown"
        )
