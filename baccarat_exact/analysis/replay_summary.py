"""How often each bet favoured the bettor in a replayed log, and by how much."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..bets.odds import ev_ratio
from ..errors import BaccaratError, quoted
from ..output.model import AS_USUAL, Asked, Document
from ..output.result import ResultDict, not_empty
from .replay import ReplayedCoup


@dataclass(kw_only=True)
class ReplaySummary:
    """One bet over the coups of a log."""

    coups: int = 0
    """Those that were dealt, with enough cards unseen to have odds."""
    favourable: int = 0
    """Those before which the bet's expected value was positive."""
    units: Fraction = Fraction(0)
    """The expected gain from staking 1 on each favourable coup."""
    best_edge: Fraction | None = None

    @property
    def bet_frequency(self) -> Fraction | None:
        return Fraction(self.favourable, self.coups) if self.coups else None

    @property
    def average_edge(self) -> Fraction | None:
        """Over the favourable coups."""
        return self.units / self.favourable if self.favourable else None

    def add(self, top: int, bottom: int) -> None:
        """Count a coup with this expected value. Few coups are worth making a fraction for."""
        self.coups += 1
        best = self.best_edge
        if best is None or top * best.denominator > best.numerator * bottom:
            self.best_edge = Fraction(top, bottom)
        if top > 0:
            self.favourable += 1
            self.units += Fraction(top, bottom)


class ReplaySummaries(ResultDict[str, ReplaySummary]):
    """By bet."""

    def document(self, asked: Asked = AS_USUAL) -> Document:
        from .replay_tables import summaries_document

        not_empty(self)
        return summaries_document(self)


def replay_summary(replayed: Iterable[ReplayedCoup]) -> ReplaySummaries:
    """The summary of each bet, from what `replay` gives."""
    summaries = defaultdict[str, ReplaySummary](ReplaySummary)
    for coup in replayed if isinstance(replayed, Iterable) else [replayed]:
        if not isinstance(coup, ReplayedCoup):
            raise BaccaratError(f"`replayed` cannot hold {quoted(coup)}; give what replay gives")
        for name, odds in coup.odds.items():
            summary = summaries[name]
            if odds and coup.winner:
                summary.add(*ev_ratio(odds))
    return ReplaySummaries(summaries)
