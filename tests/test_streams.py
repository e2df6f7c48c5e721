"""`batch` and `replay`."""

import json
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from baccarat_exact import Shoe, batch, odds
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
    assert "'Faces' names no card" in run.result("batch -", input="A,10,Faces\n4,4,12").stderr
    assert "add up to 20" in run.result("batch -", input="A,T,Total\n4,16,21").stderr
    assert "one shoe" in run.result("replay -", input="Shuffle,player,banker\n1,9 K,2 2").stderr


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
        ("rank,count\nA,4\n9,8", "run down the side"),
        ("Aces,2s,3s,4s,5s,10s\n4,4,4,4,4,16", "10s could be all the tens"),
    ],
)
def test_a_bad_row_leaves_the_output_as_it_was(run, text, words):
    Path("out.csv").write_text("before")
    assert words in run.refusal("batch - -o out.csv", input=text)
    assert Path("out.csv").read_text() == "before"
    assert sorted(path.name for path in Path().iterdir()) == ["examples", "out.csv"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("player_cards,banker_cards,winner\nAS-10H-3D,7C-KC,B\n9H-QD,2S-2D,Player", ""),
        ('Player Cards;Banker Cards\n"[1,10,3]";"[7,13]"\n[9,12];[2,2]', ""),
        ("Monday\nplayer,banker\n♠A ♥10 ♦3,♣7 ♣K\n♥9 ♦Q,♠2 ♦2", ""),
        ("p1,p2,p3,b1,b2,b3\n1,0,3,7,0,\n9,0,,2,2,", ""),
        ("bcard1,bcard2,bcard3,pcard1,pcard2,pcard3\n7.0,0.0,,1,0,3.0\n2,2,,9,0,", ""),
        (
            "Punto,Banco\nA T 3,7 K\n9 Q,2 2",
            "--column player_cards=punto --column banker_cards=Banco",
        ),
        (
            '[{"player": ["A", "T", 3], "banker": [7, "K"]}, {"player": [9, 0], "banker": [2, 2]}]',
            "",
        ),
        ("A 7 T K 3 9 2 Q 2", ""),
        ("Cards dealt\nA 7\nT K\n3 9\n2 Q\n2", ""),
        ("n,card\n" + "\n".join(f"1,{card}" for card in "A7TK392Q2"), ""),
    ],
)
def test_log_layouts(run, text, options):
    rows = run.rows(f"replay - --bet tie {options}", input=text)
    assert evs(rows) == [ev(Shoe.of_decks(8)), ev(Shoe.of_decks(8).remove("A T 3 7 K"))]
    assert [(row["cards"], row["coup_winner"]) for row in rows] == [
        ("416", "banker"),
        ("411", "player"),
    ]


def test_burnt_cards_stay_unseen(run):
    (row,) = run.rows("replay - --burn --bet tie", input="2 5 5  9 9 K K")
    assert (evs([row]), row["net"]) == ([ev(Shoe.of_decks(8).remove("2"))], "8.0")


def test_a_new_shoe_starts_when_its_column_changes(run):
    rows = run.rows("replay examples/hand-log.csv --bet perfect-pair")
    assert [row["cards"] for row in rows] == ["416", "411", "407", "401", "416", "412"]
    assert evs(rows)[1] == ev(Shoe.of_decks(8).remove("2D 4C 7D 7C JC"), "perfect-pair")


@pytest.mark.parametrize("same", ["", "NaN", "-", "1.0", "\N{FULLWIDTH DIGIT ONE}"])
def test_a_blank_or_another_spelling_continues_the_shoe(run, same):
    log = f"shoe,player,banker\n1,9 K,2 2\n{same},9 K,2 2\n1,9 K,2 2"
    assert [row["cards"] for row in run.rows("replay - --bet tie", input=log)] == [
        "416",
        "412",
        "408",
    ]


def test_an_unfinished_coup_gets_a_note_with_its_row(run):
    notes = run.result("replay -", input="9 2 K 2\n5 5").stderr
    assert "row 2: the cards end 2 into a coup" in notes


def test_the_end_of_a_shoe_and_the_summary(run):
    result = json.loads(
        run("replay - --counts 9=4,T=5 --bet tie --format json", input="9 9 T T 9 9 T T")
    )
    first = ev(Shoe.of_counts("9=4,T=5"))
    assert evs(result["rows"]) == [first, None]
    (summary,) = result["summary"]
    assert (summary["coups"], summary["favourable"], summary["average_edge_exact"]) == (
        1,
        1,
        str(first),
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("player,banker\n9 K,2 2\nA 2,7 K", "row 3: Player must draw on 3"),
        ("player,banker\n9 K,2 2 5", "row 2: Banker may not draw"),
        ("player,banker\n6 K 2,2 2", "row 2: Player may not draw"),
        ("player,banker\n6 K,2 2", "row 2: Banker must draw on 4"),
        ("player,banker,result\n9 K,2 2,tie", "row 2: the result is player, not tie"),
        ("player,banker\n9S KS,9S KH", "row 2: cannot take 1 of 9S"),
        ("hand,winner\n1,B\n2,P", "cannot give a composition"),
        ("player,banker,winner\n7,5,P", "cannot give a composition"),
        ("BPPTBB", "cannot give a composition"),
        ("left,right\n9 K,2 2", "--column"),
    ],
)
def test_a_fault_in_a_log_names_its_row(run, text, words):
    assert words in run.refusal("replay - --decks 1", input=text)


def test_slow_rows_come_out_one_by_one(monkeypatch):
    module, counted = sys.modules[batch.__module__], []
    count_ways = module.count_ways
    monkeypatch.setattr(module, "count_ways", lambda *job: counted.append(job) or count_ways(*job))
    shoes = [Shoe.of_decks(1), Shoe.of_decks(1).remove("0")]
    list(batch(shoes, ["tie", "either-pair"]))
    assert counted == []
    next(batch(shoes, "perfect-pair"))
    assert len(counted) == 1


def test_no_digit_is_lost_from_a_very_long_fraction(run):
    line = "replay - --decks 1000000 --bet tie --tie-pays 20 --show summary"
    (summary,) = run.rows(line, input="9 2 K 2 " * 600)
    top, bottom = map(Decimal, summary["average_edge_exact"].split("/"))
    assert len(str(bottom)) > sys.get_int_max_str_digits() > 0
    assert float(top / bottom) == pytest.approx(float(summary["average_edge"]))
    long_label = f"id,A,T\n{'x' * 40_000},4,9"
    assert "at most 32,767" in run.refusal("batch - -o out.xlsx", input=long_label)
