"""How coups end, whatever is bet on them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import inf
from typing import TypeVar

from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.odds import Odds
from ..engine.coups import Watch, count_coups
from ..game.play import winner
from ..game.rules import OUTCOMES, PUNTO_BANCO, Rules, longest_coup, printed_cards
from ..game.shoe import Shoe, require_cards
from .odds import EIGHT_DECKS, odds

USUAL_DECKS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, inf)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, kw_only=True)
class Chance:
    combinations: int | None
    """Ordered deals, or None for an infinite shoe."""
    probability: Fraction


def outcomes(shoe: Shoe = EIGHT_DECKS, *, rules: Rules = PUNTO_BANCO) -> dict[str, Chance]:
    """The chances of "banker", "player" and "tie"."""
    return _tally(shoe, rules, OUTCOMES, winner)


def totals(
    shoe: Shoe = EIGHT_DECKS, *, rules: Rules = PUNTO_BANCO
) -> dict[tuple[int, int], Chance]:
    """The chance of each pair of final totals, Player's first."""
    return _tally(shoe, rules, product(range(10), range(10)), lambda *pair: pair)


def odds_by_decks(
    decks: Iterable[int | float | str] = USUAL_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    rules: Rules = PUNTO_BANCO,
) -> dict[int | float | str, dict[str, Odds]]:
    """The odds of each bet on full shoes of each of these sizes."""
    chosen = find_bets(bets)
    return {count: odds(Shoe.of_decks(count), chosen, rules=rules) for count in decks}


def _tally(
    shoe: Shoe, rules: Rules, keys: Iterable[Key], key_of: Callable[[int, int], Key]
) -> dict[Key, Chance]:
    require_cards(shoe, longest_coup(rules))
    coups = count_coups(shoe.values, shoe.infinite, rules, Watch(), printed_cards(rules))
    deals = Counter[Key]()
    for (player, banker, _), ways in coups.items():
        deals[key_of(player.total, banker.total)] += ways
    return {
        key: Chance(
            combinations=None if shoe.infinite else deals[key],
            probability=Fraction(deals[key], deals.total()),
        )
        for key in keys
    }
