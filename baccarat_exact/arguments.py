"""This module checks arguments such as whole numbers, lists, and ranges like `1..8`."""

import numbers
import os
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import IO, Any, Protocol, TypeVar

from .errors import BaccaratError, quoted
from .quantities import Number, is_infinite, parse_count, split_numbers

Default = TypeVar("Default")

MAX_VALUES = 50_000
_REQUIRED: Any = object()


class DataFrame(Protocol):
    """This stands for a pandas DataFrame, since the package does not depend on pandas."""

    @property
    def columns(self) -> Any: ...


Source = str | os.PathLike[str] | IO[str] | IO[bytes] | DataFrame
"""A source is a path, "-" for standard input, an open stream (left open) or a DataFrame."""


def invalid_argument(name: str, value: object, wanted: str) -> BaccaratError:
    """Return an error that reads "`name` cannot be <value>; give <wanted>"."""
    return BaccaratError(f"`{name}` cannot be {shown(value)}; give {wanted}")


def shown(value: object) -> str:
    """Describe a value for an error message: by its repr if that is short, or else by its type."""
    if isinstance(value, str):
        return quoted(value)
    text = repr(value)
    return text if len(text) <= 40 and "\n" not in text else f"this {type(value).__name__}"


def as_whole(name: str, value: Any, default: Default = _REQUIRED) -> int | Default:
    """Convert `value` to a non-negative int, or return `default` if `value` is None.

    `name` is the argument's name, for use in the error message.
    """
    if value is None and default is not _REQUIRED:
        return default
    try:
        if isinstance(value, str):
            return parse_count(value)
        if is_number(value) and 0 <= int(value) == value:
            return int(value)
    except (ValueError, TypeError, OverflowError):
        pass
    raise invalid_argument(name, value, "a whole number from 0 up")


def as_wholes(name: str, value: object) -> list[int]:
    return [as_whole(name, each) for each in split(value)]


def as_tens(tens: str | None) -> str | None:
    if tens not in (None, "rank", "value"):
        raise invalid_argument("tens", tens, '"rank" or "value"')
    return tens


def split(items: Any) -> list[Any]:
    """Return any argument as a list: "14,26" gives ["14", "26"], and a lone 5 gives [5]."""
    if isinstance(items, str):
        return split_numbers(items)
    is_several = isinstance(items, Iterable) and not isinstance(items, Mapping | bytes)
    return list(items) if is_several else [items]


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Number) and not isinstance(value, bool)


def expand_range(
    token: str, parse: Callable[[Number], Fraction | int], default_step: Number = 1
) -> list[Number]:
    """Return the values of a range like `32..0` or `0%..5%:0.5%`. Other text gives `[token]`."""
    match = re.fullmatch(r"([^.]*(?:\.\d+%?)?)\.\.([^:]*)(?::(.*))?", token)
    if not match:
        return [token]
    if any(map(is_infinite, match.groups(""))):
        raise BaccaratError(f"{quoted(token)} has no end; write it like 1..8,inf")
    ends = match[1], match[2], default_step if match[3] is None else match[3].lstrip("-")
    first, last, step = (Fraction(parse(each)) for each in ends)
    if step <= 0 or 0 < abs(last - first) < step:
        raise BaccaratError(
            f"{quoted(token)} needs a step above 0 that fits in it; write it like 8..9:0.25"
        )
    steps = abs(last - first) // step
    if steps >= MAX_VALUES:
        raise BaccaratError(
            f"{quoted(token)} is {steps + 1:,} values, and the limit is {MAX_VALUES:,}; "
            "take a larger step"
        )
    return [first + (step if first < last else -step) * taken for taken in range(steps + 1)]


def counts_in(text: str) -> list[Number]:
    """Return the items of a list like "1-3,8" or "1..3,8", with each range written out."""
    text = re.sub(r" ?(?:\.\.|(?<=\d)[-\N{EN DASH}](?=\d)) ?", "..", text)
    counts: list[Number] = []
    for token in split_numbers(text) or [text]:
        counts += expand_range(token, parse_count)
        if len(counts) > MAX_VALUES:
            raise BaccaratError(f"the list has more than {MAX_VALUES:,} values; give fewer")
    return counts
