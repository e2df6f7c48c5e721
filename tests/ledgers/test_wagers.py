"""Wagers set against the cards of a hand log."""

import io
import runpy
import statistics
from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest

from baccarat_exact import BaccaratError, Shoe, catalogue, chart, export, replay, replay_summary
from support import oracle

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

LOG = "shoe,hand,player_cards,banker_cards\n1,1,9 K,2 2\n1,2,3 4,8 K\n2,1,4 4,8 Q\n"
LEDGER = "shoe,coup,bet,stake,result\n1,1,banker,100,-100\n1,2,banker,200,200\n2,1,tie,10,80\n"
SHEET = (
    "shoe,hand,player_cards,banker_cards,bet,stake,net\n"
    "1,1,9 K,2 2,banker,100,-100\n1,2,3 4,8 K,banker,200,200\n2,1,4 4,8 Q,tie,10,80\n"
    "2,2,9 K,2 2,,,\n"
)
PAID = [("banker", 100, -100, 0), ("banker", 200, 190, 10), ("tie", 10, 80, 0)]
COMMAND = "replay log.csv --ledger ledger.csv"


def paid(wagers):
    return [(each.bet, each.stake, each.due, each.mispaid) for each in wagers]


def check(ledger, log=LOG, **options):
    return replay(io.StringIO(log), ledger=io.StringIO(ledger), **options)


@pytest.fixture
def files(run):
    for name, text in {"log": LOG, "ledger": LEDGER, "sheet": SHEET}.items():
        Path(f"{name}.csv").write_text(text)


def test_every_figure_agrees_with_the_plain_dealer():
    cards = list("44889KK377")
    log = "shoe,hand,player_cards,banker_cards\n1,1,4 4,8 K\n1,2,9 K,3 7\n2,1,9 K,3 4\n"
    tie = catalogue()["tie"]
    full, later = (oracle.expected_value(tie, x) for x in (cards, list("893K77")))
    evs, stakes = [full, later, full], [F(25, 2), 40, 0]
    ledger = "shoe,coup,bet,stake\n1,1,tie,12.5\n1,2,tie,40\n"
    wagers = check(ledger, log, shoe=Shoe.of_cards(cards))
    assert [(each.ev, each.due) for each in wagers] == [(full, 100), (later, -40)]
    found, wagered = wagers.summary["tie"], sum(stakes)
    assert found.expected == stakes[0] * full + stakes[1] * later
    assert found.expected_fresh == wagered * full
    assert found.expected_blind == wagered * sum(evs) / 3
    assert (found.wagered, found.due, found.result) == (wagered, 60, None)
    assert found.favourable_coups == F(sum(ev > 0 for ev in evs), 3)
    favourable = sum(stake for stake, ev in zip(stakes, evs, strict=True) if ev > 0)
    assert found.favourable_stakes == favourable / wagered
    pearson = statistics.correlation(list(map(float, stakes)), list(map(float, evs)))
    assert float(found.correlation) == pytest.approx(pearson)


def test_a_banker_win_paid_without_commission_is_a_finding():
    wagers = check(LEDGER)
    assert paid(wagers) == PAID
    assert float(wagers[0].ev) == pytest.approx(-0.010579, abs=5e-7)
    assert list(wagers.summary) == ["banker", "tie", "all"]
    assert (wagers.summary["all"].due, wagers.summary["all"].result) == (170, 180)
    assert [each.mispaid for each in check(LEDGER, commission=0)] == [0, 0, 0]


@pytest.mark.parametrize(
    "ledger",
    [
        LEDGER.replace(",", ";").upper(),
        LEDGER + "1,2,,,\n1,1,tie,0,0\n",
        LEDGER + "Total,,,310,180\n",
        "shoe,coup,bet,stake,returned\n01,#1,B,100,0\n,2,B,200,400\n2,1,T,10,90\n",
    ],
)
def test_other_ways_to_write_the_same_ledger(ledger):
    assert paid(check(ledger)) == PAID


def test_the_wagers_may_be_in_the_log(run, files):
    pd.read_csv("sheet.csv").to_excel("sheet.xlsx", index=False)
    for sheet in ("sheet.csv", "sheet.xlsx", pd.read_csv("sheet.csv")):
        assert paid(replay(sheet, ledger=sheet)) == PAID
    rows = run.rows("replay sheet.csv --ledger ./sheet.csv")
    assert [float(row["mispaid"]) for row in rows] == [0, 10, 0]


