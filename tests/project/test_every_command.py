"""Every command takes the same words, has its function, and writes every table in every format."""

import csv
import inspect
import io
import json
import re
import subprocess
from pathlib import Path
from typing import get_args

import pytest
from openpyxl import load_workbook

import baccarat_exact
from baccarat_exact.cli.commands import COMMANDS
from baccarat_exact.cli.main import cli
from baccarat_exact.output.files import FORMATS, write
from baccarat_exact.output.model import Style
from support.samples import ROOT
from support.terminal import COMMAND

LINES = {
    "odds": ["", "--decks 1,6", "--by player.opening,banker.size"],
    "compare": ["--vary 5=32..0:16", "--vary tie-pays=8,9 --vary decks=1,inf", '--case "A: -d 1"'],
    "bets": [""],
    "table": ["decks --decks 1", "outcomes", "totals", "tableau"],
    "explain": ["--counts T=3,5=3"],
    "session": ["--coups 3", "--ledger examples/ledger.csv"],
    "streaks": ["examples/hand-log.csv", "--coups 3", "--after tie --decks inf"],
    "calculator": [""],
    "chemin": ["--decks inf --bank 9 --stakes 5"],
    "banque": ["--decks inf"],
    "chance": ["tie", "--by margin"],
    "paytable": ["tie"],
    "price": ["tie --edge 5%", "lucky-6 --edge 9% --line all"],
    "formula": ["tie"],
    "report": ["--sections summary --decks 1"],
    "replay": [
        "examples/hand-log.csv",
        "examples/simulated-log.csv --ledger examples/simulated-counter.csv",
    ],
    "batch": ["examples/compositions.csv"],
    "removal": ["tie", "tie banker"],
    "count": ["tie --decks 1", "tie player --cards-left 6"],
    "perfect-play": ["tie --cards-left 6"],
    "peek": ["--see 1"],
}
"""These are quick ways to run each command, one for each kind of result that it has."""

FUNCTIONS = {
    "bets": "definition dead_lines",
    "table": "odds_by_decks outcomes totals",
    "streaks": "streaks second_coup logged_streaks read_results",
    "replay": "replay read_log",
    "batch": "batch read_shoes",
    "session": "session Ladder read_ledger",
}
"""These commands have other functions than one of their own name."""

MADE_BEFORE_THE_CALL = {
    *("--counts", "--shoe", "--cards", "--remove", "--remove-file", "--add", "--set", "--tens"),
    *("--sheet", "--column", "--hidden-rows", "--bet", "--bet-file", "--stake", "--case"),
    *("--jobs", "--scheduler", "--ladder", "--group"),
}
"""In Python these options make an argument, such as a Shoe, some bets or an executor."""
WRITING = {"--format", "--output", "--sort", "--show", "--fields", "--chart", "--digits", "--exact"}
IN_THE_MANUAL = re.findall(r"`(\w+)`", (ROOT / "docs/fields.md").read_text(encoding="utf-8"))
NAMED_AFTER_THE_INPUT = (
    *("margin", "player.opening", "banker.size", "name", "line_2"),
    *("ev_player", "ev_tie", "house_edge_player", "house_edge_tie"),
)
FIELDS = {*IN_THE_MANUAL, *NAMED_AFTER_THE_INPUT}
PAYOUTS = {"commission", "tie_pays", "pays", "meter"}


def options_of(command):
    parameters = cli.get_command(None, command).params
    return {each.opts[-1]: each for each in parameters if each.opts[-1].startswith("--")}


def arguments_of(function):
    names = set()
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            (keywords,) = get_args(parameter.annotation)
            names |= keywords.__annotations__.keys()
        else:
            names.add(name)
    return names


WITH_BETS = [command for command in COMMANDS if "--bet-file" in options_of(command)]
WITH_TABLES = [command for command in COMMANDS if "--format" in options_of(command)]


