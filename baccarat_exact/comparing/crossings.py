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


def sentence(crossing: Crossing, varied: Varied, titles: Mapping[str, str]) -> str:
    bet, other = titles[crossing.bet], titles.get(crossing.other or "")
    start = f"{crossing.case}: " if crossing.case else ""
    what = f"{bet} {crossing.change} {other or ''}".rstrip()
    if not varied.is_money:
        return f"{start}{what} at {place(crossing, varied)}."
    thing = "payout" if varied.line else varied.name
    exactly = varied.text(crossing.at)
    exactly += f" ({place(crossing, varied)})" if "/" in exactly else ""
    if other:
        level = f"{other} and {bet} are level at a {thing} of exactly {exactly}"
        return f"{start}{level}, and after that {bet} is ahead."
    return f"{start}{what} at a {thing} of exactly {exactly}."


def place(crossing: Crossing, varied: Varied) -> str:
    """Where it is, in a word or two."""
    at = crossing.at
    if not varied.is_money:
        return f"{at} left" if varied.card else f"{at} deck{'' if at == 1 else 's'}"
    if varied.column.percent:
        return f"{rounded(Fraction(at) * 100, 4)}%"
    return rounded(Fraction(at), 4) + (" to 1" if varied.line else " stakes")
