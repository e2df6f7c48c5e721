"""These tests cover `replay`. The layouts of logs are tested in tests/files."""

import gc
import io
import json
import re
import subprocess
import sys
import threading
from decimal import Decimal
from fractions import Fraction

import pytest

from baccarat_exact import (
    BaccaratError,
    LoggedCoup,
    Shoe,
    odds,
    parse_rules,
    read_log,
    replay,
    replay_summary,
)
from support.samples import ROOT

LOG = ROOT / "examples" / "hand-log.csv"


def ev(shoe, bet="tie"):
    return odds(shoe, bet)[bet].ev


def evs(rows):
    return [Fraction(row["ev_exact"]) if row["ev_exact"] else None for row in rows]


def test_burnt_cards_stay_unseen(run):
    (row,) = run.rows("replay - --burn --bet tie", input="2 5 5  9 9 K K")
    assert (evs([row]), row["net"]) == ([ev(Shoe.of_decks(8).remove("2"))], "8.0")


def test_a_new_shoe_starts_when_its_column_changes(run):
    rows = run.rows("replay examples/hand-log.csv --bet perfect-pair")
    assert [row["cards"] for row in rows] == ["416", "411", "407", "401", "416", "412"]
    assert evs(rows)[1] == ev(Shoe.of_decks(8).remove("2D 4C 7D 7C JC"), "perfect-pair")


def test_the_end_of_a_shoe_and_the_summary(run):
    result = json.loads(
        run("replay - --counts 9=4,T=5 --bet tie --format json", input="9 9 T T 9 9 T T")
    )
    first = ev(Shoe.of_counts("9=4,T=5"))
    assert evs(result["rows"]) == [first, None]
    (summary,) = result["summary"]
    assert (summary["coups"], summary["favourable"], summary["average_edge_exact"]) == (
        1,
        1,
        str(first),
    )


def test_no_digit_is_lost_from_a_very_long_fraction(run):
    line = "replay - --decks 1000000 --bet tie --tie-pays 20 --show summary"
    (summary,) = run.rows(line, input="9 2 K 2 " * 600)
    top, bottom = map(Decimal, summary["average_edge_exact"].split("/"))
    assert len(str(bottom)) > sys.get_int_max_str_digits() > 0
    assert float(top / bottom) == pytest.approx(float(summary["average_edge"]))
    long_label = f"id,A,T\n{'x' * 40_000},4,9"
    assert "at most 32,767" in run.refusal("batch - -o out.xlsx", input=long_label)


def test_the_summary_is_in_the_library():
    shoe = Shoe.of_counts("9=4,T=6")
    coups = [LoggedCoup(player="9 0", banker="9 0")] * 2
    (summary,) = replay_summary(replay(coups, shoe, "tie", next=True)).values()
    edges = [ev(shoe), ev(shoe.remove("9 9 0 0"))]
    assert min(edges) > 0
    assert (summary.coups, summary.favourable, summary.bet_frequency) == (2, 2, 1)
    assert (summary.average_edge, summary.best_edge) == (sum(edges) / 2, max(edges))


def test_a_log_can_be_named():
    assert list(replay(LOG)) == list(replay(read_log(LOG)))


def test_a_card_cannot_be_dealt_twice(run):
    error = run.refusal("replay - --decks 1", input="Boot ref,player,banker\n1,9S KS,9S KH")
    assert "row 2: cannot take 1 of 9S" in error
    assert "--column shoe=NAME" in error


def test_bets_and_payouts_are_named_alike_in_the_command_and_in_python(run):
    line = "replay examples/hand-log.csv {} --commission 4% --pays dragon-7=45"
    rows = run.rows(line.format("banker dragon-7"))
    assert rows == run.rows(line.format("--bet banker --bet dragon-7"))
    bets, payouts = ["banker", "dragon-7"], {"commission": "4%", "pays": {"dragon-7": 45}}
    coups = list(replay("examples/hand-log.csv", bets, **payouts))
    assert evs(rows) == [coup.odds[bet].ev for coup in coups for bet in bets]
    assert coups[0].odds == odds(bets, **payouts)
    assert coups[1].net["banker"] == Fraction(24, 25)


