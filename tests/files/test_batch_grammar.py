"""These tests check which tables are read as a batch of shoes, and which are refused."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from baccarat_exact import Shoe, read_shoes
from baccarat_exact.files import batches
from support.samples import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

SHOES = [Shoe.of_counts("A=4,5=3,T=9"), Shoe.of_counts("A=1,5=2,T=7")]
BY_ROW = "name,A,5,T\nx,4,3,9\ny,1,2,7\n"
BY_COLUMN = "card,x,y\nA,4,1\n5,3,2\nT,9,7\n"
DIGITS = "1,2,3,4,5,6,7,8,9,10"


def read(text, **options):
    return list(read_shoes(io.StringIO(text), **options))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (BY_ROW, {}),
        ("name,0,1,2,3,4,5,6,7,8,9\nx,9,4,0,0,0,3,0,0,0,0\ny,7,1,0,0,0,2,0,0,0,0", {}),
        ("Late shoes\n\nname;ace;5;T;\nx;4.0;3;9;\n;;;;\n# checked\ny;1;2;7;", {}),
        ("name,A,5,10/J/Q/K\nx,4,3,9\nname,A,5,10/J/Q/K\ny,1,2,7", {}),
        ("count_A,count_5,count_10,Faces,name\n4,3,2,7,x\n1,2,7,0,y\n5,5,9,7,Total", {}),
        ("name\tAS\tAH\t5D\tKC\nx\t1\t3\t3\t9\ny\t0\t1\t2\t7", {}),
        ('{"name": "x", "A": 4, "5": 3, "J": 9}\n{"name": "y", "A": 1, "5": 2, "J": 7}', {}),
        (
            '[{"name":"x","counts":{"A":4,"5":3,"T":9}},{"name":"y","counts":{"A":1,"5":2,"T":7}}]',
            {},
        ),
        (f"{BY_ROW}Total,5,5,16", {}),
        (f"{BY_ROW}Total:,,,", {}),
        ("name,A,5,T,Cards\nx,4,3,9,16\ny,1,2,7,10\nTotal,5,5,16,26", {}),
        ("name,A,5,T,total\nx,4,3,9,1\ny,1,2,7,1", {"total": ""}),
        ("name,Eins,5,T\nx,4,3,9\ny,1,2,7", {"A": "eins"}),
        ("name,p,q,r\nx,4,3,9\ny,1,2,7", {"A": 2, "5": "q", "T": "r"}),
        ("name,A,5,T,K\nx,4,3,9,1\ny,1,2,7,1", {"label": "K"}),
        ("name,A,5,T,K\nx,4,3,9,1\ny,1,2,7,1", {"K": ""}),
        ("name,A,id,5,T\nx,4,1,3,9\ny,1,2,2,7", {"label": "id"}),
        ("name,A,5,10,V,D,R\nx,4,3,3,1,2,3\ny,1,2,7,0,0,0", {"J": "V", "Q": "D", "K": "R"}),
        ("rank,name,A,5,T\n1,x,4,3,9\n2,y,1,2,7", {"card": ""}),
        (BY_COLUMN, {}),
        ("Monday\nCard;x;y;Total\nA;4;1;5\n5;3;2;5\nT;9;7;16\nTotal;16;10;26", {}),
        ("rank,value,x,y,decks,\nA,1,4,1,8\n5,5,3,2,8\nK,0,9,7,8", {}),
        ("card,x,y\nAS,4,1\n5H,3,2\nK♦,9,7", {}),
        ("card,x,remark,y\nA,4,ok,1\n5,3,,2\nT,9,ok,7", {"label": "remark"}),
        (f"{BY_COLUMN}Total,1,1", {"total": ""}),
        ("Karte,x,y\nA,4,1\n5,3,2\nT,9,7", {"card": "Karte"}),
    ],
)
def test_each_layout_gives_the_same_two_shoes(text, columns):
    found = [(labels["name"], shoe.values) for labels, shoe in read(text, columns=columns)]
    assert found == [("x", SHOES[0].values), ("y", SHOES[1].values)]


def test_a_shoe_to_a_column_gives_what_a_shoe_to_a_row_gives(run):
    by_column = run.rows(f"batch {ROOT / 'tests/batches/shoe-per-column.csv'}")
    assert by_column == run.rows("batch examples/compositions.csv")[:6]


def test_a_row_of_totals_under_the_shoes_adds_no_label():
    assert read(f"{BY_COLUMN}Total,16,10") == read(BY_ROW)


def test_only_the_label_total_keeps_a_row_from_being_a_shoe():
    assert [shoe.size for _, shoe in read("A,T\n4,16\n8,32\n12,48")] == [20, 40, 60]
    assert [shoe.size for _, shoe in read("name,A,T\nmin,4,16\nmax,8,32")] == [20, 40]
    assert [shoe.size for _, shoe in read("A,T\n4,16\n8,32\nTotal,48")] == [20, 40]


def test_columns_can_be_named_by_number_where_there_is_no_header():
    by_row = read("x,4,3,9\ny,1,2,7", columns={"A": 2, "5": 3, "T": 4})
    assert by_row == [({"column_1": "x"}, SHOES[0]), ({"column_1": "y"}, SHOES[1])]
    by_column = read("A,4,1\n5,3,2\nT,9,7", columns={"card": 1})
    assert by_column == [({"name": ""}, shoe) for shoe in SHOES]


def test_tens_says_that_three_columns_after_the_tens_are_labels():
    text = "A,5,T,name,day,table\n4,3,9,x,1,7\n1,2,7,y,2,7"
    assert [shoe for _, shoe in read(text, tens="value")] == SHOES


def test_labels_get_distinct_names():
    ((labels, _),) = read(",id,id,A,T,\n0,a,b,4,9,")
    assert labels == {"column_1": "0", "id": "a", "id_3": "b"}


def test_what_is_left_out_gets_a_note(run):
    notes = run.result("batch - tie", input="A,T,Rest\n4,16,x\n4,16,Total").stderr
    assert "left out of the counts: 'Rest'" in notes
    assert "row 3 is left out" in notes


def test_a_workbook_takes_a_sheet_and_hidden_rows(run):
    book = Workbook()
    for sheet in (book.active, book.create_sheet("late")):
        for row in csv.reader(io.StringIO(BY_ROW)):
            sheet.append(row)
    sheet.row_dimensions[2].hidden = True
    book.save("shoes.xlsx")
    assert "--sheet" in run.refusal("batch shoes.xlsx")
    assert "--hidden-rows" in run.refusal("batch shoes.xlsx --sheet late")
    rows = run.rows("batch shoes.xlsx tie --sheet late --hidden-rows skip")
    assert [row["name"] for row in rows] == ["y"]


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("commission,A,T\n4%,4,9\n4%,4,9", "--commission 4%"),
        ("commission,A,T\n5%,4,9\n4%,4,9", "--column commission="),
        ("Tie pays: 9\nA,T\n4,9", "--tie-pays 9"),
        ("decks,A,T\n8,32,128\n1,32,128", "--column decks="),
        ("Decks: 1\nA,T\n4,9\n32,128", "--column decks="),
    ],
)
def test_a_stated_setting_must_agree_or_be_set_aside(run, text, flags):
    assert "set it aside with --column" in run.refusal("batch -", input=text)
    assert run.rows(f"batch - {flags}", input=text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A,T\n4,9\n4,x", "row 3, count of 'T': 'x' is not a whole number"),
        ("A,T\n4,9\n4,", "row 3, count of 'T': an empty cell"),
        ("A,T\n4,9\n2,3", "row 3: the shoe holds 5 cards"),
        (f"A,T\n4,9\n2,{10**20}", "row 3: the shoe is too large"),
        ("A,T\n4,9\n4,9,1", "row 3 has more cells"),
        ("32,32,32\n4,4,4", "no header labels the counts"),
        ("A,Z,3,T\n4,4,4,4", "no column counts 2, and column 2, 'Z', could"),
        ("A,,3,T\n4,4,4,4", "no column counts 2, and column 2"),
        ("Ass,2,3,4,5,6,7,8,9,T\n4,4,4,4,4,4,4,4,4,16", "no column counts A"),
        ("A,2,3,4,5,6,7,8,9,Zehn\n4,4,4,4,4,4,4,4,4,16", "--column label=10"),
        (f"{DIGITS},V,D,R\n{DIGITS},4,4,4", "'V', 'D', 'R' could be J, Q and K"),
        ("A,A,T\n4,4,4", "given twice"),
        ("A,T\n", "no shoes; add a row"),
        ("A,T,Total\n4,16,21", "row 2 holds 20 cards, but states a total of 21"),
        (f"{BY_ROW}Total,6,5,16", "row 4 is a total, but the counts before it add up to 5, 5, 16"),
        ("name,A,T\nx,4,9\nSum,4,9\ny,1,7\nSum,1,7", "row 5 is a total"),
        (f"{BY_ROW}Average,2.5,2.5,8", "row 4, count of 'A'"),
        (f"{BY_ROW}Checked", "row 4, count of 'A'"),
        ("0,1,2,3,4,5,6,7,8,9\n4,4,4,4,4,4,4,4,4,16", "head the aces A"),
        (f"card,{DIGITS}\nA,{DIGITS}", "--column card= if they are cards, or else --column card=1"),
        ("card,x\n", "no header labels the counts"),
        (f"{BY_COLUMN}Joker,2,2", "row 5: 'Joker' is not a card"),
        (f"{BY_COLUMN}9,2,x", "column 3 (if it is not a shoe, add --column label=3), count of '9'"),
        (f"{BY_COLUMN}Total,16,11", "column 3 holds 10 cards, but states a total of 11"),
    ],
)
def test_a_fault_is_named_and_leaves_the_output_as_it_was(run, text, words):
    Path("out.csv").write_text("before")
    assert words in run.refusal("batch - -o out.csv", input=text)
    assert Path("out.csv").read_text() == "before"
    assert sorted(path.name for path in Path().iterdir()) == ["examples", "out.csv"]


@st.composite
def valid_batches(draw):
    """Return a valid batch as text, with the name and the counts of each of its shoes."""
    cards = draw(st.sampled_from(["A23456789T", "A23456789TJQK", ["AH", "5D", "5C", "KS"]]))
    cards = draw(st.permutations(cards))
    counts = st.lists(st.integers(0, 40), min_size=len(cards), max_size=len(cards))
    shoes = draw(st.lists(counts, min_size=1, max_size=5))
    names = [draw(st.sampled_from(["shoe ", "late, ", "é;", "max "])) + str(at) for at in range(5)]
    grid = [["name", *cards], *([name, *row] for name, row in zip(names, shoes, strict=False))]
    layout = draw(st.sampled_from(["rows", "columns", "json"]))
    if draw(st.booleans()):
        grid.append(["Total", *map(sum, zip(*shoes, strict=True))])
    if draw(st.booleans()):
        grid = [[*grid[0], "Total"], *([*row, sum(row[1:])] for row in grid[1:])]
    expected = [
        (name, Shoe.of_counts(dict(zip(cards, row, strict=True))).values)
        for name, row in zip(names, shoes, strict=False)
    ]
    if layout == "json":
        return json.dumps([dict(zip(grid[0], row, strict=True)) for row in grid[1:]]), expected
    if layout == "columns":
        grid[0][0] = draw(st.sampled_from(["card", "Rank"]))
        grid = list(zip(*grid, strict=True))
    text = io.StringIO(draw(st.sampled_from(["", "Table 7\n", "\n# counted by hand\n"])))
    text.seek(0, io.SEEK_END)
    separator, ending = draw(st.sampled_from(",;\t|")), draw(st.sampled_from(["\n", "\r\n\r\n"]))
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(grid)
    return text.getvalue(), expected


@settings(max_examples=80)
@given(valid_batches())
def test_a_valid_batch_is_never_refused(case):
    text, expected = case
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batches, "SHOES_AT_ONCE", 2)
        assert [(labels["name"], shoe.values) for labels, shoe in read(text)] == expected
