"""`logged_streaks` compares the runs of wins in a log with the number expected by chance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby, islice
from typing import Unpack, cast

from ...arguments import Source, as_tens, as_whole
from ...bets.tables import METHOD_AND_BOUND
from ...errors import BaccaratError, quoted
from ...game.logged import UNKNOWN, ShoeResults
from ...game.rules import OUTCOMES, PUNTO_BANCO, Rules
from ...game.shoe import EIGHT_DECKS, Shoe
from ...inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe, is_file
from ...inputs.logs import LogReading, read_results, refuse_reading
from ...output.brief import Brief
from ...output.model import DEFAULT_LAYOUT, Block, Column, Document, Kind, Layout, Table, number
from ...output.result import BOUNDED, EXACT, Result
from ...quantities import Figure
from .chain import ERROR_BOUND, Share, as_decimal, expected_runs, figure, working_precision
from .runs import EXACT_COUPS, LENGTH, run_assumptions, run_chances, run_lengths

_SIDES = ("banker", "player")
_SPELLINGS = {spelling: name for name in OUTCOMES for spelling in (name, name[0])}
_SPELLINGS |= {UNKNOWN: UNKNOWN, "?": UNKNOWN}
_TOO_MANY_TIES_TO_MISS = 7
"""A log in which this many ties are expected has none with a chance under 1 in 1,000."""

_BY_LENGTH = [
    LENGTH,
    Column("banker_runs", "Banker:\nin the log", Kind.INTEGER),
    number("banker_expected", "Banker:\nby chance", 2),
    Column("player_runs", "Player:\nin the log", Kind.INTEGER),
    number("player_expected", "Player:\nby chance", 2),
]
_BY_SHOE = [
    Column("log_shoe", "Shoe"),
    Column("coups", "Coups", Kind.INTEGER),
    *(Column(f"{name}_wins", name[0].upper(), Kind.INTEGER) for name in OUTCOMES),
    Column("longest_banker", "Longest\nBanker", Kind.INTEGER),
    Column("longest_player", "Longest\nPlayer", Kind.INTEGER),
    Column("runs", "Runs", Kind.INTEGER),
    number("expected_runs", "By\nchance", 2),
]


@dataclass(frozen=True, kw_only=True)
class ShoeRuns:
    """This sums up the wins and the runs of one shoe in a log."""

    name: str
    coups: int
    wins: dict[str, int]
    """This gives the number of coups won by "banker", "player" and "tie"."""
    longest_banker: int
    longest_player: int
    runs: int
    """This counts the runs of both sides, of any length."""
    expected_runs: Figure


@dataclass(frozen=True, kw_only=True, repr=False)
class LoggedRow(Brief):
    """A row compares a log's runs of at least `length` wins with the number expected by chance."""

    length: int
    banker_runs: int
    banker_expected: Figure
    player_runs: int
    player_expected: Figure


@dataclass(frozen=True, kw_only=True, repr=False)
class LoggedStreaks(Result):
    """This is what `logged_streaks` returns: a log's run counts, by run length and by shoe."""

    by_length: dict[int, LoggedRow]
    shoes: list[ShoeRuns]
    method: str
    """This is "exact" if the figures are fractions, or "bounded" if they are floats."""
    error_bound: float
    """No expected number is further from the truth than this, or this share of it if above 1."""
    ties: str
    lacks_ties: bool
    """This is true if the log leaves out its ties, so that each of its coups had a winner."""
    shoe: Shoe
    rules: Rules

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        rows = [[getattr(row, each.name) for each in _BY_LENGTH] for row in self.by_length.values()]
        shoes = [
            [each.name, each.coups, *each.wins.values()]
            + [getattr(each, column.name) for column in _BY_SHOE[-4:]]
            for each in self.shoes
        ]
        method = [self.method, self.error_bound]
        tables = [
            Table("runs", [*_BY_LENGTH, *METHOD_AND_BOUND], [row + method for row in rows]),
            Table("shoes", [*_BY_SHOE, *METHOD_AND_BOUND], [row + method for row in shoes]),
        ]
        view: list[Block] = [
            Table("", _BY_SHOE, shoes) if layout.show == "shoes" else Table("", _BY_LENGTH, rows)
        ]
        longest = max(max(each.longest_banker, each.longest_player) for each in self.shoes)
        if row := self.by_length.get(longest):
            expected = float(row.banker_expected + row.player_expected)
            view.append(
                f"The longest run is {longest}. Chance alone gives {expected:.2g} runs at least "
                "that long, on average, in as many coups."
            )
        wins = [f"{won.title()} {sum(each.wins[won] for each in self.shoes):,}" for won in OUTCOMES]
        log = f"{len(shoes):,} shoe{'s' if len(shoes) > 1 else ''}; {', '.join(wins)}"
        lines = run_assumptions(self.rules, self.ties, self.method) | {"log": log}
        if self.lacks_ties:
            lines["ties"] = "are not in the log, so each of its coups had a winner"
        document = Document("Runs in a log", self.shoe, lines, tables, view)
        return document.only(layout.show, view) if layout.show else document


