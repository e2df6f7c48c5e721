"""Sample logs in other people's layouts, given to the commands."""

import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from baccarat_exact import logged_streaks, replay

LOGS = Path(__file__).parents[1] / "logs"
FIELDS = ("coup_number", "cards", "bet", "ev_exact", "coup_winner", "net")
HANDS = ("player_hand", "banker_hand")
BETS = "tie player-pair"
FIRST, SECOND = "9 K,2 2", "7 K,6 J"


def replayed(run, line, fields=FIELDS, **settings):
    """Return the rows and the notes."""
    result = run.result(f"replay {line} --format json", **settings)
    assert result.exit_code == 0, result.stderr
    rows = json.loads(result.stdout)["rows"]
    return [tuple(row[field] for field in fields) for row in rows], result.stderr


def sample(name):
    return f"'{LOGS / name}'"


@pytest.mark.parametrize(
    "name",
    [
        "cards-as-dealt.csv",
        "cards-by-hand.csv",
        "row-per-card.csv",
        "nested-hands.json",
        "card-objects.json",
        "no-shoe-column.csv",
        "x-for-no-card.csv",
        "marker-rows.json",
        "chinese-winners.csv",
        "coded-winners.csv",
    ],
)
def test_a_sample_matches_the_clean_log_with_no_note(run, name):
    clean, _ = replayed(run, f"{sample('clean.csv')} {BETS}", FIELDS + HANDS)
    assert replayed(run, f"{sample(name)} {BETS}", FIELDS + HANDS) == (clean, "")
    assert [row[1] for row in clean[::2]] == [416, 411, 407, 402, 396, 416, 411, 407]


def test_zero_for_no_card_must_be_said(run):
    name = sample("zero-for-no-card.csv")
    assert "--no-card 0" in run.result(f"replay {name}").stderr
    clean, _ = replayed(run, f"{sample('clean.csv')} {BETS}")
    assert replayed(run, f"{name} {BETS} --no-card 0") == (clean, "")


def test_each_table_has_its_own_shoe(run):
    line = f"{sample('two-tables.csv')} tie"
    assert replayed(run, line, ["cards"]) == ([(416,), (416,), (411,), (412,)], "")
    assert "could be a new one" in run.refusal(f"replay {line} --column table=")
    rows, _ = replayed(run, f"{line} --next", ["table", "shoe", "coup_number", "cards"])
    assert rows[4:] == [("A", "1", 3, 405), ("B", "2", 3, 407)]


def test_ten_for_every_ten_is_refused_where_it_changes_a_figure(run):
    name = sample("ten-for-every-ten.csv")
    assert "--tens value" in run.refusal(f"replay {name} player-pair")
    assert replayed(run, f"{name} tie") == replayed(run, f"{name} tie --tens value")
    assert "--tens value" in run.refusal(f"replay {name} tie --decks 2 --skip-faults")


def test_cards_that_were_not_recorded_stay_unseen(run):
    rows, notes = replayed(run, f"{sample('cards-not-recorded.csv')} tie", FIELDS[:2])
    assert rows == [(1, 416), (2, 411), (4, 407), (5, 401), (1, 416), (2, 411), (3, 407)]
    assert "1 coup whose cards were not recorded, and stay unseen (row 4)" in notes


def test_one_run_lists_every_fault(run):
    result = run.result(f"replay {sample('three-faults.csv')}")
    error, *faults = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert error.startswith("Error: 3 coups are faulty")
    assert "--skip-faults" in error
    assert [fault.split(": ")[1] for fault in faults] == ["row 3", "row 5", "row 8"]
    rows, notes = replayed(run, f"{sample('three-faults.csv')} tie --skip-faults", FIELDS[:2])
    assert rows == [(1, 416), (3, 411), (5, 406), (1, 416), (3, 411)]
    assert "left out 3 faulty coups" in notes


def test_twenty_faults_are_listed_and_the_rest_counted(run):
    lines = run.result("replay -", input="player,banker\n" + "9 K,2 2 2\n" * 30).stderr.splitlines()
    assert (len(lines), lines[-1].strip()) == (22, "and 10 more")


@pytest.mark.parametrize("name", ["results-only.csv", "results-only.txt"])
def test_results_alone_are_for_streaks(run, name):
    assert "streaks" in run.refusal(f"replay {sample(name)}")


