"""These tests check compiled bets against the plain dealer and against the recursion."""

import pickle
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import chain, permutations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, Rules, Shoe, batch, catalogue, compile_bets, odds
from baccarat_exact.analysis import compiled
from baccarat_exact.bets import polynomials
from baccarat_exact.bets.bet import question
from baccarat_exact.bets.distribution import distribution
from baccarat_exact.bets.evaluator import Evaluator
from baccarat_exact.bets.terms import term
from baccarat_exact.engine import kernel
from baccarat_exact.progress import progress_display, with_progress
from support import oracle
from support.random_bets import bet_on, conditions, shoes

FINER = ["tiger-pair", "lucky-match", "perfect-pair", "majestic-match-banker", "super-tie"]


@pytest.fixture(scope="module")
def everything():
    return compile_bets("all")


@contextmanager
def without_the_recursion():
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(compiled, "count_ways")
        yield


def lines(ready, shoe):
    """Return a shoe's lines, which must be the same whether it comes alone or among many."""
    with without_the_recursion():
        (alone,), among = (
            ready.ways_of_each([shoe]),
            ready.ways_of_each([shoe] * (compiled.FEW_SHOES + 1)),
        )
        assert all(row == alone for row in among)
    return list(alone)


@cache
def coups(*shoes, printed=()):
    """Deal every order of these shoes. Equal cards repeat an order, which is played only once."""
    orders = Counter(chain.from_iterable(permutations(shoe, 6 - len(printed)) for shoe in shoes))
    found = Counter()
    for order, deals in orders.items():
        found[oracle.play((*printed, *order))] += deals
    return found


def shares(counts):
    return [Fraction(count, sum(counts)) for count in counts]


@settings(max_examples=5)
@given(cards=shoes | st.just(["3H", "3H", "TD", "KH", "3D", "QD", "KS", "TH"]))
def test_every_compiled_bet_equals_brute_force(everything, cards):
    expected = oracle.line_deals(catalogue().values(), coups(tuple(cards)))
    assert lines(everything, Shoe.of_cards(cards)) == list(expected.values())


def is_quick_to_compile(when):
    """A polynomial covers every shoe, and so is slow for a condition that watches many cards."""
    watched = sum(map(when.count, ["cards[", "pair", "suited", "opening"]))
    patterns = sum(map(when.count, ["most(", "sets(", "count(", "straight"]))
    if "suit" in when or "color" in when:
        return watched == 1 and not patterns
    return watched + 2 * patterns <= 2


@settings(max_examples=9)
@given(shoes, conditions.filter(is_quick_to_compile), st.sampled_from([(), ("7H",), ("KS",)]))
def test_random_compiled_conditions_equal_brute_force(cards, when, printed):
    bet, rules = bet_on(when, "tie"), Rules(player_first_card=printed[0] if printed else None)
    assume(polynomials.can_compile(bet, rules))
    expected = oracle.line_deals([bet], coups(tuple(cards), printed=printed))["own"]
    assert lines(compile_bets(bet, rules=rules), Shoe.of_cards(cards)) == [expected]


@pytest.mark.parametrize(
    "when",
    [
        "tie and banker.total == 6 and count(card.suit == 'H' or card.rank == 'K') >= 3",
        "banker.total == 3 and margin == 3 and banker.most(color) == 2 and player.pair",
        "tie and player.total == 6 and player.most(suit) == 2",
        "true",
        "false",
    ],
)
def test_compiled_patterns_on_suits_equal_brute_force(when):
    cards, bet = ["3H", "3S", "TD", "KH", "3D", "KC", "KS", "6H"], bet_on(when)
    expected = oracle.line_deals([bet], coups(tuple(cards)))["own"]
    assert lines(compile_bets(bet), Shoe.of_cards(cards)) == [expected]
    assert expected[0] or when == "false"


def test_compiled_bets_average_over_what_is_unknown_as_brute_force_does(everything):
    cards = ["KH", "KH", "KS", "QH", "TD", "TH", "3H", "3H", "3D", "3S"]
    left = [
        tuple(card for at, card in enumerate(cards) if at not in (king, ten, three))
        for king, ten, three in permutations(range(10), 3)
        if king < 3 and ten < 6 and three >= 6
    ]
    expected = oracle.line_deals(catalogue().values(), coups(*left))
    found = lines(everything, Shoe.of_cards(cards).remove("K 0 3"))
    assert list(map(shares, found)) == list(map(shares, expected.values()))


