"""The recursion and the kernel, against a plain dealer and against each other."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import perm

import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import (
    BaccaratError,
    Rules,
    Shoe,
    batch,
    catalogue,
    count_outcomes,
    odds,
    outcomes,
    parse_rules,
    totals,
)
from baccarat_exact.bets import compiled

small_shoes = st.lists(st.sampled_from(oracle.DECK), min_size=6, max_size=8)


def combinations(shoe, **house):
    return {name: chance.combinations for name, chance in outcomes(shoe, **house).items()}


def by_value(counts):
    return Shoe.of_counts(dict(enumerate(map(int, counts))))


@settings(max_examples=30)
@given(small_shoes)
def test_recursion_equals_dealing_every_order(cards):
    assert combinations(Shoe.of_cards(cards)) == oracle.outcomes(cards)


@settings(max_examples=20)
@given(
    small_shoes,
    st.frozensets(st.integers(0, 7)),
    st.frozensets(st.integers(0, 7)),
    st.tuples(*[st.frozensets(st.integers(0, 9))] * 8),
)
def test_any_drawing_rules_equal_dealing_every_order(cards, player, stood, against):
    rules = Rules(player_draws_on=player, banker_draws_on=stood, banker_draws_against=against)
    expected = oracle.outcomes(
        cards,
        player_draws=player.__contains__,
        banker_draws=lambda total, third: (
            total in stood if third is None else third in against[total]
        ),
    )
    assert combinations(Shoe.of_cards(cards), rules=rules) == expected


def test_a_shoe_of_tens_always_ties():
    found = odds(Shoe.of_counts("T=20"))
    assert (found["banker"].push, found["banker"].house_edge_resolved) == (1, None)
    assert (found["banker"].fair_pays, found["tie"].ev) == (None, 8)


def test_a_million_decks_are_close_to_the_infinite_shoe():
    million, infinite = (odds(Shoe.of_decks(decks))["banker"].ev for decks in (10**6, "inf"))
    assert infinite == Fraction(-256786, 24134045)
    assert 0 < million - infinite < Fraction(1, 10**8)


def test_totals_add_up_to_the_outcomes():
    grid = totals()
    assert sum(grid[total, total].combinations for total in range(10)) == 475627426473216
    assert grid[9, 0].probability != grid[0, 9].probability
    assert sum(chance.probability for chance in grid.values()) == 1


def test_spread_and_fair_payouts():
    banker, _, tie = odds().values()
    assert tie.variance == 81 * tie.win * tie.lose
    assert odds(bets=catalogue()["tie"].paying(tie.fair_pays))["tie"].ev == 0
    assert odds(bets=banker.bet.with_commission(banker.fair_commission))["banker"].ev == 0
    assert banker.house_edge_resolved == banker.house_edge / (banker.win + banker.lose)


# The kernel changes its numbers after 443 and 1,435 cards; the deals pass 2**53 after 458
# cards and 2**63 after 1,450.
@pytest.mark.parametrize(
    "size", [6, 40, 416, 443, 444, 458, 459, 1435, 1436, 1450, 1451, 52_000_000]
)
def test_kernel_equals_recursion_on_both_sides_of_each_limit(size):
    random = np.random.default_rng(size)
    shoes = [random.multinomial(size, random.dirichlet([spread] * 10)) for spread in (0.1, 1, 30)]
    shoes += [[size] + [0] * 9, [0] * 9 + [size]]
    found = count_outcomes(shoes)
    assert found.tolist() == [list(combinations(by_value(shoe)).values()) for shoe in shoes]
    assert found.dtype == (np.int64 if perm(size, 6) < 2**63 else object)


def test_kernel_takes_shoes_of_all_sizes_together_across_chunks_and_threads():
    shoes = np.random.default_rng(0).integers(1, 40, (1000, 10))
    shoes[[3, 500]] *= 1000
    found = count_outcomes(shoes).tolist()
    for row in (0, 3, 383, 384, 500, 999):
        assert found[row] == list(combinations(by_value(shoes[row])).values())
    with ThreadPoolExecutor(4) as threads:
        assert [each.tolist() for each in threads.map(count_outcomes, shoes)] == found
    assert count_outcomes(np.empty((0, 10), int)).shape == (0, 3)
    assert count_outcomes(np.asfortranarray(shoes[:3], float)).tolist() == found[:3]


@pytest.mark.parametrize(
    ("shoes", "words"),
    [
        ([[4] * 9], "shape"),
        ([[4] * 10, [-1] + [4] * 9], "shoe 1 has a count outside"),
        ([[4.5] * 10], "not a whole number"),
        ([[float("nan")] * 10], "not a whole number"),
        ([[5] + [0] * 9], "fewer than the 6"),
        ([[10**30] * 10], "not counts"),
    ],
)
def test_kernel_refuses(shoes, words):
    with pytest.raises(BaccaratError, match=words):
        count_outcomes(shoes)


@pytest.mark.parametrize("rules", ["", '[banker]\nfirst_card = "KH"\ndraws_on = [0, 6]'])
def test_batch_equals_odds_for_bets_at_every_detail(rules):
    names = [
        "banker",
        "dragon-bonus-player",
        "tie-max-low",
        "tiger-pair",
        "lucky-match",
        "perfect-pair",
    ]
    full = Shoe.of_decks(2)
    shoes = [
        full.remove("5H 5H KS 9D JC"),
        full.remove("0 0 K"),
        full.remove("0=32"),
        Shoe.of_decks(30).remove("0=7"),
        Shoe.of_decks("inf"),
        Shoe.of_decks(30),
    ]
    house = {"rules": parse_rules(rules)}
    assert list(batch(shoes, names, **house)) == [odds(shoe, names, **house) for shoe in shoes]
    # One removed 0 sends its whole chunk to the averaging kernel, so try the plain one apart.
    known = [shoes[0], shoes[-1]]
    assert list(batch(known, names, **house)) == [odds(shoe, names, **house) for shoe in known]


@settings(max_examples=8)
@given(st.lists(st.sampled_from(oracle.DECK), min_size=5, max_size=5), st.integers(1, 2))
def test_the_kernel_averages_over_unidentified_tens_as_brute_force_does(others, gone):
    cards, bet = ["TS", "KH", "KD", *others], catalogue()["either-pair"]
    tens = [at for at, card in enumerate(cards) if oracle.value(card) == 0]
    evs = [
        oracle.expected_value(bet, [card for at, card in enumerate(cards) if at not in hidden])
        for hidden in itertools.combinations(tens, gone)
    ]
    (found,) = batch([Shoe.of_cards(cards).remove({"0": gone})], bet)
    assert found[bet.name].ev == sum(evs) / len(evs)


def test_slow_rows_come_out_one_by_one(monkeypatch):
    counted, count_ways = [], compiled.count_ways
    monkeypatch.setattr(
        compiled, "count_ways", lambda *job: counted.append(job) or count_ways(*job)
    )
    shoes = [Shoe.of_decks(1), Shoe.of_decks(1).remove("0 K")] * 2
    list(batch(shoes, ["tie", "either-pair", "perfect-pair"]))
    assert counted == []
    next(batch([Shoe.of_decks("inf")] * 4, "tie"))
    assert len(counted) == 1
