"""This is the general recursion, for a condition that looks at cards, or a coup with known ones.

It deals one card to every coup that needs one, and then calls itself. Coups that look the same to
the rules and to the condition go on together, which is what keeps the work small.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from ..game.cards import ANY_TEN, BY_VALUE, VALUES, Card
from ..game.play import Hand, next_side
from ..game.rules import PLAYER, SIDES, Hands, Rules, printed_cards
from ..game.shoe import Shoe
from ..progress import with_progress
from .multiset import NOTHING, ONE, Multiset, cards_in, size_of
from .places import PLACES, Laid, Place, laid, told_apart
from .polynomial import add_to
from .pools import orderings


class Watch(NamedTuple):
    """This says what a condition needs to know of a coup's cards."""

    places: frozenset[Place] = frozenset()
    """The condition looks at the cards in these places."""
    plays_out: bool = True
    """This is False if it looks only at some opening cards, so that nobody need draw."""
    alike: tuple[Card, ...] = ()
    """For a condition on values, this maps each to the lowest that it treats the same."""


@dataclass(eq=False)
class Seen:
    """This is a hand with those of its cards that are watched. Equal hands are one object."""

    hand: Hand
    cards: tuple[Laid, ...]


Deals = dict[Multiset, int]
"""This maps each multiset of values that has left the shoe to the ways to deal it."""
Coups = dict[tuple[Seen, Seen], Deals]


@lru_cache(maxsize=4)  # Bets that watch the same things share one result. It can be large.
def count_coups(shoe: Shoe, rules: Rules, watch: Watch, held: Hands) -> Coups:
    """Count the six-card deals that give each coup. `held` has each hand's known first cards.

    A short coup counts once for each way that the rest of its six cards can lie.
    """
    size, to_come = sum(shoe.values), 6 - sum(map(len, held))
    unused = [
        orderings(size if shoe.infinite else size - drawn, to_come - drawn, shoe.infinite)
        for drawn in range(to_come + 1)
    ]
    coups = _Dealer(shoe.values, shoe.infinite, rules, watch, held).coups()
    for deals in coups.values():
        if (times := unused[size_of(next(iter(deals)))]) != 1:
            deals.update({gone: ways * times for gone, ways in deals.items()})
    return coups


@lru_cache(maxsize=4)
def list_coups(rules: Rules, watch: Watch) -> Coups:
    """Count, for any shoe, the orders in which each multiset of values gives each coup."""
    return _Dealer((1,) * len(VALUES), True, rules, watch, printed_cards(rules)).coups()


class _Dealer:
    def __init__(
        self, counts: tuple[int, ...], infinite: bool, rules: Rules, watch: Watch, held: Hands
    ) -> None:
        self.counts, self.infinite = counts, infinite
        self.rules, self.watch, self.held = rules, watch, held
        self.known = {place: card for side in SIDES for card, place in laid(side, held[side])}
        if not watch.plays_out:
            # Player Pair looks at two cards alone. Nobody need draw, and any other cards will do.
            self.rules = replace(rules, player_draws_on=frozenset(), banker_draws_on=frozenset())
            unwatched = (place for place in PLACES if place not in told_apart(watch.places))
            self.known = dict.fromkeys(unwatched, ANY_TEN) | self.known
        self.seen, self.final = cache(Seen), cache(self._final)
        self.draws, self.taking = cache(self._draws), cache(self._taking)

    def coups(self) -> Coups:
        empty = self.seen(Hand(), ())
        return self.play({(empty, empty): {NOTHING: 1}})

    def play(self, coups: Coups) -> Coups:
        """Return every finished coup that these lead to, with the deals that give it."""
        finished: Coups = defaultdict(dict)
        after: Coups = defaultdict(dict)
        for (player, banker), deals in with_progress(coups.items()):
            side = next_side(self.rules, player.hand, banker.hand)
            if side is None:
                if self._has_room(player, banker):
                    add_to(finished[self.final(player), self.final(banker)], deals)
                continue
            if side == PLAYER:
                then = [after[each, banker] for each in self.taking(player, side)]
            else:
                if banker.hand.size == 2:  # This is the last card, so more coups now look alike.
                    player = self.final(player)
                then = [after[player, each] for each in self.taking(banker, side)]
            if len(then) == 1:  # The card is known, and out of the shoe already.
                add_to(then[0], deals)
                continue
            for gone, ways in deals.items():
                for value, count, with_card in self.draws(gone):
                    then[value][with_card] = then[value].get(with_card, 0) + ways * count
        possible = {coup: deals for coup, deals in after.items() if deals}
        return finished | self.play(possible) if possible else finished

    def _draws(self, gone: Multiset) -> list[tuple[int, int, Multiset]]:
        """List each value that can follow these cards, its count, and the cards with it added."""
        left = list(self.counts)
        for card in () if self.infinite else cards_in(gone):
            left[card.value] -= 1
        return [(value, n, gone + ONE[BY_VALUE[value]]) for value, n in enumerate(left) if n]

    def _taking(self, before: Seen, side: int) -> list[Seen]:
        """List what the hand becomes with each card that it can get next."""
        place, found = Place(side, before.hand.size), []
        at = told_apart(self.watch.places).get(place)
        for card in [self.known[place]] if place in self.known else BY_VALUE:
            looks = self.watch.alike[card.value] if self.watch.alike else card
            cards = tuple(sorted([*before.cards, (looks, at)])) if at else before.cards
            found.append(self.seen(before.hand.taking(card.value), cards))
        return found if side == PLAYER else list(map(self.final, found))

    def _final(self, each: Seen) -> Seen:
        """Return the hand without the value of its third card, which only the rules needed."""
        return self.seen(each.hand._replace(third=None), each.cards)

    def _has_room(self, player: Seen, banker: Seen) -> bool:
        """Say whether the rules drew every third card that is known to have come."""
        return player.hand.size >= len(self.held[0]) and banker.hand.size >= len(self.held[1])
