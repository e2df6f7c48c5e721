"""This module finds where one bet overtakes another, or breaks even, as a parameter varies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise

from ..quantities import rounded
from .varied import Value, Varied

BECOMES_BETTER = "becomes the better bet"
STARTS, STOPS = "starts to favour the bettor", "stops favouring the bettor"


@dataclass(frozen=True, kw_only=True)
class Crossing:
    """This is a point in a comparison where one bet overtakes another, or a bet breaks even.

    `at` is the value of the varied parameter, such as the commission, at that point.
    """

    bet: str
    other: str | None
    """This is the bet that becomes the worse one, or None where the edge changes sign."""
    at: Value
    """This is the exact commission, payout or jackpot, or the first count past the change."""
    change: str
    varied: str
    case: str
    """This names what was held fixed meanwhile, such as "Spanish, tie-pays=9"."""


def crossings_along(
    varied: Varied, evs: Mapping[str, Sequence[Fraction]], case: str
) -> Iterator[Crossing]:
    """Yield each point at which one bet overtakes another, or an expected value changes sign.

    `evs` maps each bet's name to its expected value at each of `varied.values`.
    """
    crossing = partial(Crossing, varied=varied.name, case=case)
    names = list(evs)
    for index, bet in enumerate(names):
        for other in names[index + 1 :]:
            leads = [ours - theirs for ours, theirs in zip(evs[bet], evs[other], strict=True)]
            for at, rises in _changes_of_sign(varied, leads):
                better, worse = (bet, other) if rises else (other, bet)
                yield crossing(bet=better, other=worse, at=at, change=BECOMES_BETTER)
        for at, rises in _changes_of_sign(varied, evs[bet]):
            yield crossing(bet=bet, other=None, at=at, change=STARTS if rises else STOPS)


def _changes_of_sign(varied: Varied, leads: Sequence[Fraction]) -> Iterator[tuple[Value, bool]]:
    """Yield each point at which the numbers in `leads` change sign.

    `leads` has one number for each value of the parameter `varied`. Each point is a pair: the
    parameter value at the change, and True if the change is from negative to positive.
    """
    points = [(value, lead) for value, lead in zip(varied.values, leads, strict=True) if lead]
    for (before, was), (after, now) in pairwise(points):
        if (was > 0) != (now > 0):
            # An expected value is linear in a commission, a payout or a meter.
            at = before + (after - before) * was / (was - now) if varied.is_money else after
            yield at, now > 0


def in_brief(crossing: Crossing, varied: Varied, titles: Mapping[str, str]) -> str:
    """Return text for a legend, such as "Tie starts to favour the bettor at 9.5091 to 1"."""
    ahead = f", ahead of {titles[crossing.other]}," if crossing.other else ""
    return f"{titles[crossing.bet]} {crossing.change}{ahead} {_place(crossing.at, varied)}"


def sentence(crossing: Crossing, varied: Varied, titles: Mapping[str, str]) -> str:
    """Return a sentence giving the exact point where a bet overtakes another or breaks even."""
    words = in_brief(crossing, varied, titles)
    if varied.is_money:
        thing = "payout" if varied.line else varied.name
        result = "they are level" if crossing.other else "it breaks even"
        words += f": {result} at a {thing} of exactly {varied.text(crossing.at)}"
    return f"With {crossing.case}, {words}." if crossing.case else f"{words}."


def _place(at: Value, varied: Varied) -> str:
    if varied.is_money and varied.column.percent:
        return f"at {rounded(Fraction(at) * 100, 4)}%"
    if varied.is_money:
        return f"at {rounded(Fraction(at), 4)} {'to 1' if varied.line else 'stakes'}"
    before, unit = varied.values[varied.values.index(at) - 1], "left" if varied.card else "decks"
    return f"at {at} {unit}" if abs(at - before) == 1 else f"between {before} and {at} {unit}"
