"""Bets that are built, named and written out from Python."""

import pickle
from dataclasses import replace
from fractions import Fraction

import pytest
import sympy

from baccarat_exact import (
    BaccaratError,
    BaccaratNote,
    Bet,
    Line,
    Shoe,
    catalogue,
    definition,
    odds,
    parse_bets,
    parse_rules,
    price,
)
from baccarat_exact.analysis.paytable import dead_lines
from baccarat_exact.bets.bet import after_commission
from baccarat_exact.bets.catalogue import find_bets

TIE = Line(when="tie", pays=8)


@pytest.mark.parametrize(
    ("pays", "gain"),
    [(8.5, "17/2"), ("8 to 1", 8), ("9 for 1", 8), (0.95, "19/20"), (-1, -1), ("push", 0)],
)
def test_a_line_reads_its_payout(pays, gain):
    line = Line(when="tie", pays=pays)
    assert (line.pays, type(line.pays)) == (Fraction(gain), Fraction)


def test_a_bet_built_by_hand_equals_the_built_in_one():
    lines = [
        Line(when="banker.wins", pays="evens", event="Banker wins", commission=True),
        Line(when="tie", pays=0, event="Tie"),
    ]
    bet = Bet(name="banker", title="Banker", lines=lines, commission="4%")
    built_in = catalogue()["banker"].with_commission(0.04)
    assert len({bet, built_in, pickle.loads(pickle.dumps(bet))}) == 1
    assert odds(bets=bet) == odds(bets=built_in) != odds(bets=replace(bet, commission="5%"))


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Line(when="tei", pays=8), "did you mean 'tie'"),
        (lambda: Line(when="tie", pays=[8]), "not a payout"),
        (lambda: Line(when="tie", pays=True), "not a payout"),
        (lambda: Line(when="tie", pays=float("nan")), "not a number"),
        (lambda: Line(when="tie", pays=8, commission="5%"), "True or False"),
        (lambda: Bet(name="x", lines=TIE, commission=5), "write 5%"),
        (lambda: Bet(name="x", lines=[]), "one or more lines"),
        (lambda: Bet(name=" ", lines=[TIE]), "needs a name"),
        (lambda: definition("dragon"), "choose from dragon-7, dragon-bonus-player, dragon-bonus-b"),
        (lambda: definition("roulette"), "choose from banker, player, tie, .* more"),
        (lambda: parse_bets("format = 4"), "format '4' is not known"),
        (lambda: parse_rules("format = 2"), "format '2' is not known"),
        (lambda: price("lucky-6", 0), "`line`: 1 for 'Banker wins with a three-card 6', 2 for"),
        (lambda: price("lucky-6", 0, line=0), "no line 0; choose 1 for 'Banker wins"),
        (lambda: price("lucky-6", 0, line=1.5), "a whole number"),
    ],
)
def test_a_bad_argument_is_refused(build, words):
    with pytest.raises(BaccaratError, match=words):
        build()


def test_a_definition_takes_a_name_and_keeps_another_commission():
    assert definition("panda-8") == definition(catalogue()["panda-8"])
    for rate in ("4%", 0, Fraction(1, 30)):
        bet = catalogue()["banker"].with_commission(rate)
        assert parse_bets(definition(bet)) == {"banker": bet}


def test_the_flag_overrides_the_commission_in_a_file(run, tmp_path):
    (tmp_path / "b.toml").write_text(definition(catalogue()["banker"].with_commission("4%")))
    for own, flag in [("", "4%"), ("--commission 3%", "3%")]:
        expected = run.rows(f"odds --bet banker --commission {flag}")
        assert run.rows(f"odds --bet-file b.toml {own}") == expected


def test_all_is_every_bet_that_the_shoe_can_settle():
    assert find_bets("all") == list(catalogue().values())
    with pytest.warns(BaccaratNote, match="left out.*player-pair"):
        names = [bet.name for bet in find_bets("tie,ALL", Shoe.of_counts("7=8,T=16"))]
    assert names[:3] == ["tie", "banker", "player"]
    assert "player-pair" not in names


def test_a_line_is_dead_only_if_no_shoe_pays_it():
    conditions = ["tie", "tie and player.natural", "margin == 10", "margin == 1"]
    bet = Bet(name="x", lines=[Line(when=when, pays=1) for when in conditions])
    assert dead_lines(bet) == dead_lines(bet, Shoe.of_counts("T=16")) == [2, 3]


def test_commission_is_taken_from_numbers_and_symbols_alike():
    c, x = sympy.symbols("c x")
    assert after_commission(2, Fraction(1, 20)) == Fraction(19, 10)
    assert after_commission(x, Fraction(1, 20)) == 19 * x / 20
    assert after_commission(Fraction(3, 2), c) == 3 * (1 - c) / 2


def test_a_line_may_lose_more_than_the_stake():
    bet = Bet(name="own", lines=[Line(when="tie", pays=Fraction(-2))])
    assert odds(bets=bet)["own"].ev == -1 - odds()["tie"].win
