"""The recursion: in how many ways a coup can end in each pair of hand sizes and totals.

A deal is the shoe's next six cards, in order. The chance of some cards does not depend on the
order in which they come, so Player can be dealt both his opening cards before Banker.
"""

from collections import defaultdict
from functools import cache
from math import perm
from operator import mul

from ..game.rules import NATURAL, Rules

Left = tuple[int, ...]
"""How many cards of each value, 0 to 9, are left in the shoe."""
Scores = dict[tuple[int, int, int, int], int]
"""Deals, by Player's number of cards and his total, and then Banker's."""


def count_scores(shoe: Left, rules: Rules, infinite: bool) -> Scores:
    def less(left: Left, value: int) -> Left:
        return left if infinite else (*left[:value], left[value] - 1, *left[value + 1 :])

    @cache
    def hands(left: Left, cards: int) -> dict[tuple[int, Left], int]:
        """The ways to deal so many cards, by their total and the shoe that they leave."""
        if cards == 1:
            return {(value, less(left, value)): count for value, count in enumerate(left) if count}
        found: dict[tuple[int, Left], int] = defaultdict(int)
        for (value, rest), count in hands(left, 1).items():
            for (total, after), ways in hands(rest, cards - 1).items():
                found[(value + total) % 10, after] += count * ways
        return found

    # Each coup either ends, or waits for Banker's third card with some shoe left.
    ended: Scores = defaultdict(int)
    waiting: dict[tuple[int, int, int], dict[Left, int]] = defaultdict(lambda: defaultdict(int))
    for (player, rest), player_ways in hands(shoe, 2).items():
        for (banker, left), banker_ways in hands(rest, 2).items():
            ways = player_ways * banker_ways
            if player >= NATURAL or banker >= NATURAL:
                ended[2, player, 2, banker] += ways
            elif rules.player_draws(player):
                for (third, after), count in hands(left, 1).items():
                    if rules.banker_draws(banker, third):
                        waiting[3, (player + third) % 10, banker][after] += ways * count
                    else:
                        ended[3, (player + third) % 10, 2, banker] += ways * count
            elif rules.banker_draws(banker, None):
                waiting[2, player, banker][left] += ways
            else:
                ended[2, player, 2, banker] += ways

    for (size, player, banker), shoes in waiting.items():
        for third, counts in enumerate(zip(*shoes, strict=True)):  # its count in each shoe
            ended[size, player, 3, (banker + third) % 10] += sum(map(mul, shoes.values(), counts))

    # A short coup counts once for each way that the rest of its six cards can lie.
    cards = sum(shoe)
    unused = {n: cards ** (6 - n) if infinite else perm(cards - n, 6 - n) for n in (4, 5, 6)}
    return {score: ways * unused[score[0] + score[2]] for score, ways in ended.items() if ways}
