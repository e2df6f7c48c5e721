"""Each table of counts gives the right shoe, or is refused with its cause and its fix."""

import io
import json

import pandas
import pytest

from baccarat_exact import BaccaratError, BaccaratNote, Shoe, read_shoe
from support.samples import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

SAMPLES = ROOT / "tests" / "shoes"
RANKS, CARDS, VALUES = "A=4,5=3,K=9", "AS=1,AH=2,KS=3,KH=4", "A=4,5=3,0=9"
BY_RANK = {"A": 4, "5": 3, "K": 9}
ONE_DECK = dict.fromkeys("A23456789", 4) | {"T": 16}


def read(text, **columns):
    """Read a table that is written as JSON data, or as text with a slash for each line end."""
    text = text.replace("/", "\n") if isinstance(text, str) else json.dumps(text)
    return read_shoe(io.StringIO(text), columns=columns)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("rank,count/A,4/5,3/K,9", RANKS),
        ("a;4/5;3/king;9", RANKS),
        ("A   4/5   3/K   9", RANKS),
        ("rank count/A 4/5 3/K 9", RANKS),
        ("kind,stock/A,4/5,3/K,9", RANKS),
        ("Note\tCount\tRank/few\t4\tA/\t3.0\t5/\t9\t13", RANKS),
        ("id,rank,stock,note/1,A,4,x/2,5,3,/3,K,9,y", RANKS),
        ("rank,value,count/A,1,4/5,5,3/K,0,9", RANKS),
        (",rank,count/0,A,4/1,5,3/2,K,9", RANKS),
        ("rank,dealt,remaining/A,1,4/5,1,3/K,0,9", RANKS),
        ("Shoe 3, left//Card,Left/,/A,4/5,3/K,9/Total,16", RANKS),
        ("Cards/Count of each card/rank,count/A,4/# five/5,3/rank,count/K,9", RANKS),
        ("Audit/Decks:,8/Rank,Count/A,4/5,3/K,9/合计,16", RANKS),
        ("Decks:,8/A,4/5,3/K,9", RANKS),
        ("sep=^/Karte^Anzahl/A^4,0/5^3/K^9", RANKS),
        ("| rank | count |/|---|--:|/| A | 4 |/| 5 | 3 |/| K | 9 |", RANKS),
        ("A,5,K/4,3,9", RANKS),
        ("A 5 K/4 3 9", RANKS),
        ("count_A,count_5,count_K/4,3,9", RANKS),
        ("Rank,A,5,K/Count,4,3,9", RANKS),
        ("My shoe/name,A,5,K,total/late,4,3,9,16", RANKS),
        ("A,5,K,Faces/4,3,9,9", RANKS),
        ("A=4, 5=3, K=9", RANKS),
        ("Late shoe/A: 4/5: 3/king: 9", RANKS),
        (",0/A,4/5,3/K,9", RANKS),
        (",A,5,K/0,4,3,9", RANKS),
        ("rank,value/A,4/5,3/K,9", RANKS),
        ("label,value/A,4/5,3/K,9", RANKS),
        ("key,value/A,4/5,3/K,9", RANKS),
        ("index,count/A,4/5,3/K,9", RANKS),
        ("rank,shoe/A,4/5,3/K,9", RANKS),
        ("rank,count/A,4/5,3/K,9/,16/Decks: 1", RANKS),
        ({"rank": ["A", "5", "K"], "count": [4, 3, 9]}, RANKS),
        ({card: {"count": n} for card, n in BY_RANK.items()}, RANKS),
        ({"A": {"S": 1, "H": 2}, "K": {"S": 3, "H": 4}}, CARDS),
        ({"spades": {"A": 1, "K": 3}, "hearts": {"A": 2, "K": 4}}, CARDS),
        ({"K": 7}, "K=7"),
        (BY_RANK, RANKS),
        ({"A": 4, "5": 3}, "A=4,5=3"),
        ({"counts": BY_RANK}, RANKS),
        ({"title": "x", "counts": BY_RANK}, RANKS),
        ({"name": "x", "rows": [{"card": card, "n": n} for card, n in BY_RANK.items()]}, RANKS),
        ([{"rank": card, "count": n} for card, n in BY_RANK.items()], RANKS),
        (list(BY_RANK.items()), RANKS),
        ("A=4/5=3", "A=4,5=3"),
        ({"counts": BY_RANK, "version": 2, "decks": "some"}, RANKS),
        ("2,3,4/1,0,7", "2=1,4=7"),
        ("Point value,Cards/1,4/5,3/0,9", VALUES),
        ("Count,Points/4,1/3,5/9,0", VALUES),
        ("1,4/5,3/0,9", VALUES),
        ("rank,count/A,4/5,3/10,2/Faces,7", VALUES),
        ("Face,A,5,10/7,4,3,2", VALUES),
        ("rank,S,H,Total/A,1,2,3/K,3,4,7/Total,4,6,10", CARDS),
        ("Counts/,A,K/♠,1,3/♥,2,4", CARDS),
        ("hearts,spades,rank/2,1,A/4,3,K", CARDS),
        ("suit,rank,count/S,A,1/H,A,2/S,K,3/H,K,4", CARDS),
        ("card,rank,suit,count/AS,A,S,1/AH,A,H,2/KS,K,S,3/KH,K,H,4", CARDS),
        ("A,S,1/A,H,2/K,S,3/K,H,4", CARDS),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_has_one_meaning_needs_no_option(text, counts):
    assert read(text) == Shoe.of_counts(counts)


