"""This module defines what a bet's condition can ask about a coup, such as a total or a suit."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Any

from ..engine.places import ANY, PLACES, Place, PlacedCard
from ..game.cards import COLORS, DECK, KINDS, RANKS, Detail
from ..game.rules import SIDES
from .terms import Answer, Expression, Fact, facts_of, substitute

TOTAL = [Fact() for _ in SIDES]
SIZE = [Fact() for _ in SIDES]


class Trait:
    """A trait is a property of one card, such as its suit or whether it is a seven.

    `labels` gives the property for each of the 52 cards. The attribute `detail` records how much
    must be known about a card to determine the property: its value, its rank, or its suit too.
    """

    def __init__(self, labels: tuple[Answer, ...]) -> None:
        for detail in Detail:
            coarse = {card.seen_by(detail): label for card, label in zip(DECK, labels, strict=True)}
            if tuple(coarse[card.seen_by(detail)] for card in DECK) == labels:
                break
        self.detail = detail
        self.of = {card: coarse[card.seen_by(detail)] for kinds in KINDS[detail:] for card in kinds}
        """This maps each card to the property's value, if enough is known of its rank and suit."""


trait = cache(Trait)


@cache
def trait_named(word: str) -> Trait:
    """Return the card property named `word`: "value", "rank", "suit", "color" or "order".

    "order" is the rank as a number, from 0 for an ace to 12 for a king.
    """
    if word == "order":
        return trait(tuple(RANKS.index(card.rank) for card in DECK))
    return trait(tuple(COLORS[c.suit] if word == "color" else getattr(c, word) for c in DECK))


Measure = Callable[[list[Any]], Answer]
"""A measure is a function, such as `sum`, from one property of each of some cards to a value."""


def only(labels: list[Any]) -> Answer:
    """Return the single item of `labels`, or None if the list is empty."""
    return labels[0] if labels else None


def group_sizes(labels: list[Any]) -> Answer:
    """Return how often each distinct item occurs, sorted, so ["K", "5", "K"] gives (1, 2)."""
    return tuple(sorted(map(labels.count, set(labels))))


def longest_run(ranks: list[Any]) -> Answer:
    """Return the length of the longest run of consecutive ranks, with the ace high or low."""
    marks = "".join("x" if rank in ranks else " " for rank in RANKS + "A")  # high or low
    return max(map(len, marks.split()))


class CardFact(Fact):
    """This is a value that depends on some of a coup's cards, such as how many hearts Player has.

    In that example, `place` is Player's hand, `trait` is "is a heart" and `measure` is `sum`.
    """

    __slots__ = ("covers", "measure", "place", "recorded", "trait")

    def __init__(
        self, place: Place, trait: Trait, measure: Measure, recorded: tuple[Answer, ...] = ()
    ) -> None:
        super().__init__()
        self.place, self.trait, self.measure = place, trait, measure
        self.covers = {at for at in PLACES if place.holds(at)}
        self.recorded = recorded
        """These are the values of `trait` for the cards that are already known."""

    def labels(self, cards: Iterable[PlacedCard]) -> list[Any]:
        """List this fact's card property, such as the suit, for each card within `self.place`.

        The list starts with the properties in `self.recorded`, and continues with the properties of
        `cards`. An item is None if too little is known about the card.
        """
        label, covers = self.trait.of.get, self.covers
        return [*self.recorded, *[label(card) for card, place in cards if place in covers]]

    def final_values(self, labels: Sequence[Any]) -> set[Answer]:
        """Return every value that this fact could have once the rest of the coup is dealt.

        `labels` holds the relevant property, such as the suit, of each card seen so far.
        """
        room = sum(place.turn >= 0 for place in self.covers) - len(labels)
        kinds = set(self.trait.of.values())
        others = (more for n in range(room + 1) for more in combinations_with_replacement(kinds, n))
        return {self.measure([*labels, *more]) for more in others}


card_fact = cache(CardFact)


def fact_of_card(place: Place, word: str) -> CardFact:
    """Return an expression for one card's "value", "rank", "suit", "color" or "order"."""
    return card_fact(place, trait_named(word), only)


_CARD_NAME = trait(tuple(map(str, DECK)))


