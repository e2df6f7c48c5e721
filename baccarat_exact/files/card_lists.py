"""A list of cards: a hand log, a column of a table, cards with their counts, or loose text."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from ..arguments import as_column, as_source, as_text
from ..errors import BaccaratError, located, note, quoted
from ..game.cards import (
    FEW_SPADES,
    RANKS,
    Tally,
    card_named,
    parse_card,
    parse_tally,
    plurals_or_spades,
    suit_named,
)
from .columns import NO_COLUMN, Columns
from .counts import counts_in, rectangle
from .grids import grid_reading
from .headers import Header, Matches, Roles, find_header
from .headings import ROLES, names_remainder
from .logs import has_cards, log_in
from .logs.refusals import ZeroForNoCard
from .loose_cards import (
    Line,
    are_not_cards,
    card_texts,
    is_title_or_cards,
    refuse_date,
    tokens_of,
    unnumbered,
)
from .readings import Count, Reading
from .rows import RowKind, classify, is_number, names_total, word
from .tables import SAMPLE, OpenTable, Row, fitted, open_table, whole_table
from .text import Source, name_of

_HEADINGS = Roles(ROLES | {"cards": ("cards",)}, [("card",), ("cards",), ("count",), ("gone",)])


def read_cards(
    source: Source, *, sheet: str | None = None, count_column: str | int | None = None
) -> dict[str, int]:
    """The cards that a file lists, counted, for `Shoe.of_cards` or `Shoe.remove`.

    `count_column` is the heading or the number of a column of counts, or "none" if there is none.
    It is needed only where the file could be read both ways.
    """
    source, sheet = as_source(source), as_text("sheet", sheet, None)
    count_column = as_column(count_column)
    wanted = None if count_column is None else str(count_column).strip()
    with open_table(source, _has_header, spaces=False, sheet=sheet) as table:
        rows = whole_table(table)
        header = _list_header(rows)
        tally = _dealt(rows, set(map(word, header.cells if header else ())), name_of(source))
        if tally is None:
            tally = _in_columns(rows, header, wanted) if header else _loose(rows, wanted)
    if not tally:
        note(f"{name_of(source)} lists no cards")
    counts = Counter[str]()
    for card, count in tally:
        counts[str(card)] += count
    return dict(counts)


def _has_header(rows: list[Row]) -> bool:
    return bool(_list_header(rows)) or has_cards(rows)


def _dealt(rows: list[Row], headings: set[str], name: str) -> Tally | None:
    """The cards of a hand log's coups, which must all be from one shoe."""
    if {"card", "rank"} & headings or not has_cards(rows[:SAMPLE]):
        return None
    try:
        coups = list(log_in(OpenTable(iter(rows))))
    except ZeroForNoCard as error:
        raise BaccaratError(f"{error.CAUSE}; leave out what stands for no card") from None
    except BaccaratError:
        if "cards" in headings:
            return None  # A column of cards can be counted without telling the hands apart.
        raise
    if (shoes := len({(coup.table, coup.shoe) for coup in coups})) > 1:
        raise BaccaratError(
            f"this is a hand log of {shoes} shoes; keep the rows of one, or give it to 'replay'"
        )
    if unrecorded := sum(not coup.player for coup in coups):
        note(f"coups whose cards were not recorded, and so are not counted: {unrecorded}")
    hands = [hand for coup in coups for hand in (coup.shown, coup.player, coup.banker)]
    tally = [pair for hand in hands for pair in parse_tally(hand)]
    note(f"{name} is read as a hand log, whose coups show {len(tally)} cards")
    return tally


def _list_header(rows: list[Row]) -> Header | None:
    """The fullest row above the cards that names their column, or that of their counts."""
    above = list(takewhile(lambda row: not card_named(row[1][0]), rows))
    start, width, found = 0, 0, None

    def accept(index: int, matches: Matches) -> Matches | None:
        cells, below = rows[start + index][1], rows[min(start + index + 1, len(rows) - 1)][1]
        counts = [*matches.get("count", []), *matches.get("gone", [])]
        heads_counts = len(cells) == len(below) > 1 and any(is_number(below[at]) for at in counts)
        is_named = heads_counts or "card" in matches or "cards" in matches
        is_fuller = sum(map(bool, cells)) > width
        return matches if is_named and is_fuller and not is_title_or_cards(cells) else None

    while header := find_header(above, _HEADINGS, accept=accept):
        found, width = header, sum(map(bool, header.cells))
        start = rows.index(header[:2]) + 1
        later = above[above.index(header[:2]) + 1 :]
        above = list(takewhile(lambda row: not any(map(_holds_cards, row[1])), later))
    return found


def _holds_cards(cell: str) -> bool:
    return any(map(card_named, tokens_of(cell)[:1]))


def _kind(cells: list[str]) -> RowKind:
    return classify(cells, lambda cells: _holds_cards(next(filter(None, cells))))