def test_a_used_up_stream_raises_an_error():
    played, log = replay(LOG), read_log(LOG)
    assert (len(played.rows()), len(list(log))) == (18, 6)
    with pytest.raises(BaccaratError, match="used up"):
        replay_summary(played)
    with pytest.raises(BaccaratError, match="used up"):
        list(replay(log))


def test_options_for_reading_need_a_file():
    with pytest.raises(BaccaratError, match="`burn` is for reading a file"):
        replay(read_log(LOG), burn=True)


def test_logged_coups_keep_their_shoes_in_a_list():
    log = "player,banker\n9 K,2 2\nshuffle\n9 K,2 2\n9 K,2 2"
    coups = list(read_log(io.StringIO(log)))
    assert [coup.unseen.size for coup in replay(coups)] == [416, 416, 412]


@pytest.mark.parametrize(
    ("printed", "hand", "fits"),
    [
        ("K", "Q Q", False),
        ("K", "T Q", False),
        ("KS", "KH Q", False),
        ("K", "KH Q", True),
        ("KS", "K Q", True),
        ("K", "0 Q", True),
    ],
)
def test_a_hand_begins_with_the_printed_card(printed, hand, fits):
    rules = parse_rules(f'[player]\nfirst_card = "{printed}"')
    played = replay([LoggedCoup(player=hand, banker="9 J")], bets="tie", rules=rules, next=True)
    if fits:
        assert [coup.unseen.size for coup in played] == [416, 413]
    else:
        with pytest.raises(BaccaratError, match=f"must begin with the printed {printed}"):
            list(played)


def test_the_coup_to_come(run):
    *_, last = rows = run.rows("replay examples/hand-log.csv --bet tie --next")
    assert evs(rows)[-1] == ev(Shoe.of_decks(8).remove("T J 5 4 5 7 7 A 6"))
    known = {name: cell for name, cell in last.items() if cell and not name.startswith("ev")}
    assert known == {"shoe": "2", "coup_number": "3", "cards": "407", "bet": "tie"}
    (row,) = run.rows("replay - --bet tie --next", input="9 2 K 2\nshuffle")[1:]
    assert (row["coup_number"], row["cards"]) == ("1", "416")


JSON_COUP = '{"player": "9 K", "banker": "2 2"}'


@pytest.mark.parametrize(
    ("format", "typed"),
    [
        ("table", {"player,banker": "416", "9 K,2 2": "412", "7 K,6 J": "408"}),
        ("csv", {"9 2 K 2": "412", "7 6 K J": "408"}),
        ("json", {JSON_COUP: "412", JSON_COUP + " ": "408"}),
    ],
)
def test_a_live_shoe_shows_the_odds_before_the_coup_is_typed(format, typed):
    line = [sys.executable, "-m", "baccarat_exact", "replay", "-", "--next", "--bet", "tie"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*line, "--format", format], cwd=ROOT, text=True, **pipes) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            for text, cards in typed.items():
                print(text, file=process.stdin, flush=True)
                assert any(re.search(rf"[ ,]{cards}[ ,]+.*tie", row) for row in process.stdout)
            process.stdin.close()
            assert cards not in process.stdout.read().split("summary")[0].split()
            assert process.wait() == 0
        finally:
            watchdog.cancel()


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("shoe,player,banker,note\n", "{},9 K,2 2,PAD\n"),
        ("", '{{"shoe": {}, "player": "9 K", "banker": "2 2", "note": "PAD"}}\n'),
    ],
)
def test_memory_stays_flat_on_a_long_log(tmp_path, monkeypatch, header, row):
    monkeypatch.setattr("baccarat_exact.analysis.replayed_coup.SHOES_AT_ONCE", 50)
    monkeypatch.setattr("baccarat_exact.files.json_rows.HEADER_RECORDS", 200)
    path, row = tmp_path / "log", row.replace("PAD", "x" * 1_000)
    path.write_text(header + "".join(map(row.format, range(2_000))))
    blocks = []
    for at, _ in enumerate(replay(path, bets="tie")):
        if at in (700, 1_900):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    assert blocks[1] - blocks[0] < 500
    with open(path, "rb") as file:
        next(replay(read_log(file), bets="tie"))
        assert file.tell() < path.stat().st_size / 3
