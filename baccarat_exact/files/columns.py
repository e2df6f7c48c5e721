"""A table with a row for each card: which columns hold the card, its suit and its count."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..errors import BaccaratError, located, quoted, suggestion
from ..game.cards import card_named, parse_card, suit_named
from ..quantities import parse_count
from .headings import CARD_WORDS, ROW_WORDS, are_points, is_lettered, names_remainder, role_of
from .loose_cards import counts_or_cards, tokens_of
from .readings import LabelledCount, Reading
from .rows import Row, as_wide, is_number, word

NO_COLUMN = ("", "none")
_COUNTING = ("count", "gone", "total")


@dataclass(eq=False)
class FileColumn:
    at: int
    heading: str
    cells: list[str]

    @property
    def role(self) -> str | None:
        return role_of(self.heading)

    @cached_property
    def numbers(self) -> list[int]:
        """Its whole numbers, if most of its cells are such."""
        filled, found = list(filter(None, self.cells)), []
        for cell in filter(is_number, filled):
            with suppress(BaccaratError):
                found.append(parse_count(cell))
        return found if 2 * len(found) >= len(filled) else []

    @property
    def name(self) -> str:
        """What `count_column` calls it."""
        return self.heading or str(self.at + 1)

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else self.name


class Columns:
    """The columns of some rows, of which a total is no part."""

    def __init__(
        self, header: list[str], rows: list[Row], of_shoe: bool, wanted: str | None
    ) -> None:
        """`wanted` is the heading or the number that the user gave for the column of counts."""
        self._rows, self.of_shoe, self.wanted = rows, of_shoe, wanted
        at = _card_column(columns_of(header, rows), of_shoe, wanted).at
        self.totals = {
            n for n, cells in rows if not card_named(cells[at]) and "total" in map(role_of, cells)
        }
        if len(rows) > 1 and not rows[-1][1][at] and any(map(is_number, rows[-1][1])):
            self.totals.add(rows[-1][0])
        columns = columns_of(header, [row for row in rows if row[0] not in self.totals])
        self.card = columns.pop(at)
        self.suit = next(filter(_holds_suits, columns), None)
        self.others = [column for column in columns if column is not self.suit]
        labels = list(zip(self.card.cells, (self.suit or self.card).cells, strict=True))
        self._repeats_cards = len(set(labels)) < len(labels)

    def label(self, number: int, cells: list[str]) -> str:
        return suited(number, cells[self.card.at], cells[self.suit.at] if self.suit else "")

    def counts(self) -> FileColumn | None:
        """The column of counts. A list of cards need not have one."""
        wanted = self.wanted
        if wanted is not None and wanted.strip().lower() in NO_COLUMN:
            if not self.of_shoe:
                return None
            wanted = None
        if wanted is not None and (named := self._named(wanted)):
            return named
        numeric = [column for column in self.others if column.numbers]
        if wanted is not None and len(numeric) > 1:
            advice = suggestion(wanted, [column.name for column in numeric])
            raise BaccaratError(f"there is no column {quoted(wanted)} for the counts; {advice}")
        likely = self._of_shoe(numeric) if self.of_shoe else self._of_list(numeric)
        for rival in likely[1:]:
            if rival.numbers != likely[0].numbers:
                has_names = likely[0].heading and rival.heading not in ("", likely[0].heading)
                raise BaccaratError(
                    f"the columns {likely[0]} and {rival} could both be the counts; "
                    f'choose with `count_column="{"NAME" if has_names else "NUMBER"}"`'
                )
        if likely and self.of_shoe:
            self._refuse_cards_gone(likely[0])
        return likely[0] if likely else None

    def reading(self, counts: FileColumn | None) -> Reading:
        """Each row's card and count. Without `counts`, only what is passed over."""
        unused = [each for each in self.others if each is not counts and any(each.cells)]
        reading = Reading(unused=list(map(str, unused)))
        # Counts of the cards that are gone were weighed when the column was chosen.
        reading.stated = {x.heading: x.cells for x in unused if x.role != "gone" or not x.numbers}
        if counts is None:
            return reading
        reading.heading = counts.heading
        if counts.heading and counts.role not in ("count", "number", "gone"):
            reading.notes.append(f"the counts are taken from the column {counts}")
        for number, cells in self._rows:
            label = "total" if number in self.totals else self.label(number, cells)
            reading.add(LabelledCount(number, label, cells[counts.at]))
        return reading

    def _refuse_cards_gone(self, counts: FileColumn) -> None:
        """Even counts beside the cards dealt may be those of the shoe before the deal."""
        is_even = len(counts.numbers) > 4 and len(set(counts.numbers)) <= 2
        for gone in self.others:
            is_uneven = gone.role == "gone" and len(set(gone.numbers)) > 1 and gone is not counts
            if is_even and is_uneven and not names_remainder(counts.heading):
                raise BaccaratError(
                    f"the column {counts} could still hold the cards in {gone}; subtract them, "
                    f'or say `count_column="{counts.name}"` if it does not'
                )

    def _named(self, wanted: str) -> FileColumn | None:
        named = [each for each in self.others if each.heading.lower() == wanted.strip().lower()]
        named = named or [each for each in self.others if word(each.heading) == word(wanted) != ""]
        if len(named) > 1:
            raise BaccaratError(
                f"two columns are headed {quoted(wanted)}; give `count_column` a column's number"
            )
        named = named or [each for each in self.others if str(each.at + 1) == wanted.strip()]
        return named[0] if named else None

    def _of_shoe(self, numeric: list[FileColumn]) -> list[FileColumn]:
        """The candidates of the first kind that the table has."""
        possible = [each for each in numeric if not self._describes_cards(each)]
        headed = [each for each in self.others if each.role == "count"]
        numbers = [each for each in numeric if each.role == "number" and not _counts_up(each)]
        return (
            [each for each in numeric if each in headed + numbers]
            or headed[:1]
            or [each for each in possible if not self._numbers_rows(each)]
            or [each for each in possible if not (self._numbers_rows(each) and _counts_up(each))]
            or [each for each in self.others if len(self.others) == 1 and not numeric]
        )

    def _of_list(self, numeric: list[FileColumn]) -> list[FileColumn]:
        """A table of counts names each card once, and a list of cards seldom does."""
        if any(not card_named(cell) and len(tokens_of(cell)) > 1 for cell in self.card.cells):
            return []  # Each row is a hand or a coup.
        others = [each for each in self.others if not _counts_shoe_down(each)]
        possible = [each for each in others if each.numbers and self._could_count(each)]
        headed = [each for each in possible if each.role in ("count", "gone", "number")] or [
            each
            for each in others
            if each.role == "count" or (each.role == "gone" and not any(each.cells))
        ]
        if self._repeats_cards:
            doubtful = headed
        elif not headed and (self.suit or any(map(_has_suit, self.card.cells))):
            doubtful = possible
        elif headed or possible:
            return headed or possible
        else:  # Cards that are gone may happen to run 1, 2, 3, as the numbers of rows do.
            doubtful = [each for each in numeric if each.role == "gone"]
        for column in doubtful:
            if set(column.numbers) != {1}:
                raise counts_or_cards(f"the column {column} could hold counts", column.name)
        return []

    def _could_count(self, column: FileColumn) -> bool:
        is_other = column.role == "other" or self._describes_cards(column)
        return column.role == "count" or not (is_other or self._orders_rows(column))

    def _describes_cards(self, column: FileColumn) -> bool:
        """Whether a column gives each card's points or rank once more."""
        is_telling = column.role == "card" or len(column.cells) > 4
        return is_telling and are_points(zip(self.card.cells, column.cells, strict=True))

    def _numbers_rows(self, column: FileColumn) -> bool:
        is_index = not column.heading and column.at < self.card.at and _counts_up(column)
        return is_index or column.role == "other"

    def _orders_rows(self, column: FileColumn) -> bool:
        """Whether a column of a list runs as the numbers of rows or of hands do."""
        numbers, cards = column.numbers, self.card.cells
        if _counts_up(column):
            is_index = column.at < self.card.at and column.role != "gone" and numbers[0] <= 1
            return is_index or len(numbers) > 4 or len(set(cards)) < len(cards)
        return self._repeats_cards and numbers == sorted(numbers)