def _in_columns(rows: list[Row], found: Header, wanted: str | None) -> Tally:
    top, headings = rows.index(found[:2]), found.cells
    if headings[0] and not any(headings[1:]):  # So a row may hold any number of cards.
        return _loose([row for row in rows if row[1] != headings], wanted)
    table = rectangle([rows[top], *(fitted(row, len(headings)) for row in rows[top + 1 :])])
    if sum(bool(suit_named(cell)) for cell in headings) > 1 and (grid := grid_reading(table)):
        return _counted(grid)
    header = table[0][1]
    body, remarks = [row for row in table if row[1] != header], rows[:top]
    while body and _kind(body[-1][1]) is RowKind.TITLE:
        remarks.append(body.pop())
    columns = Columns(header, body, of_shoe=False, wanted=wanted)
    _refuse_rivals(columns)
    counts = columns.counts() if body else None
    reading = columns.reading(counts)
    reading.pass_over(remarks)
    if counts:
        if wanted is None and names_remainder(counts.heading):
            reading.notes.append(f"the cards listed are those that the column {counts} counts")
        return _counted(reading)
    reading.pass_over(row for row in body if row[0] in columns.totals)
    lines = [(row[0], columns.label(*row)) for row in body if row[0] not in columns.totals]
    for number, text in lines:
        if not text:
            raise BaccaratError(f"row {number} has no cards; fill it in or delete it")
    reading.tell()
    return _listed(lines)


def _refuse_rivals(columns: Columns) -> None:
    for column in columns.others:
        if word(column.heading) == word(columns.card.heading) and any(column.cells):
            raise BaccaratError(f"two columns are headed {column}; put the cards in one")
        if word(column.heading).startswith("shoe") and len(set(column.cells) - {""}) > 1:
            raise BaccaratError(f"the column {column} names several shoes; keep the rows of one")


def _loose(rows: list[Row], wanted: str | None) -> Tally:
    """Loose cards, unless the lines are rather cards with their counts."""
    if rows and rows[0][1] == ["", "0"]:  # as pandas heads a series
        rows = rows[1:]
    lines = list(card_texts(rows))
    if wanted is not None and wanted.lower() in NO_COLUMN:
        return _listed(lines)
    refuse_date(lines)
    reading = _pairs(lines, wanted) or _other_counts(rows, lines, wanted)
    if not reading and (bare := unnumbered(lines)) != lines:
        reading, lines = _pairs(bare, None), bare
    if not reading and wanted is not None:
        note("no column of counts was found, so `count_column` does not apply to these cards")
    return _counted(reading) if reading else _listed(lines)


def _tokens(lines: list[Line]) -> list[Row]:
    return [(number, tokens) for number, text in lines if (tokens := tokens_of(text))]


def _pairs(lines: list[Line], wanted: str | None) -> Reading | None:
    """Rows like `5,12` and `K,3`, which may be a card and its count, or two cards."""
    table = _tokens(lines)
    body = [(number, cells) for number, cells in table if not names_total(cells[0])]
    if not body or any(len(cells) != 2 for _, cells in table):
        return None
    card_at = 1 if wanted == "1" else 0
    labels, numbers = ([cells[at] for _, cells in body] for at in (card_at, 1 - card_at))
    if wanted not in ("1", "2"):
        if not all(map(card_named, labels)) or not all(map(is_number, numbers)):
            return None
        if body == table and not are_not_cards(numbers, labels):
            if len(set(labels)) == len(labels) > 1:
                raise _counts_or_cards()
            return None
    reading = Reading(notes=["each row is read as a card and its count"])
    for number, cells in table:
        label, count = cells if names_total(cells[0]) else (cells[card_at], cells[1 - card_at])
        reading.add(Count(number, label, count))
    return reading


def _other_counts(rows: list[Row], lines: list[Line], wanted: str | None) -> Reading | None:
    """A wide table or a grid, where it does not also read as a list of cards."""
    table, is_told = _tokens(lines), wanted is not None and wanted.isdecimal()
    tokens = [token for _, cells in table for token in cells]
    if len(table) < 2 or any(sign in token for token in tokens for sign in "=:"):
        return None
    try:
        reading = counts_in(table if all(len(cells) == 1 for _, cells in rows) else rows, wanted)
    except BaccaratError:
        return None
    cards = [card for entry in reading.entries if (card := card_named(entry.label))]
    is_wide = len({entry.row for entry in reading.entries}) == 1 < len(reading.entries)
    has_suits = any(map(suit_named, tokens))
    if not (is_wide or has_suits or is_told) or len(set(cards)) < len(reading.entries):
        return None
    if has_suits or is_told or not all(map(card_named, tokens)):
        reading.notes.append("this is read as a table of counts, not as a list of cards")
        return reading
    places = [RANKS.find(card.rank) for card in cards]
    if len({card.value for card in cards}) == 10 or (len(cards) > 3 and places == sorted(places)):
        raise _counts_or_cards()
    return None


def _counts_or_cards() -> BaccaratError:
    return BaccaratError(
        'this could be a table of counts, or a list of cards; say `count_column="2"` for counts, '
        'or `count_column="none"` for cards'
    )


def _listed(lines: Iterable[Line]) -> Tally:
    tally = []
    for number, text in lines:
        with located(f"row {number}"):
            tally += parse_tally(text)
    return tally


def _counted(reading: Reading) -> Tally:
    tally, labels = [], [entry.label for entry in reading.entries]
    for entry in reading.checked().entries:
        with located(f"row {entry.row}"):
            card = parse_card(entry.label)
        tally.append((card, entry.number))
    doubtful = [x for x in plurals_or_spades([card for card, _ in tally], labels) if x[-1] == "s"]
    rank = doubtful[0][:-1] if doubtful else ""
    if len(doubtful) > FEW_SPADES and any(count > 1 for _, count in tally):
        raise BaccaratError(
            f"labels like {quoted(doubtful[0])} could be ranks or spades; write {rank} or {rank}S"
        )
    if doubtful:
        note(f"labels like {doubtful[0]} are read as spades; for the rank, write {rank}")
    reading.tell()
    return tally
