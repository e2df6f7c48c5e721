"""The summary of a replayed log says how often each bet favoured the bettor, and by how much."""

from dataclasses import dataclass
from fractions import Fraction

from ..bets.tables import BET
from ..output.model import DEFAULT_LAYOUT, Column, Document, Kind, Layout, Table, cells_of, percent
from ..output.result import ResultDict, not_empty

FAVOURED = "When each bet favoured the bettor"
SUMMARY = [
    BET,
    Column("coups", "Coups", Kind.INTEGER),
    Column("favourable", "Favourable", Kind.INTEGER),
    percent("bet_frequency", "How\noften"),
    percent("average_edge", "Average\nedge then"),
    percent("best_edge", "Bettor's\nbest edge"),
]


@dataclass(kw_only=True)
class ReplaySummary:
    """This says how often, and by how much, one bet favoured the bettor during a hand log."""

    coups: int = 0
    """This counts the coups that were dealt with enough cards unseen to have odds."""
    favourable: int = 0
    """This counts the coups before which the bet's expected value was positive."""
    units: Fraction = Fraction(0)
    """This is the expected gain from staking 1 on each favourable coup."""
    best_edge: Fraction | None = None

    @property
    def bet_frequency(self) -> Fraction | None:
        return Fraction(self.favourable, self.coups) if self.coups else None

    @property
    def average_edge(self) -> Fraction | None:
        """Return the bettor's mean edge in the favourable coups, or None if there were none."""
        return self.units / self.favourable if self.favourable else None

    def add(self, top: int, bottom: int) -> None:
        """Count one more coup, before which the bet's expected value was `top / bottom`."""
        self.coups += 1
        best = self.best_edge
        # Making a Fraction for every coup would be slow.
        if best is None or top * best.denominator > best.numerator * bottom:
            self.best_edge = Fraction(top, bottom)
        if top > 0:
            self.favourable += 1
            self.units += Fraction(top, bottom)


class ReplaySummaries(ResultDict[str, ReplaySummary]):
    """This maps each bet's name to how often it favoured the bettor during a hand log."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        return Document(FAVOURED, "", {}, [Table("summary", SUMMARY, self.figures())], (), False)

    def figures(self) -> list[list[object]]:
        return [[bet, *cells_of(each, SUMMARY[1:]).values()] for bet, each in self.items()]
