"""A table with one shoe a row, and a column for each value, rank or card."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, filterfalse, islice, repeat
from operator import eq, itemgetter

from ..arguments import as_source, as_tens, as_text, as_whole
from ..errors import BaccaratError, located, note, quoted
from ..game.labelled import Labelled, LabelledShoes
from ..game.shoe import MAX_CARDS, of_kinds
from ..quantities import parse_count
from .batch_header import BatchHeader, find_batch_header
from .readings import hiding_cards
from .rows import Row, RowKind, classify, is_number
from .settings import Stated
from .summaries import SUMMARY, Above, Counts, could_be_chance
from .tables import fitted, open_table
from .text import Source, name_of

_BLOCK, _FEW = 256, 4
_MAX_NOTES = 10


def read_shoes(
    source: Source, *, tens: str | None = None, least: int = 0, sheet: str | None = None
) -> LabelledShoes:
    """Each row's labels (its other columns) and its shoe, as a stream.

    A row with fewer than `least` cards is refused.
    """
    source, sheet = as_source(source), as_text("sheet", sheet, None)
    tens, least = as_tens(tens), as_whole("least", least, 0)
    stated: Stated = {}
    blocks = _read(source, tens, least, sheet, stated)
    return LabelledShoes(chain.from_iterable(blocks), name_of(source), stated)


def _read(
    source: Source, tens: str | None, least: int, sheet: str | None, stated: Stated
) -> Iterator[Iterable[Labelled]]:
    with open_table(source, find_batch_header, sheet=sheet) as table:
        header = BatchHeader(table.sample, tens)
        stated |= table.stated
        above = sum(number <= header.row for number, _ in table.sample)
        batch, rows = _Batch(header, least), islice(table, above, None)
        while block := list(islice(rows, _BLOCK)):
            yield from batch.sorted(block)
        batch.finish()


class _Numbers(dict[str, int]):
    """A batch has few different counts, and looking one up is quicker than reading it."""

    def __missing__(self, text: str) -> int:
        if len(self) > 10_000:
            self.clear()
        self[text] = number = parse_count(text)
        return number


class _Batch:
    """Sorts the rows under a header into shoes, repeated headers, summaries and remarks."""

    def __init__(self, header: BatchHeader, least: int) -> None:
        self.header, self.least = header, least
        self.number_of = _Numbers().__getitem__
        self.above = [Above(header.width)]
        """All the shoes so far, and then those since the last header or total, if there was one."""
        self.remark: int | None = None
        self.doubtful: int | None = None
        """A row that is a shoe if another follows it, and else may be a sum."""
        self.is_labelled = False
        self.notes = 0

    def sorted(self, block: list[Row]) -> Iterator[Iterable[Labelled]]:
        """Plain shoes are read many at once. Halving a block finds the rows that need a look."""
        if shoes := self._plain(block):
            yield shoes
        elif len(block) > _FEW:
            yield from self.sorted(block[: len(block) // 2])
            yield from self.sorted(block[len(block) // 2 :])
        else:
            for row in block:
                yield list(self._one(*fitted(row, len(self.header.cells))))

    def _plain(self, block: list[Row]) -> Iterator[Labelled] | None:
        """The shoes of these rows, if none of them is one that `_one` would doubt."""
        header, rows = self.header, list(map(itemgetter(1), block))
        if self.remark or set(map(len, rows)) != {len(header.cells)}:
            return None
        texts = list(zip(*rows, strict=True))
        try:
            columns = [list(map(self.number_of, column)) for column in header.pick(texts)]
            stated = [] if header.total is None else list(map(self.number_of, texts[header.total]))
        except BaccaratError:
            return None
        counts = list(zip(*columns, strict=True))
        sizes = list(map(sum, counts))
        labels = [texts[at] for at in header.labels.values()]
        if (
            not self.least <= min(sizes) <= max(sizes) <= MAX_CARDS
            or any(any(map(eq, sizes, accumulate(sizes, initial=x.cards))) for x in self.above)
            or not header.as_numbers.isdisjoint(counts)
            or any(map(SUMMARY.fullmatch, filterfalse(str.isdecimal, set().union(*labels))))
            or stated not in ([], sizes)
        ):
            return None
        self.doubtful = None
        self._count(columns, is_labelled=any(column[-1] for column in labels))
        cells = zip(*labels, strict=True) if labels else repeat(())
        named = map(dict, map(zip, repeat(tuple(header.labels)), cells))
        return zip(named, header.shoes(counts), strict=False)

    def _one(self, number: int, cells: list[str]) -> Iterator[Labelled]:
        """The row's shoe, if it is one."""
        header = self.header
        named = {name: cells[at] for name, at in header.labels.items()}
        label = next(filter(None, named.values()), "")
        try:
            counts = tuple(map(self.number_of, header.pick(cells)))
        except BaccaratError:
            self._pass_over(number, cells, label)
            return
        self.doubtful = None
        if self._is_no_shoe(number, cells, label, counts):
            return
        if self.remark:
            raise BaccaratError(f"row {self.remark} has no cards; fill it in or delete it")
        if header.total is not None:
            self._check_total(number, cells[header.total], sum(counts))
        with located(f"row {number}"):
            shoe = of_kinds(header.detail, header.by_kind(counts), self.least)
        self._count([[count] for count in counts], is_labelled=bool(label))
        yield named, shoe

    def _count(self, columns: list[list[int]], is_labelled: bool) -> None:
        self.is_labelled = is_labelled
        for above in self.above:
            above.add(columns)

    def _pass_over(self, number: int, cells: list[str], label: str) -> None:
        """A row without whole counts is a header, a summary or a remark, or else it is refused."""
        first, texts = next(filter(None, cells)), self.header.pick(cells)
        kind = classify(cells, lambda _: any(map(is_number, texts)))
        if self.header.is_repeated_by(cells):
            self._leave_out(number, "repeats the header", ends_part=True)
        elif summary := SUMMARY.fullmatch(label) or SUMMARY.fullmatch(first):
            self._leave_out(number, f"is {_article(summary.lastgroup)}")
        elif kind is RowKind.COMMENT:
            if any(hiding_cards([(number, cells)])):
                self._leave_out(number, "is a comment")
        elif kind is RowKind.TITLE or not any(texts):
            self.remark = self.remark or number
        else:
            for heading, text in zip(self.header.pick(self.header.cells), texts, strict=True):
                with located(f"row {number}: column {quoted(heading)}"):
                    parse_count(text)

    def _is_no_shoe(self, number: int, cells: list[str], label: str, counts: Counts) -> bool:
        """Whether a row of whole counts is a header or a summary all the same."""
        if counts in self.header.as_numbers and self.header.has_labels_of(cells):
            if not self.header.is_repeated_by(cells):
                raise BaccaratError(
                    f"row {number} could be a header in another order; "
                    "give all rows one header, or if it is a shoe, give it a label"
                )
            return self._leave_out(number, "repeats the header", ends_part=True)
        summary = SUMMARY.fullmatch(label)
        kind = summary.lastgroup or "total" if summary else "total"
        if kind == "points":
            if self.header.gives_points(cells):
                return self._leave_out(number, "gives the cards' points")
            self._note(f"row {number} does not give the cards' points, so it is read as a shoe")
            return False
        fitting = [each for each in self.above if each.come_to(kind, counts)]
        heads_row = label == next(filter(None, cells))
        if summary and (fitting or (heads_row and kind in ("total", "statistic"))):
            if kind == "total" and not fitting:
                self._note(f"row {number} is not the sum of the rows above; some may be missing")
            return self._leave_out(number, f"is {_article(kind)}", ends_part=kind == "total")
        if summary:
            self._note(f"row {number} is not the {kind} of the rows above, so it is read as a shoe")
        elif any(each.shoes > 1 for each in fitting):
            lacks_label = self.is_labelled and not label
            if lacks_label or not could_be_chance(counts, self.above[0].last):
                return self._leave_out(number, "is the sum of the rows above", ends_part=True)
            self.doubtful = None if label else number
        return False

    def _leave_out(self, number: int, reason: str, ends_part: bool = False) -> bool:
        self._note(f"row {number} {reason}, and is left out")
        if ends_part:
            self.above[1:] = [Above(self.header.width)]
        return True

    def _check_total(self, number: int, stated: str, size: int) -> None:
        if is_number(stated) and stated.removesuffix(".0") != str(size):
            note(f"row {number}: the total is {stated}, but the counts add up to {size}")
            self.header.total = None  # It totals something else, so the other rows are not named.

    def _note(self, message: str) -> None:
        self.notes += 1
        if self.notes <= _MAX_NOTES:
            note(message)

    def finish(self) -> None:
        if self.doubtful:
            raise BaccaratError(
                f"row {self.doubtful} could be a shoe, or the sum of those above; "
                "delete it, or add a column that names each shoe"
            )
        if not self.above[0].shoes:
            raise BaccaratError("there are no rows under the header; add one for each shoe")
        if self.notes > _MAX_NOTES:
            note(f"{self.notes - _MAX_NOTES:,} more rows are like those")
        if self.remark:
            note(f"row {self.remark} and any after it have no cards, and are left out")


def _article(kind: str | None) -> str:
    return {"average": "an average", "points": "about the cards"}.get(kind or "", f"a {kind}")
