"""Numbers that may be no cards, cells that were lost, and settings that a file states."""

import io
import json
from pathlib import Path

import pytest

from baccarat_exact import (
    BaccaratError,
    BaccaratNote,
    Shoe,
    batch,
    odds,
    read_cards,
    read_shoe,
    read_shoes,
)

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

HEADER, FULL = "A,2,3,4,5,6,7,8,9,T", "32,32,32,32,32,32,32,32,32,128"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5H KD (5) 9S TC (9)", "a total or a count"),
        ("5 K [5]", "a total or a count"),
        ("K (3)", "a total or a count"),
        ("5H KD 5", "total of the hand"),
        ("5H KD 9S TC 5 9", "total of the hand"),
        ("5H KD 9S TC 5:9", "total of the hand"),
        ("5H KD: 5", "total of the hand"),
        ("5 K = 5", "total of the hand"),
        ("5 K 5\n9 3 2\nJ 4 4 8", "total of the hand"),
        ("5 K 9 T 5-9\n4 4 7 K 8-7", "a score or two cards"),
        ("5H KD 9S TC\n5-9\n4D 4C 7S KH\n8-7", "a score or two cards"),
        ("1 king", "write K=1, or 1 K"),
        ("5 9 a queen of hearts", "write QH=1"),
        ("3 five, 2 nine", "write 5=3"),
        ("2 Ks", "write K=2, or 2 KS"),
        ("two K", "write K=2"),
        ("aces 3", "write A=3"),
        ("10-K", "a range or two cards"),
        ("5 5 2 \N{EN DASH} 9", "a range or two cards"),
        ("2H-9H", "a range or two cards"),
        ("J-A", "a range or two cards"),
        ("A K 9\n#N/A\n5 5 5", "a spreadsheet lost this cell"),
        ("#VALUE!\n5 5 5", "a spreadsheet lost this cell"),
        ("#1 5H KD\n#2 9S 4D", "number a line like 2"),
    ],
)
def test_what_could_mean_two_things_is_refused_typed_or_in_a_file(text, words):
    with pytest.raises(BaccaratError, match=words):
        Shoe.of_decks(8).remove(text)
    with pytest.raises(BaccaratError, match=words):
        read_cards(io.StringIO(text))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("5 5 K 9h", ["5", "5", "K", "9h"]),
        ("5H KD 7", ["5H", "KD", "7"]),
        ("5H KD\n5", ["5H", "KD", "5"]),
        ("[5] [K]", ["5", "K"]),
        ("[5, 9]", ["5", "9"]),
        ("ace, 5 king", ["A", "5", "K"]),
        ("5 K=5", ["5", *"KKKKK"]),
        ("7H 5C=2", ["7H", "5C", "5C"]),
        ("AC 4D 5=2", ["AC", "4D", "5", "5"]),
        ("5-K 9-T 5-9", ["5", "K", "9", "T", "5", "9"]),
        ("K-5 2-9", ["K", "5", "2", "9"]),
        ("AS-10H", ["AS", "TH"]),
        ("2-3", ["2", "3"]),
    ],
)
def test_what_is_plain_is_still_read(text, cards):
    assert Shoe.of_decks(8).remove(text) == Shoe.of_decks(8).remove(cards)


def test_separate_options_raise_no_doubt_together(run):
    Path("gone.txt").write_text("KD")
    assert "(412 cards" in run('odds --remove "5H KD" --remove 5 --remove-file gone.txt')


