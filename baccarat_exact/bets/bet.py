"""A bet: a paytable whose first true line is paid."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from ..errors import BaccaratError, located, quoted
from ..quantities import (
    Number,
    is_for_one,
    meter_share_text,
    over_one_denominator,
    parse_chance,
    parse_commission,
    parse_count,
    parse_meter,
    parse_meter_share,
    parse_payout,
    payout_text,
    percent_text,
    plain,
)
from .conditions import parse_condition
from .terms import Expression, term

STANDARD_COMMISSION = Fraction(1, 20)
LINES_NAMED = 8
"""How many lines a message lists."""


@dataclass(frozen=True, init=False)
class Line:
    """One line of a paytable. `pays` may be given as in a bet file, like 8.5 or "8 to 1".

    A line that pays "10% of meter" keeps that in `meter_share`. Its `pays` is -1, as the prize
    takes the place of the stake.
    """

    when: str
    pays: Fraction
    """The gain on a stake of 1, before any commission."""
    event: str = ""
    commission: bool = False
    meter_share: Fraction = Fraction(0)
    for_one: bool = field(default=False, compare=False)
    """Whether the payout is shown with the stake included, as in "10 for 1"."""

    def __init__(
        self,
        *,
        when: str,
        pays: Number,
        event: str = "",
        commission: bool = False,
        meter_share: Number = 0,
        for_one: bool = False,
    ) -> None:
        parse_condition(_text(when, "when", "banker.wins"))
        if commission not in (True, False):
            raise BaccaratError("a line's commission is True or False; give the rate to its bet")
        written_share = parse_meter_share(pays)
        gain = Fraction(-1) if written_share else parse_payout(pays)
        share = written_share or parse_chance(meter_share)
        if share and (commission or gain != -1):
            raise BaccaratError(
                "a line that pays from the meter has no other payout and no commission; "
                'give only a share, like "10% of meter"'
            )
        vars(self).update(
            when=when,
            pays=gain,
            event=_text(event, "event", "Banker wins"),
            commission=bool(commission),
            meter_share=share,
            for_one=bool(for_one) or is_for_one(pays),
        )


@dataclass(frozen=True, init=False)
class Bet:
    """A named paytable. Build one, or get one from `catalogue`, `read_bets` or `parse_bets`."""

    name: str
    lines: tuple[Line, ...]
    title: str = ""
    commission: Fraction = STANDARD_COMMISSION
    """The rate taken from the wins of the lines that are marked for it."""
    meter: Fraction | None = None
    """A progressive's jackpot, in stakes."""

    def __init__(
        self,
        *,
        name: str,
        lines: Iterable[Line] | Line,
        title: str = "",
        commission: Number = STANDARD_COMMISSION,
        meter: Number | None = None,
    ) -> None:
        if not _text(name, "name", "my-bet").strip():
            raise BaccaratError('a bet needs a name; give one like "my-bet"')
        with located(f"bet {quoted(name)}"):
            vars(self).update(
                name=name,
                lines=_lines(lines),
                title=_text(title, "title", "My Bet"),
                commission=parse_commission(commission),
                meter=None if meter is None else parse_meter(meter),
            )
            if meter is not None and not is_progressive(self):
                raise BaccaratError(
                    'it has a meter that no line pays; let one pay "meter" or "10% of meter"'
                )

    def paying(self, payout: Number, line: int | None = None) -> "Bet":
        """This bet with another payout. Lines count from 1; a sole winning line needs no number."""
        lines, index = list(self.lines), line_index(self, line)
        old = lines[index]
        lines[index] = Line(when=old.when, pays=payout, event=old.event, commission=old.commission)
        meter = self.meter if any(each.meter_share for each in lines) else None
        return replace(self, lines=tuple(lines), meter=meter)

    def with_commission(self, commission: Number) -> "Bet":
        return replace(self, commission=parse_commission(commission))

    def with_meter(self, meter: Number) -> "Bet":
        """This bet with its jackpot at so many stakes. A bet without one stays as it is."""
        stakes = parse_meter(meter)
        return replace(self, meter=stakes) if is_progressive(self) else self

    # Fractions are slow to hash and to multiply, and a bet is asked for both at every shoe.

    def __hash__(self) -> int:
        return hash(self.name)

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
        winning = [index for index, each in enumerate(bet.lines) if wins(each)]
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


def wins(line: Line) -> bool:
    return line.pays > 0 or line.meter_share > 0


def is_progressive(bet: Bet) -> bool:
    return any(line.meter_share for line in bet.lines)


def lacks_meter(bet: Bet) -> bool:
    return bet.meter is None and is_progressive(bet)


def with_any_meter(bet: Bet) -> Bet:
    """A progressive at a meter where each share is a win, for figures that no meter changes."""
    return bet.with_meter(2 / min(line.meter_share for line in bet.lines if line.meter_share))


def require_meter(bet: Bet) -> None:
    if lacks_meter(bet):
        raise BaccaratError(
            f"{bet.name} pays from a jackpot, so its odds depend on the meter; "
            "give `meter`, the jackpot in stakes"
        )


def gains(bet: Bet) -> tuple[Fraction, ...]:
    """What a stake of 1 gains for each answer to the bet's `question`."""
    require_meter(bet)
    return (*(_gain(bet, line) for line in bet.lines), Fraction(-1))


def _gain(bet: Bet, line: Line) -> Fraction:
    if bet.meter and line.meter_share:
        return line.meter_share * bet.meter - 1
    return after_commission(line.pays, bet.commission) if is_taxed(line) else line.pays


def whole_gains(bet: Bet) -> tuple[tuple[int, ...], int]:
    """The `gains` as numerators, and the denominator that they share."""
    return bet._whole_gains


def written_payout(line: Line) -> str:
    """As it stands in a bet file."""
    if line.meter_share:
        return meter_share_text(line.meter_share)
    return payout_text(line.pays, line.for_one)


def line_payout(bet: Bet, line: Line) -> str:
    less = f" less {percent_text(bet.commission)}" if is_taxed(line) and bet.commission else ""
    return written_payout(line) + less


def payouts(bet: Bet) -> str:
    """The paytable in a few words."""
    paid = [line for line in bet.lines if line.meter_share or line.pays not in (0, -1)]
    meter = "" if bet.meter is None else f" (meter at {plain(bet.meter)})"
    return ", ".join(line_payout(bet, line) for line in paid) + meter
