"""Random valid logs are never refused, and give the coups that the plain dealer dealt."""

import csv
import io
import json
import random
import re
import warnings

import openpyxl
import pandas as pd
import pytest

from baccarat_exact import BaccaratError, read_log, read_results, replay
from support.oracle import DECK, play, total

SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
WORDS = [("Banker", "Player", "Tie"), "BPT", ("Banco", "Punto", "Égalité"), "庄闲和"]
CODES = ["102", ("-1", "1", "0"), "ZXH"]
FORMS = [",", ";", "\t", "|", "json", "lines", "xlsx", "frame"]


def deal(chance):
    """Return some shoes, each a list of Player's and Banker's cards."""
    decks = [iter(chance.sample(DECK * 2, 104)) for _ in range(chance.randint(2, 3))]
    return [[tuple(map(list, play(deck))) for _ in range(chance.randint(4, 9))] for deck in decks]


def outcome(player, banker):
    """Return 0 if Banker wins, 1 if Player does, and 2 for a tie."""
    lead = total(banker) - total(player)
    return (lead <= 0) + (lead == 0)


def as_dealt(player, banker):
    return [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]


def objects(cards):
    return [{"rank": card[0], "suit": SUITS[card[1]]} for card in cards]


def places(player, banker, filler):
    cards = [*player, filler][:3] + [*banker, filler][:3]
    return [dict(zip(("p1", "P2", "p_3", "BCard1", "b2", "Banker 3"), cards, strict=True))]


def sides(player, banker):
    hands = {"Player": player, "Banker": banker}
    return [{"Dealt to": side, **card} for side in hands for card in objects(hands[side])]


LAYOUTS = {
    "hands": lambda p, b: [{"Player Cards": "-".join(p), "banker_hand": " ".join(b)}],
    "Chinese": lambda p, b: [{"闲家": " ".join(p), "庄家": " ".join(b)}],
    "places": lambda p, b: places(p, b, ""),
    "fillers": lambda p, b: places(p, b, "x"),
    "dealt": lambda p, b: [{"cards": " ".join(as_dealt(p, b))}],
    "by hand": lambda p, b: [{"Cards": ",".join(p + b)}],
    "sides": sides,
    "a row a card": lambda p, b: [{"card": card} for card in as_dealt(p, b)],
    "objects": lambda p, b: [{"playerCards": objects(p), "bankerCards": objects(b)}],
    "nested": lambda p, b: [
        {"detail": {"player": {"cards": p, "score": total(p)}, "banker": {"cards": b}}}
    ],
    "totals": lambda p, b: [{"Player Total": total(p), "banker_score": total(b)}],
    "results": lambda p, b: [{}],
}


def records(shoes, layout, chance):
    """Yield the coups as records, with other headings, extra columns and stray rows."""
    shoe_name = chance.choice(["shoe", "Shoe No.", "boot", "靴号", None])
    hand_name = chance.choice(["hand", "Round #", "game_no", None])
    needs_words = layout == "results" or (layout == "a row a card" and not hand_name)
    winner_name = chance.choice(["winner", "Result", *[None] * (not needs_words)])
    words = chance.choice(WORDS if needs_words else WORDS + CODES)
    extras = chance.sample(["stake", "bet", "Dealer", "notes"], chance.randint(0, 2))
    for shoe, coups in enumerate(shoes, 1):
        if not (shoe_name or hand_name) or chance.random() < 0.3:
            marker = {"event": chance.choice(["SHOE_START", "Shuffle", "new shoe"])}
            yield marker | ({shoe_name: shoe} if shoe_name else {})
        for hand, (player, banker) in enumerate(coups, 1):
            if chance.random() < 0.1:
                yield {"event": chance.choice(["Dealer change", "Player asks for a break"])}
            known = {shoe_name: shoe, hand_name: hand, winner_name: words[outcome(player, banker)]}
            known |= {name: chance.choice([5, 10, "K", "Zoë", ""]) for name in extras}
            known.pop(None, None)
            yield from (known | row for row in LAYOUTS[layout](player, banker))


