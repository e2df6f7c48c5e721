"""Logs of results: every layout gives the same shoes, or a refusal that names the cause."""

import io
import json
import warnings
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, BaccaratNote
from baccarat_exact.inputs.logs import read_results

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
    "a title": lambda shoes: ["Friday at the Lisboa", "", *shoes, "Printed at 23:10"],
    "labelled": lambda shoes: [f"Shoe {n}: {shoe}" for n, shoe in enumerate(shoes, 1)],
    "a cell each": lambda shoes: [f"{n};{';'.join(shoe)}" for n, shoe in enumerate(shoes, 1)],
    "wrapped under markers": lambda shoes: [
        line for n, shoe in enumerate(shoes, 1) for line in (f"Shoe {n}", shoe[:4], shoe[4:])
    ],
    "a list with markers": lambda shoes: [x for shoe in shoes for x in ("new shoe", *shoe)],
    "a numbered list": rows("", "{h}. {w}"),
    "a cell each, headed": lambda shoes: [
        "shoe,1,2,3",
        *(f"{n},{','.join(shoe)}" for n, shoe in enumerate(shoes, 1)),
    ],
    "a table": rows("shoe,hand,result", "{s},{h},{w}"),
    "spaces": rows("shoe hand result", "{s} {h} {r}"),
    "hand numbers alone": rows("Round\tWinner\tStake", "{h}\t{w} wins\t25"),
    "another heading": rows("shoe,who", "{s},{r}"),
    "a shoe in a cell": lambda shoes: ["date,outcome", *(f"1 May,{shoe}" for shoe in shoes)],
    "a column a shoe": lambda shoes: [
        ",".join(f"Shoe {n}" for n in numbers(shoes)),
        *downwards(shoes),
    ],
    "numbered columns": lambda shoes: [
        f"hand,{','.join(map(str, numbers(shoes)))}",
        *(f"{n},{row}" for n, row in enumerate(downwards(shoes), 1)),
    ],
    "JSON": lambda shoes: [json.dumps([{"shoe": s, "winner": r} for s, _, r in coups(shoes)])],
}


