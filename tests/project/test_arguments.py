"""Every public function, with natural arguments and with wrong values."""

import inspect
import io
from decimal import Decimal
from fractions import Fraction
from math import inf
from pathlib import Path

import numpy as np
import pytest

import baccarat_exact
from baccarat_exact import (
    BaccaratError,
    Shoe,
    batch,
    chemin,
    odds,
    odds_by_decks,
    paytable,
    price,
    read_log,
    read_rules,
    read_shoe,
    read_shoes,
    replay,
)
from support.samples import ROOT

EXAMPLES = ROOT / "examples"
PUBLIC = {name: getattr(baccarat_exact, name) for name in baccarat_exact.__all__}
FUNCTIONS = {name: each for name, each in PUBLIC.items() if inspect.isfunction(each)}

REQUIRED = {
    "after": "tie",
    "bet": "tie",
    "bets": "tie",
    "condition": "tie",
    "coups": [],
    "edge": "5%",
    "log": ["BP"],
    "replayed": [],
    "result": odds(),
    "see": [1],
    "shoes": [],
    "source": EXAMPLES / "shoe.csv",
    "target": io.StringIO(),
    "text": "",
}
"""These are valid values for the parameters that have no default."""


def parameters(function):
    every = inspect.signature(function).parameters
    return {name: each for name, each in every.items() if each.kind is not each.VAR_KEYWORD}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_whole_number_is_checked_under_its_own_name(name):
    function = FUNCTIONS[name]
    every = parameters(function)
    fit = {key: REQUIRED[key] for key, each in every.items() if each.default is each.empty}
    for key in every.keys() & {"cards_left", "cut_card", "digits", "length", "withdraw_after"}:
        for value in (-1, 2.5, "two"):
            with pytest.raises(BaccaratError, match=key):
                function(**fit | {key: value})


@pytest.mark.parametrize("name", [n for n, each in FUNCTIONS.items() if "shoe" in parameters(each)])
def test_decks_stands_for_the_shoe_everywhere(name):
    function = FUNCTIONS[name]
    every = parameters(function).items()
    fit = {key: REQUIRED[key] for key, each in every if each.default is each.empty}
    with pytest.raises(BaccaratError, match="`decks`: '0' is not a number of decks"):
        function(**fit, decks=0)


def test_a_shoe_in_every_natural_form():
    six = odds(Shoe.of_decks(6))
    for shoe in (6, 6.0, "6", np.int8(6), Fraction(6), Decimal(6)):
        assert odds(shoe) == odds(decks=shoe) == six
    assert odds("inf") == odds(inf) == odds(Shoe.of_decks("inf"))
    assert odds("A=9, T=9") == odds({"A": 9, "T": 9}) == odds(Shoe.of_counts("A=9,T=9"))
    path = EXAMPLES / "shoe.csv"
    assert odds(path) == odds(str(path)) == odds(read_shoe(path))
    assert odds(None, None, rules=None, player=None) == odds()
    assert paytable("tie", decks=6) == paytable("tie", Shoe.of_decks(6))
    assert chemin(decks=1) == chemin(Shoe.of_decks(1))


def test_bets_may_stand_where_the_shoe_goes():
    assert odds("banker") == odds(bets="banker") != odds()
    assert odds(["tie", "player"], 6) == odds(Shoe.of_decks(6), iter(["tie", "player"]))
    assert odds("tie", decks=6) == odds("tie", 6)


def test_numbers_of_decks():
    assert list(odds_by_decks("12")) == list(odds_by_decks(12)) == [12]
    assert list(odds_by_decks("1, 6,inf")) == [1, 6, inf]
    assert list(odds_by_decks(np.array([1, 2]))) == [1, 2]


def test_whole_numbers_and_single_cards():
    for line in (1.0, "1", np.int64(1)):
        found = price("lucky-6", "10%", line=line)
        assert (found, type(found.line)) == (price("lucky-6", 0.1, line=1), int)
    assert odds(player=5) == odds(player="5")


def test_a_batch_from_a_file_or_its_reader():
    path = EXAMPLES / "compositions.csv"
    expected = [odds(shoe) for _, shoe in read_shoes(path)]
    for shoes in (path, str(path), read_shoes(path), io.StringIO(path.read_text())):
        assert list(batch(shoes)) == expected
    assert list(batch(Shoe.of_decks(8))) == [odds()]


def test_a_log_is_read_under_the_rules_of_its_replay(tmp_path):
    cards, rules = tmp_path / "cards.txt", EXAMPLES / "seven-up.toml"
    cards.write_text("card\n3 K 4 9 2 K\n")
    expected = list(replay(read_log(cards, rules=read_rules(rules)), rules=read_rules(rules)))
    assert [coup.player for coup in expected] == ["7 K", "7 2"]
    assert list(replay(str(cards), rules=rules)) == expected


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: odds("no-such-thing"), "unknown bet 'no-such-thing'"),
        (lambda: odds("banker", "tie"), "as one list"),
        (lambda: odds(6, decks=8), "keep one"),
        (lambda: paytable("tie", decks=[1, 6]), "use odds or compare"),
        (lambda: odds(True), "`shoe` cannot be True"),
        (lambda: odds(2.5), "not a number of decks"),
        (lambda: odds([4] * 9 + [16]), "labelled counts"),
        (lambda: paytable("tie", "banker"), "`shoe` cannot be 'banker'"),
        (lambda: batch([4] * 9 + [16]), "`shoes` cannot hold 4"),
        (lambda: batch([], "dragon7"), "did you mean 'dragon-7'"),
        (lambda: batch("missing.csv"), "missing.csv: no such file"),
        (lambda: list(replay(Path("missing.csv"))), "missing.csv: no such file"),
        (lambda: chemin(commission="much"), "`commission`: 'much' is not a number"),
    ],
)
def test_what_is_not_natural_is_refused(call, words):
    with pytest.raises(BaccaratError, match=words):
        call()


def test_a_wrong_call_is_still_a_type_error():
    for call in (lambda: odds(colour="red"), lambda: odds(8, shoe=8), lambda: odds(8, "tie", 1)):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize("name", ["count", "perfect_play", "rank_bets", "session"])
@pytest.mark.parametrize("seed", [-1, "-1"])
def test_a_negative_seed_is_refused(name, seed):
    with pytest.raises(BaccaratError, match=r"`seed` cannot be .* from 0 up"):
        getattr(baccarat_exact, name)("tie", seed=seed, **{"shoes": 9} if "_play" in name else {})


def test_a_number_after_a_lone_bet_could_be_its_stake():
    with pytest.raises(BaccaratError, match="25 could be the stake or the number of decks"):
        baccarat_exact.session("banker", 25)


def test_advice_on_a_shoe_file_names_the_function_that_takes_it():
    with pytest.raises(BaccaratError, match="in a call to read_shoe"):
        odds(EXAMPLES / "tracked.csv")
