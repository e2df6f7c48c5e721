"""This module holds the result of `compare`, and lays it out as tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..analysis.odds import OddsByBet
from ..bets.bet import Bet
from ..bets.odds import fee_remarks, figures
from ..bets.tables import BET, FIGURES, assumptions, bet_name, parse_fields
from ..output.model import DEFAULT_LAYOUT, Block, Column, Document, Layout, Table, number
from ..output.named import split_settings
from ..output.result import ResultDict
from .crossings import Crossing, crossings_along, sentence
from .varied import Value, Varied

CASE = Column("case", "Case")
MAX_SENTENCES = 8
"""At most this many crossings are described under the table."""


class Case(NamedTuple):
    """This identifies one row of a comparison.

    It holds the game's name, which may be empty, and the value of each varied parameter.
    """

    name: str
    values: tuple[Value, ...]

    def label(self, varied: Sequence[Varied], without: Varied | None = None) -> str:
        """Return a label for this row of the comparison, such as "Spanish, decks=6".

        The label shows every parameter in `varied` except the parameter passed as `without`.
        """
        pairs = zip(varied, self.values, strict=True)
        settings = [f"{each.name}={each.text(at)}" for each, at in pairs if each is not without]
        return ", ".join(filter(None, [self.name, *settings]))


class Comparison(ResultDict[str, OddsByBet]):
    """This maps the label of each compared game, such as "decks=6", to the bets' odds in it."""

    takes_fields = True

    def __init__(self, by_case: Mapping[Case, OddsByBet], varied: list[Varied]) -> None:
        self._varied = varied
        self._cases = {case.label(varied): case for case in by_case}
        super().__init__(zip(self._cases, by_case.values(), strict=True))
        # These are the shoe, rules and payouts that each named case starts from, in words.
        self._starts: dict[str, dict[str, str]] = {}
        for case, odds in by_case.items():
            if case.name not in self._starts:
                self._starts[case.name] = _in_words(odds, varied)

    @cached_property
    def crossings(self) -> list[Crossing]:
        """List the parameter values where one bet overtakes another or an edge changes sign."""
        found: list[Crossing] = []
        for varied in self._varied:
            for case, run in runs_along(self, varied).items():
                evs = {name: [each[name].ev for each in run] for name in run[0]}
                found += crossings_along(varied, evs, case)
        return found

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        fields = parse_fields(layout.fields or ["house_edge"])
        table = self._table(fields)
        facts, own = split_settings(self._starts)
        view: list[Block] = [self._grid(table, field) for field in fields]
        view += [f"{name}: {words}." for name, words in own.items() if words]
        view += [*self._sentences(), *fee_remarks(bets_of(self).values())]
        tables = [table, self._crossings_table()]
        title = "Baccarat odds, side by side"
        return Document(title, facts.pop("shoe"), facts, tables, view, False)

    def _table(self, fields: list[str]) -> Table:
        figured = [(field, name) for field in fields for name in bets_of(self)]
        columns = [
            FIGURES[field]._replace(name=f"{field}_{name}", heading=name) for field, name in figured
        ]
        words, rows = cache(str), []
        for label, found in self.items():
            cells = [figure(found, field, name) for field, name in figured]
            rows.append([label, *self._cases[label].values, *cells, words(found.shoe)])
        varied = [each.column for each in self._varied]
        return Table("cases", [CASE, *varied, *columns, Column("shoe", "Shoe")], rows)

    def _grid(self, table: Table, field: str) -> Table:
        """Return the printed table of one statistic, such as "ev", with a column per bet."""
        grid = table.view(*(f"{field}_{name}" for name in bets_of(self)))
        named = [CASE] if any(self._starts) else []
        keys = [each.column for each in self._varied]
        rows = []
        for label, cells in zip(self, grid.rows, strict=True):
            name, values = self._cases[label]
            texts = map(Varied.text, self._varied, values)
            rows.append([*([name] if named else []), *texts, *cells])
        title = FIGURES[field].heading.replace("\n", " ")
        return Table(table.name, [*named, *keys, *grid.columns], rows, title)

    def _crossings_table(self) -> Table:
        others = [Column(name, name.title()) for name in ("change", "varied", "case")]
        rows = [
            [each.bet, each.other, each.at, each.change, each.varied, each.case]
            for each in self.crossings
        ]
        is_money = any(each.is_money for each in self._varied)
        at = number("at", "At", None if is_money else 0)
        at = at._replace(percent=all(each.column.percent for each in self._varied))
        return Table("crossings", [BET, Column("other", "Other"), at, *others], rows)

    def _sentences(self) -> list[Block]:
        varied = {each.name: each for each in self._varied}
        titles = {name: bet_name(bet) for name, bet in bets_of(self).items()}
        told = self.crossings[:MAX_SENTENCES]
        lines: list[Block] = [sentence(each, varied[each.varied], titles) for each in told]
        if more := len(self.crossings) - len(told):
            lines.append(f"--show crossings lists these and {more:,} more.")
        return lines


def _in_words(first: OddsByBet, varied: list[Varied]) -> dict[str, str]:
    """Describe a game's shoe, rules and payouts for the heading of a comparison.

    `first` is the game's first row of odds. A setting affected by `varied` is described as "varied,
    starting from ...".
    """
    bets = [odds.bet for odds in first.values()]
    words = {"shoe": str(first.shoe), **assumptions(first.rules, bets)}
    for key in {"pays" if each.is_money else "shoe" for each in varied}:
        words[key] = f"varied, starting from {words[key]}"
    return words


def bets_of(found: Comparison) -> dict[str, Bet]:
    return {name: odds.bet for each in found.values() for name, odds in each.items()}


def figure(found: OddsByBet, field: str, bet: str) -> Any:
    """Return the statistic `field`, such as "house_edge", for the bet named `bet`.

    Return None if `found` has no odds for that bet.
    """
    return figures(found[bet], [field])[0] if bet in found else None


def runs_along(found: Comparison, varied: Varied) -> dict[str, list[OddsByBet]]:
    """Group a comparison's rows into series in which only the parameter `varied` changes.

    The key of each series lists the parameters that stay constant, such as "tie-pays=9".
    """
    runs = defaultdict(list)
    for label, each in found.items():
        runs[found._cases[label].label(found._varied, without=varied)].append(each)
    return runs