@pytest.mark.parametrize(
    ("text", "advice", "columns"),
    [
        ("rank,count,remaining/A,9,4/5,9,3/K,9,9", '"count": "remaining"', {"count": "Remaining"}),
        ("rank,count,Cards left/A,9,4/5,9,3/K,9,9", '"count": 3}` for', {"count": 3}),
        ("rank,early,late/A,9,4/5,9,3/K,9,9", '"count": "late"', {"count": "late"}),
        ("rank,value,stock/A,1,4/5,5,3/K,0,9", '"count": "stock"', {"count": "stock"}),
        ("rank,stock,share/A,4,0.2/5,3,0.2/K,9,0.6", '"count": "stock"', {"count": "stock"}),
        ("rank,dealt/A,4/5,3/K,9", '"count": "dealt"', {"count": "dealt"}),
        ("rank,count,dealt/A,4,1/5,3,1/K,9,1", '"dealt": ""', {"dealt": ""}),
        ("A,5,K,burned/4,3,9,2", '"dealt": ""', {"dealt": ""}),
        ("A,9,4/5,9,3/K,9,9", "unknown card|second shoe", {"card": 1, "count": 3}),
        ("old,new,count/2,A,4/Q,5,3/J,K,9", '"card": "new"', {"card": "new"}),
    ],
)
def test_what_has_two_meanings_is_settled_by_the_option_advised(text, advice, columns):
    with pytest.raises(BaccaratError, match=advice):
        read(text)
    assert read(text, **columns) == Shoe.of_counts(RANKS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "there are no counts"),
        ("4,4,4,4,4,4,4,4,4,16", "no labels"),
        ("32/32/128", "no labels"),
        ([4, 4, 4, 16], "no labels"),
        ("4,A/3,5/9,K", "2 rows are faulty"),
        ("rank,count/A,4/K,9/Checked", "row 4: unknown card 'Checked'"),
        ({"name": "x", "data": list(BY_RANK.items())}, "a list of lists"),
        ("A,4,ok/5,3,ok/K,9,ok", "the columns have no headings"),
        ("A,2/3,4", "across or down"),
        ("0,1,2,3,4,5,6,7,8,9/4,4,4,4,4,4,4,4,4,16", "could be card values or column numbers"),
        ("Rank,A,2,3,4,5,6,7,8,9,T/Value,1,2,3,4,5,6,7,8,9,0", "point values"),
        ("rank,value/A,1/5,5/K,0", "point values"),
        ("A,4/5,-3/K,9", "row 2: 5: the count '-3' is negative"),
        ("rank,count/A,4/5,/K,9", "row 3: 5: an empty cell"),
        ("X,4/5,3/K,9", "row 1: unknown card 'X'"),
        ("Ass,4/5,3/K,9", "row 1: unknown card 'Ass'"),
        ("rank,count/A,4/Checked/K,9", "row 3: unknown card 'Checked'"),
        ("rank,count/A,4/#REF!,2", "a spreadsheet lost this cell"),
        ("rank,count/A,x/5,3/#2,2", "2 rows are faulty"),
        ("rank,count/A,4,5/K,9", "row 2 has more cells than the header"),
        ("A,4/rank,count/5,3/K,9", "row 1 stands above the header"),
        ("A,4/5,3/ace,9", "row 3: the label A is given twice"),
        ('{"A": 4, "A": 5}', "given twice"),
        ("A,4/0,3/K,9", "count the same cards"),
        ("A,4/5,3/K,9/Total,17", "the total is 17, but the counts add up to 16"),
        ("rank,count/A,4/K,9/,3", "row 4: the total is 3"),
        ("rank,S,H/A,1,2/K,3,4/Total,4,7", "the total is 7, but the counts add up to 6"),
        ("rank,S,H,Total/A,1,2,4/K,3,4,7", "row 2: the total is 4"),
        ("A,NaN/5,3/K,9", "row 1: A: 'NaN'"),
        ("A,NaN,5,K/4,4,3,9", "column 2, 'NaN', has a count but names no card"),
        ("A,9,10,Bube,Dame/4,4,4,4,4", "'Bube', has a count"),
        ("Ass,2,3,4,5,6,7,8,9,T/4,4,4,4,4,4,4,4,4,16", "'Ass', has a count"),
        ({"counts": {"A": 4, "5": 3, "Zehn": 16}}, "has a count but names no card"),
        ("rank,spades,hearts,karo/A,1,2,1/K,3,4,2", "'karo', has a count but names no suit"),
        ("rank,S,H,remaining/A,1,2,1/K,3,4,7", "row 2: the total is 1"),
        ("rank,missing/A,4/K,9", "may or may not be in the shoe"),
        ("Ases 4/5 3/K 9", "row 1: unknown card 'Ases'"),
        ("Ases=4/5=3/K=9", "row 1: unknown card 'Ases'"),
        ("#REF!,5,K,Q/4,3,9,9", "names no card"),
        ("A,5,K,cards/4,3,9,17", "the total is 17"),
        ("A,5,K/4,3,9/4,3,8", "row 3 is a second shoe"),
        ('A,4/5,"3/K,9', "stray quote"),
        ('{"A": 4,/"K" 9}', "not valid JSON at line 2"),
        ("[" * 100_000, "nests too deeply"),
        ("rank,count" + ",x" * 200 + "/A,4", "200 columns"),
        ({"decks": 8, "dealt": {"A": 11, "T": 30}}, "called 'dealt'"),
        ({"counts": {"A": 4, "5": 3}, "more": {"K": 1}}, "several keys hold counts"),
        (BY_RANK | {"more": {"7": 7}}, "several keys hold counts"),
        ({"counts": ONE_DECK, "removed": [5, 5]}, "may or may not be in the shoe"),
        (ONE_DECK | {"dealt": 7}, "may or may not be in the shoe"),
        ({"settings": {"decks": 8}, "counts": ONE_DECK}, "decks as '8', but the figures assume"),
        ({"shoe": {"counts": None}, "rows": []}, "not for one finite shoe"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_faulty_table_is_refused(text, words):
    with pytest.raises(BaccaratError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"stake": "x"}, "no role 'stake' here; use card, suit, count"),
        ({"count": "remainig"}, "no column 'remainig' for the count; the headings are rank, count"),
        ({"count": 3}, "no column '3'"),
        ({"count": 0}, "from 1"),
        ({"count": ""}, "needs a column for the count"),
        ({"count": 1, "card": 1}, "cannot be both"),
    ],
)
def test_a_wrong_choice_of_column_is_refused(columns, words):
    with pytest.raises(BaccaratError, match=words):
        read("rank,count/A,4/K,9", **columns)


