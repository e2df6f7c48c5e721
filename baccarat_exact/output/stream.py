"""This module defines iterators that can be peeked at, for results that are computed lazily."""

from collections.abc import Iterator
from copy import copy
from itertools import chain, islice
from typing import Any

from .model import DEFAULT_LAYOUT, Document
from .result import Item, NothingToShow, Result

PREVIEW_ROWS = 10


class Stream(Iterator[Item]):
    """A stream is an iterator whose next items can be inspected without consuming them."""

    def __init__(self, source: Iterator[Any]) -> None:
        self.source: Iterator[Any] = chain(source, self._mark_end())
        self._has_ended = False

    def _mark_end(self) -> Iterator[Any]:
        self._has_ended = True
        yield from ()

    def __iter__(self) -> Iterator[Item]:
        """Return an iterator over the remaining items. Raise an error if already exhausted."""
        if self._has_ended:  # It would otherwise look like an empty stream.
            self.first()
        return iter(self.__next__, None)

    def __next__(self) -> Item:
        return next(self.source)  # type: ignore[no-any-return]

    def ahead(self, count: int) -> list[Any]:
        """Return up to `count` upcoming items without consuming them.

        If fetching an item raises an exception, the exception propagates now and is raised again
        when iteration reaches that item.
        """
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
        """Return the next item without consuming it. Raise an error if no items remain."""
        for item in self.ahead(1):
            return item
        raise NothingToShow("this stream is empty or used up; call its function again")

    def close(self) -> None:
        """Discard the remaining items, and release any file that the stream is reading."""
        self.source, self._has_ended = iter(()), True

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: a stream>"


class ResultStream(Stream[Item], Result):
    """This is an iterator that prints as a table of its first rows, without consuming them."""

    def _preview(self) -> Document:
        first, start = self.ahead(PREVIEW_ROWS + 1), copy(self)
        start.source = iter(first[:PREVIEW_ROWS])
        document = start.document(DEFAULT_LAYOUT)
        if len(first) <= PREVIEW_ROWS:
            return document
        more = "These are the first rows of a stream; rows() or export gives them all."
        return document._replace(view=[document.tables[0], more])


def _failing(fault: Exception) -> Iterator[Any]:
    yield from ()
    raise fault
