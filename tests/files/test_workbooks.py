"""A workbook is read as a spreadsheet shows it."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from baccarat_exact import BaccaratError, BaccaratNote, Shoe, read_cards, read_log, read_shoe
from baccarat_exact.files.header import TableKind
from baccarat_exact.files.table import open_table
from support.samples import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

COUNTS = [["rank", "count"], ["A", 4], [5, 3], ["K", 9]]


def saved(rows, *merged, hidden=(), formats=(), edit=(b"", b""), **other_sheets):
    """Save a workbook. Its merged cells keep what they cover, as some programs leave it."""
    book, packed, edited = Workbook(), io.BytesIO(), io.BytesIO()
    sheet = book.active
    for name, table in {sheet.title: rows, **other_sheets}.items():
        each = book[name] if name in book else book.create_sheet(name)
        for row in table:
            each.append(row)
    for span in merged:
        sheet.merged_cells.add(span)
    for number in hidden:
        sheet.row_dimensions[number].hidden = True
    for cell, number_format in formats:
        sheet[cell].number_format = number_format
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


@pytest.mark.parametrize(
    ("number_format", "text"),
    [
        ('"$"#,##0', "-$40"),
        ("[$€-407]#,##0.00", "-€40"),
        ('"HK$"0', "-HK$40"),
        ('#,##0 "MOP"', "-MOP 40"),
        ("[$-409]#,##0_$;[RED]-0", "-40"),
        ("GENERAL", "-40"),
    ],
)
def test_a_number_shows_its_currency(number_format, text):
    kind = TableKind({"net": "net"}, is_header=lambda cells, roles: roles)
    with open_table(saved([["net"], [-40]], formats=[("A2", number_format)]), kind) as table:
        assert list(table) == [(2, [text])]


def test_a_merged_label_or_title_stands_in_each_cell():
    rows = [["Cards"], ["suit", "rank", "count"], ["S", "A", 1], [None, "K", 3], ["H", "A", 2]]
    book = saved([*rows, ["Total", None, 6]], "A1:C1", "A3:A4", "A6:B6")
    assert read_shoe(book) == Shoe.of_counts("AS=1,KS=3,AH=2")


def test_a_merged_heading_over_the_suits():
    book = saved([["rank", "Suit"], [None, "S", "H"], ["A", 1, 2]], "A1:A2", "B1:C1")
    assert read_shoe(book) == Shoe.of_counts("AS=1,AH=2")


@pytest.mark.parametrize(
    ("read", "rows", "span"),
    [
        (read_shoe, COUNTS, "B2:B3"),
        (read_shoe, COUNTS[1:], "B1:B2"),
        (read_shoe, [["A", "5", "K"], [4, None, 9]], "A2:B2"),
        (read_shoe, [["A", "5", "K"], [4]], "A2:C2"),
        (read_cards, [["card"], ["5H"], [None], ["KD"]], "A2:A3"),
        (read_cards, [["5H", "KD"], ["9S", "4D"]], "A1:B1"),
    ],
)
def test_a_merged_count_or_card_is_refused(read, rows, span):
    with pytest.raises(BaccaratError, match="merged over several cells"):
        read(saved(rows, span))


@pytest.mark.parametrize(
    "second", [[], [None, 1, 2, 3, 1, 2, 3], [None, *["Card 1", "Card 2", "Card 3"] * 2]]
)
def test_a_side_merged_over_its_cards(second):
    header = ["Hand", "Player", None, None, "Banker"]
    coups = [[1, "2D", "4C", None, "7D", "7C", "JC"], [2, "JH", "6H", None, "4D", "3C"]]
    log = read_log(saved([header, *filter(None, [second]), *coups], "B1:D1", "E1:G1"))
    assert [" ".join(map(str, coup.banker)) for coup in log] == ["7D 7C JC", "4D 3C"]


def test_hidden_rows_are_read_or_skipped_as_the_user_says(run):
    Path("s.xlsx").write_bytes(saved(COUNTS, hidden=[3, 9]).getvalue())
    assert "row 3 is hidden; add --hidden-rows skip" in run.refusal("odds --shoe s.xlsx")
    assert "(16 cards" in run("odds --shoe s.xlsx --hidden-rows read")
    with pytest.warns(BaccaratNote, match="hidden rows that are left out: 1"):
        assert read_shoe("s.xlsx", hidden_rows="skip") == Shoe.of_counts("A=4,K=9")


def test_formulas_that_were_never_calculated():
    for name, cell in [("formulas-as-zero", "B11"), ("formulas-unsaved", "A3")]:
        with pytest.raises(BaccaratError, match=rf"cell {cell} is a formula .* open the file"):
            read_shoe(ROOT / "tests" / "shoes" / f"{name}.xlsx")
    book = saved([["=1+1"]], shoe=[*COUNTS[1:], ["Total", "=SUM(B1:B3)"]])
    assert read_shoe(book) == Shoe.of_counts("A=4,5=3,K=9")
    book = saved([["A", "K", "Total"], [4, 9, "=A2+B2"]])
    assert read_shoe(book) == Shoe.of_counts("A=4,K=9")


@pytest.mark.parametrize("counts", [COUNTS, COUNTS[1:]])
def test_the_only_sheet_with_a_table_is_read(counts):
    with pytest.warns(BaccaratNote, match="sheets that are left out: 'Sheet'"):
        assert read_shoe(saved([["Notes on the shoe"]], counts=counts)).size == 16


def test_a_sheet_is_chosen_by_name(run):
    book = saved([["A", "K"], [4, 9]], late=COUNTS, gone=[["5h"], ["KS"]])
    Path("book.xlsx").write_bytes(book.getvalue())
    assert "--sheet: 'Sheet', 'late'" in run.refusal("odds --shoe book.xlsx")
    assert "did you mean 'late'" in run.refusal("odds --shoe book.xlsx --sheet lat")
    assert "(16 cards" in run("odds --shoe book.xlsx --sheet Late")
    assert "(414 cards" in run("odds --remove-file book.xlsx --sheet gone")


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_a_damaged_or_old_workbook_is_refused(start):
    with pytest.raises(BaccaratError, match="not a valid xlsx file"):
        read_shoe(io.BytesIO(start + b" broken"))