def test_a_total_in_brackets_is_no_third_card():
    with pytest.raises(BaccaratError, match="a total or a count"):
        odds(player="5 K (5)", banker="2 2")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,1,2\n5,K,9\n4,A,7", "number the columns"),
        ("0\n5\nK", "number the columns"),
        (",0,1\n0,5H,KD\n1,9S,4D", "number the columns"),
        (f"{HEADER}\n1,2,1,3,1,2,1,1,2,4\n2,2,1,3,1,2,1,1,2,5", "a table of counts"),
        (f"{HEADER}\n1,2,,3,1,2,1,1,2,4", "a table of counts"),
        ("A,5,K\n2,1,1", "a table of counts"),
        ("A,1,3\n2,2,2\n3,3,1\n4,2,2", "a table of counts"),
        ("3,A\n1,5\n2,K", "count_column=.1."),
        ("Rank,Dealt\nA,1\n2,2\n3,3\n4,4\n5,5", "'Dealt' could hold counts"),
        ("5H KD\n# new shoe\n9S 4D", "row 2 starts another shoe"),
        ("card,dealt\nAS,x\nAH,\nAD,x", "'dealt' is 'x'"),
    ],
)
def test_lists_that_are_something_else(text, words):
    with pytest.raises(BaccaratError, match=words):
        read_cards(io.StringIO(text))


def test_advice_that_is_taken_leads_on():
    assert read_cards(io.StringIO("3,A\n1,5\n2,K"), count_column=1) == {"A": 3, "5": 1, "K": 2}
    with pytest.raises(BaccaratError, match="an empty cell"):
        read_cards(io.StringIO(f"{HEADER}\n1,2,,3,1,2,1,1,2,4"), count_column=2)
    with pytest.raises(BaccaratError, match="not rows of one card and its count in column 1"):
        read_cards(io.StringIO("1 5 K\n2 5 K"), count_column=1)
    assert read_shoe(io.StringIO('{"dealt": {"A": 4, "K": 9}}'), count_column="dealt").size == 13


def test_the_header_that_pandas_writes_above_suited_cards():
    with pytest.warns(BaccaratNote, match="row 1 is taken to number the columns"):
        assert read_cards(io.StringIO("0,1\n5H,KD\n5H,9S")) == {"5H": 2, "KD": 1, "9S": 1}


@pytest.mark.parametrize("read", [read_shoe, lambda source: list(read_shoes(source))])
def test_counts_from_the_ace_up_under_the_header_that_pandas_writes(read):
    with pytest.raises(BaccaratError, match="could be values, or only number the counts"):
        read(io.StringIO(f"0,1,2,3,4,5,6,7,8,9\n{FULL}"))


def test_a_row_of_the_cards_values_is_no_shoe():
    values = f"Rank,{HEADER}\nValue,1,2,3,4,5,6,7,8,9,0\n"
    with pytest.warns(BaccaratNote, match="row 2 gives the cards' points"):
        assert [shoe.size for _, shoe in read_shoes(io.StringIO(f"{values}x,{FULL}"))] == [416]
    with pytest.raises(BaccaratError, match="could be the cards' points"):
        read_shoe(io.StringIO(values))


@pytest.mark.parametrize("read", [read_shoe, read_cards])
def test_every_faulty_row_is_named_at_once(read):
    with pytest.raises(BaccaratError, match="2 rows are faulty") as caught:
        read(io.StringIO("card,count\nA,x\n5,3\n#REF!,2"))
    assert [fault[:5] for fault in caught.value.faults] == ["row 2", "row 4"]


@pytest.mark.parametrize(
    ("heading", "value", "option"),
    [
        ("commission", "4%", "--commission 4%"),
        ("Commission %", "4", "--commission 4%"),
        ("no_commission", "yes", "--commission 0"),
        ("vig", "none", "--commission 0"),
        ("Tie pays", "9:1", "--tie-pays 9"),
    ],
)
@pytest.mark.parametrize("command", ["batch", "odds --shoe"])
def test_a_payout_in_a_file_must_be_the_one_assumed(run, command, heading, value, option):
    Path("s.csv").write_text(f"{heading},{HEADER}\n{value},{FULL}")
    assert f"'{heading}' is '{value}', but the figures assume" in run.refusal(f"{command} s.csv")
    assert "banker" in run(f"{command} s.csv {option}")


