"""What a layout makes of a table of counts, and the checks that every reading must pass."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import BaccaratError, located, note
from ..game.cards import card_named, parse_card
from ..quantities import parse_count
from .headings import names_faces
from .rows import Row, names_total


class Count(NamedTuple):
    row: int
    label: str
    text: str

    @property
    def number(self) -> int:
        with located(f"row {self.row}"), located(str(card_named(self.label) or self.label)):
            return parse_count(self.text)


@dataclass
class Reading:
    """Separators and sheets are tried in turn, so the notes wait until a reading is chosen."""

    entries: list[Count] = field(default_factory=list)
    totals: list[tuple[Count, list[Count]]] = field(default_factory=list)
    """Each with the entries that it should be the sum of."""
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The columns that were passed over."""
    remarks: list[int] = field(default_factory=list)
    """The rows that were passed over."""

    def add(self, entry: Count) -> None:
        """A count, or the total of them all."""
        if names_total(entry.label):
            self.totals.append((entry, self.entries))
        else:
            self.entries.append(entry)

    def pass_over(self, rows: Iterable[Row]) -> None:
        self.remarks += [number for number, _ in rows]

    def tell(self) -> None:
        if self.unused:
            note(f"columns that are not used: {', '.join(self.unused)}")
        for message in self.notes:
            note(message)
        if self.remarks:
            note(f"rows taken as titles or remarks: {', '.join(map(str, sorted(self.remarks)))}")

    def checked(self) -> "Reading":
        if not self.entries:
            raise BaccaratError("there are no counts under the header; add rows like A,32")
        for entry in self.entries:
            with located(f"row {entry.row}"):
                if not names_faces(entry.label):
                    parse_card(entry.label)
            _ = entry.number
        for total, parts in self.totals:
            if total.text and total.number != (found := sum(part.number for part in parts)):
                raise BaccaratError(
                    f"row {total.row}: the total is {total.number}, but the counts add up to "
                    f"{found}; correct one of them"
                )
        return self
