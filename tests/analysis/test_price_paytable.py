"""Pricing a whole paytable."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from baccarat_exact import (
    BaccaratError,
    BaccaratNote,
    Bet,
    Line,
    Shoe,
    catalogue,
    odds,
    price_paytable,
)
from support import oracle

HALF_A_POINT = Fraction(1, 200)


def keeps_the_order(old, new):
    pairs = combinations(zip((line.pays for line in old.lines), new, strict=True), 2)
    return all((a > b) == (c > d) and (a == b) == (c == d) for (a, c), (b, d) in pairs)


@pytest.mark.parametrize("name", ["dragon-bonus-player", "tiger-pair", "majestic-match-player"])
def test_each_paytable_has_the_edge_that_odds_gives_it(name):
    bet, found = catalogue()[name], price_paytable(name, "5%", within="1%", limit=5)
    gaps = [abs(each.house_edge - Fraction(1, 20)) for each in found]
    assert gaps == sorted(gaps)
    assert gaps[-1] <= Fraction(1, 100)
    for each in found:
        assert odds(bets=each.odds.bet)[name] == each.odds
        assert keeps_the_order(bet, each.pays)
        assert [pays for pays in each.pays if pays <= 0] == [0] * name.startswith("dragon")


def test_it_finds_just_the_paytables_that_the_plain_dealer_does():
    lines = [
        Line(when="tie and player.natural", pays="push"),
        Line(when="margin >= 7", pays="7 for 1"),
        Line(when="margin == 1", pays=2, commission=True),
        Line(when="tie", pays=4),
    ]
    bet, cards = Bet(name="x", lines=lines), ["AS", "2S", "3S", "5S", "8S", "9S", "KS", "KH"]
    _, wide, close, tied, lost = deals = oracle.line_deals([bet], oracle.coups(cards))["x"]
    edges = {
        (0, a, b, c): -(a * wide + b * close * Fraction(19, 20) + c * tied - lost) / sum(deals)
        for a, b, c in product(range(3, 14), range(1, 5), range(2, 9))
        if a > c > b
    }
    expected = {
        pays: edge for pays, edge in edges.items() if abs(edge + Fraction(3, 4)) <= Fraction(1, 5)
    }
    found = price_paytable(bet, "-75%", Shoe.of_cards(cards), within="20%", limit=1000)
    assert {each.pays: each.house_edge for each in found} == expected
    assert 3 < len(expected) < len(edges)

    def change(pays):
        return sum(abs(new / line.pays - 1) for new, line in zip(pays[1:], lines[1:], strict=True))

    nearest = price_paytable(bet, "-75%", Shoe.of_cards(cards), within="20%", limit=3)
    assert sorted(change(each.pays) for each in nearest) == sorted(map(change, expected))[:3]


def test_finer_payouts_are_tried_only_when_no_round_one_fits():
    assert [each.pays for each in price_paytable("dragon-7", "5%")] == [(41,)]
    assert [each.pays for each in price_paytable("dragon-7", "5%", within="3%")] == [(40,)]
    assert [each.pays for each in price_paytable("big", "5%")] == [(Fraction(53, 100),)]
    assert price_paytable("dragon-7", "5%", within=0) == []


def test_a_search_that_cannot_try_everything_says_so(monkeypatch):
    monkeypatch.setattr("baccarat_exact.analysis.price_paytable.MAX_DRAFTS", 500)
    with pytest.warns(BaccaratNote, match="too many paytables"):
        found = price_paytable("dragon-bonus-player", "5%")
    assert max(abs(each.house_edge - Fraction(1, 20)) for each in found) <= HALF_A_POINT


def test_the_longest_paytable_is_priced():
    whens = [f"player.total == {at // 10} and banker.total == {at % 10}" for at in range(100)]
    whens = [f"{when} and player.size == {size}" for when in whens for size in (2, 3)]
    bet = Bet(name="x", lines=[Line(when=when, pays=at + 1) for at, when in enumerate(whens)])
    wanted = odds(bets=bet)["x"].house_edge - Fraction(1, 2)
    (found,) = price_paytable(bet, wanted, limit=1)
    assert abs(odds(bets=found.odds.bet)["x"].house_edge - wanted) <= HALF_A_POINT
    assert keeps_the_order(bet, found.pays)


def test_the_command_gives_rows_that_odds_confirms(run):
    rows = run.rows("price lucky-6 --line all --edge 10% --limit 3")
    assert len(rows) == 3
    for row in rows:
        first, second = row["pays"].split(", ")
        (same,) = run.rows(f"odds lucky-6 --pays 'lucky-6:1={first}' --pays 'lucky-6:2={second}'")
        assert (same["house_edge_exact"], same["sd"]) == (row["house_edge_exact"], row["sd"])
    assert "No round payouts" in run("price tie --line all --edge 10%")
    assert "add --line all" in run.refusal("price tie --edge 5% --within 1%")
    assert "or all" in run.refusal("price tie --edge 5% --line every")


@pytest.mark.parametrize("settings", [{"within": "-1%"}, {"within": 5}, {"limit": 0}])
def test_a_bad_setting_is_refused(settings):
    with pytest.raises(BaccaratError, match=f"`{next(iter(settings))}`"):
        price_paytable("lucky-6", 0, **settings)
