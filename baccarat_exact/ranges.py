"""This module expands ranges in lists of numbers, such as `1..8,inf`, `32..0` or `0%..5%:0.5%`."""

import re
from collections.abc import Callable
from fractions import Fraction

from .errors import BaccaratError, quoted
from .quantities import Number, is_infinite, parse_count, split_numbers

MAX_VALUES = 50_000


def spread(
    token: str, parse: Callable[[Number], Fraction | int], default_step: Number = 1
) -> list[Number]:
    """Return each value of a range, which may rise or fall. Any other token is returned alone."""
    match = re.fullmatch(r"([^.]*(?:\.\d+%?)?)\.\.([^:]*)(?::(.*))?", token)
    if not match:
        return [token]
    if any(map(is_infinite, match.groups(""))):
        raise BaccaratError(f"{quoted(token)} has no end; write it like 1..8,inf")
    ends = match[1], match[2], default_step if match[3] is None else match[3].lstrip("-")
    first, last, step = (Fraction(parse(each)) for each in ends)
    if step <= 0 or 0 < abs(last - first) < step:
        raise BaccaratError(
            f"{quoted(token)} needs a step above 0 that fits in it; write it like 8..9:0.25"
        )
    steps = abs(last - first) // step
    if steps >= MAX_VALUES:
        raise BaccaratError(
            f"{quoted(token)} is {steps + 1:,} values, and the limit is {MAX_VALUES:,}; "
            "take a larger step"
        )
    return [first + (step if first < last else -step) * taken for taken in range(steps + 1)]


def counts_in(text: str) -> list[Number]:
    """Split a list of counts and expand its ranges, which may also be written like `1-8`."""
    text = re.sub(r" ?(?:\.\.|(?<=\d)[-\N{EN DASH}](?=\d)) ?", "..", text)
    counts: list[Number] = []
    for token in split_numbers(text) or [text]:
        counts += spread(token, parse_count)
        if len(counts) > MAX_VALUES:
            raise BaccaratError(f"the limit is {MAX_VALUES:,} values; give fewer")
    return counts
