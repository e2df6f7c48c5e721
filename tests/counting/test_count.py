"""Counts and perfect play, against published simulations and against every subset of a shoe."""

import socket
import warnings
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache
from importlib import import_module
from itertools import combinations
from math import comb, floor, log, sqrt
from random import Random

import numpy as np
import pytest

from baccarat_exact import (
    BaccaratError,
    Rules,
    Shoe,
    catalogue,
    count,
    odds,
    parse_rules,
    perfect_play,
    removal,
)
from baccarat_exact.counting import workers
from baccarat_exact.engine import kernel
from baccarat_exact.engine.dealing import deal_shoes
from baccarat_exact.game.cards import KINDS, Detail
from baccarat_exact.game.procedure import Procedure
from support import oracle
from support.terminal import Terminal

# Simulated by Eliot Jacobson on eight decks with the cut card at 14. The Panda 8 tags are
# Michael Shackleford's.
PUBLISHED = {
    "dragon-7": (
        [0, 0, 0, -1, -1, -1, -1, 2, 2, 0],
        4,
        {"bet_frequency": 0.09163, "average_edge": 0.08032, "units_per_shoe": 0.597},
    ),
    "big-tiger": (
        [0, 0, -1, -1, -1, -2, 1, 2, 2, 0],
        8,
        {"bet_frequency": 0.03536, "average_edge": 0.07227, "units_per_100": 0.256},
    ),
    "panda-8": ([1, 1, -2, -2, -2, -1, -1, -2, 4, 1], 11, {"units_per_shoe": 0.237}),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_jacobsons_systems(name):
    tags, trigger, expected = PUBLISHED[name]
    found = count(name, tags=dict(zip("A23456789T", tags, strict=True)), trigger=trigger)
    assert {key: getattr(found.earnings, key) for key in expected} == pytest.approx(
        expected, rel=0.01
    )
    assert name != "big-tiger" or round(found.correlation, 3) == 0.981


def test_dragon_7_from_nothing_finds_jacobsons_system_and_survives_a_simulation():
    found = count("dragon-7", simulate=6000, seed=3, bankroll=50)
    assert f"{found.earnings.risk_of_ruin:.4%}" == "82.2113%"
    assert (list(found.tags.values()), found.trigger) == PUBLISHED["dragon-7"][:2]
    diffusion = -log(0.05) * found.earnings.sd**2 / 2 / found.earnings.average_edge
    assert 0.9 * diffusion < found.earnings.bankroll_5 < diffusion  # Long shots skew it his way.
    for name, error in found.simulated.standard_errors.items():
        assert abs(getattr(found.simulated, name) - getattr(found.earnings, name)) < 3 * error
    coups = 100 * found.earnings.units_per_shoe / found.earnings.units_per_100
    assert round(coups, 1) == round(found.earnings.coups_per_shoe, 1) == 81.3
    published = PUBLISHED["dragon-7"][2]
    risk = sqrt(published["bet_frequency"] * odds(bets="dragon-7")["dragon-7"].variance)
    index = 1000 * published["bet_frequency"] * published["average_edge"] / risk
    assert found.earnings.index == pytest.approx(index, rel=0.01)
    for row in found.by_count:  # At 40 to 1, Kelly stakes a fortieth of the edge.
        assert row.kelly == pytest.approx(max(row.ev, 0) / 40, abs=1e-12)
    units = [each.units_per_shoe for each in found.by_cut_card.values()]
    assert units == sorted(units, reverse=True)
    assert perfect_play("dragon-7", shoes=6000).units_per_shoe > found.earnings.units_per_shoe


SMALL = ["AS", "4S", "4H", "7S", "7H", "9S", "TS", "KS", "KH"]
TAGS = {"A": 1, "4": -2, "7": 1, "9": 0, "T": 3, "K": -1}


@cache
def every_subset(name, size):
    """Each set of unseen cards, as its running count and its expected value."""
    by_ranks = cache(lambda ranks: oracle.expected_value(catalogue()[name], ranks))
    whole = sum(TAGS[card[0]] for card in SMALL)
    return [
        (whole - sum(TAGS[card[0]] for card in unseen), by_ranks(tuple(card[0] for card in unseen)))
        for unseen in combinations(SMALL, size)
    ]


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize(("name", "size"), [("banker", 6), ("tie", 7), ("either-pair", 6)])
def test_one_depth_equals_brute_force(name, size, running):
    shoe, subsets, buckets = Shoe.of_cards(SMALL), every_subset(name, size), defaultdict(list)
    counts = [(Fraction(at * (1 if running else Fraction(52, size))), ev) for at, ev in subsets]
    for at, ev in counts:
        buckets[floor(at)].append(ev)
    found = count(name, shoe, tags=TAGS, trigger="0.5", running=running, cards_left=size)
    assert [(row.count, row.frequency, row.ev) for row in found.by_count] == [
        (at, Fraction(len(evs), len(subsets)), sum(evs) / len(evs))
        for at, evs in sorted(buckets.items())
    ]
    assert found.earnings.units_per_100 == 100 * sum(ev for at, ev in counts if at >= 0.5) / len(
        subsets
    )

    ceiling, favourable = (
        perfect_play(name, shoe, cards_left=size),
        [ev for _, ev in subsets if ev > 0],
    )
    assert ceiling.bet_frequency == Fraction(len(favourable), comb(len(SMALL), size))
    assert ceiling.units_per_100 == 100 * sum(favourable) / len(subsets)
    assert ceiling.units_per_100 >= count(name, shoe, cards_left=size).earnings.units_per_100


def test_the_counts_of_a_depth_average_to_the_full_shoe():
    shoe, rules = Shoe.of_decks(1), parse_rules("player.first_card = 7")
    found = count("tie", shoe, level=5, cards_left=20, rules=rules)
    assert (
        sum(row.frequency * row.ev for row in found.by_count) == odds(shoe, rules=rules)["tie"].ev
    )


def test_a_bet_with_equal_effects_has_no_count():
    found = count("player-pair", Shoe.of_decks(1))
    assert (set(found.tags.values()), found.trigger, found.earnings.bet_frequency) == ({0}, None, 0)


def test_effects_of_removal_by_rank_and_card():
    shoe = Shoe.of_cards(SMALL)
    for name, card in (("either-pair", "K"), ("majestic-match-player", "KH")):
        effects = removal(name, shoe)
        assert effects[card] == odds(shoe.remove(card), name)[name].ev - odds(shoe, name)[name].ev
        assert effects[card.replace("K", "Q")] is None


def test_dealt_shoes_follow_the_rules_and_the_procedure():
    counts, names = Shoe.of_decks(1).values, [str(card) for card in KINDS[Detail.VALUE]]
    rounds = list(
        deal_shoes(counts, Detail.VALUE, Rules(), Procedure(), 50, np.random.default_rng(0))
    )
    first_card = np.argmax(counts - rounds[0].unseen, axis=1)
    left = 51 - np.where(first_card, first_card, 10)
    for coups, later in zip(rounds, [*rounds[1:], None], strict=True):
        going_on = [shoe for shoe in coups.shoes if left[shoe] > 14]
        assert going_on == (list(later.shoes) if later else [])
        for shoe, hands in zip(coups.shoes, coups.hands, strict=True):
            player, banker = (tuple(names[at] for at in hand if at >= 0) for hand in hands)
            order = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
            assert oracle.play(order) == (player, banker)
            left[shoe] -= len(order)


JOBS = [
    "perfect-play dragon-7 --decks 1 --shoes 4000 --seed 7",
    "perfect-play tie --cards-left 9",
    "count tie player-pair --decks 1 --simulate 9",
]


@cache
def on_one_core(job):
    return Terminal().rows(job)


def test_the_result_depends_on_the_seed_and_not_on_the_workers(run):
    for job in JOBS:
        assert run.rows(f"{job} --jobs 2") == on_one_core(job)
    assert run.rows(JOBS[0].replace("seed 7", "seed 8")) != on_one_core(JOBS[0])
    with ThreadPoolExecutor(3) as threads:
        assert perfect_play("tie", cards_left=9, executor=threads) == perfect_play(
            "tie", cards_left=9
        )


def test_a_dask_cluster_gives_the_same_result(run):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **loopback) as cluster:
        for job in JOBS:
            assert run.rows(f"{job} --scheduler {cluster.scheduler_address}") == on_one_core(job)


