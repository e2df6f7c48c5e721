"""A number that could be read in two ways is refused, or noted, wherever it is given."""

import warnings
from fractions import Fraction

import pytest

from baccarat_exact import BaccaratError, BaccaratNote, parse_bets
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
    ("read", "text", "value", "words"),
    [
        (parse_payout, "8,9", Fraction(89, 10), "decimal point: 8.9"),
        (parse_amount, "2,50 €", Fraction(5, 2), "decimal point: 2.50"),
        (parse_payout, "1.025 to 1", Fraction(41, 40), "for thousands, write 1025"),
        (parse_rate, "0.9", Fraction(9, 10), "read as 90%; for 0.9 percent write 0.9%"),
        (parse_rate, 0.5, Fraction(1, 2), "read as 50%"),
        (parse_rate, "90%", Fraction(9, 10), "unusually high"),
        (split_numbers, "200,500", ["200", "500"], "two numbers; for one, write 200500"),
        (split_numbers, "1,8,100", ["1", "8", "100"], "for one, write 8100"),
        (split_numbers, "5,25,500", ["5", "25", "500"], "for one, write 25500"),
    ],
)
def test_a_reading_that_might_surprise_is_noted(read, text, value, words):
    with pytest.warns(BaccaratNote, match=words):
        assert read(text) == value


def test_what_is_plain_gets_no_note():
    with warnings.catch_warnings(action="error"):
        assert parse_rate("2.125%") == Fraction(17, 800)
        assert parse_rate("0.05") == parse_rate("1/20") == Fraction(1, 20)
        assert parse_payout(1.025) == Fraction(41, 40)
        assert parse_payout("0.950") == Fraction(19, 20)
        assert parse_meter("100,000") == parse_amount("100,000") == 100_000
        assert split_numbers("200,500,400") == ["200", "500", "400"]


def test_a_bare_number_in_a_bet_file_follows_toml():
    with pytest.warns(BaccaratNote, match="1.500 was read as a decimal"):
        bets = parse_bets('[[bet]]\nname = "x"\n[[bet.line]]\nwhen = "tie"\npays = 1.500')
    assert bets["x"].lines[0].pays == Fraction(3, 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds --bet-file examples/dragon-dragon.toml --meter 100.000", "100000 or 100"),
        ("odds --tie-pays 1.000:1", "1000 or 1"),
        ("chemin --bank 2000 --stakes 1,500", "one number or two"),
        ("chemin --bank 20000 --stakes 10,000", "one number or two"),
    ],
)
def test_options_in_doubt_are_refused(run, line, words):
    assert words in run.refusal(line)


def test_a_note_is_said_once(run):
    assert run.result("odds --tie-pays 8,9").stderr.count("decimal point: 8.9") == 1
