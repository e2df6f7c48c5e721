"""This module defines `Bet`, and works out what each line of its paytable gains or loses."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..errors import BaccaratError, located, quoted
from ..quantities import (
    Number,
    meter_share_text,
    over_one_denominator,
    parse_commission,
    parse_count,
    parse_meter,
    parse_rate,
    payout_text,
    percent_text,
    plain,
)
from .conditions import parse_condition
from .line import MULTIPLYING, Line
from .multipliers import Multipliers, products
from .terms import Expression, term

STANDARD_COMMISSION = Fraction(1, 20)
MAX_LINES_IN_MESSAGE = 8


@dataclass(frozen=True, init=False)
class Bet:
    """A bet is a named paytable. A coup is paid by the first of the `lines` whose condition holds.

    If no condition holds, the bet loses. Construct a bet directly, or get one from `catalogue`,
    `read_bets` or `parse_bets`.

    >>> odds(Bet(name="my-tie", lines=[Line(when="tie", pays=9)]))["my-tie"]
    <Odds of my-tie: win 9.5156%, ev -4.8440%>
    """

    name: str
    lines: tuple[Line, ...]
    title: str = ""
    commission: Fraction = STANDARD_COMMISSION
    """This rate is taken from the wins of the lines that are marked for it."""
    meter: Fraction | None = None
    """This is a progressive bet's jackpot, as a multiple of the stake."""
    fee: Fraction = Fraction(0)
    """This is paid on top of a stake of 1, and is never returned."""
    multipliers: Multipliers | None = None

    def __init__(
        self,
        *,
        name: str,
        lines: Iterable[Line] | Line,
        title: str = "",
        commission: Number = STANDARD_COMMISSION,
        meter: Number | None = None,
        fee: Number = 0,
        multipliers: Multipliers | None = None,
    ) -> None:
        if not name.strip():
            raise BaccaratError('a bet needs a name; give one like "my-bet"')
        with located(f"bet {quoted(name)}"):
            vars(self).update(
                name=name,
                lines=_lines(lines),
                title=title,
                commission=parse_commission(commission),
                meter=None if meter is None else parse_meter(meter),
                fee=_fee(fee),
                multipliers=multipliers,
            )
            if not any(line.commission for line in self.lines):
                vars(self).update(commission=STANDARD_COMMISSION)  # An unused rate is not kept.
            _check_multipliers(self)
            if meter is not None and not is_progressive(self):
                raise BaccaratError(
                    'it has a meter that no line pays; let one pay "meter" or "10% of meter"'
                )

    def paying(
        self, payout: Number, line: int | None = None, *, commission: Number | None = None
    ) -> "Bet":
        """Return a copy of this bet with a new payout on one line of its paytable.

        `line` counts from 1, and may be omitted if the bet has only one winning line. `commission`
        sets a new commission rate. It is required when a line that is charged commission gets a
        payout below 1, because a payout such as 0.95 may already have the commission deducted.
        """
        lines, index = list(self.lines), line_index(self, line)
        old = lines[index]
        lines[index] = Line(
            when=old.when,
            pays=payout,
            event=old.event,
            commission=old.commission,
            multiplied_by=old.multiplied_by,
        )
        if commission is None and self.commission and old.commission and 0 < lines[index].pays < 1:
            raise BaccaratError(
                f"{self.name}'s payout of {plain(lines[index].pays)} may allow for the commission "
                'already; if so, add `commission="0"`, and to take commission as well, add '
                f'`commission="{percent_text(self.commission)}"`'
            )
        meter = self.meter if any(each.meter_share for each in lines) else None
        bet = replace(self, lines=tuple(lines), meter=meter)
        return bet if commission is None else bet.with_commission(commission)

    def with_commission(self, commission: Number) -> "Bet":
        """Return a copy with this commission rate. A bet that has no commission is unchanged."""
        return replace(self, commission=parse_commission(commission))

    def with_meter(self, meter: Number) -> "Bet":
        """Return a copy of this bet with its jackpot set to `meter` times the stake.

        A bet that has no jackpot is returned unchanged.
        """
        stakes = parse_meter(meter)
        return replace(self, meter=stakes) if is_progressive(self) else self

    # Fractions are slow to hash and to multiply, and a bet is asked for both at every shoe.

    def __hash__(self) -> int:
        return hash((self.name, self._payouts_hash))

    @cached_property
    def _payouts_hash(self) -> int:
        # Only numbers are hashed, since string hashes differ between processes.
        return hash((self.commission, self.meter or 0, *(line.pays for line in self.lines)))

    @cached_property
    def _whole_gains(self) -> tuple[tuple[int, ...], int, int]:
        """Return the profit of each of this bet's outcomes, as integers over a common denominator.

        The result is (the outcomes' numerators, the numerator for a push, the denominator). Profits
        are per unit paid, so a push has a negative profit if the bet has a fee.
        """
        gained = [*(gain(self, award) for award in awards(self)), Fraction(0)]
        whole, scale = over_one_denominator([per_unit_paid(self, each) for each in gained])
        return whole[:-1], whole[-1], scale


