"""Shoes, card lists and batches in any layout give the clean file's result, or a refusal."""

import io
import json
import random
from collections import Counter

import pytest

from baccarat_exact import BaccaratError, Shoe, read_cards, read_shoe, read_shoes

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

RANKS = "A23456789TJQK"
NAMES = [
    "Aces",
    "Twos",
    "Threes",
    "Fours",
    "Fives",
    "Sixes",
    "Sevens",
    "Eights",
    "Nines",
    "Tens",
    "Jacks",
    "Queens",
    "Kings",
]
SPELLINGS = [
    lambda rank: rank,
    lambda rank: rank.replace("T", "10").lower(),
    lambda rank: str(RANKS.index(rank) + 1),
    lambda rank: NAMES[RANKS.index(rank)],
    lambda rank: rank.replace("T", "10") + "'s",
]
PLURAL = [lambda rank: rank.replace("T", "10") + "s"]
CARD_HEADINGS = ["card", "Rank", "FACE", "Karte", "kind"]
COUNT_HEADINGS = ["count", "Copies", "n", "qty", "Cards left", "Anzahl", "stock", ""]
TITLES = [["Table five, late shift"], ["# checked twice"], ["Counted by", "the pit"]]


def saved(dice, rows, header=True):
    """The rows in some format, with titles, comments and empty rows among them."""
    rows = [list(map(str, row)) for row in rows]
    if header and all(rows[0]) and len(set(rows[0])) == len(rows[0]) and dice.random() < 0.1:
        return io.StringIO(json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]))
    for _ in range(dice.randrange(3)):
        rows.insert(dice.randint(0, len(rows)), dice.choice([[], ["", ""], ["# seen"]]))
    rows = dice.sample(TITLES, dice.choice([0, 0, 1, 2])) + rows
    separator, end = dice.choice(",;\t|"), dice.choice(["\n", "\r\n"])
    quote = dice.choice(["", "", '"'])
    lines = (
        separator.join(f'"{x}"' if separator in x else quote + x + quote for x in row)
        for row in rows
    )
    return io.BytesIO(end.join(lines).encode(dice.choice(["utf-8", "utf-8-sig", "utf-16"])))


def extra_columns(dice, length):
    columns = [
        [dice.choice(["id", "no", "Row"]), *range(1, length + 1)],
        ["note", *dice.choices(["worn", "new", ""], k=length)],
        ["share", *(f"0.{dice.randrange(1, 999):03}1" for _ in range(length))],
        [dice.choice(["weight", "bet", "luck"]), *dice.choices(range(60), k=length)],
    ]
    return dice.sample(columns, dice.choice([0, 0, 1, 2]))


def long_table(dice, labels, counts):
    columns = [[dice.choice(CARD_HEADINGS), *labels], [dice.choice(COUNT_HEADINGS), *counts]]
    if dice.random() < 0.25:
        return saved(dice, [*zip(labels, counts, strict=True)], header=False)
    total = [dice.choice(["Total", "sum", ""]), sum(counts)]
    columns += extra_columns(dice, len(labels))
    rows = [*zip(*columns, strict=True)]
    if dice.random() < 0.3:
        rows.append(total + [""] * (len(columns) - 2))
    if dice.random() < 0.2:
        rows.insert(dice.randint(2, len(labels)), rows[0])
    order = dice.sample(range(len(columns)), len(columns))
    return saved(dice, [[row[at] for at in order] for row in rows])


