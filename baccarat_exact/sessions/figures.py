"""The figures of a session, whether worked out or simulated."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from ..output.model import Cells, Column, Kind, cells_of, number, percent
from ..quantities import Figure
from ..surd import sqrt as exact_root

SD = Column("sd", "Standard deviation", Kind.DECIMAL)
FIGURES = [
    number("ev", "Expected result"),
    number("variance", "Variance"),
    SD,
    percent("ahead", "Chance of ending ahead"),
    percent("level", "Chance of ending level"),
    percent("behind", "Chance of ending behind"),
    percent("ruin", "Chance of ruin"),
    percent("goal", "Chance of reaching the goal"),
    percent("at_least_observed", "Chance of at least the observed result"),
    number("coups", "Expected coups"),
    number("wagered", "Expected amount wagered"),
    number("rebate", "Expected rebate"),
    number("rolling", "Expected rolling commission"),
    number("net", "Expected result with that paid"),
    percent("house_edge", "House edge"),
]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Figures:
    """Each is a fraction where it is exact, and otherwise a float."""

    method: str
    """One of "exact", "bounded" and "simulation"."""
    ev: Figure
    """The expected result. Like the chances, it is before any rebate or rolling commission."""
    variance: Figure
    ahead: Figure
    level: Figure
    behind: Figure
    ruin: Figure
    """The chance that he ends unable to cover the next wager."""
    goal: Figure
    at_least_observed: Figure | None
    coups: Figure
    """This and the next three are expected amounts."""
    wagered: Figure
    rebate: Figure
    rolling: Figure

    @property
    def sd(self) -> float:
        """The standard deviation of the result."""
        return sqrt(self.variance)

    @property
    def net(self) -> Figure:
        """The expected result with the rebate and the rolling commission."""
        return self.ev + self.rebate + self.rolling

    @property
    def house_edge(self) -> Figure | None:
        """What the house keeps of the amount wagered, after paying those two."""
        return -self.net / self.wagered if self.wagered else None

    def __repr__(self) -> str:
        # Not the fractions, which may have more digits than Python will print.
        figures = f"ev {float(self.ev):+.6g}, sd {self.sd:.6g}, ahead {float(self.ahead):.4%}"
        return f"<{type(self).__name__}, {self.method}: {figures}>"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SimulatedSessions(Figures):
    sessions: int
    seed: int
    standard_errors: dict[str, float]
    """By the name of the figure."""


def figure_cells(found: Figures) -> Cells:
    # The root is kept exact, so that any number of digits comes out right.
    root = exact_root(found.variance) if isinstance(found.variance, Fraction) else found.sd
    return cells_of(found, FIGURES) | {SD: root}
