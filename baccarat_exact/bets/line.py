"""A line of a paytable is a condition and what it pays."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from ..engine.places import ANYWHERE, OPENING, Place
from ..errors import BaccaratError, one_of
from ..game.rules import BANKER, PLAYER
from ..quantities import Number, is_for_one, parse_chance, parse_meter_share, parse_payout
from .conditions import check_condition

MULTIPLYING = {
    "player": (Place(PLAYER), 3),
    "banker": (Place(BANKER), 3),
    "both": (ANYWHERE, 6),
    "player.opening": (Place(PLAYER, OPENING), 2),
    "banker.opening": (Place(BANKER, OPENING), 2),
}
"""This maps each `multiplied_by` to which cards can multiply a win, and how many at most."""


@dataclass(frozen=True, init=False)
class Line:
    """A line of a paytable gives the payout `pays` for a coup that meets the condition `when`.

    `pays` is written as in a bet file, like 8.5 or "8 to 1". A jackpot prize such as "10% of meter"
    is stored as a `meter_share` of 1/10 and a `pays` of -1, because the stake is not returned.
    `event` is the line's label in printed tables.

    >>> Line(when="tie", pays="10 for 1").pays
    Fraction(9, 1)
    """

    when: str
    pays: Fraction
    """This is the gain on a stake of 1, before any commission."""
    event: str = ""
    commission: bool | Literal["stake"] = False
    """True takes the bet's rate from the win, and "stake" takes it once from the stake."""
    meter_share: Fraction = Fraction(0)
    for_one: bool = field(default=False, compare=False)
    """This is true if the payout is shown with the stake included, as in "10 for 1"."""
    multiplied_by: str = ""
    """This names the cards that can multiply the gain, such as "banker" or "player.opening"."""

    def __init__(
        self,
        *,
        when: str,
        pays: Number,
        event: str = "",
        commission: bool | Literal["stake"] = False,
        meter_share: Number = 0,
        for_one: bool = False,
        multiplied_by: str = "",
    ) -> None:
        check_condition(when)
        if commission not in (True, False, "stake"):
            raise BaccaratError(
                'a line\'s commission is True or False, or "stake"; give the rate to its bet'
            )
        written_share = parse_meter_share(pays)
        gain = Fraction(-1) if written_share else parse_payout(pays)
        share = written_share or parse_chance(meter_share)
        if share and (commission or gain != -1):
            raise BaccaratError(
                "a line that pays from the meter has no other payout and no commission; "
                'give only a share, like "10% of meter"'
            )
        if multiplied_by and gain < 0:
            raise BaccaratError("only a fixed win can be multiplied; leave out multiplied_by")
        if multiplied_by:
            one_of(multiplied_by, MULTIPLYING, "multiplied_by")
        vars(self).update(
            when=when,
            pays=gain,
            event=event,
            commission="stake" if commission == "stake" else bool(commission),
            meter_share=share,
            for_one=bool(for_one) or is_for_one(pays),
            multiplied_by=multiplied_by,
        )
