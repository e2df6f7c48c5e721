"""These tests price one line, and pass payouts to the functions that take one bet."""

from fractions import Fraction

import pytest

from baccarat_exact import (
    BaccaratError,
    Bet,
    Line,
    catalogue,
    formula,
    odds,
    odds_by_decks,
    paytable,
    price,
    price_paytable,
)


@pytest.mark.parametrize(
    ("name", "line", "edge", "below", "above"),
    [
        ("dragon-7", None, "5%", 41, 42),
        ("lucky-6", 2, "5%", 15, 16),
        ("banker", None, "5%", "9/10", "19/20"),
        ("big", None, "12%", "2/5", "9/20"),
        ("big", None, "18%", "3/10", "1/3"),
        ("big", None, "36%", 0, "1/20"),
    ],
)
def test_a_price_gives_its_edge_between_simple_payouts(name, line, edge, below, above):
    found, bet = price(name, edge, line=line), catalogue()[name]
    assert found.exact.house_edge == Fraction(edge[:-1]) / 100
    assert (found.below.pays, found.above.pays) == (Fraction(below), Fraction(above))
    assert found.below.pays < found.exact.pays < found.above.pays
    for quote in (found.exact, found.below, found.above):
        repriced = bet.paying(quote.pays, line, commission=bet.commission)
        assert odds(repriced)[name].house_edge == quote.house_edge


def test_the_neighbours_of_a_simple_payout_are_not_that_payout():
    bet = Bet(name="x", lines=Line(when="not tie", pays=1))
    found = price(bet, odds(bet)["x"].house_edge)
    assert [each.pays for each in (found.below, found.exact, found.above)] == [
        Fraction(19, 20),
        1,
        2,
    ]


def test_a_payout_under_1_is_put_in_words(run):
    assert "The one below is 2 to 5." in " ".join(run("price big --edge 12%").split())


def test_a_push_is_not_offered_where_it_would_pay_more_than_a_small_win(run):
    rows = run.rows("price storm-banker --bet-file examples/storm.toml --edge 55%")
    assert [row["payout"] for row in rows] == ["exact", "above"]


def test_the_commission_for_an_edge(run):
    rate = price("banker", "1%").commission
    assert odds("banker", commission=rate)["banker"].ev == Fraction(-1, 100)
    assert run.rows("price banker --edge 1%")[0]["commission_exact"] == str(rate)
    assert price("banker", "-2%").commission is price("tie", "5%").commission is None


def test_line_all_prices_the_whole_paytable():
    settings = {"within": "1%", "limit": 3, "pays": {"lucky-6:1": 23}}
    found = price("lucky-6", "10%", line="all", **settings)
    assert found == price_paytable("lucky-6", "10%", **settings)
    assert len(found) == 3


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"line": "every"}, "give a whole number from 1, or all"),
        ({"line": -1}, "give a whole number from 1, or all"),
        ({"line": 1, "limit": 3}, '`limit` is for whole paytables; add `line="all"`'),
    ],
)
def test_refusals(settings, words):
    with pytest.raises(BaccaratError, match=words):
        price("lucky-6", "10%", **settings)


def test_each_function_takes_the_payouts():
    ev = odds("tie", tie_pays=9)["tie"].ev
    assert sum(row.expected_return for row in paytable("tie", tie_pays=9)) == ev
    assert formula("tie", pays={"tie": 9}).ev.subs("d", 8) == ev
    assert odds_by_decks(8, "tie", tie_pays=9)[8]["tie"].ev == ev
    assert (
        price("banker", -odds("banker", commission="4%")["banker"].ev, commission="4%").exact.pays
        == 1
    )


def test_the_number_of_decks_is_a_number():
    rows = odds_by_decks([1, "8", "inf"], "tie").rows()
    assert [row["decks"] for row in rows] == [1, 8, float("inf")]
