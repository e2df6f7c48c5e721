"""In a log of cards or of results, each row, cell and key is used, noted or refused."""

import io
import json
import warnings
from fractions import Fraction

import pytest

from baccarat_exact import BaccaratError, logged_streaks, read_log, read_results, replay

COUPS = [
    ("1", "1", "AS 5H", "9D JC", "6", "9", "B"),
    ("1", "2", "4S 3H", "8D KC", "7", "8", "B"),
    ("1", "3", "2S 3D 4H", "QS 7D", "9", "7", "P"),
    ("2", "1", "KS 2H", "9C QD", "2", "9", "B"),
    ("2", "2", "3S 3C", "4D 4C", "6", "8", "B"),
    ("2", "3", "7S KH", "7H JD", "7", "7", "T"),
]
NAMES = ("shoe", "hand", "player", "banker", "player_total", "banker_total", "winner")
BANKER, PLAYER = "A 5,9 J", "9 K,2 2"


def table(*names, headed=None):
    return [list(headed or names), *([coup[NAMES.index(x)] for x in names] for coup in COUPS)]


def as_dealt(player, banker):
    player, banker = player.split(), banker.split()
    return [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]


LOGS = {
    "ids": table("shoe", "player", "banker"),
    "numbers": table("hand", "player", "banker"),
    "everything": table(*NAMES),
    "tables": table("shoe", "player", "banker", headed=["table", "player", "banker"]),
    "no ids": table("player", "banker"),
    "whole coups": [["cards"], *([" ".join(as_dealt(*coup[2:4]))] for coup in COUPS)],
    "a row a card": [["hand", "card"], *([x[1], y] for x in COUPS[:3] for y in as_dealt(*x[2:4]))],
    "a sequence": [[card] for coup in COUPS[:3] for card in as_dealt(*coup[2:4])],
}
RESULTS = {
    "results by id": table("shoe", "winner"),
    "results by number": table("hand", "winner"),
    "totals": table("shoe", "player_total", "banker_total"),
    "a list": [["Shoe 1"], ["B"], ["B"], ["P"], ["Shoe 2"], ["B"], ["B"], ["T"]],
    "a numbered list": [[f"{coup[1]}. {coup[6]}"] for coup in COUPS],
    "a line a shoe": [["Shoe 1", *"BBPB"], ["Shoe 2", *"BBTP"], ["Shoe 3", *"PPBP"]],
    "a column a shoe": [["Shoe 1", "Shoe 2"], *map(list, ["BB", "BB", "PT", "BP"])],
}
DAMAGE = ["#REF!", "#N/A", "#2", "# seen", "oops", "?", "77", "1.5", ""]


def as_csv(rows):
    return "\n".join(map(",".join, rows))


def as_json(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]])


def coups(file):
    return [(x.unseen, x.player, x.banker) for x in replay(read_log(file), bets="tie")]


def winners(file, **options):
    shoes = read_results(file, **options)
    return ["".join(each[0] for each in shoe.winners).upper().replace("U", "?") for shoe in shoes]


