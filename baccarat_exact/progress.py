"""How long work says how far it has come, without printing anything itself."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[int, int], None]
"""Called with the steps done so far and the steps in all."""


def silent(done: int, steps: int) -> None:
    """Report to nobody."""


onlooker: ContextVar[Callable[[], AbstractContextManager[Progress]]] = ContextVar(
    "onlooker", default=lambda: nullcontext(silent)
)
"""Opens a display for the recursion, which any command may find slow on an intricate bet."""


def with_progress(items: Collection[Item], every: int = 256) -> Iterator[Item]:
    """Pass the items through, and keep the onlooker informed."""
    with onlooker.get()() as progress:
        for done, item in enumerate(items):
            if done % every == every - 1:
                progress(done, len(items))
            yield item
