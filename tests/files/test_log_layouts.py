"""Hand logs in other people's layouts: each gives the clean log's result, or is refused."""

import csv
import io
import json
import random
import warnings
from pathlib import Path

import openpyxl
import pytest

from baccarat_exact import BaccaratError, Shoe, read_log, replay
from support.oracle import DECK, play, total

LOGS = Path(__file__).parents[1] / "logs"
FIELDS = ("coup_number", "cards", "bet", "ev_exact", "coup_winner", "net")
HANDS = ("player_hand", "banker_hand")
BETS = "--bet tie --bet player-pair"


def replayed(run, line, fields=FIELDS, **settings):
    """The rows, and the notes."""
    result = run.result(f"replay {line} --format json", **settings)
    assert result.exit_code == 0, result.stderr
    rows = json.loads(result.stdout)["rows"]
    return [tuple(row[field] for field in fields) for row in rows], result.stderr


def sample(name):
    return f"'{LOGS / name}'"


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("cards-as-dealt.csv", ""),
        ("cards-by-hand.csv", ""),
        ("row-per-card.csv", ""),
        ("nested-hands.json", ""),
        ("card-objects.json", ""),
        ("no-shoe-column.csv", ""),
        ("x-for-no-card.csv", ""),
        ("marker-rows.json", "a marker parts the shoes (rows 1, 7, 8, 12)"),
        ("chinese-winners.csv", "'莊' means banker, '閒' means player, '和' means tie"),
        ("coded-winners.csv", "'1' means banker, '0' means player, '2' means tie"),
    ],
)
def test_a_sample_matches_the_clean_log(run, name, note):
    clean, _ = replayed(run, f"{sample('clean.csv')} {BETS}", FIELDS + HANDS)
    rows, notes = replayed(run, f"{sample(name)} {BETS}", FIELDS + HANDS)
    assert rows == clean
    assert [row[1] for row in rows[::2]] == [416, 411, 407, 402, 396, 416, 411, 407]
    assert note in notes if note else not notes


def test_zero_for_no_card_must_be_said(run):
    name = sample("zero-for-no-card.csv")
    assert "--no-card 0" in run.refusal(f"replay {name}")
    assert "--no-card 0" in run.refusal(f"replay {name} --skip-faults")
    clean, _ = replayed(run, f"{sample('clean.csv')} {BETS}")
    assert replayed(run, f"{name} {BETS} --no-card 0") == (clean, "")


def test_where_zero_is_also_a_ten_the_rules_tell_which(run):
    log = "p1,p2,p3,b1,b2,b3\n9,0,0,2,2,0\n2,3,0,7,0,0"
    assert replayed(run, "- --no-card 0 --bet tie", HANDS, input=log)[0] == [
        ("9 0", "2 2"),
        ("2 3 0", "7 0"),
    ]
    assert "must draw" in run.refusal("replay - --no-card 0", input="player,banker\n2 3 0,7 13 0")


def test_each_table_has_its_own_shoe(run):
    line = f"{sample('two-tables.csv')} --bet tie"
    assert replayed(run, line, ["cards"]) == ([(416,), (416,), (411,), (412,)], "")
    rows, notes = replayed(run, f"{line} --column table=", ["cards"])
    assert rows == [(416,)] * 4
    assert "comes back, and starts a new shoe (rows 4, 5)" in notes
    rows, _ = replayed(run, f"{line} --next", ["table", "shoe", "coup_number", "cards"])
    assert rows[4:] == [("A", "1", 3, 405), ("B", "2", 3, 407)]


def test_ten_for_every_ten_is_noticed(run):
    name = sample("ten-for-every-ten.csv")
    assert "--tens value" in run.refusal(f"replay {name} --bet player-pair")
    rows, notes = replayed(run, f"{name} --bet tie")
    assert "--tens value" in notes
    assert replayed(run, f"{name} --bet tie --tens value") == (rows, "")
    assert "--tens value" in run.refusal(f"replay {name} --decks 2 --bet tie --skip-faults")