def heard(read, text, **options):
    """The answer, or None if there is none, and all that was said."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            return read(io.StringIO(text), **options), {str(each.message) for each in notes}
        except BaccaratError as error:
            return None, {str(error)}


def ends_a_shoe(layout, rows, at, column):
    """Without such a cell, as with an empty row, a file is as good as it was."""
    if layout == "a line a shoe":
        return column == len(rows[at]) - 1
    return layout == "a column a shoe" and at == len(rows) - 1


CASES = [(coups, name, as_csv) for name in LOGS] + [(winners, name, as_csv) for name in RESULTS]
CASES += [(coups, "ids", as_json), (winners, "results by id", as_json), (winners, "ids", as_csv)]


@pytest.mark.parametrize(("read", "layout", "write"), CASES)
def test_one_damaged_cell_never_changes_the_answer_without_a_word(read, layout, write):
    rows = (LOGS | RESULTS)[layout]
    answer, said = heard(read, write(rows))
    assert answer
    cells = [(at, column) for at, row in enumerate(rows) for column in range(len(row))]
    for turn, (at, column) in enumerate(cells):
        for damage in DAMAGE[turn % 4 :: 4] if read is coups else DAMAGE:
            damaged = [list(row) for row in rows]
            damaged[at][column] = damage
            if damage or (any(damaged[at]) and not ends_a_shoe(layout, rows, at, column)):
                found, words = heard(read, write(damaged))
                assert found == answer or words - said, write(damaged)


@pytest.mark.parametrize("write", [as_csv, as_json])
@pytest.mark.parametrize("layout", ["ids", "a row a card", "results by id", "totals"])
def test_another_column_or_key_is_carried_or_named(layout, write):
    header, *rows = (LOGS | RESULTS)[layout]
    text = write([[*header, "luck"], *([*row, f"n{at}"] for at, row in enumerate(rows))])
    assert any("'luck'" in each for each in heard(winners, text)[1])
    if layout in LOGS:
        labels, said = heard(lambda file: [coup.labels for coup in read_log(file)], text)
        assert "luck" in labels[0] or any("'luck'" in each for each in said)


@pytest.mark.parametrize("stray", ["", "-----", "# second shoe", "Dealer change"])
@pytest.mark.parametrize("layout", ["no ids", "a sequence", "results by number", "a list"])
def test_a_row_between_coups_is_named(layout, stray):
    rows = (LOGS | RESULTS)[layout]
    said = heard(winners, as_csv([*rows[:2], [stray], *rows[2:]]))[1]
    assert any("row 3" in each or "row 4" in each or ": 3" in each for each in said)


def test_a_new_date_is_named():
    log = f"time,player,banker\n2024-05-01 23:00,{BANKER}\n2024-05-02 14:00,{BANKER}"
    assert "a new date starts no shoe (above row 3)" in heard(coups, log)[1].pop()


@pytest.mark.parametrize(
    "log",
    [
        f"player,banker/{BANKER}/# new shoe/{BANKER}",
        "A 9 5 J/#shuffle/A 9 5 J",
        "time,result/9:00,B/# New shoe/9:30,B",
        "B/# Shoe 2/B",
    ],
)
def test_a_comment_can_start_a_shoe(log):
    assert heard(winners, log.replace("/", "\n"))[0] == ["B", "B"]


def test_a_marker_that_starts_a_shoe_is_not_said_to_be_passed_over():
    said = heard(coups, f"player,banker\n{BANKER}\n# new shoe\n{BANKER}")[1]
    assert said == {"a marker parts the shoes (row 3)"}


@pytest.mark.parametrize(
    ("heading", "cells"), [("note", ["", "", "new shoe"]), ("new_shoe", ["TRUE", "FALSE", "TRUE"])]
)
@pytest.mark.parametrize("read", [coups, winners])
def test_a_sign_of_a_new_shoe_beside_a_coup_is_named(read, heading, cells):
    log = "\n".join([f"{heading},player,banker", *(f"{cell},{BANKER}" for cell in cells)])
    assert any("beside a coup starts none (row 4)" in each for each in heard(read, log)[1])


STATED, SCORED = "player,banker,winner", "player,banker,player_total,banker_total"


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (f"{STATED}/{BANKER},B/9 K 4,5 2,P/{BANKER},B", "BPB"),
        (f"{STATED}/{BANKER},B/9 Z,5 2,P/{BANKER},B", "BPB"),
        (f"{STATED}/{BANKER},B/{BANKER},P/{BANKER},B", "B?B"),
        (f"{SCORED}/{BANKER},6,9/,,9,7/{BANKER},6,9", "BPB"),
        (f"{SCORED}/{BANKER},6,9/9 K 4,5 2,9,7/{BANKER},6,9", "BPB"),
        (f"{SCORED}/{BANKER},6,9/{BANKER},9,6/{BANKER},6,9/{BANKER},6,9", "B?BB"),
        (f"{SCORED}/{BANKER},6,9/,,0,0/{BANKER},6,9", "B?B"),
        (f"player,banker/{BANKER}/#REF!,#REF!/{BANKER}", "B?B"),
        (f"player,banker/{BANKER}/?,?/x,x/{BANKER}/?,?", "B?B"),
        (f"player,banker/{BANKER}/missed a hand/{BANKER}", "B?B"),
        (f"player,banker/{BANKER}/Dealer change/{BANKER}", "BB"),
        (f"dealer,player,banker/Anna,{BANKER}/Anna,,/Anna,{BANKER}", "B?B"),
        (f"hand,player,banker/1,{BANKER}/2,{BANKER}/4,{BANKER}", "BB?B"),
        (f"hand,{STATED}/1,{BANKER},B/2,{BANKER},B/2,{BANKER},B", "BB"),
        ("hand,result/1,B/2,B/4,B", "BB?B"),
        ("hand,result/1,B/2,X/3,B", "B?B"),
        ("hand,result/1,B/2,B/3,P,9/4,B", "BB?B"),
        ("time,result/9:00,B/9:01,/9:02,B", "B?B"),
        ("1. B/2. B/4. B", "BB?B"),
        ("B/X/B", "B?B"),
        ("B/B/-/B", "BB?B"),
        ("B/B/-----/B", "BBB"),
        ('["B","B",null,"B"]', "BB?B"),
        ("time,result/9:00,B/-,-/9:02,B", "B?B"),
        (f"player,banker/{BANKER}/-,-/{BANKER}", "B?B"),
        ("Shoe 1/BB/BXB/BB", "BB?BB"),
    ],
)
def test_a_run_never_spans_a_lost_coup(log, expected):
    found, said = heard(winners, log.replace("/", "\n"), skip_faults=True)
    assert found == [expected]
    assert any("any run is ended" in each for each in said) == ("?" in expected)


def test_the_stretches_between_lost_coups_are_expected_apart():
    broken, apart = logged_streaks(["BPB?BBT"]), logged_streaks(["BPB", "BBT"])
    assert broken.by_length == apart.by_length
    (shoe,) = broken.shoes
    assert (shoe.coups, shoe.longest_banker, shoe.runs) == (6, 2, 4)
    assert shoe.expected_runs == sum(each.expected_runs for each in apart.shoes)
    assert isinstance(shoe.expected_runs, Fraction)


def test_single_results_are_not_taken_for_shoes():
    with pytest.raises(BaccaratError, match="could be a coup, or a shoe of one coup"):
        logged_streaks(list("BBBBP"))
    assert logged_streaks([list("BBBBP")]).shoes[0].longest_banker == 4


@pytest.mark.parametrize(
    ("log", "setting", "option"),
    [
        (f"decks,player,banker/6,{PLAYER}", "decks", "--decks 6"),
        ("# Decks: 6/9 2 K 2", "decks", "--decks 6"),
        ('{"decks": 6, "hands": [{"player": "9 K", "banker": "2 2"}]}', "decks", "--decks 6"),
        (f"player,banker,Commission/{PLAYER},4%", "commission", "--commission 4%"),
    ],
)
def test_a_setting_must_agree_with_the_figures(run, log, setting, option):
    log = log.replace("/", "\n")
    assert f"give that as --{setting}" in run.refusal("replay -", input=log)
    assert run.rows(f"replay - {option}", input=log)[0]["coup_winner"] == "player"
    assert run.rows(f"replay - --column {setting}=", input=log)[0]["cards"] == "416"


def test_a_setting_is_checked_in_every_row():
    log = "decks,result\n" + "8,B\n" * 250 + "6,P"
    assert "'decks' is '6'" in heard(winners, log)[1].pop()


@pytest.mark.parametrize(
    ("heading", "amounts"),
    [
        ("commission", ["0.50", "0", "0.50", "0"]),
        ("commission", ["", "2.50", "", "1.25"]),
        ("commission", ["", "2.50"]),
        ("commission", ["$0.00", "$2.50"]),
        ("tie_payout", ["0", "0", "80"]),
        ("tie_payout", ["0", "0"]),
    ],
)
def test_money_paid_is_no_setting(heading, amounts):
    log = "\n".join([f"player,banker,{heading}", *(f"{BANKER},{each}" for each in amounts)])
    found, said = heard(lambda file: list(replay(file)), log)
    assert len(found) == len(amounts)
    assert any("taken as money paid" in each for each in said)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("player,banker/5H KD (5),7S TC", "'(5)' could be a card, or else a total"),
        ("5H KD 5 9S TC 9/4D 4C 8 7S KH 7", "could be the total"),
        ("0,1,2,3/9H,2C,KD,2S", "labels of the lines or columns"),
        (",0/0,9/1,2/2,K/3,2", "labels of the lines or columns"),
        ("1 9 2 K 2/2 7 6 K J/3 A 9 5 J", "labels of the lines or columns"),
        ("9 2 K 2/#2 7 6 K J/A 9 5 J", "row 2: unknown card '#2'"),
        ("cards/9 2 K 2/9 2 K 2/A A A A A A A A A A/9 2 K 2", "two or three cards"),
        ("7-5/9-0/3-8", "or scores"),
        ("1,5,K/2,9,9", "labels of the lines or columns"),
        ("1 0 2 1 1 0 0 1 1", "or codes of results"),
        ("#,Player Wins,Banker Wins,Ties/1,31,33,2", "tallies of wins"),
        ("player,banker,tie/31,33,2", "tallies of wins"),
        ("p1,b1,p2,b2,p3,b3/A,9,2,K,4,", "Player may not draw, as Banker has a natural 9"),
        (f"shoe,player,banker/1,{PLAYER}/#REF!,{PLAYER}", "row 3: a spreadsheet lost the id"),
        (
            "p1,b1,p2,b2,p3,b3,player_3rd,result,outcome/K,9,2,Q,,,0,WIN,B",
            "--column p3=NAME --column winner=NAME",
        ),
    ],
)
def test_both_commands_give_the_true_reason(run, log, words):
    for command in ("replay", "streaks"):
        assert words in run.refusal(f"{command} -", input=log.replace("/", "\n"))


@pytest.mark.parametrize("log", ["7-5/9-0", "1 9 2 K/2 2 7 6", "1/0/2/1/1/0/0/1"])
def test_a_heading_says_that_doubtful_numbers_are_cards(log):
    assert heard(coups, "card\n" + log.replace("/", "\n") + "\n9")[0]


def test_results_with_their_counts_are_refused():
    assert "how often it came" in heard(winners, "Banker 3\nPlayer 2\nBanker 4")[1].pop()


def test_advice_leads_somewhere(run):
    assert "--burn" in run.refusal("replay examples/sequence.txt")
    error = run.refusal("replay - --no-card 0", input="p1,b1,p2,b2,p3,b3\n0,9,0,0,0,5")
    assert "Banker may not draw to a natural 9" in error
    assert "--" not in error


def test_a_shoe_of_one_coup_can_be_passed(run):
    hands = [(1, PLAYER), (2, BANKER), (1, PLAYER), (1, BANKER), (2, PLAYER)]
    log = "hand,player,banker\n" + "\n".join(f"{hand},{cards}" for hand, cards in hands)
    assert "--skip-faults" in run.refusal("replay -", input=log)
    rows = run.rows("replay - --skip-faults --bet tie", input=log)
    assert [row["cards"] for row in rows] == ["416", "412", "416", "416", "412"]
