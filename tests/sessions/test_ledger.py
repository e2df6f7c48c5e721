"""The chance of doing as well with the wagers that were really made."""

import io
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import accumulate
from pathlib import Path

import pytest

from baccarat_exact import BaccaratError, Shoe, read_ledger, session
from baccarat_exact.sessions import flat, methods
from support import oracle

CARDS = ["AS", "2H", "3D", "4C", "4S", "KH", "9D"]
CLEAN = """coup,bet,stake,result
1,banker,1500,1425
1,tie,25,-25
2,player,37.5,-37.5
3,banker,1500,0
"""


def test_a_win_is_less_rare_at_the_real_stakes_than_at_their_average():
    found = session(
        ledger=io.StringIO("bet,stake,coups\nbanker,500,250\nbanker,3500,50"), observed=40_000
    )
    assert found.at_least_observed == pytest.approx(0.0364400115, abs=6e-11)
    assert (found.coups, found.wagered, found.ev) == (300, 300_000, session("300000", coups=1).ev)


@cache
def leads():
    """The chance of each lead for Banker, from the plain dealer."""
    found = Counter()
    for (player, banker), deals in oracle.coups(CARDS).items():
        found[oracle.total(banker) - oracle.total(player)] += deals
    return {lead: F(deals, found.total()) for lead, deals in found.items()}


@pytest.mark.parametrize("chip", [None, 10])
def test_it_equals_playing_out_every_coup(chip):
    results, lost = {0: 1}, 0
    for stakes in ({"banker": 1500, "tie": 25}, {"player": F("37.5")}, {"banker": 1500}):
        after = Counter()
        for lead, share in leads().items():
            pays = {
                "banker": F(19, 20) if lead > 0 else -(lead < 0),
                "player": (lead < 0) - (lead > 0),
                "tie": -1 if lead else 8,
            }
            gains = [stake * pays[bet] for bet, stake in stakes.items()]
            lost -= share * sum(gain for gain in gains if gain < 0)
            net = sum(gain // chip * chip if chip and gain > 0 else gain for gain in gains)
            after.update({at + net: chance * share for at, chance in results.items()})
        results = after
    found = session(shoe=Shoe.of_cards(CARDS), ledger=io.StringIO(CLEAN), chip=chip, rolling="1%")
    assert (found.method, found.distribution, found.rolling) == ("exact", results, lost / 100)
    assert found.ev == sum(at * chance for at, chance in results.items())
    assert found.at_least_observed == sum(chance for at, chance in results.items() if at >= 1362.5)


def test_the_transform_and_the_blur_stay_within_their_bounds(monkeypatch):
    rows = "banker,140,9", "player,211,8", "tie,13,2", "banker,60,1", "player,1,1"
    ledger = read_ledger(io.StringIO("\n".join(["bet,stake,coups", *rows])))
    exact = {at: float(chance) for at, chance in session(ledger=ledger).distribution.items()}
    monkeypatch.setattr(methods, "EXACT_COUPS", 0)
    found = session(ledger=ledger)
    errors = [
        abs(found.distribution.get(at, 0) - exact.get(at, 0))
        for at in exact.keys() | found.distribution.keys()
    ]
    assert 0 < sum(errors) <= found.error_bound <= 1e-9

    monkeypatch.setattr(flat, "MAX_POINTS", 0)
    monkeypatch.setattr(flat, "GRID_POINTS", 2**11)
    with pytest.raises(BaccaratError, match="rounder stakes"):
        session(ledger=ledger)
    monkeypatch.setattr(flat, "MAX_LOOSE_ERROR", 1)
    smoothed = session(ledger=ledger).results
    below = [0, *accumulate(smoothed.weights)]
    gaps = [
        below[smoothed.count_up_to(at)] - upto
        for at, upto in zip(exact, accumulate(exact.values()), strict=True)
    ]
    assert smoothed.is_smoothed
    assert max(gaps) - min(gaps) < 8.4 * smoothed.weights.max() < 0.2


def test_thousands_of_odd_stakes_are_blurred_and_say_so():
    rows = "".join(f"banker,{100 + 37 * at}.{at + 10},100\n" for at in range(50))
    found = session(ledger=io.StringIO("bet,stake,coups\n" + rows))
    assert "within 1e-4 of the truth, with results gathered" in " ".join(str(found).split())
    assert found.results.expected() == pytest.approx(found.ev, abs=1e-4 * found.sd)
    assert found.results.variance() == pytest.approx(found.variance, rel=1e-4)


@pytest.mark.parametrize(
    ("rows", "terms", "observed"),
    [
        ("banker,25,23.75\nbanker,25,23\nbanker,25,24\nbanker,25,0", {}, F("70.75")),
        ("banker,25,20", {"chip": 5}, 20),
        ("banker,25,25", {"commission": "0%"}, 25),
        ("tie,10,90", {"tie_pays": 9}, 90),
        ("lucky-6,10,120\nlucky-6,10,200\nlucky-6,10,-10", {}, 310),
        ("player,100,200", {"observed": 100}, 100),
        ("banker,25,20", {}, None),
        ("banker,100,100", {}, None),
        ("banker,100,195", {"chip": 100}, None),
        ("player,0.01,0.02", {}, None),
        ("tie,10,90", {}, None),
        ("tie,10,0", {}, None),
        ("player,100,-200", {}, None),
    ],
)
@pytest.mark.filterwarnings("ignore:the ledger's results are left out")
def test_a_result_counts_only_if_the_bet_can_pay_it(rows, terms, observed):
    ledger = read_ledger(io.StringIO(f"bet,stake,result\n{rows}"))
    if observed is None:
        with pytest.raises(BaccaratError, match=r"row 2: a stake .*returned.*`observed`"):
            session(ledger=ledger, **terms)
    else:
        assert session(ledger=ledger, **terms).options.observed == observed


def test_the_command_takes_the_house_and_the_columns(run):
    Path("a.csv").write_text("what,how much,net\nbanker,100,-100\n")
    ledger = "session --ledger a.csv --column bet=what --column 'stake=how much'"
    terms = "--commission 4% --decks 6 --chip 5 --rebate 10%"
    alike = f"session banker=100 --coups 1 --observed -100 {terms}"
    assert run.rows(f"{ledger} {terms}") == run.rows(alike)
    assert "results are left out" in run.result(f"{ledger} --observed 5").stderr
    for other in ("tie=5", "--coups 80", "--system paroli", "--goal 5", "--simulate 9"):
        assert "leave out" in run.refusal(f"{ledger} {other}")
    assert "leave it out" in run.refusal("session --column bet=what")