def written(records, chance):
    """Return the records as a file or a DataFrame, in a random form, case and encoding."""
    form, case = chance.choice(FORMS), chance.choice([str, str, str.lower, str.upper])
    if form in ("json", "lines"):
        text = json.dumps(records) if form == "json" else "\n".join(map(json.dumps, records))
        return io.BytesIO(text.encode())
    names = list(dict.fromkeys(name for record in records for name in record))
    chance.shuffle(names)
    header = list(map(case, names))
    rows = [[record.get(name, "") for name in names] for record in records]
    rows = [
        [json.dumps(x) if isinstance(x, dict | list) else case(str(x)) for x in y] for y in rows
    ]
    if form == "frame":
        return pd.DataFrame(rows, columns=header)
    for extra in chance.sample([header, [], [""] * len(header)], chance.randint(0, 2)):
        rows.insert(chance.randint(1, len(rows)), extra)
    title = chance.choice([[], [["Table 5, Monday"], []]])
    return saved([*title, header, *rows, *chance.choice([[], [["Total"]]])], form, chance)


def saved(rows, form, chance):
    if form == "xlsx":
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        book.save(file)
        return io.BytesIO(file.getvalue())
    out = io.StringIO()
    csv.writer(out, delimiter=form, lineterminator=chance.choice(["\n", "\r\n"])).writerows(rows)
    text = out.getvalue()
    local = "cp1252" if max(text) <= "ÿ" else "gbk"
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", local])
    is_chinese_and_french = encoding == "gbk" and re.search("[À-ÿ]", text)
    return io.BytesIO(text.encode("utf-8" if is_chinese_and_french else encoding))


def coups_in(file):
    shoes = []
    for coup in read_log(file):
        shoes += [[]] * coup.starts_shoe
        shoes[-1].append((list(map(str, coup.player)), list(map(str, coup.banker))))
    return shoes


def winners_in(file):
    order = ["banker", "player", "tie"]
    return [list(map(order.index, shoe.winners)) for shoe in read_results(file)]


def winners_of(shoes):
    return [[outcome(*coup) for coup in shoe] for shoe in shoes]


@pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_valid_table_is_never_refused(layout):
    for seed in range(25):
        chance = random.Random(f"{layout} {seed}")
        shoes = deal(chance)
        file = written(list(records(shoes, layout, chance)), chance)
        if layout in ("totals", "results") or (seed % 4 == 0 and layout != "nested"):
            assert winners_in(file) == winners_of(shoes), seed
        else:
            assert coups_in(file) == shoes, seed


@pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")
@pytest.mark.parametrize("width", [1, 13, 1_000, "a coup"])
def test_a_valid_sequence_is_never_refused(width):
    for seed in range(20):
        chance = random.Random(f"{width} {seed}")
        shoes, case = deal(chance), chance.choice([str, str.lower])
        rows = chance.choice([[], [["Cards dealt on Monday"]]])
        for shoe in shoes:
            lines = [list(map(case, as_dealt(*coup))) for coup in shoe]
            if width != "a coup":
                cards = [card for line in lines for card in line]
                lines = [cards[at : at + width] for at in range(0, len(cards), width)]
            rows += [*lines, [chance.choice(["shuffle", "# new shoe", "Shoe 2"])]]
        file = saved(rows, chance.choice([",", ";", "\t", " ", "xlsx"]), chance)
        if seed % 4:
            assert coups_in(file) == shoes, seed
        else:
            assert winners_in(file) == winners_of(shoes), seed


def answer_and_notes(rows):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            coups = replay(io.StringIO("\n".join(map(",".join, rows))), "tie")
            return [(coup.number, coup.player, coup.banker) for coup in coups], notes
        except BaccaratError as error:
            return None, [error]


@pytest.mark.parametrize("layout", ["hands", "dealt", "a row a card", "a sequence"])
def test_one_damaged_cell_never_changes_the_coups_without_a_word(layout):
    chance = random.Random(layout)
    rows = []
    for shoe, coups in enumerate(deal(chance)[:2], 1):
        for hand, coup in enumerate(coups[:3], 1):
            ids = {"shoe": str(shoe), "hand": str(hand), "winner": "BPT"[outcome(*coup)]}
            for row in LAYOUTS.get(layout, LAYOUTS["a row a card"])(*coup):
                rows.append(row if layout == "a sequence" else ids | row)
    rows = [list(rows[0]), *(list(row.values()) for row in rows)]
    answer, notes = answer_and_notes(rows)
    assert (len(answer), notes) == (6, [])
    for _ in range(60):
        damaged = [list(row) for row in rows]
        row = chance.choice(damaged[1:])
        damage = ["#REF!", "#N/A", "#2", "# seen", "oops", "?", "77", "1.5"]
        row[chance.randrange(len(row))] = chance.choice(damage)
        found, notes = answer_and_notes(damaged)
        assert found == answer or notes, damaged
