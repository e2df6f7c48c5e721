"""The header of a batch: which columns count which cards, and which are labels."""

import re
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from ..errors import BaccaratError, located, note
from ..game.cards import KINDS, TEN, Card, Detail, card_named, kind_of
from ..game.shoe import Shoe, of_kinds
from .columns import FileColumn, columns_of
from .headers import Header, Matches, Roles, find_header
from .headings import are_points, names_faces
from .readings import hiding_cards, note_remarks
from .rows import Row, is_broken, is_comment, is_number, word
from .settings import setting_named
from .shoes import cards_counted, refuse_column_numbers, unnamed
from .summaries import Counts
from .tables import label_names

_PREFIX = re.compile(r"(?i)^(count|rank|value|n|v)[ _]?(?=\d)|^(count|rank|n)[ _]")

# The orders in which a header of bare numbers lists the values or the ranks.
_ORDERS = [[*range(10)], [*range(1, 10), 0], [*range(1, 11)], [*range(2, 11), 1], [*range(1, 14)]]


class BatchHeader:
    def __init__(self, sample: list[Row], tens: str | None) -> None:
        self.row, self.cells, _ = find_batch_header(sample)
        below = [row for row in sample if row[0] > self.row]
        columns = columns_of(self.cells, below)
        above = [row for row in sample if row[0] < self.row]
        note_remarks([*(row for row in above if not is_comment(row[1][0])), *hiding_cards(above)])
        with located(f"row {self.row}"):
            cards = _count_columns(columns, tens)
            _check_neighbours(columns, cards, tens)
            refuse_column_numbers(
                [self.cells[at] for at in cards], [sum(columns[at].numbers) for at in cards]
            )
        self.detail = min(card.detail for card in cards.values())
        kinds = {at: kind_of(card, self.detail) for at, card in cards.items()}
        places = sorted(kinds, key=kinds.__getitem__)
        self.width = len(places)
        self.pick = itemgetter(*places)
        """A row's cells of counts, in the order of their kinds."""
        self._kinds = sorted(kinds.values())
        self._has_each_once = self._kinds == list(range(len(KINDS[self.detail])))
        self.labels = label_names(self.cells, places, below)
        totals = [each for each in columns if each.role == "total" or word(each.heading) == "cards"]
        totals = [each for each in totals if each.numbers]
        self.total = totals[0].at if totals else None
        """The column that gives each shoe's size."""
        self.as_numbers = self._as_numbers(places)
        """The counts that another header would be mistaken for."""

    def shoes(self, rows: list[Counts]) -> Iterator[Shoe]:
        if self._has_each_once and self.detail == Detail.VALUE:
            return map(Shoe, zip(rows))  # These counts are all that such a shoe holds.
        kinds = rows if self._has_each_once else map(self.by_kind, rows)
        return map(partial(of_kinds, self.detail), kinds)

    def by_kind(self, counts: Counts) -> Counts:
        if self._has_each_once:
            return counts
        found = [0] * len(KINDS[self.detail])
        for kind, count in zip(self._kinds, counts, strict=True):
            found[kind] += count
        return tuple(found)

    def is_repeated_by(self, cells: list[str]) -> bool:
        pairs = zip(self.pick(cells), self.pick(self.cells), strict=True)
        return all((_card(one) or word(one)) == (_card(two) or word(two)) for one, two in pairs)

    def gives_points(self, cells: list[str]) -> bool:
        headings = [_PREFIX.sub("", heading) for heading in self.pick(self.cells)]
        return are_points(zip(headings, self.pick(cells), strict=True))

    def has_labels_of(self, cells: list[str]) -> bool:
        return all(word(cells[at]) == word(self.cells[at]) for at in self.labels.values())

    def _as_numbers(self, places: list[int]) -> set[Counts]:
        own = FileColumn(0, "", [self.cells[at] for at in sorted(places)]).numbers
        if len(own) < len(places) and not self.labels:
            return set()  # Nothing but its own header would show such a row to be one.
        orders = [each for each in (own, *_ORDERS) if len(each) == len(places)]
        return {tuple(each[sorted(places).index(at)] for at in places) for each in orders}


