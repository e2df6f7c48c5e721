"""Files as people and other programs save them: each is read rightly, or refused with its cause."""

import io
import warnings

import pytest

from baccarat_exact import BaccaratError, Shoe, read_cards, read_log, read_shoe, read_shoes
from baccarat_exact.inputs.logs import read_results

VALUES = dict(zip("1234567890", (3, 4, 2, 1, 4, 3, 0, 2, 4, 12), strict=True))
HANDS = [("2D 4C", "7D 7C JC"), ("JH 6H", "4D 3C"), ("8S 9D", "2H 9S 6D"), ("TH JD", "5H 4C")]
COUPS = [",".join(hands) for hands in HANDS]


def read(reader, *lines, **options):
    """The result, and the notes."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        found = reader(io.StringIO("\n".join(lines)), **options)
        found = found if isinstance(found, Shoe | dict) else list(found)
    return found, [str(note.message) for note in notes]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Point value,Cards", "{card},{count}"),
        ("Points,Amount", "{card},{count}"),
        ("Name,Value", "{card},{count}"),
        ("Count,Points", "{count},{card}"),
        ("id,Points,Count", "{row},{card},{count}"),
        (",Points,Count", "{row},{card},{count}"),
    ],
)
def test_the_column_of_cards_is_known_by_what_it_holds(header, row):
    lines = [row.format(row=at, card=card, count=VALUES[card]) for at, card in enumerate(VALUES)]
    assert read(read_shoe, header, *lines)[0] == Shoe.of_counts(VALUES)


def test_titles_above_and_below_a_shoe_share_a_note():
    shoe, notes = read(read_shoe, "Audit", "Decks:,8", "Rank,Count", "A,4", "合计,4", "Checked")
    assert shoe == Shoe.of_counts("A=4")
    assert [note for note in notes if "titles" in note] == [
        "rows taken as titles or remarks: 1, 2, 6"
    ]


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [("Running count", (1, 2, 2, 1, 2)), ("Cards left", range(415, 410, -1))],
)
def test_a_running_figure_beside_a_list_is_no_count(heading, numbers):
    cards = ["5H", "5C", "KD", "9S", "2D"]
    lines = map("{},{}".format, cards, numbers)
    assert read(read_cards, f"Card,{heading}", *lines)[0] == dict.fromkeys(cards, 1)


def test_counts_of_a_list():
    assert read(read_cards, "Name,Value", "A,4", "K,9")[0] == {"A": 4, "K": 9}
    assert "'Remaining' counts" in read(read_cards, "Rank,Remaining", "A,4", "K,9")[1][0]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("two kings", "write K=2"),
        ("10:05 5H 5C\n10:06 9S 2D", "delete the times"),
        (",0\n0,5\n1,5\n2,K\n3,9", "the line's number"),
    ],
)
def test_a_number_that_may_be_no_card_is_refused(text, advice):
    with pytest.raises(BaccaratError, match=advice):
        read(read_cards, text)


def test_a_page_of_prose_gets_one_note():
    cards, notes = read(read_cards, *["Some words about the game"] * 9, "5H")
    assert (cards, notes) == ({"5H": 1}, ["rows 1, 2, 3, 4, 5, ... are taken as a title"])


def test_faces_under_other_names_are_not_left_out_of_a_batch():
    with pytest.raises(BaccaratError, match="or J, Q and K"):
        read(read_shoes, "A,2,3,4,5,6,7,8,9,10,Bube,Dame,König", ",".join(["32"] * 13))


@pytest.mark.parametrize(
    "header",
    ["Schuh,Spieler,Bank", "Zapato,Jugador,Banca", "靴号,闲家,庄家", "Shoe Code,Player,Banker"],
)
def test_rarer_headings_of_a_log(header):
    coups, _ = read(read_log, header, *map("{},{}".format, "1122", COUPS))
    assert [(coup.shoe, len(coup.banker)) for coup in coups] == [
        *zip("1122", (3, 2, 3, 2), strict=True)
    ]


def test_a_rarer_heading_gives_way():
    coups, _ = read(read_log, "Bank,Player,Banker", f"500,{COUPS[0]}")
    assert coups[0].labels == {"Bank": "500"}


def test_cards_headed_by_ordinals():
    header = "Player 1st,Player 2nd,Banker first card,Banker second card,Banker 3rd"
    coups, _ = read(read_log, header, "2D,4C,7D,7C,JC")
    assert list(map(str, coups[0].banker)) == ["7D", "7C", "JC"]


@pytest.mark.parametrize("time", ["2024-03-05T20:0{}:00Z", "5/3/24 8:1{} PM", "170966880{}"])
def test_a_log_with_its_newest_coup_first_is_refused(time):
    lines = ["Time,Player,Banker", *map("{},{}".format, map(time.format, "4321"), COUPS)]
    with pytest.raises(BaccaratError, match="times run backwards"):
        read(read_log, *lines)
    assert len(read(read_log, *lines, columns={"time": ""})[0]) == 4


def test_midnight_is_not_backwards():
    lines = map("{},{}".format, ("23:59", "00:00", "00:00", "00:01"), COUPS)
    assert len(read(read_log, "Time,Player,Banker", *lines)[0]) == 4


@pytest.mark.parametrize(
    ("row", "note"), [("Player,Banker", "starts no shoe"), ("Burn card,", "among the unseen")]
)
def test_a_row_that_could_bear_on_the_shoe_gets_a_note(row, note):
    coups, notes = read(read_log, "Player,Banker", *COUPS[:2], row, *COUPS[2:])
    assert len(coups) == 4
    assert note in notes[0]


def test_a_merged_heading_is_not_taken_for_results():
    with pytest.raises(BaccaratError, match="spanned several columns"):
        read(read_log, "Player,,Banker,", "JH,6H,4D,3C", "TH,JD,5H,4C")


def test_a_bet_beside_its_result_is_no_header():
    results = ["Banker", "Player", "Tie", "Player"]
    lines = [f"{hand},Banker,{result}" for hand, result in enumerate(results, 1)]
    (shoe,), _ = read(read_results, "Hand,My bet,Outcome", *lines)
    assert list(shoe.winners) == [result.lower() for result in results]


def test_a_table_without_results_is_asked_for_results():
    with pytest.raises(BaccaratError, match="no results were found"):
        read(read_results, "Hand,Time", "1,20:11", "2,20:12")


def test_lines_are_not_taken_for_shoes_in_silence():
    shoes, notes = read(read_results, "bbpbptbbbb", "bbbbbppbpb")
    assert len(shoes) == 2
    assert notes == ['each line is taken as a shoe; if they are all one, say `shoe_per="file"`']
    assert not read(read_results, "bbpb", "bppb", shoe_per="line")[1]
    assert not read(read_results, "Shoe 1: bbpb", "Shoe 2: bppb")[1]


def test_small_numbers_under_cards_could_be_their_counts():
    lines = ("Points,Cards", "5,3", "6,2", "0,4")
    with pytest.raises(BaccaratError, match="could hold cards, or counts of those in 'Points'"):
        read(read_cards, *lines)
    assert read(read_cards, *lines, count_column="Cards")[0] == {"5": 3, "6": 2, "0": 4}
    assert read(read_cards, *lines, count_column="none")[0] == {"3": 1, "2": 1, "4": 1}


def test_whole_decks_beside_the_cards_dealt_could_be_the_shoe_before_the_deal():
    full = Shoe.of_counts(dict.fromkeys("123456789", 32) | {"0": 128})
    before = [f"{card},{128 if card == '0' else 32},{gone}" for card, gone in VALUES.items()]
    with pytest.raises(BaccaratError, match="'Count' could still hold the cards in 'Dealt'"):
        read(read_shoe, "Rank,Count,Dealt", *before)
    assert read(read_shoe, "Rank,Count,Dealt", *before, count_column="count")[0] == full
    after = [f"{card},{left},{32 - left}" for card, left in VALUES.items()]
    assert read(read_shoe, "Rank,Count,Dealt", *after)[0] == Shoe.of_counts(VALUES)


def test_a_date_is_not_taken_for_cards():
    with pytest.raises(BaccaratError, match="row 1 could be a date or three cards"):
        read(read_cards, "3-5-12", "A K 5")
    assert read(read_cards, "3-5-10", "A-K")[0] == {"3": 1, "5": 1, "T": 1, "A": 1, "K": 1}
