"""This module checks the values of plain arguments, and names the argument in each error."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import IO, Any, Protocol, TypeVar

from .errors import BaccaratError, quoted
from .quantities import parse_count, split_numbers

Default = TypeVar("Default")

_REQUIRED: Any = object()


class DataFrame(Protocol):
    """This stands for a pandas DataFrame, since the package does not depend on pandas."""

    @property
    def columns(self) -> Any: ...


Source = str | os.PathLike[str] | IO[str] | IO[bytes] | DataFrame
"""A source is a path, "-" for standard input, an open stream (left open) or a DataFrame."""


def unfit(name: str, value: object, wanted: str) -> BaccaratError:
    """Return the error for an argument's value, with the kind of value that is `wanted`."""
    return BaccaratError(f"`{name}` cannot be {shown(value)}; give {wanted}")


def shown(value: object) -> str:
    """Return a value as a message shows it: its repr if that is short, or else its type."""
    if isinstance(value, str):
        return quoted(value)
    text = repr(value)
    return text if len(text) <= 40 and "\n" not in text else f"this {type(value).__name__}"


def as_whole(name: str, value: Any, default: Default = _REQUIRED) -> int | Default:
    """Convert an argument to a whole number from 0 up. None stands for any `default`."""
    if value is None and default is not _REQUIRED:
        return default
    try:
        if isinstance(value, str):
            return parse_count(value)
        if is_number(value) and 0 <= int(value) == value:
            return int(value)
    except (ValueError, TypeError, OverflowError):
        pass
    raise unfit(name, value, "a whole number from 0 up")


def as_wholes(name: str, value: object) -> list[int]:
    return [as_whole(name, each) for each in split(value)]


def as_tens(tens: str | None) -> str | None:
    if tens not in (None, "rank", "value"):
        raise unfit("tens", tens, '"rank" or "value"')
    return tens


def split(items: Any) -> list[Any]:
    """Return a list of the values in an iterable, in text like "14,26", or in a single value."""
    if isinstance(items, str):
        return split_numbers(items)
    is_several = isinstance(items, Iterable) and not isinstance(items, Mapping | bytes)
    return list(items) if is_several else [items]


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Number) and not isinstance(value, bool)
