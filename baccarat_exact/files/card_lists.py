"""A list of cards: a hand log, a column of a table, cards with their counts, or loose text."""

from collections import Counter
from functools import partial
from itertools import pairwise

from ..arguments import as_column, as_source, as_text
from ..errors import BaccaratError, located, note, quoted
from ..game.cards import FEW_SPADES, Tally, card_named, parse_card, plurals_or_spades, suit_named
from ..game.mentions import Faults
from ..game.tallies import doubts, parse_tally, tally_of_text
from .columns import Columns, columns_of
from .counts import MAX_COLUMNS, rectangle
from .grids import grid_reading
from .headers import Roles, find_header
from .headings import ROLES, names_remainder
from .logs import has_cards, log_in
from .logs.cells import marks_shoe
from .logs.refusals import ZeroForNoCard
from .loose_cards import Line, is_title_or_cards, tokens_of
from .readings import Reading, hiding_cards
from .rows import Row, RowKind, classify, is_number, word
from .settings import Assumed, Stated, check_settings, setting_named
from .tables import SAMPLE, OpenTable, fitted, open_table, whole_table
from .text import Source, name_of
from .unheaded import counts_or_lines

_HEADINGS = Roles(ROLES | {"cards": ("cards",)}, [("card",), ("cards",), ("count",), ("gone",)])
_SETTINGS = Roles({"setting": (setting_named,)}, [("setting",)])


def read_cards(
    source: Source, *, sheet: str | None = None, count_column: str | int | None = None
) -> dict[str, int]:
    """The cards that a file lists, counted, for `Shoe.of_cards` or `Shoe.remove`.

    `count_column` is the heading or the number of a column of counts, or "none" if there is none.
    It is needed only where the file could be read both ways.
    """
    source, sheet = as_source(source), as_text("sheet", sheet, None)
    count_column = as_column(count_column)
    return cards_at(source, sheet, count_column, {})


def cards_at(
    source: Source,
    sheet: str | None,
    column: str | int | None,
    assumed: Assumed,
    gone: bool = False,
) -> dict[str, int]:
    """With `gone`, the cards are to be taken out of a shoe."""
    wanted = None if column is None else str(column).strip()
    with open_table(source, _has_header, spaces=False, sheet=sheet) as table:
        rows = whole_table(table)
        header = _list_header(rows)
        check_settings(table.stated | _setting_columns(rows), assumed)
        tally = _dealt(rows, set(map(word, header[1] if header else ())), name_of(source))
        if tally is None:
            _refuse_new_shoe(rows)
            found = _in_columns(rows, header, wanted) if header else counts_or_lines(rows, wanted)
            if wanted is None:
                _doubt_remainder(found.heading if isinstance(found, Reading) else "", gone)
                _doubt_remainder(table.key, gone)
            tally = _counted(found) if isinstance(found, Reading) else _listed(found)
    if not tally:
        note(f"{name_of(source)} lists no cards")
    counts = Counter[str]()
    for card, count in tally:
        counts[str(card)] += count
    return dict(counts)


def _doubt_remainder(name: str, gone: bool) -> None:
    """Counts of the cards that are left are hardly those to remove."""
    if names_remainder(name) or word(name).endswith("inshoe"):
        if gone:
            raise BaccaratError(
                f"{quoted(name)} could be the cards in a shoe, or those gone from it; give cards "
                f'that are left as the `shoe`, or else say `count_column="{name}"`'
            )
        note(f"the cards listed are those that {quoted(name)} counts")


def _setting_columns(rows: list[Row]) -> Stated:
    """Those of any layout, a hand log's too. There, a commission that varies is an amount paid."""
    header = find_header(rows[:SAMPLE], _SETTINGS)
    if header is None or any(map(is_number, header.cells)) or not any(header.cells[1:]):
        return {}
    below = [row for row in rows if row[0] > header.number and row[1] != header.cells]
    return {
        column.heading: column.cells
        for column in columns_of(header.cells[:MAX_COLUMNS], below)
        if (name := setting_named(column.heading)) and name not in ("dealt", "burned")
        if name == "decks" or len(set(column.cells) - {""}) == 1
    }


