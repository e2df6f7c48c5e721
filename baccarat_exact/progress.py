"""How long work says how far it has come, without printing anything itself."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with the steps done so far and the steps in all."""


def silent(done: int, steps: int) -> None:
    """Report to nobody."""
