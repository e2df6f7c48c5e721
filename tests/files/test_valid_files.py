"""A valid shoe or list of cards is never refused, however it is saved, and keeps its cards."""

import csv
import io
import json
import random
from collections import Counter

import pytest
from openpyxl import Workbook

from baccarat_exact import Shoe, read_cards, read_shoe

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "SHDC"]
NAMES = "Aces Twos Threes Fours Fives Sixes Sevens Eights Nines Tens Jacks Queens Kings"
SPELLINGS = [
    lambda rank: rank,
    lambda rank: rank.replace("T", "10"),
    lambda rank: RANKS.index(rank) + 1,
    lambda rank: NAMES.split()[RANKS.index(rank)],
]
TITLES = [
    ["Table five, late shift"],
    ["# checked twice"],
    ["Counted by", "the pit"],
    ["Sabot entamé"],
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


def saved(dice, rows, has_header=True):
    """Save the rows in some format and letter case, with titles, comments and empty rows."""
    case = dice.choice([str, str.lower, str.upper])
    rows = [[case(x) if isinstance(x, str) else x for x in row] for row in rows]
    if has_header and dice.random() < 0.1:
        return io.StringIO(json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]))
    for _ in range(dice.randrange(3)):
        rows.insert(dice.randint(0, len(rows)), dice.choice([[], ["", ""], ["# seen"]]))
    rows = dice.sample(TITLES, dice.choice([0, 0, 1, 2])) + rows
    if dice.random() < 0.05:
        book, packed = Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        book.save(packed)
        return io.BytesIO(packed.getvalue())
    if dice.random() < 0.5:  # A spreadsheet gives every row the same width.
        width = max(map(len, rows))
        rows = [row + [""] * (width - len(row)) for row in rows]
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=dice.choice(",;\t|"),
        lineterminator=dice.choice(["\n", "\r\n", "\r"]),
        quoting=dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    return io.BytesIO(text.getvalue().encode(dice.choice(ENCODINGS)))


def other_columns(dice, length):
    columns = [
        [dice.choice(["id", "No.", "Row"]), *range(1, length + 1)],
        ["note", *dice.choices(["worn", "new", ""], k=length)],
        ["share", *(f"0.{dice.randrange(1, 999):03}1" for _ in range(length))],
    ]
    return dice.sample(columns, dice.choice([0, 0, 1, 2]))


def long_table(dice, labels, counts):
    heading = dice.choice(["count", "Copies", "qty", "Cards left", "Anzahl"])
    columns = [[dice.choice(["card", "Rank", "Karte"]), *labels], [heading, *counts]]
    columns += other_columns(dice, len(labels))
    rows = [*zip(*columns, strict=True)]
    if dice.random() < 0.3:
        rows.append([dice.choice(["Total", "Sum:"]), sum(counts)] + [""] * (len(columns) - 2))
    order = dice.sample(range(len(columns)), len(columns))
    return saved(dice, [[row[at] for at in order] for row in rows])


def random_shoe(dice):
    spell, most = dice.choice(SPELLINGS), dice.choice([4, 32])
    counts = {rank: dice.randint(0, most) for rank in RANKS}
    labels, numbers = list(map(spell, counts)), list(counts.values())
    pairs = list(zip(labels, numbers, strict=True))
    layout = dice.choice(["long", "bare", "wide", "pairs", "grid", "by card"])
    if layout == "long":
        return long_table(dice, labels, numbers), Shoe.of_counts(counts)
    if layout in ("bare", "pairs"):
        rows = pairs if layout == "bare" else [[f"{label}={count}"] for label, count in pairs]
        return saved(dice, rows, has_header=False), Shoe.of_counts(counts)
    if layout == "wide":
        before = dice.choice([[], [("name", "late")], [("id", 7)]])
        after = dice.choice([[], [("total", sum(numbers))], [("note", "worn")]])
        return saved(dice, zip(*before, *pairs, *after, strict=True)), Shoe.of_counts(counts)
    cards = {card: dice.randint(0, 8) for card in DECK}
    if layout == "by card":
        return long_table(dice, list(cards), list(cards.values())), Shoe.of_counts(cards)
    rows = [["", "spades", "H", "Diamonds", "Clubs", "Total"]]
    for rank in RANKS:
        of_rank = [cards[rank + suit] for suit in "SHDC"]
        rows.append([spell(rank), *of_rank, sum(of_rank)])
    return saved(dice, dice.choice([rows, zip(*rows, strict=True)])), Shoe.of_counts(cards)


def random_list(dice):
    layout = dice.choice(["loose", "numbered", "column", "counts"])
    cards = dice.choices(DECK if layout == "loose" else dice.choice([RANKS, DECK]), k=20)
    counts = Counter(cards)
    if layout == "counts":
        return long_table(dice, list(counts), list(counts.values())), counts
    if layout == "column":
        columns = [[dice.choice(["card", "Rank"]), *cards], *other_columns(dice, len(cards))]
        dice.shuffle(columns)
        return saved(dice, zip(*columns, strict=True)), counts
    width = dice.choice([1, 4, 5, 6, 20])
    rows = [cards[at : at + width] for at in range(0, len(cards), width)]
    if layout == "numbered":
        mark = dice.choice(["{})", "{}.", "Hand {}:"])
        rows = [[mark.format(number), *row] for number, row in enumerate(rows, 1)]
    if dice.random() < 0.5:
        rows = [[" ".join(row)] for row in rows]
    return saved(dice, rows, has_header=False), counts


@pytest.mark.parametrize(("write", "read"), [(random_shoe, read_shoe), (random_list, read_cards)])
def test_a_valid_file_is_never_refused(write, read):
    for seed in range(200):
        source, expected = write(random.Random(seed))
        print(seed, source.getvalue()[:300])  # This shows the last file, if the test fails.
        assert read(source) == expected
