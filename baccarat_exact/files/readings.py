"""What a layout makes of a table of counts, and the checks that every reading must pass."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import BaccaratError, located, note
from ..game.cards import card_named, parse_card
from ..game.mentions import Faults
from ..quantities import parse_count
from .headings import names_faces
from .rows import Row, is_comment, names_total, without_comment
from .settings import Stated


class LabelledCount(NamedTuple):
    row: int
    label: str
    text: str

    @property
    def number(self) -> int:
        with located(f"row {self.row}"), located(str(card_named(self.label) or self.label)):
            return parse_count(self.text)


def hiding_cards(rows: Iterable[Row], anywhere: bool = False) -> Iterator[Row]:
    """The comments that have a card or a number in them. With `anywhere`, those that end a row."""
    for row in rows:
        text = " ".join(row[1]).strip()
        if "#" in text and (anywhere or is_comment(next(filter(None, row[1])))):
            words = re.findall(r"\w+", text[len(without_comment(text)) :])
            if any(each.isdecimal() or card_named(each) for each in words):
                yield row


def note_remarks(rows: Iterable[Row]) -> None:
    if numbers := sorted({number for number, _ in rows}):
        note(f"rows taken as titles or remarks: {', '.join(map(str, numbers))}")


@dataclass
class Reading:
    """Separators and sheets are tried in turn, so the notes wait until a reading is chosen."""

    entries: list[LabelledCount] = field(default_factory=list)
    totals: list[tuple[LabelledCount, list[LabelledCount]]] = field(default_factory=list)
    """Each with the entries that it should be the sum of."""
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The columns that were passed over."""
    stated: Stated = field(default_factory=dict)
    """What those hold, which may be settings."""
    heading: str = ""
    """What the counts are called."""
    remarks: list[Row] = field(default_factory=list)
    """The rows that were passed over."""

    def add(self, entry: LabelledCount) -> None:
        """A count, or the total of them all."""
        if names_total(entry.label):
            self.totals.append((entry, self.entries))
        else:
            self.entries.append(entry)

    def tell(self) -> None:
        if self.unused:
            note(f"columns that are not used: {', '.join(self.unused)}")
        for message in self.notes:
            note(message)
        note_remarks(self.remarks)

    def checked(self) -> "Reading":
        if not self.entries:
            raise BaccaratError("there are no counts under the header; add rows like A,32")
        faults = Faults()
        for entry in self.entries:
            with faults.at(f"row {entry.row}"):
                name = entry.label if names_faces(entry.label) else str(parse_card(entry.label))
                with located(name):
                    parse_count(entry.text)
        faults.finish()
        groups = {id(parts): parts for _, parts in self.totals}  # Many totals may share one.
        sums = {key: sum(part.number for part in parts) for key, parts in groups.items()}
        for total, parts in self.totals:
            if total.text and total.number != (found := sums[id(parts)]):
                raise BaccaratError(
                    f"row {total.row}: the total is {total.number}, but the counts add up to "
                    f"{found}; correct one of them"
                )
        return self
