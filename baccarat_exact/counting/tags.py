"""A counting system and its tags: read from the user, or derived from the effects of removal."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import ceil, copysign, gcd, sqrt
from typing import NamedTuple

import numpy as np

from ..engine.kernel import Array
from ..errors import BaccaratError, quoted
from ..game.cards import KINDS, Card, Detail, parse_card, parse_labelled, settle_labels
from ..quantities import parse_number

MAX_TAG = 20
USUAL_LEVEL = 2
CARDS_IN_DECK = 52

Tags = str | Mapping[str, int]


class CountingSystem(NamedTuple):
    tags: tuple[int, ...]
    trigger: Fraction | None
    running: bool

    def bets(self, running_counts: Array, unseen: Array) -> Array:
        """Whether the count is at least the trigger, decided in whole numbers."""
        if self.trigger is None:
            return np.zeros(np.broadcast(running_counts, unseen).shape, bool)
        sizes, places = np.unique(unseen, return_inverse=True)
        decks = [1 if self.running else Fraction(size, CARDS_IN_DECK) for size in sizes.tolist()]
        least = np.array([ceil(self.trigger * each) for each in decks])
        betting: Array = running_counts >= least[places].reshape(unseen.shape)
        return betting


def parse_tags(tags: Tags, tens: str | None) -> dict[Card, int]:
    """Read "4=-1,8=2". Cards that are not named count 0."""
    pairs: Sequence[tuple[Card, int | str | None]]
    if isinstance(tags, Mapping):
        pairs = [(parse_card(label), tag) for label, tag in tags.items()]
    else:
        pairs = parse_labelled(tags)
    if any(text is None or card.suit for card, text in pairs):
        raise BaccaratError("give each tag with a value or a rank, like 4=-1,8=2")
    parsed = {}
    labels = settle_labels((card for card, _ in pairs), tens)
    for card, (_, text) in zip(labels, pairs, strict=True):
        tag = parse_number(str(text))
        if tag.denominator != 1 or abs(tag) > MAX_TAG:
            raise BaccaratError(
                f"the tag {quoted(text)} is not a whole number from -{MAX_TAG} to {MAX_TAG}; "
                "scale the tags and the trigger alike"
            )
        parsed[card] = int(tag)
    if not any(parsed.values()):
        raise BaccaratError("no card has a tag; give some, like 4=-1,8=2")
    return parsed


def detail_of_tags(tags: dict[Card, int]) -> Detail:
    return Detail.RANK if any(card.rank and card.value == 0 for card in tags) else Detail.VALUE


def tags_by_kind(tags: dict[Card, int], detail: Detail) -> list[int]:
    return [tags.get(card, tags.get(card.seen_by(Detail.VALUE), 0)) for card in KINDS[detail]]


def require_level(level: int) -> None:
    if not 1 <= level <= MAX_TAG:
        raise BaccaratError(f"`level` is {level}; give a number from 1 to {MAX_TAG}")


class _Candidate(NamedTuple):
    """Some tags, after what makes them better than others, in order of weight."""

    balanced: bool
    fit: float
    ease: int
    tags: list[int]


def derive_tags(effects: Sequence[Fraction], counts: Sequence[int], level: int) -> list[int]:
    """Tags up to `level` that follow the effects closely: balanced, if any of them are.

    The search rounds the effects up and down in every way, at many scales. Floats only rank the
    candidates; what a system earns is then worked out from its whole-number tags.
    """
    require_level(level)
    largest = max(map(abs, effects))
    if not largest:
        return [0] * len(counts)
    shape, weights = np.array([float(effect / largest) for effect in effects]), np.array(counts)
    roundings = np.array(list(product((0, 1), repeat=len(counts))))
    best = _Candidate(balanced=False, fit=-1.0, ease=0, tags=[0] * len(counts))
    for scale in np.arange(0.5, 2 * level, level / 16):
        tags = np.clip(np.floor(shape * scale).astype(int) + roundings, -level, level)
        tags[:, weights == 0] = 0
        sums = tags @ weights
        spread = (tags * tags) @ weights * weights.sum() - sums * sums
        fit = np.round(tags @ (weights * shape) / np.sqrt(np.maximum(spread, 1)), 12)
        balanced, ease = (sums == 0) & (fit > 0), -np.abs(tags).sum(axis=1)
        at = np.lexsort((ease, fit, balanced))[-1]
        best = max(best, _Candidate(bool(balanced[at]), fit[at], ease[at], tags[at].tolist()))
    return [tag // (gcd(*best.tags) or 1) for tag in best.tags]


def correlation(
    tags: Sequence[int], effects: Sequence[Fraction], counts: Sequence[int]
) -> float | None:
    """The betting correlation, over the cards of the shoe. None if either side does not vary."""

    def covariance(one: Sequence[Fraction | int], other: Sequence[Fraction | int]) -> Fraction:
        rows = list(zip(counts, one, other, strict=True))
        sums = sum(n * a for n, a, _ in rows) * sum(n * b for n, _, b in rows)
        return Fraction(sum(n * a * b for n, a, b in rows) * sum(counts) - sums)

    shared, spreads = (
        covariance(tags, effects),
        covariance(tags, tags) * covariance(effects, effects),
    )
    return copysign(sqrt(shared * shared / spreads), shared) if spreads else None
