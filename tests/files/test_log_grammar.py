"""The grammar of hand logs, as tables of cases. In each case, a slash ends a row."""

import io
import json
import re
import warnings

import pytest

from baccarat_exact import BaccaratError, read_log, replay

FIRST, SECOND = "9 K,2 2", "7 K,6 J"
HANDS = "player,banker"
NESTED = '{"result": {"left": {"cards": ["9", "K"]}, "right": {"cards": [2, 2]}}}'
DOTTED = {"columns": {"player": "result.left.cards", "banker": "result.right.cards"}}
OBJECTS = '[{"rank": "9", "suit": "spades"}, {"rank": "K", "suit": "hearts"}]'


def read(log, **options):
    """Return the replayed coups and the notes."""
    text = re.sub(r"(?<!N)/|/(?!A\b)", "\n", log)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        coups = list(replay(io.StringIO(text), "tie", **options))
    return coups, [str(each.message) for each in notes]


@pytest.mark.parametrize(
    ("log", "options"),
    [
        ("player_cards,banker_cards,winner/AS-10H-3D,7C-KC,B/9H-QD,2S-2D,Player", {}),
        ('Player Cards;Banker Cards/"[1,10,3]";"[7,13]"/[9,12];[2,2]', {}),
        ("Monday/player,banker/♠A ♥10 ♦3,♣7 ♣K/♥9 ♦Q,♠2 ♦2", {}),
        ("player,player_cards,banker_cards/Ann,A T 3,7 K/Ann,9 Q,2 2", {}),
        ("闲,庄,结果/A T 3,7 K,庄/9 Q,2 2,闲", {}),
        (f"{HANDS}/ace of spades ten of hearts 3d,7 K x/9 Q N/A,2 2", {}),
        (f'{HANDS}/"{{A,T,3}}","[7,13,null]"/9 Q,2 2', {}),
        ("p1,p2,p3,b1,b2,b3/1,0,3,7,0,-/9,0,x,2,2,#N/A", {}),
        ("bcard1,bcard2,bcard3,pcard1,pcard2,pcard3/7.0,0.0,,1,0,3.0/2,2,-1,9,0,", {}),
        ("p1,p2,p3,b1,b2,b3/1,0,3,7,0,0/9,0,0,2,2,0", {"no_card": "0"}),
        ("p1,p2,p3,b1,b2,b3/1,0,3,7,0,ZZ/9,0,ZZ,2,2,ZZ", {"no_card": "zz"}),
        ("left,right/A T 3,7 K/9 Q,2 2", {"columns": {"player_cards": "Left", "banker": 2}}),
        ("B,A T 3,7 K/P,9 Q,2 2", {"columns": {"winner": 1, "player": 2, "banker": 3}}),
        ("cards/A 7 T K 3/9 2 Q 2", {}),
        ("cards/A T 3 7 K/9 Q 2 2", {}),
        ("cards/1 7 10 13 3 0/9 2 12 2 0 0", {"no_card": "0"}),
        ("cards/1 10 3 7 13 0/9 12 0 2 2 0", {"no_card": "0"}),
        ("A T 3 7 K/9 Q 2 2", {"order": "hands"}),
        ("deal/A T 3 7 K/9 Q 2 2", {"columns": {"card": "deal"}, "order": "hands"}),
        ("dealt/A 7 T K/3 9 2 Q 2", {"columns": {"card": "dealt"}}),
        ("side,card/P,A/B,7/P,T/B,K/P,3/P,9/P,Q/B,2/B,2", {}),
        ("round,side,cards/1,Banker,7 K/1,Player,A T 3/2,Banker,2 2/2,Player,9 Q", {}),
        ("hand,card/1,A/,7/,T/,K/,3/2,9/,2/,Q/,2", {}),
        ("hand,to,rank,suit/1,P1,A,♠/1,P2,T,H/1,P3,3,/1,B1,7,C/1,B2,K,C/2,P,9 Q,/2,B,2 2,", {}),
        ("A 7 T K 3 9 2 Q 2", {}),
        ("Cards dealt/A 7/T K/3 9/2 Q/2", {}),
        ("Table 5, Monday/Hand 1: A 7 T K 3 # close/Hand 2: 9 2 Q 2", {}),
        ("n,card/" + "/".join(f"1,{card}" for card in "A7TK392Q2"), {}),
        ("card,note/5,burn/" + "/".join("A7TK392Q2"), {}),
        (
            '[{"player": ["A", "T", 3], "banker": [7, "K"]}, {"player": [9, 0], "banker": [2, 2]}]',
            {},
        ),
        (f"{HANDS},winner/A T 3,7 K,1/9 Q,2 2,0", {}),
        (f"{HANDS},player_total,banker_total/A T 3,7 K,4,7/9 Q,2 2,9,4", {}),
        (f"hand,{HANDS},winner,bet,stake,result/1,A T 3,7 K,B,tie,5,-5/2,9 Q,2 2,P,,,", {}),
    ],
)
def test_each_layout_gives_the_same_two_coups(log, options):
    coups, _ = read(log, **options)
    found = [(coup.unseen.size, coup.winner, len(coup.player.split())) for coup in coups]
    assert found == [(416, "banker", 3), (411, "player", 2)]


