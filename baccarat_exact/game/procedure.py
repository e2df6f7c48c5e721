"""This module describes how a shoe is dealt: the burn at its start, and the cut card."""

from typing import Any, NamedTuple

DEFAULT_CUT_CARD = 14


class Procedure(NamedTuple):
    cut_card: int = DEFAULT_CUT_CARD
    burn: bool = True

    def face_down(self, first_card: int) -> int:
        """Return how many cards are burnt unseen after a first card of this value is shown."""
        return (first_card or 10) if self.burn else 0

    def goes_on(self, before: Any, after: Any, longest_coup: int) -> Any:
        """Return whether another coup is dealt from the shoe after the current coup.

        `before` and `after` are the numbers of cards left before and after the current coup, and
        may be arrays covering many shoes. `longest_coup` is the most cards that a coup can need.
        """
        return (before > self.cut_card) & (after >= longest_coup)
