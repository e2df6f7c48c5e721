"""A session that is too much work is refused early, with the options to change."""

import io
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from baccarat_exact import BaccaratError, catalogue, session
from baccarat_exact.sessions import methods, walk
from baccarat_exact.sessions.plan import Plan
from baccarat_exact.sessions.simulation import require_playable

TEN_MULTIPLIERS = """
[[bet]]
name = "b"
multipliers = { cards = 52, times = { 2=1, 3=1, 5=1, 7=1, 11=1, 13=1, 17=1, 19=1, 23=1, 29=1 } }
line = [{ when = "tie", pays = 8, multiplied_by = "both" }]
"""


@pytest.mark.parametrize(
    ("options", "advice"),
    {
        "--system martingale --bankroll 10 --coups inf": "--goal",
        "player --system fibonacci --bankroll 10 --coups inf": "--goal",
        "player --system dalembert --bankroll 100 --coups inf": "--goal",
        "player --system martingale --bankroll 10 --coups 1000000": "fewer --coups",
        "--bankroll 1000 --goal 1000 --coups 1000000": "--goal",
        "banker=100.37 tie=10.11 dragon-7=5 dragon-bonus-player=7": "rounder stakes",
        "--best-quit --rebate 50% --coups 10000": "fewer --coups",
        "--best-quit --rebate 50% --system dalembert --coups inf": "a smaller --bankroll",
        "b=10 --bet-file ten.toml": "fewer multipliers",
    }.items(),
)
def test_too_much_work_is_refused_before_it_is_done(run, monkeypatch, options, advice):
    # The work is counted by the walks' own estimates, since a clock would make the test flaky.
    estimates, start = [], walk.CostEstimate.__init__
    monkeypatch.setattr(
        walk.CostEstimate, "__init__", lambda *x: estimates.append(x[0]) or start(*x)
    )
    Path("ten.toml").write_text(TEN_MULTIPLIERS)
    assert advice in run.refusal(f"session {options}")
    assert sum(each.spent for each in estimates) < 1.2


@pytest.mark.parametrize(
    "options",
    [
        "--coups 20000 --bankroll 100 --goal 100 --simulate 100000",
        "--coups inf --bankroll 5000 --simulate 1000",
        "--coups inf --rebate 40% --best-quit --simulate 800000",
    ],
)
def test_a_large_simulation_is_refused_before_any_calculation(run, monkeypatch, options):
    monkeypatch.delattr(methods, "_first_affordable")
    assert "--simulate at most" in run.refusal(f"session {options}")


def test_sessions_that_stop_early_count_only_the_coups_played():
    terms = session("player", system="martingale", coups=1, goal=1).options
    plan = Plan(replace(terms, coups=1000))
    require_playable(plan, 5_000_000)
    with pytest.raises(BaccaratError, match="at most 5,"):
        require_playable(plan, 6_000_000)


def test_a_ledger_of_too_many_sets_of_bets_is_refused():
    sets = list(combinations(catalogue(), 2))[:501]
    rows = [f"{coup},{bet},5" for coup, bets in enumerate(sets) for bet in bets]
    with pytest.raises(BaccaratError, match="501 different sets of bets"):
        session(ledger=io.StringIO("\n".join(["coup,bet,stake", *rows])))
