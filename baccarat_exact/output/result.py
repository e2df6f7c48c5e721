"""What every result can do: be read in a terminal or a notebook, and give its rows.

A result carries the setting that it is for, such as its shoe, so that it can be laid out alone.
The layouts are far above this module, and are fetched only when something is shown.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from fractions import Fraction
from itertools import chain, islice
from typing import Any, TypeVar

from ..errors import BaccaratError

Key = TypeVar("Key")
Item = TypeVar("Item")
Found = TypeVar("Found", bound="Result")

EXACT, BOUNDED, APPROXIMATION, SIMULATION = "exact", "bounded", "approximation", "simulation"
"""What a result can give as its `method`."""

REPR_WIDTH, PART_WIDTH = 240, 90
"""A repr, and each record inside it, stops listing its parts at this length."""

_SETTING = "shoe", "rules", "shown"


class NothingToShow(BaccaratError):
    """A result that is empty, or made by hand without a setting, or a stream that is used up."""


class Brief:
    """A dataclass whose repr rounds its fractions, which may be too long for Python to print."""

    __slots__ = ()

    def __repr__(self) -> str:
        return _described(self, REPR_WIDTH)


class Result(Brief):
    """What was worked out. It prints as a table, and shows as one in a notebook."""

    __slots__ = ()

    def rows(
        self,
        show: str | None = None,
        *,
        sort: str | None = None,
        fields: str | Iterable[str] | None = None,
    ) -> list[dict[str, Any]]:
        """The rows for `pandas.DataFrame`, under the field names of the command's CSV.

        Decimals are floats, and the `_exact` field beside each has the fraction as text. `show`
        names another of the result's tables. `sort` and `fields` are those of `export`.
        """
        from .exporting import rows_of

        return rows_of(self, show, sort, fields)

    def __str__(self) -> str:
        from .exporting import as_text

        return as_text(self) or repr(self)

    def _repr_html_(self) -> str | None:
        from .exporting import as_html

        return as_html(self)


class ResultDict(Result, dict[Key, Item]):
    """A dict like any other, which is also a result."""

    def __repr__(self) -> str:
        return _joined("{", (f"{key!r}: {_brief(each)}" for key, each in self.items()), "}")


class ResultList(Result, list[Item]):
    """A list like any other, which is also a result."""

    def __repr__(self) -> str:
        return _joined("[", map(_brief, self), "]")


class Stream(Iterator[Item]):
    """An iterator that can be looked into without losing anything."""

    def __init__(self, source: Iterator[Any]) -> None:
        self.source = source
        """What is still to come."""

    def __next__(self) -> Item:
        return next(self.source)  # type: ignore[no-any-return]

    def ahead(self, count: int) -> list[Any]:
        """The next few of `source`, which keeps them. It keeps a fault among them too."""
        seen: list[Any] = []
        try:
            seen.extend(islice(self.source, count))
        except Exception as fault:
            self.source = _failing(fault)
            raise
        finally:
            self.source = chain(seen, self.source)
        return seen.copy()

    def first(self) -> Any:
        """The very next of `source`, which keeps it. A table takes its columns from it."""
        for item in self.ahead(1):
            return item
        raise NothingToShow("this stream is empty or used up; call its function again")

    def close(self) -> None:
        """Stop early, as a generator would, and let go of any file."""
        self.source = iter(())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: a stream>"


def with_setting(result: Found, **setting: object) -> Found:
    """Fill in the attributes that a dict, list or stream declares."""
    vars(result).update(setting)
    return result


def known(setting: Item | None) -> Item:
    if setting is None:
        raise NothingToShow("this result does not say what it is for; use one that was worked out")
    return setting


def _failing(fault: Exception) -> Iterator[Any]:
    yield from ()
    raise fault


def _described(record: Any, width: int) -> str:
    """A dataclass by its figures, without the setting that they are for."""
    every = fields(record) if is_dataclass(record) else ()
    names = [each.name for each in every if each.compare and each.name not in _SETTING]
    values = {name: getattr(record, name) for name in names}
    parts = (f"{name}={_brief(each)}" for name, each in values.items() if each is not None)
    return _joined(f"<{type(record).__name__}: ", parts, ">", width)


def _brief(value: Any) -> str:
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


def _joined(start: str, parts: Iterable[str], end: str, width: int = REPR_WIDTH) -> str:
    kept: list[str] = []
    for part in parts:
        if kept and sum(map(len, kept)) + len(part) > width:
            kept.append("...")
            break
        kept.append(part)
    return start + ", ".join(kept) + end
