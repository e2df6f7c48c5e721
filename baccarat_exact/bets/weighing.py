"""This module counts the deals for each answer to a question that looks at the cards themselves.

It follows the branches of `refine`, and multiplies the deals by the chance of each rank and suit in
the shoe. Each division is exact, because the divisor is already a factor of the number of deals, or
else of the `averaging_scale`.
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
from .refine import (
    Group,
    OpenCoup,
    alike_ranks,
    branches,
    open_coups,
    suit_branches,
    suited,
    watch_for,
)
from .terms import Expression, Term

MAX_SUITS_NAMED = 4

# These limits apply only to a bet that passes MAX_SUITS_NAMED, or has several patterns on suits.
MAX_OPEN_COUPS = 60_000
MAX_STEPS = 10_000_000

Weights = dict[Expression, int]


def count_with_cards(question: Expression, shoe: Shoe, rules: Rules, held: Hands) -> Weights:
    """Count the deals that give each answer, multiplied by the shoe's `averaging_scale`."""
    waiting, scale = (
        _OpenCoups(question, shoe, held),
        averaging_scale(shoe, detail_needed(question)),
    )
    coups = count_coups(shoe, rules, watch_for(question, held), held)
    for coup, deals in open_coups(question, coups, held):
        waiting.add(coup, sum(deals.values()) * scale)
        waiting.limit(len(waiting.unranked) + sum(map(len, waiting.unsuited)), MAX_OPEN_COUPS)
    for _ in range(2):  # The second pass is for tens that waited for the other cards' suits.
        waiting.deal_ranks()
        waiting.deal_suits()
    return {answer: ways for answer, ways in waiting.unsuited[0][()].items() if ways}


class _OpenCoups:
    """This holds the coups that still need ranks or suits, with their numbers of deals."""

    def __init__(self, question: Expression, shoe: Shoe, held: Hands) -> None:
        on_suits = [fact for fact in card_facts(question) if fact.trait.detail == Detail.SUIT]
        self.shoe, self.is_limited = shoe, _is_general(on_suits)
        alike = _alike_in_shoe(question, shoe) if on_suits else {}
        self.named = cache(lambda group: Group(alike[group.card], group.places))
        # Where only suits are asked about, coups merge best if the tens get their ranks last.
        self.tens_wait = asks_only_suits(question) and not any(held)
        self.unranked: dict[OpenCoup, int] = defaultdict(int)
        self.unsuited: list[dict[tuple[Group, ...], Weights]] = [
            defaultdict(lambda: defaultdict(int)) for _ in range(6 + 1)
        ]
        """The index is the number of groups that still need suits, from none to six."""
        self.chance, self.after_suits = cache(self._chance), cache(self._after_suits)

    def add(self, coup: OpenCoup, ways: int) -> None:
        """Queue a coup for its next step. One with no groups left is added to the answers."""
        tens = coup.groups[:1] if coup.groups and coup.groups[0].card == ANY_TEN else ()
        if tens and not self.tens_wait:
            self.unranked[coup] += ways
        else:  # Equivalent ranks are treated as one from here on, so that far more coups merge.
            named = sorted(map(self.named, coup.groups[len(tens) :]))
            self.unsuited[len(coup.groups)][(*named, *tens)][coup.rest] += ways

    def deal_ranks(self) -> None:
        """Split each waiting coup by the ranks of its ten-valued cards."""
        for coup, ways in with_progress(self.unranked.items()):
            for cards, orders, then in branches(coup):
                these, out_of = self.chance(ANY_TEN, cards)
                if these:
                    self.add(then, ways * orders * these // out_of)
        self.unranked.clear()

    def deal_suits(self) -> None:
        """Give suits to one group of each coup at a time, until the coup has its answer.

        Coups with the most groups go first, so that they merge with those that have one fewer.
        """
        answers, steps = self.unsuited[0][()], 0
        for size in range(6, 0, -1):
            for groups, questions in with_progress(self.unsuited[size].items()):
                if groups[0].card == ANY_TEN:
                    self.unranked |= {OpenCoup(rest, groups): n for rest, n in questions.items()}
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
        """Refuse a general bet on suits once its work passes a limit."""
        if self.is_limited and work > most:
            raise BaccaratError(
                f"the bet is too general to count; name the suits of at most {MAX_SUITS_NAMED} "
                "cards, use a pattern such as player.most(suit), or narrow it by totals"
            )

    def _chance(self, group: Card, cards: tuple[Card, ...]) -> tuple[int, int]:
        """Return the ways to draw these cards for a group, and the ways to draw any."""
        shoe, finer = self.shoe, Detail.RANK if group == ANY_TEN else Detail.SUIT
        counts = [(in_pool(shoe, finer, card), n) for card, n in Counter(cards).items()]
        these = prod(orderings(count, n, shoe.infinite) for count, n in counts)
        return these, orderings(in_pool(shoe, finer, group), len(cards), shoe.infinite)

    def _after_suits(self, rest: Expression, group: Group, is_last: bool) -> tuple[Weights, int]:
        """Return the ways for a group's suits to leave each question, and the ways in all."""
        after: Weights = defaultdict(int)
        for cards, orders, then in suit_branches(rest, group, is_last):
            these, out_of = self.chance(group.card, cards)
            after[then.rest] += orders * these
        return {each: ways for each, ways in after.items() if ways}, out_of


def _alike_in_shoe(question: Expression, shoe: Shoe) -> dict[Card, Card]:
    """Map each rank to the first with the same counts of suits that the question treats alike."""
    first: dict[object, Card] = {}
    alike = {}
    for rank, like in alike_ranks(question).items():
        counts = tuple(in_pool(shoe, Detail.SUIT, card) for card in suited(rank, SUITS))
        alike[rank] = first.setdefault((counts, like), rank)
    return alike


def _is_general(on_suits: list[CardFact]) -> bool:
    """Return whether a question asks so much about suits that its work must be limited."""
    named = {fact.place for fact in on_suits if fact.measure is only}
    patterns = [fact for fact in on_suits if fact.measure is not only]
    return len(named) > MAX_SUITS_NAMED or len(patterns) > 1
