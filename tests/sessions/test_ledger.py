"""The wagers that were really made: reading them, and the chance of doing as well."""

import io
import warnings
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, Shoe, read_ledger, session
from baccarat_exact.sessions import fourier, methods
from support import oracle

CARDS = ["AS", "2H", "3D", "4C", "4S", "KH", "9D"]
ROWS = [
    ["coup", "bet", "stake", "result"],
    ["1", "banker", "1500", "1425"],
    ["1", "tie", "25", "-25"],
    ["2", "player", "37.5", "-37.5"],
    ["3", "banker", "1500", "0"],
]
CLEAN = "\n".join(map(",".join, ROWS))


def read(text, **options):
    """The ledger, and its notes."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        found = read_ledger(io.StringIO(text), **options)
    return found[:3], " ".join(str(each.message) for each in notes)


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

    monkeypatch.setattr(fourier, "MAX_POINTS", 0)
    monkeypatch.setattr(fourier, "BLUR_POINTS", 2**11)
    with pytest.raises(BaccaratError, match="rounder stakes"):
        session(ledger=ledger)
    monkeypatch.setattr(fourier, "MAX_BLURRED_ERROR", 1)
    blurred = session(ledger=ledger).results
    below = [0, *accumulate(blurred.weights)]
    gaps = [
        below[blurred.count_up_to(at)] - upto
        for at, upto in zip(exact, accumulate(exact.values()), strict=True)
    ]
    assert blurred.is_blurred
    assert max(gaps) - min(gaps) < 8.4 * blurred.weights.max() < 0.2


def test_thousands_of_odd_stakes_are_blurred_and_say_so():
    rows = "".join(f"banker,{100 + 37 * at}.{at + 10},100\n" for at in range(50))
    found = session(ledger=io.StringIO("bet,stake,coups\n" + rows))
    assert "within 1e-4 of the truth, with results gathered" in " ".join(str(found).split())
    assert found.results.expected() == pytest.approx(found.ev, abs=1e-4 * found.sd)
    assert found.results.variance() == pytest.approx(found.variance, rel=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        'Hand No,Bet Type,Bet,Net Win\n1,Banker,"$1,500.00","$1,425.00"\n'
        "1,TIE,$25,($25.00)\n2,Player,$37.50,-$37.50\n3,Banker,$1500,$0",
        "Round;Side;Bet (EUR);P/L\n1;B;1.500,00 €;+1425\n1;T;25;25-\n2;P;37,50;-37,5\n3;B;1 500;0",
        "shoe\tcoup\tbet\tstake\tnet\n1\t1\ttie\tHKD 25\t-25\n1\t1\tbanker\t1.5k\t1425\n\n"
        "shoe\tcoup\tbet\tstake\tnet\n2\t1\tbanker\t1500 HKD\t0\n2\t2\tplayer\t37.5\t-37.5",
        str([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]).replace("'", '"'),
    ],
)
def test_exports_read_as_the_clean_file_does(text):
    assert read(text) == (read(CLEAN)[0], "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Trip report\nbet,stake\ntie,5\n# tie,9\nTotal,5", "rows 1, 4, 5 held no wager"),
        ("date,bet,stake,result\nMonday,tie,5,Lost", "'date', 'result'"),
        ("coup,bet,stake\n1,tie,5\n2,tie,5\n1,banker,5", "row 4 rode with"),
        ("bet,stake,result\n" + "tie,5,0\n" * 10, "net win, without the stake"),
    ],
)
def test_what_is_passed_over_or_doubtful_is_noted(text, said):
    assert said in read(text)[1]


@pytest.mark.parametrize(
    ("text", "advice"),
    {
        "banker,100": "--column bet=NAME",
        "bet,stake": "no wagers",
        "bet,stake,coups\ntie,5,0": "no wagers",
        "bet,stake\nbankr,5": "row 2: unknown bet 'bankr'; did you mean",
        "bet,stake\ntie,5\nbanker": "row 3: its stake is empty",
        "bet,stake\ntie,-5": "not above 0",
        "bet,stake\ntie,1.500": "thousands or decimals",
        "bet,stake\ntie,1,500": "more cells than the header",
        "bet,stake\ntie,$5\ntie,€5": "one currency",
        "bet,stake,currency\ntie,5,USD\ntie,5,HKD": "one currency",
        "bet,stake,bet amount\ntie,5,6": "could both be the stake",
        "coup,bet,stake\n1,tie,5\n2,tie,5\n1,tie,5": "by a shoe column",
        "coup,bet,stake,coups\n1,tie,5,1\n1,banker,5,2": "make them agree",
        "bet,stake,decks\ntie,5,6": "as --decks",
        "Commission: 4%\nbet,stake\nbanker,5": "as --commission",
        "bet,stake,coups\ntie,5,2000000000": "at most 1,000,000,000",
    }.items(),
)
def test_refusals_name_the_fix(run, text, advice):
    Path("a.csv").write_text(text, encoding="utf-8")
    assert advice in run.result("session --ledger a.csv").stderr.splitlines()[-1]


@settings(max_examples=100)
@given(
    st.integers(0, len(ROWS) - 1),
    st.integers(0, 3),
    st.sampled_from(["", "#REF!", "#N/A", "# void", "?", "-", "n/a", "Total", "NaN"]),
)
def test_damage_to_a_cell_never_changes_the_answer_without_a_word(row, column, damage):
    rows = [list(each) for each in ROWS]
    rows[row][column] = damage
    try:
        found, notes = read("\n".join(map(",".join, rows)))
    except BaccaratError:
        return
    assert notes or found == read(CLEAN)[0]


def test_the_command_takes_the_house_and_the_columns(run):
    Path("a.csv").write_text("what,how much,net\nbanker,100,-100\n")
    ledger = "session --ledger a.csv --column bet=what --column 'stake=how much'"
    terms = "--commission 4% --decks 6 --chip 5 --rebate 10%"
    alike = f"session banker=100 --coups 1 --observed -100 {terms}"
    assert run.rows(f"{ledger} {terms}") == run.rows(alike)
    assert "results come to -100" in run.result(f"{ledger} --observed 5").stderr
    for other in ("tie=5", "--coups 80", "--system paroli", "--goal 5", "--simulate 9"):
        assert "leave out" in run.refusal(f"{ledger} {other}")
    assert "--ledger" in run.refusal("session --column bet=what")
