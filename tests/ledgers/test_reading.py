"""Ledgers as people keep them, and what each one means."""

import csv
import io
import json
import shlex
from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, read_ledger, session

FILES = Path(__file__).parent / "files"
CLEAN = (
    "coup,bet,stake,result\n1,banker,1500,1425\n1,tie,25,-25\n2,player,37.5,-37.5\n3,banker,1500,0"
)

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")


def figures(ledger, **options):
    """Return the coups, the amount wagered and the result of a ledger."""
    found = session(ledger=io.StringIO(ledger) if isinstance(ledger, str) else ledger, **options)
    return found.coups, found.wagered, found.options.observed


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("gross.csv", {"columns": {"returned": "result"}}, (9, 900, -100)),
        ("count.csv", {}, (3, 150, None)),
        ("days.csv", {}, (4, 400, None)),
        ("pays.csv", {"tie_pays": 9}, (2, 200, None)),
        ("pays.csv", {"columns": {"pays": ""}}, (2, 200, None)),
        ("pays.csv", {"columns": {"tie_pays": ""}}, (2, 200, None)),
        ("filtered.xlsx", {"hidden_rows": "skip"}, (2, 200, None)),
        ("filtered.xlsx", {"hidden_rows": "read"}, (3, 9200, None)),
        ("merged.xlsx", {}, (2, 210, None)),
        ("under-key.json", {}, (3, 100, 19)),
    ],
)
def test_sample_files(name, options, expected):
    assert figures(FILES / f"ledger-{name}", **options) == expected


@pytest.mark.parametrize(
    ("name", "advice"),
    {
        "gross.csv": "--column returned=",
        "pays.csv": "--pays",
        "filtered.xlsx": "--hidden-rows",
        "two-currencies.xlsx": "one currency",
    }.items(),
)
def test_sample_files_that_need_more(run, name, advice):
    path = shlex.quote(str(FILES / f"ledger-{name}"))
    assert advice in run.refusal(f"session --ledger {path}")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        'Hand No,Bet Type,Bet,Net Win\n1,Banker,"$1,500.00","$1,425.00"\n'
        "1,TIE,$25,($25.00)\n2,Player,$37.50,-$37.50\n3,Banker,$1500,$0",
        "Round;Side;Bet (EUR);P/L\n1;B;1.500,00 €;+1425\n1;T;25;25-\n2;P;37,50;-37,5\n3;B;1 500;0",
        "shoe\tcoup\tbet\tstake\tnet\n1\t1\ttie\tHKD 25\t-25\n1\t1\tbanker\t1.5k\t1425\n\n"
        "shoe\tcoup\tbet\tstake\tnet\n2\t1\tbanker\t1500 HKD\t0\n2\t2\tplayer\t37.5\t-37.5",
        "coup,bet,stake,returned\n1,b,1500,2925\n1,t,25,0\n2,p,37.5,0\n3,b,1500,1500\nTotal,,3062.5",
        # He sits out coups 2 and 3.
        "coup,bet,stake,net\n1,b,1500,1425\n1,t,25,-25\n2,,,\n3,b,0,0\n4,p,37.5,-37.5\n5,b,1500,0",
        # Within a shoe, a coup's rows need not stand together.
        "shoe,coup,bet,stake,net\n7,1,b,1500,1425\n7,3,b,1500,0\n7,2,p,37.5,-37.5\n7,1,t,25,-25",
        # The date is written once a day, and the bets of one coup are placed seconds apart.
        "date,hand,bet,stake,net\n4 May 21:03:05,1,b,1500,1425\n4 May 21:03:09,1,t,25,-25\n"
        "5 May 20:00:00,1,p,37.5,-37.5\n,2,b,1500,0",
    ],
)
def test_exports_mean_what_the_clean_file_does(text):
    assert figures(text) == (3, F("3062.5"), F("1362.5"))


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("bet,stake\ntie,\uffe5\uff15", {}, (1, 5, None)),
        ("bet,stake,count\ntie,5,4", {}, (4, 20, None)),
        ("hand,count,bet,stake\n1,-4,tie,5", {}, (1, 5, None)),
        ("hand,count,bet,stake\n1,4,tie,5", {"columns": {"coups": "count"}}, (4, 20, None)),
        ("timestamp,hand,bet,stake\n1772658185,1,b,5\n1772658189,1,t,5", {}, (1, 10, None)),
        ("bet,stake,coups,result\nplayer,10,9,30", {}, (9, 90, 30)),
        ("bet,stake,result\ntie,5,Lost", {"columns": {"result": ""}}, (1, 5, None)),
        ("tie,5\nbanker,7", {"columns": {"bet": 1, "stake": 2}}, (2, 12, None)),
        ("bet,stake,currency\ntie,$5,USD", {}, (1, 5, None)),
        # In a hand log, Result is the winner, unless another column is or a flag says otherwise.
        ("player,banker,result,bet,stake\n9 K,2 3,P,player,1", {}, (1, 1, None)),
        ("player,banker,result,bet,stake,net\n9 K,2 3,P,player,5,5", {}, (1, 5, 5)),
        ("player,banker,winner,bet,stake,result\n9 K,2 3,P,player,5,5", {}, (1, 5, 5)),
        ("player,banker,bet,stake,result\n9 K,2 3,p,5,5", {"columns": {"result": 5}}, (1, 5, 5)),
    ],
)
def test_headings_decide(text, options, expected):
    assert figures(text, **options) == expected


