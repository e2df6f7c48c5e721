"""The drawing rules, stated once as data. Everything that deals a coup reads them."""

from dataclasses import dataclass, replace

from .cards import VALUES, Card

PLAYER, BANKER = SIDES = (0, 1)
SIDE_NAMES = ("player", "banker")
OUTCOMES = ("banker", "player", "tie")

NATURAL = 8
"""Two cards that total this or more end the coup."""

DRAWING_TOTALS = range(NATURAL)
"""The two-card totals that the drawing rules apply to."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """When each hand takes a third card. The defaults are punto banco."""

    player_draws_on: frozenset[int] = frozenset(range(6))
    banker_draws_on: frozenset[int] = frozenset(range(6))
    """Banker's totals that draw when Player stood."""
    banker_draws_against: tuple[frozenset[int], ...] = (
        frozenset(VALUES),
        frozenset(VALUES),
        frozenset(VALUES),
        frozenset(VALUES) - {8},
        frozenset({2, 3, 4, 5, 6, 7}),
        frozenset({4, 5, 6, 7}),
        frozenset({6, 7}),
        frozenset(),
    )
    """For each Banker total from 0 to 7, Player's third cards that he draws against."""
    player_first_card: Card | None = None
    """A card printed on the felt, which does not come from the shoe."""
    banker_first_card: Card | None = None

    def player_draws(self, total: int) -> bool:
        return total in self.player_draws_on

    def banker_draws(self, total: int, player_third: int | None) -> bool:
        if player_third is None:
            return total in self.banker_draws_on
        return player_third in self.banker_draws_against[total]


PUNTO_BANCO = Rules()

Hands = tuple[tuple[Card, ...], tuple[Card, ...]]
"""Player's cards and Banker's."""

NO_CARDS: Hands = ((), ())


def printed_cards(rules: Rules) -> Hands:
    player, banker = rules.player_first_card, rules.banker_first_card
    return (player,) if player else (), (banker,) if banker else ()


def longest_coup(rules: Rules) -> int:
    """The most cards that a coup can take from the shoe."""
    return 6 - sum(map(len, printed_cards(rules)))


def nobody_draws(rules: Rules) -> Rules:
    return replace(rules, player_draws_on=frozenset(), banker_draws_on=frozenset())
