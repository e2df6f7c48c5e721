"""A shoe from a file of labelled counts."""

import re
from collections import Counter
from functools import partial

from ..arguments import as_column, as_source, as_tens, as_text
from ..errors import BaccaratError, note, quoted
from ..game.cards import (
    ANY_TEN,
    KINDS,
    TEN,
    Card,
    Detail,
    Tally,
    by_label,
    card_named,
    parse_card,
    settle_labels,
    settle_plurals,
)
from ..game.shoe import Shoe
from .counts import counts_in
from .headings import POINTS, are_points, names_faces, role_of
from .readings import Reading
from .rows import word
from .settings import Assumed, check_settings
from .tables import open_table, whole_table
from .text import Source


def read_shoe(
    source: Source,
    *,
    tens: str | None = None,
    sheet: str | None = None,
    count_column: str | int | None = None,
) -> Shoe:
    """A shoe from a table of labelled counts, in CSV, TSV, JSON or xlsx.

    `count_column` is the heading or the number of the column of counts, where several could be.
    """
    source, sheet = as_source(source), as_text("sheet", sheet, None)
    tens, count_column = as_tens(tens), as_column(count_column)
    return shoe_at(source, tens, sheet, count_column, {})


def shoe_at(
    source: Source, tens: str | None, sheet: str | None, column: str | int | None, assumed: Assumed
) -> Shoe:
    read = partial(counts_in, count_column=None if column is None else str(column))
    with open_table(source, read, sheet=sheet) as table:
        reading = read(whole_table(table))
        if column is None:
            _refuse_other_figures(reading, reading.heading, table.key)
        seen = set()
        for row, label, _ in reading.entries:
            if (name := str(card_named(label) or "for the faces")) in seen:
                raise BaccaratError(f"row {row}: the label {name} is given twice; keep one")
            seen.add(name)
        reading.tell()
        labels, counts = [entry.label for entry in reading.entries], Counter[Card]()
        refuse_column_numbers(labels, [entry.number for entry in reading.entries])
        for at, card in cards_counted(labels, tens).items():
            counts[card] += reading.entries[at].number
        shoe = Shoe.of_counts(dict(counts), tens="rank")
        check_settings(table.stated | reading.stated, assumed, shoe)
        return shoe


def _refuse_other_figures(reading: Reading, *names: str) -> None:
    """Numbers that are called the cards dealt, or the cards' points, are hardly a shoe."""
    for name in names:
        if role_of(name) == "gone":
            raise BaccaratError(
                f"{quoted(name)} could be the cards gone from a shoe, or those in it; give cards "
                f'that are gone to `remove_file`, or else say `count_column="{name}"`'
            )
        if re.fullmatch(POINTS, word(name)) and are_points(
            [entry[1:] for entry in reading.entries]
        ):
            raise BaccaratError(
                f"{quoted(name)} could be the cards' points, or their counts; call counts 'count'"
            )


def refuse_column_numbers(labels: list[str], counts: list[int]) -> None:
    """pandas numbers what has no labels from 0, so that the tens of A..T fall under 9."""
    if labels == list("0123456789") and counts[9] > 2 * max(counts[:9]) and counts[0]:
        raise BaccaratError(
            "the 9s are as many as the tens should be, so 0 to 9 could be values, or only number "
            "the counts of A to T; label the aces A and the tens T"
        )


def cards_counted(labels: list[str], tens: str | None) -> dict[int, Card]:
    """What each label of a whole shoe counts, by its place. The faces go in with the tens."""
    faces = [at for at, label in enumerate(labels) if names_faces(label)]
    named = {at: label for at, label in enumerate(labels) if at not in faces}
    spelled = settle_plurals(list(map(parse_card, named.values())), list(named.values()), True)
    cards = dict(zip(named, settle_labels(spelled, tens), strict=True))
    if faces:
        other_tens = {card for card in spelled if card.value == 0}
        if other_tens == {TEN}:
            note(f"{quoted(labels[faces[0]])} is added to the tens, as the jacks, queens and kings")
        elif other_tens:
            note(f"{quoted(labels[faces[0]])} is taken to be among the other counts, and not added")
        if other_tens <= {TEN}:
            cards = {at: ANY_TEN if card == TEN else card for at, card in cards.items()}
            cards[faces[0]] = ANY_TEN
    _note_unnamed(list(cards.values()))
    return cards


def shoe_of_tally(tally: Tally, tens: str | None) -> Shoe:
    """The shoe with these labelled counts, and a note of what they leave out."""
    _note_unnamed(settle_labels([card for card, _ in tally], tens))
    return Shoe.of_counts(dict(tally), tens=tens)


def unnamed(labels: list[Card]) -> list[str]:
    detail = min((card.detail for card in labels), default=Detail.VALUE)
    named = {card.seen_by(detail) for card in labels}
    return [label for label, card in by_label(detail, KINDS[detail]).items() if card not in named]


def _note_unnamed(labels: list[Card]) -> None:
    if missing := unnamed(labels):
        note(f"not named, and so counted as 0: {' '.join(missing)}")