def test_each_row_of_a_batch_is_held_to_the_commission():
    table = f"commission,{HEADER}\n0.05,{FULL}\n0%,{FULL}"
    with pytest.raises(BaccaratError, match="'commission' is '0%', but the figures assume 5%"):
        list(batch(io.StringIO(table)))
    with pytest.warns(BaccaratNote, match="'commission' is not applied"):
        assert len(list(batch(io.StringIO(table), "tie"))) == 2


@pytest.mark.parametrize(
    "text",
    [
        '{"decks": 6, "dealt": ["5H", "KD"]}',
        *(f"{title}\n5H KD" for title in ("Decks: 6", "6 decks", "# 6 decks", "Table 4,Decks: 6")),
        "# Table 4; Decks: 6; Dealer: Al\n5H KD",
        "card,decks\n5H,6\nKD,6",
        "card,packs\n5H,six\nKD,six",
        "card,shoe_type\n5H,6-deck\nKD,6-deck",
    ],
)
def test_cards_to_remove_from_so_many_decks(run, text):
    Path("gone").write_text(text)
    assert "the figures assume 8" in run.refusal("odds --remove-file gone")
    assert "(310 cards" in run("odds --decks 6 --remove-file gone")


def test_a_title_that_states_two_payouts(run):
    Path("s.csv").write_text(f"Commission: 4%, Tie pays: 9 to 1\n{HEADER}\n{FULL}")
    assert "'Commission' is '4%'" in run.refusal("batch s.csv")
    assert "'Tie pays' is '9 to 1'" in run.refusal("batch s.csv --commission 4%")


@pytest.mark.parametrize(
    ("heading", "value"), [("shoe_size", "312"), ("burned", "5 5 K"), ("decks", "several")]
)
def test_a_setting_that_cannot_be_checked_gets_a_note(heading, value):
    with pytest.warns(BaccaratNote, match=f"'{heading}' is .*not (applied|checked)"):
        assert len(list(batch(io.StringIO(f"{heading},{HEADER}\n{value},{FULL}"), "tie"))) == 1


def test_labels_that_name_decks_state_nothing():
    table = f"name,{HEADER}\n8 decks,{FULL}\n1 decks,4,4,4,4,4,4,4,4,4,16"
    assert len(list(batch(io.StringIO(table), "tie"))) == 2


@pytest.mark.parametrize(
    ("text", "name"),
    [("rank,in_shoe\nA,3\nT,30", "in_shoe"), ('{"remaining": {"A": 3, "T": 30}}', "remaining")],
)
def test_the_cards_that_are_left_are_not_removed_unasked(run, text, name):
    Path("left").write_text(text)
    assert "could be the cards in a shoe" in run.refusal("odds --remove-file left")
    assert "(383 cards" in run(f"odds --remove-file left --count-column {name}")
    assert "(33 cards" in run("odds --cards left")


COUNTS = dict.fromkeys("A23456789", 4) | {"T": 16}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"decks": 8, "dealt": {"A": 11, "T": 30}}, "could be the cards gone from a shoe"),
        ({"counts": COUNTS, "dealt": {"A": 1}}, "may or may not allow for that"),
        ({"counts": COUNTS, "removed": [5, 5]}, "may or may not allow for that"),
        (COUNTS | {"dealt": 7}, "may or may not allow for that"),
        ({"settings": {"decks": 8}, "counts": COUNTS}, "the counts come to 52 cards"),
    ],
)
def test_counts_that_a_setting_puts_in_doubt(data, words):
    with pytest.raises(BaccaratError, match=words):
        read_shoe(io.StringIO(json.dumps(data)))


def test_settings_that_agree_with_the_counts():
    counts = COUNTS | {"A": 1}
    assert read_shoe(io.StringIO(json.dumps({"decks": 1, "dealt": 3, "counts": counts}))).size == 49


def test_a_long_run_of_spaces():
    """A reader that took the square of this would not finish."""
    assert read_cards(io.StringIO(f"5H{' ' * 300_000}KD")) == {"5H": 1, "KD": 1}
