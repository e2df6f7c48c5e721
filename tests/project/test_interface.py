"""What users rely on: the types, their stored files, and messages that suit Python."""

import ast
import re
from importlib.resources import files

from baccarat_exact import Shoe, paytable, read_bets, read_rules
from support import oracle
from support.samples import ROOT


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
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in set(nodes) - docstrings:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                flags = re.findall(r"(?<![\w-])--[a-z][a-z-]+", node.value)
                named |= {(path.relative_to(package).as_posix(), flag) for flag in flags}
    # These put a flag in a table or a page, which is the same from Python as from the command.
    allowed = ["odds.py", "grouping.py", "comparison.py", "page.py", "banque.py"]
    assert [(path, flag) for path, flag in named if path.split("/")[-1] not in allowed] == []