def _refuse_new_shoe(rows: list[Row]) -> None:
    marks = {number for number, cells in rows if marks_shoe(cells)}
    dealt = [n for n, cells in rows if marks and n not in marks and any(map(_holds_cards, cells))]
    for number in sorted(marks):
        if dealt and dealt[0] < number < dealt[-1]:
            raise BaccaratError(f"row {number} starts another shoe; keep the cards of one")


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


def _list_header(rows: list[Row]) -> Row | None:
    """The fullest row above the cards that names their column, or that of their counts."""
    found, width = None, 0
    for (number, cells), (_, below) in pairwise(rows + rows[-1:]):
        if card_named(cells[0]) or (found and any(map(_holds_cards, cells))):
            break
        heads = partial(_HEADINGS.columns_for, cells=cells)
        counts = heads("count") + heads("gone") if len(cells) == len(below) > 1 else []
        is_named = heads("card") or heads("cards") or any(is_number(below[at]) for at in counts)
        if is_named and sum(map(bool, cells)) > width and not is_title_or_cards(cells):
            found, width = (number, cells), sum(map(bool, cells))
    return found


def _holds_cards(cell: str) -> bool:
    return any(map(card_named, tokens_of(cell)[:1]))


def _kind(cells: list[str]) -> RowKind:
    return classify(cells, lambda cells: _holds_cards(next(filter(None, cells))))


def _in_columns(rows: list[Row], found: Row, wanted: str | None) -> Reading | list[Line]:
    top, headings = rows.index(found), found[1]
    if headings[0] and not any(headings[1:]):  # So a row may hold any number of cards.
        return counts_or_lines([row for row in rows if row[1] != headings], wanted)
    width, remarks = len(headings), [*rows[:top], *hiding_cards(rows)]
    table = rectangle([fitted(row, width) if row[1][width:] else row for row in rows[top:]])
    if sum(bool(suit_named(cell)) for cell in headings) > 1 and (grid := grid_reading(table)):
        grid.remarks += remarks
        return grid
    header = table[0][1]
    body = [row for row in table if row[1] != header]
    while body and _kind(body[-1][1]) is RowKind.TITLE:
        remarks.append(body.pop())
    columns = Columns(header, body, of_shoe=False, wanted=wanted)
    _refuse_rivals(columns)
    counts = columns.counts() if body else None
    reading = columns.reading(counts)
    reading.remarks += remarks
    # A column that marks the cards dealt leaves the others in the shoe.
    marks = {x: cells for x, cells in reading.stated.items() if setting_named(x) == "dealt"}
    check_settings(marks, {})
    if counts:
        return reading
    reading.remarks += [row for row in body if row[0] in columns.totals]
    lines = [(row[0], columns.label(*row)) for row in body if row[0] not in columns.totals]
    for number, text in lines:
        if not text:
            raise BaccaratError(f"row {number} has no cards; fill it in or delete it")
    reading.tell()
    return lines


def _refuse_rivals(columns: Columns) -> None:
    for column in columns.others:
        if word(column.heading) == word(columns.card.heading) and any(column.cells):
            raise BaccaratError(f"two columns are headed {column}; put the cards in one")
        if word(column.heading).startswith("shoe") and len(set(column.cells) - {""}) > 1:
            raise BaccaratError(f"the column {column} names several shoes; keep the rows of one")


def _listed(lines: list[Line]) -> Tally:
    tally, faults = [], Faults()
    for number, text in lines:
        with faults.at(f"row {number}"):
            tally += tally_of_text(text)
    for index, doubt in doubts([text for _, text in lines]):
        faults.add(f"row {lines[index][0]}", doubt)
    faults.finish()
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
