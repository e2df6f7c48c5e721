"""The grammar of results, as tables of cases. In each case, a slash ends a row."""

import io
import json
import warnings
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, BaccaratNote, logged_streaks, read_results

SHOES = ["BPPTTBBPB", "PPBBBBPT"]
WORDS = {"B": "Banker", "P": "Player", "T": "Tie"}


def coups(shoes):
    return [(s, h, r) for s, shoe in enumerate(shoes, 1) for h, r in enumerate(shoe, 1)]


def rows(header, row):
    return lambda shoes: [
        header,
        *(row.format(s=s, h=h, r=r, w=WORDS[r]) for s, h, r in coups(shoes)),
    ]


def downwards(shoes):
    return [",".join(row) for row in zip_longest(*shoes, fillvalue="")]


def numbers(shoes):
    return range(1, len(shoes) + 1)


LAYOUTS = {
    "letters": lambda shoes: shoes,
    "lower case": lambda shoes: [" ".join(shoe).lower() for shoe in shoes],
    "words": lambda shoes: [", ".join(map(WORDS.get, shoe)) for shoe in shoes],
    "Chinese": lambda shoes: [shoe.translate(str.maketrans("BPT", "庄闲和")) for shoe in shoes],
    "a title": lambda shoes: ["Friday at the Lisboa", "", *shoes, "# Printed at 23:10"],
    "labelled": lambda shoes: [f"Shoe {n}: {shoe}" for n, shoe in enumerate(shoes, 1)],
    "a cell each": lambda shoes: [f"{n};{';'.join(shoe)}" for n, shoe in enumerate(shoes, 1)],
    "wrapped under markers": lambda shoes: [
        line for n, shoe in enumerate(shoes, 1) for line in (f"Shoe {n}", shoe[:4], shoe[4:])
    ],
    "a list with markers": lambda shoes: [x for shoe in shoes for x in ("new shoe", *shoe)],
    "a numbered list": rows("", "{h}. {w}"),
    "a table": rows("shoe,hand,result", "{s},{h},{w}"),
    "spaces": rows("shoe hand result", "{s} {h} {r}"),
    "hand numbers alone": rows("Round\tWinner\tStake", "{h}\t{w} wins\t25"),
    "a column a shoe": lambda shoes: [
        ",".join(f"Shoe {n}" for n in numbers(shoes)),
        *downwards(shoes),
    ],
    "numbered columns": lambda shoes: [
        ",".join(["hand", *(f"Shoe {n}" for n in numbers(shoes))]),
        *(f"{n},{row}" for n, row in enumerate(downwards(shoes), 1)),
    ],
    "JSON": lambda shoes: [json.dumps([{"shoe": s, "winner": r} for s, _, r in coups(shoes)])],
}