class Absent:
    """Unpickles as a function of a package that is not installed would."""

    def __reduce__(self):
        return import_module, ("baccarat_exact_absent",)

    def __call__(self):
        pass


def test_a_cluster_that_lacks_the_package_or_loses_its_workers_is_refused(run, monkeypatch):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp://"}
    with LocalCluster(n_workers=1, processes=False, **loopback) as cluster:
        with workers.executor_for(1, cluster.scheduler_address) as executor:
            monkeypatch.setattr(workers, "WORKER_SECONDS", 0.2)
            cluster.scale(0)
            cluster.sync(cluster._correct_state)
            with pytest.raises(BaccaratError, match="the workers stopped"):
                list(workers.run_in_order(abs, [1, 2], executor))
        monkeypatch.setattr(workers, "WORKER_SECONDS", 15)
        cluster.scale(1)
        monkeypatch.setattr(workers, "_is_installed", Absent())
        job = f"{JOBS[1]} --scheduler {cluster.scheduler_address}"
        assert "lacks baccarat-exact" in run.refusal(job)


def test_an_unreachable_scheduler_is_refused(run, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:  # Ours, and not listening.
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert "no Dask scheduler answers" in run.refusal(f"{JOBS[1]} --scheduler {address}")


def test_the_size_of_the_job_is_stated_and_bounded(run):
    assert "48,620 compositions" in run.result(JOBS[1]).stderr
    assert "2,042,975 compositions" in run.refusal(
        "perfect-play tie --cards-left 16 --max-compositions 9"
    )


def test_the_risk_of_ruin_is_what_gamblers_meet_in_real_shoes():
    bet, tags = catalogue()["player"].paying(2), {"2": 1, "3": 1, "8": -1, "9": -1}
    system = {"tags": tags, "trigger": 0, "running": True, "burn": False}
    found = count(bet, decks=1, bankroll=3, **system).earnings
    random, cards = Random(1), list("A23456789TJQK" * 4)

    def gains():
        while True:
            random.shuffle(cards)
            at, is_last = 0, False
            while not is_last:
                is_last = len(cards) - at <= 14
                player, banker = oracle.play(cards[at : at + 6])
                lead = oracle.total(player) - oracle.total(banker)
                if sum(tags.get(card, 0) for card in cards[:at]) >= 0:
                    yield 2 if lead > 0 else -(lead < 0)
                at += len(player) + len(banker)

    ruined, gamblers, dealt = 0, 1200, gains()
    for _ in range(gamblers):
        purse = 3
        while 0 < purse < 16:  # From there ruin is too rare to matter.
            purse += next(dealt)
        ruined += purse == 0
    assert ruined / gamblers == pytest.approx(found.risk_of_ruin, abs=3 * (0.2 / gamblers) ** 0.5)
    again = count(bet, decks=1, bankroll=found.bankroll_1, **system).earnings
    assert again.risk_of_ruin == pytest.approx(0.01)


def test_a_bankroll_needs_an_edge(run):
    (row,) = run.rows("count tie --decks 1 --trigger -99 --bankroll 1,000")
    assert (row["bankroll_5"], row["bankroll_1"], float(row["risk_of_ruin"])) == ("", "", 1)
    assert "--bankroll: '0' is not above 0" in run.refusal("count tie --bankroll 0")
    assert "Risk of ruin" in run("count tie panda-8 --decks 1 --cards-left 20 --bankroll 50")


@pytest.mark.parametrize("money", ["$5,000", "5000€", "HK$5k", ",000"])
def test_a_bankroll_is_never_money(run, money):
    assert "$5,000 at $100 a bet is written 50" in run.refusal(f"count tie --bankroll '{money}'")


def test_removal_takes_several_bets(run):
    found = removal(["tie", "player-pair"], decks=1)
    assert found == {name: removal(name, decks=1) for name in ("tie", "player-pair")}
    lines = [line.split() for line in run("removal tie player-pair --decks 1").splitlines()]
    for card, label in ("AA", "99", "KT"):
        assert [card, f"{float(found['tie'][label]):.6f}"] in [line[:2] for line in lines]
    rows = run.rows("removal tie banker --decks 1")
    assert [row["bet"] for row in rows] == ["tie"] * 10 + ["banker"] * 10


@pytest.mark.parametrize(
    "command",
    [
        "count storm-tie",
        "count",
        "peek --see 1",
        "perfect-play storm-tie",
        "session storm-tie --simulate 9",
    ],
)
def test_what_cannot_take_multiplier_cards_says_so(run, command):
    assert "multiplier cards" in run.refusal(f"{command} --decks 1 --bet-file examples/storm.toml")


def test_false_warnings_from_products_of_matrices_are_no_notes(run, monkeypatch):
    def as_on_an_m4(*arguments):
        warnings.warn("divide by zero encountered in matmul", RuntimeWarning, stacklevel=1)
        return factors(*arguments)

    factors = kernel._Block.factors
    monkeypatch.setattr(kernel._Block, "factors", as_on_an_m4)
    result = run.result("removal tie --decks 1")
    assert (result.exit_code, result.stderr) == (0, "")
