"""This module counts the ways to deal a coup, for bets that depend on individual cards."""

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

# These limits apply only to a bet that exceeds MAX_SUITS_NAMED, or has several patterns on suits.
MAX_OPEN_COUPS = 60_000
MAX_STEPS = 10_000_000

Weights = dict[Expression, int]


def count_with_cards(question: Expression, shoe: Shoe, rules: Rules, held: Hands) -> Weights:
    """Map each possible value of the expression `question` to the number of deals that give it.

    `held` gives any cards already dealt to each hand. Every count is multiplied by
    `averaging_scale`, which keeps the counts integral when the shoe's ranks or suits are uncertain.
    """
    # Counts are multiplied by the chance of each rank and suit. Each division is exact, because the
    # divisor is already a factor of the number of deals, or else of this scale.
    scale = averaging_scale(shoe, detail_needed(question))
    waiting = _OpenCoups(question, shoe, held)
    coups = count_coups(shoe, rules, watch_for(question, held), held)
    for coup, deals in open_coups(question, coups, held):
        waiting.add(coup, sum(deals.values()) * scale)
        queued = len(waiting.unranked) + sum(map(len, waiting.unsuited))
        waiting.require_within(queued, MAX_OPEN_COUPS)
    for _ in range(2):  # The second pass is for tens that waited for the other cards' suits.
        waiting.deal_ranks()
        waiting.deal_suits()
    return {answer: ways for answer, ways in waiting.unsuited[0][()].items() if ways}


class _OpenCoups:
    """This queues the coups whose result still depends on ranks or suits.

    Each coup is stored with the number of ways to deal it.
    """

    def __init__(self, question: Expression, shoe: Shoe, held: Hands) -> None:
        on_suits = [fact for fact in card_facts(question) if fact.trait.detail == Detail.SUIT]
        self.shoe, self.is_limited = shoe, _needs_work_limit(on_suits)
        alike = _alike_in_shoe(question, shoe) if on_suits else {}
        self.named = cache(lambda group: Group(alike[group.card], group.places))
        # Where only suits are asked about, coups merge best if the tens get their ranks last.
        self.tens_wait = asks_only_suits(question) and not any(held)
        self.unranked: dict[OpenCoup, int] = defaultdict(int)
        self.unsuited: list[dict[tuple[Group, ...], Weights]] = [
            defaultdict(lambda: defaultdict(int)) for _ in range(6 + 1)
        ]
        """Item n holds the coups in which n groups of equal cards still need suits."""
        self.chance, self.after_suits = cache(self._chance), cache(self._after_suits)

    def add(self, coup: OpenCoup, ways: int) -> None:
        """Queue a coup that can be dealt in `ways` ways, so that its cards get ranks or suits.

        If the coup's result is already known, add `ways` to the count for that result instead.
        """
        tens = coup.groups[:1] if coup.groups and coup.groups[0].card == ANY_TEN else ()
        if tens and not self.tens_wait:
            self.unranked[coup] += ways
        else:  # Equivalent ranks are treated as one from here on, so that far more coups merge.
            named = sorted(map(self.named, coup.groups[len(tens) :]))
            self.unsuited[len(coup.groups)][(*named, *tens)][coup.rest] += ways

    def deal_ranks(self) -> None:
        """Split each queued coup into one case per choice of ranks for its ten-valued cards."""
        for coup, ways in with_progress(self.unranked.items()):
            for cards, orders, then in branches(coup):
                these, out_of = self.chance(ANY_TEN, cards)
                if these:
                    self.add(then, ways * orders * these // out_of)
        self.unranked.clear()

    def deal_suits(self) -> None:
        """Deal suits to the coups in `unsuited`, whose ranks do not yet show what the bet pays.

        Suits are dealt to one rank at a time. Each coup's weight moves on in `unsuited`, until the
        payout is known.
        """
        answers, steps = self.unsuited[0][()], 0
        for size in range(6, 0, -1):  # The most groups go first, to merge with coups of one fewer.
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
                self.require_within(steps, MAX_STEPS)
            self.unsuited[size].clear()

    def require_within(self, work: int, most: int) -> None:
        if self.is_limited and work > most:
            raise BaccaratError(
                f"the bet is too general to count; name the suits of at most {MAX_SUITS_NAMED} "
                "cards, use a pattern such as player.most(suit), or narrow it by totals"
            )

    def _chance(self, group: Card, cards: tuple[Card, ...]) -> tuple[int, int]:
        """Return the chance that some partly known cards turn out to be `cards`, in that order.

        `group` is what is known of each card, such as a five of unknown suit. The result is
        (numerator, denominator).
        """
        shoe, finer = self.shoe, Detail.RANK if group == ANY_TEN else Detail.SUIT
        counts = [(in_pool(shoe, finer, card), n) for card, n in Counter(cards).items()]
        these = prod(orderings(count, n, shoe.infinite) for count, n in counts)
        return these, orderings(in_pool(shoe, finer, group), len(cards), shoe.infinite)

    def _after_suits(self, rest: Expression, group: Group, is_last: bool) -> tuple[Weights, int]:
        """Simplify the expression `rest` for every way to assign suits to the cards in `group`.

        Return (weights, total). `weights` maps each simplified expression to the number of ways to
        get it, out of `total` ways in all. `is_last` is true if no other cards still need suits.
        """
        after: Weights = defaultdict(int)
        for cards, orders, then in suit_branches(rest, group, is_last):
            these, out_of = self.chance(group.card, cards)
            after[then.rest] += orders * these
        return {each: ways for each, ways in after.items() if ways}, out_of


def _alike_in_shoe(question: Expression, shoe: Shoe) -> dict[Card, Card]:
    """Group the ranks that are interchangeable when suits are dealt from this shoe.

    Ranks are interchangeable if the shoe has the same counts by suit for each, and the
    suit-dependent parts of `question` treat them alike. The result maps each rank to the first rank
    of its group.
    """
    first: dict[object, Card] = {}
    alike = {}
    for rank, like in alike_ranks(question).items():
        counts = tuple(in_pool(shoe, Detail.SUIT, card) for card in suited(rank, SUITS))
        alike[rank] = first.setdefault((counts, like), rank)
    return alike


def _needs_work_limit(on_suits: list[CardFact]) -> bool:
    named = {fact.place for fact in on_suits if fact.measure is only}
    patterns = [fact for fact in on_suits if fact.measure is not only]
    return len(named) > MAX_SUITS_NAMED or len(patterns) > 1
