"""A session that is too much work is refused early, with the options to change."""

import io
from itertools import combinations
from pathlib import Path

import pytest

from baccarat_exact import BaccaratError, catalogue, session
from baccarat_exact.sessions import walk

TEN_MULTIPLIERS = """
[[bet]]
name = "b"
multipliers = { cards = 52, times = { 2=1, 3=1, 5=1, 7=1, 11=1, 13=1, 17=1, 19=1, 23=1, 29=1 } }
line = [{ when = "tie", pays = 8, multiplied_by = "both" }]
"""


@pytest.mark.parametrize(
    ("options", "advice"),
    {
        "--system martingale --bankroll 10 --coups inf": "a --goal",
        "player --system fibonacci --bankroll 10 --coups inf": "a --goal",
        "player --system dalembert --bankroll 100 --coups inf": "a --goal",
        "player --system martingale --bankroll 10 --coups 1000000": "fewer --coups",
        "--bankroll 1000 --goal 1000 --coups 1000000": "a nearer --goal",
        "banker=100.37 tie=10.11 dragon-7=5 dragon-bonus-player=7": "rounder stakes",
        "--best-quit --rebate 50% --coups 10000": "fewer --coups",
        "--best-quit --rebate 50% --system dalembert --coups inf": "a smaller --bankroll",
        "b=10 --bet-file ten.toml": "fewer multipliers",
    }.items(),
)
def test_too_much_work_is_refused_before_it_is_done(run, monkeypatch, options, advice):
    # The work is counted by the walks' own estimates, since a clock would make the test flaky.
    forecasts, start = [], walk.Forecast.__init__
    monkeypatch.setattr(walk.Forecast, "__init__", lambda *x: forecasts.append(x[0]) or start(*x))
    Path("ten.toml").write_text(TEN_MULTIPLIERS)
    assert advice in run.refusal(f"session {options}")
    assert sum(each.spent for each in forecasts) < 1.2


def test_a_ledger_of_too_many_sets_of_bets_is_refused():
    sets = list(combinations(catalogue(), 2))[:501]
    rows = [f"{coup},{bet},5" for coup, bets in enumerate(sets) for bet in bets]
    with pytest.raises(BaccaratError, match="501 different sets of bets"):
        session(ledger=io.StringIO("\n".join(["coup,bet,stake", *rows])))