def read(lines, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", BaccaratNote)
        found = list(read_results(io.StringIO("\n".join(lines)), **options))
    return [
        "".join(winner[0] for winner in shoe.winners).upper().replace("U", "?") for shoe in found
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_shoes(layout):
    assert read(LAYOUTS[layout](SHOES)) == SHOES


@settings(max_examples=100)
@given(
    st.lists(st.text("BPT", min_size=5, max_size=12).map("B{}P".format), min_size=2, max_size=4),
    st.sampled_from(sorted(LAYOUTS.keys() - {"JSON", "spaces"})),
    st.sampled_from(["", "# checked", "-----", "Banker: 2", "Total"]),
    st.integers(0, 20),
)
def test_a_row_that_is_not_data_changes_nothing(shoes, layout, stray, at):
    lines = list(LAYOUTS[layout](shoes))
    assert read([*lines[:at], stray, *lines[at:]]) == shoes


def test_one_result_to_a_line_is_one_shoe():
    for title in ("Result", "Results", ""):
        assert read([title, *map(WORDS.get, SHOES[0]), "", "B"]) == [SHOES[0] + "B"]


@pytest.mark.parametrize(
    ("log", "advice", "options"),
    [
        ("shoe,who/1,B/1,P/2,T", '"winner": 2', {"columns": {"winner": "who"}}),
        ("1,1,B/1,2,P/2,1,T", '"winner": 2', {"columns": {"shoe": 1, "winner": 3}}),
        ("shoe,1,2/1,B,P/2,T", 'shoe_per="line"', {"shoe_per": "line"}),
        ("hand,1,2/1,B,T/2,P,", 'shoe_per="column"', {"shoe_per": "column"}),
        ("shoe,result,count/1,B,4/1,P,-2/2,T,0", '"tally": ""', {"columns": {"tally": ""}}),
        (
            "shoe,player,banker/1,3,7/1,9,0/2,5,5",
            '"player_total": 2',
            {"columns": {"player_total": "player", "banker_total": "banker"}},
        ),
    ],
)
def test_a_doubt_is_refused_with_the_option_that_settles_it(log, advice, options):
    with pytest.raises(BaccaratError, match=advice):
        read(log.split("/"))
    assert read(log.split("/"), **options) == ["BP", "T"]


def test_a_grid_that_could_run_either_way_needs_the_option():
    grid = ["B,P", "B,B", "T,P"]
    with pytest.raises(BaccaratError, match='shoe_per="column"'):
        read(grid)
    assert read(grid, shoe_per="column") == ["BBT", "PBP"]
    assert read(grid, shoe_per="line") == ["BP", "BB", "TP"]
    assert read(grid, shoe_per="file") == ["BPBBTP"]


def test_other_columns_may_stand_beside_the_shoes():
    log = ["Shoe 1,Shoe 2,note", "B,P,checked by the pit boss", "T,P,", "Total,2"]
    assert read(log) == ["BT", "PP"]


def test_each_table_has_its_own_shoe():
    log = ["table,shoe,result", "x,1,B", "y,1,P", "x,1,B", "y,1,T", "x,2,P"]
    assert sorted(read(log)) == ["BB", "P", "PT"]


def test_markers_part_a_table():
    assert read(["time,result", "9:00,B", "new shoe,", "9:30,P"]) == ["B", "P"]
    assert read(["shoe,result", "1,", ",B", "2,", ",P"]) == ["B", "P"]


def test_a_jump_in_ids_may_or_may_not_be_a_gap():
    log = ["game_id,result", "10,B", "20,B"]
    with pytest.raises(BaccaratError, match="the ids jump"):
        read(log)
    assert read(log, columns={"hand": ""}) == ["BB"]
    assert read(log, columns={"hand": "game_id"}) == ["B?B"]


@pytest.mark.parametrize(
    "log",
    [
        "B = Banker, P = Player, T = Tie/BPT",
        "Date:,2026-03-04,Shoe:,1/winner/B/P/Push",
        "Table 1: BPT",
        "2026-03-01,BPT",
        "hand,bet,winner/1,B,B/1,T,B/2,B,P/3,P,T",
    ],
)
def test_what_surrounds_the_results_is_not_counted(log):
    assert read(log.split("/")) == ["BPT"]


def test_results_in_gbk_are_decoded():
    log = io.BytesIO("庄闲闲闲和闲和\n和闲庄和闲庄".encode("gbk"))
    assert [len(shoe.winners) for shoe in read_results(log)] == [7, 6]


def test_totals_give_the_winner():
    assert read(["player_total,banker_total", "3,7", "9,0", "5,5"]) == ["BPT"]


def test_what_is_not_used_is_named():
    log = "Friday\nresult,stake\nB,5\nP,5\nTotal,10\n"
    with pytest.warns(BaccaratNote) as notes:
        list(read_results(io.StringIO(log)))
    assert [str(each.message) for each in notes] == [
        "row 1 is left out: 'Friday'",
        "columns that are left out: 'stake'",
        "row 5 is left out: 'Total 10'",
    ]


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("BPXBB/BBPP", "not clear where a shoe ends"),
        ("Banker/dealer change/Player", "not clear where a shoe ends"),
        ("B P P Bankr P/B B P", "row 1: unknown winner 'Bankr'"),
        ("Banker/Plyer/Tie/Banker", "row 2: unknown winner 'Plyer'"),
        ("B/P/B/BP/B/T/P", "not clear where a shoe ends"),
        ("B3/P2/B", "row 1: unknown winner 'B3'"),
        ("Banker 3/Player 2/Banker 4", "numbers stand among the results"),
        ("Banker: 31/Player: 33", "no results were found"),
        ("winner,time/B,10:00/P,10:02/Banker,1", "row 4: it has no time"),
        ("hand,winner,notes/1,B,/2,P,/,Banker,1", "row 4: it has no hand"),
        ("Shoe 1/B,P,B/B,P/B", "could run across or down"),
        ("B,P,B,B,P,T,B/" * 6, "not clear where a shoe ends"),
        ("BBB/PP/B/PPPP", "not clear where a shoe ends"),
        ("B,P,,B,P/B,B,P,P,T", "row 1: .* could be a missing result"),
        ("1,B/1,P/2,B", "hand 1 follows hand 1"),
        ("hand,result/1,1/2,0/3,2", "3 coups are faulty"),
        ("1/0/2/1/1/0/0/1", "codes of results"),
        ("hand,result/3,B/2,P/1,P", "hand 2 follows hand 3"),
        ("hand,result/1,B/1,P", "hand 1 follows hand 1"),
        ("outcome,result/B,P/P,B", "several columns could be the winner"),
        ("result,player_total,banker_total/B,3,7/B,9,0", "row 3: the result is player"),
        ("banker,player,tie/1,0,0/0,1,0", "numbers stand among the results"),
        ("#,Player Wins,Banker Wins,Ties/1,31,33,2", "."),
        ("hand,bet,who/1,B,P/2,B,B", "no column is headed 'winner'"),
        ("shoe,hand,result/1,1,Bankr/1,2,P", "row 2: unknown winner 'Bankr'"),
        ("", "no results were found"),
        ("1,#REF!/2,P/3,B", "row 1"),
        ("1,Bankr/2,Player/3,Banker", "row 1"),
        ("1,BBPBXBBP/2,PPBBP/3,BPBPPP", "not clear where a shoe ends"),
        ("Shoe 1: BBPBXBBP/Shoe 2: PPBBP/Shoe 3: BPBPPP", "row 1: unknown winner 'BBPBXBBP'"),
        ("B B - B B", "row 1: '-' .* could be a missing result"),
        ("B P B B ? B B P T B", "row 1: .* could be a missing result"),
    ],
)
def test_refusals(log, words):
    with pytest.raises(BaccaratError, match=words):
        read(log.split("/"))