def logged_streaks(
    log: Iterable[ShoeResults | Sequence[str]] | Source,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    length: int | None = None,
    ties: str = "skip",
    rules: RulesLike = PUNTO_BANCO,
    tens: str | None = None,
    shoe_per: str | None = None,
    skip_faults: bool = False,
    **reading: Unpack[LogReading],
) -> LoggedStreaks:
    """Count the runs of wins in a log, and compare them with the number expected by chance.

    `log` is a file, a DataFrame, the result of `read_results`, or a list of shoes such as
    `["BPPTB", "PPBB"]`. A run ends at the end of a shoe, or at a missing coup, written as "unknown"
    or "?". A tie ends a run only with `ties="break"`. The expected numbers assume independent
    coups.

    The result covers every run length from 1 to the log's longest run plus 1 (at most 100). Give
    `length` to report only that run length. `tens` and the later arguments go to `read_results`.

    >>> logged_streaks(["BBTBP", "PPB"]).shoes[0].longest_banker
    3
    """
    shoe, rules = as_shoe(shoe, decks, tens=as_tens(tens)), as_rules(rules)
    length = as_whole("length", length, None)
    if is_file(log):
        log = read_results(
            log, shoe, rules=rules, tens=tens, shoe_per=shoe_per, skip_faults=skip_faults, **reading
        )
    else:
        refuse_reading({"shoe_per": shoe_per, "skip_faults": skip_faults, **reading})
    chances = run_chances(shoe, rules, ties)
    several = cast("Iterable[ShoeResults | Sequence[str]]", [log] if isinstance(log, str) else log)
    shoes = [_ShoeCount(results, str(place), ties) for place, results in enumerate(several, 1)]
    if len(shoes) > 1 and all(each.is_one_letter for each in shoes):
        raise BaccaratError(
            "each entry of `log` could be a coup, or a shoe of one coup; for one shoe give [log]"
        )
    sizes = Counter(size for each in shoes for size in each.stretches)
    if not sizes:
        raise BaccaratError("the log holds no result; add at least one")
    decided = chances[0] + chances[1]
    if lacks_ties := _leaves_out_ties([each.wins for each in shoes], 1 - decided):
        if ties == "break":
            raise BaccaratError(
                "the log leaves out its ties, so they cannot end its runs; leave out `ties`"
            )
        chances = [chances[0] / decided, chances[1] / decided, Fraction(0)]
    found = [Counter(size for each in shoes for size in each.runs[side]) for side in _SIDES]
    lengths = run_lengths(length, 1 + max([0, *found[0], *found[1]]))
    exact = max(sizes) <= EXACT_COUPS
    with working_precision():
        if exact:
            expected = _expected_runs_of(chances, lengths[-1])
        else:
            expected = _expected_runs_of([*map(as_decimal, chances)], lengths[-1])
        rows = {
            least: LoggedRow(
                length=least,
                banker_runs=sum(runs for size, runs in found[0].items() if size >= least),
                banker_expected=expected(sizes, least, [0]),
                player_runs=sum(runs for size, runs in found[1].items() if size >= least),
                player_expected=expected(sizes, least, [1]),
            )
            for least in lengths
        }
        kinds = {each.stretches for each in shoes}
        in_a_shoe = {kind: expected(Counter(kind), 1, [0, 1]) for kind in kinds}
    return LoggedStreaks(
        by_length=rows,
        shoes=[each.row(in_a_shoe[each.stretches]) for each in shoes],
        method=EXACT if exact else BOUNDED,
        error_bound=0.0 if exact else ERROR_BOUND,
        ties=ties,
        lacks_ties=lacks_ties,
        shoe=shoe,
        rules=rules,
    )


class _ShoeCount:
    def __init__(self, results: ShoeResults | Sequence[str], place: str, ties: str) -> None:
        name, written = results if isinstance(results, ShoeResults) else ("", results)
        self.name = name or place
        self.is_one_letter = isinstance(results, str) and len(results) == 1
        if isinstance(written, str) and written in OUTCOMES:
            raise BaccaratError('give `log` as a list of shoes, like ["BPPT", ["banker", "tie"]]')
        try:
            winners = [_SPELLINGS[str(winner).lower()] for winner in written]
        except KeyError as error:
            raise BaccaratError(
                f"shoe {self.name}: unknown result {quoted(error.args[0])}; "
                "write B, P or T, or read a file with read_results"
            ) from None
        known = groupby(winners, key=lambda winner: winner != UNKNOWN)
        self.stretches = tuple(len(list(coups)) for is_known, coups in known if is_known)
        """These are the lengths of the unbroken stretches of coups, between any missing ones."""
        self.wins, self.runs = Counter(winners), defaultdict[str, list[int]](list)
        for side, run in groupby(each for each in winners if each != "tie" or ties == "break"):
            self.runs[side].append(len(list(run)))

    def row(self, expected_runs: Figure) -> ShoeRuns:
        return ShoeRuns(
            name=self.name,
            coups=sum(self.stretches),
            wins={outcome: self.wins[outcome] for outcome in OUTCOMES},
            longest_banker=max(self.runs["banker"], default=0),
            longest_player=max(self.runs["player"], default=0),
            runs=len(self.runs["banker"]) + len(self.runs["player"]),
            expected_runs=expected_runs,
        )


def _expected_runs_of(chances: Sequence[Share], longest: int) -> Callable[..., Figure]:
    @cache
    def by_length(side: int, coups: int) -> list[Share]:
        return list(islice(expected_runs(chances[side], chances[2], coups), longest))

    def expected(sizes: Mapping[int, int], least: int, sides: list[int]) -> Figure:
        """Return the expected number of runs of at least `least` wins in a log.

        `sides` lists whose runs to count: 0 for Banker and 1 for Player. `sizes` describes the log:
        {80: 3} means three unbroken stretches of 80 coups.
        """
        runs = (n * by_length(side, size)[least - 1] for size, n in sizes.items() for side in sides)
        return figure(sum(runs, 0 * chances[2]))

    return expected


def _leaves_out_ties(wins: list[Counter[str]], tie: Fraction) -> bool:
    """Return whether a log has no ties, although it is so long that it should have several."""
    coups = sum(each[outcome] for each in wins for outcome in OUTCOMES)
    has_none = not any(each["tie"] for each in wins)
    return has_none and tie < 1 and coups * tie >= _TOO_MANY_TIES_TO_MISS
