"""The options for the shoe reach every file, and what a file states must agree with them."""

import io
import shutil
from pathlib import Path

import pytest

from baccarat_exact import BaccaratError, Shoe, odds, read_cards, read_shoe
from support.samples import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

HEADER, FULL = "A,2,3,4,5,6,7,8,9,T", "32,32,32,32,32,32,32,32,32,128"
FOUR_PERCENT = ROOT / "tests" / "shoes" / "shoe-with-commission.csv"


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (f"commission,{HEADER}\n4%,{FULL}", "--commission 4%"),
        (f"Commission %,{HEADER}\n4,{FULL}", "--commission 4%"),
        (f"commission,{HEADER}\n0.04,{FULL}", "--commission 4%"),
        (f"no_commission,{HEADER}\nyes,{FULL}", "--commission 0"),
        (f"no_commission,{HEADER}\n1,{FULL}", "--commission 0"),
        (f"vig,{HEADER}\nnone,{FULL}", "--commission 0"),
        (f"Tie pays,{HEADER}\n9:1,{FULL}", "--tie-pays 9"),
        (f"Late shoe (4% commission)\n{HEADER}\n{FULL}", "--commission 4%"),
        (f"Commission:,4%\n{HEADER}\n{FULL}", "--commission 4%"),
        (f"Commission: 4%, Tie pays: 9 to 1\n{HEADER}\n{FULL}", "--commission 4% --tie-pays 9"),
        ('{"A": 4, "5": 3, "pays": {"tie": 9}}', "--pays tie=9"),
        ("rank,count,rules\nA,4,custom\nK,9,", "--column rules="),
    ],
)
def test_a_stated_payout_must_be_the_one_assumed(run, text, option):
    Path("s").write_text(text)
    assert "but the figures assume" in run.refusal("odds --shoe s")
    assert "banker" in run(f"odds --shoe s {option}")


@pytest.mark.parametrize(
    "line",
    [
        "odds --shoe s.csv --pays tie=9",
        "odds banker --shoe s.csv --bet-file examples/lucky-nines.toml",
        "odds --shoe s.csv --remove A --add 5 --set 6=2",
        "compare --shoe s.csv --vary commission=4%,5%",
        "compare --shoe s.csv --vary 5=4,2",
        'compare --commission 4% --case "Five: --shoe s.csv --commission 5%"',
        "odds --cards s.csv",
        "odds --remove-file s.csv",
    ],
)
def test_a_stated_commission_is_checked_whatever_else_is_given(run, line):
    shutil.copy(FOUR_PERCENT, "s.csv")
    assert "commission as '4%', but the figures assume 5%" in run.refusal(line)
    assert "banker" in run(f"{line} --column commission=").lower()


def test_a_case_is_checked_against_its_own_options(run):
    shutil.copy(FOUR_PERCENT, "s.csv")
    assert "Four" in run('compare --case "Five:" --case "Four: --shoe s.csv --commission 4%"')


def test_a_stated_commission_in_python():
    for shoe in (FOUR_PERCENT, read_shoe(FOUR_PERCENT), Shoe.of_cards(read_cards(FOUR_PERCENT))):
        with pytest.raises(BaccaratError, match="commission as '4%'"):
            odds(shoe)
        assert odds(shoe, commission="4%")["tie"] == odds(shoe, "tie")["tie"]
    assert odds(read_shoe(FOUR_PERCENT, columns={"commission": ""}))["banker"]
    with pytest.raises(BaccaratError, match="decks as '6'"):
        odds(Shoe.of_decks(8).remove(read_cards(io.StringIO("Decks: 6\n5H"))))


@pytest.mark.parametrize(
    "text",
    [
        '{"decks": 6, "dealt": ["5H", "KD"]}',
        *(f"{title}\n5H KD" for title in ("Decks: 6", "6 decks", "# 6 decks", "Table 4,Decks: 6")),
        "A 6-deck shoe\n5H KD",
        "# Table 4; Decks: 6; Dealer: Al\n5H KD",
        "card,decks\n5H,6\nKD,6",
        "card,packs\n5H,six\nKD,six",
        "card,shoe_type\n5H,6-deck\nKD,6-deck",
    ],
)
def test_cards_to_remove_from_so_many_decks(run, text):
    Path("gone").write_text(text)
    assert "the figures assume 8" in run.refusal("table outcomes --remove-file gone")
    assert "(310 cards" in run("odds --decks 6 --remove-file gone")
    assert "(414 cards" in run("odds --remove-file gone --column decks=")


def test_cards_are_typed_where_no_file_has_that_name(run):
    assert "(7 cards" in run('odds --cards "A A 2 K 5=3"')
    assert "no such file" in run.refusal("odds --cards mine.txt")
    assert "--cards names no file" in run.refusal("odds --cards mine")
    Path("5=9").write_text("K=6")
    assert "(6 cards" in run("odds --cards 5=9")


@pytest.mark.parametrize(
    ("options", "as_rank", "as_value"),
    [
        ("--remove T=all", 384, 288),
        ("--set T=0", 384, 288),
        ("--set J=0 --remove-file tens", None, 344),
    ],
)
def test_tens_reaches_every_change(run, options, as_rank, as_value):
    Path("tens").write_text("T=40")
    assert f"({as_value} cards" in run(f"odds {options} --tens value")
    if as_rank:
        assert f"({as_rank} cards" in run(f"odds {options} --tens rank")
    else:
        assert "cannot take 40" in run.refusal(f"odds {options} --tens rank")


def test_separate_options_raise_no_doubt_together(run):
    Path("gone.txt").write_text("KD")
    assert "(409 cards" in run('odds --remove "1 5H 2" --remove "2 K 5" --remove-file gone.txt')


def test_each_role_goes_to_the_table_that_has_it(run):
    Path("s.csv").write_text("rank,early,late\n9,9,4\n2,9,4\nK,9,4")
    Path("log.csv").write_text("mine,banker\n9 K,2 2")
    line = "replay log.csv --shoe s.csv --column count=late --column player=mine"
    assert run.rows(line)[0]["cards"] == "12"
    assert "no role 'stake'" in run.refusal(f"{line} --column stake=mine")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds --column count=Left", "--column says how to read a file, and none is given"),
        ("odds --cards 5=9 --column count=", "none is given"),
        ("odds --sheet late", "none is given"),
        ("odds --shoe examples/shoe.csv --column count", "give each role once"),
        ("odds --shoe examples/shoe.csv --column count=1 --column count=2", "each role once"),
        ("odds --shoe examples/shoe.csv --decks 6", "each give the whole shoe"),
        ("odds --shoe - --remove-file -", "both name standard input"),
        ("batch - --rules -", "both name standard input"),
    ],
)
def test_options_that_cannot_apply_are_refused(run, line, words):
    assert words in run.refusal(line, input="A,T\n4,9")


def test_a_column_of_the_shoe_file_need_not_be_in_a_file_of_cards_to_remove(run):
    Path("gone.txt").write_text("5 9")
    line = "odds --shoe examples/tracked.csv --remove-file gone.txt --column count="
    assert "(181 cards" in run(f"{line}remaining")
    assert "there is no column 'remainder'" in run.refusal(f"{line}remainder")
