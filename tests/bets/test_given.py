"""Bets that are offered only in some coups."""

from fractions import Fraction

import pytest

from baccarat_exact import Shoe, catalogue, odds, paytable, price, price_paytable
from support import oracle
from support.random_bets import bet_on

CARDS = ("KS", "KH", "QH", "2D", "3D", "6C", "9S")


@pytest.mark.parametrize("given", ["player.opening == 2", "player.suited or banker.size == 3"])
def test_only_the_coups_that_are_given_count(given):
    offered = {
        hands: deals
        for hands, deals in oracle.coups(CARDS).items()
        if eval(oracle.as_python(given), oracle.coup_facts(*hands))
    }
    bets = [catalogue()["banker"], catalogue()["either-pair"], bet_on("most(color) >= 4")]
    for bet, expected in zip(bets, oracle.line_deals(bets, offered).values(), strict=True):
        rows = paytable(bet, Shoe.of_cards(CARDS), given=given)
        assert [row.combinations for row in rows] == expected
        found = odds(Shoe.of_cards(CARDS), bet, given=given)[bet.name]
        assert found.ev == oracle.mean_gain(bet, expected)


@pytest.mark.parametrize(
    ("pays", "player", "banker", "ev"), [(3, 5, 6, 0.084397), (4, 0, 7, -0.152035)]
)
def test_insurance_as_the_wizard_of_odds_has_it(run, pays, player, banker, ev):
    given = f"player.opening == {player} and banker.opening == {banker}"
    (row,) = run.rows(f"odds player --pays player={pays} --given '{given}'")
    assert round(float(row["ev"]), 6) == ev


def test_a_price_gives_its_edge_among_those_coups():
    given, bet = "player.opening == 5 and banker.opening == 6", catalogue()["player"]
    fair = bet.paying(price(bet, 0, given=given).exact.pays)
    assert odds(bets=fair, given=given)["player"].ev == 0
    (found,) = price_paytable(bet.paying(3), "15%", within="2%", given=given)
    assert found.pays == (2, 0)
    assert abs(found.house_edge - Fraction(15, 100)) < Fraction(2, 100)


@pytest.mark.parametrize("command", ["odds tie", "paytable tie", "price tie --edge 1%"])
def test_what_is_given_is_stated_or_refused(run, command):
    assert "Given: player.natural" in run(f"{command} --given player.natural")
    assert "cannot happen" in run.refusal(f"{command} --given 'tie and player.wins'")
    assert "--given needs suits" in run.refusal(f"{command} --given player.suited --counts A=9")
