"""How coups end, whatever is bet on them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import inf
from typing import TypeVar

from ..bets.arguments import checked
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.compiled import CompiledBets
from ..bets.facts import TOTAL
from ..bets.odds import Odds
from ..bets.terms import term
from ..bets.ways import distribution
from ..engine.distribution import Distribution
from ..game.play import winner
from ..game.rules import BANKER, OUTCOMES, PLAYER, PUNTO_BANCO, Rules
from ..game.shoe import Shoe
from .odds import EIGHT_DECKS

USUAL_DECKS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, inf)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, kw_only=True)
class Chance:
    combinations: int | None
    """Ordered deals, or None for an infinite shoe."""
    probability: Fraction


@checked
def outcomes(shoe: Shoe = EIGHT_DECKS, *, rules: Rules = PUNTO_BANCO) -> dict[str, Chance]:
    """The chances of "banker", "player" and "tie"."""
    return _chances(_totals(shoe, rules).map(lambda pair: winner(*pair)), OUTCOMES, shoe)


@checked
def totals(
    shoe: Shoe = EIGHT_DECKS, *, rules: Rules = PUNTO_BANCO
) -> dict[tuple[int, int], Chance]:
    """The chance of each pair of final totals, Player's first."""
    return _chances(_totals(shoe, rules), product(range(10), range(10)), shoe)


@checked
def odds_by_decks(
    decks: Iterable[int | float | str] = USUAL_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    rules: Rules = PUNTO_BANCO,
) -> dict[int | float | str, dict[str, Odds]]:
    """The odds of each bet on full shoes of each of these sizes."""
    compiled = CompiledBets(find_bets(bets, EIGHT_DECKS, rules), rules)
    shoes = {count: Shoe.of_decks(count) for count in decks}
    return dict(zip(shoes, compiled.batch(shoes.values()), strict=True))


def _totals(shoe: Shoe, rules: Rules) -> Distribution[tuple[int, int]]:
    return distribution(term("each", TOTAL[PLAYER], TOTAL[BANKER]), shoe, rules)


def _chances(deals: Distribution[Key], keys: Iterable[Key], shoe: Shoe) -> dict[Key, Chance]:
    return {
        key: Chance(
            combinations=None if shoe.infinite else deals[key],
            probability=deals.chance(key),
        )
        for key in keys
    }
