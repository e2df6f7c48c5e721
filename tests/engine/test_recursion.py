"""These tests check the recursion and the kernel against a plain dealer and each other."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import perm

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import (
    BaccaratError,
    Rules,
    Shoe,
    catalogue,
    count_outcomes,
    odds,
    outcomes,
    parse_rules,
    totals,
)
from baccarat_exact.bets.bet import question
from baccarat_exact.bets.facts import card_facts
from baccarat_exact.engine.coups import Watch, count_coups
from baccarat_exact.engine.recursion import count_scores
from baccarat_exact.game.rules import NO_CARDS
from support import oracle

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


@settings(max_examples=12)
@given(
    st.lists(st.integers(0, 40), min_size=10, max_size=10).filter(lambda counts: sum(counts) > 5),
    st.frozensets(st.integers(0, 7)),
    st.tuples(*[st.frozensets(st.integers(0, 9))] * 8),
    st.booleans(),
)
def test_the_general_recursion_equals_the_plain_one(counts, player, against, infinite):
    rules = Rules(player_draws_on=player, banker_draws_against=against)
    shoe = Shoe.of_decks("inf") if infinite else by_value(counts)
    general = {
        (*first.hand[:2], *second.hand[:2]): sum(deals.values())
        for (first, second), deals in count_coups(shoe, rules, Watch(), NO_CARDS).items()
    }
    assert general == count_scores(shoe.values, rules, infinite)


def test_bets_on_totals_and_sizes_run_on_the_plain_recursion(monkeypatch):
    monkeypatch.delattr("baccarat_exact.bets.weighing.count_with_cards")
    plain = [bet for bet in catalogue().values() if not card_facts(question(bet))]
    assert len(plain) == 33
    for shoe in (Shoe.of_decks(7).remove("5 5 K"), Shoe.of_decks("inf")):
        assert all(0 < each.win < 1 for each in odds(shoe, plain).values())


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


# The kernel changes its numbers after 10 and 16 decks' worth of a value; the deals pass 2**53
# after 458 cards and 2**63 after 1,450.
@pytest.mark.parametrize("size", [6, 40, 416, 458, 459, 700, 1450, 1451, 52_000_000])
def test_kernel_equals_recursion_on_both_sides_of_each_limit(size):
    random = np.random.default_rng(size)
    shoes = [random.multinomial(size, random.dirichlet([spread] * 10)) for spread in (0.1, 1, 30)]
    shoes += [[size] + [0] * 9, [0] * 9 + [size]]
    found = count_outcomes(shoes)
    assert found.tolist() == [list(combinations(by_value(shoe)).values()) for shoe in shoes]
    assert found.dtype == (np.int64 if perm(size, 6) < 2**63 else object)


@pytest.mark.parametrize("decks", [10, 11, 16, 17, 27, 28])
def test_kernel_is_exact_on_the_largest_shoes_of_each_type_of_number(decks):
    # Odd counts leave no factors of 2 to spare.
    shoe = Shoe.of_decks(decks).remove("A 2 3 9 9 9 K")
    assert count_outcomes(shoe.values).tolist() == list(combinations(shoe).values())


def test_kernel_takes_shoes_of_all_sizes_together_across_chunks_and_threads():
    shoes = np.random.default_rng(0).integers(1, 40, (650, 10))
    shoes[[642, 649]] *= 1000
    found = count_outcomes(shoes).tolist()
    for row in (0, 319, 320, 640, 642, 649):
        assert found[row] == list(combinations(by_value(shoes[row])).values())
    with ThreadPoolExecutor(4) as threads:
        assert [each.tolist() for each in threads.map(count_outcomes, shoes[450:])] == found[450:]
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


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"player_draws_on": {42}}, "`player_draws_on`: '42' is not a total"),
        ({"player_draws_on": "012"}, "expected a list"),
        ({"banker_draws_on": 5}, "expected a list"),
        ({"banker_draws_on": [True]}, "'True' is not a total"),
        ({"banker_draws_against": [[1]]}, "eight lists"),
        ({"banker_draws_against": [[10]] * 8}, "a ten is 0"),
        ({"player_first_card": "X"}, "unknown card"),
        ({"banker_first_card": 0}, "has a rank"),
    ],
)
def test_faulty_rules_are_refused(arguments, words):
    with pytest.raises(BaccaratError, match=words):
        Rules(**arguments)


def test_rules_take_what_is_natural():
    expected = parse_rules("[player]\ndraws_on = [0, 1, 2, 3, 4]\nfirst_card = '7H'")
    for draws in (frozenset("01234"), range(5), np.arange(5)):
        assert Rules(player_draws_on=draws, player_first_card="7h") == expected
