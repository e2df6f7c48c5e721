"""This module counts Banker wins, Player wins and ties for each shoe in a NumPy array."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..bets.catalogue import find_bet
from ..bets.evaluator import Evaluator
from ..engine.ways import Array
from ..errors import BaccaratError, located
from ..game.cards import VALUES, parse_card, settle_labels
from ..game.frames import is_frame, is_series
from ..game.rules import PUNTO_BANCO
from ..game.shoe import MAX_CARDS


def count_outcomes(shoes: ArrayLike) -> Array:
    """Count the ordered six-card deals that end in a Banker win, a Player win and a tie.

    `shoes` is an array of shape (n, 10), with a row for each shoe. A row holds the counts of the
    card values 0 to 9, so ten-valued cards come first. The result has shape (n, 3). Its type is
    int64, or Python integers if int64 would overflow. A single shoe of shape (10,) gives a result
    of shape (3,). A pandas DataFrame or Series must be labelled with card values or ranks.

    >>> count_outcomes([[16, 4, 4, 4, 4, 4, 4, 4, 4, 4]]).tolist()
    [[6737232640, 6548674432, 1372227328]]
    """
    counts = _checked(_by_value(shoes))
    (ways,) = _banker_bet().on_counts(counts.reshape(-1, len(VALUES)))
    # The Banker bet's lines are: wins, ties, loses.
    return np.ascontiguousarray(ways[:, [0, 2, 1]]).reshape(*counts.shape[:-1], 3)


@cache
def _banker_bet() -> Evaluator:
    return Evaluator([find_bet("banker")], PUNTO_BANCO)


def _by_value(shoes: Any) -> ArrayLike:
    """Convert pandas counts, labelled by card, to an array with a column per card value 0-9."""
    if isinstance(shoes, list | tuple) and any(map(is_series, shoes)):
        return np.asarray(list(map(_by_value, shoes)))
    if not (is_frame(shoes) or is_series(shoes)):
        return shoes  # type: ignore[no-any-return]
    with located("the labels of `shoes`"):
        labels = shoes.columns if is_frame(shoes) else shoes.index
        cards = settle_labels(map(parse_card, labels), None)
        if missing := set(VALUES) - {card.value for card in cards}:
            raise BaccaratError(f"none has the value {min(missing)}; give it a count, if only 0")
    counts = np.asarray(shoes)
    columns = [counts[..., [card.value == value for card in cards]].sum(-1) for value in VALUES]
    return np.stack(columns, -1)


def _checked(shoes: ArrayLike) -> Array:
    shape = "give an (n, 10) array of whole numbers, with the tens first"
    try:
        given = np.asarray(shoes)
        if given.shape == (0,):
            given = given.reshape(0, len(VALUES))
        with np.errstate(invalid="ignore"):
            counts = given.astype(np.int64, copy=False)
    except (ValueError, TypeError, OverflowError):
        raise BaccaratError(f"these are not counts of a shoe; {shape}") from None
    if counts.ndim not in (1, 2) or counts.shape[-1] != len(VALUES):
        raise BaccaratError(f"the shoes have the shape {counts.shape}; {shape}")
    rows = counts.reshape(-1, len(VALUES))
    cards = np.einsum("nk->n", rows)

    def refuse(bad: Array, fault: str) -> None:
        if bad.any():
            raise BaccaratError(f"shoe {bad.reshape(len(rows), -1).any(axis=1).argmax()} {fault}")

    if given is not counts:
        refuse(given != counts, f"has a count that is not a whole number; {shape}")
    # Seen as unsigned, a negative count is a huge one, so that one pass finds both.
    refuse(rows.view(np.uint64) > MAX_CARDS, f"has a count outside 0 to {MAX_CARDS:,}; correct it")
    refuse(cards < 6, "holds fewer than the 6 cards that a coup can take; leave it out")
    return counts
