"""Sessions, against playing out every sequence of coups from the plain dealer."""

import re
import shlex
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import product
from math import comb, inf

import pytest

from baccarat_exact import (
    BaccaratError,
    BaccaratNote,
    Rules,
    Shoe,
    catalogue,
    odds,
    read_bets,
    session,
)
from baccarat_exact.progress import silent
from baccarat_exact.sessions import flat, fourier, methods, volatility, walk
from baccarat_exact.sessions.endless import until_stopped
from baccarat_exact.sessions.ladders import SYSTEMS, Ladder
from baccarat_exact.sessions.rows import Dense, Sparse
from baccarat_exact.sessions.terms import plan_of
from support import oracle
from support.samples import ROOT, figures

CARDS = ["AS", "2H", "3D", "4C", "4S", "KH", "9D"]
SMALL = Shoe.of_cards(CARDS)
THREE = {"banker": 100, "tie": 10, "dragon-7": 5}
FIBONACCI = [1, 1, 2, 3, 5, 8, 13, 21, 34]

# A rung's multiple, and the rung after a win and after a loss.
LADDERS = {
    "flat": (lambda at: 1, lambda at: 0, lambda at: 0),
    "martingale": (lambda at: 2**at, lambda at: 0, lambda at: at + 1),
    "fibonacci": (lambda at: FIBONACCI[at], lambda at: max(at - 2, 0), lambda at: at + 1),
    "dalembert": (lambda at: at + 1, lambda at: max(at - 1, 0), lambda at: at + 1),
    "paroli": (lambda at: 2**at, lambda at: (at + 1) % 3, lambda at: 0),
    "1-3-2-6": (lambda at: [1, 3, 2, 6][at], lambda at: (at + 1) % 4, lambda at: 0),
    Ladder("1 1.5 4", after_win="down", after_loss="up 2", past_top="stay"): (
        lambda at: [1, F(3, 2), 4][at],
        lambda at: max(at - 1, 0),
        lambda at: 2,
    ),
}


@cache
def payouts(names):
    """The chance of each set of gains on a stake of 1, from the plain dealer."""
    bets, found = [catalogue()[name] for name in names], Counter()
    for coup, deals in oracle.coups(CARDS).items():
        lines = oracle.line_deals(bets, {coup: 1})
        paid = []
        for bet in bets:
            pays = [line.pays * (1 - bet.commission * line.commission) for line in bet.lines]
            paid.append([*pays, -1][lines[bet.name].index(1)])
        found[tuple(paid)] += deals
    return {paid: F(deals, found.total()) for paid, deals in found.items()}


