"""The facts that a coup settles: each hand's size and total, and things about its cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Any

from ..engine.places import ANY, PLACES, Laid, Place
from ..game.cards import COLORS, DECK, KINDS, RANKS, Detail
from ..game.rules import SIDES
from .terms import Answer, Expression, Fact, facts_of, tell

TOTAL = [Fact() for _ in SIDES]
SIZE = [Fact() for _ in SIDES]


class Trait:
    """Something that can be said of any one card. `labels` says it of each card of the deck."""

    def __init__(self, labels: tuple[Answer, ...]) -> None:
        for detail in Detail:
            coarse = {card.seen_by(detail): label for card, label in zip(DECK, labels, strict=True)}
            if tuple(coarse[card.seen_by(detail)] for card in DECK) == labels:
                break
        self.detail = detail
        self.of = {card: coarse[card.seen_by(detail)] for kinds in KINDS[detail:] for card in kinds}
        """The label of each card that is known well enough to have one."""


trait = cache(Trait)


@cache
def trait_named(word: str) -> Trait:
    """A card's "value", "rank", "suit" or "color", or its rank's "order" from the ace up."""
    if word == "order":
        return trait(tuple(RANKS.index(card.rank) for card in DECK))
    return trait(tuple(COLORS[c.suit] if word == "color" else getattr(c, word) for c in DECK))


Measure = Callable[[list[Any]], Answer]
"""What is made of the labels of some cards. `sum` counts those that pass a test."""


def only(labels: list[Any]) -> Answer:
    return labels[0] if labels else None


def group_sizes(labels: list[Any]) -> Answer:
    return tuple(sorted(map(labels.count, set(labels))))


def longest_run(ranks: list[Any]) -> Answer:
    marks = "".join("x" if rank in ranks else " " for rank in RANKS + "A")  # high or low
    return max(map(len, marks.split()))


class CardFact(Fact):
    """A measure of one trait, over the cards in some place: one card, a hand or the whole coup."""

    __slots__ = ("covers", "measure", "noticed", "place", "trait")

    def __init__(
        self, place: Place, trait: Trait, measure: Measure, noticed: tuple[Answer, ...] = ()
    ) -> None:
        super().__init__()
        self.place, self.trait, self.measure = place, trait, measure
        self.covers = {at for at in PLACES if place.holds(at)}
        self.noticed = noticed
        """The labels of its cards that have been dealt with already."""

    def labels(self, cards: Iterable[Laid]) -> list[Any]:
        """With None for a card that is not known well enough."""
        label, covers = self.trait.of.get, self.covers
        return [*self.noticed, *[label(card) for card, place in cards if place in covers]]

    def endings(self, labels: Sequence[Any]) -> set[Answer]:
        """What the measure can come to, once any more cards have joined these labels."""
        room = sum(place.turn >= 0 for place in self.covers) - len(labels)
        kinds = set(self.trait.of.values())
        others = (more for n in range(room + 1) for more in combinations_with_replacement(kinds, n))
        return {self.measure([*labels, *more]) for more in others}


card_fact = cache(CardFact)


def fact_of_card(place: Place, word: str) -> CardFact:
    return card_fact(place, trait_named(word), only)


_ITSELF = trait(tuple(map(str, DECK)))


def copies_in(place: Place) -> CardFact:
    """How many times each distinct card shows there."""
    return card_fact(place, _ITSELF, group_sizes)


@lru_cache(maxsize=2**14)
def card_facts(question: Expression) -> tuple[CardFact, ...]:
    return tuple(fact for fact in facts_of(question) if isinstance(fact, CardFact))


def detail_needed(question: Expression) -> Detail:
    return max((fact.trait.detail for fact in card_facts(question)), default=Detail.VALUE)


def asks_only_suits(question: Expression) -> bool:
    """Whether all that it needs beyond the values is settled along with the suits."""
    return all(fact.trait.detail != Detail.RANK for fact in card_facts(question))


@lru_cache(maxsize=2**15)
def by_totals(question: Expression, *score: int) -> Expression:
    """What is left of a question after Player's size and total, and then Banker's."""
    for fact, value in zip((SIZE[0], TOTAL[0], SIZE[1], TOTAL[1]), score, strict=True):
        question = tell(question, fact, value)
    return question


def tell_cards(question: Expression, cards: Sequence[Laid], side: int = ANY) -> Expression:
    """Tell each fact that these cards settle. They are all that the facts have yet to notice."""
    for fact in card_facts(question):
        if side in (ANY, fact.place.side) and None not in (labels := fact.labels(cards)):
            question = tell(question, fact, fact.measure(labels))
    return question


def notice(question: Expression, cards: Sequence[Laid], all_of: str = "") -> Expression:
    """Take in some fully known cards, perhaps `all_of` one rank, while others are to come."""
    for fact in card_facts(question):
        labels = fact.labels(cards)
        if fact.trait is _ITSELF:
            later = card_fact(fact.place, _ITSELF, fact.measure, _nameless(labels, all_of))
            question = tell(question, fact, later)
        elif len(labels) > len(fact.noticed):
            question = _noticing(question, fact, tuple(sorted(labels)))
    return question


def _nameless(cards: list[str], rank: str) -> tuple[str, ...]:
    """Cards that can get no more copies go by numbers, so that many more coups merge."""
    done = Counter(card for card in cards if card[0] in (rank, "#"))
    numbered = [f"#{n}" for n, copies in enumerate(sorted(done.values())) for _ in range(copies)]
    return tuple(sorted(numbered + [card for card in cards if card not in done]))


@lru_cache(maxsize=2**14)
def _noticing(question: Expression, fact: CardFact, labels: tuple[Answer, ...]) -> Expression:
    rests = {tell(question, fact, ending) for ending in fact.endings(labels)}
    later = card_fact(fact.place, fact.trait, fact.measure, labels)
    return rests.pop() if len(rests) == 1 else tell(question, fact, later)


def possible_values(expression: Expression, limit: int) -> set[Expression] | None:
    """Return what an expression can come to, or None if that takes more than `limit` cases.

    Its facts are treated as independent, so some of the values may never occur in a real coup.
    """
    cases = {expression}
    for fact in facts_of(expression):
        before, cases = cases, set()
        for case in before:
            cases.update(tell(case, fact, value) for value in _values_of(fact))
            if len(cases) > limit:
                return None
    return cases


@lru_cache(maxsize=256)
def _values_of(fact: Fact) -> Iterable[Answer]:
    """Return the values that a fact can have, if its cards are dealt."""
    if not isinstance(fact, CardFact):
        return (2, 3) if fact in SIZE else range(10)
    labels = list(dict.fromkeys(fact.trait.of.values()))
    if fact.measure is only:
        return labels
    turns = [place.turn for place in fact.covers if place.turn >= 0]
    sizes = range(len(turns) - turns.count(2), len(turns) + 1)
    # Six labels, in order, are enough to make every pattern.
    hands = (hand for size in sizes for hand in combinations_with_replacement(labels[:6], size))
    return {fact.measure(list(hand)) for hand in hands}
