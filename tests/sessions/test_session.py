"""Sessions, against playing out every sequence of coups from the plain dealer."""

import shlex
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import product
from math import inf

import pytest

from baccarat_exact import BaccaratError, BaccaratNote, Shoe, catalogue, odds, read_bets, session
from baccarat_exact.sessions.ladders import SYSTEMS, Ladder
from support import oracle
from support.samples import ROOT, figures

CARDS = ["AS", "2H", "3D", "4C", "4S", "KH", "9D"]
SMALL = Shoe.of_cards(CARDS)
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
            staked = [F(wager) * part / stake for part in stakes.values()]
            due = [part * on for part, on in zip(staked, paid, strict=True)]
            gains = [gain // chip * chip if chip and gain > 0 else gain for gain in due]
            for part, on, gain in zip(staked, paid, gains, strict=True):
                sums["lost"] += chance * share * part * (on < 0)
                sums["decided"] += chance * share * part * (on != 0)
                sums["valid"] += chance * share * min(abs(gain), part)
                sums["all"] += chance * share * part
            net = sum(gains)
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
    for basis in ("decided", "valid", "all"):
        other = session(
            stakes, SMALL, system=system, coups=coups, **limits, **paid, rolling_on=basis
        )
        assert other.rolling == sums[basis] / 80
    assert found.house_edge == -(found.ev + found.rebate + found.rolling) / sums["wagered"]
    for level in (F(1, 2), 25, 50, 90):
        at_most = {at: mean(lambda result, at=at: result <= at) for at in results}
        assert found.percentile(level) == min(at for at in results if 100 * at_most[at] >= level)


@pytest.mark.parametrize(
    "row", figures("sessions"), ids=lambda row: f"{row['command']} {row['field']}"
)
def test_figures_from_an_independent_program(row):
    solution, expected = asked(row["command"]), row["computed"]
    found = getattr(solution, row["field"])
    if "." in expected:
        rounding = F(1, 2) / 10 ** len(expected.split(".")[1])
        assert abs(found - F(expected)) <= rounding + F(solution.error_bound)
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
    assert (found.method, found.results.expected()) == ("exact", edge * found.wagered)
    for coups in (101, "inf"):
        found = session(coups=coups, **limits)
        assert found.results.expected() == pytest.approx(edge * found.wagered, abs=1e-9)


@pytest.mark.parametrize(
    ("stakes", "terms", "step"),
    [
        ("player", {"coups": "inf", "rolling": "1%"}, 1),
        ("player", {"coups": "inf", "rolling": "0.5%", "rolling_on": "all"}, 1),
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
    terms |= {"rebate": "10%", "rolling": "1%", "rolling_on": "valid", "simulate": 200}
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


def test_a_result_prints_however_long_its_fractions():
    found = session("player", Shoe.of_decks(10**6), coups="inf", bankroll=70, goal=71)
    assert found.ahead.denominator > 10**4300
    assert repr(found).startswith("<Session, exact: ev -")


def test_a_bankroll_below_the_stake_is_ruin_before_any_coup():
    for coups in (80, 1000, "inf"):
        with pytest.warns(BaccaratNote, match="ruined before he plays"):
            found = session("banker=10", bankroll=5, coups=coups)
        assert (found.ruin, found.coups, found.level, found.house_edge) == (1, 0, 1, None)


def test_rolling_on_the_valid_amount_can_give_him_the_edge():
    found = session(coups=1, rolling="1.4%", rolling_on="valid")
    assert round(float(found.net), 6) == 0.001768  # from an independent program


def test_python_takes_what_the_command_takes():
    nine, free = catalogue()["tie"].paying(9), catalogue()["banker"].with_commission(0)
    expected = session({nine: 5, free: 1}, coups=3, system=Ladder("1 3", after_win="up"))
    found = session(
        ["tie=5", "banker"], coups=3, tie_pays=9, commission="0%", ladder="1 3", after_win="up"
    )
    assert found.distribution == expected.distribution
    assert session("5", bets=nine, coups=1).ev == 5 * odds(bets=nine)["tie"].ev


def test_values_that_make_no_sense_are_refused():
    for terms in ({"coups": 1.5}, {"rolling_on": "won"}, {"rebate": 0.5}, {"after_win": "up"}):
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
