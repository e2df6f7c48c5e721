"""Plain arguments of public functions: flags, text, numbers and paths.

Each converter takes the argument's name, and refuses by that name at the call. Where it is given
what is `usual`, None stands for that.
"""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import IO, Any, TypeVar

from .errors import BaccaratError, quoted
from .quantities import parse_count, split_list

Usual = TypeVar("Usual")

Source = str | os.PathLike[str] | IO[str] | IO[bytes]
"""A path, "-" for standard input, or an open stream, which is left open."""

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


def listed(name: str, value: Any, kinds: Any, wanted: str) -> list[Any]:
    """One value or several, each of these kinds."""
    if isinstance(value, kinds):
        items = [value]
    elif isinstance(value, Iterable) and not isinstance(value, Mapping | bytes | bytearray):
        items = list(value)
    else:
        raise unfit(name, value, wanted)
    if not all(isinstance(item, kinds) and not isinstance(item, bool) for item in items):
        raise unfit(name, value, wanted)
    return items


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Number) and not isinstance(value, bool)


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike) and "\0" not in str(value)