@pytest.mark.parametrize(
    ("log", "options", "unseen"),
    [
        (f"{HANDS}/{FIRST}/Shuffle,/{SECOND}", {}, [416, 416]),
        (f"{HANDS}/{FIRST}/# new shoe/{SECOND}", {}, [416, 416]),
        (f"{HANDS}/{FIRST}/--- Shoe 2 ---/{SECOND}", {}, [416, 416]),
        (f"{HANDS}/{FIRST}//-----/{SECOND}", {}, [416, 412]),
        (f"shoe,{HANDS}/1,{FIRST}/,{SECOND}/NaN,{FIRST}/1.0,{FIRST}", {}, [416, 412, 408, 404]),
        (f"shoe,{HANDS}/Shoe 1,{FIRST}/Shoe 1,{FIRST}/Shoe 2,{SECOND}", {}, [416, 412, 416]),
        (f"shoe,{HANDS}/red,{FIRST}/blue,{FIRST}/new shoe/red,{FIRST}", {}, [416, 416, 416]),
        (f"shoe,hand,{HANDS}/red,1,{FIRST}/blue,1,{FIRST}/red,1,{FIRST}", {}, [416, 416, 416]),
        (f"shoe,hand,{HANDS}/1,1,{FIRST}/2,2,{FIRST}", {}, [416, 416]),
        (f"hand,{HANDS}/1,{FIRST}/2.0,{SECOND}/#1,{FIRST}", {}, [416, 412, 416]),
        (f"No.,{HANDS}/1,{FIRST}/2,{SECOND}/1,{FIRST}", {}, [416, 412, 416]),
        (f"round_id,{HANDS}/9f0a,{FIRST}/11c3,{SECOND}", {}, [416, 412]),
        (f"round_id,{HANDS}/907,{FIRST}/113,{SECOND}", {"columns": {"hand": ""}}, [416, 412]),
        (f"Shuffle,{HANDS}/1,{FIRST}/2,{FIRST}", {"columns": {"shoe": "Shuffle"}}, [416, 416]),
        (f"table,{HANDS}/A,{FIRST}/B,{FIRST}/A,{FIRST}", {}, [416, 416, 412]),
        (f"table,{HANDS}/A,{FIRST}/B,{FIRST}/A,shuffle/A,{FIRST}/B,{FIRST}", {}, [416] * 3 + [412]),
        (f"time,{HANDS}/23:59,{FIRST}/00:00,{FIRST}/00:01,{FIRST}", {}, [416, 412, 408]),
        (f"note,{HANDS}/new shoe,{FIRST}/,{FIRST}", {}, [416, 412]),
        ("9 2 K 2/new shoe/7 6 K J", {}, [416, 416]),
        ("2 5 5 9 9 K K/#shuffle/A 5 9 9 K K", {"burn": True}, [415, 415]),
        ("card/7-5 K-2", {}, [416]),
        ("cards/9 K 9 K/9 K 9 K", {"order": "hands"}, [416, 412]),
        (f"[{NESTED}, {NESTED}]", DOTTED, [416, 412]),
        (f"player;banker/{OBJECTS};2 2", {}, [416]),
        (json.dumps([{"hands": [{"player": "9 K", "banker": "2 2"}]}] * 2), {}, [416, 416]),
    ],
)
def test_where_a_shoe_starts(log, options, unseen):
    coups, notes = read(log, **options)
    assert ([coup.unseen.size for coup in coups], notes) == (unseen, [])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (HANDS, "# second dealer"),
        (HANDS, "Total,12"),
        (HANDS, "Banker: 2"),
        (HANDS, "PLAYER,BANKER"),
        (f"{HANDS},event", ",,BETS_OPEN"),
    ],
)
def test_a_row_that_is_no_coup_is_quoted(header, row):
    first, second = (f"{FIRST},1", f"{SECOND},") if header != HANDS else (FIRST, SECOND)
    coups, notes = read(f"{header}/{first}/{row}/{second}")
    assert [coup.unseen.size for coup in coups] == [416, 412]
    assert notes == [f"row 3 is left out: {row.replace(',', ' ').strip()!r}"]


