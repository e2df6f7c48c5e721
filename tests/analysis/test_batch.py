"""`batch`."""

import io
import json
from fractions import Fraction
from pathlib import Path

import pytest

from baccarat_exact import BaccaratNote, Shoe, odds, read_shoes
from baccarat_exact.output import for_readers


def ev(shoe, bet="tie"):
    return odds(shoe, bet)[bet].ev


def evs(rows):
    return [Fraction(row["ev_exact"]) if row["ev_exact"] else None for row in rows]


def test_batch_gives_what_odds_gives(run):
    batch = run.rows("batch examples/compositions.csv --fields all")[:3]
    for ours, theirs in zip(batch, run.rows("odds"), strict=True):
        assert (ours.pop("name"), ours.pop("cards")) == ("fresh", "416")
        assert ours.items() <= theirs.items()


@pytest.mark.parametrize(
    "text",
    [
        "id,0,1,2,3,4,5,6,7,8,9\nx,9,4,0,0,0,3,0,0,0,0",
        "Late shoes\n\nID;ace;5;T\nx;4.0;3;9\nTotal;4;3;9",
        "id,A,5,10/J/Q/K\nx,4,3,9",
        '[{"id": "x", "counts": {"A": 4, "5": 3, "T": 9}}]',
        "id\tAS\tAH\t5D\tKC\nx\t1\t3\t3\t9",
        '{"id": "x", "A": 4, "5": 3, "J": 9}\n',
    ],
)
def test_batch_layouts(run, text):
    assert evs(run.rows("batch - --bet tie", input=text)) == [ev(Shoe.of_counts("A=4,5=3,T=9"))]


def test_batch_streams_past_a_chunk_and_other_formats_have_a_limit(run, monkeypatch):
    text = "A,7,T\n" + "".join(f"{row},3,9\n" for row in range(3100))
    rows = json.loads(run("batch - --bet tie --format json", input=text))["rows"]
    assert len(rows) == 3100
    assert evs(rows[-1:]) == [ev(Shoe.of_counts("A=3099,7=3,T=9"))]
    monkeypatch.setattr(for_readers, "MAX_ROWS", 2)
    assert "at most 2 rows" in run.refusal("batch examples/compositions.csv")


def test_doubtful_columns_get_a_note(run):
    assert "'Rest' names no card" in run.result("batch -", input="A,10,Rest\n4,16,12").stderr
    assert "add up to 20" in run.result("batch -", input="A,T,Total\n4,16,21").stderr
    assert "one shoe" in run.result("replay -", input="Shuffle,player,banker\n1,9 K,2 2").stderr


ROWS = "3,1,4,1,5,9\n2,7,1,8,2,8\n"
NAMED = "name,A,2,3,4,5,T\nx,3,1,4,1,5,9\ny,2,7,1,8,2,8\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"A,2,3,4,5,T\n{ROWS}5,8,5,9,7,17", "row 4 is the sum of the rows above"),
        (f"A,2E+00,3.00E+00,4,5,1E+01\n{ROWS}ace,2,3,4,5,10", "row 4 repeats the header"),
        (f"{NAMED},5,8,5,9,7,17", "row 4 is the sum"),
        (f"{NAMED}Both,5,8,5,9,7,17", "row 4 is the sum"),
        (f"{NAMED}Average,2.5,4,2.5,4.5,3.5,8.5", "row 4 is an average"),
        (f"{NAMED}Mean,3,4,3,5,4,9\nMax,3,7,4,8,5,9", "row 5 is a maximum"),
        (f"{NAMED}Total,6,8,5,9,7,17", "row 4 is not the sum of the rows above"),
        (f"Monday\n{NAMED}Checked", "titles or remarks: 1"),
    ],
)
def test_rows_that_are_no_shoes_are_named_and_left_out(run, text, words):
    result = run.result("batch - --bet tie --format json", input=text)
    assert [row["cards"] for row in json.loads(result.stdout)["rows"]] == [23, 28]
    assert words in result.stderr


def test_shoes_that_only_look_like_summaries_are_kept(run):
    for text in (
        "decks,A,T\n1,4,16\n2,8,32\n3,12,48",
        "name,A,T\nmin,4,16\naverage,8,32\nmax,12,48",
        "A,T\n4,16\n8,32\n12,48\n16,64",
    ):
        rows = run.rows("batch - --bet tie", input=text)
        assert [row["cards"] for row in rows[:3]] == ["20", "40", "60"]


def test_a_sum_is_found_after_any_number_of_rows():
    rows = [(row, 1, row % 7, 3, 4, 9) for row in range(2_500)]
    rows.append(tuple(map(sum, zip(*rows, strict=True))))
    text = "A,2,3,4,5,T\n" + "\n".join(",".join(map(str, row)) for row in rows)
    with pytest.warns(BaccaratNote):
        assert len(list(read_shoes(io.StringIO(text)))) == 2_500


def test_labels_stay_text_and_give_way_to_our_fields(run):
    text = '=head,ev,A,T\n=1+1,-5,4,9\n@x,+a,4,9\n"a,""b",-,4,9'
    rows = run.rows("batch - --bet tie", input=text)
    assert [row["'=head"] for row in rows] == ["'=1+1", "'@x", 'a,"b']
    assert [row["input_ev"] for row in rows] == ["-5", "'+a", "'-"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A,T\n4,9\n4,x", "row 3: column 'T': 'x' is not a whole number"),
        ("A,T\n4,9\n2,3", "row 3: the shoe holds 5 cards"),
        ("A,T\n4,9\n4,9,1", "row 3 has more cells"),
        ("32,32,32\n4,4,4", "no header labels the counts"),
        ("A,Z,3\n4,4,4", "'Z' stands among the counts"),
        ("A,T\n", "no rows"),
        ("A,T\n4,16\n8,32\n12,48", "row 4 could be a shoe, or the sum"),
        ("Bilder,A,2,10\n12,4,4,4", "'Bilder' could be the jacks, queens and kings"),
        ("0,1,2,3,4,5,6,7,8,9\n9,4,4,4,4,4,4,4,4,4\n1,2,3,4,5,6,7,8,9,0", "in another order"),
        ("rank,count\nA,4\n9,8", "run down the side"),
        ("ACES,2S,3S,4S,5S,10S\n4,4,4,4,4,16", "10s could be all the tens"),
    ],
)
def test_a_bad_row_leaves_the_output_as_it_was(run, text, words):
    Path("out.csv").write_text("before")
    assert words in run.refusal("batch - -o out.csv", input=text)
    assert Path("out.csv").read_text() == "before"
    assert sorted(path.name for path in Path().iterdir()) == ["examples", "out.csv"]
