"""Where one bet overtakes another, or begins or ceases to favour the bettor."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise

from ..quantities import rounded
from .varied import Value, Varied

OVERTAKES, STARTS, STOPS = "overtakes", "starts to favour the bettor", "stops favouring the bettor"


@dataclass(frozen=True, kw_only=True)
class Crossing:
    bet: str
    other: str | None
    """The bet that it overtakes, or None where its expected value changes sign."""
    at: Value
    """Exact for a rate or a payout. For decks or cards, the first value after the change."""
    change: str
    varied: str
    case: str
    """Whatever else was set."""


def crossings_along(
    varied: Varied, evs: Mapping[str, Sequence[Fraction]], case: str
) -> Iterator[Crossing]:
    """`evs` has each bet's expected value at each of the varied values."""
    for bet, other in combinations([*evs, None], 2):
        assert bet is not None
        theirs = [Fraction(0)] * len(varied.values) if other is None else evs[other]
        leads = [ours - their for ours, their in zip(evs[bet], theirs, strict=True)]
        for at, rises in _changes_of_sign(varied, leads):
            if other is None:
                ahead, behind, change = bet, None, STARTS if rises else STOPS
            else:
                ahead, behind, change = (
                    (bet, other, OVERTAKES) if rises else (other, bet, OVERTAKES)
                )
            yield Crossing(
                bet=ahead, other=behind, at=at, change=change, varied=varied.name, case=case
            )


def _changes_of_sign(varied: Varied, leads: list[Fraction]) -> Iterator[tuple[Value, bool]]:
    points = [(value, lead) for value, lead in zip(varied.values, leads, strict=True) if lead]
    for (before, was), (after, now) in pairwise(points):
        if (was > 0) != (now > 0):
            at = before + (after - before) * was / (was - now) if varied.is_money else after
            yield at, now > 0


def in_brief(crossing: Crossing, varied: Varied, titles: Mapping[str, str]) -> str:
    what = f"{titles[crossing.bet]} {crossing.change} {titles.get(crossing.other or '', '')}"
    return f"{what.rstrip()} {_place(crossing.at, varied)}"


def sentence(crossing: Crossing, varied: Varied, titles: Mapping[str, str]) -> str:
    words = in_brief(crossing, varied, titles)
    if varied.is_money:
        thing = "payout" if varied.line else varied.name
        exactly = f"a {thing} of exactly {varied.text(crossing.at)}"
        words += (
            f": they are level at {exactly}" if crossing.other else f": it breaks even at {exactly}"
        )
    return f"With {crossing.case}, {words}." if crossing.case else f"{words}."


def _place(at: Value, varied: Varied) -> str:
    if varied.is_money and varied.column.percent:
        return f"at {rounded(Fraction(at) * 100, 4)}%"
    if varied.is_money:
        return f"at {rounded(Fraction(at), 4)} {'to 1' if varied.line else 'stakes'}"
    before, unit = varied.values[varied.values.index(at) - 1], "left" if varied.card else "decks"
    return f"at {at} {unit}" if abs(at - before) == 1 else f"between {before} and {at} {unit}"
