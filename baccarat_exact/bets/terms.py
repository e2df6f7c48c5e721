"""This module represents a bet's condition as an expression tree, and simplifies such trees.

The leaves are unknowns, such as Player's total, and substituting all of them leaves a plain value.
Equal trees are the same object, so each substitution is computed only once.
"""

import operator
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

Answer = bool | int | str | tuple[Any, ...] | None
"""This is an expression's final value, which is None if it needs a card that was not dealt."""


class Term:
    """A term is a node of an expression tree: an operator with at least one unknown operand."""

    __slots__ = ("__weakref__", "facts", "operands", "operator", "substituted")

    def __init__(self, operator: str, operands: "tuple[Expression, ...]") -> None:
        self.operator, self.operands = operator, operands
        self.facts: dict[Fact, None] = {}
        """This dict serves as an ordered set, so that every run takes the same steps."""
        for operand in operands:
            self.facts |= facts_of(operand)
        self.substituted: dict[tuple[Fact, Expression], Expression] = {}


Expression = Term | Answer


class Fact(Term):
    """A fact is an unknown, such as Player's total, at a leaf of an expression tree."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__("fact", ())
        self.facts = {self: None}


def facts_of(expression: Expression) -> dict[Fact, None]:
    """Return an expression's unknowns, such as Player's total, as the keys of a dict."""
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
    """Apply the operator `name`, such as "+" or "and", to the operands.

    Return a plain value if the result is already determined, or else a `Term` to be evaluated
    later.

    Three operators are less familiar. "first" returns the index of the first true operand. "each"
    returns a tuple of all the operands. "pick" uses the first operand as an index into the
    remaining operands.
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


def substitute(expression: Expression, fact: Fact, value: Expression) -> Expression:
    """Replace an unknown, such as Player's total, by a value, and simplify the expression."""
    if not isinstance(expression, Term) or fact not in expression.facts:
        return expression
    if expression is fact:
        return value
    key = fact, value
    if key not in expression.substituted:
        operands = [substitute(operand, fact, value) for operand in expression.operands]
        expression.substituted[key] = term(expression.operator, *operands)
    return expression.substituted[key]