def copies_in(place: Place) -> CardFact:
    """Return an expression that counts the copies of each distinct card in `place`.

    For the hand Kh Kh 5s, the expression evaluates to (1, 2): one 5s and two Kh.
    """
    return card_fact(place, _CARD_NAME, group_sizes)


@lru_cache(maxsize=2**14)
def card_facts(question: Expression) -> tuple[CardFact, ...]:
    return tuple(fact for fact in facts_of(question) if isinstance(fact, CardFact))


def detail_needed(question: Expression) -> Detail:
    """Return the level of card detail (value, rank or suit) needed to evaluate an expression."""
    return max((fact.trait.detail for fact in card_facts(question)), default=Detail.VALUE)


def asks_only_suits(question: Expression) -> bool:
    """Return whether each card property in an expression needs either suits or only values.

    The result is False if any property, such as being a king, needs ranks but not suits.
    """
    return all(fact.trait.detail != Detail.RANK for fact in card_facts(question))


@lru_cache(maxsize=2**15)
def by_totals(question: Expression, *score: int) -> Expression:
    """Simplify an expression by substituting the sizes and totals of the final hands.

    `score` is Player's number of cards, Player's total, Banker's number of cards and Banker's
    total.
    """
    for fact, value in zip((SIZE[0], TOTAL[0], SIZE[1], TOTAL[1]), score, strict=True):
        question = substitute(question, fact, value)
    return question


def substitute_cards(
    question: Expression, cards: Sequence[PlacedCard], side: int = ANY
) -> Expression:
    """Simplify an expression by evaluating every part of it that `cards` determines.

    If `side` is given, only the parts about that hand are evaluated. `cards` must include every
    card that those parts depend on, except cards already passed to `record_cards`.
    """
    for fact in card_facts(question):
        if side in (ANY, fact.place.side) and None not in (labels := fact.labels(cards)):
            question = substitute(question, fact, fact.measure(labels))
    return question


def record_cards(question: Expression, cards: Sequence[PlacedCard], all_of: str = "") -> Expression:
    """Return an expression updated with some of a coup's cards, before the rest are known.

    Each card in `cards` must have a suit. If `all_of` is a rank, the caller guarantees that no
    later card has that rank.
    """
    for fact in card_facts(question):
        labels = fact.labels(cards)
        if fact.trait is _CARD_NAME:
            later = card_fact(fact.place, _CARD_NAME, fact.measure, _numbered(labels, all_of))
            question = substitute(question, fact, later)
        elif len(labels) > len(fact.recorded):
            question = _record_labels(question, fact, tuple(sorted(labels)))
    return question


def _numbered(cards: list[str], rank: str) -> tuple[str, ...]:
    """Replace the names of the cards of `rank` with the placeholders "#0", "#1" and so on.

    Identical cards get the same placeholder, so the number of copies of each card is preserved.
    """
    # No more copies of these cards can come, and more coups merge without their names.
    done = Counter(card for card in cards if card[0] in (rank, "#"))
    numbered = [f"#{n}" for n, copies in enumerate(sorted(done.values())) for _ in range(copies)]
    return tuple(sorted(numbered + [card for card in cards if card not in done]))


@lru_cache(maxsize=2**14)
def _record_labels(question: Expression, fact: CardFact, labels: tuple[Answer, ...]) -> Expression:
    """Return `question` with `fact` updated to include the cards seen so far.

    `labels` holds the property of each of those cards that `fact` depends on, such as the suit.
    """
    results = {substitute(question, fact, value) for value in fact.final_values(labels)}
    later = card_fact(fact.place, fact.trait, fact.measure, labels)
    return results.pop() if len(results) == 1 else substitute(question, fact, later)


def possible_values(expression: Expression, limit: int) -> set[Expression] | None:
    """Return the set of values that an expression could have.

    Return None if the search exceeds `limit` cases. The expression's unknowns, such as the two
    totals, are treated as independent, so some of the values may never occur in a real coup.
    """
    cases = {expression}
    for fact in facts_of(expression):
        before, cases = cases, set()
        for case in before:
            cases.update(substitute(case, fact, value) for value in _values_once_dealt(fact))
            if len(cases) > limit:
                return None
    return cases


@lru_cache(maxsize=256)
def _values_once_dealt(fact: Fact) -> Iterable[Answer]:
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
