"""A question about a coup, as a tree that shrinks as facts become known.

Equal trees are one object, so two coups that leave the same question open can be merged, and
what a tree becomes once it is told a fact is worked out only once.
"""

import operator
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

Answer = bool | int | str | tuple[Any, ...] | None
"""What a question comes down to. None is anything about a card that was not dealt."""


class Term:
    """An operator whose operands are not all known yet."""

    __slots__ = ("__weakref__", "facts", "operands", "operator", "told")

    def __init__(self, operator: str, operands: "tuple[Expression, ...]") -> None:
        self.operator, self.operands = operator, operands
        self.facts: dict[Fact, None] = {}
        """A set that keeps its order, so that every run takes the same steps."""
        for operand in operands:
            self.facts |= facts_of(operand)
        self.told: dict[tuple[Fact, Expression], Expression] = {}


Expression = Term | Answer


class Fact(Term):
    """A leaf of the tree: something that a coup settles."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__("fact", ())
        self.facts = {self: None}


def facts_of(expression: Expression) -> dict[Fact, None]:
    return expression.facts if isinstance(expression, Term) else {}


COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Answer]] = {
    **COMPARISONS,
    "not": operator.not_,
    "negative": operator.neg,
    "abs": abs,
    "%": operator.mod,
    "+": lambda *numbers: sum(numbers),
    "most": max,
    "sets": lambda groups, size: sum(group >= size for group in groups),
    "or zero": lambda number: number or 0,
    "first": lambda *tests: tests.index(True),
    "each": lambda *answers: answers,
}
_TERMS: WeakValueDictionary[tuple[str, tuple[Expression, ...]], Term] = WeakValueDictionary()


def term(name: str, *operands: Expression) -> Expression:
    """Apply an operator as far as its operands are known.

    "first" is the index of the first test that holds, and "each" the tuple of all its answers.
    "pick" takes an index, or a test as 0 or 1, and then the operands to pick from.
    """
    if name == "pick" and isinstance(operands[0], int):
        return operands[1 + operands[0]]
    if name == "first":
        operands = operands[: operands.index(True) + 1]
    unknown = tuple(operand for operand in operands if isinstance(operand, Term))
    if name in ("and", "or"):
        decisive = name == "or"
        if decisive in operands:
            return decisive
        if len(unknown) <= 1:
            return unknown[0] if unknown else not decisive
        operands = unknown
    elif None in operands and name not in ("or zero", "each"):
        return False if name in COMPARISONS else None
    elif not unknown:
        return _FUNCTIONS[name](*operands)
    elif name == "+":
        operands = (sum(operand for operand in operands if isinstance(operand, int)), *unknown)
    found = _TERMS.get((name, operands))
    if found is None:
        found = _TERMS[name, operands] = Term(name, operands)
    return found


def tell(expression: Expression, fact: Fact, value: Expression) -> Expression:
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
