"""This module reads a shoe from a table of card counts."""

import re
from collections import Counter
from collections.abc import Callable, Set
from itertools import islice, takewhile
from typing import Unpack

from ..arguments import Source, as_tens
from ..errors import BaccaratError, located, quoted
from ..game.cards import Card, card_named, parse_card, split_labelled, suit_named
from ..game.faults import Faults
from ..game.shoe import Shoe
from ..quantities import parse_count
from .card_labels import (
    card_heading,
    cards_of_labels,
    count_columns,
    is_faces,
    refuse_column_numbers,
    unnamed,
    without_faces,
)
from .cells import Row, holds_data, is_number, is_total, row_text, simplify
from .header import TableKind, column_flag, flag_for, is_title
from .stated import check_settings, setting_named
from .table import InputTable, Reading, open_table

MAX_ROWS = 100_000
MAX_COLUMNS = 200

_OF = "(cards?|count|number|num|no|n|qty|times)?"
LEFT = f"{_OF}(remaining|remain|left|unseen|inshoe){_OF}(inshoe)?"
_GONE = "removed?|dealt|seen|played|drawn|used|burnt|burned|gone|discarded|missing|taken|out"
DEALT = f"{_OF}(already)?({_GONE}){_OF}(sofar)?"
COUNT = f"{_OF}(counts?|quantity|qty|copies|frequency|ofcards|anzahl|cantidad|quantité)|[数數]量"
POINTS = "(card|point)?(values?|points?)"
CARD = (
    "card|cardname|karte|carte|carta|牌",
    "(card)?ranks?|face|rango?|denomination",
    "label",
    POINTS,
)
_OTHER = (
    "(id|label|index|unnamed0|no|nr|row|line|seq|order|position|hand|coup|round|game|shoe"
    "|table|seat|date|time|timestamp|tags?|weight|(running|true)count|notes?|comments?|remarks?)"
    "(id|no|nr|num|number)?"
)

_PANDAS_SERIES = ["", "0"]
"""pandas writes this header above the counts of a Series that has no name."""

Counts = dict[str, int]
"""This maps each card's label, as the file spells it, to its count."""

_ROLES: dict[str, str | tuple[str, ...]] = {
    "card": CARD,
    "suit": "suits?",
    "count": f"{COUNT}|{LEFT}",
    "dealt": DEALT,
}


def read_shoe(source: Source, *, tens: str | None = None, **reading: Unpack[Reading]) -> Shoe:
    """Read a shoe from a table of counts.

    `source` is a CSV, JSON or xlsx file, an open stream or a DataFrame. `tens` is "rank" if T means
    only the tens, or "value" if T means all ten-valued cards. `columns` identifies columns by their
    headings, as in {"count": "Left"}. For a workbook, `sheet` names the sheet, and `hidden_rows` is
    "read" or "skip".

    >>> read_shoe("examples/shoe-by-suit.csv").counts["AS"]
    6
    """
    has_named_counts = (reading.get("columns") or {}).get("count")

    def is_header(cells: list[str], roles: Set[str]) -> object:
        is_all_cards = len(set(map(card_named, cells))) > 2 and all(map(card_named, cells))
        is_wide = not has_named_counts and (is_all_cards or count_columns(cells))
        is_long = cells == _PANDAS_SERIES or (cells[1:] and names_columns(cells, roles))
        return is_wide or is_long or is_grid(cells)

    kind = TableKind(_ROLES, is_header, labels=("card", "suit"), has_any_keys=True)
    with open_table(source, kind, **reading) as table:
        _refuse_cards_dealt(table)
        _settle_two_columns(table)
        rows = read_rows(table)
        counts = read_counts(table, rows, refused=DEALT)
        names = map(simplify, [*table.header[1:], rows[0][1][0]])
        if not has_named_counts and any(re.fullmatch(POINTS, name) for name in names):
            _refuse_point_values(counts)
        labels = list(without_faces(dict(enumerate(counts))).values())
        refuse_column_numbers(labels, list(counts.values()))
        by_card = Counter[Card]()
        for label, card in zip(labels, cards_of_labels(labels, as_tens(tens)), strict=True):
            by_card[card] += counts[label]
        shoe = Shoe.of_counts(by_card, tens="rank")
    # The decks are about these counts, and not about a shoe that is later made from them.
    check_settings(table.stated.settings, shoe)
    return shoe.with_stated([each for each in table.stated.settings if each.name != "decks"])


