"""What `odds` and `paytable` show, and the first things that people type."""

import re
from fractions import Fraction
from math import inf

import pytest

from baccarat_exact import Shoe, odds, read_rules


def tables(text):
    assert max(map(len, text.splitlines())) <= 80
    return len(re.findall(r"^-+(?:  -+)+$", text, re.M))


@pytest.mark.parametrize(
    "options", ["", "--decks 1", "--decks inf", "--remove '5 5 K'", "--player '4 K'", "all"]
)
def test_odds_is_one_table_with_the_main_fractions_in_sight(run, options):
    text = run(f"odds {options}")
    assert tables(text) == 1
    assert len(text.splitlines()) <= 56
    for row in run.rows(f"odds {options}")[:3]:
        assert row["ev_exact"] in text


@pytest.mark.parametrize(
    "bet",
    ["banker", "super-lucky-7", "tie-0", "--bet-file examples/dragon-dragon.toml --meter 100000"],
)
def test_a_return_table_is_one_table(run, bet):
    assert tables(run(f"paytable {bet}")) == 1


def test_bets_may_be_named_as_arguments(run):
    expected = run.rows("odds --bet banker --bet dragon-7")
    assert run.rows("odds banker dragon-7") == run.rows("odds banker --bet dragon-7") == expected


def test_fields_choose_the_figures(run):
    (whole,), (some,) = run.rows("odds tie"), run.rows("odds tie --fields win,sd")
    assert list(some) == [
        "bet",
        "ev",
        "ev_exact",
        "win",
        "win_exact",
        "sd",
        "decks",
        "cards",
        "shoe",
    ]
    assert some.items() <= whole.items()
    assert Fraction(whole["rtp_exact"]) == 1 + Fraction(whole["ev_exact"])
    assert "85.6404%" in run("odds tie --fields rtp")


def test_the_decks_and_cards_are_numbers_that_a_sheet_can_plot():
    shoes = [Shoe.of_decks(6).remove("5 5 K"), "inf", "A=4,T=16"]
    rows = [odds(shoe, "tie").rows()[0] for shoe in shoes]
    assert [(row["decks"], row["cards"]) for row in rows] == [(6, 309), (inf, None), (None, 20)]


@pytest.mark.parametrize("format", ["csv", "json"])
def test_the_fractions_can_be_left_out(run, format):
    assert "_exact" in run(f"odds --format {format}")
    assert "_exact" not in run(f"odds --format {format} --no-exact")


def test_python_takes_several_deck_counts():
    assert odds(decks=[1, 6, 8]) == odds(decks="1,6,8") == [odds(1), odds(6), odds(8)]
    assert odds("tie", decks=range(1, 3), tie_pays=9)[1] == odds("tie", 2, tie_pays=9)


def test_the_rules_and_a_priced_bet_are_saved_as_files_that_read_back(run):
    run("table tableau --rules examples/seven-up.toml -o rules.toml")
    assert read_rules("rules.toml") == read_rules("examples/seven-up.toml")
    run("bets lucky-6 --pays lucky-6:1=23 -o priced.toml")
    assert run("odds --bet-file priced.toml") == run("odds lucky-6 --pays lucky-6:1=23")
    assert "only a bet or the drawing rules" in run.refusal("odds -o odds.toml")


def test_several_deck_counts_give_the_rows_of_each(run):
    each = [row for decks in (1, 6, "inf") for row in run.rows(f"odds -d {decks}")]
    assert run.rows("odds --decks 1,6,inf") == each
    assert tables(run("odds --decks 1,6,inf banker majestic-match-player")) == 1


def test_a_long_heading_spells_only_the_changed_paytables(run):
    bets = "banker player tie small big ox-6 super-6"
    assert "Pays: tie 9 to 1; the others as built in\n" in run(f"odds {bets} --tie-pays 9")
    assert '"pays": "banker 1 to 1 less 5%; ' in run(f"odds {bets} --format json")


def test_the_list_of_bets_tells_the_two_super_sixes_apart(run):
    assert re.search(r"super-6 is the side bet.*banker-no-commission\.", run("bets"), re.S)


def test_a_wrapped_table_repeats_what_names_a_row(run):
    for bets in ("", "tie"):
        lines = run(f"odds {bets} --decks 1,8 --exact").splitlines()
        headings = [line.split()[:2] for line in lines if line.startswith("Shoe  ")]
        assert len(headings) > 1
        assert all(each == ["Shoe", "Bet"] for each in headings)


def test_several_decks(run):
    text = run("odds --decks 1-3")
    assert text == run("odds --decks 1,2,3") == run("odds --decks 1..3")
    assert "Lose" in text
    assert "--exact adds the fractions" in text
    rows = run.rows("table outcomes --decks 1,inf")
    assert [row["combinations"] for row in rows[::3]] == ["6737232640", ""]
    assert run("table decks --decks 1-2") == run("table decks --decks 1,2")


def test_a_bare_table_lists_the_tables(run):
    assert "totals    the 10 x 10 final totals" in run("table")


@pytest.mark.parametrize(
    "line",
    [
        "odds --commission 1%..5%",
        "odds --commission 4%,5%",
        "odds --tie-pays 8,9",
        "odds --tie-pays 8-10",
        "odds --remove 5=1..8",
        "odds --vary decks=1,2",
        "paytable tie --decks 1,8",
        "sweep",
    ],
)
def test_a_sweep_elsewhere_points_to_compare(run, line):
    assert "compare" in run.result(line).stderr


def test_another_fault_beside_a_list_of_decks_does_not(run):
    assert "compare" not in run.refusal("odds --decks 1,8 no-such-bet")


def test_decks_that_could_be_one_number_or_two_are_refused(run):
    assert "could be one number or two" in run.refusal("odds --decks 1,024")
