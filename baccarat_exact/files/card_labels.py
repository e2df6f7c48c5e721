"""This module parses the card names that label a shoe's counts, such as the headings A,2,...,T."""

import re
from functools import lru_cache

from ..errors import BaccaratError, note
from ..game.cards import (
    ANY_TEN,
    KINDS,
    TEN,
    Card,
    Detail,
    by_label,
    card_named,
    parse_card,
    settle_labels,
    settle_plurals,
)
from .cells import simplify

_PREFIX = re.compile(r"(?i)^(?:[^\W\d]\w*\.)+(?=\w)|^(?:counts?|cards?|rank|value|num|n)[ _]?")


def is_faces(label: str) -> bool:
    """Return whether a label stands for the jacks, queens and kings together."""
    return bool(re.fullmatch("(face|picture|court|paint)s?(cards?)?|jqk", simplify(label)))


@lru_cache(maxsize=1024)
def card_heading(heading: str) -> str | None:
    """Return the card's name in a heading, such as "5" for "count_5", or None if it has none."""
    labels = (heading, _PREFIX.sub("", heading[:100]))
    return next((label for label in labels if card_named(label) or is_faces(label)), None)


def count_columns(header: list[str]) -> dict[int, str]:
    """Map column indexes to card labels if the row is a header like A,2,3. Otherwise return {}.

    A row such as A,4 is data, so a header must name enough different cards. The minimum is ten if
    no card heading contains a letter, three if one heading does, and otherwise two.
    """
    labels = {at: label for at, cell in enumerate(header) if (label := card_heading(cell))}
    cards = set(map(card_named, labels.values())) - {None}
    lettered = sum(any(map(str.isalpha, header[at])) for at in labels)
    return without_faces(labels) if len(cards) >= {0: 10, 1: 3}.get(lettered, 2) else {}


def without_faces(labels: dict[int, str]) -> dict[int, str]:
    """Return the labels without "Faces" if they also include a jack, a queen or a king."""
    ranks = {card.rank for label in labels.values() if (card := card_named(label))}
    if ranks.isdisjoint("JQK"):
        return labels
    return {at: label for at, label in labels.items() if not is_faces(label)}


def cards_of_labels(labels: list[str], tens: str | None) -> list[Card]:
    """Convert the labels of a shoe's counts to cards. "Faces" becomes any ten-valued card."""
    named = [label for label in labels if not is_faces(label)]
    cards = settle_plurals(list(map(parse_card, named)), named, True)
    if faces := len(labels) - len(named):
        if faces > 1 or any(card.value == 0 and card != TEN for card in cards):
            raise BaccaratError("Faces and another label count the same cards; keep one")
        tens = "value"
    settled = iter(settle_labels(cards, tens))
    cards = [ANY_TEN if is_faces(label) else next(settled) for label in labels]
    note_unnamed(cards)
    return cards


def unnamed(cards: list[Card]) -> list[str]:
    """Return the values, ranks or cards that are missing from a list, such as ["K"]."""
    detail = min((card.detail for card in cards), default=Detail.VALUE)
    named = {card.seen_by(detail) for card in cards}
    return [label for label, card in by_label(detail, KINDS[detail]).items() if card not in named]


def note_unnamed(cards: list[Card]) -> None:
    if missing := unnamed(cards):
        note(f"not named, and so counted as 0: {' '.join(missing)}")


def refuse_column_numbers(labels: list[str], counts: list[int]) -> None:
    """Refuse the labels 0 to 9 if they may be column numbers rather than card values.

    pandas numbers unnamed columns from 0, so the counts of A to T would put the tens under 9. This
    is suspected when the last count is more than twice every other count.
    """
    if labels == list("0123456789") and counts[9] > 2 * max(counts[:9]) and counts[0]:
        raise BaccaratError(
            "the headings 0 to 9 could be card values or column numbers, and the count under 9 is "
            "large enough to be the tens; head the aces A and the tens T"
        )
