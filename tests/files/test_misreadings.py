"""Files that could be misread, workbooks, streams and pipes."""

import csv
import gc
import io
import os
import shutil
import warnings

import pytest
from openpyxl import Workbook

from baccarat_exact import (
    BaccaratError,
    Shoe,
    read_bets,
    read_cards,
    read_rules,
    read_shoe,
    read_shoes,
)
from baccarat_exact.files import text
from baccarat_exact.files.tables import open_table
from support.samples import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

SAMPLES = ROOT / "tests" / "shoes"
LOG = "shoe,hand,p1,p2,p3,b1,b2,b3,value\n1,1,4,2,,K,3,5,10\n1,2,9,J,,6,A,,5\n"


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("removed.csv", "5=12 K=3"),
        ("removed-nohead.csv", "5=12 K=3"),
        ("numbered.txt", "5H 5C KD 9S 4D AC 7S 7H"),
        ("copies.csv", "A=4 2=4 3=4 5=2 7=6 9=1 K=12"),
    ],
)
def test_sample_lists(name, cards):
    assert Shoe.of_cards(read_cards(SAMPLES / name)) == Shoe.of_cards(cards)


def test_sample_batches():
    assert [shoe.size for _, shoe in read_shoes(SAMPLES / "joined.csv")] == [52, 51]
    assert [shoe.values for _, shoe in read_shoes(SAMPLES / "face-first.csv")] == [(16, *[4] * 9)]


def test_two_columns_that_could_be_the_counts(run):
    shutil.copy(SAMPLES / "count-remaining.csv", "shoe.csv")
    assert "'count' and 'remaining' could both be the counts; choose with --count-column" in (
        run.refusal("odds --shoe shoe.csv")
    )
    assert "(321 cards" in run("odds --shoe shoe.csv --count-column Remaining")
    assert read_shoe("shoe.csv", count_column=2).size == 416
    assert "did you mean 'remaining'" in run.refusal("odds --shoe shoe.csv --count-column remainig")


@pytest.mark.parametrize(
    ("cards", "column", "counts"),
    [
        ("5,2\nK,3", 2, {"5": 2, "K": 3}),
        ("5,2\nK,3", "none", {"5": 1, "2": 1, "K": 1, "3": 1}),
        ("2 5h\n4 KS", 1, {"5H": 2, "KS": 4}),
        ("1 5 K\n2 9 9", "none", {"A": 1, "5": 1, "K": 1, "2": 1, "9": 2}),
        ("1,1,5 K\n1,2,9 9", "none", {"A": 3, "5": 1, "K": 1, "2": 1, "9": 2}),
        ("card,luck\n5h,7\nKS,2", "luck", {"5H": 7, "KS": 2}),
        ("card,left\n5h,51\nKS,50\n5h,49", "none", {"5H": 2, "KS": 1}),
        ("card,removed,left\n5,2,30\nK,1,31", "removed", {"5": 2, "K": 1}),
    ],
)
def test_a_list_that_reads_both_ways_needs_the_option(cards, column, counts):
    with pytest.raises(BaccaratError, match="`count_column="):
        read_cards(io.StringIO(cards))
    assert read_cards(io.StringIO(cards), count_column=column) == counts


def test_ranks_in_the_plural(run):
    by_rank = Shoe.of_counts(dict.fromkeys("A23456789TJQK", 32))
    assert read_shoe(SAMPLES / "plural.csv") == by_rank
    counts = ",".join(f"{rank}s=32" for rank in "A23456789TJQK")
    assert Shoe.of_counts(counts) == by_rank
    assert str(by_rank) in run(f"odds --counts {counts}")
    assert Shoe.of_counts("5's=4,Aces=3") == Shoe.of_counts("5=4,A=3")
    assert Shoe.of_counts(counts.upper()).counts["KS"] == 32
    assert Shoe.of_decks(1).set(counts.replace("32", "0")).size == 39
    assert "read as spades" in run.result("odds --counts As=4,5s=4").stderr


