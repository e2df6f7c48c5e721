"""Plain arguments of public functions: flags, text, numbers and paths.

Each converter takes the argument's name, and refuses by that name at the call. Where it is given
what is `usual`, None stands for that.
"""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import IO, Any, Protocol, TypeGuard, TypeVar

from .errors import BaccaratError, quoted
from .progress import Progress, silent
from .quantities import Number, parse_count, split_list, split_numbers

Usual = TypeVar("Usual")


class DataFrame(Protocol):
    """This stands for a pandas DataFrame, since the package does not depend on pandas."""

    @property
    def columns(self) -> Any: ...


Source = str | os.PathLike[str] | IO[str] | IO[bytes] | DataFrame
"""A source is a path, "-" for standard input, an open stream (left open) or a DataFrame."""

NUMBERS = numbers.Number | str

_REQUIRED: Any = object()


def unfit(name: str, value: object, wanted: str) -> BaccaratError:
    return BaccaratError(f"`{name}` cannot be {shown(value)}; give {wanted}")


def shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    text = repr(value)
    return text if len(text) <= 40 and "\n" not in text else f"this {type(value).__name__}"


def as_flag(name: str, value: object) -> bool:
    # None could as well mean False as what is usual.
    if isinstance(value, str) or str(value) not in ("True", "False", "1", "0"):
        raise unfit(name, value, "True or False")
    return bool(value)


def as_text(name: str, value: object, usual: Usual = _REQUIRED) -> str | Usual:
    if value is None and usual is not _REQUIRED:
        return usual
    if not isinstance(value, str):
        raise unfit(name, value, "text")
    return value


def as_names(name: str, value: object) -> list[str]:
    names = listed(name, value, str, 'names of figures, like ["win", "sd"]')
    return split_list(" ".join(names))


def as_whole(name: str, value: Any, usual: Usual = _REQUIRED) -> int | Usual:
    if value is None and usual is not _REQUIRED:
        return usual
    try:
        if isinstance(value, str):
            return parse_count(value)
        if is_number(value) and 0 <= int(value) == value:
            return int(value)
    except (ValueError, TypeError, OverflowError):
        pass
    raise unfit(name, value, "a whole number from 0 up")


def as_wholes(name: str, value: object) -> list[int]:
    wanted = "whole numbers, like [14, 26]"
    return [as_whole(name, each) for each in listed(name, split(value), NUMBERS, wanted)]


def as_number(name: str, value: Any, usual: Usual = _REQUIRED) -> Number | Usual:
    """A number that is still to be read, as a rate, an amount or a chance."""
    if value is None and usual is not _REQUIRED:
        return usual
    if not (is_number(value) or isinstance(value, str)):
        raise unfit(name, value, 'a number, like 3, "1/20" or "5%"')
    return value  # type: ignore[no-any-return]


def as_progress(progress: Progress | None) -> Progress:
    if progress is not None and not callable(progress):
        raise unfit("progress", progress, "a function of the steps done and in all")
    return progress or silent


def as_tens(tens: str | None) -> str | None:
    if tens is not None and not (isinstance(tens, str) and tens in ("rank", "value")):
        raise unfit("tens", tens, '"rank" or "value"')
    return tens


def as_column(column: str | int | None) -> str | int | None:
    """A column's heading, or its number."""
    return column if isinstance(column, str) else as_whole("count_column", column, None)


def as_source(source: Source) -> Source:
    if is_path(source) and source != "-" and not os.path.exists(source):
        raise BaccaratError(f"{source}: no such file or directory; check the path of the file")
    if not (is_path(source) or hasattr(source, "read") or hasattr(source, "columns")):
        raise unfit("source", source, "a path or an open file")
    return source


def split(items: Any) -> list[Any]:
    """Several values, given as an iterable, as text like "200,500", or as the only one."""
    if isinstance(items, str):
        return split_numbers(items)
    is_several = isinstance(items, Iterable) and not isinstance(items, Mapping | bytes)
    return list(items) if is_several else [items]


def listed(name: str, value: Any, kinds: Any, wanted: str) -> list[Any]:
    """One value or several, each of these kinds."""
    if isinstance(value, kinds):
        items = [value]
    elif getattr(value, "name", None) == "count":  # pandas' value_counts(), which is no list
        raise unfit(name, value, wanted)
    elif isinstance(value, Iterable) and not isinstance(value, Mapping | bytes | bytearray):
        items = list(value)
    else:
        raise unfit(name, value, wanted)
    if not all(isinstance(item, kinds) and not isinstance(item, bool) for item in items):
        raise unfit(name, value, wanted)
    return items


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Number) and not isinstance(value, bool)


def is_path(value: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(value, str | os.PathLike) and "\0" not in str(value)