def test_a_shoe_may_be_named_on_a_row_of_its_own():
    coups, _ = read(f"shoe,{HANDS}/1,,/,{FIRST}/2,,/,{SECOND}")
    assert [(coup.shoe_id, coup.unseen.size) for coup in coups] == [("1", 416), ("2", 416)]


def test_several_wagers_may_repeat_a_coup():
    log = f"hand,{HANDS},bet,stake/1,{FIRST},tie,5/1,{FIRST},banker,50/1,,,player,5/2,{SECOND},,"
    coups, notes = read(log)
    assert [coup.hand for coup in coups] == ["1", "2"]
    assert "repeats of the coup above are not dealt again (row 3)" in notes


def test_a_second_wager_at_the_same_time_is_not_another_coup():
    coups, _ = read(f"time,{HANDS},bet/9:00,{FIRST},P/9:00,{FIRST},T/9:01,{FIRST},P")
    assert [coup.unseen.size for coup in coups] == [416, 412]


def test_a_faulty_coup_may_be_typed_again():
    coups, _ = read(f"hand,{HANDS}/1,9 K,2 2 5/1,{FIRST}/2,{SECOND}", skip_faults=True)
    assert [(coup.hand, coup.unseen.size) for coup in coups] == [("1", 416), ("2", 412)]


def test_missing_coups_are_noted():
    coups, notes = read(f"hand,{HANDS},winner/1,{FIRST},P/2,,,B/4,{SECOND},P")
    assert [(coup.number, coup.unseen.size) for coup in coups] == [(1, 416), (3, 412)]
    assert notes == [
        "the hand numbers jump at row 4, so some coups are missing",
        "left out 1 coup whose cards were not recorded, and stay unseen (row 3)",
    ]