def test_cards_that_were_not_recorded_stay_unseen(run):
    rows, notes = replayed(run, f"{sample('cards-not-recorded.csv')} --bet tie", FIELDS[:2])
    assert rows == [(1, 416), (2, 411), (4, 407), (5, 401), (1, 416), (2, 411), (3, 407)]
    assert "1 coup whose cards were not recorded, and stay unseen (row 4)" in notes


def test_one_run_lists_every_fault(run):
    result = run.result(f"replay {sample('three-faults.csv')}")
    error, *faults = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert error.startswith("Error: 3 coups are faulty")
    assert "--skip-faults" in error
    assert [fault.split(": ")[1] for fault in faults] == ["row 3", "row 5", "row 8"]
    rows, notes = replayed(run, f"{sample('three-faults.csv')} --bet tie --skip-faults", FIELDS[:2])
    assert rows == [(1, 416), (3, 411), (5, 406), (1, 416), (3, 411)]
    assert "left out 3 faulty coups" in notes


def test_twenty_faults_are_listed_and_the_rest_counted(run):
    lines = run.result("replay -", input="player,banker\n" + "9 K,2 2 2\n" * 30).stderr.splitlines()
    assert (len(lines), lines[-1].strip()) == (22, "and 10 more")


@pytest.mark.parametrize("name", ["results-only.csv", "results-only.txt"])
def test_results_alone_are_for_streaks(run, name):
    assert "streaks" in run.refusal(f"replay {sample(name)}")


FIRST, SECOND = "9 K,2 2", "7 K,6 J"
NESTED = '{"result": {"left": {"cards": ["9", "K"]}, "right": {"cards": [2, 2]}}}'
DOTTED = "--column player=result.left.cards --column banker=result.right.cards"