def test_a_second_wager_on_a_coup_has_a_row_without_cards(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(SHEET.replace("\n1,2,", "\n1,1,,,tie,5,-5\n1,2,"))
    assert paid(replay(sheet, ledger=sheet)) == [PAID[0], ("tie", 5, -5, 0), *PAID[1:]]


@pytest.mark.parametrize(
    ("ledger", "message"),
    [
        (LEDGER + "2,9,tie,5,-5\n", "row 5: the log has no coup '9' in shoe '2'"),
        ("coup,bet,stake\n1,tie,5\n", "row 2: coup '1' could be"),
        ("bet,stake\ntie,5\n", "does not say which coup"),
        ("shoe,coup,bet,stake,coups\n1,1,tie,5,3\n", "row 2: it stands for 3 coups"),
    ],
)
def test_a_wager_without_one_coup_is_refused(ledger, message):
    with pytest.raises(BaccaratError, match=message):
        check(ledger)


def test_a_log_takes_result_for_money_only_when_told(run, files):
    Path("sheet.csv").write_text(SHEET.replace("net", "result"))
    line = "replay sheet.csv --ledger sheet.csv"
    assert "--column result=result if it is money" in run.refusal(line)
    assert "Mispaid: 1" in run(f"{line} --column result=result")


def test_a_stream_is_not_read_twice():
    stream = io.StringIO(SHEET)
    with pytest.raises(BaccaratError, match="save it as a file"):
        replay(stream, ledger=stream)


def test_a_workbook_may_hold_the_log_and_the_ledger_on_two_sheets(run, files):
    with pd.ExcelWriter("both.xlsx") as book:
        for name in ("log", "ledger"):
            pd.read_csv(f"{name}.csv").to_excel(book, sheet_name=name, index=False)
    assert paid(replay("both.xlsx", ledger="both.xlsx")) == PAID


def test_only_the_bets_that_are_named_are_checked():
    assert paid(check(LEDGER, bets="tie")) == PAID[2:]
    assert paid(replay(io.StringIO(LOG), "tie", ledger=io.StringIO(LEDGER))) == PAID[2:]


def test_results_that_all_include_the_stake_are_pointed_out(run, files):
    Path("ledger.csv").write_text("shoe,coup,bet,stake,result\n1,1,B,100,0\n1,2,B,100,195\n")
    assert "head their column returned" in " ".join(run(COMMAND).split())


def test_a_column_is_named_for_either_table(run, files):
    expected = run.rows(COMMAND)
    Path("log.csv").write_text(LOG.replace("player_cards", "left"))
    Path("ledger.csv").write_text(LEDGER.replace("stake", "chips"))
    assert run.rows(f"{COMMAND} --column player_cards=left --column stake=chips") == expected


@pytest.mark.parametrize("view", ["wagers", "summary"])
@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "md", "tex", "xlsx"])
def test_each_view_is_saved_in_each_format(run, files, view, suffix):
    run(f"{COMMAND} --show {view} -o out.{suffix}")
    saved = Path(f"out.{suffix}")
    text = pd.read_excel(saved).to_string() if suffix == "xlsx" else saved.read_text("utf-8")
    assert "banker" in text
    assert ("190" if view == "wagers" else "310") in text


def test_the_summary_says_what_was_found(run, files):
    text = " ".join(run(f"{COMMAND} --show summary").split())
    assert "Over 2 shoes, these wagers were worth a loss of" in text
    assert "Mispaid: 1, with 10 overpaid and 0 underpaid." in text
    assert "--ledger" in run.refusal("replay log.csv --show wagers")


def test_the_inputs_are_never_overwritten(run, files):
    run.refusal(f"{COMMAND} -o ledger.csv")
    assert Path("ledger.csv").read_text() == LEDGER


def test_python_exports_and_draws(files):
    wagers = replay("log.csv", ledger="ledger.csv")
    export(wagers, "out.json")
    assert "mispaid_exact" in Path("out.json").read_text()
    chart(wagers).save("wagers.svg")
    assert "The edge of each bet before each coup, and the wagers" in Path("wagers.svg").read_text()
    export(replay_summary(wagers), "summary.csv")
    assert list(pd.read_csv("summary.csv").wagered) == [300, 10, 310]


def test_a_chart_does_not_use_up_the_coups(run, files):
    assert run.rows("replay log.csv --chart edge.svg") == run.rows("replay log.csv")
    assert "8 decks" in Path("edge.svg").read_text()


def test_the_script_reproduces_the_simulated_examples(run):
    runpy.run_path("examples/simulated_wagers.py")
    for name in ("log", "counter", "flat-bettor"):
        file = f"simulated-{name}.csv"
        assert Path(file).read_text() == Path("examples", file).read_text()
    counter, flat = (
        replay("simulated-log.csv", ledger=f"simulated-{name}.csv").summary["dragon-7"]
        for name in ("counter", "flat-bettor")
    )
    assert counter.expected > 0 > counter.expected_blind
    assert counter.favourable_stakes == 1
    assert (flat.expected, flat.correlation) == (flat.expected_blind, None)


@pytest.mark.parametrize("day", ["2026-03-04", "4/3/26 21:05", "4 March 2026"])
def test_a_wager_must_be_of_the_date_of_its_coup(day):
    log = "date,hand,player,banker\n2026-03-04,1,9 K,2 2\n"
    assert len(check(f"date,hand,bet,stake\n{day},1,P,100\n", log)) == 1
    with pytest.raises(BaccaratError, match="was on another date"):
        check(f"date,hand,bet,stake\n{day.replace('4', '5')},1,P,100\n", log)


def test_a_log_may_head_the_money_result(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("Hand,Player,Banker,Bet,Stake,Result\n1,9 K,2 2,P,9,9\n1,9 K,2 2,T,5,-5\n")
    with pytest.raises(BaccaratError, match="could be money or a code for the winner"):
        replay(path, ledger=path)
    wagers = replay(path, ledger=path, columns={"result": "Result"})
    assert paid(wagers) == [("player", 9, 9, 0), ("tie", 5, -5, 0)]
