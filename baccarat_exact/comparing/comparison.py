"""The odds of each case, and their table."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..analysis.odds import OddsByBet
from ..bets.bet import Bet
from ..bets.odds import fee_remarks, figures
from ..bets.tables import BET, FIGURES, bet_name, parse_fields
from ..output.model import AS_USUAL, Asked, Block, Column, Document, Kind, Table, number
from ..output.named import split_settings
from ..output.result import ResultDict
from .crossings import Crossing, crossings_along, sentence
from .varied import Value, Varied

CASE = Column("case", "Case")
SENTENCES = 8
"""How many crossings a reader is told of under the table."""


class Point(NamedTuple):
    """Where a case stands: the name of what it starts from, if any, and each varied value."""

    name: str
    values: tuple[Value, ...]

    def label(self, varied: Sequence[Varied], but: Varied | None = None) -> str:
        pairs = zip(varied, self.values, strict=True)
        settings = [f"{each.name}={each.text(at)}" for each, at in pairs if each is not but]
        return ", ".join(filter(None, [self.name, *settings]))


class Comparison(ResultDict[str, OddsByBet]):
    """The odds of the bets in each case, by its label, such as "Spanish" or "decks=6"."""

    _varied: list[Varied]
    _points: dict[str, Point]
    _starts: dict[str, dict[str, str]]
    """The shoe, rules and payouts that each named case starts from, in words."""
    _heeds = ("fields",)

    @cached_property
    def crossings(self) -> list[Crossing]:
        """Along each thing that was varied, in the order of its values."""
        found: list[Crossing] = []
        for varied in self._varied:
            for case, run in runs_along(self, varied).items():
                evs = {name: [each[name].ev for each in run] for name in run[0]}
                found += crossings_along(varied, evs, case)
        return found

    def document(self, asked: Asked = AS_USUAL) -> Document:
        fields = parse_fields(asked.fields or ["house_edge"])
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
            rows.append([label, *self._points[label].values, *cells, words(found.shoe)])
        varied = [each.column for each in self._varied]
        return Table("cases", [CASE, *varied, *columns, Column("shoe", "Shoe")], rows)

    def _grid(self, table: Table, field: str) -> Table:
        """One figure for readers, who get each varied value as it was written."""
        grid = table.view(*(f"{field}_{name}" for name in bets_of(self)))
        named = [CASE] if any(self._starts) else []
        keys = [each.column._replace(kind=Kind.FRACTION) for each in self._varied]
        rows = []
        for label, cells in zip(self, grid.rows, strict=True):
            name, values = self._points[label]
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
        told = self.crossings[:SENTENCES]
        lines: list[Block] = [sentence(each, varied[each.varied], titles) for each in told]
        if more := len(self.crossings) - len(told):
            lines.append(f"--show crossings lists these and {more:,} more.")
        return lines


def bets_of(found: Comparison) -> dict[str, Bet]:
    return {name: odds.bet for each in found.values() for name, odds in each.items()}


def figure(found: OddsByBet, field: str, bet: str) -> Any:
    """A named case may lack a bet that the others have."""
    return figures(found[bet], [field])[0] if bet in found else None


def runs_along(found: Comparison, varied: Varied) -> dict[str, list[OddsByBet]]:
    """The cases that differ in this alone, under the label of whatever else was set."""
    runs = defaultdict(list)
    for label, each in found.items():
        runs[found._points[label].label(found._varied, but=varied)].append(each)
    return runs
