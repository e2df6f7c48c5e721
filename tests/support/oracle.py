"""A plain dealer that turns over every order of the physical cards. It shares no code with the
package, and states the drawing rules again so that a slip in one statement cannot hide."""

import ast
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from math import perm, prod
from operator import mul
from types import SimpleNamespace

RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "SHDC"]


@cache
def value(card):
    return RANKS.index(card[0]) + 1 if card[0] in RANKS[:9] else 0


def total(cards):
    return sum(map(value, cards)) % 10


def tableau(banker, third):
    if third is None:
        return banker <= 5
    return (
        banker <= 2
        or (banker == 3 and third != 8)
        or (banker == 4 and 2 <= third <= 7)
        or (banker == 5 and 4 <= third <= 7)
        or (banker == 6 and 6 <= third <= 7)
    )


def play(order, player_draws=lambda total: total <= 5, banker_draws=tableau):
    cards = iter(order)
    first, second, third, fourth = (next(cards) for _ in range(4))
    player, banker = (first, third), (second, fourth)
    if total(player) < 8 and total(banker) < 8:
        if player_draws(total(player)):
            player += (next(cards),)
        if banker_draws(total(banker), value(player[2]) if player[2:] else None):
            banker += (next(cards),)
    return player, banker


def coups(cards, printed=(), **rules):
    """The number of deals behind each coup. `printed` is Player's card on the felt, if any."""
    orders = permutations(cards, 6 - len(printed))
    return Counter(play((*printed, *order), **rules) for order in orders)


def full_shoe(decks, look):
    """Count the deals of whole decks, by rank. One coup stands for all that `look` the same."""
    found, standing_for = Counter(), {}

    def endings(hand, gone, draws):
        if not draws:
            return [(hand, 1)]
        return [((*hand, rank), 4 * decks - gone.count(rank)) for rank in RANKS]

    for players, bankers in product(combinations_with_replacement(RANKS, 2), repeat=2):
        four = players + bankers
        ways = prod(perm(4 * decks, four.count(rank)) for rank in set(four))
        ways *= len(set(players)) * len(set(bankers))  # Each pair comes in any order.
        no_natural = total(players) < 8 and total(bankers) < 8
        for player, fifths in endings(players, four, no_natural and total(players) <= 5):
            draws = no_natural and tableau(total(bankers), value(player[2]) if player[2:] else None)
            for banker, sixths in endings(bankers, player + bankers, draws):
                used = len(player + banker)
                deals = ways * fifths * sixths * perm(52 * decks - used, 6 - used)
                found[standing_for.setdefault(look(player, banker), (player, banker))] += deals
    return found


def outcomes(cards, **rules):
    found = Counter()
    for (player, banker), deals in coups(cards, **rules).items():
        gap = total(banker) - total(player)
        found["banker" if gap > 0 else "player" if gap < 0 else "tie"] += deals
    return {name: found[name] for name in ("banker", "player", "tie")}


class Undealt:
    """Anything about a card that was not dealt: arithmetic keeps it, comparisons are false."""

    def same(self, *_):
        return self

    def false(self, _):
        return False

    __getattr__ = __add__ = __radd__ = __sub__ = __rsub__ = __mod__ = __neg__ = same
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = false
    __hash__ = None


class AsPython(ast.NodeTransformer):
    def visit_Call(self, node):
        hand, _, name = ast.unparse(node.func).rpartition(".")
        cards = f"{hand}.dealt" if hand else "dealt"
        if name == "count":
            test = ast.unparse(self.visit(node.args[0]))
            return ast.parse(f"sum(({test}) for card in {cards})").body[0].value
        groups = f"Counter(card.{node.args[0].id} for card in {cards}).values()"
        if name == "most":
            return ast.parse(f"max({groups})").body[0].value
        return ast.parse(f"sum(n >= {node.args[1].value} for n in {groups})").body[0].value

    def visit_Compare(self, node):
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        if isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            by_rank = any(getattr(side, "attr", "") == "rank" for side in sides)
            if by_rank:
                node.left, *node.comparators = (
                    ast.parse(f"order({ast.unparse(side)})").body[0].value for side in sides
                )
        if isinstance(node.ops[0], ast.NotIn):
            item, choices = ast.unparse(node.left), ast.unparse(node.comparators[0])
            return ast.parse(f"all(({item}) != choice for choice in {choices})").body[0].value
        return node


@cache
def as_python(condition):
    return compile(ast.unparse(AsPython().visit(ast.parse(condition))), "<condition>", "eval")


@cache
def card_facts(card):
    color = "red" if card[1:] in ("H", "D") else "black"
    return SimpleNamespace(value=value(card), rank=card[0], suit=card[1:], color=color)


@cache
def straight(cards):
    ladder, ranks = RANKS + "A", {card[0] for card in cards}
    runs = (ladder[start : start + size] for start in range(14) for size in range(1, 7))
    return max(len(run) for run in runs if set(run) <= ranks)


def coup_facts(player, banker):
    def hand(own, other):
        return SimpleNamespace(
            total=total(own),
            opening=total(own[:2]),
            size=len(own),
            natural=total(own[:2]) >= 8,
            wins=total(own) > total(other),
            pair=own[0][0] == own[1][0],
            suited=own[0][1:] == own[1][1:],
            straight=straight(frozenset(own)),
            dealt=list(map(card_facts, own)),
            cards=[*map(card_facts, own), Undealt()],
        )

    first_four = player[:2] + banker[:2]
    return {
        "player": hand(player, banker),
        "banker": hand(banker, player),
        "tie": total(player) == total(banker),
        "margin": abs(total(player) - total(banker)),
        "dealt": list(map(card_facts, player + banker)),
        "straight": straight(frozenset(player + banker)),
        "opening": SimpleNamespace(
            dealt=list(map(card_facts, first_four)), straight=straight(frozenset(first_four))
        ),
        "order": lambda rank: RANKS.index(rank) if isinstance(rank, str) else rank,
        "true": True,
        "false": False,
        "Counter": Counter,
    }


def line_deals(bets, dealt):
    """For each bet, the deals that meet each line, and last those that meet none."""
    found = {bet.name: [0] * (len(bet.lines) + 1) for bet in bets}
    for hands, deals in dealt.items():
        facts = coup_facts(*hands)
        for bet in bets:
            holding = (at for at, line in enumerate(bet.lines) if eval(as_python(line.when), facts))
            found[bet.name][next(holding, -1)] += deals
    return found


def mean_gain(bet, deals):
    pays = [line.pays * (1 - bet.commission * line.commission) for line in bet.lines]
    return Fraction(sum(map(mul, [*pays, -1], deals)), sum(deals))


def expected_value(bet, cards):
    return mean_gain(bet, line_deals([bet], coups(cards))[bet.name])