def test_each_wager_keeps_its_row_and_labels_and_any_result():
    text = "table,shoe,date,hand,bet,stake,result\nA,7,2026-03-04,1,,,\n,,,2,B,100,123"
    (wager,) = read_ledger(io.StringIO(text)).wagers
    assert wager == (3, "A", "7", "2026-03-04", "2", "banker", 100, 1, 123)


def test_a_dataframe_is_a_ledger():
    frame = pd.read_csv(io.StringIO(CLEAN + "\n4,,,"))
    assert figures(frame) == figures(frame.set_index("coup")) == figures(CLEAN)


@pytest.mark.parametrize(
    ("text", "advice"),
    {
        "banker,100": "--column bet=NAME",
        "bet,when\nbanker,Monday": "--column stake=NAME",
        "bet,stake": "no wagers",
        "bet,stake,coups\ntie,5,0": "no wagers",
        "bet,stake,coups\ntie,5,": "row 2: the number of coups",
        "bet,stake\nbankr,5": "row 2: unknown bet 'bankr'; did you mean",
        "bet,stake\n,5": "no bet",
        "bet,stake\ntie,-5": "negative",
        "bet,stake\ntie,#DIV/0!": "row 2: the stake: '#DIV/0!'",
        "bet,stake\ntie,1.500": "thousands or decimals",
        "bet,stake\ntie,1,500": "more cells than the header",
        "bet,stake,result\ntie,5,Lost": "--column result=",
        "bet,stake,result\ntie,,40": "a result but no wager",
        "bet,stake,result\ntie,5,40\ntie,5,": "row 3 has no result",
        "bet,stake,coups,result\nplayer,10,9,100": "cannot have a net result of 100",
        "bet,stake,returned\nplayer,10,-10": "--column result=NAME",
        "bet,stake\ntie,$5\ntie,€5": "one currency",
        "bet,stake,currency\ntie,5,USD\ntie,5,HKD": "one currency",
        "bet,stake,currency\ntie,$5,USD\ntie,€5,USD": "one currency",
        "bet,stake (HKD),net (USD)\ntie,5,-5": "one currency",
        "bet,stake,bet amount\ntie,5,6": "--column stake=",
        "coup,bet,stake\n1,tie,5\n#N/A,banker,5": "has no number",
        "coup,bet,stake\n1,tie,5\n1,tie,5": "add up its stakes",
        "coup,bet,stake\n1,tie,5\n2,tie,5\n1,banker,5": "put its rows together",
        "coup,bet,stake,coups\n1,tie,5,1\n1,banker,5,2": "same number of coups",
        "bet,stake,hand count\ntie,5,250": "--column coups=3",
        "game,bet,stake\nBaccarat,tie,5": "--column coup=",
        "bet,stake,decks\ntie,5,6": "--decks",
        "Commission: 4%\nbet,stake\nbanker,5": "--commission",
        "bet,stake,coups\ntie,5,2000000000": "the limit is 1,000,000,000",
    }.items(),
)
def test_refusals_name_the_fix(run, text, advice):
    Path("a.csv").write_text(text, encoding="utf-8")
    assert advice in run.refusal("session --ledger a.csv")