def _settle_two_columns(table: InputTable) -> None:
    """In a two-column table, find the column of cards and treat the other column as the counts."""
    columns = table.columns
    if len(table.header) != 2 or table.chosen.keys() & {"card", "count"} or "suit" in columns:
        return
    has_cards_last = re.fullmatch("|".join(CARD[:2]), simplify(table.header[1]))
    card_at = 1 if columns.get("count") == 0 or has_cards_last else 0
    columns.update(card=card_at, count=1 - card_at)


def _refuse_point_values(counts: Counts) -> None:
    """Refuse a table such as A,1 2,2 K,0, which gives the cards' values and not their counts."""
    cards = [(card_named(label), count) for label, count in counts.items()]
    if all(card and count in (card.value, card.value or 10) for card, count in cards):
        raise BaccaratError("these could be the cards' point values; if not, call them 'count'")


def _refuse_cards_dealt(table: InputTable) -> None:
    """Refuse a shoe file with a "dealt" column, as its counts may or may not include those cards.

    The file is accepted if the user chose the count column, or if that column has a heading like
    "remaining".
    """
    at, count_at = table.columns.get("dealt"), table.columns.get("count")
    if at is None or "count" in table.chosen or not table.header:
        return
    if count_at is None or not re.fullmatch(LEFT, simplify(table.header[count_at])):
        raise BaccaratError(
            f"{quoted(table.header[at])} counts cards that may or may not be in the shoe; add "
            f"{column_flag('dealt', '')} if the other counts are what is left, or "
            f"{flag_for('count', table.header, at)} if these are the shoe"
        )


def is_grid(cells: list[str]) -> bool:
    """Return whether a row is a header with a column for each suit."""
    return sum(map(bool, map(suit_named, cells))) > 1


def names_columns(cells: list[str], roles: Set[str]) -> bool:
    """Return whether a row is a header like "card,count", for a table with one row per card."""
    has_number = re.search(r" \d", row_text(cells))  # as in the title "Shoe 3, left"
    return not holds_data(cells) and bool(
        "card" in roles or (roles & {"count", "dealt"} and not has_number)
    )


