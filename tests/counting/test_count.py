"""Counts and perfect play, against published simulations and against every subset of a shoe."""

import socket
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, floor, sqrt

import numpy as np
import pytest

from baccarat_exact import Rules, Shoe, catalogue, count, odds, parse_rules, perfect_play, removal
from baccarat_exact.engine.dealing import deal_shoes
from baccarat_exact.game.cards import KINDS, Detail
from baccarat_exact.game.procedure import Procedure
from support import oracle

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
    found = count("dragon-7", simulate=6000, seed=3)
    assert (list(found.tags.values()), found.trigger) == PUBLISHED["dragon-7"][:2]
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


def test_the_result_depends_on_the_seed_and_not_on_the_workers(run):
    for job in JOBS:
        assert run.rows(job) == run.rows(f"{job} --jobs 2")
    assert run.rows(JOBS[0]) != run.rows(JOBS[0].replace("seed 7", "seed 8"))
    with ThreadPoolExecutor(3) as threads:
        assert perfect_play("tie", cards_left=9, executor=threads) == perfect_play(
            "tie", cards_left=9
        )


def test_a_dask_cluster_gives_the_same_result(run):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        for job in JOBS:
            assert run.rows(f"{job} --scheduler {cluster.scheduler_address}") == run.rows(job)


def test_an_unreachable_scheduler_is_refused(run):
    with socket.socket() as unused:  # Ours, and not listening.
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert "no Dask scheduler answers" in run.refusal(f"{JOBS[1]} --scheduler {address}")


def test_the_size_of_the_job_is_stated_and_bounded(run):
    assert "48,620 compositions" in run.result(JOBS[1]).stderr
    assert "2,042,975 compositions" in run.refusal(
        "perfect-play tie --cards-left 16 --max-compositions 9"
    )
