"""Each list of cards gives the right cards, or is refused with its cause and its fix."""

import io
import json
from collections import Counter
from pathlib import Path

import pandas
import pytest

from baccarat_exact import BaccaratError, read_cards

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

VALUES = "A,2,3,4,5,6,7,8,9,T"
LOG = "shoe,hand,p1,p2,p3,b1,b2,b3,value/1,1,4,2,,K,3,5,10/1,2,9,J,,6,A,,5"


def read(text, **columns):
    """Read a list that is written as JSON data, or as text with a slash for each line end."""
    text = text.replace("/", "\n") if isinstance(text, str) else json.dumps(text)
    return read_cards(io.StringIO(text), columns=columns)


@pytest.mark.parametrize(
    "text",
    [
        "5h 5H/KS",
        "5h,5H,KS",
        "5H=2/KS",
        "five of hearts/5 of hearts/king of spades",
        "Cards seen tonight/5h, 5h # twice/KS",
        "Cards dealt/5h 5h/KS",
        "Table five, late shift/5h,5h/KS",
        "Shoe 3/# dealt by Al/5h;5h//KS;",
        "1) 5H 5H/2) KS",
        "1. 5H 5H/2. KS",
        "Hand 1: 5H 5H/Hand 2: KS",
        "card/5h/5h/KS",
        "cards/5h,5h/KS",
        "dealt/5h/5h/KS",
        "No.,card/1,5h/2,5h/3,KS",
        "hand,cards/1,5h 5h/2,KS",
        "rank;suit/5;hearts/5;H/K;S",
        "card,side/5h,player/5h,banker/KS,player",
        "Card,Running count/5h,1/5h,2/KS,2/Total,",
        "card,count/5h,2/KS,1/Total,3",
        "card,removed/5h,2/KS,1/6D,0",
        "rank,H,S/5,2,0/K,0,1",
        ["5h", "5h", "KS"],
        [{"rank": 5, "suit": "hearts"}, {"rank": 5, "suit": "hearts"}, {"rank": "K", "suit": "S"}],
        {"cards": ["5h", "5h", "KS"]},
        {"name": "x", "dealt": ["5h", "5h", "KS"]},
        {"name": "x", "data": ["5h", "5h", "KS"]},
        {"5h": 2, "KS": 1},
        {"name": "x", "counts": {"5h": 2, "KS": 1}},
        f"5H{' ' * 300_000}5H KS",
    ],
    ids=lambda text: str(text)[:40],
)
def test_what_has_one_meaning_needs_no_option(text):
    assert +read(text) == {"5H": 2, "KS": 1}


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("", ""),
        ({"cards": [5, "K"], "count": 2}, "5K"),
        ({"rows": [{"card": 5}, {"card": "K"}], "count": 2}, "5K"),
        ("card/5/2/3", "523"),
        ("card/0/5/K", "05K"),
        ("5 K 9/Q A 2/J 7 K", "5K9QA2J7K"),
        ("A,K,Q/5,J,9", "AKQ5J9"),
        (f"{VALUES}/1,2,0,0,0,0,0,0,0,1", "A22T"),
        (LOG, "42K359J6A"),
        ('player,banker/9 K,"2,2"', "9K22"),
    ],
)
def test_cards_without_suits(text, cards):
    assert +read(text) == Counter(cards)


