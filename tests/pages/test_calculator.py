"""These tests make the calculator's page, and need no browser."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from baccarat_exact import BaccaratError, Bet, Line, Shoe, calculator, catalogue, read_rules
from baccarat_exact.errors import BaccaratNote
from baccarat_exact.pages.calculator import page

JACKPOT = Bet(name="jackpot", lines=[Line(when="tie", pays="10% of meter")])


def data_of(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html)[1])


def test_the_command_writes_what_the_function_returns_and_needs_no_extra(run):
    without_extras = (
        "import sys; sys.modules.update(jinja2=None, matplotlib=None); "
        "from baccarat_exact.__main__ import main; main()"
    )
    line = [sys.executable, "-c", without_extras, "calculator", "--decks", "6", "-o", "page.html"]
    subprocess.run(line, check=True)
    assert Path("page.html").read_bytes() == calculator(shoe=Shoe.of_decks(6)).encode()


def test_bets_share_their_polynomials():
    data = data_of(calculator(["banker", "player", "tie"]))
    assert sum(len(bet["lines"]) for bet in data["bets"]) == 5
    assert len(data["polynomials"]) == 3


def test_every_script_and_style_of_the_package_is_in_the_page():
    html, folder = calculator(), Path(page.__file__).parent
    for file in [*folder.glob("script/*"), *folder.glob("styles/*")]:
        assert file.read_text(encoding="utf-8").rpartition('.js";\n')[2] in html, file.name


def test_no_two_modules_of_the_script_define_the_same_name():
    """The modules are joined into one, which the linter does not see."""
    names = re.findall(
        r"(?m)^(?:export |async )?(?:function\*?|class|const|let) (\w+)", calculator()
    )
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_the_function_takes_the_commands_payouts_and_names_its_rules_file(run):
    page = run("calculator banker tie --commission 4% --tie-pays 9 --rules examples/seven-up.toml")
    rules = "examples/seven-up.toml"
    assert page == calculator(["banker", "tie"], commission="4%", tie_pays=9, rules=rules)
    data = data_of(page)
    assert (data["commission"], data["bets"][1]["lines"][0]["words"]) == ("1/25", "9 to 1")


def test_a_bet_too_large_is_left_out_with_a_note(monkeypatch):
    monkeypatch.setattr(page, "MAX_TERMS", 1_000)
    with pytest.warns(BaccaratNote, match="banker is left out"):
        data = data_of(calculator(["banker", "player-pair"]))
    assert ([bet["name"] for bet in data["bets"]], data["leftOut"]) == (["player-pair"], ["Banker"])
    with pytest.warns(BaccaratNote), pytest.raises(BaccaratError, match="no bet is left"):
        calculator("banker")


def test_a_bet_that_cannot_be_compiled_is_left_out(monkeypatch):
    compile = page.line_polynomials
    monkeypatch.setattr(
        page, "line_polynomials", lambda bet, rules: compile(bet, rules) if bet.title else None
    )
    with pytest.warns(BaccaratNote, match="jackpot is left out"):
        assert data_of(calculator(["tie", JACKPOT.with_meter(90)]))["leftOut"] == ["jackpot"]


def test_the_command_line_names_a_file_for_bets_and_rules_that_came_from_none(run):
    data = data_of(calculator(JACKPOT.with_meter(90), rules=read_rules("examples/seven-up.toml")))
    assert data["files"] == [["--bet-file", "bets.toml"], ["--rules", "rules.toml"]]
    piped = run("calculator --bet-file -", input=Path("examples/seven-up-bets.toml").read_text())
    assert data_of(piped)["files"] == [["--bet-file", "bets.toml"]]


@pytest.mark.parametrize(
    ("bets", "cause"),
    [
        (JACKPOT, "depend on the meter"),
        (["banker", Bet(name="b", lines=catalogue()["banker"].lines, commission=0)], "differ"),
    ],
)
def test_bets_that_a_page_cannot_hold(bets, cause):
    with pytest.raises(BaccaratError, match=cause):
        calculator(bets)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o page.csv", "web page"),
        ("--bet-file examples/storm.toml -o page.html", "has multiplier cards"),
        ("--counts A=5 -o page.html", "at least 6 cards"),
        ("--counts A=9,T=9 --bet player-pair -o page.html", "needs ranks"),
    ],
)
def test_a_refusal_leaves_the_old_page(run, options, cause):
    Path("page.html").write_text("old")
    assert cause in run.refusal(f"calculator {options}")
    assert Path("page.html").read_text() == "old"
