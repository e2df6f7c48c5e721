"""This module holds the options of a session in one record, and parses them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from ..bets.bet import Bet
from ..bets.catalogue import BetLike
from ..errors import BaccaratError, quoted
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..quantities import Number, is_infinite, parse_amount, parse_rate
from . import MAX_COUPS
from .ladders import Ladder

ROLLING_BASES = {
    "lost": "every stake lost",
    "decided": "every stake won or lost",
    "valid": "every amount won or lost, up to its stake",
    "all": "every stake",
}

StakesByBet = Mapping[str, Number] | Mapping[Bet, Number] | Mapping[BetLike, Number]
Stakes = StakesByBet | BetLike | Sequence[BetLike]


@dataclass(frozen=True, kw_only=True)
class SessionOptions:
    """These are the parsed arguments of `session`. An option that was not given is None."""

    shoe: Shoe
    rules: Rules
    stakes: Mapping[Bet, Fraction]
    """For a ledger, these are the totals staked on each bet."""
    coups: int | None
    """This is None if he plays until he reaches his goal or is ruined."""
    system: str | Ladder
    bankroll: Fraction | None
    goal: Fraction | None
    table_max: Fraction | None
    chip: Fraction | None
    rebate: Fraction
    rolling: Fraction
    rolling_on: str
    observed: Fraction | None
    is_ledger: bool = False


def is_amount(word: BetLike) -> bool:
    """Return whether a word is an amount alone, such as `25` or `5k`, with no bet's name."""
    if isinstance(word, Bet) or "=" in word:
        return False
    with suppress(BaccaratError):
        parse_amount(word)
        return True
    return not any(map(str.isalpha, word))


def split_stakes(stakes: Stakes, default: Sequence[BetLike]) -> list[tuple[BetLike, Number]]:
    """Return (bet, stake) pairs from a mapping, or from words such as `tie=5`, `tie` and `5`.

    An amount on its own applies to the bet that is named without a stake, so `tie 5` means `tie=5`.
    If there is no such bet, the amount applies to the `default` bet.
    """
    if isinstance(stakes, Mapping):
        return list(stakes.items())
    pairs: list[tuple[BetLike, Number]] = []
    bets, amounts = list[BetLike](), list[str]()
    for word in [stakes] if isinstance(stakes, Bet | str) else stakes:
        if isinstance(word, str) and "=" in word:
            name, _, amount = word.rpartition("=")
            pairs.append((name, amount))
        elif is_amount(word):
            amounts.append(str(word))
        else:
            bets.append(word)
    if not bets and (amounts or not pairs):
        bets = list(default)
    if amounts and len(bets) + len(amounts) > 2:
        raise BaccaratError(
            f"the stake {quoted(amounts[-1])} does not say which bet it is on; "
            "write each like banker=100"
        )
    return [(bet, amounts[0] if amounts else 1) for bet in bets] + pairs


def parse_coups(coups: Number) -> int | None:
    """Parse the number of coups in a session. Return None for `inf`, which means no limit."""
    if is_infinite(coups):
        return None
    with suppress(BaccaratError):
        if (found := parse_amount(coups)).denominator == 1 and 1 <= found <= MAX_COUPS:
            return int(found)
    advice = f"give a whole number from 1 to {MAX_COUPS:,}, or inf"
    raise BaccaratError(f"cannot play {quoted(coups)} coups; {advice}")


def parse_share(rate: Number, most_bare: Fraction = Fraction(1, 10)) -> Fraction:
    """Parse a rate such as "1.2%" or 0.012. A rate above `most_bare` must have a percent sign."""
    if not 0 <= (found := parse_rate(rate, most_bare)) <= 1:
        raise BaccaratError(f"{quoted(rate)} is out of range; give a rate from 0% to 100%")
    return found