def test_notes_say_what_was_left_out():
    with pytest.warns(BaccaratNote) as notes:
        read("Late shoe/rank,count,luck/A,4,7/# 5,3/K,9,7")
    assert [str(note.message) for note in notes] == [
        "row 1 is left out: 'Late shoe'",
        "row 4 is left out: '# 5 3'",
        "columns that are left out: 'luck'",
        "not named, and so counted as 0: 2 3 4 5 6 7 8 9 T J Q",
    ]


@pytest.mark.parametrize(
    "frame",
    [
        pandas.DataFrame({"rank": list(BY_RANK), "count": [4.0, 3.0, 9.0], "note": None}),
        pandas.DataFrame({"count": BY_RANK}),
        pandas.DataFrame({"stock": BY_RANK}).rename_axis("rank"),
        pandas.DataFrame([BY_RANK], index=["late"]),
        pandas.DataFrame({"rank": ["A", "Q", 5, "K"], "count": [4, 0, 3, 9]}).query("count > 0"),
    ],
)
def test_a_dataframe_is_read_with_its_labels(frame):
    assert read_shoe(frame) == Shoe.of_counts(RANKS)


def test_the_results_that_an_early_release_wrote_give_their_shoe():
    assert read_shoe(SAMPLES / "results-0.json").counts == Shoe.of_decks(1).remove("K 5").counts


def test_ranks_in_the_plural():
    assert read_shoe(SAMPLES / "plural.csv") == Shoe.of_counts(dict.fromkeys("A23456789TJQK", 32))
