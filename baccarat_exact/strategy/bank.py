"""The life of a bank in chemin de fer, from its first coup until it is broken or withdrawn."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from ..errors import BaccaratError, located
from ..quantities import Number, over_one_denominator, plain
from .stakes import parse_stake

MAX_WINS = 100
MAX_COVERS = 500
MAX_STEPS = 500_000


class Bank(NamedTuple):
    size: Fraction
    cover: Fraction | None
    """The most that the punters stake on a coup, or None if they always stake the whole bank."""
    withdraw_after: int

    def in_words(self) -> str:
        staked = f"up to {plain(self.cover)}" if self.cover else "all of it"
        wins = "1 win" if self.withdraw_after == 1 else f"{self.withdraw_after} wins"
        return f"{plain(self.size)}, withdrawn after {wins}; the punters stake {staked} each coup"


class Life(NamedTuple):
    survives: Fraction
    ev: Fraction
    coups: Fraction


def bank_of(size: Number, cover: Number | None, withdraw_after: int) -> Bank:
    if not 1 <= withdraw_after <= MAX_WINS:
        raise BaccaratError(f"`withdraw_after` is {withdraw_after}; give 1 to {MAX_WINS} wins")
    with located("`bank`"):
        amount = parse_stake(size)
    with located("`cover`"):
        most = None if cover is None else parse_stake(cover)
    if most and amount > MAX_COVERS * most:
        raise BaccaratError(f"the bank is over {MAX_COVERS} times the cover; raise `cover`")
    return Bank(amount, most, withdraw_after)


def life_of(bank: Bank, wins: Fraction, loses: Fraction, keeps: Fraction) -> Life:
    """`wins` and `loses` are the bank's chances in a coup, and `keeps` its share of a win."""
    if not wins + loses:
        raise BaccaratError("every coup on this shoe is a tie, so the bank never ends")
    # A tie changes nothing, so only decided coups are followed. The sums are whole numbers over
    # `whole` to the power of the coups so far, as fractions this long are slow to reduce.
    (won, lost), whole = over_one_denominator([wins / (wins + loses), loses / (wins + loses)])
    survives = withdrawn = length = 0
    unit, endings = _endings(bank, keeps)
    for decided, ended in enumerate(endings, 1):
        survives, withdrawn, length = survives * whole, withdrawn * whole, length * whole
        for victories, orders, left in ended:
            chance = won**victories * lost ** (decided - victories)
            length += chance * orders * decided
            if victories == bank.withdraw_after:
                survives += chance * orders
                withdrawn += chance * left
    everything = whole ** len(endings)
    return Life(
        survives=Fraction(survives, everything),
        ev=Fraction(withdrawn, everything) * unit - bank.size,
        coups=Fraction(length, everything) / (wins + loses),
    )


class _Ending(NamedTuple):
    """The banks that end at the same coup with the same wins, and so are equally likely."""

    victories: int
    orders: int
    """How many orders of wins and losses end so."""
    left: int
    """What they hold, summed."""


def _endings(bank: Bank, keeps: Fraction) -> tuple[Fraction, list[list[_Ending]]]:
    """A unit in which every amount is whole, and how banks end at each decided coup in turn."""
    largest = bank.size * 2**bank.withdraw_after
    (size, cover), scale = over_one_denominator([bank.size, bank.cover or largest])
    split = keeps.denominator**bank.withdraw_after  # Each win may split the unit once more.
    cover, (share, of) = cover * split, keeps.as_integer_ratio()
    alive = Counter({(0, size * split): 1})  # orders, by the wins so far and the bank's size
    endings, steps = [], 0
    while alive:
        steps += len(alive)
        if steps > MAX_STEPS:
            raise BaccaratError(
                f"the bank can pass through more than {MAX_STEPS:,} states; "
                "lower `withdraw_after`, or leave out `cover`"
            )
        after, ended, left = Counter[tuple[int, int]](), Counter[int](), Counter[int]()
        for (victories, held), orders in alive.items():
            stake = min(held, cover)
            for wins, holds in (
                (victories + 1, held + stake * share // of),
                (victories, held - stake),
            ):
                if holds and wins < bank.withdraw_after:
                    after[wins, holds] += orders
                else:
                    ended[wins] += orders
                    left[wins] += orders * holds
        endings.append([_Ending(wins, orders, left[wins]) for wins, orders in ended.items()])
        alive = after
    return Fraction(1, scale * split), endings