def read(lines, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", BaccaratNote)
        found = list(read_results(io.StringIO("\n".join(lines)), **options))
    return ["".join(winner[0] for winner in shoe.winners).upper() for shoe in found]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_shoes(layout):
    assert read(LAYOUTS[layout](SHOES)) == SHOES


@settings(max_examples=80)
@given(
    st.lists(st.text("BPT", min_size=5, max_size=12).map("B{}P".format), min_size=2, max_size=4),
    st.sampled_from(sorted(LAYOUTS)),
    st.sampled_from(["", "# checked", "-----", "dealer change", "BPXBP"]),
    st.integers(0, 20),
)
def test_a_stray_row_gives_the_same_shoes_or_a_refusal(shoes, layout, stray, at):
    lines = list(LAYOUTS[layout](shoes))
    try:
        found = read([*lines[:at], stray, *lines[at:]])
    except BaccaratError:
        assert stray
    else:
        assert found == shoes


def test_one_result_to_a_line_is_one_shoe():
    assert read(["Result", *map(WORDS.get, SHOES[0])]) == SHOES[:1]
    with pytest.warns(BaccaratNote, match="read as one shoe"):
        list(read_results(io.StringIO("B\nP\n\nB\nB\n")))


def test_a_grid_that_could_run_either_way_needs_the_option():
    grid = ["B,P", "B,B", "T,P"]
    with pytest.raises(BaccaratError, match='shoe_per="column"'):
        read(grid)
    assert read(grid, shoe_per="column") == ["BBT", "PBP"]
    assert read(grid, shoe_per="line") == ["BP", "BB", "TP"]
    assert read(grid, shoe_per="file") == ["BPBBTP"]


def test_each_table_has_its_own_shoe():
    log = ["table,shoe,result", "x,1,B", "y,1,P", "x,1,B", "y,1,T", "x,2,P"]
    assert sorted(read(log)) == ["BB", "P", "PT"]


def test_markers_part_a_table():
    assert read(["time,result", "9:00,B", "new shoe,", "9:30,P"]) == ["B", "P"]
    assert read(["shoe,result", "1,", ",B", "2,", ",P"]) == ["B", "P"]


def test_totals_give_the_winner():
    assert read(["player,banker,winner", "3,7,B", "9,0,P"]) == ["BP"]
    assert read(["player_total,banker_total", "3,7", "9,0", "5,5"]) == ["BPT"]


def test_what_is_not_used_is_named():
    log = "Friday\nresult,stake\nB,5\nP,5\nTotal,10\n"
    with pytest.warns(BaccaratNote) as notes:
        list(read_results(io.StringIO(log)))
    assert [str(each.message).split(";")[0] for each in notes] == [
        "columns passed over: 'stake'",
        "passed over row 1, above the header",
        "passed over 1 row with no coup (row 5)",
    ]


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("BPXBB/BBPP", "row 1: unknown result 'X'"),
        ("B P P Bankr P/B B P", "row 1: unknown result 'Bankr'"),
        ("Banker/Plyer/Tie/Banker", "row 2: unknown result 'Plyer'"),
        ("B/P/B/BP/B/T/P", "row 4 has several results"),
        ("B3/P2/B", "no results|unknown result"),
        ("BBB/PP/B/PPPP", "not clear where a shoe ends"),
        ("B,P,,B,P/B,B,P,P,T", "row 1 has an empty cell"),
        ("1,1,B/1,2,P/2,1,B", "add a header"),
        ("hand,result/1,B/2,/3,P", "row 3: '' is not one result"),
        ("hand,result/1,1/2,0/3,2", "3 coups are faulty"),
        ("hand,result/3,B/2,P/1,P", "run backwards"),
        ("winner,result/B,P/P,B", "could both be the winner column"),
        (
            "result,player_total,banker_total/B,3,7/B,9,0",
            "row 3: by the totals the result is player",
        ),
        ("banker,player,tie/1,0,0/0,1,0", "could be tallies of wins"),
        ("hand,bet,who/1,B,P/2,B,B", "several columns hold results"),
        ("shoe,hand,result/1,1,Bankr/1,2,P", "row 2: unknown result 'Bankr'"),
        ("shoe,hand,result/1,1,B/2,1,/2,2,P", "row 3: '' is not one result"),
        ("", "no results were found"),
        ("1,#REF!/2,P/3,B", "row 1: unknown result '#REF!'"),
        ("1,Bankr/2,Player/3,Banker", "row 1: unknown result 'Bankr'"),
        ("1,BBPBXBBP/2,PPBBP/3,BPBPPP", "row 1: unknown result 'X'"),
        ("Shoe 1: BBPBXBBP/Shoe 2: PPBBP/Shoe 3: BPBPPP", "row 1: unknown result 'X'"),
        ("B B - B B", "row 1: unknown result '-'"),
        ("B P B B ? B B P T B", r"row 1: unknown result '\?'"),
    ],
)
def test_refusals(log, words):
    with pytest.raises(BaccaratError, match=words):
        read(log.split("/"))


def test_a_broken_cell_is_named_whole():
    with pytest.raises(BaccaratError, match="row 2: unknown result '#N/A'"):
        read(["B", "#N/A", "B"])


@pytest.mark.parametrize("line", ["B-B-P", "B - B - P", "BB - P", "Shoe 1 - B B P"])
def test_dashes_may_part_results(line):
    assert read([line]) == ["BBP"]


def test_faults_can_be_left_out(run):
    log = "hand,who\n1,B\n2,X\n3,B\n"
    assert "--skip-faults" in run.refusal("streaks -", input=log)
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
    "line", ["examples/results.txt --burn", "examples/hand-log.csv --shoe-per line"]
)
def test_an_option_that_does_not_apply_is_refused(run, line):
    assert "does not apply" in run.refusal(f"streaks {line}")
