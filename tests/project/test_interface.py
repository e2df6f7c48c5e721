"""The promise to scripts. `interface.txt` may gain lines, and must never lose one."""

import ast
import dataclasses
import inspect
import json
import re
from importlib.resources import files

import pytest

import baccarat_exact
from baccarat_exact import Shoe, paytable, read_bets, read_rules
from baccarat_exact.cli.commands import COMMANDS
from baccarat_exact.cli.main import cli
from support import oracle
from support.samples import ROOT

EXAMPLES = [
    "odds",
    *(f"table {kind}" for kind in ("outcomes", "totals", "decks", "tableau")),
    "compare --vary commission=0%,6%",
    "bets",
    "paytable tie",
    "price tie --edge 5%",
    "formula tie",
    "chemin --bank 9 --stakes 9",
    "banque --decks inf",
    "batch examples/compositions.csv",
    "replay examples/hand-log.csv",
    "removal tie",
    "count tie --decks 1",
    "perfect-play tie --cards-left 6",
    "chance tie",
    "session --coups 2",
    "streaks --coups 2",
    "peek --see 1",
]


# A command's other tables, by the name under which their fields are listed.
VARIANTS = {
    "count, several": "count tie dragon-7 --decks 1 --simulate 2",
    "paytable, progressive": "paytable --bet-file examples/dragon-dragon.toml",
    "price --line all": "price lucky-6 --line all --edge 10%",
    "price, progressive": "price --bet-file examples/dragon-dragon.toml --edge 0",
    "session --show distribution": "session --coups 2 --show distribution",
    "streaks --after": "streaks --after tie --decks inf",
    "streaks FILE": "streaks examples/results.txt",
}
# What a result keeps for its own layout, which the manual says may change.
UNPROMISED = re.compile(r"\w+\.(setting|document(\(.*)?)|Session\.(results|terms)")


def parameters(name, function):
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if each.kind is each.KEYWORD_ONLY else f"argument {at}"
        default = (
            "" if each.default is each.empty or callable(each.default) else f"={each.default!r}"
        )
        yield f"{name}({place}: {each.name}{default})"


def python_names():
    for name in baccarat_exact.__all__:
        thing = getattr(baccarat_exact, name)
        yield name
        if inspect.isfunction(thing):
            assert thing.__doc__
            yield from parameters(name, thing)
            continue
        fields = (
            [field.name for field in dataclasses.fields(thing)]
            if dataclasses.is_dataclass(thing)
            else []
        )
        ours = [kind for kind in thing.__mro__ if kind.__module__.startswith("baccarat_exact")]
        for member in {*fields, *(member for kind in ours for member in vars(kind))}:
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if callable(method := getattr(thing, member, None)):
                    yield from parameters(f"{name}.{member}", method)


def flags():
    for name in COMMANDS:
        for parameter in cli.get_command(None, name).params:
            for flag in parameter.opts + parameter.secondary_opts:
                choices = getattr(parameter.type, "choices", [""])
                yield from (f"{name} {flag} {choice}".strip() for choice in choices)


def fields(run):
    named = {line if line.startswith("table") else line.split()[0]: line for line in EXAMPLES}
    for command, line in (named | VARIANTS).items():
        for key, value in json.loads(run(f"{line} --format json")).items():
            if key != "assumptions":
                yield from (
                    f"{command} -> {key}.{name}" for name in (value if key == "shoe" else value[0])
                )


def interface(run):
    lines = {*python_names(), *flags(), *fields(run)}
    return sorted(line for line in lines if not UNPROMISED.fullmatch(line))


def test_public_names_flags_and_fields(run):
    assert interface(run) == (ROOT / "tests/interface.txt").read_text().splitlines()


@pytest.mark.parametrize("released", (ROOT / "tests/headers.txt").read_text().splitlines())
def test_new_csv_columns_go_last(run, released):
    line, header = released.split(" -> ")
    assert list(run.rows(line)[0])[: header.count(",") + 1] == header.split(",")


def test_the_package_is_typed():
    assert files("baccarat_exact").joinpath("py.typed").is_file()


def test_files_of_format_1_open_whole():
    bet = read_bets(ROOT / "tests/format-1/bets.toml")["everything"]
    rules = read_rules(ROOT / "tests/format-1/rules.toml")
    cards = ["7S", "7D", "KH", "KS", "3H", "4H", "2S", "9C"]

    def banker_draws(total, third):
        return (
            total <= 6
            if third is None
            else oracle.tableau(total, third) or (total, third) == (6, 5)
        )

    dealt = oracle.coups(
        cards, ["7H"], player_draws=lambda total: total < 5, banker_draws=banker_draws
    )
    rows = paytable(bet, Shoe.of_cards(cards), rules=rules)
    assert [row.combinations for row in rows] == oracle.line_deals([bet], dealt)["everything"]
    assert [str(row.pays) for row in rows] == ["9", "1/2", "-1", "57/40", "0", "-1"]


def test_only_the_command_line_names_flags():
    """The library names `arguments`, which read rightly from Python too."""
    package, named = ROOT / "baccarat_exact", set()
    for path in set(package.rglob("*.py")) - set(package.glob("cli/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                flags = re.findall(r"(?<![\w-])--[a-z][a-z-]+", node.value)
                named |= {(path.relative_to(package).as_posix(), flag) for flag in flags}
    assert named == {
        # The calculator shows the command that gives its figures.
        ("analysis/odds.py", "--exact"),
        ("analysis/odds.py", "--fields"),
        ("comparing/comparison.py", "--show"),
        ("pages/calculator/page.py", "--bet-file"),
        ("pages/calculator/page.py", "--rules"),
        # A table is the same from Python as from the command, byte for byte.
        ("strategy/banque.py", "--show"),
    }
