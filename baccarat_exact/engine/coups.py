"""The recursion: every way that a coup can fall from a shoe, counted in integers.

Each answer is a number of ordered six-card deals, so a coup that takes fewer cards counts once
for every way that the cards after it could lie.

Two things keep the work small. The chance of the next card depends only on which values have
gone, not on their order, so the counts that are left are memoised on that multiset. And a hand
remembers only its total and the cards that somebody watches, so deals that look alike go
through the rules together.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import perm
from operator import mul
from typing import NamedTuple

from ..game.cards import VALUES
from ..game.rules import BANKER, NATURAL, PLAYER, Hands, Rules

Position = tuple[int, int]
"""A side, and the index of a card in its hand."""


class Watch(NamedTuple):
    """What to tell apart besides the totals and sizes of the hands."""

    positions: frozenset[Position] = frozenset()
    all_values: bool = False


class Hand(NamedTuple):
    total: int = 0
    values: tuple[int | None, ...] = ()
    """One entry a card: its value if it is watched, else None."""


Coup = tuple[Hand, Hand, tuple[int, ...]]
"""Player's hand, Banker's hand and, if watched, the sorted values that were drawn."""

Deals = dict[int, int]
"""The number of ways for each multiset of drawn values, one octal digit to a value."""

_ONE = [8**value for value in VALUES]


def orderings(cards: int, drawn: int, infinite: bool) -> int:
    """The ways to draw some of these cards in order."""
    return cards**drawn if infinite else perm(max(cards, 0), drawn)


def count_coups(
    counts: tuple[int, ...], infinite: bool, rules: Rules, watch: Watch, held: Hands
) -> dict[Coup, int]:
    """The number of deals that give each coup, from a shoe with these counts of the values.

    `held` is each hand's first cards, where they are known and already out of the shoe.
    """
    # Most bets watch nothing and share one small result. The others' can be large.
    deal = _few_kept if watch != Watch() else _many_kept
    return deal(counts, infinite, rules, watch, held)


def deal_coups(
    counts: tuple[int, ...], infinite: bool, rules: Rules, watch: Watch, held: Hands
) -> dict[Coup, int]:
    return _Dealer(counts, infinite, rules, watch, held).deal()


_few_kept, _many_kept = lru_cache(2)(deal_coups), lru_cache(64)(deal_coups)


class _Dealer:
    def __init__(
        self, counts: tuple[int, ...], infinite: bool, rules: Rules, watch: Watch, held: Hands
    ) -> None:
        self.infinite, self.rules, self.watch, self.held = infinite, rules, watch, held
        self.memo = {0: counts}
        self.coups: dict[Coup, int] = defaultdict(int)
        known = len(held[PLAYER]) + len(held[BANKER])
        self.unused = {
            size: orderings(sum(counts) - (0 if infinite else size - known), 6 - size, infinite)
            for size in (4, 5, 6)
        }

    def deal(self) -> dict[Coup, int]:
        # The order of the four opening cards changes no count, so each hand is dealt whole.
        for player, after_player in self.open(PLAYER, Hand(), {0: 1}).items():
            for banker, deals in self.open(BANKER, Hand(), after_player).items():
                if player.total >= NATURAL or banker.total >= NATURAL:
                    self.finish(player, banker, deals)
                elif self.rules.player_draws(player.total):
                    for third, drawn, after in self.draw(PLAYER, player, deals):
                        self.banker_plays(drawn, banker, third, after)
                else:
                    self.banker_plays(player, banker, None, deals)
        return dict(self.coups)

    def banker_plays(self, player: Hand, banker: Hand, third: int | None, deals: Deals) -> None:
        if not self.rules.banker_draws(banker.total, third):
            self.finish(player, banker, deals)
        else:
            for _, drawn, after in self.draw(BANKER, banker, deals, last=True):
                self.finish(player, drawn, after)

    def open(self, side: int, hand: Hand, deals: Deals) -> dict[Hand, Deals]:
        """Deal a hand up to two cards, and merge the deals that give it the same look."""
        if len(hand.values) == 2:
            return {hand: deals}
        merged: dict[Hand, Deals] = defaultdict(lambda: defaultdict(int))
        for _, longer, after in self.draw(side, hand, deals):
            for opening, its_deals in self.open(side, longer, after).items():
                alike = merged[opening]
                for gone, ways in its_deals.items():
                    alike[gone] += ways
        return merged

    def draw(
        self, side: int, hand: Hand, deals: Deals, last: bool = False
    ) -> Iterator[tuple[int, Hand, Deals]]:
        """Each value that the hand's next card can have, the hand with it, and the deals then."""
        index = len(hand.values)
        watched = (side, index) in self.watch.positions
        if index < len(self.held[side]):
            value = self.held[side][index].value
            yield value, _with_card(hand, value, watched), deals
            return
        for value, counts in enumerate(zip(*map(self.left, deals), strict=True)):
            ways = map(mul, deals.values(), counts)
            if last and not self.watch.all_values:  # Nobody will ask again what has gone.
                after = {0: sum(ways)}
            else:
                after = {gone + _ONE[value]: n for gone, n in zip(deals, ways, strict=True) if n}
            if any(after.values()):
                yield value, _with_card(hand, value, watched), after

    def left(self, gone: int) -> tuple[int, ...]:
        """The counts in the shoe once these values have gone."""
        if gone not in self.memo:
            value = (gone.bit_length() - 1) // 3
            counts = list(self.left(gone - _ONE[value]))
            counts[value] -= 0 if self.infinite else 1
            self.memo[gone] = tuple(counts)
        return self.memo[gone]

    def finish(self, player: Hand, banker: Hand, deals: Deals) -> None:
        player_size, banker_size = len(player.values), len(banker.values)
        if player_size < len(self.held[PLAYER]) or banker_size < len(self.held[BANKER]):
            return  # A third card is on the table, and these deals would not have drawn it.
        unused = self.unused[player_size + banker_size]
        if self.watch.all_values:
            for gone, ways in deals.items():
                self.coups[player, banker, _sorted_values(gone)] += ways * unused
        else:
            self.coups[player, banker, ()] += sum(deals.values()) * unused


@cache
def _with_card(hand: Hand, value: int, watched: bool) -> Hand:
    return Hand((hand.total + value) % 10, (*hand.values, value if watched else None))


@cache
def _sorted_values(gone: int) -> tuple[int, ...]:
    return tuple(value for value in VALUES for _ in range(gone // _ONE[value] % 8))