def read_rows(table: InputTable, keep: Callable[[str], bool] = lambda text: False) -> list[Row]:
    """Return the table's data rows and total rows, without titles or comments.

    A comment row is included if `keep` returns true for its text.
    """
    for number, cells in table.titles:
        if card_named(cells[0]):
            raise BaccaratError(f"row {number} stands above the header; move it down, or delete it")
    kept = table.rows(keep=lambda cells: any(map(is_total, cells)) or keep(row_text(cells)))
    rows = list(islice(kept, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS or len(table.header) > MAX_COLUMNS:
        raise BaccaratError(
            f"the file is too large; one shoe may have {MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
        )
    titles = [] if table.header else list(takewhile(lambda row: is_title(row[1]), rows))
    rows = rows[len(titles) :]
    first_word = re.split("[:= ]", row_text(rows[-1][1]))[0] if rows else ""
    footer = [rows.pop()] if setting_named(first_word) else []  # such as "Decks: 8"
    for row in titles + footer:
        table.leave_out(row)
    return rows


def unknown_columns(table: InputTable) -> list[int]:
    """Return the indexes of the columns whose headings the program does not recognise."""
    known = f"{_OTHER}|{DEALT}" if "dealt" in table.chosen else _OTHER
    return [
        at
        for at, heading in enumerate(table.header)
        if at not in table.columns.values()
        and not (setting_named(heading) or re.fullmatch(known, simplify(heading)))
    ]


def column_for(role: str, table: InputTable) -> int:
    """Return the index of the column for `role`, which is "card" or "count".

    If no heading matches the role and exactly one column is unrecognised, that column is used.
    """
    if role in table.columns:
        return table.columns[role]
    if role in table.chosen:
        raise BaccaratError(f"this file needs a column for the {role}; name one after {role}=")
    columns = unknown_columns(table)
    if len(columns) != 1:
        flags = " or ".join(flag_for(role, table.header, at) for at in columns[:4])
        raise BaccaratError(f"no column is headed {role!r}; add {flags or column_flag(role)}")
    return table.columns.setdefault(role, columns[0])


def label_of(table: InputTable, cells: list[str]) -> str:
    """Return the card name in a row, adding the suit if the table has a separate suit column."""
    label = cells[table.columns["card"]]
    suit = cells[table.columns["suit"]] if "suit" in table.columns else ""
    card = card_named(label)
    is_whole = not label or not suit or (card and card.suit == suit_named(suit))
    return label if is_whole else f"{label} of {suit}"


def cards_across(table: InputTable) -> dict[int, str]:
    """Map column indexes to card labels for a header like A,2,3. Return {} for other layouts."""
    labels = {at: label for at, x in enumerate(table.header) if (label := card_heading(x))}
    is_named = table.chosen.get("card") or table.chosen.get("count")
    return labels if len(labels) > 1 and not is_named else {}


def read_counts(table: InputTable, rows: list[Row], refused: str = "") -> Counts:
    """Return a table's counts, keyed by card label, like {"A": 32, "2": 31}.

    The table is refused if the heading of the counts matches the regular expression `refused`.
    """
    if not rows:
        raise BaccaratError("there are no counts; give rows like A,32 under the header card,count")
    header = table.header
    if not header:
        return _counts_without_header(table, rows)
    if is_grid(header):
        suits = {at: heading for at, heading in enumerate(header) if suit_named(heading)}
        card_at = table.columns.get("card", 0)
        if len(suits) < 4:
            others = [at for at in range(len(header)) if at != card_at and at not in suits]
            _refuse_stray_counts(table, rows[0][1], others, "suit")
        table.note_unused([card_at, *suits, *_total_columns(header)])
        return _read_cells(rows, suits, lambda cells: cells[card_at], header)
    if labels := cards_across(table):
        for name in [header[min(labels)].rpartition(".")[0], rows[0][1][0]]:
            _refuse_name(name, refused, "call them 'count'")
        return _counts_across(table, rows, labels)
    card_at, at = column_for("card", table), column_for("count", table)
    if card_at == at:
        raise BaccaratError("one column cannot be both the card and the count; name two")
    if "count" not in table.chosen:
        _refuse_name(header[at], refused, f"add {flag_for('count', header, at)}")
    table.note_unused()
    if not (last := rows[-1][1])[card_at]:
        last[card_at] = "Total"  # A spreadsheet's sum often has no label.
    return _read_cells(rows, {at: ""}, lambda cells: label_of(table, cells))


def _refuse_name(name: str, refused: str, fix: str) -> None:
    if name and refused and re.fullmatch(refused, simplify(name)):
        raise BaccaratError(
            f"the numbers called {quoted(name)} may be the wrong counts, since `shoe` takes the "
            f"cards left and `remove_file` takes the cards dealt; to use them anyway, {fix}"
        )


def _refuse_stray_counts(table: InputTable, cells: list[str], places: list[int], what: str) -> None:
    """Refuse a number under an unrecognised heading, which may be a misspelled card or suit.

    `places` are the indexes in `cells` to check. `what` is "card" or "suit", for the message.
    """
    unknown = set(unknown_columns(table)) - set(_total_columns(table.header))
    for at in places:
        if at in unknown and is_number(cells[at]) and cells[at] != "0":
            raise BaccaratError(
                f"column {at + 1}, {quoted(table.header[at])}, has a count but names no {what}; "
                f"head it with a {what}, or with 'id' if it is a label"
            )


def _total_columns(header: list[str]) -> list[int]:
    """Return the indexes of the columns that hold the sum of each row's counts."""
    return [
        at
        for at, name in enumerate(map(simplify, header))
        if is_total(header[at]) or name == "cards" or (at and re.fullmatch(f"{COUNT}|{LEFT}", name))
    ]


def _counts_across(table: InputTable, rows: list[Row], labels: dict[int, str]) -> Counts:
    """Return the counts from a table with one column per card.

    The table has either a single row of counts or one row per suit.
    """
    header, first = table.header, rows[0][1]
    if len({header[at].removesuffix(x).rpartition(".")[0] for at, x in labels.items()}) > 1:
        raise BaccaratError("several keys hold counts of cards; keep those of one shoe")
    lacks_cards = unnamed([card for card in map(card_named, labels.values()) if card])
    key = header[min(labels)].rpartition(".")[0]
    beside = [at for at, heading in enumerate(header) if heading.rpartition(".")[0] == key]
    suspects = [at for at in beside if at not in labels and (lacks_cards or at > min(labels))]
    _refuse_stray_counts(table, first, suspects, "card")
    if suit_named(first[0]):
        return _read_cells(rows, labels, lambda cells: cells[0], header)
    for number, cells in rows[1:]:
        if not any(map(is_total, cells)):
            raise BaccaratError(f"row {number} is a second shoe; keep one, or use 'batch'")
    table.note_unused([*labels, *_total_columns(header)])
    return _read_cells(rows, labels, lambda cells: "", header)


def _counts_without_header(table: InputTable, rows: list[Row]) -> Counts:
    """Return the counts from a headerless file with lines like A=32, A,32 or A 32.

    If the user gave column numbers for the cards and counts, those columns are read instead.
    """
    count_at, card_at = table.columns.get("count"), table.columns.get("card")
    pairs: list[Row] = []
    for number, cells in rows:
        if count_at is not None:
            label = row_text(cells[:count_at] + cells[count_at + 1 :])
            pairs.append(
                (number, [label if card_at is None else label_of(table, cells), cells[count_at]])
            )
        elif is_total(cells[0]):
            pairs.append((number, [cells[0], row_text(cells[1:])]))
        elif re.search("[=:]", text := row_text(cells)):
            pairs += [(number, [label, count or ""]) for label, count in split_labelled(text)]
        else:
            label, _, count = " ".join(text.split()).rpartition(" ")
            pairs.append((number, [label, count]))
    if not any(card_named(label) for _, (label, _) in pairs):
        if any(x.isalpha() and card_named(x) for x in rows[0][1][:2]) and rows[1:]:
            flags = f"{column_flag('card', 1)} and {column_flag('count', 2)}"
            raise BaccaratError(f"the columns have no headings; number them, as in {flags}")
        raise BaccaratError(
            "the counts have no labels, and some sources list A..T, others 0..9; "
            "give rows like A,32, or give a hand log or a list of cards to `remove_file`"
        )
    is_square = [len(cells) for _, cells in rows] == [2, 2] and len(pairs) == 2
    if is_square and count_at is None and card_named(pairs[0][1][1]) and is_number(pairs[1][1][0]):
        raise BaccaratError("the cards could run across or down; add the header card,count")
    return _read_cells(pairs, {1: ""}, lambda cells: cells[0])


def _read_cells(
    rows: list[Row],
    columns: dict[int, str],
    row_label: Callable[[list[str]], str],
    header: list[str] | None = None,
) -> Counts:
    """Return the counts in the given columns, keyed by card label, and verify any totals.

    `columns` maps each column's index to its heading. A card's label joins `row_label(cells)` and
    the heading, as in "K of spades". Either part may be empty.
    """
    counts, seen, sums, faults = Counts(), set(), Counter[int](), Faults()
    total_columns = _total_columns(header or [])
    for number, cells in sorted(rows, key=lambda row: any(map(is_total, row[1]))):
        with faults.at(f"row {number}"):
            if any(map(is_total, cells)):
                stated = [at for at in [*columns, *total_columns] if cells[at]]
                for at in [] if faults.found else stated:
                    _check_total(cells[at], sums[at] if at in sums and stated[1:] else sums.total())
                continue
            before = sums.total()
            for at, heading in columns.items():
                label = " of ".join(filter(None, [row_label(cells), heading]))
                if not label:
                    raise BaccaratError("it needs a card and a count; fill it in or delete it")
                name = "Faces" if is_faces(label) else str(parse_card(label))
                if name in seen:
                    raise BaccaratError(f"the label {name} is given twice; keep one")
                seen.add(name)
                with located(name):
                    counts[label] = parse_count(cells[at])
                sums[at] += counts[label]
            for at in total_columns:
                _check_total(cells[at], sums.total() - before)
    faults.finish()
    return counts


def _check_total(stated: str, total: int) -> None:
    if stated and parse_count(stated) != total:
        raise BaccaratError(f"the total is {stated}, but the counts add up to {total}; correct one")