def test_a_sequence_that_begins_with_the_burn_needs_the_option(run):
    assert "--burn" in run.refusal("replay examples/sequence.txt")


def test_a_log_saved_in_chinese_has_two_shoes(run):
    rows, notes = replayed(run, f"{sample('log-gbk.csv')} tie", ["靴号", "cards"])
    assert (rows, notes) == ([("1", 416), ("1", 411), ("2", 416), ("2", 412)], "")


def wins(run, line):
    (shoe,) = run.rows(f"streaks {line} --show shoes")
    return [int(shoe[name]) for name in ("banker_wins", "player_wins", "tie_wins", "runs")]


def test_a_footer_of_tallies_is_not_counted_as_coups(run):
    assert wins(run, sample("footer-tallies.csv")) == [2, 1, 0, 3]


@pytest.mark.parametrize("name", ["tallies-down.csv", "run-lengths.csv"])
def test_tallies_and_lengths_of_runs_are_refused(run, name):
    error = run.refusal(f"streaks {sample(name)}")
    assert all(words in error for words in ("tallies", "lengths of runs", "--column tally="))


def test_columns_can_be_named_by_number(run):
    name = sample("headerless-coups.txt")
    assert all("--column" in run.refusal(f"{command} {name}") for command in ("replay", "streaks"))
    roles = ["winner", "banker_total", "player_total", "b1", "b2", "b3", "p1", "p2", "p3"]
    flags = " ".join(f"--column {role}={at}" for at, role in enumerate(roles, 1))
    rows, _ = replayed(run, f"{name} tie {flags}", ["coup_winner"])
    assert [row[0][0] for row in rows] == list("bptb")
    assert wins(run, f"{name} {flags}") == wins(run, f"{name} --column winner=1") == [2, 1, 1, 3]


def test_totals_stand_in_for_missing_cards(run):
    name = sample("totals-beside-few-cards.csv")
    assert "--column" in run.refusal(f"streaks {name}")
    flags = "--column player_total=player --column banker_total=banker"
    assert wins(run, f"{name} {flags}") == [2, 1, 1, 2]


def test_a_sheet_can_be_named(run):
    book = openpyxl.Workbook()
    for name, hands in (("Monday", FIRST), ("Tuesday", SECOND)):
        sheet = book.create_sheet(name)
        sheet.append(["player", "banker"])
        sheet.append(hands.split(","))
    book.save("logs.xlsx")
    assert "--sheet" in run.refusal("replay logs.xlsx")
    assert replayed(run, "logs.xlsx --sheet tuesday tie", HANDS)[0] == [("7 K", "6 J")]


@pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")
@pytest.mark.parametrize("name", ["clean.csv", "ten-for-every-ten.csv", "cards-not-recorded.csv"])
def test_a_dataframe_goes_where_its_file_does(name):
    file, frame = LOGS / name, pd.read_csv(LOGS / name)
    assert list(replay(frame)) == list(replay(file))
    assert logged_streaks(frame) == logged_streaks(file)


@pytest.mark.parametrize("others", ["", "--pays tie=9", "--skip-faults --next"])
@pytest.mark.parametrize(
    ("log", "setting", "option"),
    [
        (f"decks,player,banker/6,{FIRST}", "decks", "--decks 6"),
        ("# Decks: 6/9 2 K 2", "decks", "--decks 6"),
        ('{"decks": 6, "hands": [{"player": "9 K", "banker": "2 2"}]}', "decks", "--decks 6"),
        (f"player,banker,Commission/{FIRST},4%", "commission", "--commission 4%"),
    ],
)
def test_a_stated_setting_must_agree_with_the_figures(run, log, setting, option, others):
    log, line = log.replace("/", "\n"), f"replay - {others}"
    assert f"--{setting}" in run.refusal(line, input=log)
    assert run.rows(f"{line} {option}", input=log)[0]["coup_winner"] == "player"
    assert run.rows(f"{line} --column {setting}=", input=log)[0]["cards"] == "416"


@pytest.mark.parametrize("command", ["replay", "streaks"])
def test_a_setting_is_checked_in_every_row(run, command):
    rows = [f"{shoe},{FIRST},{8 if shoe < 250 else 6}" for shoe in range(251)]
    log = "\n".join(["shoe,player,banker,decks", *rows])
    assert "decks as '6'" in run.refusal(f"{command} -", input=log)