class Award(NamedTuple):
    """An award is one outcome of a bet: the paytable line that is paid, and its multiplier."""

    number: int
    """This is the line's index in the paytable, from 0."""
    line: Line
    times: Fraction


ANYTHING_ELSE = Line(when="true", pays=-1, event="Anything else")


def _lines(given: Iterable[Line] | Line) -> tuple[Line, ...]:
    lines = tuple(given) if isinstance(given, Iterable) else (given,)
    if not lines:
        raise BaccaratError('it needs one or more lines, each like Line(when="tie", pays=8)')
    return lines


def _fee(given: Number) -> Fraction:
    with located("fee"):
        if (fee := parse_rate(given, most_bare=Fraction(1, 2))) < 0:
            raise BaccaratError('it cannot be negative; write it like "20%"')
    return fee


def _check_multipliers(bet: Bet) -> None:
    is_multiplied = any(line.multiplied_by for line in bet.lines)
    if is_multiplied and not bet.multipliers:
        raise BaccaratError("a line has multiplied_by; give the bet multipliers: cards and times")
    if bet.multipliers and not is_multiplied:
        raise BaccaratError('its multipliers multiply no line; give one multiplied_by = "banker"')


def line_index(bet: Bet, line: int | None, how: str = "with `line`") -> int:
    """Convert a paytable line number, counted from 1, to an index into `bet.lines`.

    If `line` is None, return the index of the bet's only winning line. If several lines win, raise
    an error that includes `how`, a phrase that tells the user how to choose a line.
    """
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
        for number, line in enumerate(bet.lines[:MAX_LINES_IN_MESSAGE], 1)
    ]
    rest = f", and so on up to {len(bet.lines)}" if len(bet.lines) > MAX_LINES_IN_MESSAGE else ""
    return ", ".join(named) + rest


@lru_cache(maxsize=256)
def _question(conditions: tuple[str, ...]) -> Expression:
    return term("first", *map(parse_condition, conditions), True)


def question(bet: Bet) -> Expression:
    """Return an expression that evaluates to the index of the first paytable line a coup meets.

    The expression evaluates to `len(bet.lines)` if the coup meets no line.
    """
    return _question(tuple([line.when for line in bet.lines]))


def after_commission(win: Fraction | int, rate: Fraction) -> Fraction:
    """Return `win` less commission at `rate`. Both arguments may be SymPy expressions."""
    return win * (1 - rate)


def bears_commission(line: Line) -> bool:
    return bool(line.commission) and line.pays > 0


def wins(line: Line) -> bool:
    return line.pays > 0 or line.meter_share > 0


def is_progressive(bet: Bet) -> bool:
    return any(line.meter_share for line in bet.lines)


def lacks_meter(bet: Bet) -> bool:
    return bet.meter is None and is_progressive(bet)


def with_any_meter(bet: Bet) -> Bet:
    """Return a copy of a progressive bet with a placeholder jackpot.

    The placeholder is large enough that every jackpot prize exceeds the stake.
    """
    return bet.with_meter(2 / min(line.meter_share for line in bet.lines if line.meter_share))


