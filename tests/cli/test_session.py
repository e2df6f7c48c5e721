"""The `session` command: what it reads, prints, draws and refuses."""

import json
from fractions import Fraction as F
from pathlib import Path

import pytest

from baccarat_exact import BaccaratError, session
from baccarat_exact.quantities import parse_amount
from baccarat_exact.sessions.histogram import bands

FIELDS = "ev variance sd ahead level behind ruin goal coups wagered rebate rolling net"


@pytest.mark.parametrize(
    ("typed", "amount"),
    {
        "$10,000": 10_000,
        "10,000": 10_000,
        "2.50": F(5, 2),
        "2,50 €": F(5, 2),
        "0.125": F(1, 8),
        "1.234,50 €": F("1234.5"),
        "HK$ 1,234,567.89": F("1234567.89"),
        "1.000.000": 10**6,
        "10 000": 10_000,
        "1'000": 1000,
        "-$500": -500,
        "$-500": -500,
        "2.5k": 2500,
        "1e6": 10**6,
        1.125: F(9, 8),
    }.items(),
)
def test_amounts_as_people_type_them(typed, amount):
    assert parse_amount(typed) == amount


@pytest.mark.parametrize(
    "typed", ["10.000", "0,000", "00", ",000", "1,00,000", "1234,567", "5%", "", "$", "1 2", "--5"]
)
def test_doubtful_amounts_are_refused(typed):
    with pytest.raises(BaccaratError):
        parse_amount(typed)


def test_the_default_is_one_screen_about_a_shoe_on_banker(run):
    lines = run("session").splitlines()
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 80
    (row,) = run.rows("session")
    assert {*FIELDS.split(), "method", "error_bound"} <= row.keys()
    assert F(row["ahead_exact"]) == session({"banker": 1}, coups=80).ahead


@pytest.mark.parametrize("show", ["", "--show percentiles", "--show distribution"])
@pytest.mark.parametrize("format", ["table", "json", "markdown", "latex"])
def test_every_view_states_its_assumption_and_method(run, show, format):
    text = run(f"session --stake player --coups 200 {show} --format {format}")
    assert "independent" in text
    assert "bounded; every chance is within 1e-1" in text


def test_stakes_may_follow_the_command_and_a_system_says_that_it_moves_them_all(run):
    shown = run("session player=10 tie=5 --coups 2 --system martingale")
    assert shown == run("session --stake player=10 --stake tie=5 --coups 2 --system martingale")
    assert "martingale, on all the stakes together" in shown


def test_the_tables(run):
    rows = run.rows("session --coups 2 --show distribution")
    assert [row["result_exact"] for row in rows] == ["-2", "-1", "-1/20", "0", "19/20", "19/10"]
    assert sum(F(row["probability_exact"]) for row in rows) == 1
    rows = run.rows("session --coups 2 --show percentiles")
    assert {row["percentile"]: row["result"] for row in rows}["50"] == "-0.05"
    exact, dealt = json.loads(run("session --coups 5 --simulate 50 --seed 3 --format json"))["rows"]
    assert (exact["ev_se"], dealt["method"], dealt["seed"]) == (None, "simulation", "3")
    assert dealt["ev_se"] > 0


def test_small_chances_are_never_shown_as_none(run):
    assert "less than 1e-1" in run("session --coups 1000 --observed 900")
    assert run.rows("session --coups 1000 --observed 900")[0]["less_than"] == "at_least_observed"
    assert "8.2e-28" in run("session --observed 76")


def test_bands_hold_every_result():
    found = session({"banker": 25, "tie": 5}, coups=20)
    for band in (shown := bands(found.results, 8, F(1, 40))):
        low, high = (
            10**9 * sign if at is None else at for at, sign in zip(band, (-1, 1), strict=False)
        )
        assert band.chance == sum(p for at, p in found.distribution.items() if low <= at < high)
    assert sum(band.chance for band in shown) == 1


