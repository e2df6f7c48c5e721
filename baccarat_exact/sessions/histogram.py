"""This module draws a text histogram of a session's final profit, and formats chances."""

from decimal import Context
from fractions import Fraction
from itertools import count, pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from ..output.model import Column, Table, number, percent
from ..quantities import Figure, amount_text, plain
from .results import Profits

BAR = 40
RESULT = number("result", "Result")


class Band(NamedTuple):
    """A band is one bar of a histogram: the chance of a profit from `low` to just below `high`.

    A limit of None means that the band is unbounded on that side. If `low` equals `high`, the band
    covers exactly that profit.
    """

    low: Fraction | None
    high: Fraction | None
    chance: Figure


def bands(results: Profits, most: int, tail: Fraction, step: Fraction = Fraction(0)) -> list[Band]:
    """Group a session's final profits into about `most` histogram bars.

    Extreme profits, with a total chance of about `tail` on each side, go in the first and last
    bars. If a `step` is given, the width of a bar is a multiple of it.
    """
    if len(results.places) <= most:
        return _one_by_one(results, 1 if results.is_pooled else 0, len(results.places))
    lowest = results.result(1 if results.is_pooled else 0)
    low, high = max(results.quantile(tail), lowest), results.quantile(1 - tail)
    start, stop = results.count_below(low), results.count_up_to(high)
    if stop - start <= most:
        return _one_by_one(results, start, stop)
    width = _round_width(max((high - low) / most, results.unit))
    step = max(results.unit, step)
    if width < 20 * step:  # Otherwise some bands would hold more results than others.
        width = step * ceil(width / step)
    first = floor(low / width) + 1
    edges = [width * each for each in range(first, max(floor(high / width), first) + 1)]
    places = [0, *map(results.count_below, edges), len(results.places)]
    ends = pairwise([None, *edges, None])
    return [Band(*next(ends), results.chance(*between)) for between in pairwise(places)]


def _one_by_one(results: Profits, start: int, stop: int) -> list[Band]:
    each = [(results.result(at), results.chance(at, at + 1)) for at in range(start, stop)]
    shown = [Band(result, result, chance) for result, chance in each]
    if start:
        shown.insert(0, Band(None, results.result(start), results.chance(0, start)))
    if stop < len(results.places):
        shown.append(Band(results.result(stop), None, results.chance(stop)))
    return shown


def _round_width(least: Fraction) -> Fraction:
    """Round a width up to 1, 2, 2.5 or 5 times a power of ten."""
    powers = (Fraction(10) ** exponent for exponent in count(floor(log10(least))))
    widths = (power * each for power in powers for each in (1, 2, Fraction(5, 2), 5))
    return next(width for width in widths if width >= least)


def power_of_ten(bound: float) -> str:
    return f"1e{round(log10(bound))}"


def chance_text(chance: Figure, bound: float = 0, digits: int | None = None) -> str:
    """Format a chance as text such as "47.5167%", without ever rounding it to 0% or 100%."""
    digits = 4 if digits is None else digits
    if isinstance(chance, float) and bound and chance <= bound / 2:
        return f"less than {power_of_ten(bound)}"
    text, least = amount_text(100 * chance, digits), Fraction(1, 10**digits)
    if chance and 100 * chance < least:
        near = Fraction(chance)
        short = Context(2).divide(near.numerator, near.denominator)
        return f"{short.scaleb(2):f}%" if chance >= Fraction(1, 10**6) else f"{short:e}"
    if Fraction(text) == 100 and (chance != 1 or bound):
        return f"over {plain(100 - max(least, Fraction(1, 10**6)))}%"
    return f"{text}%"


def _band_text(band: Band) -> str:
    low, high = (None if each is None else amount_text(each) for each in band[:2])
    if low is None or high is None:
        return f"below {high}" if low is None else f"{low} or more"
    return low if low == high else f"{low} up to {high}"


def histogram(results: Profits, bound: float) -> Table:
    shown = bands(results, 9, Fraction(1, 40))
    tallest = max(band.chance for band in shown)
    rows = [
        [
            _band_text(band),
            chance_text(band.chance, bound, 1),
            "#" * round(BAR * band.chance / tallest),
        ]
        for band in shown
    ]
    return Table("", [RESULT, percent("", "Chance"), Column("", "")], rows)
