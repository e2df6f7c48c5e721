"""Following open coups to their answers on one shoe, with the chance of each rank and suit."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from math import prod

from ..engine.pools import averaging_scale, in_pool
from ..engine.stock import Deals, orderings
from ..errors import BaccaratError
from ..game.cards import ANY_TEN, BY_RANK, SUITS, Card, Detail
from ..game.shoe import Shoe
from ..progress import watched
from .facts import CardFact, card_facts, detail_needed, only
from .refine import Group, Open, branches, suit_branches
from .terms import Expression, Term

MAX_SUITS_NAMED = 4
MAX_OPEN_COUPS = 60_000
MAX_STEPS = 10_000_000
"""These two limit only a bet that names more suits than that, or has several patterns on suits."""

Weights = dict[Expression, int]


def weigh(asked: Expression, coups: Iterable[tuple[Open, Deals]], shoe: Shoe) -> Weights:
    """The deals that give each answer, all times the shoe's `averaging_scale`."""
    on_suits = [fact for fact in card_facts(asked) if fact.trait.detail == Detail.SUIT]
    is_limited, alike, steps = _is_general(on_suits), _alike_ranks(on_suits, shoe), 0

    @cache
    def chance(group: Card, cards: tuple[Card, ...]) -> tuple[int, int]:
        """The ways for a group to be these cards, and the ways for it to be anything."""
        finer = Detail.RANK if group == ANY_TEN else Detail.SUIT
        counts = [(in_pool(shoe, finer, card), n) for card, n in Counter(cards).items()]
        these = prod(orderings(count, n, shoe.infinite) for count, n in counts)
        return these, orderings(in_pool(shoe, finer, group), len(cards), shoe.infinite)

    @cache
    def by_suits(rest: Expression, group: Group, is_last: bool) -> tuple[Weights, int]:
        """What a group's suits leave of the question, in so many ways out of how many."""
        after: Weights = defaultdict(int)
        for cards, orders, then in suit_branches(rest, group, is_last):
            these, out_of = chance(group.card, cards)
            after[then.rest] += orders * these
        return {each: ways for each, ways in after.items() if ways}, out_of

    # By the number of groups that wait for suits. The longest go first, merging into the rest.
    waiting: list[dict[tuple[Group, ...], Weights]]
    waiting = [defaultdict(lambda: defaultdict(int)) for _ in range(7)]
    unranked: dict[Open, int] = defaultdict(int)

    def add(coup: Open, ways: int) -> None:
        if coup.groups and coup.groups[0].card == ANY_TEN:
            unranked[coup] += ways
        else:  # Alike ranks go by one name from here on, so that far more coups merge.
            groups = tuple(sorted([Group(alike[card], places) for card, places in coup.groups]))
            waiting[len(groups)][groups][coup.rest] += ways

    scale = averaging_scale(shoe, detail_needed(asked))
    for coup, deals in coups:
        add(coup, sum(deals.values()) * scale)
        if is_limited and len(unranked) + sum(map(len, waiting)) > MAX_OPEN_COUPS:
            raise _too_general()

    for coup, ways in watched(unranked.items()):
        for cards, orders, then in branches(coup):
            these, out_of = chance(ANY_TEN, cards)
            if these:
                add(then, ways * orders * these // out_of)

    answers = waiting[0][()]
    while len(waiting) > 1:
        for groups, questions in watched(waiting.pop().items()):
            still_open = waiting[-1][groups[1:]]
            for rest, ways in questions.items():
                after, out_of = by_suits(rest, groups[0], len(groups) == 1)
                for each, these in after.items():
                    (still_open if isinstance(each, Term) else answers)[each] += (
                        ways * these // out_of
                    )
                steps += len(after)
            if is_limited and steps > MAX_STEPS:
                raise _too_general()
    return {answer: ways for answer, ways in answers.items() if ways}


def _alike_ranks(on_suits: list[CardFact], shoe: Shoe) -> dict[Card, Card]:
    """For each rank, the first whose suits have the same counts and the same labels."""

    def look(rank: Card) -> list[object]:
        cards = [rank._replace(suit=suit) for suit in SUITS]
        labels = [fact.trait.of[card] for card in cards for fact in on_suits]
        return [*(in_pool(shoe, Detail.SUIT, card) for card in cards), *labels]

    looks = list(map(look, BY_RANK)) if on_suits else []
    return {rank: BY_RANK[looks.index(each)] for rank, each in zip(BY_RANK, looks, strict=False)}


def _is_general(on_suits: list[CardFact]) -> bool:
    named = {fact.place for fact in on_suits if fact.measure is only}
    patterns = [fact for fact in on_suits if fact.measure is not only]
    return len(named) > MAX_SUITS_NAMED or len(patterns) > 1


def _too_general() -> BaccaratError:
    return BaccaratError(
        f"the bet is too general to count; name the suits of at most {MAX_SUITS_NAMED} cards, "
        "use a pattern such as most(suit) or player.most(suit), or narrow it by totals"
    )
