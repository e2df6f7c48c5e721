"""This module converts a pandas Series of cards or counts to plain Python values."""

from typing import Any

from ..errors import BaccaratError
from .cards import card_named


def is_frame(value: object) -> bool:
    return hasattr(value, "columns")


def is_series(value: object) -> bool:
    return hasattr(value, "to_dict") and hasattr(value, "index") and not is_frame(value)


def unwrapped(value: Any) -> Any:
    """Return a Series as a dict of counts or as a list of cards, and anything else as it is."""
    if is_frame(value):
        raise BaccaratError(
            "a DataFrame is a table; give a Series, such as a column, or read the table with "
            "read_cards or read_shoe"
        )
    if not is_series(value):
        return value
    labels, entries = list(value.index), value.tolist()
    are_places = getattr(value.index, "start", None) == 0  # the RangeIndex of a plain list
    names_cards = any(card_named(str(label)) for label in labels)
    holds_words = any(isinstance(entry, str) and not entry.isdecimal() for entry in entries)
    could_be_counts = names_cards and not holds_words
    if value.name == "count" or (could_be_counts and any(isinstance(x, str) for x in labels)):
        if len(set(labels)) < len(labels):
            raise BaccaratError("this Series has a label twice; add up its counts by label")
        return dict(zip(labels, entries, strict=True))
    if could_be_counts and not are_places:
        raise BaccaratError(
            "this Series could be cards, or counts of the cards that label it; "
            "give its .tolist() for cards, or its .to_dict() for counts"
        )
    return entries
