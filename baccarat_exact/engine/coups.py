"""This module counts the ways to deal each coup, remembering the cards that a bet depends on.

It is for bets that need more than the hands' sizes and totals, and for partly dealt coups.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from ..game.cards import ANY_TEN, BY_VALUE, VALUES, Card
from ..game.play import Hand, next_side
from ..game.rules import PLAYER, SIDES, Hands, Rules, printed_cards
from ..game.shoe import Shoe
from ..progress import with_progress
from .multiset import NOTHING, ONE, Multiset, cards_in, size_of
from .places import PLACES, Place, PlacedCard, merged_places, placed
from .polynomial import add_to
from .pools import orderings


class Watch(NamedTuple):
    """This specifies which cards of a coup must be tracked in order to test a bet's condition."""

    places: frozenset[Place] = frozenset()
    """The bet's condition depends on the cards in these positions."""
    needs_third_cards: bool = True
    """This is False if the bet depends only on some of the first four cards, as a pair does."""
    alike: tuple[Card, ...] = ()
    """This maps each card value to the lowest value that has the same effect on the bet."""


@dataclass(eq=False)
class WatchedHand:
    """This holds a hand's size and total, and the cards in that hand that a bet depends on."""

    hand: Hand
    cards: tuple[PlacedCard, ...]


Deals = dict[Multiset, int]
"""This maps the card values that a coup used, packed as a multiset, to the ways to deal them."""
Coups = dict[tuple[WatchedHand, WatchedHand], Deals]
_CoupsInPlay = dict[tuple[int | None, WatchedHand, WatchedHand], Deals]
"""Each key is the side that gets the next card (None if the coup is over) and the two hands."""


@lru_cache(maxsize=4)  # Bets that watch the same things share one result. It can be large.
def count_coups(shoe: Shoe, rules: Rules, watch: Watch, held: Hands) -> Coups:
    """Count the orderings of the next six cards that lead to each pair of final hands.

    The result maps (Player's hand, Banker's hand) to counts keyed by the card values drawn. `watch`
    specifies which cards to track in each hand. `held` gives any cards already dealt to each hand.
    Those cards count among the six, and must already have been removed from `shoe`.
    """
    size, to_come = sum(shoe.values), 6 - sum(map(len, held))
    unused = [  # A short coup counts once for each order of the cards that would make it up to six.
        orderings(size if shoe.infinite else size - drawn, to_come - drawn, shoe.infinite)
        for drawn in range(to_come + 1)
    ]
    coups = _Dealer(shoe.values, shoe.infinite, rules, watch, held).coups()
    for deals in coups.values():
        if (times := unused[size_of(next(iter(deals)))]) != 1:
            for gone in deals:
                deals[gone] *= times
    return coups


@lru_cache(maxsize=4)
def list_coups(rules: Rules, watch: Watch) -> Coups:
    """List the combinations of card values that lead to each pair of final hands, for any shoe.

    The result maps (Player's hand, Banker's hand) to a dict from each combination to its number of
    orderings. `watch` specifies which cards to track in each hand.
    """
    return _Dealer((1,) * len(VALUES), True, rules, watch, printed_cards(rules)).coups()


class _Dealer:
    def __init__(
        self, counts: tuple[int, ...], infinite: bool, rules: Rules, watch: Watch, held: Hands
    ) -> None:
        self.counts, self.infinite, self.watch, self.held = counts, infinite, watch, held
        self.known = {place: card for side in SIDES for card, place in placed(side, held[side])}
        if not watch.needs_third_cards:
            # Player Pair looks at two cards alone. Nobody need draw, and any other cards will do.
            rules = replace(rules, player_draws_on=frozenset(), banker_draws_on=frozenset())
            unwatched = (place for place in PLACES if place not in merged_places(watch.places))
            self.known = dict.fromkeys(unwatched, ANY_TEN) | self.known
        self.watched_hand, self.next_side = cache(WatchedHand), cache(partial(next_side, rules))
        self.draws, self.next_hands = cache(self._draws), cache(self._next_hands)

    def coups(self) -> Coups:
        empty = self.watched_hand(Hand(), ())
        coups = self.play({(PLAYER, empty, empty): {NOTHING: 1}})
        for side in SIDES:
            if len(self.held[side]) == 3:  # A third card is known, so the rules must have drawn it.
                coups = {coup: deals for coup, deals in coups.items() if coup[side].hand.size == 3}
        return coups

    def play(self, coups: _CoupsInPlay) -> Coups:
        """Finish these partly dealt coups, and count the ways to reach each pair of final hands."""
        # Coups that look the same to the rules and to the bet merge, which keeps the work small.
        finished: Coups = {}
        after: _CoupsInPlay = defaultdict(dict)
        for (side, player, banker), deals in with_progress(coups.items()):
            if side is None:
                finished[player, banker] = deals
                continue
            if side == PLAYER:
                hands = self.next_hands(player, side)
                then = [after[self.next_side(x, banker.hand), each, banker] for x, each in hands]
            else:
                hands = self.next_hands(banker, side)
                then = [after[self.next_side(player.hand, x), player, each] for x, each in hands]
            if len(then) == 1:  # The card is known, and out of the shoe already.
                add_to(then[0], deals)
                continue
            for gone, ways in deals.items():
                for value, count, with_card in self.draws(gone):
                    then[value][with_card] = then[value].get(with_card, 0) + ways * count
        possible = {coup: deals for coup, deals in after.items() if deals}
        return finished | self.play(possible) if possible else finished

    def _draws(self, gone: Multiset) -> list[tuple[int, int, Multiset]]:
        """List the possible next cards, after the cards in `gone` have been dealt from the shoe.

        Each item is (the card's value, the number of such cards left, `gone` with the card added).
        """
        left = list(self.counts)
        for card in () if self.infinite else cards_in(gone):
            left[card.value] -= 1
        return [(value, n, gone + ONE[BY_VALUE[value]]) for value, n in enumerate(left) if n]

    def _next_hands(self, before: WatchedHand, side: int) -> list[tuple[Hand, WatchedHand]]:
        """List the hands that can result from dealing one more card to the hand `before`.

        Each item is (the `Hand` for the drawing rules, the `WatchedHand` for the bet).
        """
        place, found = Place(side, before.hand.size), []
        watched_as = merged_places(self.watch.places).get(place)
        for card in [self.known[place]] if place in self.known else BY_VALUE:
            hand, cards = before.hand.taking(card.value), before.cards
            if watched_as:
                looks_like = self.watch.alike[card.value] if self.watch.alike else card
                cards = tuple(sorted([*cards, (looks_like, watched_as)]))
            # Only the rules need the value of the third card, and more coups merge without it.
            found.append((hand, self.watched_hand(Hand(hand.size, hand.total), cards)))
        return found
