"""`compare`, against `odds` on each case by itself."""

import io
import json
from fractions import Fraction
from math import inf
from pathlib import Path

import pytest
from openpyxl import load_workbook

from baccarat_exact import BaccaratError, Shoe, chart, compare, export, odds

LEVEL = Fraction(7535923321, 139907993557)
CASES = '--case "Normal:" --case "Spanish: --remove T=32" --case "Short: --remove 5=16"'


def edges(rows, bet):
    return [row[f"house_edge_{bet}_exact"] for row in rows]


def edge(run, bet, options):
    return run.rows(f"odds {bet} {options}")[0]["house_edge_exact"]


@pytest.mark.parametrize(
    ("bet", "varied", "alone"),
    [
        ("banker", "decks=1..3,inf", ["-d 1", "-d 2", "-d 3", "-d inf"]),
        ("tie", "decks=2-1 --remove 5=2", ["-d 2 --remove 5=2", "-d 1 --remove 5=2"]),
        ("player-pair", "K=32..0:16", ["", "--set K=16", "--set K=0"]),
        ("banker", "0=96", ["--set 0=96"]),
        ("tie", "T=0 --tens rank", ["--remove T=32"]),
        ("banker", "pays:banker=0.95 --commission 0", [""]),
        ("banker", "commission=0% --pays banker=0.95", [""]),
        ("banker", "commission=0%..1%:0.5%", [f"--commission {x}%" for x in (0, 0.5, 1)]),
        ("tie", "'tie-pays=8,10 for 1'", ["", "--tie-pays 9"]),
        ("lucky-6", "pays:lucky-6:1=20..21", ["--pays lucky-6:1=20", "--pays lucky-6:1=21"]),
    ],
)
def test_each_value_is_what_odds_gives(run, bet, varied, alone):
    rows = run.rows(f"compare {bet} --vary {varied}")
    assert edges(rows, bet) == [edge(run, bet, options) for options in alone]


def test_a_case_changes_the_commands_own_options(run):
    cases = {
        "": "-d 6 --remove 9 --commission 4%",
        "--remove 5 --commission 3%": "-d 6 --remove '9 5' --commission 3%",
        "--shoe examples/shoe.csv": "--shoe examples/shoe.csv --remove 9 --commission 4%",
        "--rules examples/seven-up.toml": "-d 6 --remove 9 --commission 4% "
        "--rules examples/seven-up.toml",
    }
    named = " ".join(f'--case "{at}: {options}"' for at, options in enumerate(cases))
    rows = run.rows(f"compare banker -d 6 --remove 9 --commission 4% {named}")
    assert edges(rows, "banker") == [edge(run, "banker", options) for options in cases.values()]


def test_every_pair_and_the_fields(run):
    rows = run.rows("compare tie --vary tie-pays=8,9 --vary decks=1,inf")
    assert list(rows[0])[:5] == ["case", "tie_pays", "tie_pays_exact", "decks", "house_edge_tie"]
    assert [row["decks"] for row in rows] == ["1", "inf"] * 2
    assert rows[3]["case"] == "tie-pays=9, decks=inf"
    assert edges(rows, "tie")[3] == edge(run, "tie", "-d inf --tie-pays 9")
    assert json.loads(run("compare --vary decks=inf --format json"))["rows"][0]["decks"] == "inf"


def test_the_published_figures(run):
    assert "Player becomes the better bet, ahead of Banker, at 20 left." in run(
        "compare --vary 5=32..0"
    )
    assert f"exactly {LEVEL}." in run("compare --vary commission=0%..6%:1%")
    text = run(f"compare {CASES}")
    assert "Spanish   1.0065%" in text
    assert "Short     1.1775%" in text


def test_a_crossing_is_exact_between_two_rows_and_on_one():
    for values in ("0%,6%", ["6%", LEVEL, "0%"]):
        crossings = compare(["banker", "player"], vary={"commission": values}).crossings
        at = {each.other is None: each.at for each in crossings}
        assert at == {False: LEVEL, True: odds()["banker"].fair_commission}
    (fair,) = compare("tie", vary="tie-pays=8,12").crossings
    assert (fair.at, fair.change) == (odds()["tie"].fair_pays, "starts to favour the bettor")


def test_a_meter_is_varied(run):
    line = "compare --bet-file examples/dragon-dragon.toml --vary meter=0,90000 --show crossings"
    assert round(float(run.rows(line)[0]["at"])) == 83168


@pytest.mark.parametrize("line", ["--vary decks=1..8,inf --exact --fields all", CASES])
def test_it_fits_80_columns(run, line):
    assert max(map(len, run(f"compare {line}").splitlines())) <= 80


def test_sorting_moves_the_rows_that_are_shown(run):
    text = run(f"compare {CASES} --sort house_edge_banker")
    assert text.index("Spanish ") < text.index("Normal ") < text.index("Short ")