def columns_of(header: list[str], rows: list[Row]) -> list[FileColumn]:
    """A short row has empty cells in the columns that it does not reach."""
    wide = [as_wide(cells, len(header)) for _, cells in rows]
    return [FileColumn(at, name, [cells[at] for cells in wide]) for at, name in enumerate(header)]


def suited(number: int, rank: str, suit: str) -> str:
    if not suit:
        return rank
    with located(f"row {number}"):
        card, letter = parse_card(rank), suit_named(suit)
        if not letter or not card.rank or card.suit not in ("", letter):
            raise BaccaratError(f"{quoted(rank)} of {quoted(suit)} is no card; write it like K, H")
    return card.rank + letter


def _card_column(columns: list[FileColumn], of_shoe: bool, wanted: str | None) -> FileColumn:
    """The likeliest by its heading, unless its numbers rather count the rows or the cards."""
    likeliest = min(columns, key=_unlike_cards)
    if not likeliest.numbers or any(map(is_lettered, likeliest.cells)):
        return likeliest
    numeric = sum(bool(each.numbers) for each in columns)
    if likeliest.at == 0:
        is_index = word(likeliest.heading) in ROW_WORDS and _counts_up(likeliest) and numeric > 2
        headed = [each for each in columns[1:] if each.heading and is_index]
        return next(filter(_names_cards_once, headed), likeliest)
    left = columns[likeliest.at - 1]
    if not _names_cards_once(left) or word(likeliest.heading) in ("card", "rank"):
        return likeliest
    # Beside other numbers, those on the left more likely count the rows.
    are_counts = of_shoe and numeric == 2 and not _names_cards_once(likeliest)
    is_told = (wanted or "").lower() in (likeliest.heading.lower(), str(likeliest.at + 1))
    if are_counts or (wanted and is_told) or any(map(is_lettered, left.cells)):
        return left
    is_index = _counts_up(left) and (left.role == "other" or left.numbers[:1] in ([0], [1]))
    if not (of_shoe or is_index) and wanted is None and numeric == 2:
        doubt = f"the column {likeliest} could hold cards, or counts of those in {left}"
        raise counts_or_cards(doubt, likeliest.name)
    return likeliest


