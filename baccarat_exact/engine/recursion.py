"""This module counts the ways for a coup to end with each pair of hand sizes and totals."""

from collections import defaultdict
from functools import cache
from math import perm
from operator import mul

from ..game.cards import VALUES
from ..game.rules import NATURAL, Rules

Left = tuple[int, ...]
"""This says how many cards of each value, 0 to 9, are left in the shoe."""
Scores = dict[tuple[int, int, int, int], int]
"""This maps (Player's number of cards, his total, Banker's number, his total) to a count."""


def count_openings(shoe: Left, infinite: bool) -> dict[tuple[int, int], dict[Left, int]]:
    """Count the ways to deal the first four cards of a coup.

    The result maps (Player's total, Banker's total) to a dict. That dict maps the card counts left
    in the shoe to the number of ways.
    """

    def without(left: Left, value: int) -> Left:
        return left if infinite else (*left[:value], left[value] - 1, *left[value + 1 :])

    @cache
    def hands(left: Left, cards: int) -> dict[tuple[int, Left], int]:
        """Count the ways to deal a hand of `cards` cards from the card counts `left`.

        Each key of the result is (the hand's total, the card counts that remain).
        """
        if cards == 1:
            return {(value, without(left, value)): n for value, n in enumerate(left) if n}
        found: dict[tuple[int, Left], int] = defaultdict(int)
        for (value, rest), count in hands(left, 1).items():
            for (total, after), ways in hands(rest, cards - 1).items():
                found[(value + total) % 10, after] += count * ways
        return found

    openings: dict[tuple[int, int], dict[Left, int]] = defaultdict(lambda: defaultdict(int))
    # The chance of some cards does not depend on their order, so Player can get both of his first.
    for (player, rest), player_ways in hands(shoe, 2).items():
        for (banker, left), banker_ways in hands(rest, 2).items():
            openings[player, banker][left] += player_ways * banker_ways
    return openings


def count_scores(shoe: Left, rules: Rules, infinite: bool) -> Scores:
    """Count the orderings of the shoe's next six cards that lead to each final score.

    A score is (Player's number of cards, Player's total, Banker's number of cards, Banker's total).
    """
    ended: Scores = defaultdict(int)
    for (player, banker), shoes in count_openings(shoe, infinite).items():
        if player >= NATURAL or banker >= NATURAL:
            ended[2, player, 2, banker] += sum(shoes.values())
            continue
        counts = list(zip(*shoes, strict=True))  # of each value, in each of those shoes
        for third in VALUES if rules.player_draws(player) else [None]:
            ways, size, total = list(shoes.values()), 2, player
            if third is not None:
                ways, size, total = list(map(mul, ways, counts[third])), 3, (player + third) % 10
            if not rules.banker_draws(banker, third):
                ended[size, total, 2, banker] += sum(ways)
                continue
            for last in VALUES:
                drawn = sum(map(mul, ways, counts[last]))
                if last == third and not infinite:  # Player took one of those.
                    drawn -= sum(ways)
                ended[size, total, 3, (banker + last) % 10] += drawn

    # A short coup counts once for each order of the cards that would make it up to six.
    cards = sum(shoe)
    unused = {n: cards ** (6 - n) if infinite else perm(cards - n, 6 - n) for n in (4, 5, 6)}
    return {score: ways * unused[score[0] + score[2]] for score, ways in ended.items() if ways}