@pytest.mark.parametrize(
    ("log", "words"),
    [
        # The headings do not settle the layout.
        (f"left,right/{FIRST}", 'columns={"player_cards": 1}'),
        ("hand,winner/1,B/2,P", "to the streaks command"),
        ("BPPTBB", "to the streaks command"),
        (f"{HANDS},winner/,,B", "to the streaks command"),
        (f"{HANDS},winner/7,5,P", 'columns={"player_total": 1}'),
        (f"{HANDS},result,outcome/{FIRST},WIN,P", "several columns could be the winner"),
        ("cards/9/2/K/2", 'columns={"card": 1}'),
        ("hand,card/1,9/2,2/3,K/4,2", 'columns={"hand": ""}'),
        ("card,count/A,32/2,32", 'columns={"tally": ""}'),
        ("hand,cards/1,9 K 9 K/2,9 K 9 K", 'order="dealt"'),
        # A file with no header could be something other than a sequence.
        ("4 2 K 3 5/2 3 4 Q 7/9 J 6 A/3 T 8 A 2", 'order="hands"'),
        (FIRST, 'columns={"player_cards": 1}'),
        ("5H KD 5 9S TC 9/4D 4C 8 7S KH 7", "the total of a hand"),
        ("0,1,2,3/9H,2C,KD,2S", "number the columns"),
        ("1 9 2 K 2/2 7 6 K J/3 A 9 5 J", "number the lines"),
        ("7-5/9-0/3-8", "a row that says 'card'"),
        ("1 0 2 1 1 0 0 1 1", "codes of results"),
        # It is not clear where a shoe starts.
        (f"shoe,{HANDS}/1,{FIRST}/2,{FIRST}/1,{FIRST}", "row 4: the shoe '1' could be a new one"),
        (f"shoe,{HANDS}/1,{FIRST}/#REF!,{FIRST}", "row 3: a spreadsheet lost the shoe's id"),
        (f"shoe,{HANDS}/1,{FIRST}/new shoe/1,{FIRST}", "row 4: a new shoe starts, but its id"),
        (f"shoe,hand,{HANDS}/1,1,{FIRST}/1,2,{FIRST}/1,1,{FIRST}", "id is still '1'"),
        (f"shoe,hand,{HANDS}/1,1,{FIRST}/7,2,{FIRST}/2,1,{FIRST}", "some new shoes but not all"),
        (f"table,{HANDS}/A,{FIRST}/B,{FIRST}/shuffle/A,{FIRST}", "could be at any table"),
        (f"shoe,{HANDS}/,{FIRST}/1,{FIRST}", "row 3: the shoe '1' could be a new one"),
        (f"hand,{HANDS}/3,{FIRST}/2,{SECOND}/1,{FIRST}", "row 3: hand 2 follows hand 3"),
        (f"hand,{HANDS}/1,{FIRST}/1,{SECOND}", "row 3: hand 1 follows hand 1"),
        (f"time,{HANDS}/9:03,{FIRST}/9:02,{FIRST}/9:01,{FIRST}", "the times run backwards"),
        (f"time,{HANDS}/21.10,{FIRST}/21.05,{FIRST}/21.00,{FIRST}", "the times run backwards"),
        (f"{HANDS}/{FIRST}/Shoe 2 (dealer Ann)/{FIRST}", "row 3: this may start a shoe"),
        ("Shoe 1,Shoe 2/9H,7S/2C,6D/KD,KS/2S,JH", "row 1 names several shoes"),
        (f"Six-deck shoe/{HANDS}/{FIRST}", "gives decks as '6'"),
        (f"note,{HANDS}/,{FIRST}/new shoe,{FIRST}", "row 3: 'new shoe' stands beside a coup"),
        (f"new_shoe,{HANDS}/TRUE,{FIRST}", "'new_shoe' stands beside a coup"),
        (f"{HANDS}/{FIRST}/banker,player/{FIRST}", "row 3: this is another header"),
    ],
)
def test_a_doubt_is_refused_even_if_faults_are_skipped(log, words):
    with pytest.raises(BaccaratError, match=re.escape(words)):
        read(log, skip_faults=True)