def _names_cards_once(column: FileColumn) -> bool:
    labels = [cell for cell in column.cells if cell and role_of(cell) != "total"]
    cards = {card for card in map(card_named, labels) if card}
    return column.role not in _COUNTING and len(cards) == len(labels) > 1


def _unlike_cards(column: FileColumn) -> tuple[int, bool, bool, bool, bool]:
    """Least for the column of cards: by its heading, else by its letters, else the first."""
    heading, lettered = word(column.heading), sum(map(is_lettered, column.cells))
    holds_cards = any(card_named(part) for cell in column.cells for part in (cell, cell[:1]))
    return (
        CARD_WORDS.index(heading) if heading in CARD_WORDS and holds_cards else len(CARD_WORDS),
        not lettered,
        heading != "cards" or not holds_cards,
        column.role is not None or not holds_cards,
        column.role in _COUNTING,
    )


def _holds_suits(column: FileColumn) -> bool:
    filled = list(filter(None, column.cells))
    return column.role == "suit" or (
        not column.role and any(filled) and all(map(suit_named, filled))
    )


def _has_suit(label: str) -> bool:
    """Or is more than a rank in some other way."""
    card = card_named(label)
    return bool(card.suit if card else label)


def _counts_up(column: FileColumn) -> bool:
    return all(after == before + 1 for before, after in pairwise(column.numbers))


def _counts_shoe_down(column: FileColumn) -> bool:
    """Whether a column gives the size of the shoe after each card."""
    steps = [after - before for before, after in pairwise(column.numbers)]
    return names_remainder(column.heading) and len(steps) > 3 and set(steps) == {-1}
