"""This module keeps reprs short, since an exact fraction may be too long for Python to print."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

REPR_WIDTH, PART_WIDTH = 240, 90
"""A repr is cut at about REPR_WIDTH characters, and a dataclass within it at PART_WIDTH."""

_SETTING = "shoe", "rules", "shown"


class Brief:
    """A dataclass that inherits from this class has a short repr, with rounded fractions."""

    __slots__ = ()

    def __repr__(self) -> str:
        return _described(self, REPR_WIDTH)


def _described(record: Any, width: int) -> str:
    """Return a short repr of a dataclass, truncated to about `width` characters.

    The fields `shoe`, `rules` and `shown` are omitted.
    """
    every = fields(record) if is_dataclass(record) else ()
    names = [each.name for each in every if each.compare and each.name not in _SETTING]
    values = {name: getattr(record, name) for name in names}
    parts = (f"{name}={briefly(each)}" for name, each in values.items() if each is not None)
    return joined(f"<{type(record).__name__}: ", parts, ">", width)


def briefly(value: Any) -> str:
    if isinstance(value, Fraction) and abs(value.numerator) + value.denominator < 10**6:
        return str(value)
    is_formula = hasattr(value, "free_symbols")
    if hasattr(value, "__float__") and not isinstance(value, int) and not is_formula:
        return f"~{float(value):.6g}"
    if isinstance(value, dict | list | tuple):
        return f"<{len(value):,} item{'' if len(value) == 1 else 's'}>"
    if is_dataclass(value):
        return _described(value, PART_WIDTH)
    text = repr(value)
    return text if len(text) <= PART_WIDTH else text[:PART_WIDTH] + "..."


def joined(start: str, parts: Iterable[str], end: str, width: int = REPR_WIDTH) -> str:
    kept: list[str] = []
    for part in parts:
        if kept and sum(map(len, kept)) + len(part) > width:
            kept.append("...")
            break
        kept.append(part)
    return start + ", ".join(kept) + end