def test_a_label_stays_text(run):
    line = r"compare tie --case '=1+$x^2$ <b>\bad: -d 1' --case '_b: -d 2'"
    assert run.rows(line)[0]["case"].startswith("'=")
    assert r"\bad" not in run(f"{line} --format latex")
    assert "<b>" not in run(f"{line} --format markdown")
    run(f"{line} -o cases.xlsx --chart cases.svg")
    assert load_workbook("cases.xlsx").active["A2"].data_type == "s"
    assert "<b>" not in Path("cases.svg").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "nothing to compare"),
        ("--vary decks=8..1 --remove 5=6", "case 'decks=1': --remove: cannot take 6"),
        ("--case 'Bad: --remove 5=40'", "case 'Bad': --remove: cannot take 40"),
        ("--counts A=3,2=3 --vary A=3..0", "case 'A=2': the shoe holds 5 cards"),
        ("--vary 5=0..999 --vary 6=0..999", "1,000,000 cases, and the limit is 50,000"),
        ("--vary 5=0..1e20", "the limit is 50,000"),
        ("--vary comission=5%", "did you mean 'commission'"),
        ("--vary decks", "needs a name, = and values"),
        ("--vary decks=1..inf", "has no end"),
        ("--vary T=32,0", "say --tens rank"),
        ("--vary 5s=8,0", "write 5 for the rank, or 5S for the spade"),
        ("--vary 5=+3", "has a sign"),
        ("--decks 1,6 --case 'A: --decks 2'", "--decks fixes what --vary decks changes"),
        ("--vary commission=4%,5% --commission 3%", "--commission fixes what --vary commission"),
        ("--vary decks=1,1", "given twice"),
        ("--vary decks=1 --vary decks=2", "one thing twice"),
        ("--vary commission=0%..5%:0", "needs a step"),
        ("--vary tie-pays=8-9", "a range or a payout"),
        ("--vary decks=1,2 --shoe examples/shoe.csv", "--shoe fixes what --vary decks changes"),
        ("--vary tie-pays=8 --case 'A: --pays tie=9'", "fixes what --vary tie-pays changes"),
        ("--case Normal", "a label, a colon"),
        ("--case A: --case A:", "give each its own"),
        ("--case 'A: -o x.csv'", "a case takes the options for the shoe"),
        ("""--case 'A: --remove "5'""", "No closing quotation"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, line, words):
    assert words in run.refusal(f"compare {line} -o out.csv")
    assert not Path("out.csv").exists()


def test_python_gives_what_the_command_does(run):
    found = compare({"Normal": 8, "Spanish": Shoe.of_decks(8).remove("T=32")}, "banker")
    assert found["Normal"] == odds("banker")
    text = io.StringIO()
    export(found, text, format="csv")
    line = 'compare banker --case "Normal:" --case "Spanish: --remove T=32" --format csv'
    assert text.getvalue() == run(line)
    by_decks = compare(vary={"decks": [1, inf]})
    assert [row["decks"] for row in by_decks.rows()] == [1, inf]
    with pytest.raises(BaccaratError, match="keep one"):
        compare(vary="decks=1,2", decks=6)


def test_the_chart_has_a_line_for_each_bet_and_marks_the_crossing():
    found = compare(vary="5=32..0:4")
    upper, lower = chart(found)._figure.axes
    legend = [" ".join(text.get_text().split()) for text in upper.get_legend().texts]
    assert legend == [
        "Banker",
        "Player",
        "Player becomes the better bet, ahead of Banker, between 24 and 20 left",
    ]
    assert list(lower.lines[0].get_ydata()) == [float(x["tie"].house_edge) for x in found.values()]


def test_a_label_may_hold_a_colon(run):
    (row,) = run.rows("compare tie --case 'Tie 9:1: --tie-pays 9:1'")
    assert (row["case"], row["house_edge_tie"][:6]) == ("Tie 9:1", "0.0484")


def test_a_list_of_decks_is_compared(run):
    options = "--remove 5=2 --tie-pays 9 --format csv"
    assert run(f"compare --decks 1,6,8 {options}") == run(f"compare --vary decks=1,6,8 {options}")
    found = compare(decks=[1, 6, "inf"], tie_pays=9, commission="4%")
    assert [row["decks"] for row in found.rows()] == [1, 6, inf]
    assert found["decks=6"] == found.copy()["decks=6"] == odds(6, tie_pays=9, commission="4%")


@pytest.mark.parametrize("options", ["--vary T=16", "--remove T=16", "--set T=16"])
def test_a_case_says_what_a_ten_is(run, options):
    if "set" in options:
        options += " --tens rank"
    rows = run.rows(f"compare tie {options} --case 'A: --tens rank' --case 'B: --tens value'")
    alone = options.replace("vary", "set").removesuffix(" --tens rank")
    assert edges(rows, "tie") == [
        edge(run, "tie", f"{alone} --tens {x}") for x in ("rank", "value")
    ]


def test_a_file_is_checked_against_its_own_case(run):
    Path("s.csv").write_text("commission,A,2,3,4,5,6,7,8,9,T\n4%,4,4,4,4,4,4,4,4,4,16")
    rows = run.rows("compare banker --case 'A: --shoe s.csv --commission 4%' --case B:")
    assert edges(rows, "banker")[0] == edge(run, "banker", "--decks 1 --commission 4%")
    for options in ("--commission 4% --case 'A: --commission 5%'", "--vary commission=4%,5%"):
        assert "the figures assume 5%" in run.refusal(f"compare --shoe s.csv {options}")


def test_varied_values_in_latex(run):
    assert r"1\%" in run("compare --vary commission=1%,2% --vary decks=1,inf --format latex")


def test_a_bet_with_multipliers(run):
    storm = "storm-banker --bet-file examples/storm.toml"
    rows = run.rows(f"compare {storm} --vary commission=4%,5%")
    assert edges(rows, "storm-banker") == [edge(run, storm, f"--commission {x}%") for x in (4, 5)]
    assert "for each unit paid" in run(f"compare {storm} --vary commission=4%")
