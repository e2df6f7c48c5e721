"""The plain kinds of argument that `checked` converts: numbers, flags, text and cards."""

import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from ..game.cards import Card, Cards
from ..progress import Progress
from ..quantities import Number, parse_count, split_list

Given = dict[str, Any]
"""The arguments of one call, by name."""


class Unfit(Exception):
    """A value is not of the kind that its parameter takes."""


class Kind(NamedTuple):
    wanted: str
    convert: Callable[[Any, Given], object]


def listed(items: Any) -> list[Any]:
    """Several values, given as an iterable, as text like "200,500", or as the only one."""
    if isinstance(items, str):
        return split_list(items)
    try:
        return list(items)
    except TypeError:
        return [items]


def require(fits: object) -> None:
    if not fits:
        raise Unfit


def instance(types: Any, value: object, given: Given) -> object:
    require(isinstance(value, types) and not isinstance(value, bool))
    return value


def iterated(value: Iterable[Any]) -> Iterator[Any]:
    require(not isinstance(value, bytes | bytearray))
    try:
        return iter(value)
    except TypeError:
        raise Unfit from None


def all_of(types: Any, value: Any, given: Given) -> list[Any]:
    """One value or several, each of these types."""
    require(not isinstance(value, Mapping))
    items = [value] if isinstance(value, types) else iterated(value)
    return [instance(types, item, given) for item in items]


def _flag(value: object, given: Given) -> bool:
    require(str(value) in ("True", "False", "1", "0") and not isinstance(value, str))
    return bool(value)


def _whole(value: Any, given: Given) -> int:
    instance(numbers.Number | str, value, given)
    try:
        whole = parse_count(value) if isinstance(value, str) else int(value)
    except (ValueError, TypeError, OverflowError):
        raise Unfit from None
    require(isinstance(value, str) or 0 <= whole == value)
    return whole


def _wholes(value: object, given: Given) -> list[int]:
    return [_whole(item, given) for item in numbers_in(value, given)]


def numbers_in(value: object, given: Given) -> list[Any]:
    require(not isinstance(value, Mapping | bytes))
    return all_of(numbers.Number | str, listed(value), given)


def _cards(value: object, given: Given) -> object:
    return value if isinstance(value, str) else all_of(Card | str | numbers.Real, value, given)


def _name_or_number(value: object, given: Given) -> object:
    return value if isinstance(value, str) else _whole(value, given)


def _tens(value: object, given: Given) -> object:
    require(isinstance(value, str) and value in ("rank", "value"))
    return value


def _executor(value: object, given: Given) -> object:
    require(callable(getattr(value, "submit", None)))
    return value


def _columns(value: Any, given: Given) -> object:
    require(isinstance(value, Mapping))
    all_of(str, [*value, *value.values()], given)
    return value


def _target(value: object, given: Given) -> object:
    is_path = isinstance(value, str | os.PathLike) and value != "" and "\0" not in str(value)
    require(is_path or hasattr(value, "write"))
    return value


PLAIN_BY_ANNOTATION: list[tuple[Any, Kind]] = [
    (bool, Kind("True or False", _flag)),
    (int, Kind("a whole number from 0 up", _whole)),
    (Iterable[int], Kind("whole numbers, like [14, 26]", _wholes)),
    (str, Kind("text", partial(instance, str))),
    (str | int, Kind("a name or a whole number", _name_or_number)),
    (Number, Kind('a number, like 3, "1/20" or "5%"', partial(instance, numbers.Number | str))),
    (Cards, Kind('cards, like "A 9h K"', _cards)),
    (Progress, Kind("a function of the steps done and in all", partial(instance, Callable))),
]
PLAIN_BY_NAME = {
    "columns": Kind('headings by what they hold, like {"shoe": "Table"}', _columns),
    "executor": Kind("an Executor from concurrent.futures", _executor),
    "fields": Kind('names of figures, like ["win", "sd"]', partial(all_of, str)),
    "tags": Kind('tags by card, like "4=-1,8=2"', partial(instance, str | Mapping)),
    "target": Kind("a path or an open file", _target),
    "tens": Kind('"rank" or "value"', _tens),
}