def test_every_command_is_tried():
    assert set(LINES) == set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_function_takes_what_its_command_takes(command):
    functions = FUNCTIONS.get(command, command.replace("-", "_")).split()
    taken = set().union(*(arguments_of(getattr(baccarat_exact, name)) for name in functions))
    flags = options_of(command).keys() - MADE_BEFORE_THE_CALL - WRITING
    assert {flag[2:].replace("-", "_") for flag in flags} - taken == set()


def test_every_function_that_takes_bets_takes_their_payouts():
    for name in baccarat_exact.__all__:
        function = getattr(baccarat_exact, name)
        if inspect.isfunction(function) and name not in ("read_ledger", "dead_lines"):
            taken = arguments_of(function)
            assert taken >= PAYOUTS or not taken & {"bet", "bets"}, name


@pytest.mark.parametrize("command", WITH_BETS)
def test_a_bet_is_named_by_argument_by_option_or_by_its_file(run, command):
    run("bets ox-6 -o mine.toml")
    Path("mine.toml").write_text(Path("mine.toml").read_text().replace("ox-6", "my-bet"))
    line = f"{command} {LINES[command][0].removeprefix('tie')} --bet-file mine.toml"
    by_argument = run(f"{line} my-bet")
    assert "my-bet" in by_argument or "Ox 6" in by_argument
    assert run(f"{line} --bet ox-6").replace("--bet ox-6", "ox-6") == run(f"{line} ox-6")
    if command != "bets":  # With no name, it lists them all.
        assert run(line) == by_argument.replace("mine.toml my-bet", "mine.toml")


@pytest.mark.parametrize("command", WITH_TABLES)
def test_every_table_is_written_in_every_format(run, command, monkeypatch):
    """Each result is worked out once, and its document is then given to every writer."""
    written = {}

    def write_every_format(document, *_):
        tables = [table._replace(rows=list(table.rows)) for table in document.tables]
        for format in FORMATS:
            write(document._replace(tables=tables), format, Style(exact=True), out := io.BytesIO())
            written[format] = out.getvalue()

    monkeypatch.setattr("baccarat_exact.cli.output_options.write", write_every_format)
    show = options_of(command).get("--show")
    for view in ["", *(f"--show {name}" for name in (show.type.choices if show else ()))]:
        results = [run.result(f"{command} {line} {view}") for line in LINES[command]]
        assert {each.exit_code for each in results} <= ({0, 2} if view else {0})
        header, *rows = csv.reader(io.StringIO(written.pop("csv").decode()))
        assert len(json.loads(written["json"])["rows"]) == len(rows)
        assert list(next(load_workbook(io.BytesIO(written["xlsx"])).active.values)) == header
        assert written["latex"].count(b"{") == written["latex"].count(b"}") > 0
        assert b"|" in written["markdown"]
        assert {re.sub("_(exact|se)$", "", name) for name in header} <= FIELDS


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("odds --shoe {}", "shoe.csv"),
        ("odds --remove-file {}", "dealt.txt"),
        ('compare --case "Mine: --shoe {}"', "shoe.csv"),
        ("batch {}", "compositions.csv"),
        ("replay {}", "hand-log.csv"),
        ("streaks {}", "hand-log.csv"),
        ("session --ledger {}", "ledger.csv"),
        ("bets red-eight --bet-file {}", "red-eight.toml"),
        ("table tableau --rules {}", "seven-up.toml"),
    ],
)
def test_no_input_is_replaced_by_the_output(run, line, file):
    path = Path("examples", file)
    before = path.read_bytes()
    assert "write to another file" in run.refusal(f"{line.format(path.as_posix())} -o ./{path}")
    assert path.read_bytes() == before


def test_standard_input_and_python_are_guarded_too(run):
    path = Path("examples/compositions.csv")
    before = path.read_bytes()
    with open(path) as file:
        done = subprocess.run([*COMMAND, "batch", "-", "-o", path], stdin=file, capture_output=True)
    assert (done.returncode, b"write to another file" in done.stderr) == (2, True)
    with pytest.raises(baccarat_exact.BaccaratError, match="write to another file"):
        baccarat_exact.export(baccarat_exact.batch(path), path)
    assert path.read_bytes() == before
