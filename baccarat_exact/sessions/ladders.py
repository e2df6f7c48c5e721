"""This module defines betting systems, which change the stake after each win or loss."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..errors import BaccaratError, located, one_of, quoted
from ..quantities import Number, parse_positive, plain, split_numbers

MAX_RUNGS = 1000
PAST_TOP = ("bottom", "stay")


@dataclass(frozen=True, init=False)
class Ladder:
    """A ladder is a betting system of your own: a list of stakes, and rules for moving along it.

    `multiples` lists the stakes as multiples of the base stake, and play starts at the first entry.
    `after_win` and `after_loss` give the move after each result: "bottom" (back to the first
    entry), "stay", "up", "down", or several steps, as in "down 2". A push leaves the stake
    unchanged. `past_top` is the move to make instead of stepping beyond the last entry: "bottom" or
    "stay".

    >>> print(Ladder("1,2,4", after_win="down"))
    1, 2, 4 (after a win: down; after a loss: up; past the top: bottom)
    """

    multiples: tuple[Fraction, ...]
    after_win: str
    after_loss: str
    past_top: str

    def __init__(
        self,
        multiples: str | Sequence[Number],
        *,
        after_win: str = "bottom",
        after_loss: str = "up",
        past_top: str = "bottom",
    ) -> None:
        if isinstance(multiples, str):
            multiples = split_numbers(re.sub(r"(?<=\d)-(?=\d)", " ", multiples))
        if not 1 <= len(multiples) <= MAX_RUNGS:
            raise BaccaratError(f"a ladder has from 1 to {MAX_RUNGS:,} rungs; write it like 1,2,4")
        with located("the ladder"):
            object.__setattr__(self, "multiples", tuple(map(parse_positive, multiples)))
        for name, move in (("after_win", after_win), ("after_loss", after_loss)):
            with located(f"`{name}`"):
                object.__setattr__(self, name, _parse_move(move))
        with located("`past_top`"):
            object.__setattr__(self, "past_top", one_of(past_top, PAST_TOP, "move"))

    def __str__(self) -> str:
        return (
            f"{', '.join(map(plain, self.multiples))} (after a win: {self.after_win}; "
            f"after a loss: {self.after_loss}; past the top: {self.past_top})"
        )


def _parse_move(move: str) -> str:
    match = re.fullmatch(r"(up|down)[-\s]*([1-9]\d{0,2})?|bottom|stay", str(move).strip().lower())
    if not match:
        raise BaccaratError(
            f"{quoted(move)} is not a move; use bottom, stay, up, down, or steps like down-2"
        )
    return f"{match[1]} {match[2]}" if match[2] not in (None, "1") else match[1] or match[0]


SYSTEMS = {
    "flat": Ladder("1"),
    "martingale": Ladder("1"),
    "paroli": Ladder("1 2 4", after_win="up", after_loss="bottom"),
    "fibonacci": Ladder("1 1", after_win="down 2"),
    "dalembert": Ladder("1 2", after_win="down"),
    "1-3-2-6": Ladder("1 3 2 6", after_win="up", after_loss="bottom"),
}
GROWTH = {"martingale": (2,), "fibonacci": (1, 1), "dalembert": (-1, 2)}
"""In these systems, each further stake is the sum of the last few stakes with these weights."""


def choose_system(
    system: str | Ladder | None, ladder: str | Sequence[Number] | None, **moves: str | None
) -> str | Ladder:
    """Return a `Ladder` for the user's own betting system, or a built-in name like "dalembert"."""
    given = {name: move for name, move in moves.items() if move is not None}
    if ladder is not None:
        if system is not None:
            raise BaccaratError("`system` and `ladder` each give the betting system; keep one")
        return Ladder(ladder, **given)
    for name in given:
        raise BaccaratError(f'`{name}` is for your own ladder; add one, like `ladder="1,2,4"`')
    if not isinstance(system, str):
        return system or "flat"
    spellings = {each.replace("-", ""): each for each in SYSTEMS}
    return spellings.get(re.sub(r"\W", "", system.lower())) or one_of(system, SYSTEMS, "system")
