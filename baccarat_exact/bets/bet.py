"""A bet: a paytable whose first true line is paid."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from ..errors import BaccaratError, located, quoted
from ..quantities import (
    Number,
    over_one_denominator,
    parse_commission,
    parse_count,
    parse_payout,
    payout_text,
    percent_text,
)
from .conditions import parse_condition
from .terms import Expression, term

STANDARD_COMMISSION = Fraction(1, 20)
LINES_NAMED = 8
"""How many lines a message lists."""


@dataclass(frozen=True, init=False)
class Line:
    """One line of a paytable. `pays` may be given as in a bet file, like 8.5 or "8 to 1"."""

    when: str
    pays: Fraction
    """The gain on a stake of 1, before any commission."""
    event: str = ""
    commission: bool = False

    def __init__(
        self, *, when: str, pays: Number, event: str = "", commission: bool = False
    ) -> None:
        parse_condition(_text(when, "when", "banker.wins"))
        if commission not in (True, False):
            raise BaccaratError("a line's commission is True or False; give the rate to its bet")
        vars(self).update(
            when=when,
            pays=parse_payout(pays),
            event=_text(event, "event", "Banker wins"),
            commission=bool(commission),
        )


@dataclass(frozen=True, init=False)
class Bet:
    """A named paytable. Build one, or get one from `catalogue`, `read_bets` or `parse_bets`."""

    name: str
    lines: tuple[Line, ...]
    title: str = ""
    commission: Fraction = STANDARD_COMMISSION
    """The rate taken from the wins of the lines that are marked for it."""

    def __init__(
        self,
        *,
        name: str,
        lines: Iterable[Line] | Line,
        title: str = "",
        commission: Number = STANDARD_COMMISSION,
    ) -> None:
        if not _text(name, "name", "my-bet").strip():
            raise BaccaratError('a bet needs a name; give one like "my-bet"')
        with located(f"bet {quoted(name)}"):
            vars(self).update(
                name=name,
                lines=_lines(lines),
                title=_text(title, "title", "My Bet"),
                commission=parse_commission(commission),
            )

    def paying(self, payout: Number, line: int | None = None) -> "Bet":
        """This bet with another payout. Lines count from 1; a sole winning line needs no number."""
        lines, index = list(self.lines), line_index(self, line)
        old = lines[index]
        lines[index] = Line(when=old.when, pays=payout, event=old.event, commission=old.commission)
        return replace(self, lines=tuple(lines))

    def with_commission(self, commission: Number) -> "Bet":
        return replace(self, commission=parse_commission(commission))

    # Fractions are slow to hash and to multiply, and a bet is asked for both at every shoe.

    def __hash__(self) -> int:
        return hash((self.name, self._payouts_hash))

    @cached_property
    def _payouts_hash(self) -> int:
        """Of numbers only, as the hash of a text would be wrong in another process."""
        return hash((self.commission, *(line.pays for line in self.lines)))

    @cached_property
    def _whole_gains(self) -> tuple[tuple[int, ...], int]:
        return over_one_denominator(gains(self))


def _text(text: object, what: str, example: str) -> str:
    if not isinstance(text, str):
        raise BaccaratError(f'{what} must be text, not {quoted(text)}; write it like "{example}"')
    return text


def _lines(given: Iterable[Line] | Line) -> tuple[Line, ...]:
    lines = tuple(given) if isinstance(given, Iterable) else (given,)
    if not lines or not all(isinstance(line, Line) for line in lines):
        raise BaccaratError('it needs one or more lines, each like Line(when="tie", pays=8)')
    return lines


def line_index(bet: Bet, line: int | None, how: str = "with `line`") -> int:
    """The index of a line that was chosen by its number, or left to be understood."""
    if line is None:
        winning = [index for index, each in enumerate(bet.lines) if each.pays > 0]
        if len(winning) == 1 or len(bet.lines) == 1:
            return winning[0] if winning else 0
        raise BaccaratError(
            f"{bet.name} has {len(bet.lines)} lines; choose one, {how}: {_choice_of_lines(bet)}"
        )
    with located("`line`"):
        number = parse_count(line)
    if not 1 <= number <= len(bet.lines):
        raise BaccaratError(f"{bet.name} has no line {number}; choose {_choice_of_lines(bet)}")
    return number - 1


def _choice_of_lines(bet: Bet) -> str:
    named = [
        f"{number} for {quoted(line.event or line.when)}"
        for number, line in enumerate(bet.lines[:LINES_NAMED], 1)
    ]
    rest = f", and so on up to {len(bet.lines)}" if len(bet.lines) > LINES_NAMED else ""
    return ", ".join(named) + rest


@lru_cache(maxsize=256)
def _question(conditions: tuple[str, ...]) -> Expression:
    return term("first", *map(parse_condition, conditions), True)


def question(bet: Bet) -> Expression:
    """Which line is paid? The answer is its index; the index after the last line is a loss."""
    return _question(tuple([line.when for line in bet.lines]))


def after_commission(win: Fraction | int, rate: Fraction) -> Fraction:
    """What the winner keeps. Either figure may also be a SymPy expression."""
    return win * (1 - rate)


def is_taxed(line: Line) -> bool:
    return line.commission and line.pays > 0


def gains(bet: Bet) -> tuple[Fraction, ...]:
    """What a stake of 1 gains for each answer to the bet's `question`."""
    net = [
        after_commission(line.pays, bet.commission) if is_taxed(line) else line.pays
        for line in bet.lines
    ]
    return (*net, Fraction(-1))


def whole_gains(bet: Bet) -> tuple[tuple[int, ...], int]:
    """The `gains` as numerators, and the denominator that they share."""
    return bet._whole_gains


def line_payout(bet: Bet, line: Line) -> str:
    less = f" less {percent_text(bet.commission)}" if is_taxed(line) and bet.commission else ""
    return payout_text(line.pays) + less


def payouts(bet: Bet) -> str:
    """The paytable in a few words."""
    return ", ".join(line_payout(bet, line) for line in bet.lines if line.pays not in (0, -1))