@pytest.mark.parametrize(
    ("text", "advice", "columns", "cards"),
    [
        ("5,12/K,3", '"count": 2', {"count": 2}, "5" * 12 + "KKK"),
        ("card,value/A,4/K,1", '"count": "value"', {"count": "value"}, "AAAAK"),
        ("5,2/K,3", '"count": 2', {"count": 2}, "55KKK"),
        ("5,2/K,3", '"count": ""', {"count": ""}, "52K3"),
        ("3,A/1,5/2,K", '"count": ', {"count": 1}, "AAA5KK"),
        ("1 5 K/2 9 9", '"count": ""', {"count": ""}, "A5K299"),
        ("A,5,K/2,1,1", '"count": ""', {"count": ""}, "A5K2AA"),
        ("0/5/K", '"count": ""', {"count": ""}, "05K"),
        ("1,5 K/2,9 9/3,Q", '"count": ""', {"card": 2}, "5K99Q"),
        ("card,luck/5,3/K,2", '"count": "luck"', {"count": "luck"}, "555KK"),
        ("card,luck/5,3/K,2", '"count": ""', {"count": ""}, "5K"),
        (",card/0,5/1,K", '"count": ""', {"count": ""}, "5K"),
        ("card,value/5,5/K,0", '"count": ""', {"count": ""}, "5K"),
        ("card,/5,3/K,1", '"count": 2', {"count": 2}, "555K"),
        ("Name,Value/A,3/K,2", "column 1", {"card": "Name", "count": "Value"}, "AAAKK"),
        ("Points,Cards/5,3/6,2", '"count": ', {"count": "Cards"}, "55566"),
        ("card,count/5,1/K,0/5,1", "given twice", {"count": ""}, "5K5"),
        ("card,removed,left/5,2,30/K,1,31", '"count": "removed"', {"count": "removed"}, "55K"),
    ],
)
def test_what_has_two_meanings_is_settled_by_an_option(text, advice, columns, cards):
    with pytest.raises(BaccaratError, match=advice):
        read(text)
    assert read(text, **columns) == Counter(cards)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("KX 5h/5h", "row 1: unknown card 'KX'"),
        ("Dealt: 5H KD/5h", "row 1"),
        ("5H KD/Kinq", "row 2: unknown card 'Kinq'"),
        ("#VALUE!/5 5 5", "a spreadsheet lost this cell"),
        ("#1 5H KD/#2 9S 4D", "row 1"),
        ("5H KD 5", "total of a hand"),
        ("1\t5H\t5C\tKD/2\t2H\t3C\t4D", "number the lines"),
        ("10:05 5H 5C/10:06 9S 2D", "a time"),
        ("0,1/5H,KD/5H,9S", "number the columns"),
        ("BBPB/PPTB", "no row holds cards"),
        ("5H KD/# new shoe/9S 4D", "row 2 starts another shoe"),
        ("shoe,card/1,5H/2,KD", "row 3 starts another shoe"),
        ("card,note/5H,/,lost", "row 3: it has no card"),
        ("card,other/5H,KD/9S,4D", "counts or more cards"),
        ("card,other/5H,KD/9S,-", "counts or more cards"),
        ("Burn KD/5H 5C", "row 1: unknown card 'Burn'"),
        ("card,dealt/AS,x/AH,/AD,x", "not a whole number"),
        ("card,count/A,x/5,3/#REF!,2", "2 rows are faulty"),
        (f"{VALUES}/1,2,1,3,1,2,1,1,2,4/2,2,1,3,1,2,1,1,2,5", "second shoe"),
        (LOG.replace("/1,2,", "/2,1,"), "2 shoes"),
        ("5H/" * 100_001, "100,000 rows"),
    ],
    ids=lambda text: text[:40],
)
def test_a_faulty_list_is_refused(text, words):
    with pytest.raises(BaccaratError, match=words):
        read(text)


def test_a_dataframe_of_cards():
    frame = pandas.DataFrame({"card": ["5H", "KD", "5H"]}, index=[3, 7, 9])
    assert read_cards(frame) == {"5H": 2, "KD": 1}


def test_the_cards_that_are_left_are_not_removed_unasked(run):
    Path("left").write_text("rank,in_shoe\nA,3\nT,30")
    assert "--column count=in_shoe" in run.refusal("odds --remove-file left")
    assert "(383 cards" in run("odds --remove-file left --column count=in_shoe")
    assert "(33 cards" in run("odds --cards left")
    Path("left").write_text('{"remaining": {"A": 3, "T": 30}}')
    assert "called 'remaining'" in run.refusal("odds --remove-file left")


def test_an_object_with_one_key_counts_that_card():
    assert read({"K": 3}) == {"K": 3}
    assert read({"5": 12}) == {"5": 12}


def test_a_total_below_a_column_of_cards_is_left_out():
    assert read("card/5H/KD/Total,2") == {"5H": 1, "KD": 1}