def test_own_bets_payouts_and_ladders(run):
    own = "--bet-file examples/red-eight.toml"
    (bet,) = run.rows(f"odds {own}")
    (row,) = run.rows(f"session {own} --stake {bet['bet']}=2.50 --coups 4")
    assert F(row["ev_exact"]) == 10 * F(bet["ev_exact"])
    free = run.rows("session --stake 100 --commission 0% --coups 3")[0]
    assert F(free["ev_exact"]) == 300 * F(run.rows("odds --commission 0%")[0]["ev_exact"])
    ladder = "--ladder 1-3-2-6 --after-win up --after-loss bottom"
    assert run.rows(f"session --coups 9 {ladder}") == run.rows("session --coups 9 --system 1326")


def test_a_chart_is_written_whole_or_not_at_all(run):
    run("session --coups 20 --chart a.svg")
    run("session --coups 1 --chart a.PNG")
    before = Path("a.svg").read_bytes()
    assert b"<svg" in before
    assert Path("a.PNG").read_bytes().startswith(b"\x89PNG")
    run.refusal("session --coups inf --chart a.svg")
    assert Path("a.svg").read_bytes() == before
    assert not list(Path().glob(".*partial"))


@pytest.mark.parametrize(
    ("options", "advice"),
    {
        "--system martingale --coups 1000000": "a lower --goal, --table-max or --bankroll",
        "--system paroli --coups 1000000": "fewer --coups",
        "--coups inf --goal 5": "give a --bankroll",
        "--coups inf --bankroll 5 --commission 0%": "give a --goal",
        "--coups 0": "from 1 to",
        "--stake banker=0,000": "single quotes",
        "--stake bankr=5": "did you mean 'banker'",
        "--stake tie=5 --stake Tie=6": "two stakes",
        "tie player --stake 5": "which bet it is on",
        "25": "like banker=25, or say --coups 25",
        "--stake tie=-5": "not above 0",
        "--bankroll 1.000": "--bankroll: the point",
        "--rebate 10": "write 10%",
        "--chip 0": "--chip",
        "--rolling 120%": "--rolling",
        "--system martingal": "did you mean 'martingale'",
        "--system paroli --ladder 1,2": "keep one",
        "--after-win up": "--ladder",
        "--ladder 1,2 --after-win sideways": "--after-win",
        "--best-quit": "--rebate",
        "--best-quit --rebate 10% --goal 5": "leave out --goal",
        "--best-quit --rebate 10% --rolling 3%": "never leave",
        "--best-quit --rebate 100%": "give a --bankroll",
        "--simulate 1": "2 or more",
        "--simulate 99999999 --coups 50": "--simulate at most",
        "--simulate 10 --decks inf": "as with --decks 8",
        "--chart a.pdf": ".svg or .png",
        "--chart a.svg -o a.svg --format csv": "same file",
    }.items(),
)
def test_refusals_name_the_fix(run, options, advice):
    assert advice in run.refusal(f"session {options}")


def test_a_rate_that_could_be_a_percentage_needs_its_sign(run):
    for option in ("--rolling 0.8", "--rolling 0.05", "--rebate 0.5"):
        assert "percent sign" in run.refusal(f"session {option}")
    assert not run.result("session --coups 1 --rolling 0.009 --rebate 50%").stderr


@pytest.mark.parametrize(
    ("options", "stakes"),
    {
        "tie": "1 on tie",
        "--bet tie": "1 on tie",
        "--bet tie --stake 25": "25 on tie",
        "tie=5 --bet player": "1 on player; 5 on tie",
        "tie=5 --stake 25": "25 on banker; 5 on tie",
        "--bet-file examples/red-eight.toml": "1 on red-eight",
        "--bet-file examples/red-eight.toml --stake 25": "25 on red-eight",
        "--bet-file examples/red-eight.toml banker=2": "2 on banker",
    }.items(),
)
def test_ways_to_name_the_bets(run, options, stakes):
    assert f"Stakes: {stakes}\n" in run(f"session --coups 1 {options}")


def test_the_basis_of_rolling_commission_is_stated(run):
    assert "1% of every stake won or lost" in run("session --rolling 1% --rolling-on decided")