def require_meter(bet: Bet) -> None:
    if lacks_meter(bet):
        raise BaccaratError(
            f"{bet.name} pays from a jackpot, so its odds depend on the meter; "
            "give `meter`, the jackpot in stakes"
        )


def awards(bet: Bet) -> list[Award]:
    """List a bet's outcomes: each paytable line at each possible multiplier, and then a loss."""
    found = []
    for number, line in enumerate((*bet.lines, ANYTHING_ELSE)):
        every = [Fraction(1)]
        if bet.multipliers and line.multiplied_by:
            every = products(bet.multipliers, MULTIPLYING[line.multiplied_by][1])
        found += [Award(number, line, times) for times in every]
    return found


def gain(bet: Bet, award: Award) -> Fraction:
    """Return the profit on a stake of 1 for one outcome, after commission and before any fee."""
    if award.line.meter_share:
        require_meter(bet)
        return award.line.meter_share * (bet.meter or 0) - 1
    return award.line.pays * award.times - bet.commission * commission_base(award)


def per_unit_paid(bet: Bet, gained: Fraction) -> Fraction:
    """Convert `gained`, the profit on a stake of 1, to the net profit per unit paid.

    The bet's fee is subtracted from the profit, and the result is divided by the stake plus the
    fee.
    """
    return (gained - bet.fee) / (1 + bet.fee)


def commission_base(award: Award) -> Fraction:
    """Return the amount from which commission is taken, on a stake of 1."""
    if not bears_commission(award.line):
        return Fraction(0)
    return Fraction(1) if award.line.commission == "stake" else award.line.pays * award.times


def is_plain(bet: Bet) -> bool:
    """Return whether the bet has no fee, no multipliers and no commission on the stake."""
    return not (bet.fee or bet.multipliers or any(line.commission == "stake" for line in bet.lines))


def require_plain(bet: Bet) -> None:
    """Refuse a bet that has a fee, multiplier cards or commission on the stake."""
    if not is_plain(bet):
        extra = "a fee" if bet.fee else "commission on the stake"
        raise BaccaratError(
            f"{bet.name} has {'multiplier cards' if bet.multipliers else extra}, which this "
            "cannot handle; use odds, paytable, price, batch, compare, session or report"
        )


def gains(bet: Bet) -> tuple[Fraction, ...]:
    """Return the profit on a stake of 1 for each paytable line, followed by -1 for a loss."""
    require_plain(bet)
    return tuple(gain(bet, award) for award in awards(bet))


def whole_gains(bet: Bet) -> tuple[tuple[int, ...], int]:
    """Return a bet's possible profits on a stake of 1, as (numerators, common denominator).

    There is one numerator for each paytable line, followed by one for a loss.
    """
    require_plain(bet)
    numerators, _, scale = bet._whole_gains
    return numerators, scale


def written_payout(line: Line) -> str:
    """Format a paytable line's payout as in a bet file, such as "8 to 1" or "10% of meter"."""
    if line.meter_share:
        return meter_share_text(line.meter_share)
    return payout_text(line.pays, line.for_one)


def line_payout(bet: Bet, line: Line) -> str:
    """Format a paytable line's payout with any commission, such as "1 to 1 less 5%"."""
    less = (
        f" less {percent_text(bet.commission)}" if bears_commission(line) and bet.commission else ""
    )
    less += " of the stake" if less and line.commission == "stake" else ""
    return written_payout(line) + (" multiplied" if line.multiplied_by else "") + less


def payouts(bet: Bet) -> str:
    """Describe the paytable in a few words, such as "1 to 1 less 5%"."""
    paid = [line for line in bet.lines if line.meter_share or line.pays not in (0, -1)]
    terms = [] if bet.meter is None else [f"meter at {plain(bet.meter)}"]
    terms += [f"{percent_text(bet.fee)} fee"] if bet.fee else []
    terms += [str(bet.multipliers)] if bet.multipliers else []
    listed = ", ".join(line_payout(bet, line) for line in paid)
    return f"{listed} ({', '.join(terms)})" if terms else listed
