"""This module parses or derives a counting system's tags: what each card adds to the count."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import ceil, gcd
from typing import NamedTuple

import numpy as np

from ..engine.ways import Array
from ..errors import BaccaratError, quoted
from ..game.cards import ANY_TEN, KINDS, TEN, Detail, parse_card, parse_labelled, settle_labels
from ..quantities import parse_number

MAX_TAG = 20
DEFAULT_LEVEL = 2
CARDS_IN_DECK = 52

Tags = str | Mapping[str, int]


class CountingSystem(NamedTuple):
    """This holds what each card adds to the count (`tags`), and the lowest count to bet at."""

    detail: Detail
    tags: tuple[int, ...]
    trigger: Fraction | None
    running: bool

    def bets(self, running_counts: Array, unseen: Array) -> Array:
        """Return whether to bet, for each running count and its number of `unseen` cards."""
        if self.trigger is None:
            return np.zeros(np.broadcast(running_counts, unseen).shape, bool)
        sizes, places = np.unique(unseen, return_inverse=True)
        decks = [1 if self.running else Fraction(size, CARDS_IN_DECK) for size in sizes.tolist()]
        least = np.array([ceil(self.trigger * each) for each in decks])
        betting: Array = running_counts >= least[places].reshape(unseen.shape)
        return betting


def parse_tags(
    tags: Tags, tens: str | None, detail: Detail = Detail.VALUE
) -> tuple[Detail, list[int]]:
    """Parse a counting system's tags, like "4=-1,8=2". Cards that are not named count 0.

    Return (whether cards are counted by value or by rank, the tag of each value or rank). Cards are
    counted by rank if `detail` is `Detail.RANK`, or if the tags distinguish ten-valued cards.
    """
    pairs = parse_labelled(tags) if isinstance(tags, str) else list(tags.items())
    labels = [parse_card(label) for label, _ in pairs]
    if any(text is None for _, text in pairs) or any(card.suit for card in labels):
        raise BaccaratError("give each tag with a value or a rank, like 4=-1,8=2")
    cards = settle_labels(labels, tens)
    if detail > Detail.VALUE and tens is None and TEN in labels and ANY_TEN in cards:
        raise BaccaratError(
            "this bet tells tens from faces, so T could be the tens alone or every ten-valued "
            'card; say `tens="rank"` for the tens alone, or write 0 for them all'
        )
    given = {card: _parse_tag(str(text)) for card, (_, text) in zip(cards, pairs, strict=True)}
    if not any(given.values()):
        raise BaccaratError("no card has a tag; give some, like 4=-1,8=2")
    if any(card.rank and card.value == 0 for card in given):
        detail = Detail.RANK
    kinds = KINDS[detail]
    return detail, [given.get(card, given.get(card.seen_by(Detail.VALUE), 0)) for card in kinds]


def _parse_tag(text: str) -> int:
    tag = parse_number(text)
    if tag.denominator != 1 or abs(tag) > MAX_TAG:
        raise BaccaratError(
            f"the tag {quoted(text)} is not a whole number from -{MAX_TAG} to {MAX_TAG}; "
            "multiply the tags and the trigger by the same number"
        )
    return int(tag)


def derive_tags(effects: Sequence[Fraction], counts: Sequence[int], level: int) -> list[int]:
    """Return card-counting tags from -`level` to `level` that best match the effects of removal."""
    largest = max(map(abs, effects))
    if not largest:
        return [0] * len(counts)
    shape, weights = np.array([float(effect / largest) for effect in effects]), np.array(counts)
    roundings = np.array(list(product((0, 1), repeat=len(counts))))
    # Round the effects up and down in every way, at many scales. Prefer a balanced count, then
    # correlation, and then small tags. Floats only rank the candidates.
    candidates = []
    for scale in np.arange(0.5, 2 * level, level / 16):
        tags = np.clip(np.floor(shape * scale).astype(int) + roundings, -level, level)
        tags[:, weights == 0] = 0
        sums = tags @ weights
        spread = (tags * tags) @ weights * weights.sum() - sums * sums
        fit = np.round(tags @ (weights * shape) / np.sqrt(np.maximum(spread, 1)), 12)
        balanced, smallness = (sums == 0) & (fit > 0), -np.abs(tags).sum(axis=1)
        at = np.lexsort((smallness, fit, balanced))[-1]
        candidates.append((balanced[at], fit[at], smallness[at], tags[at].tolist()))
    *_, best = max(candidates)
    return [tag // (gcd(*best) or 1) for tag in best]


def correlation(
    tags: Sequence[int], effects: Sequence[Fraction], counts: Sequence[int]
) -> float | None:
    """Return the correlation between card-counting `tags` and the `effects` of removal.

    Each card is weighted by its number in `counts`. Return None if all tags or effects are equal.
    """
    held = [(tag, effect) for tag, effect, n in zip(tags, effects, counts, strict=True) if n]
    if any(len(set(side)) == 1 for side in zip(*held, strict=True)):
        return None
    covariances = np.cov(tags, np.array(effects, float), fweights=counts)
    return float(covariances[0, 1] / np.sqrt(covariances[0, 0] * covariances[1, 1]))
