"""Giving ranks, and then suits, to the cards that a bet still asks about.

Each step multiplies the deals by a ratio of falling factorials. To stay in integers it first
multiplies them all by a scale that every such denominator divides, and returns that scale.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache, partial
from itertools import groupby, product
from math import prod

from ..engine.coups import Position, orderings
from ..errors import BaccaratError
from ..game.cards import ANY_TEN, BY_RANK, DECK, SUITS, TEN_RANKS, Card, Detail
from ..game.shoe import Shoe, pool
from .terms import (
    CARD,
    Expression,
    Pattern,
    Term,
    patterns_of,
    positions_of,
    tell,
    tell_patterns,
)

UNNAMED: Position = (-1, -1)
"""The position of a card that only a pattern looks at. Such cards merge in any order."""

Watched = tuple[tuple[Card, Position], ...]
Open = dict[tuple[Expression, Watched], int]
"""Deals by what is left of the question, and by the cards that it still watches."""

MAX_SUITS_NAMED = 4
MAX_WIDE_STATES = 50_000
MAX_WIDE_STEPS = 2_000_000
MAX_STEPS = 30_000_000

# The cards of one rank that wait for suits: what each suit offers (its count, and its labels in
# the patterns), and their positions. Ranks that offer the same are alike from here on.
_Group = tuple[tuple[tuple[int, tuple[Hashable, ...]], ...], tuple[Position, ...]]
_Waiting = tuple[Expression, tuple[_Group, ...], tuple[tuple[Hashable, ...], ...]]


def is_wide(asked: Expression) -> bool:
    """Whether a question asks so much of suits that it is tried only if it proves narrow."""
    named = positions_of(asked, Detail.SUIT)
    return len(named) > MAX_SUITS_NAMED or len(patterns_of(asked, Detail.SUIT)) > 1


def too_general() -> BaccaratError:
    return BaccaratError(
        f"the bet is too general to count; name the suits of at most {MAX_SUITS_NAMED} cards, "
        "use one pattern such as most(suit), or narrow it by totals"
    )


def still_watched(rest: Expression, keep_all: bool) -> tuple[frozenset[Position], bool]:
    """The cards that a question names, and whether all the others must be kept as well."""
    return positions_of(rest), keep_all or bool(patterns_of(rest))


def deal_ranks(states: Open, shoe: Shoe, keep_all: bool = False) -> tuple[Open, int]:
    """Tell tens, jacks, queens and kings apart. Every other value is its own rank."""
    counts = pool(shoe, Detail.RANK)[9:]
    scale = _scale(counts, shoe.infinite)
    needs = cache(partial(still_watched, keep_all=keep_all))
    ranked: Open = defaultdict(int)
    for (asked, cards), ways in states.items():
        tens = tuple(position for card, position in cards if card == ANY_TEN)  # They sort first.
        draws, out_of = _draws(counts, tens, shoe.infinite)
        share, patterns = ways * scale // out_of, patterns_of(asked, Detail.RANK)
        for picks, picked_ways in draws:
            rest, now = asked, list(cards)
            for index, pick in enumerate(picks):
                card, position = now[index] = TEN_RANKS[pick], cards[index][1]
                if position != UNNAMED:
                    rest = tell(rest, CARD[position][Detail.RANK], card.rank)
            if patterns:
                rest = tell_patterns(rest, patterns, [card for card, _ in now])
            named, everything = needs(rest)
            kept = [
                (card, position if position in named else UNNAMED)
                for card, position in now
                if everything or position in named
            ]
            ranked[rest, tuple(sorted(kept))] += share * picked_ways
    return ranked, scale


def deal_suits(states: Open, shoe: Shoe, wide: bool) -> tuple[Open, int]:
    """Deal suits one rank at a time, merging after each, until every question is answered."""
    by_card = pool(shoe, Detail.SUIT)
    patterns = list({each for rest, _ in states for each in patterns_of(rest)})
    offers = {
        rank: tuple(
            (by_card[index], _labels(patterns, DECK[index])) for index in range(start, start + 4)
        )
        for rank, start in zip(BY_RANK, range(0, 52, 4), strict=True)
    }
    scale = prod(_scale([n for n, _ in offer], shoe.infinite) for offer in offers.values())
    budget = MAX_WIDE_STEPS if wide else MAX_STEPS

    # Indexed by the number of ranks that still wait.
    waiting: list[dict[_Waiting, int]] = [defaultdict(int) for _ in range(7)]
    for (rest, cards), ways in states.items():
        seen = sorted(_labels(patterns, card) for card, _ in cards if card.suit)
        unsuited = groupby((each for each in cards if not each[0].suit), key=lambda each: each[0])
        groups = sorted((offers[rank], tuple(at for _, at in same)) for rank, same in unsuited)
        waiting[len(groups)][rest, tuple(groups), tuple(seen)] += ways * scale

    while len(waiting) > 1:
        layer = waiting.pop()
        budget -= sum(4 ** len(groups[0][1]) for _, groups, _ in layer)
        if budget < 0:
            raise too_general()
        for state, ways in layer.items():
            for after, picked_ways, out_of in _suit_first_group(state, shoe.infinite):
                waiting[len(after[1])][after] += ways * picked_ways // out_of

    answered: Open = defaultdict(int)
    for (rest, _, labels), ways in waiting[0].items():
        for index, each in enumerate(patterns):
            rest = tell(rest, each, each.measure([label[index] for label in labels]))
        answered[rest, ()] += ways
    return answered, scale


def _suit_first_group(state: _Waiting, infinite: bool) -> Iterator[tuple[_Waiting, int, int]]:
    asked, ((offer, positions), *others), seen = state
    later = tuple(others)
    draws, out_of = _draws(tuple(count for count, _ in offer), positions, infinite)
    for picks, ways in draws:
        rest = asked
        for position, pick in zip(positions, picks, strict=True):
            if position != UNNAMED:
                rest = tell(rest, CARD[position][Detail.SUIT], SUITS[pick])
        if isinstance(rest, Term):
            labels = tuple(sorted([*seen, *[offer[pick][1] for pick in picks]]))
            yield (rest, later, labels), ways, out_of
        else:
            yield (rest, (), ()), ways, out_of


@lru_cache(maxsize=4096)
def _draws(
    counts: tuple[int, ...], positions: tuple[Position, ...], infinite: bool
) -> tuple[list[tuple[tuple[int, ...], int]], int]:
    """Each way to fill these positions from four kinds of card, and the ways of them all."""
    unnamed = positions.count(UNNAMED)  # They come first.
    draws: dict[tuple[int, ...], int] = defaultdict(int)
    for picks in product(range(4), repeat=len(positions)):
        ways = prod(orderings(n, picks.count(kind), infinite) for kind, n in enumerate(counts))
        if ways:
            draws[*sorted(picks[:unnamed]), *picks[unnamed:]] += ways
    return list(draws.items()), orderings(sum(counts), len(positions), infinite)


def _scale(counts: tuple[int, ...] | list[int], infinite: bool) -> int:
    cards = sum(counts)
    return orderings(cards, 6 if infinite else min(6, cards), infinite)


def _labels(patterns: list[Pattern], card: Card) -> tuple[Hashable, ...]:
    return tuple(each.labels[card] for each in patterns)