def test_batch_equals_odds_on_shoes_of_every_kind_together():
    full, names = Shoe.of_decks(2), ["banker", "tie-max-low", *FINER]
    many = [
        full.remove("5H 5H KS 9D JC"),
        full.remove("0=32"),
        Shoe.of_decks(30).remove("0=7 K 5"),
        Shoe.of_decks("inf"),
        Shoe.of_decks(20),
    ]
    expected = [odds(shoe, names) for shoe in many]
    assert list(batch(many, names)) == expected
    assert list(batch(many * 2, names)) == expected * 2


def test_a_polynomial_too_wide_for_matrices_goes_term_by_term(monkeypatch):
    bets = [catalogue()[name] for name in ("banker", "dragon-7")]
    counts = np.random.default_rng(0).integers(1, 40, (20, 10))
    expected = Evaluator(bets, Rules()).on_counts(counts)
    monkeypatch.setattr(kernel, "MAX_CELLS", 0)
    assert np.array_equal(
        np.hstack(Evaluator(bets, Rules()).on_counts(counts)), np.hstack(expected)
    )


def test_a_pair_has_thirteen_terms():
    (line,) = polynomials.line_polynomials(catalogue()["player-pair"], Rules())
    assert len(line) == 13


def test_a_huge_bet_falls_back_on_the_recursion_and_shows_progress(monkeypatch):
    monkeypatch.setattr(polynomials, "MAX_WORK", 100)
    monkeypatch.setattr(with_progress, "__defaults__", (16,))  # This shoe has few coups.
    cards, bet = ["AH", "2H", "3H", "4H", "5S", "KH", "QS", "6H"], bet_on("most(suit) >= 5")
    ready, reports = compile_bets(bet), []

    @contextmanager
    def display():
        yield lambda done, steps: reports.append(done < steps)

    token = progress_display.set(display)
    (found,) = next(ready.ways_of_each([Shoe.of_cards(cards)]))
    progress_display.reset(token)
    assert list(found) == oracle.line_deals([bet], coups(tuple(cards)))["own"]
    assert set(reports) == {True}


def test_a_large_bet_on_suits_is_compiled_without_the_ranks_of_its_tens(monkeypatch):
    monkeypatch.setattr(polynomials, "MAX_OPEN_COUPS", 200)
    bet = bet_on("tie and player.total == 6 and player.most(suit) == 3 and banker.most(suit) == 3")
    monkeypatch.setattr(polynomials, "UNRANKED_FACTOR", 20)
    cards, ready = ["KH", "QH", "6H", "KS", "3S", "3S", "TS", "5D"], compile_bets(bet)
    assert not polynomials.can_compile(bet, Rules())
    expected = oracle.line_deals([bet], coups(tuple(cards)))["own"]
    assert lines(ready, Shoe.of_cards(cards)) == [expected]
    assert expected[0]
    for gone in ("0 3", "K K"):  # The second is left to the recursion.
        shoe = Shoe.of_cards([*cards, "KD", "KS", "3H", "6S"]).remove(gone)
        assert ready.odds(shoe) == odds(shoe, bet)


def test_compiled_bets_go_through_a_pickle(everything):
    copy, shoe = pickle.loads(pickle.dumps(everything)), Shoe.of_decks(2).remove("5H KS")
    assert lines(copy, shoe) == lines(everything, shoe)
    assert pickle.loads(pickle.dumps(copy.odds(shoe))) == everything.odds(shoe)


def test_a_few_shoes_are_not_worth_compiling_and_slow_rows_come_one_by_one(monkeypatch):
    counted, count_ways = [], compiled.count_ways
    monkeypatch.setattr(
        compiled, "count_ways", lambda *job: counted.append(job) or count_ways(*job)
    )
    for many, calls in (([Shoe.of_decks(1)] * 9, 0), ([Shoe.of_decks(1)] * 2, 1)):
        next(batch(many, "tie"))
        assert len(counted) == calls


@settings(max_examples=10)
@given(shoes)
def test_the_joint_distribution_equals_brute_force(cards):
    bets = [catalogue()[name] for name in ("banker", "dragon-7", "either-pair", "perfect-pair")]
    expected = Counter()
    for hands, deals in coups(tuple(cards)).items():
        met = oracle.line_deals(bets, {hands: 1}).values()
        expected[tuple(each.index(1) for each in met)] += deals
    together = term("each", *map(question, bets))
    assert distribution(together, Shoe.of_cards(cards), Rules()) == expected


def test_a_compiled_bet_refuses_a_shoe_that_cannot_settle_it(everything):
    for counts, words in (("A=4,T=16", "needs ranks"), ("A=2,K=3", "at least 6")):
        with pytest.raises(BaccaratError, match=words):
            everything.odds(Shoe.of_counts(counts))
    with pytest.raises(BaccaratError, match="suit of the printed 7"):
        compile_bets("perfect-pair", rules=Rules(player_first_card=7)).odds(8)