@pytest.mark.parametrize(
    ("text", "options", "cards"),
    [
        (f"player,banker\n{FIRST}\nShuffle,\n{SECOND}", "", [416, 416]),
        (f"player,banker\n{FIRST}\nDealer change,\n{SECOND}", "", [416, 412]),
        (f"shoe,player,banker\n1,{FIRST}\nDealer change,,\n,{SECOND}", "", [416, 412]),
        (f"shoe,player,banker\n1,,\n,{FIRST}\n2,,\n,{SECOND}", "", [416, 416]),
        (f"hand,player,banker\n1,{FIRST}\n22,{SECOND}\n3,{FIRST}", "", [416, 412, 408]),
        (f"hand,player,banker\n1e0,{FIRST}\n2.0,{SECOND}\n#1,{FIRST}", "", [416, 412, 416]),
        (f"shoe,hand,player,banker\n1,1,{FIRST}\n2,2,{FIRST}", "", [416, 416]),
        (f"round_id,player,banker\n907,{FIRST}\n113,{SECOND}", "", [416, 412]),
        ("9 2 K 2\nnew shoe\n7 6 K J", "", [416, 416]),
        ("9 K 2 2\n7 K 6 J", "--order hands", [416, 412]),
        ("cards\n9 K 9 K\n9 K 9 K", "--order hands", [416, 412]),
        ("hand,cards\n1,4 13 2 3 0 5\n2,9 9 9 1 0 0", "--order dealt --no-card 0", [416, 411]),
        ('player,banker\n"{9,K}","[2,2,null]"', "", [416]),
        ("side,card\nP,9\nB,2\nP,K\nB,2\nP,7\nP,K\nB,6\nB,J", "", [416, 412]),
        ("hand,card\n1,9\n1,2\n1,K\n1,2\n2,2\n2,7\n2,3\n2,K\n2,4", "--order dealt", [416, 412]),
        (f"[{NESTED}, {NESTED}]", DOTTED, [416, 412]),
        (
            NESTED.replace("result", "x", 1).join(["n;result\n1;", ""]),
            "--column player=result.x.left --column banker=result.x.right",
            [416],
        ),
        (
            json.dumps([{"hands": [{"player": "9 K", "banker": "2 2"}]}] * 2),
            "",
            [416, 416],
        ),
        ('{"player": "9 K", "banker": "2 2"}', "", [416]),
    ],
)
def test_other_logs(run, text, options, cards):
    rows, _ = replayed(run, f"- --bet tie {options}", ["cards"], input=text)
    assert rows == [(each,) for each in cards]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hand,cards\n1,9 K 9 K\n2,9 K 9 K", "--order dealt"),
        ("hand,cards\n1,4 13 2 3 0 5\n2,9 9 9 1 0 0", "--no-card 0"),
        (f"shoe,hand,player,banker\n1,1,{FIRST}\n1,2,{FIRST}\n1,2,{FIRST}", "row 4: it repeats"),
        ("4 2 K 3 5\n2 3 4 Q 7\n9 J 6 A\n3 T 8 A 2", "--order hands"),
        (f"hand,player,banker\n3,{FIRST}\n2,{SECOND}\n1,{FIRST}", "run backwards"),
        (f"hand,player,banker\n7,{FIRST}\n8,{SECOND}\n3,{FIRST}", "row 4: hand 3 follows hand 8"),
        (f"shoe,hand,player,banker\n1,1,{FIRST}\n1,2,{FIRST}\n1,1,{FIRST}", "id is still '1'"),
        (f"player,banker\n{FIRST}\nbanker,player\n{FIRST}", "row 3 is a header with other"),
        (f"shoe,hand,player,banker\n1,1,{FIRST}\n7,2,{FIRST}\n2,1,{FIRST}", "numbers go on"),
        (f"player,banker,winner\n{FIRST},P\nNien Kign,Deux Deux,P", "row 3: unknown card"),
        (f"player,banker,player_total\n{FIRST},8", "row 2: Player's total is 9, not 8"),
        (f"player,banker,winner\n{FIRST},P\n{FIRST},Plyer", "row 3: unknown winner 'Plyer'"),
        (f"player,banker,winner\n{FIRST},0\n{FIRST},0\n2 2,9 K,0", "row 4: the result is banker"),
        ("player,banker,result\n" + "".join(f"{FIRST},{n}\n" for n in range(5)), "winner="),
        (f"player,banker\n{FIRST},5", "row 2: it has more cells"),
        ("9 2\nQuen\n2 7 6 K J", "row 2"),
        ("winner,cards\nB,5\nB,4\nP,4\nP,5", "row 5: the result is tie, not player"),
        ("9 2 x 2 7 6 K J", "unknown card 'x'"),
        ("n,card\n1,9\n2,\n3,K\n4,2\n5,2", "row 3 has no cards"),
        ("side,card\nP,9\nB,2\nP,K\nQ,2", "unknown side 'Q'"),
        ('[{"player": [{"rank": 1, "suit": 2}, 8], "banker": [2, 2]}]', "is not a card"),
        ('{"player": "9 K", "banker": "2 2"}\n{"player": "9 K",\n', "not valid JSON at line 2"),
    ],
)
def test_doubts_are_refused(run, text, words):
    assert words in run.refusal("replay -", input=text)


def test_a_sheet_can_be_named(run):
    book = openpyxl.Workbook()
    for name, hands in (("Monday", FIRST), ("Tuesday", SECOND)):
        sheet = book.create_sheet(name)
        sheet.append(["player", "banker"])
        sheet.append(hands.split(","))
    book.save("logs.xlsx")
    assert "--sheet" in run.refusal("replay logs.xlsx")
    assert replayed(run, "logs.xlsx --sheet tuesday --bet tie", HANDS)[0] == [("7 K", "6 J")]


# Random logs, dealt and written without the package's help.

SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
WINNERS = [("Banker", "Player", "Tie"), "BPT", "102", ("-1", "1", "0"), "庄闲和", ("Z", "X", "H")]


def deal(chance):
    """Coups as (shoe, hand number, Player's cards, Banker's)."""
    for shoe in range(1, chance.randint(2, 4)):
        deck = iter(chance.sample(DECK, 52))
        for hand in range(1, chance.randint(3, 8)):
            yield shoe, hand, *map(list, play(deck))


