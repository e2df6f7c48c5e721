"""Options, formats, errors, and the command as a process."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from openpyxl import load_workbook

from baccarat_exact import __version__
from baccarat_exact.errors import missing_extra
from support.samples import AWKWARD
from support.terminal import COMMAND


@pytest.fixture
def awkward(run):
    Path("bet.toml").write_text(AWKWARD, encoding="utf-8")
    return "--bet-file bet.toml"


def test_the_default_view_fits_and_says_what_it_used(run):
    for line in ("odds", "odds --decks 1000000", "odds --bet all", "table totals", "banque"):
        assert max(map(len, run(line).splitlines())) <= 80 + 20 * ("000" in line)
    text = run("odds --remove '5=20' --commission 0 --tie-pays '10 for 1'")
    assert "8 decks less 20 fives (396 cards)" in text
    assert "tie 10 for 1" in text
    assert "Favours the bettor: banker by" in text


def test_csv_json_and_xlsx_hold_the_same_fields_with_no_digit_lost(run):
    line = "table outcomes --decks 12"
    rows, whole = run.rows(line), json.loads(run(f"{line} --format json"))
    run(f"{line} -o out.xlsx")
    header, *cells = load_workbook("out.xlsx").active.values
    assert list(rows[0]) == list(whole["rows"][0]) == list(header)
    assert (
        rows[0]["combinations"]
        == whole["rows"][0]["combinations"]
        == cells[0][1]
        == "26425038379143168"
    )
    assert (
        float(rows[0]["probability"])
        == whole["rows"][0]["probability"]
        == float(Fraction(cells[0][3]))
    )


def test_json_gives_the_shoe_back(run):
    run("odds --shoe examples/shoe-by-suit.csv -o out.json")
    assert run.rows("odds --shoe out.json") == run.rows("odds --shoe examples/shoe-by-suit.csv")


def test_digits_are_exact_however_many(run):
    (row,) = run.rows("odds --bet player-pair --decks inf --digits 30")
    assert row["win"] == "0.076923076923076923076923076923"
    assert abs(Fraction(row["sd"]) ** 2 - Fraction(row["variance_exact"])) < Fraction(1, 10**29)
    assert "619306544887/6508331087895" in run("table outcomes --exact")


def test_the_infinite_shoe(run):
    assert run.rows("odds --decks inf")[0]["ev_exact"] == "-256786/24134045"


def test_what_is_undefined_is_empty(run):
    assert run.rows("odds --counts T=9")[0]["house_edge_resolved"] == ""
    assert (
        json.loads(run("table outcomes --decks inf --format json"))["rows"][0]["combinations"]
        is None
    )


def test_users_text_stays_text(run, awkward):
    latex, markdown = (run(f"paytable {awkward} --format {each}") for each in ("latex", "markdown"))
    assert r"{[}1{]} \textbackslash{}input\{secret\} \textbar{}" in latex
    assert r"\textless{}b\textgreater{}50\% \& \$1\_\{x\}" in latex
    assert r"\[1\] \\input{secret} \| \*é♠\*" in markdown
    assert run.rows(f"odds {awkward}")[0]["bet"] == "'=cmd|x"
    run(f"odds {awkward} -o out.xlsx")
    cell = load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=cmd|x", "s")


def test_notes(run, awkward):
    assert "line 2 can never be paid" in run.result(f"odds {awkward}").stderr
    assert (
        "never"
        not in run.result(
            "odds --bet-file examples/red-eight.toml --cards examples/dealt.txt"
        ).stderr
    )
    result = run.result("odds --counts A=4,T=16 --bet all")
    assert "counted as 0: 2 3" in result.stderr
    assert "left out" in result.stderr
    assert "player-pair" in result.stderr
    assert "player-pair" not in result.stdout


def test_a_copied_bet_is_the_users_own(run):
    run("bets lucky-6 -o my.toml")
    Path("my.toml").write_text(Path("my.toml").read_text().replace("20 to 1", "23 to 1"))
    assert run.rows("odds --bet-file my.toml") == run.rows("odds --bet lucky-6 --pays lucky-6:1=23")


def test_the_tableau_shows_the_rules_in_force(run):
    rows = run.rows("table tableau --rules -", input="[banker.draws_against]\n7 = [6]")
    assert [
        row["player_third"] for row in rows if row["total"] == "7" and row["draws"] == "true"
    ] == ["6"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds --decks 1 --remove '9h 9h'", "cannot take 2 of 9H from a shoe with 1 left"),
        ("odds --counts A=9 --remove-file examples/dealt.txt", "examples/dealt.txt: cannot take"),
        ("odds --remove T=33", "--tens value"),
        ("odds --remove 5=-1", "negative"),
        ("odds --remove '4 aces'", "write A=4"),
        ("odds --csv", "did you mean --format csv?"),
        ("odds --bankroll 5", "it belongs to session"),
        ("odds --comm 5%", "'--commission'"),
        ("odds --zzz", "odds --help"),
        ("--decks 6", "it belongs to odds"),
        ("banker", "did you mean 'odds banker'"),
        ("simulate", "use one of odds, compare"),
        ("help ods", "did you mean 'odds'"),
        ("streaks 9", "give --length 9"),
        ("streaks BBPT", "results in a file"),
        ("chance 'banker wins'", "did you mean 'banker.wins'"),
        ("session --decks 6,8", "one number here"),
        ("odds --sort varience", "did you mean 'variance'"),
        ("count tie --cut-card 75%", "--cut-card: '75%' is not a whole number"),
        ("odds --remove X", "--remove: unknown card 'X'"),
        ("odds --counts A=4.5", "fractional"),
        ("odds --counts A=4,1=4", "given twice"),
        ("odds --counts 4,4,4,4,16", "need labels"),
        ("odds --counts A=5", "at least 6"),
        ("odds --decks 0", "not a number of decks"),
        ("odds --decks 1000001", "1,000,000"),
        ("odds --decks inf --remove 5", "infinite shoe"),
        ("odds --decks 6 --counts A=9", "keep one"),
        ("odds --decks 6 --decks 8", "given twice"),
        ("odds --tie-pays 9 --pays tie=8", "two payouts"),
        ("odds --pays lucky-6=9", "as in lucky-6:1"),
        ("odds --commission 5", "write 5%"),
        ("odds --commission 1e999999999", "out of range"),
        ("odds --digits 1000000000", "--digits"),
        ("odds --bet dragon7", "did you mean 'dragon-7'"),
        ("odds --counts A=4,T=9 --bet perfect-pair", "needs suits"),
        ("odds --player '9 K 2'", "no deal fits"),
        ("odds --shoe missing.csv", "missing.csv: no such file"),
        ("odds -o missing/out.csv", "cannot write"),
        ("odds -o examples", "cannot write"),
        ("odds -o out.pdf", "names no format"),
        ("odds -o out.html", "only 'report' and 'calculator' make web pages"),
        ("streaks player", "both sides are shown"),
        ("session 400", "banker=400, or say --coups 400"),
        ("session martingale", "say --system martingale"),
        ("odds --shoe examples/shoe.csv -o examples/shoe.csv", "also an input"),
        ("odds --dekcs 6", "--decks"),
        ("ods", "did you mean 'odds'"),
        ("table decks --remove 5", "full shoes"),
        ("price lucky-6 --edge 5%", "--line"),
        ("price tie --edge 99%", "even if line 1 wins next to nothing"),
        ("formula tie --symbol commission", "pays no commission"),
        ("count perfect-pair", "depends on suits"),
        ("count tie --decks inf", "nothing to count"),
        ("count tie --decks 40", "at most 840 cards"),
        ("count tie --tags 0,0,1", "4=-1,8=2"),
        ("perfect-play tie", "give either"),
        ("chemin --bank 1.000 --stakes 5", "thousands or decimals"),
        ("chemin --stakes 5", "go together"),
        ("chemin --withdraw-after 3", "--bank and either"),
        ("chemin --bank 9 --stakes 9 --cover 3", "give --bank and --withdraw-after"),
        ("chemin --bank 9 --withdraw-after 0", "1 to 100 wins"),
        ("chemin --bank 9999 --cover 1 --withdraw-after 2", "raise --cover"),
        ("banque --solution nash --split 1/3", "equal stakes"),
        ("banque --solution correlated --draw-on-five 1,1", "keep one"),
        ("report tie -o report.pdf", "web page"),
    ],
)
def test_bad_input_gets_one_line(run, line, words):
    assert words in run.refusal(line)


def test_what_could_mislead_is_explained(run):
    assert "may stop with money left" in " ".join(
        run("session --system martingale --bankroll 9").split()
    )
    assert "banker-no-commission" in run("odds super-6")
    assert "The longest run is 5." in run("streaks -", input="BBBBBPTP")


def test_help_is_a_command_too(run):
    assert run("help odds") == run("odds --help")
    assert run("help") == run("--help") == run("help help")


def test_a_table_is_sorted_by_any_field_in_every_format(run):
    def first_words(line):
        return [row.split()[0] for row in run(line).splitlines() if "%" in row and ":" not in row]

    assert [row["bet"] for row in run.rows("odds --sort -house_edge")] == [
        "tie",
        "player",
        "banker",
    ]
    assert first_words("odds tie banker player --sort 'House edge'") == ["banker", "player", "tie"]
    assert first_words("odds --sort -sd") == ["tie", "player", "banker"]  # which is not in sight
    assert first_words("table outcomes --sort Probability") == ["tie", "player", "banker", "Total"]
    rows = run.rows("odds --sort -fair_commission")
    assert [row["bet"] for row in rows] == ["banker", "player", "tie"]  # The undefined come last.
    assert run("table totals --sort -probability").splitlines()[6].split()[:2] == ["7", "7"]
    grid = [row.split() for row in run("table decks --decks 8,1,6 --sort -banker").splitlines()]
    assert [(row[0], len(row)) for row in grid[-3:]] == [("8", 4), ("6", 4), ("1", 4)]
    assert [row["decks"] for row in run.rows("table decks -d 8,1 --sort banker")] == [*"111888"]
    labels = run.rows("batch - --bet tie --sort id", input="id,A,T\nx,4,9\n10,4,9\n9,4,9")
    assert [row["id"] for row in labels] == ["9", "10", "x"]


@pytest.mark.parametrize(
    ("installer", "words"),
    [("pip", "-m pip install x"), ("pipx", "pipx inject baccarat-exact x"), ("uv", "uv pip")],
)
def test_a_missing_library_is_named_with_the_installer_in_use(
    installer, words, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr("importlib.util.find_spec", lambda name: installer == "pip")
    if installer == "pipx":
        (tmp_path / "pipx_metadata.json").touch()
    assert words in str(missing_extra("this", "x"))


def test_version_and_completion(run):
    assert __version__ in run("--version")
    typed = {"COMP_WORDS": "baccarat-exact odds --bet pan", "COMP_CWORD": "3"}
    assert "panda-8" in run("", env={"_BACCARAT_EXACT_COMPLETE": "bash_complete", **typed})


def test_odds_loads_no_heavy_library():
    loaded = subprocess.run(
        [COMMAND[0], "-X", "importtime", *COMMAND[1:], "odds"], capture_output=True, text=True
    )
    assert "tabulate" in loaded.stderr
    assert not any(name in loaded.stderr for name in ("numpy", "sympy", "openpyxl", "matplotlib"))


def test_a_console_that_is_not_utf_8(awkward):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    text = subprocess.check_output([*COMMAND, "paytable", *awkward.split()], env=environment)
    assert rb"\xe9\u2660" in text


def test_the_table_by_decks_keeps_to_the_decks_asked_for(run):
    for decks in ("6", "20", "inf"):
        assert {row["decks"] for row in run.rows(f"table decks --decks {decks}")} == {decks}


@pytest.mark.parametrize(
    "line", ["batch examples/compositions.csv", "replay examples/hand-log.csv"]
)
def test_a_stream_is_sorted_by_the_size_of_its_fractions(run, line):
    def evs(order):
        return [Fraction(row["ev_exact"]) for row in run.rows(f"{line} {order}")]

    assert evs("--sort ev") == sorted(evs(""))
    assert evs("--sort -ev") == sorted(evs(""), reverse=True)
