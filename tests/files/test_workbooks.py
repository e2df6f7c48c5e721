"""A workbook is read as a spreadsheet shows it."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from baccarat_exact import BaccaratNote, Shoe, read_cards, read_log, read_shoe, read_shoes

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")


def saved(rows, *merged, hidden=(), edit=(b"", b"")):
    """The merged cells keep what they cover, as some programs leave it."""
    book, packed, edited = Workbook(), io.BytesIO(), io.BytesIO()
    sheet = book.active
    for row in rows:
        sheet.append(row)
    for span in merged:
        sheet.merged_cells.add(span)
    for place in hidden:
        lines = sheet.row_dimensions if isinstance(place, int) else sheet.column_dimensions
        lines[place].hidden = True
    book.save(packed)
    with ZipFile(packed) as before, ZipFile(edited, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(*edit))
    return io.BytesIO(edited.getvalue())


def test_a_computed_number_is_the_one_shown():
    book = saved([["A", 777], ["K", 9]], edit=(b">777<", b">28.999999999999996<"))
    assert read_shoe(book) == Shoe.of_counts("A=29,K=9")


def test_escaped_characters():
    assert read_cards(saved([["5H_x000D_\nKD"], ["9S_x000D_"]])) == {"5H": 1, "KD": 1, "9S": 1}
    ((labels, _),) = read_shoes(saved([["name", "A", "T"], ["a_x0009_b_xD800_", 4, 9]]))
    assert labels == {"name": "a\tb?"}


def test_a_card_under_a_merged_cell_is_left_out():
    with pytest.warns(BaccaratNote, match="hidden under merged cells are left out: B1, A3"):
        cards = read_cards(saved([["5H", "KD"], ["9S", "4D"], ["AC", "7S"]], "A1:B1", "A2:A3"))
    assert cards == {"5H": 1, "9S": 1, "4D": 1, "7S": 1}


def test_hidden_rows_and_columns_count_with_a_note():
    with pytest.warns(BaccaratNote, match=r"hidden is read too \(column B, row 2\)"):
        assert len(read_cards(saved([["5H", "KD"], ["9S", "4D"]], hidden=[2, "B"]))) == 4


def test_a_hidden_group_of_columns_is_named_whole():
    book = saved([["5H", "KD", "9S"]], hidden=["B"], edit=(b'max="2"', b'max="3"'))
    with pytest.warns(BaccaratNote, match=r"\(column B to C\)"):
        assert len(read_cards(book)) == 3


def test_a_heading_merged_down_covers_no_value(recwarn):
    header = [["Hand", "Player", None, None, "Banker"], [None, 1, 2, 3, 1, 2, 3]]
    book = saved([*header, [1, "JH", "6H", None, "4D", "3C"]], "A1:A2", "B1:D1", "E1:G1")
    assert len(list(read_log(book))) == 1
    assert not [each for each in recwarn if "merged" in str(each.message)]


@pytest.mark.parametrize(
    "second", [[], [None, 1, 2, 3, 1, 2, 3], [None, *["Card 1", "Card 2", "Card 3"] * 2]]
)
def test_a_side_merged_over_its_cards(second):
    header = ["Hand", "Player", None, None, "Banker"]
    coups = [[1, "2D", "4C", None, "7D", "7C", "JC"], [2, "JH", "6H", None, "4D", "3C"]]
    log = read_log(saved([header, *filter(None, [second]), *coups], "B1:D1", "E1:G1"))
    assert [" ".join(map(str, coup.banker)) for coup in log] == ["7D 7C JC", "4D 3C"]