def enumerated(stakes, system, coups, bankroll=inf, goal=inf, table_max=inf, chip=None):
    multiple, after_win, after_loss = LADDERS[system]
    results, sums, stake = Counter(), Counter(), sum(stakes.values())

    def play(chance, played, profit, rung):
        wager = min(stake * multiple(rung), table_max)
        ending = "goal" if profit >= goal else "ruin" if bankroll + profit < wager else None
        if ending or played == coups:
            results[profit] += chance
            sums[ending] += chance
            return
        sums.update(coups=chance, wagered=chance * wager)
        for paid, share in payouts(tuple(stakes)).items():
            each = [
                F(wager) * part / stake * on for part, on in zip(stakes.values(), paid, strict=True)
            ]
            sums["lost"] -= chance * share * sum(min(gain, 0) for gain in each)
            net = sum(gain // chip * chip if chip and gain > 0 else gain for gain in each)
            following = after_win(rung) if net > 0 else after_loss(rung) if net < 0 else rung
            play(chance * share, played + 1, profit + net, following)

    play(F(1), 0, 0, 0)
    return results, sums


@pytest.mark.parametrize("system", LADDERS, ids=str)
@pytest.mark.parametrize(
    ("stakes", "coups", "limits"),
    [
        ({"banker": 10}, 5, {}),
        ({"banker": 10}, 6, {"bankroll": 45, "goal": 25, "table_max": 25}),
        ({"banker": 5, "tie": F(1, 3)}, 4, {"chip": 1, "bankroll": 30, "table_max": 15}),
        ({"player": F(5, 2)}, 6, {"table_max": 6}),
        ({"banker": 20, "tie": 3, "player-pair": 2}, 3, {"bankroll": 70, "table_max": 60}),
        ({"banker": F(1234567, 100), "tie": F(1, 100)}, 4, {"goal": 20_000}),
    ],
)
def test_every_system_equals_playing_out_every_session(system, stakes, coups, limits):
    results, sums = enumerated(stakes, system, coups, **limits)
    paid = {"rebate": "10%", "rolling": "1.25%", "observed": 9}
    found = session(stakes, SMALL, system=system, coups=coups, **limits, **paid)

    def mean(of):
        return sum(of(result) * chance for result, chance in results.items())

    assert (found.method, found.error_bound, found.distribution) == ("exact", 0, results)
    assert list(found.distribution) == sorted(results)
    assert found.ev == mean(lambda result: result)
    assert found.variance == mean(lambda result: (result - found.ev) ** 2)
    assert found.ahead == mean(lambda result: result > 0)
    assert found.level == results[0]
    assert found.behind == mean(lambda result: result < 0)
    assert found.at_least_observed == mean(lambda result: result >= 9)
    for name in ("ruin", "goal", "coups", "wagered"):
        assert getattr(found, name) == sums[name]
    assert found.rebate == mean(lambda result: max(-result, 0)) / 10
    assert found.rolling == sums["lost"] / 80
    assert found.house_edge == -(found.ev + found.rebate + found.rolling) / sums["wagered"]
    for level in (F(1, 2), 25, 50, 90):
        at_most = {at: mean(lambda result, at=at: result <= at) for at in results}
        assert found.percentile(level) == min(at for at in results if 100 * at_most[at] >= level)


@pytest.mark.parametrize(
    "row", figures("sessions"), ids=lambda row: f"{row['command']} {row['field']}"
)
def test_figures_from_an_independent_program(row):
    answer, expected = asked(row["command"]), row["computed"]
    found = getattr(answer, row["field"])
    if "." in expected:
        rounding = F(1, 2) / 10 ** len(expected.split(".")[1])
        assert abs(found - F(expected)) <= rounding + F(answer.error_bound)
    else:
        assert found == F(expected)


@cache
def asked(command):
    words, stakes, terms = iter(shlex.split(command)[1:]), {}, {}
    for flag in words:
        if flag == "--stake":
            stakes.update([next(words).split("=")])
        else:
            terms[flag[2:].replace("-", "_")] = flag == "--best-quit" or next(words)
    return session(stakes or "banker", **terms)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_system_changes_the_edge(system):
    edge = odds()["banker"].ev
    limits = {"system": system, "bankroll": 7, "goal": 3, "table_max": 3}
    found = session(coups=100, **limits)
    assert (found.method, found.ev) == ("exact", edge * found.wagered)
    for coups in (101, "inf"):
        found = session(coups=coups, **limits)
        assert found.ev == pytest.approx(edge * found.wagered, abs=1e-9)


def distance(bounded, exact):
    """The sum of the errors of all the chances, which no set of results can exceed."""
    near, true = dict(bounded.results), dict(exact.results)
    return sum(abs(near.get(at, 0) - float(true.get(at, 0))) for at in near.keys() | true.keys())


def plan_for(*args, coups, **terms):
    plan = plan_of(session(*args, coups=1, **terms).terms)
    plan.coups = coups
    return plan


@pytest.mark.parametrize(
    ("stakes", "coups"),
    [("banker", 2), ("banker", 110), ("player", 300), ("tie", 150), (THREE, 60), ("panda-8", 200)],
)
def test_the_transform_stays_within_its_bound(stakes, coups):
    staked = [(plan_for(stakes, coups=coups).coup, coups)]
    bounded = fourier.power_in_floats(staked, silent)
    assert distance(bounded, flat.power_exactly(staked, silent)) <= bounded.error < 1e-11


def test_the_transform_keeps_its_bound_over_ten_million_coups():
    import mpmath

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


@pytest.mark.parametrize("kind", [Dense, Sparse])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_walk_in_floats_stays_within_its_bound(system, kind):
    plan = plan_for("player", coups=120, system=system, bankroll=25, goal=30, table_max=6)
    bounded = walk.walk_in_floats(plan, kind, 20, silent)
    exact = walk.walk_exactly(plan, 120, kind, None, silent)
    assert max(distance(bounded, exact), abs(bounded.ruin - exact.ruin)) <= bounded.error < 1e-12
    for name in ("ev", "variance", "coups", "wagered", "loss"):
        assert getattr(bounded, name) == pytest.approx(getattr(exact, name), rel=1e-10)


@pytest.mark.parametrize("system", SYSTEMS)
def test_playing_until_a_stop_is_the_limit_of_long_sessions(system):
    plan = plan_for("player", coups=None, system=system, bankroll=9, goal=4)
    exact = until_stopped(plan, True, silent)
    for bounded in (
        until_stopped(plan, False, silent),
        walk.walk_in_floats(plan, Dense, 9, silent),
    ):
        assert distance(bounded, exact) <= bounded.error < 1e-12
        assert bounded.coups == pytest.approx(exact.coups)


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
    monkeypatch.setattr(methods, "SECONDS", 0)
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


@pytest.mark.parametrize(
    ("stakes", "terms", "step"),
    [
        ("player", {"coups": "inf", "rolling": "1%"}, 1),
        ("player", {"coups": 12, "bankroll": 2}, 1),
        ("player", {"coups": 10, "system": "paroli"}, 1),
        (catalogue()["banker"].with_commission("25%"), {"coups": 6}, F(1, 4)),
    ],
)
def test_no_other_stops_beat_the_best(stakes, terms, step):
    best = session(stakes, rebate="25%", best_quit=True, **terms)
    most = terms.get("bankroll", 12 * step)
    worth = {
        (loss, win): session(stakes, rebate="25%", **terms | {"bankroll": loss, "goal": win}).net
        for loss, win in product([step * each for each in range(1, 13)], repeat=2)
        if 1 <= loss <= most
    }
    assert best.net == max(worth.values()) == worth[best.stop_loss, best.stop_win]


def test_real_shoes_agree_within_their_standard_errors():
    terms = {"coups": 100, "system": "paroli", "bankroll": 150, "goal": 200, "observed": 50}
    terms |= {"rebate": "10%", "rolling": "1%", "simulate": 200}
    found = session({"player": 10, "tie": 10}, **terms)
    dealt = found.simulated
    assert (dealt.method, dealt.sessions, dealt.seed) == ("simulation", 200, 0)
    for name in dealt.standard_errors.keys() - {"level"}:
        assert (
            0 < abs(getattr(dealt, name) - getattr(found, name)) < 4 * dealt.standard_errors[name]
        )
    assert dealt.standard_errors["ev"] == pytest.approx(found.sd / 200**0.5, rel=0.2)
    runs = [session("perfect-pair", simulate=20, seed=seed).simulated.ev for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_a_tail_below_the_bound_is_an_upper_limit():
    found = session(coups=1000, observed=900)
    assert found.less_than == ("at_least_observed",)
    assert 0 < found.at_least_observed == found.error_bound <= 1e-9


def test_a_result_prints_however_long_its_fractions():
    found = session("player", Shoe.of_decks(10**6), coups="inf", bankroll=70, goal=71)
    assert found.ahead.denominator > 10**4300
    assert repr(found).startswith("<Session, exact: ev -")


def test_a_bankroll_below_the_stake_is_ruin_before_any_coup():
    for coups in (80, 1000, "inf"):
        with pytest.warns(BaccaratNote, match="ruined before he plays"):
            found = session("banker=10", bankroll=5, coups=coups)
        assert (found.ruin, found.coups, found.level, found.house_edge) == (1, 0, 1, None)


def test_arguments_of_the_wrong_kind_are_refused():
    for terms in ({"stakes": 5.5j}, {"stakes": {}}, {"system": [1, 2]}, {"coups": 1.5}):
        with pytest.raises(BaccaratError):
            session(**terms)
    with pytest.raises(BaccaratError, match="between 0 and 100"):
        session(coups=1).percentile(100)


def test_whole_chips_triple_the_edge_on_a_small_stake():
    assert round(float(session("banker=10", chip=1).house_edge), 6) == 0.033509
    assert session("banker=20", chip=1, coups=9).ev == session("banker=20", coups=9).ev
    # Doubled, the stake is paid in full.
    found = session("banker=10", chip=1, system="martingale", coups=2, simulate=200)
    assert {18, 9} < found.distribution.keys()
    assert abs(found.simulated.ev - found.ev) < 4 * found.simulated.standard_errors["ev"]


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
    monkeypatch.setattr(methods, "MAX_UNLIMITED_COUPS", 0)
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


def test_a_fee_is_paid_on_top_of_each_stake():
    bet = read_bets(ROOT / "examples/storm.toml")["storm-banker"]
    alone = odds(SMALL, bet)[bet.name]
    found = session({bet: 10}, SMALL, coups=3, rolling="1%")
    assert (found.wagered, found.ev, found.variance) == (
        36,
        36 * alone.ev,
        3 * 144 * alone.variance,
    )
    assert found.rolling == 30 * alone.lose / 100
    # A push keeps the rung, though it costs the fee, and the maximum is for the stake alone.
    doubled = session({bet: 10}, SMALL, coups=2, system="martingale", table_max=15)
    assert alone.push > 0
    assert doubled.wagered == 24 + 6 * alone.lose
    with pytest.warns(BaccaratNote, match="does not cover"):
        assert session({bet: 10}, SMALL, bankroll=11).ruin == 1
