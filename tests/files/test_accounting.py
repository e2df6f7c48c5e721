"""Each row, cell and JSON key is used, named in a note, or the reason for a refusal."""

import io
import json
import warnings
from itertools import product

import pytest

from baccarat_exact import BaccaratError, read_cards, read_shoe, read_shoes


def read_batch(source):
    return list(read_shoes(source))


def outcome(read, text):
    """The answer, or None if it is refused, and what was said."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            return read(io.StringIO(text)), {str(note.message) for note in notes}
        except BaccaratError as error:
            return None, {str(error)}


LONG = "A,3/2,4/3,1/4,2/T,12"
WIDE = "A,2,3,4,T/3,4,1,2,16"
GRID = "rank,S,H/A,1,2/5,2,1/K,4,2"
COUNTS = [LONG, f"card,count/{LONG}", f"card,count/{LONG}/Total,22", WIDE, GRID, "A=4/5=3/K=9"]
TABLES = [
    *((read_shoe, table) for table in [*COUNTS, "rank,suit,count/A,S,1/A,H,2/K,S,3"]),
    *((read_cards, table) for table in COUNTS),
    (read_cards, "5H,5C,KD/9S,4D,AC/7S,7H,QC"),
    (read_cards, "5,K,9/Q,A,2/J,7,K"),
    (read_cards, "5H/KD/9S"),
    (read_cards, "card/5H/KD/9S"),
    (read_cards, "no,rank,suit/1,5,H/2,K,D/3,5,H"),
    (read_cards, "1),5H,5C/2),KD,9S"),
    (read_cards, "1,5H,5C/2,KD,9S/3,4D,AC"),
    (read_batch, f"{WIDE}/1,0,2,0,12"),
    (read_batch, "name,A,5,K/early,4,3,9/late,2,3,7"),
]
DAMAGE = ["#N/A", "#VALUE!", "#{}", "# {}", "{}?", "unknown", ""]


def rows_of(table):
    return [row.split(",") for row in table.split("/")]


def as_csv(rows):
    return "\n".join(map(",".join, rows))


def shoes_only(answer):
    return [shoe for _, shoe in answer] if isinstance(answer, list) else answer


@pytest.mark.parametrize(("read", "table"), TABLES)
def test_a_damaged_cell_never_changes_the_answer_in_silence(read, table):
    good, usual = outcome(read, as_csv(rows_of(table)))
    assert good
    is_list = (read is read_cards and table not in COUNTS) or "=" in table
    for row, cells in enumerate(rows_of(table)):
        for at, damage in product(range(len(cells)), DAMAGE):
            if is_list and not damage:
                continue  # A list with a card fewer is a good file too.
            rows = rows_of(table)
            rows[row][at] = damage.format(cells[at])
            answer, said = outcome(read, as_csv(rows))
            assert shoes_only(answer) == shoes_only(good) or said - usual, as_csv(rows)


@pytest.mark.parametrize(("read", "table"), TABLES)
def test_one_more_row_or_column_is_accounted_for(read, table):
    rows = rows_of(table)
    good, usual = outcome(read, as_csv(rows))
    extras = [["7"], ["seen", "7"], ["# 7"], ["Checked"], ["#REF!"] * len(rows[0]), rows[1]]
    longer = [[*rows[:at], extra, *rows[at:]] for at in (0, 2, len(rows)) for extra in extras]
    wider = [
        [[*cells, "7" if at else heading] for at, cells in enumerate(rows)]
        for heading in ("luck", "", "7")
    ]
    for other in longer + wider:
        answer, said = outcome(read, as_csv(other))
        assert answer != good or said - usual, as_csv(other)


COUNTED = {"A": 4, "5": 3, "K": 9}


@pytest.mark.parametrize("value", [7, "words", [7, 7], {"7": 7}])
@pytest.mark.parametrize("key", ["luck", "decks", "dealt", "commission"])
@pytest.mark.parametrize(
    ("read", "data"),
    [
        (read_shoe, COUNTED),
        (read_shoe, {"counts": COUNTED}),
        (read_shoe, {"rows": [{"card": card, "count": n} for card, n in COUNTED.items()]}),
        (read_cards, {"counts": COUNTED}),
        (read_cards, {"data": ["5H", "KD"]}),
        (read_batch, {"rows": [COUNTED, COUNTED | {"A": 1}]}),
    ],
)
def test_one_more_key_is_named(read, data, key, value):
    assert outcome(read, json.dumps(data))[0]
    assert key in " ".join(outcome(read, json.dumps(data | {key: value}))[1])