BANKER = "A 5,9 J"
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
        (f"{SCORED}/{BANKER},6,9/,,,/{BANKER},6,9", "BB"),
        (f"player,banker/{BANKER}/#REF!,#REF!/{BANKER}", "B?B"),
        (f"player,banker/{BANKER}/?,?/x,x/{BANKER}/?,?", "B?B"),
        (f"player,banker/{BANKER}/-,-/{BANKER}", "B?B"),
        (f"player,banker/{BANKER}/Dealer change/{BANKER}", "B?B"),
        (f"hand,player,banker/1,{BANKER}/2,{BANKER}/4,{BANKER}", "BB?B"),
        (f"hand,{STATED}/1,{BANKER},B/2,{BANKER},B/2,{BANKER},B", "BB"),
        ("hand,result/1,B/2,B/4,B", "BB?B"),
        ("hand,result/1,B/2,/3,B", "B?B"),
        ("hand,result/1,B/2,X/3,B", "B?B"),
        ("hand,result/1,B/2,B/3,P,9/4,B", "BB?B"),
        ("time,result/9:00,B/9:01,/9:02,B", "B?B"),
        ("time,result/9:00,B/-,-/9:02,B", "B?B"),
        ("1. B/2. B/4. B", "BB?B"),
        ("B/X/B", "B?B"),
        ("B/B/-/B", "BB?B"),
        ("B/B/-----/B", "BBB"),
        ('["B","B",null,"B"]', "BB?B"),
        ("Shoe 1/BB/BXB/BB", "BB?BB"),
    ],
)
def test_a_run_never_spans_a_lost_coup(log, expected):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        (shoe,) = read_results(io.StringIO(log.replace("/", "\n")), skip_faults=True)
    assert "".join(each[0] for each in shoe.winners).upper().replace("U", "?") == expected
    assert any("any run ends there" in str(each.message) for each in notes) == ("?" in expected)


def test_logged_streaks_takes_a_file_and_its_options():
    found = logged_streaks(io.StringIO("B,P\nB,B\nT,P"), shoe_per="column")
    assert found.by_length == logged_streaks(["BBT", "PBP"]).by_length
    with pytest.raises(BaccaratError, match="`shoe_per` is for reading a file"):
        logged_streaks(["BBT"], shoe_per="column")


def test_a_broken_cell_is_named_whole():
    with pytest.raises(BaccaratError, match="row 2: unknown winner '#N/A'"):
        read(["B", "#N/A", "B"])


@pytest.mark.parametrize("line", ["B-B-P", "Shoe 1 - B B P"])
def test_dashes_may_part_results(line):
    assert read([line]) == ["BBP"]


def test_faults_can_be_left_out(run):
    log = "hand,who\n1,B\n2,X\n3,B\n"
    assert "--skip-faults" in run.refusal("streaks - --column winner=who", input=log)
    rows = run.rows("streaks - --skip-faults --column winner=who", input=log)
    assert [row["banker_runs"] for row in rows] == ["2", "0"]


def test_a_log_of_cards_gives_what_its_results_give(run):
    assert run("streaks examples/hand-log.csv") == run("streaks -", input="PBPT\nBP\n")
    played = run.rows("replay examples/sequence.txt --burn --bet tie")
    winners = " ".join(row["coup_winner"] for row in played)
    assert run("streaks examples/sequence.txt --burn") == run("streaks -", input=winners)


def test_cards_are_held_to_the_rules(run):
    log = "player_cards,banker_cards,winner\n9 K,2 3,banker\n9 K,2 3,player\n"
    assert "row 2: the result is player" in run.refusal("streaks -", input=log)


@pytest.mark.parametrize(
    "line",
    ["examples/results.txt --burn", "examples/hand-log.csv --shoe-per line --column winner=winner"],
)
def test_an_option_that_does_not_apply_is_refused(run, line):
    assert "does not apply" in run.refusal(f"streaks {line}")
