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
from ..game.cards import ANY_TEN, SUITS, Card, Detail
from ..game.rules import Hands, Rules
from ..game.shoe import Shoe
from ..progress import with_progress
from .facts import CardFact, asks_only_suits, card_facts, detail_needed, only
from .refine import Group, Open, alike_ranks, branches, open_coups, suit_branches, suited, watch_for
from .terms import Expression, Term

MAX_SUITS_NAMED = 4

# These limit only a bet that passes MAX_SUITS_NAMED, or has several patterns on suits.
MAX_OPEN_COUPS = 60_000
MAX_STEPS = 10_000_000

Weights = dict[Expression, int]


def weigh(asked: Expression, shoe: Shoe, rules: Rules, held: Hands) -> Weights:
    """The deals that give each answer, all times the shoe's `averaging_scale`."""
    weigher, scale = _Weigher(asked, shoe, held), averaging_scale(shoe, detail_needed(asked))
    coups = count_coups(shoe, rules, watch_for(asked, held), held)
    for coup, deals in open_coups(asked, coups, held):
        weigher.add(coup, sum(deals.values()) * scale)
        weigher.limit(len(weigher.unranked) + sum(map(len, weigher.unsuited)), MAX_OPEN_COUPS)
    for _ in range(2):  # Tens that wait for the other cards' suits have their turn the second time.
        weigher.deal_ranks()
        weigher.deal_suits()
    return {answer: ways for answer, ways in weigher.unsuited[0][()].items() if ways}


class _Weigher:
    def __init__(self, asked: Expression, shoe: Shoe, held: Hands) -> None:
        on_suits = [fact for fact in card_facts(asked) if fact.trait.detail == Detail.SUIT]
        self.shoe, self.is_limited = shoe, _is_general(on_suits)
        alike = _alike_in_shoe(asked, shoe) if on_suits else {}
        self.named = cache(lambda group: Group(alike[group.card], group.places))
        # Where only suits are asked about, coups merge best if the tens get their ranks last.
        self.tens_wait = asks_only_suits(asked) and not any(held)
        self.unranked: dict[Open, int] = defaultdict(int)
        self.unsuited: list[dict[tuple[Group, ...], Weights]] = [
            defaultdict(lambda: defaultdict(int)) for _ in range(6 + 1)
        ]
        """By the number of groups that wait for suits, from none to six."""
        self.chance, self.after_suits = cache(self._chance), cache(self._after_suits)

    def add(self, coup: Open, ways: int) -> None:
        tens = coup.groups[:1] if coup.groups and coup.groups[0].card == ANY_TEN else ()
        if tens and not self.tens_wait:
            self.unranked[coup] += ways
        else:  # Alike ranks go by one name from here on, so that far more coups merge.
            named = sorted(map(self.named, coup.groups[len(tens) :]))
            self.unsuited[len(coup.groups)][(*named, *tens)][coup.rest] += ways

    def deal_ranks(self) -> None:
        for coup, ways in with_progress(self.unranked.items()):
            for cards, orders, then in branches(coup):
                these, out_of = self.chance(ANY_TEN, cards)
                if these:
                    self.add(then, ways * orders * these // out_of)
        self.unranked.clear()

    def deal_suits(self) -> None:
        """Coups with the most groups go first, and merge into those with one fewer."""
        answers, steps = self.unsuited[0][()], 0
        for size in range(6, 0, -1):
            for groups, questions in with_progress(self.unsuited[size].items()):
                if groups[0].card == ANY_TEN:
                    self.unranked |= {Open(rest, groups): n for rest, n in questions.items()}
                    continue
                still_open = self.unsuited[size - 1][groups[1:]]
                for rest, ways in questions.items():
                    after, out_of = self.after_suits(rest, groups[0], size == 1)
                    for each, these in after.items():
                        weights = still_open if isinstance(each, Term) else answers
                        weights[each] += ways * these // out_of
                    steps += len(after)
                self.limit(steps, MAX_STEPS)
            self.unsuited[size].clear()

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


def _alike_in_shoe(asked: Expression, shoe: Shoe) -> dict[Card, Card]:
    """For each rank, the first that the question and the counts of its suits make alike."""
    first: dict[object, Card] = {}
    alike = {}
    for rank, like in alike_ranks(asked).items():
        counts = tuple(in_pool(shoe, Detail.SUIT, card) for card in suited(rank, SUITS))
        alike[rank] = first.setdefault((counts, like), rank)
    return alike


def _is_general(on_suits: list[CardFact]) -> bool:
    named = {fact.place for fact in on_suits if fact.measure is only}
    patterns = [fact for fact in on_suits if fact.measure is not only]
    return len(named) > MAX_SUITS_NAMED or len(patterns) > 1
