"""This module lets long calculations report their progress without printing anything."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[int, int], None]
"""A progress function is called with the number of steps done and the number in all."""


def silent(done: int, steps: int) -> None:
    """Do nothing. This is the default wherever a function takes a `progress` callback."""


progress_display: ContextVar[Callable[[], AbstractContextManager[Progress]]] = ContextVar(
    "progress_display", default=lambda: nullcontext(silent)
)
"""This holds the function that opens a progress bar for `with_progress`, if there is to be one."""


def with_progress(items: Collection[Item], every: int = 256) -> Iterator[Item]:
    """Yield the `items`, updating any active progress bar after each batch of `every` items."""
    with progress_display.get()() as progress:
        for done, item in enumerate(items):
            if done % every == every - 1:
                progress(done, len(items))
            yield item
