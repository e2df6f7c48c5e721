"""This module defines the base classes of results, which print as tables and provide `rows`.

A result stores its shoe and rules, so that it can be formatted without any other information.
"""

import io
from collections.abc import Iterable, Sized
from copy import copy
from typing import Any, Self, TypeVar

from ..errors import BaccaratError
from .brief import Brief, briefly, joined
from .fields import plain_rows
from .files import any_number_of_digits
from .model import DEFAULT_LAYOUT, Document, Layout, Style

Key = TypeVar("Key")
Item = TypeVar("Item")

EXACT, BOUNDED, APPROXIMATION, SIMULATION = "exact", "bounded", "approximation", "simulation"
"""A result's `method` is one of these words."""


class NothingToShow(BaccaratError):
    """This is raised for a result that has no rows to show, such as an exhausted iterator."""


class Result(Brief):
    """This is the base class of the library's results, which print as tables and give `rows`."""

    __slots__ = ()

    takes_fields = False
    """This is true of a result whose columns can be chosen with `fields`."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        """Return the result as titled tables, which can then be written in any format."""
        raise NothingToShow(f"a {type(self).__name__} has no table; use a result that has")

    def rows(
        self,
        show: str | None = None,
        *,
        sort: str | None = None,
        fields: str | Iterable[str] | None = None,
    ) -> list[dict[str, Any]]:
        """Return the result's rows as a list of dicts, suitable for `pandas.DataFrame`.

        The keys are the column names of the CSV output. An exact number appears twice: as a float
        under a key such as "ev", and as the text of a fraction under "ev_exact". `show` selects a
        table by name if the result has several. `sort` and `fields` work as they do in `export`.

        >>> from baccarat_exact import odds
        >>> odds("tie").rows()[0]["ev_exact"]
        '-103841353768/723147898655'
        """
        with any_number_of_digits():
            return plain_rows(lay_out(self, Style(), show, sort, fields))

    def __str__(self) -> str:
        return self._rendered(as_html=False) or repr(self)

    def _repr_html_(self) -> str | None:
        return self._rendered(as_html=True)

    @any_number_of_digits()
    def _rendered(self, as_html: bool) -> str | None:
        from .for_readers import write_text
        from .html import write_html

        try:
            document = self._preview()
        except NothingToShow:
            return None
        text = io.StringIO()
        (write_html if as_html else write_text)(document, Style(), text)
        return text.getvalue().rstrip("\n")

    def _preview(self) -> Document:
        return self.document()


class ResultDict(Result, dict[Key, Item]):
    """This is a dict that also prints as a table and can be exported."""

    def copy(self) -> Self:
        return copy(self)

    def __repr__(self) -> str:
        return joined("{", (f"{key!r}: {briefly(each)}" for key, each in self.items()), "}")


class ResultList(Result, list[Item]):
    """This is a list that also prints as a table and can be exported."""

    def copy(self) -> Self:
        return copy(self)

    def __repr__(self) -> str:
        return joined("[", map(briefly, self), "]")


def lay_out(
    result: Result,
    style: Style,
    show: str | None = None,
    sort: str | None = None,
    fields: str | Iterable[str] | None = None,
) -> Document:
    """Convert a result to a `Document` of tables, ready to be written.

    `show` selects one table, `sort` names the column to sort by, and `fields` selects the columns.
    """
    names = None if fields is None else [fields] if isinstance(fields, str) else list(fields)
    if names is not None and not result.takes_fields:
        raise BaccaratError("`fields` is for odds, compare, batch and replay; leave it out")
    document = result.document(Layout(show, names, style))
    if show is not None and [table.name for table in document.tables] != [show]:
        document = document.only(show)
    if sort is not None:
        from .sorting import sorted_by

        document = sorted_by(document, sort)
    return document


def not_empty(results: Sized) -> None:
    """Raise `NothingToShow` if `results` is empty."""
    if not results:
        raise NothingToShow("this result is empty; ask for at least one bet and one shoe")
