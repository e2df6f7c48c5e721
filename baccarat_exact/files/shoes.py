"""A shoe from a file of labelled counts."""

from ..errors import note
from ..game.cards import KINDS, Card, Detail, Tally, by_label, settle_labels
from ..game.shoe import Shoe
from .counts import counts_in
from .tables import open_table, whole_table
from .text import Source


def read_shoe(source: Source, *, tens: str | None = None) -> Shoe:
    """A shoe from a table of labelled counts, in CSV, TSV, JSON or xlsx."""
    with open_table(source, counts_in) as rows:
        return shoe_of_tally(counts_in(whole_table(rows)), tens)


def shoe_of_tally(tally: Tally, tens: str | None) -> Shoe:
    """The shoe with these labelled counts, and a note of what they leave out."""
    note_unnamed(settle_labels([card for card, _ in tally], tens))
    return Shoe.of_counts(dict(tally), tens=tens)


def unnamed(labels: list[Card]) -> list[str]:
    detail = min((card.detail for card in labels), default=Detail.VALUE)
    named = {card.seen_by(detail) for card in labels}
    return [label for label, card in by_label(detail, KINDS[detail]).items() if card not in named]


def note_unnamed(labels: list[Card]) -> None:
    if missing := unnamed(labels):
        note(f"not named, and so counted as 0: {' '.join(missing)}")