@pytest.mark.parametrize(
    ("header", "row", "words"),
    [
        (HANDS, "A 2,7 K", "Player must draw on 3"),
        (HANDS, "6 K 2,2 2", "Player may not draw"),
        (HANDS, "6 K,2 2", "Banker must draw on 4"),
        (HANDS, "9 K,2 2 5", "Banker may not draw"),
        (HANDS, "9 K 0,2 2 0", 'no_card="0"'),
        (HANDS, "9 K,2 Z", "unknown card 'Z'"),
        (HANDS, "Nien Kign,Deux Deux", "unknown card 'Nien'"),
        (HANDS, "Dealer change", "unknown card 'Dealer'"),
        (HANDS, "5H KD (5),7S TC", "'(5)' could be a card"),
        (HANDS, "#REF!,#REF!", "a spreadsheet lost"),
        (HANDS, "#N/A,#N/A", "a spreadsheet lost"),
        (HANDS, f"{FIRST},5", "more cells than the header"),
        (f"{HANDS},winner", f"{FIRST},tie", "the result is player, not tie"),
        (f"{HANDS},winner", f"{FIRST},Plyer", "unknown winner 'Plyer'"),
        (f"{HANDS},winner", ",,void", "unknown winner 'void'"),
        (f"{HANDS},player_total", f"{FIRST},8", "Player's total is 9, not 8"),
        (f"{HANDS},player_total", f"{FIRST},nine?", "'nine?' is not a total"),
    ],
)
def test_an_invalid_row_is_a_fault_that_can_be_skipped(header, row, words):
    good = FIRST + {"winner": ",P", "player_total": ",9", "banker": ""}[header.split(",")[-1]]
    log = f"{header}/{good}/{row}/{good}"
    with pytest.raises(BaccaratError, match=f"row 3: .*{re.escape(words)}.*skip_faults=True"):
        read(log)
    coups, _ = read(log, skip_faults=True)
    assert [(coup.number, coup.unseen.size) for coup in coups] == [(1, 416), (3, 412)]


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (f"{HANDS},winner/{FIRST},0/{FIRST},0/2 2,9 K,0", "row 4: the result is banker"),
        ("winner,card/B,5/B,4/P,4/P,5", "row 5: the result is tie, not player"),
        ("p1,b1,p2,b2,p3,b3/A,9,,K,4,", "first two columns needs one card"),
        ("side,card/P,9/B,2/P,K/Q,2", "unknown side 'Q'"),
        ("hand,card,winner/1,9,P/1,2,B/1,K,/1,2,", "different winners"),
        ("rank,suit/9,spades/2,stars/K,/2,", "row 3: unknown card"),
        ("9 2/Quen/2 7 6 K J", "row 2: unknown card 'Quen'"),
        ("9 2 x 2 7 6 K J", "unknown card 'x'"),
        ("9 2 K 2/#2 7 6 K J/A 9 5 J", "row 2: unknown card '#2'"),
        ("n,card/1,9/2,/3,K/4,2/5,2", "row 3: it has no card"),
        ("9 2 K 2/" * 250 + "9 2 K/7 6 K J", "row 251: it is not a coup as dealt"),
    ],
)
def test_other_faults(log, words):
    with pytest.raises(BaccaratError, match=re.escape(words)):
        read(log, decks="inf")


def test_a_faulty_card_in_a_sequence_loses_the_rest_of_its_shoe():
    coups, _ = read("card/9 2 K 2/Z/9 2 K 2/new shoe/7 6 K J", skip_faults=True)
    assert [(coup.number, coup.player) for coup in coups] == [(1, "9 K"), (1, "7 K")]


def test_an_unfinished_coup_is_noted():
    (note,) = read("card/9 2 K 2/5 5")[1]
    assert note.startswith("row 3: the cards end in the middle of a coup")


def test_where_zero_is_also_a_ten_the_rules_tell_which():
    coups, _ = read("p1,p2,p3,b1,b2,b3/2,3,0,7,0,0/9,0,0,2,2,0", no_card="0")
    assert [(coup.player, coup.banker) for coup in coups] == [("2 3 0", "7 0"), ("9 0", "2 2")]


@pytest.mark.parametrize(
    ("log", "options", "words"),
    [
        (f"{HANDS}/{FIRST}", {"burn": True}, "`burn` does not apply"),
        (f"{HANDS}/{FIRST}", {"order": "dealt"}, "`order` does not apply"),
        ("card,note/2,burn/9/2/K/2", {"burn": True}, "marks its burn"),
        ("card/9/2/K/2", {"no_card": "x"}, "`no_card` does not apply"),
        (FIRST, {"columns": {"player": 1}}, "player_cards column does not make a whole layout"),
    ],
)
def test_an_option_that_does_not_fit_the_log_is_refused(log, options, words):
    with pytest.raises(BaccaratError, match=re.escape(words)):
        read(log, **options)


def test_every_other_column_is_carried():
    log = f",Table,Shoe No.,Round,note,note,{HANDS},\n0,A,07,#3,x,y,{FIRST},"
    (coup,) = replay(io.StringIO(log))
    assert (coup.table, coup.shoe_id, coup.hand) == ("A", "07", "#3")
    assert list(coup.labels) == ["column_1", "Table", "Shoe No.", "Round", "note", "column_6"]
    assert list(coup.labels.values()) == ["0", "A", "07", "#3", "x", "y"]


def test_reading_alone_stops_at_an_unreadable_row():
    log = read_log(io.StringIO(f"{HANDS}\n{FIRST}\n9 K,2 Z"))
    assert next(log).place == "the stream: row 2"
    with pytest.raises(BaccaratError, match="row 3: unknown card 'Z'"):
        next(log)
