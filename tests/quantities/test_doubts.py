"""A number that could be read in two ways is refused, wherever it is given."""

import warnings
from fractions import Fraction
from functools import partial

import pytest

from baccarat_exact import BaccaratError, catalogue, odds
from baccarat_exact.quantities import (
    parse_amount,
    parse_count,
    parse_meter,
    parse_number,
    parse_payout,
    parse_rate,
    split_numbers,
)

READERS = [parse_amount, parse_count, parse_meter, parse_number, parse_payout]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(("text", "both"), [("100.000", "100000 or 100"), ("1.500", "1500 or 1.5")])
def test_every_reader_refuses_a_point_in_doubt(read, text, both):
    with pytest.raises(BaccaratError, match=f"thousands or decimals; write {both}$"):
        read(text)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("text", ["1,200,000", "1.200.000", "1 200 000", "1,200,000.00"])
def test_every_reader_takes_thousands_that_are_beyond_doubt(read, text):
    with warnings.catch_warnings(action="error"):
        assert read(text) == 1_200_000


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (parse_payout, "8,9", "a decimal or a list; write 8.9"),
        (parse_payout, "8-9", "for one payout write 8:9"),
        (parse_payout, "1.250", "write 1250 or 1.25"),
        (parse_amount, "10,20", "a decimal or a list"),
        (parse_meter, "$5,000", "not a number of stakes"),
        (parse_rate, "4,5%", "a decimal or a list"),
        (parse_rate, "0.9", "write 0.9% or 90%"),
        (parse_rate, 0.5, "write 0.5% or 50%"),
        (parse_rate, "5", "write 5%$"),
        (split_numbers, "1,500", "one number or two; write 1500"),
        (split_numbers, "5,10,000", "one number or two; write 10000"),
        (partial(split_numbers, are_large=True), "200,500", "one number or two; write 200500"),
    ],
)
def test_a_number_with_two_meanings_is_refused(read, text, words):
    with pytest.raises(BaccaratError, match=words):
        read(text)


def test_a_number_with_one_meaning_is_read_without_a_note():
    with warnings.catch_warnings(action="error"):
        assert parse_amount("2,50 €") == parse_amount("2,5", in_file=True) == Fraction(5, 2)
        assert parse_payout("1.025 to 1") == Fraction(41, 40)
        assert parse_payout("3-2") == Fraction(3, 2)
        assert parse_rate("90%") == parse_rate("9/10") == 18 * parse_rate("0,05")
        assert split_numbers("52,104") == ["52", "104"]
        assert parse_rate("2.125%") == Fraction(17, 800)
        assert parse_rate("0.05") == parse_rate("1/20") == Fraction(1, 20)
        assert parse_payout(1.025) == Fraction(41, 40)
        assert parse_payout("0.950") == Fraction(19, 20)
        assert parse_meter("100,000") == parse_amount("100,000") == 100_000
        assert split_numbers("200,500,400") == ["200", "500", "400"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds --bet-file examples/dragon-dragon.toml --meter 100.000", "100000 or 100"),
        ("odds --tie-pays 1.000:1", "1000 or 1"),
        ("odds --tie-pays 8,9", "a decimal or a list"),
        ("odds --tie-pays 8-9", "a range or one payout"),
        ("odds --commission 0.5", "write 0.5% or 50%"),
        ("price tie --edge 0.5", "write 0.5% or 50%"),
        ("session banker=1 --rolling 0.8", "write 0.8% or 80%"),
        ("session banker=1 --rebate 0.5", "write 0.5% or 50%"),
        ("odds --pays banker=0.95", "add --commission 0, and"),
        ("compare --vary pays:banker=1,0.95", "add --commission 0, and"),
        ("compare --case 'A: --pays banker=19:20'", "add --commission 0, and"),
        ("chemin --bank 2000 --stakes 1,500", "one number or two"),
        ("chemin --bank 20000 --stakes 10,000", "one number or two"),
    ],
)
def test_options_in_doubt_are_refused(run, line, words):
    assert words in run.refusal(line)


def test_a_payout_under_one_needs_the_commission_stated():
    for unstated in (
        lambda: odds(pays={"banker": 0.95}),
        lambda: catalogue()["banker"].paying(0.95),
    ):
        with pytest.raises(BaccaratError, match="may allow for the commission already"):
            unstated()
    once, twice = (odds(pays="banker=0.95", commission=rate)["banker"] for rate in (0, "5%"))
    assert once.ev == odds()["banker"].ev
    assert round(float(twice.house_edge), 6) == 0.032362