def test_a_hand_log_as_the_cards_to_remove():
    assert Shoe.of_cards(read_cards(io.StringIO(LOG))) == Shoe.of_cards("4 2 K 3 5 9 J 6 A")
    with pytest.raises(BaccaratError, match="a hand log of 2 shoes"):
        read_cards(io.StringIO(LOG.replace("\n1,2,", "\n2,1,")))
    with pytest.raises(BaccaratError, match="unknown card 'BBPB'"):
        read_cards(io.StringIO("BBPB\nPPTB"))


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")


def test_formulas_that_were_never_calculated(run):
    with pytest.raises(BaccaratError, match=r"cell B11 is a formula .* open the file"):
        read_shoe(SAMPLES / "formulas-as-zero.xlsx")
    with pytest.raises(BaccaratError, match="cell A3 is a formula"):
        list(read_shoes(SAMPLES / "formulas-unsaved.xlsx"))
    workbook(sums=[["=1+1"]], shoe=[["A", 4], [5, 3], ["K", 9], ["Total", "=SUM(B1:B3)"]])
    assert read_shoe("book.xlsx") == Shoe.of_counts("A=4,5=3,K=9")


def test_every_reader_takes_a_sheet(run):
    workbook(
        early=[["A", "K"], [4, 9]],
        late=[["A", "K"], [3, 5]],
        gone=[["5h"], ["KS"]],
        log=[["player", "banker"], ["9 K", "2 2"]],
    )
    assert "choose with --sheet" in run.refusal("odds --shoe book.xlsx")
    assert "did you mean 'late'" in run.refusal("odds --shoe book.xlsx --sheet lat")
    assert "A=3 K=5" in run("odds --shoe book.xlsx --sheet Late")
    assert "less 5H KS" in run("odds --remove-file book.xlsx --sheet gone")
    assert run.rows("batch book.xlsx --sheet early")[0]["cards"] == "13"
    assert run.rows("replay book.xlsx --sheet log")[0]["cards"] == "416"


def test_any_label_stays_in_its_cell():
    limit, labels = csv.field_size_limit(), ["a\u2028b", "c\vd\x85e", "f," * 100_000]
    table = f'name,A,T\n{labels[0]},4,9\n{labels[1]},4,9\n"{labels[2]}",4,9'
    assert [row["name"] for row, _ in read_shoes(io.BytesIO(table.encode()))] == labels
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize(
    ("read", "name"),
    [
        (read_shoe, "shoe.csv"),
        (read_cards, "dealt.txt"),
        (lambda source: list(read_shoes(source)), "compositions.csv"),
        (read_bets, "red-eight.toml"),
        (read_rules, "seven-up.toml"),
    ],
)
def test_a_stream_is_read_like_its_file_and_only_the_file_is_closed(read, name):
    path = ROOT / "examples" / name
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ResourceWarning)
        expected = read(path)
        gc.collect(0)
    assert not caught
    with open(path, "rb") as binary, open(path, encoding="utf-8") as written:
        assert read(binary) == read(written) == expected
        assert not binary.closed
        assert not written.closed
    with pytest.raises(BaccaratError, match="closed"):
        read(binary)


@pytest.mark.parametrize(
    "line",
    [
        "odds --shoe - --remove-file -",
        "odds --remove-file - --remove-file -",
        "batch - --rules -",
        "replay - --bet-file -",
    ],
)
def test_standard_input_is_named_once(run, line):
    assert "both name standard input" in run.refusal(line, input="A,T\n4,9")


def test_rows_come_from_a_pipe_as_they_arrive(monkeypatch):
    monkeypatch.setattr(text, "PATIENCE", 0)
    out, into = os.pipe()
    os.write(into, b"a;b\r\n1;2\r\n")
    with open(out, "rb") as pipe, open_table(pipe, len, enough=lambda rows: rows[1:]) as table:
        rows = iter(table)
        assert (next(rows), table.waiting()) == ((1, ["a", "b"]), False)
        assert (next(rows), table.waiting()) == ((2, ["1", "2"]), True)
        os.write(into, b"\n3;")
        assert table.waiting()
        os.write(into, b"4\n")
        assert (table.waiting(), next(rows)) == (False, (4, ["3", "4"]))
        os.close(into)
        assert (table.waiting(), list(rows)) == (False, [])
