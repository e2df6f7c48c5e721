"""Every example in the README, the docs and the help."""

import csv
import doctest
import io
import json
import re
import shlex
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
from openpyxl import load_workbook

from baccarat_exact import Rules, catalogue, odds, parse_bets, parse_rules, read_bets
from baccarat_exact.cli.commands import COMMANDS
from support.samples import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_the_docs_show(run, page):
    """A page's commands run in order, as one may read the file that another wrote."""
    transcript = "".join(blocks(page, "console"))
    for program, line, expected in re.findall(
        r"^\$ (\S+) (.*)\n((?:[^$\n].*\n|\n)*)", transcript, re.M
    ):
        if program == "cat":
            found = Path(line).read_text(encoding="utf-8")
        elif expected.startswith("Error: "):
            found = run.result(line).stderr
        else:
            found = run(line)
        matches = doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS)
        assert matches, f"{line}\n{found}"


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(run, page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_files_in_the_docs_are_what_they_are_said_to_be():
    storm, rules = (block for page in PAGES for block in blocks(page, "toml"))
    assert parse_rules(rules) == parse_rules("player.first_card = 7") != Rules()
    shipped = read_bets(ROOT / "examples/storm.toml")["storm-banker"]
    assert odds(parse_bets(storm))["storm-banker"].ev == odds(shipped)["storm-banker"].ev


def test_shell_examples_are_make_targets_or_completion(run):
    for line in (
        line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()
    ):
        if line.startswith("make"):  # .ci/run runs these.
            assert " ".join(line.split()[:2]) in (ROOT / ".ci/run").read_text()
        else:
            assert "complete " in run("", env=dict(re.findall(r"(_\w+)=(\w+)", line)))


# A figure that each of these examples in the help must give.
FIGURES = {
    "banque": "-0.008763",
    "banque --solution nash --decks inf": "-0.008680",
    "batch examples/compositions.csv": "-0.010579",
    "bets": "Dragon 7",
    "chemin": "82.0129%",
    "chemin --bank 1000 --withdraw-after 3": "13.0413%",
    "chemin --draw-on-five 1/2 --bank 1000 --stakes 200,500,400": "-0.013806",
    "chemin --model both-cards --commission 5%": "-0.010158",
    "count dragon-7 --chart dragon-7.png": "8.0341%",
    'count dragon-7 --tags "4=-1,5=-1,6=-1,7=-1,8=2,9=2" --trigger 4': "9.1389%",
    "count dragon-7 panda-8 player-pair --decks 2": "0.3029",
    "formula banker --symbol commission --format latex": "276593 c - 7410",
    "formula player-pair": "-(4*d + 11)/(52*d - 1)",
    "odds": "1.0579%",
    'odds --decks 6 --remove "5 5 K" --tie-pays 9': "4.9346%",
    'odds --player "4 K" --banker 3': "55.4869%",
    "odds banker dragon-7 --fields rtp,sd": "92.3887%",
    "paytable dragon-bonus-player": "812,685,054,124,032",
    "paytable lucky-6 --pays lucky-6:1=23 --decks 6": "14,595,688,824,192",
    "perfect-play tie --cards-left 10": "17.4807%",
    "price --bet-file examples/dragon-dragon.toml --edge 0": "83168.48",
    "price dragon-7 --edge 5%": "41.158851",
    "price lucky-6 --line 1 --edge 10%": "24.022130",
    "removal dragon-7": "-0.001076",
    "removal lucky-6 --pays lucky-6:1=23 --exact": "-54520578688/48224380952475",
    "session": "47.5167%",
    "session 'banker=$10,000' --rebate 10% --observed 250k": "-8,463.25",
    "session banker=100 tie=10 --coups 400": "-997.55",
    "session player=10 --system martingale --bankroll 500": "1.2351%",
    "replay examples/hand-log.csv dragon-7": "-0.086151",
    "report dragon-7 banker -o report.html": "7.6113%",
    "table decks --format latex": "15.7461",
    "table tableau -o rules.toml": "draws_on = [0, 1, 2, 3, 4, 5]",
    "table outcomes --decks 6": "403,095,751,234,560",
}


def examples_in_help(run, command):
    return re.findall(r"^    baccarat-exact (.*)", run(f"{command} --help"), re.M)


def opened(path):
    """An output file's text, once it has been read as the format that its ending names."""
    if path.suffix == ".xlsx":
        return str([list(sheet.values) for sheet in load_workbook(path)])
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".csv":
        header, *rows = csv.reader(io.StringIO(text))
        assert {len(row) for row in rows} == {len(header)}
    elif path.suffix == ".json":
        assert json.loads(text)["rows"]
    elif path.suffix == ".toml":
        assert tomllib.loads(text)
    elif path.suffix == ".html":
        assert text.rstrip().endswith("</html>")
    return text


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_answer_what_they_ask(run, command):
    examples = examples_in_help(run, command)
    assert examples
    for example in examples:
        words, answer = shlex.split(example), run(example)
        options = dict(pairwise(words))
        if "-o" in options:
            assert answer == ""
            answer = opened(Path(options["-o"]))
        for decks in re.findall(r"\d+|inf", options.get("--decks", "")):
            assert re.search(rf"\b{decks}(inite)? deck", answer), example
        for name in catalogue().keys() & words:
            assert name in answer or catalogue()[name].title in answer, example
        if example in FIGURES:
            assert FIGURES[example] in answer, example
        else:
            assert re.search(r"\d\.\d\d|\d/\d|\d to 1", answer), example


def test_each_figure_belongs_to_an_example(run):
    assert set(FIGURES) <= {each for name in COMMANDS for each in examples_in_help(run, name)}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)