def find_batch_header(rows: list[Row]) -> Header:
    """The first row that names several cards and is not a short title."""
    widest = max((sum(map(bool, cells)) for _, cells in rows), default=0)

    def accept(index: int, matches: Matches) -> Matches | None:
        number, cells = rows[index]
        named, filled = len(matches.get("counts", ())), sum(map(bool, cells))
        if named < 5 and "card" in matches and filled == widest:
            raise BaccaratError(
                f"row {number}: the cards run down the side; give one shoe a row, "
                "or give a single one to 'odds' as the `shoe`"
            )
        return matches if named > 1 and 2 * filled > widest else None

    roles = Roles({"counts": (_card,), "card": ("rank|card",)}, [("counts",), ("card",)])
    header = find_header(rows, roles, accept=accept)
    if header is None or _could_be_counts(header.cells):
        raise BaccaratError(
            "no header labels the counts, and some sources list A..T, others 0..9; "
            "give a column for each value, rank or card, like A,2,3,4,5,6,7,8,9,T"
        )
    return header


def _card(heading: str) -> Card | None:
    return card_named(_PREFIX.sub("", heading))


def _could_be_counts(cells: list[str]) -> bool:
    """Bare numbers pass for a header only if they name every value, each once."""
    if any(_card(cell) and not is_number(cell) for cell in cells):
        return False
    cards = [_card(cell) for cell in cells if is_number(cell)]
    return None in cards or len(set(cards)) < max(len(cards), 10)


def _count_columns(columns: list[FileColumn], tens: str | None) -> dict[int, Card]:
    for column in columns:
        if is_broken(column.heading):
            raise BaccaratError(f"a spreadsheet lost the heading {column}; fill it in")
    named = [x for x in columns if _card(x.heading) or (names_faces(x.heading) and x.numbers)]
    counted = cards_counted([_PREFIX.sub("", column.heading) for column in named], tens)
    cards = {named[place].at: card for place, card in counted.items()}
    holes = [each for each in columns[min(cards) : max(cards)] if each not in named]
    if holes and (missing := unnamed(list(cards.values()))):
        raise BaccaratError(
            f"the column {holes[0]} stands among the counts, and {missing[0]} "
            "has none; correct its heading, or move it"
        )
    return cards


def _check_neighbours(columns: list[FileColumn], cards: dict[int, Card], tens: str | None) -> None:
    """Numbers beside the counts, under a heading that is not known, may be more counts."""
    sums = {at: sum(columns[at].numbers) for at in cards}
    of_tens = [at for at, card in cards.items() if card.value == 0]
    others = [total for at, total in sums.items() if at not in of_tens]
    one_rank = sum(others) // max(len(others), 1)
    lacks_faces = (
        tens is None
        and [_card(columns[at].heading) for at in of_tens] == [TEN]
        and sums[of_tens[0]] < 2 * one_rank
    )
    unknown = [x for x in columns if x.heading and x.numbers and not (x.role or x.at in cards)]
    unknown = [each for each in unknown if not setting_named(each.heading)]
    beside = [each for each in unknown if min(cards) - 1 <= each.at <= max(cards) + 1]
    after = [each for each in unknown if max(cards) < each.at <= max(cards) + 3]
    like_three = [each for each in beside if 2 * one_rank <= sum(each.numbers) <= 4 * one_rank]
    like_one = [each for each in after if one_rank <= 2 * sum(each.numbers) <= 4 * one_rank]
    if lacks_faces and (faces := like_one if len(like_one) == 3 else like_three[:1]):
        raise BaccaratError(
            f"the tens are few, so {', '.join(map(str, faces))} could be the jacks, queens and "
            'kings; if so use the heading Faces, or J, Q and K, and if not say `tens="value"`'
        )
    for column in beside:
        note(f"the column {column} names no card, so it is only a label")
