"""Bets and rules are written as files that read back equal, and stored files keep their figures."""

import warnings
from fractions import Fraction

import pytest

from baccarat_exact import Rules, catalogue, definition, parse_bets, parse_rules, read_bets
from baccarat_exact.bets.house_rules import rules_definition

BET = '[[bet]]\nname = "x"\n{bet}\n[[bet.line]]\nwhen = "banker.wins"\n{line}'


@pytest.mark.parametrize("payout", ["push", "lose", "0.95", "1.025", "1250", "7/3", "1 for 2"])
def test_a_repriced_bet_reads_back_equal(payout):
    own = read_bets("examples/storm.toml")["storm-banker"], catalogue()["lucky-6"]
    progressive = catalogue()["lucky-6"].paying("10% of meter", 2).with_meter(Fraction(41, 40))
    for bet in (*own, progressive, catalogue()["banker"], catalogue()["tie"]):
        if bet.multipliers and payout in ("lose", "1 for 2"):
            continue  # Only a win can be multiplied.
        priced = bet.paying(payout, 1, commission="1/30")
        assert definition(priced).startswith("format = 3\n")
        assert parse_bets(definition(priced)) == {bet.name: priced}


def test_several_bets_share_one_file():
    banker, tie = catalogue()["banker"].with_commission("4%"), catalogue()["tie"].paying(9)
    text = definition(["banker", "tie"], commission="4%", tie_pays=9)
    assert parse_bets(text) == {"banker": banker, "tie": tie}


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(player_draws_on=[], banker_draws_on=[0, 7], banker_draws_against=[[0, 9]] * 8),
        Rules(player_first_card="7", banker_first_card="KH"),
    ],
)
def test_rules_read_back_equal(rules):
    assert parse_rules(rules_definition(rules)) == rules


@pytest.mark.parametrize(
    ("stored", "pays"),
    [
        ('"8,9"', "8.9"),
        ('"8-9"', "8/9"),
        ("1.500", "1.5"),
        ('"1.250 to 1"', "1.25"),
        ("0.95", "0.95"),
    ],
)
def test_a_stored_payout_keeps_its_value(stored, pays):
    with warnings.catch_warnings(action="error"):
        bet = parse_bets(BET.format(bet="", line=f"pays = {stored}\ncommission = true"))["x"]
    assert bet.lines[0].pays == Fraction(pays)


def test_stored_rates_meters_and_multipliers_keep_their_values():
    settings = (
        'commission = 0.5\nfee = "0,6"\nmultipliers = { cards = 2, times = { "2,5" = "1,5" } }'
    )
    line = 'pays = 1\ncommission = true\nmultiplied_by = "banker"'
    bet = parse_bets(BET.format(bet=settings, line=line))["x"]
    assert (bet.commission, bet.fee) == (Fraction(1, 2), Fraction(3, 5))
    assert bet.multipliers.times == ((Fraction(5, 2), Fraction(3, 2)),)
    bet = parse_bets(BET.format(bet='meter = "1.250"', line='pays = "2,5% of meter"'))["x"]
    assert (bet.meter, bet.lines[0].meter_share) == (Fraction(5, 4), Fraction(1, 40))