PAYS = {"banker": [F(19, 20), 0, -1], "player": [1, 0, -1], "tie": [8, -1], "dragon-7": [40, -1]}
HEADINGS = {
    "shoe": ["shoe", "Shoe No."],
    "coup": ["coup", "Hand No", "ROUND_ID"],
    "bet": ["bet", "Bet Type", "Side"],
    "stake": ["stake", "Bet Amount", "Wager (USD)"],
    "result": ["result", "Net Win", "P/L", "returned"],
    "remark": ["Dealer", "count"],
}
MONEY = [
    "{:.2f}".format,
    "${:,.2f}".format,
    lambda amount: f"{amount:.2f}".replace(".", ","),
    lambda amount: f"({-amount:,.2f})" if amount < 0 else f"USD {amount:,.2f}",
]


@settings(max_examples=60)
@given(st.randoms(use_true_random=True))
def test_a_valid_ledger_is_never_refused(random):
    headings = {role: random.choice(names) for role, names in HEADINGS.items()}
    money, rows, expected = random.choice(MONEY), [], [0, 0, 0]
    for number in range(random.randint(1, 4)):
        labels = {"shoe": number // 2 + 1, "coup": number % 2 + 1, "remark": random.randint(-5, 5)}
        bets = random.sample(list(PAYS), random.randint(0 if number else 1, 2))
        expected[0] += bool(bets)
        rows += [] if bets else [labels]
        for bet in bets:
            stake = random.choice([5, 25, 1500])
            net = stake * random.choice(PAYS[bet])
            expected[1:] = expected[1] + stake, expected[2] + net
            result = float(net + stake * (headings["result"] == "returned"))
            name = random.choice([bet, bet.upper(), bet.title().replace("-", " ")])
            rows.append(labels | {"bet": name, "stake": money(stake), "result": money(result)})
    order = random.sample(list(headings), len(headings))
    records = [{headings[role]: row.get(role, "") for role in order} for row in rows]
    text = io.StringIO()
    if separator := random.choice([",", ";", "\t", "|", None]):
        text.write(random.choice(["", "Trip report\n\n"]))
        writer = csv.DictWriter(text, records[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(records)
    else:
        json.dump(random.choice([records, {"wagers": records}]), text)
    data = text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))
    assert figures(io.BytesIO(data)) == tuple(expected)


def test_a_total_must_be_the_sum_of_the_stakes():
    assert figures("bet,stake\nB,100\nTotal,100\nP,50\nTotal,50\nGrand total,150")[1] == 150
    with pytest.raises(BaccaratError, match="the total is 150, but the stakes add up to 300"):
        figures("bet,stake\nB,100\nP,50\nBanker,100\nPlayer,50\nTotal,150")


def test_two_players_are_added_together_only_on_request():
    ledger = "patron,bet,stake\nAnn,B,100\n,B,100\nBob,P,50"
    with pytest.raises(BaccaratError, match="row 4 is another player's"):
        figures(ledger)
    assert figures(ledger, columns={"patron": ""})[1] == 250
