"""This module represents a question about a coup as an expression tree.

The leaves are facts, such as Player's total. Substituting a fact's value simplifies the tree, until
only the answer is left. Equal trees are the same object, so coups that leave the same tree can be
merged, and each substitution is computed only once.
"""

import operator
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

Answer = bool | int | str | tuple[Any, ...] | None
"""This is the value of a question. It is None if it depends on a card that was not dealt."""


class Term:
    """A term is an operator applied to operands, of which at least one is still unknown."""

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
    """A fact is an unknown at a leaf of the tree, such as Player's total."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__("fact", ())
        self.facts = {self: None}


def facts_of(expression: Expression) -> dict[Fact, None]:
    """Return the unknown facts in an expression, as the keys of a dict."""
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
    """Apply the named operator, and return its value, or a `Term` if that is not yet known.

    "first" gives the index of the first operand that is true, and "each" gives a tuple of all its
    operands. "pick" uses its first operand as an index into the others, with False as 0 and True as
    1.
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
    """Replace a fact by its value in an expression, and return the simplified result."""
    if not isinstance(expression, Term) or fact not in expression.facts:
        return expression
    if expression is fact:
        return value
    key = fact, value
    if key not in expression.substituted:
        operands = [substitute(operand, fact, value) for operand in expression.operands]
        expression.substituted[key] = term(expression.operator, *operands)
    return expression.substituted[key]
