"""A bet: a paytable whose first true line is paid."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from ..errors import BaccaratError
from ..quantities import Number, parse_commission, parse_payout, payout_text, percent_text
from .conditions import parse_condition
from .terms import Expression, term

STANDARD_COMMISSION = Fraction(1, 20)


@dataclass(frozen=True, kw_only=True)
class Line:
    """One line of a paytable. `pays` is the gain on a stake of 1, before any commission."""

    when: str
    pays: Fraction
    event: str = ""
    commission: bool = False


@dataclass(frozen=True, kw_only=True)
class Bet:
    """A named paytable. Get one from `catalogue`, `read_bets` or `parse_bets`."""

    name: str
    lines: tuple[Line, ...]
    title: str = ""
    commission: Fraction = STANDARD_COMMISSION
    """The rate taken from the wins of the lines that are marked for it."""

    def paying(self, payout: Number, line: int | None = None) -> "Bet":
        """This bet with another payout. Lines count from 1; a sole winning line needs no number."""
        lines = list(self.lines)
        index = line_index(self, line, "with line=")
        lines[index] = replace(lines[index], pays=parse_payout(payout))
        return replace(self, lines=tuple(lines))

    def with_commission(self, commission: Number) -> "Bet":
        return replace(self, commission=parse_commission(commission))


def line_index(bet: Bet, line: int | None, how: str = "with --line") -> int:
    """The index of a line that was chosen by its number, or left to be understood."""
    if line is None:
        winning = [index for index, each in enumerate(bet.lines) if each.pays > 0]
        if len(winning) == 1 or len(bet.lines) == 1:
            return winning[0] if winning else 0
        raise BaccaratError(f"{bet.name} has {len(bet.lines)} lines; choose one, {how}")
    if not 1 <= line <= len(bet.lines):
        raise BaccaratError(f"{bet.name} has no line {line}; choose from 1 to {len(bet.lines)}")
    return line - 1


@lru_cache(maxsize=256)
def _question(conditions: tuple[str, ...]) -> Expression:
    return term("first", *map(parse_condition, conditions), True)


def question(bet: Bet) -> Expression:
    """Which line is paid? The answer is its index; the index after the last line is a loss."""
    return _question(tuple([line.when for line in bet.lines]))


def gains(bet: Bet) -> tuple[Fraction, ...]:
    """What a stake of 1 gains for each answer to the bet's `question`."""
    net = [line.pays * (1 - bet.commission) if is_taxed(line) else line.pays for line in bet.lines]
    return (*net, Fraction(-1))


def is_taxed(line: Line) -> bool:
    return line.commission and line.pays > 0


def line_payout(bet: Bet, line: Line) -> str:
    less = f" less {percent_text(bet.commission)}" if is_taxed(line) and bet.commission else ""
    return payout_text(line.pays) + less


def payouts(bet: Bet) -> str:
    """The paytable in a few words."""
    return ", ".join(line_payout(bet, line) for line in bet.lines if line.pays not in (0, -1))