def random_shoe(dice):
    spell = dice.choice(SPELLINGS + PLURAL)
    counts = {rank: dice.randint(0, dice.choice([4, 32])) for rank in RANKS}
    labels, numbers = list(map(spell, counts)), list(counts.values())
    layout = dice.choice(["long", "long", "wide", "pairs", "grid", "by card"])
    if layout == "long":
        return long_table(dice, labels, numbers), Shoe.of_counts(counts)
    if layout == "pairs":
        rows = [[f"{label}={count}"] for label, count in zip(labels, numbers, strict=True)]
        return saved(dice, rows, header=False), Shoe.of_counts(counts)
    if layout == "wide":
        before = dice.choice([[], [("name", "late")], [("id", 7)]])
        after = dice.choice([[], [("total", sum(numbers))], [("luck", 3)]])
        columns = [*before, *zip(labels, numbers, strict=True), *after]
        return saved(dice, zip(*columns, strict=True)), Shoe.of_counts(counts)
    cards = {rank + suit: dice.randint(0, 8) for rank in RANKS for suit in "SHDC"}
    if layout == "by card":
        return long_table(dice, list(cards), list(cards.values())), Shoe.of_counts(cards)
    rows = [["", "spades", "H", "♦", "Clubs", "Total"]]
    for rank in RANKS:
        of_rank = [cards[rank + suit] for suit in "SHDC"]
        rows.append([dice.choice(SPELLINGS)(rank), *of_rank, sum(of_rank)])
    return saved(dice, dice.choice([rows, zip(*rows, strict=True)])), Shoe.of_counts(cards)


def random_list(dice):
    pool = dice.choice([RANKS, [rank + suit for rank in RANKS for suit in "SHDC"]])
    cards = dice.choices(pool, k=dice.randint(8, 30))
    counts = Counter(cards)
    layout = dice.choice(["loose", "numbered", "column", "counts"])
    if layout == "counts":
        return long_table(dice, list(counts), list(counts.values())), counts
    if layout == "column":
        columns = [[dice.choice(["card", "Rank"]), *cards], *extra_columns(dice, len(cards))]
        dice.shuffle(columns)
        return saved(dice, zip(*columns, strict=True)), counts
    width = dice.randint(1, 6)
    rows = [cards[at : at + width] for at in range(0, len(cards), width)]
    if layout == "numbered":
        mark = dice.choice(["{})", "{}.", "{}:", "{}", "Hand {}:", "({})"])
        rows = [[mark.format(number), *row] for number, row in enumerate(rows, 1)]
    if dice.random() < 0.5:
        rows = [[" ".join(row)] for row in rows]
    return saved(dice, rows, header=False), counts


def random_batch(dice):
    spell = dice.choice([*SPELLINGS, *PLURAL, lambda rank: f"{RANKS.index(rank) + 1:.2E}"])
    shoes = [[dice.randint(1, 32) for _ in RANKS] for _ in range(dice.randint(2, 5))]
    sums = [sum(column) for column in zip(*shoes, strict=True)]
    rows = [["name", *map(spell, RANKS)], *([f"shoe {n}", *x] for n, x in enumerate(shoes))]
    if dice.random() < 0.3:
        rows.insert(dice.randint(2, len(shoes)), rows[0])
    has_names = dice.random() < 0.7
    if dice.random() < 0.5:
        rows.append([dice.choice(["Total", "", "Everything"]), *sums])
    if has_names and dice.random() < 0.5:
        digits = dice.choice([None, 2])
        rows.append(["Average", *(round(total / len(shoes), digits) for total in sums)])
    place = dice.choice([0, 13])
    rows = [row[1 : place + 1] + row[:1] * has_names + row[place + 1 :] for row in rows]
    return saved(dice, rows), [Shoe.of_counts(dict(zip(RANKS, x, strict=True))) for x in shoes]


def read_batch(source):
    return [shoe for _, shoe in read_shoes(source)]


@pytest.mark.parametrize(
    ("write", "read", "share"),
    [
        (random_shoe, read_shoe, 0.8),
        (random_list, read_cards, 0.7),
        (random_batch, read_batch, 0.9),
    ],
)
def test_the_clean_result_or_a_refusal(write, read, share):
    seeds, accepted = range(250), 0
    for seed in seeds:
        source, expected = write(random.Random(seed))
        try:
            found = read(source)
        except BaccaratError:
            continue
        assert found == expected, (seed, source.getvalue())
        accepted += 1
    assert accepted > share * len(seeds)
