"""Covering the bank in chemin de fer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..arguments import split
from ..errors import BaccaratError, located, quoted
from ..quantities import Number, parse_number

MAX_SEATS = 100


@dataclass(frozen=True, kw_only=True)
class Seat:
    stake: Fraction | None
    """What the punter offered, or None for a call of banco."""
    covered: Fraction
    plays: bool
    """Whether this seat plays the hand."""
    ev: Fraction
    """The expected gain on the covered stake, per coup."""


def seat_punters(
    bank: Number, stakes: str | Iterable[Number]
) -> list[tuple[Fraction | None, Fraction, bool]]:
    """Each seat's stake, how much of it the bank covers, and whether it plays the hand."""
    with located("`bank`"):
        left = parse_stake(bank)
    tokens = split(stakes)
    with located("`stakes`"):
        if not 1 <= len(tokens) <= MAX_SEATS:
            raise BaccaratError(f"give from 1 to {MAX_SEATS} stakes, like 200,500,banco")
        offers = [None if str(token).lower() == "banco" else parse_stake(token) for token in tokens]
    covered = []
    for offer in offers:
        wanted = left if offer is None else Fraction(0) if None in offers else offer
        covered.append(min(wanted, left))
        left -= covered[-1]
    player = covered.index(max(covered))
    return [(offer, covered[seat], seat == player) for seat, offer in enumerate(offers)]


def parse_stake(token: Number) -> Fraction:
    amount = parse_number(token)
    if amount <= 0 or re.search(r"^0\d|%", str(token)):
        raise BaccaratError(
            f"{quoted(token)} is not an amount; give one above 0, without thousands separators"
        )
    return amount
