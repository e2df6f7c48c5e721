"""Each method of working a session out, against the other methods and against closed forms."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction as F
from math import comb, inf

import mpmath
import pytest

from baccarat_exact import Rules, Shoe, catalogue, odds, session
from baccarat_exact.progress import silent
from baccarat_exact.sessions import flat, methods, volatility, walk
from baccarat_exact.sessions.endless import martingale_to_ruin, solve_until_stopped
from baccarat_exact.sessions.ladders import SYSTEMS
from baccarat_exact.sessions.plan import Plan
from baccarat_exact.sessions.results import DenseRow, SparseRow

THREE = {"banker": 100, "tie": 10, "dragon-7": 5}


def distance(bounded, exact):
    """The sum of the errors of all the chances, which no set of results can exceed."""
    near, true = dict(bounded.results), dict(exact.results)
    return sum(abs(near.get(at, 0) - float(true.get(at, 0))) for at in near.keys() | true.keys())


def plan_for(*args, coups, **terms):
    return Plan(replace(session(*args, coups=1, **terms).options, coups=coups))


@pytest.mark.parametrize(
    ("stakes", "coups"),
    [("banker", 2), ("banker", 110), ("player", 300), ("tie", 150), (THREE, 60), ("panda-8", 200)],
)
def test_the_transform_stays_within_its_bound(stakes, coups):
    staked = [(plan_for(stakes, coups=coups).coup, coups)]
    bounded = flat.multiply_by_fft(staked, silent)
    assert distance(bounded, flat.multiply_exactly(staked, silent)) <= bounded.error < 1e-11


def test_the_transform_keeps_its_bound_over_ten_million_coups():
    coups, jackpot = 10**7, catalogue()["dragon-7"].paying(250)
    found, win = session(jackpot, coups=coups), odds(bets=jackpot)["dragon-7"].win
    with mpmath.workdps(40):
        p, errors = mpmath.mpf(win.numerator) / win.denominator, 0
        first = int((min(found.distribution) + coups) / 251)
        true = mpmath.binomial(coups, first) * p**first * (1 - p) ** (coups - first)
        for wins, chance in enumerate(found.distribution.values(), first):
            errors += abs(chance - true)
            true *= (coups - wins) * p / ((wins + 1) * (1 - p))
    assert errors <= found.error_bound <= 1e-9
    assert (found.ev, found.wagered) == (coups * (251 * win - 1), coups)
    assert found.variance == coups * 251**2 * win * (1 - win)
    assert found.percentile(0.5) < found.percentile("2.5%") < found.ev < found.percentile(99.5)


@pytest.mark.parametrize("kind", [DenseRow, SparseRow])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_walk_in_floats_stays_within_its_bound(system, kind):
    plan = plan_for("player", coups=120, system=system, bankroll=25, goal=30, table_max=6)
    bounded = walk.walk_in_floats(plan, kind, None, 20, silent)
    exact = walk.walk_exactly(plan, 120, kind, None, 20, silent)
    assert max(distance(bounded, exact), abs(bounded.ruin - exact.ruin)) <= bounded.error < 1e-12
    for name in ("ev", "variance", "loss"):
        assert getattr(bounded, name) == pytest.approx(getattr(exact, name), rel=1e-10)
    assert bounded.ev == pytest.approx(bounded.results.expected(), rel=1e-10)


@pytest.mark.parametrize("system", SYSTEMS)
def test_playing_until_a_stop_is_the_limit_of_long_sessions(system):
    plan = plan_for("player", coups=None, system=system, bankroll=9, goal=4)
    exact = solve_until_stopped(plan, True, 9, silent)
    for bounded in (
        solve_until_stopped(plan, False, 9, silent),
        walk.walk_in_floats(plan, DenseRow, None, 9, silent),
    ):
        assert distance(bounded, exact) <= bounded.error < 1e-12
        assert bounded.total(lambda coup: 1) == pytest.approx(exact.total(lambda coup: 1))


def test_the_gamblers_ruin_has_its_classical_values():
    bet = odds()["player"]
    ratio = bet.lose / bet.win
    found = session("player", coups=inf, bankroll=30, goal=10)
    assert found.goal == (1 - ratio**30) / (1 - ratio**40) == 1 - found.ruin
    doomed = session("player", coups="inf", bankroll=30)
    assert (doomed.ruin, doomed.coups) == pytest.approx((1, -30 / bet.ev), rel=1e-9)
    assert doomed.sd == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("system", ["martingale", "fibonacci"])
def test_pooling_the_worst_results_changes_no_figure(system, monkeypatch):
    terms = {"system": system, "coups": 14, "goal": 5, "rebate": "10%", "observed": -40}
    whole = session(**terms)
    monkeypatch.setattr(methods, "SECONDS", -1)
    monkeypatch.setattr(methods, "FLOORS", (20, 10))
    found = session(**terms)
    assert (whole.pooled, found.pooled) == (None, F("-40.05"))
    expected = Counter()
    for result, chance in whole.distribution.items():
        expected[max(result, found.pooled)] += chance
    assert found.distribution == expected
    for name in ("ev", "variance", "ahead", "goal", "at_least_observed", "wagered", "rebate"):
        assert getattr(found, name) == getattr(whole, name)
    assert (found.percentile(0.001), found.percentile(50)) == (None, whole.percentile(50))


@pytest.mark.parametrize("points", [2**21, 20_000])
def test_the_range_of_the_return_holds_when_a_jackpot_is_rounded(points, monkeypatch):
    monkeypatch.setattr(volatility, "QUICK_POINTS", points)
    bet, coups = catalogue()["lucky-6"].paying("831.7", 2), 2000
    whole = session(bet, coups=coups)
    for found in volatility.return_ranges(
        bet, Shoe.of_decks(8), Rules(), coups, [F(9, 10), F(99, 100)]
    ):
        assert (0 < found.within < 0.05) if points == 20_000 else found.within == 0
        for end, level in ((found.low, 1 - found.confidence), (found.high, 1 + found.confidence)):
            assert abs(end - 1 - whole.percentile(50 * level) / coups) <= found.within


def test_a_martingale_with_no_limits_has_its_closed_form():
    bet, found = odds()["player"], session("player", system="martingale", coups=60)
    # A loss doubles the expected wager, a push keeps it and a win brings it back to 1.
    wagers = [F(1)]
    for _ in range(59):
        wagers.append(wagers[-1] * (2 * bet.lose + bet.push) + bet.win)
    assert found.ev == bet.ev * sum(wagers)
    assert found.distribution[1 - 2**60] == bet.lose**60


def test_a_hundred_flat_coups_are_exact_on_several_bets():
    found, tie = session(THREE, coups=100), odds()["tie"].win
    assert (found.method, found.ahead + found.level + found.behind) == ("exact", 1)
    assert found.results.expected() == found.ev
    assert session("tie", coups=100).distribution[-1] == comb(100, 11) * tie**11 * (1 - tie) ** 89


def test_a_tail_below_the_bound_is_an_upper_limit():
    found = session(coups=1000, observed=900)
    assert found.less_than == ("at_least_observed",)
    assert 0 < found.at_least_observed == found.error_bound <= 1e-9


@pytest.mark.parametrize(
    ("stakes", "terms"),
    [
        ("player", {"system": "martingale", "coups": 75}),
        ("player", {"system": "martingale", "coups": 75, "goal": 9}),
        ("banker", {"system": "fibonacci", "coups": 20, "chip": "0.25", "observed": -1500}),
    ],
)
def test_a_system_with_no_limits_stays_within_its_bound(stakes, terms, monkeypatch):
    exact = session(stakes, rebate="10%", **terms)
    monkeypatch.setattr(methods, "UNLIMITED_EXACT_COUPS", 0)
    found = session(stakes, rebate="10%", **terms)
    pooled = Counter()
    for result, chance in exact.distribution.items():
        pooled[max(result, found.pooled or result)] += float(chance)
    errors = [abs(found.distribution.get(at, 0) - chance) for at, chance in pooled.items()]
    assert (exact.method, found.method) == ("exact", "bounded")
    assert sum(errors) <= found.error_bound <= 1e-9
    for name in ("ev", "variance", "coups", "wagered", "rebate"):
        assert getattr(found, name) == pytest.approx(getattr(exact, name), rel=1e-9)


def test_an_evening_of_martingale_has_its_closed_form():
    bet, found = odds()["player"], session("player=10", system="martingale", coups=400)
    wagers = [10.0]
    for _ in range(399):
        wagers.append(wagers[-1] * (2 * bet.lose + bet.push) + 10 * bet.win)
    assert (found.wagered, found.ev) == pytest.approx(
        (sum(wagers), bet.ev * sum(wagers)), rel=1e-12
    )
    assert re.search(r"deviation +\d\.\d{6}e\+\d\d\n", str(found))


@pytest.mark.parametrize(("bankroll", "coups"), [(10, 39.21298), (100, 354.67062)])
def test_a_martingale_played_to_ruin_sums_its_whole_tail(bankroll, coups):
    bet = odds()["player"]
    found = session("player", system="martingale", coups=inf, bankroll=bankroll)
    with mpmath.workdps(60):
        decided = mpmath.mpf((1 - bet.push).numerator) / bet.push.denominator
        lose = mpmath.mpf(bet.lose.numerator) / bet.lose.denominator / decided
        held, alive, true = bankroll, 1, 0
        for losses in range((bankroll + 1).bit_length() - 1, 80):
            risk, runs = lose**losses, 2 ** (losses + 1) - 1 - held
            true += alive * (1 - (1 - risk) ** runs) / risk * (1 - risk) / (1 - lose) / decided
            held, alive = held + runs, alive * (1 - risk) ** runs
    assert found.coups == pytest.approx(float(true), rel=1e-12)
    assert found.coups == pytest.approx(coups, abs=1e-5)
    assert (found.ruin, found.ahead + found.level + found.behind) == pytest.approx((1, 1))
    assert found.error_bound <= 1e-7


@pytest.mark.parametrize("bankroll", [2, 13, 30])
def test_the_series_for_a_martingale_agrees_with_the_linear_system(bankroll):
    # This bet loses so often that he never comes near the goal.
    terms = {"coups": None, "system": "martingale", "bankroll": bankroll}
    bet = {catalogue()["dragon-7"].paying(1): 2}
    series = martingale_to_ruin(plan_for(bet, **terms), silent)
    solved = solve_until_stopped(plan_for(bet, goal=60, **terms), False, 20, silent)
    assert distance(series, solved) <= series.error + solved.error < 1e-11
    for name in ("ev", "variance", "loss"):
        assert getattr(series, name) == pytest.approx(getattr(solved, name), rel=1e-9)
