"""`replay`."""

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


def ev(shoe, bet="tie"):
    return odds(shoe, bet)[bet].ev


def evs(rows):
    return [Fraction(row["ev_exact"]) if row["ev_exact"] else None for row in rows]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("player_cards,banker_cards,winner\nAS-10H-3D,7C-KC,B\n9H-QD,2S-2D,Player", ""),
        ('Player Cards;Banker Cards\n"[1,10,3]";"[7,13]"\n[9,12];[2,2]', ""),
        ("Monday\nplayer,banker\n♠A ♥10 ♦3,♣7 ♣K\n♥9 ♦Q,♠2 ♦2", ""),
        ("p1,p2,p3,b1,b2,b3\n1,0,3,7,0,\n9,0,,2,2,", ""),
        ("bcard1,bcard2,bcard3,pcard1,pcard2,pcard3\n7.0,0.0,,1,0,3.0\n2,2,,9,0,", ""),
        (
            "Punto,Banco\nA T 3,7 K\n9 Q,2 2",
            "--column player_cards=punto --column banker_cards=Banco",
        ),
        (
            '[{"player": ["A", "T", 3], "banker": [7, "K"]}, {"player": [9, 0], "banker": [2, 2]}]',
            "",
        ),
        ("A 7 T K 3 9 2 Q 2", ""),
        ("Cards dealt\nA 7\nT K\n3 9\n2 Q\n2", ""),
        ("n,card\n" + "\n".join(f"1,{card}" for card in "A7TK392Q2"), ""),
    ],
)
def test_log_layouts(run, text, options):
    rows = run.rows(f"replay - --bet tie {options}", input=text)
    assert evs(rows) == [ev(Shoe.of_decks(8)), ev(Shoe.of_decks(8).remove("A T 3 7 K"))]
    assert [(row["cards"], row["coup_winner"]) for row in rows] == [
        ("416", "banker"),
        ("411", "player"),
    ]


def test_burnt_cards_stay_unseen(run):
    (row,) = run.rows("replay - --burn --bet tie", input="2 5 5  9 9 K K")
    assert (evs([row]), row["net"]) == ([ev(Shoe.of_decks(8).remove("2"))], "8.0")


def test_a_new_shoe_starts_when_its_column_changes(run):
    rows = run.rows("replay examples/hand-log.csv --bet perfect-pair")
    assert [row["cards"] for row in rows] == ["416", "411", "407", "401", "416", "412"]
    assert evs(rows)[1] == ev(Shoe.of_decks(8).remove("2D 4C 7D 7C JC"), "perfect-pair")


@pytest.mark.parametrize("same", ["", "NaN", "-", "1.0", "\N{FULLWIDTH DIGIT ONE}"])
def test_a_blank_or_another_spelling_continues_the_shoe(run, same):
    log = f"shoe,player,banker\n1,9 K,2 2\n{same},9 K,2 2\n1,9 K,2 2"
    assert [row["cards"] for row in run.rows("replay - --bet tie", input=log)] == [
        "416",
        "412",
        "408",
    ]


def test_an_unfinished_coup_gets_a_note_with_its_row(run):
    notes = run.result("replay -", input="9 2 K 2\n5 5").stderr
    assert "row 2: the cards end 2 into a coup" in notes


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


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("player,banker\n9 K,2 2\nA 2,7 K", "row 3: Player must draw on 3"),
        ("player,banker\n9 K,2 2 5", "row 2: Banker may not draw"),
        ("player,banker\n6 K 2,2 2", "row 2: Player may not draw"),
        ("player,banker\n6 K,2 2", "row 2: Banker must draw on 4"),
        ("player,banker,result\n9 K,2 2,tie", "row 2: the result is player, not tie"),
        ("player,banker\n9S KS,9S KH", "row 2: cannot take 1 of 9S"),
        ("hand,winner\n1,B\n2,P", "cannot give a composition"),
        ("player,banker,winner\n7,5,P", "cannot give a composition"),
        ("BPPTBB", "cannot give a composition"),
        ("left,right\n9 K,2 2", "--column"),
    ],
)
def test_a_fault_in_a_log_names_its_row(run, text, words):
    assert words in run.refusal("replay - --decks 1", input=text)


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


def test_a_log_can_be_named(run):
    assert list(replay("examples/hand-log.csv")) == list(replay(read_log("examples/hand-log.csv")))


def test_reading_alone_stops_at_an_unreadable_row():
    log = read_log(io.StringIO("player,banker\n9 K,2 2\n9 K,2 Z"))
    assert next(log).place == "the stream: row 2"
    with pytest.raises(BaccaratError, match="row 3: unknown card 'Z'"):
        next(log)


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
        ("csv", {"9 2 K 2": "412", "7 6\nK J": "408"}),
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
    monkeypatch.setattr(sys.modules[replay.__module__], "SHOES_AT_ONCE", 50)
    path, row = tmp_path / "log", row.replace("PAD", "x" * 1_000)
    path.write_text(header + "".join(map(row.format, range(4_500))))
    blocks = []
    for at, _ in enumerate(replay(path, bets="tie")):
        if at in (1_500, 4_000):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    assert blocks[1] - blocks[0] < 500
    with open(path, "rb") as file:
        next(replay(read_log(file), bets="tie"))
        assert file.tell() < path.stat().st_size / 3
