"""A condition as a tree that shrinks as facts about the coup become known.

Equal trees are one object, so two coups that leave the same question open can be merged, and
what a tree becomes once it is told a fact is worked out only once.
"""

import operator
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from ..engine.coups import Position
from ..game.cards import COLORS, DECK, KINDS, Card, Detail
from ..game.rules import SIDES

Expression = Any
"""A `Term`, or the plain value that one has come down to. None is a card that was not dealt."""


class Term:
    __slots__ = ("__weakref__", "facts", "operands", "operator", "told")

    def __init__(self, operator: str, operands: tuple[Expression, ...]) -> None:
        self.operator, self.operands = operator, operands
        self.facts: frozenset[Fact] = frozenset().union(*map(facts_of, operands))
        self.told: dict[tuple[Fact, Hashable], Expression] = {}


class Fact(Term):
    """Something that a coup settles, once its cards are known in this much detail."""

    __slots__ = ("detail", "position")

    def __init__(self, detail: Detail, position: Position | None = None) -> None:
        super().__init__("fact", ())
        self.facts, self.detail, self.position = frozenset([self]), detail, position


class Pattern(Fact):
    """A fact about all the cards of a coup, each of which is given a label."""

    __slots__ = ("grouped", "labels")

    def __init__(self, labels: tuple[Hashable, ...], grouped: bool) -> None:
        for detail in Detail:
            coarse = {card.seen_by(detail): label for card, label in zip(DECK, labels, strict=True)}
            if tuple(coarse[card.seen_by(detail)] for card in DECK) == labels:
                break
        super().__init__(detail)
        self.grouped = grouped
        self.labels: dict[Card, Any] = {
            card: coarse[card.seen_by(detail)] for kinds in KINDS[detail:] for card in kinds
        }

    def measure(self, labels: list[Any]) -> Hashable:
        """The sizes of the groups of equal labels, or else the number of true labels."""
        return tuple(sorted(map(labels.count, set(labels)))) if self.grouped else sum(labels)


def facts_of(expression: Expression) -> frozenset[Fact]:
    return expression.facts if isinstance(expression, Term) else frozenset()


pattern = cache(Pattern)

POSITIONS = [(side, index) for side in SIDES for index in range(3)]
TOTAL = [Fact(Detail.VALUE) for _ in SIDES]
SIZE = [Fact(Detail.VALUE) for _ in SIDES]
CARD = {position: [Fact(detail, position) for detail in Detail] for position in POSITIONS}
"""A card's value, rank and suit, in the order of the fields of `Card`."""

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Expression]] = {
    **COMPARISONS,
    "not": operator.not_,
    "negative": operator.neg,
    "abs": abs,
    "%": operator.mod,
    "color": COLORS.get,
    "each": lambda *answers: answers,
    "most": max,
    "sets": lambda groups, size: sum(group >= size for group in groups),
}
_TERMS: WeakValueDictionary[tuple[str, tuple[Expression, ...]], Term] = WeakValueDictionary()


def term(name: str, *operands: Expression) -> Expression:
    """Apply an operator as far as its operands are known."""
    if name == "first":  # the index of the first condition that holds
        operands = operands[: operands.index(True) + 1]
    unknown = tuple(operand for operand in operands if isinstance(operand, Term))
    if name == "first":
        if not unknown:
            return len(operands) - 1
    elif name in ("and", "or"):
        decisive = name == "or"
        if decisive in operands:
            return decisive
        if len(unknown) <= 1:
            return unknown[0] if unknown else not decisive
        operands = unknown
    elif name == "or zero":
        if not unknown:
            return operands[0] or 0
    elif None in operands:
        return False if name in COMPARISONS else None
    elif name == "+":
        known = sum(operand for operand in operands if not isinstance(operand, Term))
        if not unknown:
            return known
        operands = (known, *unknown)
    elif not unknown:
        return _FUNCTIONS[name](*operands)
    found = _TERMS.get((name, operands))
    if found is None:
        found = _TERMS[name, operands] = Term(name, operands)
    return found


def tell(expression: Expression, fact: Fact, value: Hashable) -> Expression:
    """What is left of an expression once this fact is known."""
    if not isinstance(expression, Term) or fact not in expression.facts:
        return expression
    if expression is fact:
        return value
    key = fact, value
    if key not in expression.told:
        operands = [tell(operand, fact, value) for operand in expression.operands]
        expression.told[key] = term(expression.operator, *operands)
    return expression.told[key]


def tell_card(expression: Expression, position: Position, card: Card | None) -> Expression:
    """Tell all that is known of a card, or that it was not dealt."""
    for fact, value in zip(CARD[position], card or (None, None, None), strict=True):
        if value != "":
            expression = tell(expression, fact, value)
    return expression


def patterns_of(expression: Expression, detail: Detail | None = None) -> list[Pattern]:
    found = [fact for fact in facts_of(expression) if isinstance(fact, Pattern)]
    return [fact for fact in found if detail is None or fact.detail == detail]


def tell_patterns(expression: Expression, patterns: list[Pattern], cards: list[Card]) -> Expression:
    """Tell these patterns, given all the cards of a coup."""
    for fact in patterns:
        expression = tell(expression, fact, fact.measure([fact.labels[card] for card in cards]))
    return expression


def positions_of(expression: Expression, detail: Detail = Detail.VALUE) -> frozenset[Position]:
    """The cards that an expression names, in at least this much detail."""
    facts = facts_of(expression)
    return frozenset(fact.position for fact in facts if fact.position and fact.detail >= detail)


def detail_needed(expression: Expression) -> Detail:
    return max((fact.detail for fact in facts_of(expression)), default=Detail.VALUE)