def as_dealt(player, banker):
    return [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]


def objects(cards):
    return [{"rank": card[0], "suit": SUITS[card[1]]} for card in cards]


def places(player, banker, filler):
    cards = [*player, filler][:3] + [*banker, filler][:3]
    return dict(zip(("p1", "P2", "p_3", "BCard1", "b2", "Banker 3"), cards, strict=True))


def card_rows(player, banker):
    return [
        {"Dealt to": side, **card}
        for side, cards in (("Player", player), ("Banker", banker))
        for card in objects(cards)
    ]


LAYOUTS = {
    "hands": lambda p, b: [{"Player Cards": "-".join(p), "banker_hand": " ".join(b)}],
    "places": lambda p, b: [places(p, b, "")],
    "fillers": lambda p, b: [places(p, b, "x")],
    "dealt": lambda p, b: [{"cards": " ".join(as_dealt(p, b))}],
    "by hand": lambda p, b: [{"Cards": ",".join(p + b)}],
    "rows": card_rows,
    "rows without sides": lambda p, b: [{"card": card} for card in as_dealt(p, b)],
    "objects": lambda p, b: [{"playerCards": objects(p), "bankerCards": objects(b)}],
    "nested": lambda p, b: [
        {"deal": {"player": {"cards": p, "score": total(p)}, "banker": {"cards": b}}}
    ],
}


def untidy(coups, layout, chance):
    """The coups as records, with other headings, extra columns and stray rows."""
    shoe_name = chance.choice(["shoe", "Shoe No.", "boot", None])
    hand_name = chance.choice(["hand", "Round #", "game_no", *[None] * bool(shoe_name)])
    winner_name, words = chance.choice(["winner", "Result", None]), chance.choice(WINNERS)
    extras = chance.sample(["stake", "time", "Dealer", "notes"], chance.randint(0, 2))
    for shoe, hand, player, banker in coups:
        if hand == 1 and chance.random() < 0.3:
            yield {shoe_name or "event": shoe, "event": chance.choice(["SHOE_START", "Shuffle"])}
        elif chance.random() < 0.1:
            yield {"event": chance.choice(["Dealer change", "Player asks for a break"])}
        lead = total(banker) - total(player)
        known = {shoe_name: shoe, hand_name: hand, winner_name: words[(lead <= 0) + (lead == 0)]}
        known |= {name: chance.choice([5, 10, "K", "Ann", ""]) for name in extras}
        known.pop(None, None)
        yield from (known | row for row in LAYOUTS[layout](player, banker))


def written(records, chance):
    form = chance.choice([",", ";", "\t", "json", "lines"])
    if form in ("json", "lines"):
        return json.dumps(records) if form == "json" else "\n".join(map(json.dumps, records))
    names = list(dict.fromkeys(name for record in records for name in record))
    out = io.StringIO(chance.choice(["", "Table 5, Monday\n\n"]))
    out.seek(0, io.SEEK_END)
    writer = csv.DictWriter(out, chance.sample(names, len(names)), delimiter=form)
    for at, record in enumerate(records):
        if at == 0 or chance.random() < 0.03:
            writer.writeheader()
        nested = {key: json.dumps(v) for key, v in record.items() if isinstance(v, dict | list)}
        writer.writerow(record | nested)
    return out.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_random_log_gives_the_clean_result_or_a_refusal(layout):
    chance, refused = random.Random(layout), []
    for _ in range(15):
        coups = list(deal(chance))
        expected = []
        for _, hand, player, banker in coups:
            if hand == 1:
                shoe = Shoe.of_decks(8)
            expected.append((hand, shoe, " ".join(player), " ".join(banker)))
            shoe = shoe.remove(player + banker)
        text = written(list(untidy(coups, layout, chance)), chance)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                found = list(replay(read_log(io.StringIO(text)), bets="tie"))
        except BaccaratError as error:
            refused.append(f"{error}\n{text}")
        else:
            assert [(c.number, c.unseen, c.player, c.banker) for c in found] == expected, text
    assert len(refused) <= 3, refused[0]
