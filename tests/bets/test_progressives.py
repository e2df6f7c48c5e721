"""Jackpots, payouts for 1, and the return to player."""

import json
from dataclasses import replace
from fractions import Fraction
from math import perm

import pytest

from baccarat_exact import (
    BaccaratError,
    Bet,
    Line,
    Shoe,
    catalogue,
    definition,
    odds,
    parse_bets,
    paytable,
    price,
    read_bets,
)
from support import oracle
from support.samples import ROOT

FILE = "--bet-file examples/dragon-dragon.toml"
(DRAGON,) = read_bets(ROOT / "examples/dragon-dragon.toml").values()


def test_dragon_dragon_has_the_figures_published_by_the_wizard_of_odds(run):
    assert [int(row["combinations"]) for row in run.rows(f"paytable {FILE}")[:5]] == [
        5_872_124_160,
        351_070_863_360,
        616_417_689_600,
        12_273_961_559_040,
        32_896_683_048_960,
    ]
    (summary,) = run.rows(f"paytable {FILE} --show summary")
    exact = run.rows(f"price {FILE} --edge 0")[0]
    assert round(float(summary["fixed_return"]), 6) == 0.318146
    assert round(float(exact["meter"])) == 83_168
    assert summary["fair_meter_exact"] == exact["meter_exact"]


@pytest.mark.parametrize(
    "cards", ["KS KH KD KC KS KH 2S 2H", "9S 9H 9D 4S 4H 4D 4C 4S"], ids=["kings", "triples"]
)
def test_a_progressive_equals_the_plain_dealer(cards):
    cards = cards.split()
    shoe, deals = Shoe.of_cards(cards), oracle.line_deals([DRAGON], oracle.coups(cards))
    six, five, *others, _ = (Fraction(each, perm(8, 6)) for each in deals[DRAGON.name])
    fixed = 250 * others[0] + 50 * others[1] + 25 * others[2]
    for meter in (0, 4, Fraction(2001, 2)):
        found = odds(shoe, DRAGON.with_meter(meter))[DRAGON.name]
        assert found.rtp == fixed + meter * (six + five / 10) == 1 + found.ev
        assert (found.fixed_return, found.meter_return) == (fixed, six + five / 10)


@pytest.mark.parametrize("edge", [0, "25%"])
def test_a_priced_meter_gives_its_edge(edge):
    found = price(DRAGON.with_meter(5), edge)
    assert found.exact.house_edge == (Fraction(1, 4) if edge else 0)
    assert found.below.meter < found.meter < found.above.meter == found.below.meter + 1
    for quote in (found.exact, found.below, found.above):
        bet = DRAGON.with_meter(quote.meter)
        assert odds(bets=bet)[bet.name].house_edge == quote.house_edge
        assert paytable(bet)[0].pays == quote.pays


def test_a_fixed_prize_is_priced_at_the_meter_given():
    bet = DRAGON.with_meter(80_000)
    found = price(bet, 0, line=3)
    assert found.meter is None
    assert odds(bets=bet.paying(found.exact.pays, 3))[bet.name].ev == 0


@pytest.mark.parametrize(
    "command",
    [
        "odds",
        "table decks",
        "price --edge 0 --line 3",
        "price --edge 0 --line all",
        "formula",
        "removal",
        "count",
        "perfect-play --cards-left 6",
        "batch shoes.csv",
        "replay examples/hand-log.csv",
        "report",
    ],
)
def test_no_command_guesses_a_meter(run, tmp_path, command):
    (tmp_path / "shoes.csv").write_text(",".join(oracle.RANKS) + "\n" + ",".join("4" * 13))
    result = run.result(f"{command} {FILE}")
    assert result.exit_code == 2
    assert "give --meter" in result.stderr


def test_a_return_table_without_a_meter_leaves_blank_what_needs_one(run):
    without, given = (
        json.loads(run(f"paytable {FILE} {meter} --format json")) for meter in ("", "--meter 1e5")
    )
    assert [row["return"] is None for row in without["rows"]] == [True] * 2 + [False] * 4
    blank = {name for name, value in without["summary"][0].items() if value is None}
    assert {"ev", "house_edge", "rtp", "variance", "sd"} <= blank
    for name in without["summary"][0].keys() - blank:
        assert without["summary"][0][name] == given["summary"][0][name]
    assert "meter at" not in without["assumptions"]["pays"]


def test_a_file_may_state_its_meter_and_the_flag_overrides_it(run, tmp_path):
    seeded = DRAGON.with_meter("10000.5")
    assert parse_bets(definition(seeded)) == {seeded.name: seeded} != {seeded.name: DRAGON}
    (tmp_path / "seeded.toml").write_text(definition(seeded))
    for own, flag in [("", "10000.5"), ("--meter 7", "7")]:
        expected = run.rows(f"odds {FILE} --meter {flag}")
        assert run.rows(f"odds --bet-file seeded.toml {own}") == expected
    assert "--meter changes nothing" in run.result("odds --meter 7").stderr


def test_a_line_may_be_moved_onto_the_meter_and_off_it():
    tie = catalogue()["tie"]
    progressive = tie.paying("50% of the Meter").with_meter(18)
    assert odds(bets=progressive)["tie"].ev == odds(bets=tie)["tie"].ev
    assert progressive.paying(8) == tie == tie.with_meter(18)
    assert replace(progressive.lines[0], event="").meter_share == Fraction(1, 2)


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Line(when="tie", pays="10 of meter"), "write 10%"),
        (lambda: Line(when="tie", pays="0% of meter"), "give a share above 0%"),
        (lambda: Line(when="tie", pays="200% of meter"), "give a share above 0%"),
        (lambda: Line(when="tie", pays="meter to 1"), "not a payout"),
        (lambda: Line(when="tie", pays="meter", commission=True), "no commission"),
        (lambda: Bet(name="x", lines=Line(when="tie", pays=8), meter=5), "no line pays"),
        (lambda: DRAGON.with_meter(-1), "in stakes|number of stakes"),
        (lambda: DRAGON.with_meter("10%"), "in stakes|number of stakes"),
        (lambda: price(DRAGON, "70%"), "even with an empty meter"),
        (lambda: price(DRAGON, 0, Shoe.of_decks(1)), "cannot pay from its meter"),
    ],
)
def test_a_bad_jackpot_is_refused(build, words):
    with pytest.raises(BaccaratError, match=words):
        build()


def test_a_payout_for_1_is_shown_that_way(run):
    for command in ("odds tie", "paytable tie", "price tie --edge 0"):
        text = run(f"{command} --tie-pays '10000 for 1'")
        assert "10000 for 1" in text
        assert "9999 to 1" not in text
    text = definition(catalogue()["tie"].paying("10000 for 1"))
    assert 'pays = "10000 for 1"' in text


def test_a_missing_meter_is_refused_before_dead_lines_are_sought(run, tmp_path):
    lines = [Line(when="tie", pays="meter"), Line(when="tie and banker.natural", pays=9)]
    (tmp_path / "dead.toml").write_text(definition(Bet(name="dead", lines=lines)))
    for command in ("odds", "removal", "session --stake dead=1", "calculator", "report"):
        refused = run.result(f"{command} --bet-file dead.toml")
        assert refused.exit_code == 2
        assert "give --meter" in refused.stderr
        assert "never be paid" not in refused.stderr
    for command in ("odds --meter 5", "paytable", "price --edge 0", "bets", "bets dead"):
        answered = run.result(f"{command} --bet-file dead.toml")
        assert answered.exit_code == 0
        assert "line 2 can never be paid" in answered.stderr
