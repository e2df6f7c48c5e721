"""These tests check that `batch` gives what `odds` gives, however its shoes arrive."""

import io
import json
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

from baccarat_exact import BaccaratError, Shoe, batch, catalogue, compile_bets, odds, read_shoes
from baccarat_exact.analysis import compiled
from baccarat_exact.files import batches
from baccarat_exact.output import for_readers
from support import oracle

SUITED = [
    ["3H", "3H", "TD", "KH", "3D", "QD"],
    ["9S", "9S", "4C", "4C", "KH", "7D"],
    ["AS", "2S", "5H", "5H", "6C", "QD", "QD"],
    ["8H", "8H", "7D", "KH", "KH", "6C"],
]
STATED = Shoe.of_decks(1).with_stated([("commission", "4%", "shoe.csv")])


def evs(rows):
    return [Fraction(row["ev_exact"]) for row in rows]


def test_batch_gives_what_odds_gives(run):
    rows = run.rows("batch examples/compositions.csv --fields all")[:3]
    for ours, theirs in zip(rows, run.rows("odds"), strict=True):
        assert (ours.pop("name"), ours["cards"]) == ("fresh", "416")
        assert ours.items() <= theirs.items()


@pytest.mark.filterwarnings("ignore:not named")
def test_rows_written_straight_from_arrays_equal_brute_force(monkeypatch):
    bets = [catalogue()[name] for name in ("majestic-match-player", "banker", "player-pair")]
    cards = sorted(set().union(*SUITED))
    frame = pd.DataFrame([[shoe.count(card) for card in cards] for shoe in SUITED], columns=cards)
    monkeypatch.delattr(compiled.CompiledBets, "odds_of_each")
    expected = [oracle.expected_value(bet, shoe) for shoe in SUITED for bet in bets]
    assert [row["ev_exact"] for row in batch(frame, bets).rows()] == list(map(str, expected))


@pytest.mark.parametrize(("fives", "pays"), [(700, 8), (700, 10**12), (10**8, 8)])
def test_numbers_past_int64_stay_exact(fives, pays):
    counts = [dict.fromkeys("A2346789T", 7) | {"5": fives + more} for more in range(4)]
    expected = [odds(each, "tie", tie_pays=pays)["tie"].ev for each in counts]
    assert evs(batch(pd.DataFrame(counts), "tie", tie_pays=pays).rows()) == expected


def test_bets_and_payouts_are_named_as_everywhere(run):
    rows = run.rows("batch examples/compositions.csv tie --bet banker --commission 4%")
    assert rows == run.rows("batch examples/compositions.csv tie banker --commission 4%")
    expected = odds(["tie", "banker"], commission="4%")
    assert evs(rows[:2]) == [each.ev for each in expected.values()]
    assert next(batch("examples/compositions.csv", ["tie", "banker"], commission="4%")) == expected
    assert compile_bets(["tie", "banker"], commission="4%").odds(8) == expected


@pytest.mark.filterwarnings("ignore:not named")
def test_a_stream_goes_on_from_where_it_was_left_across_blocks(monkeypatch):
    monkeypatch.setattr(batches, "SHOES_AT_ONCE", 5)
    text = "id,A,7,T\n" + "".join(f"{aces},{aces},3,9\n" for aces in range(13))
    expected = list(batch([f"A={aces},7=3,T=9" for aces in range(13)], "tie"))
    shoes = read_shoes(io.StringIO(text))
    assert next(shoes) == ({"id": "0"}, Shoe.of_counts("7=3,T=9"))
    stream = batch(shoes, "tie")
    assert [next(stream) for _ in range(5)] == expected[1:6]
    rows = stream.rows()
    assert [(row["id"], row["cards"]) for row in rows] == [(str(n), n + 12) for n in range(6, 13)]
    assert evs(rows) == [each["tie"].ev for each in expected[6:]]
    with pytest.raises(BaccaratError, match="used up"):
        batch(shoes)


def test_json_has_no_limit_on_rows_but_a_table_has(run, monkeypatch):
    monkeypatch.setattr(for_readers, "MAX_ROWS", 2)
    assert len(json.loads(run("batch examples/compositions.csv --format json"))["rows"]) == 9
    assert "at most 2 rows" in run.refusal("batch examples/compositions.csv")


def test_a_data_frame_is_read_as_its_file_is(run):
    frame = pd.read_csv(path := "examples/compositions.csv")
    by_column = frame.set_index("name").T.rename_axis("card")
    for each in (frame, frame.set_index("name"), by_column):
        assert batch(each, "tie").rows() == batch(path, "tie").rows()
    renamed = frame.rename(columns={"A": "Eins"})
    assert batch(renamed, "tie", columns={"A": "Eins"}).rows() == batch(path, "tie").rows()


def test_labels_stay_text_and_give_way_to_our_fields(run):
    text = '=head,ev,A,T\n=1+1,-5,4,9\n@x,+a,4,9\n"a,""b",-,4,9'
    rows = run.rows("batch - tie --column label=ev", input=text)
    assert [row["'=head"] for row in rows] == ["'=1+1", "'@x", 'a,"b']
    assert [row["input_ev"] for row in rows] == ["-5", "'+a", "'-"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: batch([Shoe.of_decks(1)], sheet="x"), "`sheet` is for reading a file"),
        (lambda: batch(read_shoes("a.csv"), tens="rank"), "`tens` is for reading a file"),
        (lambda: batch([8]), "cannot hold 8"),
        (lambda: batch("examples/compositions.csv", "player-pair").rows(), "needs ranks"),
        (lambda: next(batch("stated.csv")), "commission as '4%'"),
        (lambda: compile_bets().odds(STATED), "commission as '4%'"),
        (lambda: list(batch([Shoe.of_decks(1), STATED])), "commission as '4%'"),
    ],
)
def test_refusals(run, call, words):
    Path("stated.csv").write_text(f"commission,A,2,3,4,5,6,7,8,9,T\n4%{',4' * 10}")
    with pytest.raises(BaccaratError, match=words):
        call()
