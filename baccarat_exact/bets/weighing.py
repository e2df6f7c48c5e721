"""Following open coups to their answers on one shoe, with the chance of each rank and suit.

Each step divides by the ways to draw a group's cards from their pool. That is exact: the deals
hold those ways as a factor already, or else the `averaging_scale` does.
"""

from collections import Counter, defaultdict
from functools import cache
from math import prod

from ..engine.coups import count_coups
from ..engine.pools import averaging_scale, in_pool, orderings
from ..errors import BaccaratError
from ..game.cards import ANY_TEN, BY_RANK, SUITS, Card, Detail
from ..game.rules import Hands, Rules
from ..game.shoe import Shoe
from ..progress import with_progress
from .facts import CardFact, card_facts, detail_needed, only
from .refine import Group, Open, branches, open_coups, suit_branches, watch_for
from .terms import Expression, Term

MAX_SUITS_NAMED = 4

# These limit only a bet that passes MAX_SUITS_NAMED, or has several patterns on suits.
MAX_OPEN_COUPS = 60_000
MAX_STEPS = 10_000_000

Weights = dict[Expression, int]


def weigh(asked: Expression, shoe: Shoe, rules: Rules, held: Hands) -> Weights:
    """The deals that give each answer, all times the shoe's `averaging_scale`."""
    weigher, scale = _Weigher(asked, shoe), averaging_scale(shoe, detail_needed(asked))
    coups = count_coups(shoe, rules, watch_for(asked, held), held)
    for coup, deals in open_coups(asked, coups, held):
        weigher.add(coup, sum(deals.values()) * scale)
        weigher.limit(len(weigher.unranked) + sum(map(len, weigher.unsuited)), MAX_OPEN_COUPS)
    weigher.deal_ranks()
    return {answer: ways for answer, ways in weigher.deal_suits().items() if ways}


class _Weigher:
    def __init__(self, asked: Expression, shoe: Shoe) -> None:
        on_suits = [fact for fact in card_facts(asked) if fact.trait.detail == Detail.SUIT]
        self.shoe, self.is_limited = shoe, _is_general(on_suits)
        self.alike = _alike_ranks(on_suits, shoe) if on_suits else {}
        self.unranked: dict[Open, int] = defaultdict(int)
        self.unsuited: list[dict[tuple[Group, ...], Weights]] = [
            defaultdict(lambda: defaultdict(int)) for _ in range(6 + 1)
        ]
        """By the number of groups that wait for suits, from none to six."""
        self.chance, self.after_suits = cache(self._chance), cache(self._after_suits)

    def add(self, coup: Open, ways: int) -> None:
        if coup.groups and coup.groups[0].card == ANY_TEN:
            self.unranked[coup] += ways
        else:  # Alike ranks go by one name from here on, so that far more coups merge.
            groups = sorted([Group(self.alike[card], places) for card, places in coup.groups])
            self.unsuited[len(groups)][tuple(groups)][coup.rest] += ways

    def deal_ranks(self) -> None:
        for coup, ways in with_progress(self.unranked.items()):
            for cards, orders, then in branches(coup):
                these, out_of = self.chance(ANY_TEN, cards)
                if these:
                    self.add(then, ways * orders * these // out_of)

    def deal_suits(self) -> Weights:
        """Coups with the most groups go first, and merge into those with one fewer."""
        answers, steps = self.unsuited[0][()], 0
        while len(self.unsuited) > 1:
            for groups, questions in with_progress(self.unsuited.pop().items()):
                still_open = self.unsuited[-1][groups[1:]]
                for rest, ways in questions.items():
                    after, out_of = self.after_suits(rest, groups[0], len(groups) == 1)
                    for each, these in after.items():
                        weights = still_open if isinstance(each, Term) else answers
                        weights[each] += ways * these // out_of
                    steps += len(after)
                self.limit(steps, MAX_STEPS)
        return answers

    def limit(self, work: int, most: int) -> None:
        if self.is_limited and work > most:
            raise BaccaratError(
                f"the bet is too general to count; name the suits of at most {MAX_SUITS_NAMED} "
                "cards, use a pattern such as player.most(suit), or narrow it by totals"
            )

    def _chance(self, group: Card, cards: tuple[Card, ...]) -> tuple[int, int]:
        """The ways for a group to be these cards, and the ways for it to be anything."""
        shoe, finer = self.shoe, Detail.RANK if group == ANY_TEN else Detail.SUIT
        counts = [(in_pool(shoe, finer, card), n) for card, n in Counter(cards).items()]
        these = prod(orderings(count, n, shoe.infinite) for count, n in counts)
        return these, orderings(in_pool(shoe, finer, group), len(cards), shoe.infinite)

    def _after_suits(self, rest: Expression, group: Group, is_last: bool) -> tuple[Weights, int]:
        """What a group's suits leave of the question, in so many ways out of how many."""
        after: Weights = defaultdict(int)
        for cards, orders, then in suit_branches(rest, group, is_last):
            these, out_of = self.chance(group.card, cards)
            after[then.rest] += orders * these
        return {each: ways for each, ways in after.items() if ways}, out_of


def _alike_ranks(on_suits: list[CardFact], shoe: Shoe) -> dict[Card, Card]:
    """For each rank, the first whose suits have the same counts and the same labels."""
    first: dict[object, Card] = {}
    alike = {}
    for rank in BY_RANK:
        cards = [rank._replace(suit=suit) for suit in SUITS]
        counts = tuple(in_pool(shoe, Detail.SUIT, card) for card in cards)
        labels = tuple(fact.trait.of[card] for card in cards for fact in on_suits)
        alike[rank] = first.setdefault((counts, labels), rank)
    return alike


def _is_general(on_suits: list[CardFact]) -> bool:
    named = {fact.place for fact in on_suits if fact.measure is only}
    patterns = [fact for fact in on_suits if fact.measure is not only]
    return len(named) > MAX_SUITS_NAMED or len(patterns) > 1
