"""This module finds which stakes a chemin de fer bank can cover, and how long the bank lasts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from ..arguments import split
from ..bets.tables import EV
from ..errors import BaccaratError, located
from ..output.model import Column, Kind, Table, number
from ..quantities import Number, over_one_denominator, parse_positive, plain, split_numbers

MAX_SEATS = 100
MAX_WINS = 100
MAX_COVERS = 500
MAX_STEPS = 500_000


@dataclass(frozen=True, kw_only=True)
class Seat:
    """A seat holds one punter's stake against the bank in chemin de fer, and his expected gain."""

    stake: Fraction | None
    """This is what the punter offered, or None if he called banco."""
    covered: Fraction
    """This is the part of his offer that the bank can cover."""
    plays: bool
    """This is true for the seat that plays Player's hand."""
    ev: Fraction
    """This is his expected gain in a coup, on the covered stake."""


def cover_stakes(bank: Number, stakes: str | Iterable[Number], ev: Fraction) -> list[Seat]:
    """Return a `Seat` for each punter's stake, showing how much of the stake the bank covers.

    Stakes are covered in order until the bank runs out. A stake of "banco" matches the whole bank
    and displaces all other stakes. `ev` is a punter's expected gain per unit staked.
    """
    with located("`bank`"):
        left = parse_positive(bank)
    with located("`stakes`"):
        tokens = split_numbers(stakes, are_large=True) if isinstance(stakes, str) else split(stakes)
        if not 1 <= len(tokens) <= MAX_SEATS:
            raise BaccaratError(f"give from 1 to {MAX_SEATS} stakes, like 200,500,banco")
        offers = [
            None if str(token).lower() == "banco" else parse_positive(token) for token in tokens
        ]
    covered = []
    for offer in offers:
        wanted = left if offer is None else Fraction(0) if None in offers else offer
        covered.append(min(wanted, left))
        left -= covered[-1]
    player = covered.index(max(covered))
    return [
        Seat(stake=offer, covered=covered[at], plays=at == player, ev=covered[at] * ev)
        for at, offer in enumerate(offers)
    ]


def seats_table(seats: Iterable[Seat]) -> Table:
    columns = [Column("seat", "Seat", Kind.INTEGER), Column("stake", "Stake")]
    columns += [number("covered", "Covered", 2), Column("plays", "Plays\nthe hand", Kind.FLAG)]
    rows = [
        [at, plain(seat.stake) if seat.stake else "banco", seat.covered, seat.plays, seat.ev]
        for at, seat in enumerate(seats, 1)
    ]
    return Table("seats", [*columns, EV._replace(digits=4)], rows)


class Bank(NamedTuple):
    size: Fraction
    cover: Fraction | None
    """This is the most that is staked in a coup, or None if the whole bank always is."""
    withdraw_after: int

    def in_words(self) -> str:
        staked = f"up to {plain(self.cover)}" if self.cover else "all of it"
        wins = "1 win" if self.withdraw_after == 1 else f"{self.withdraw_after} wins"
        return f"{plain(self.size)}, withdrawn after {wins}; the punters stake {staked} each coup"


def parse_bank(size: Number, cover: Number | None, withdraw_after: int) -> Bank:
    if not 1 <= withdraw_after <= MAX_WINS:
        raise BaccaratError(f"`withdraw_after` is {withdraw_after}; give 1 to {MAX_WINS} wins")
    with located("`bank`"):
        amount = parse_positive(size)
    with located("`cover`"):
        most = None if cover is None else parse_positive(cover)
    if most and amount > MAX_COVERS * most:
        raise BaccaratError(f"the bank is over {MAX_COVERS} times the cover; raise `cover`")
    return Bank(amount, most, withdraw_after)


def bank_life(bank: Bank, wins: Fraction, loses: Fraction, keeps: Fraction) -> dict[str, Any]:
    """Return statistics for a chemin de fer bank that is played until it is broken or withdrawn.

    The dict holds the chance of surviving to withdrawal, the holder's expected gain, and the
    expected number of coups. `wins` and `loses` are the bank's chances in one coup. `keeps` is the
    share of a win that the bank keeps after commission.
    """
    if not wins + loses:
        raise BaccaratError(
            "every coup on this shoe is a tie, so the bank never ends; use another shoe"
        )
    # A tie changes nothing, so only decided coups are followed. The sums are whole numbers over
    # `whole` to the power of the coups so far, as fractions this long are slow to reduce.
    (won, lost), whole = over_one_denominator([wins / (wins + loses), loses / (wins + loses)])
    # Each win may split the unit of money once more.
    _, scale = over_one_denominator([bank.size, bank.cover or bank.size])
    scale *= keeps.denominator**bank.withdraw_after
    endings = list(_endings(bank, keeps, scale))
    survives = withdrawn = length = 0
    for decided, (ended, left) in enumerate(endings, 1):
        survives, withdrawn, length = survives * whole, withdrawn * whole, length * whole
        for victories, orders in ended.items():
            chance = won**victories * lost ** (decided - victories)
            length += chance * orders * decided
            if victories == bank.withdraw_after:
                survives += chance * orders
                withdrawn += chance * left
    everything = whole ** len(endings)
    return {
        "bank_survives": Fraction(survives, everything),
        "bank_ev": Fraction(withdrawn, everything * scale) - bank.size,
        "bank_coups": Fraction(length, everything) / (wins + loses),
    }


def _endings(bank: Bank, keeps: Fraction, scale: int) -> Iterator[tuple[Counter[int], int]]:
    """Yield the ways for a bank to be broken or withdrawn at coup 1, 2, 3 ..., not counting ties.

    Each item is a pair (counts, money) for the win-loss sequences that end at that coup. `counts`
    maps a number of wins to the number of such sequences. `money` is the bank's final balance,
    summed over the sequences and multiplied by `scale`. `keeps` is the share of a win left after
    commission.
    """
    cover = int((bank.cover or bank.size * 2**bank.withdraw_after) * scale)
    share, of = keeps.as_integer_ratio()
    alive = Counter({(0, int(bank.size * scale)): 1})  # orders, by the wins and the bank's size
    steps = 0
    while alive:
        if (steps := steps + len(alive)) > MAX_STEPS:
            raise BaccaratError(
                f"the bank can pass through more than {MAX_STEPS:,} states; "
                "lower `withdraw_after`, or leave out `cover`"
            )
        after, ended, left = Counter[tuple[int, int]](), Counter[int](), 0
        for (wins, held), orders in alive.items():
            stake = min(held, cover)
            for victories, holds in ((wins + 1, held + stake * share // of), (wins, held - stake)):
                if holds and victories < bank.withdraw_after:
                    after[victories, holds] += orders
                else:
                    ended[victories] += orders
                    left += orders * holds
        yield ended, left
        alive = after
