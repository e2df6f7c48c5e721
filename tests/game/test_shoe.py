"""A shoe is changed only in the way that was meant, and describes itself in words."""

import pickle
from math import inf

import pytest

from baccarat_exact import BaccaratError, Shoe, odds

EIGHT = Shoe.of_decks(8)


@pytest.mark.parametrize(
    ("shoe", "name"),
    [
        (Shoe.of_decks(1), "1 deck"),
        (Shoe.of_decks("inf"), "infinite decks"),
        (EIGHT.set("0=0"), "8 decks less 128 ten-valued cards"),
        (EIGHT.remove("T=32"), "8 decks less 32 tens"),
        (
            EIGHT.remove("0 K 6 6 5h"),
            "8 decks less 1 five of hearts, 2 sixes, 1 king and 1 ten-valued card",
        ),
        (EIGHT.remove("5H 5S 5D 5C 5=2"), "8 decks less 6 fives"),
        (EIGHT.remove("A 2 3 4 5 5"), "8 decks less 6 cards: A 2 3 4 5=2"),
        (EIGHT.add("9=4"), "8 decks plus 4 nines"),
        (EIGHT.set("5=12,9=36"), "8 decks less 20 fives, plus 4 nines"),
        (Shoe.of_counts("T=3,5=3"), "3 fives and 3 ten-valued cards"),
        (Shoe.of_counts("A=4,2=3,3=1,4=1,T=9"), "A=4 2=3 3=1 4=1 T=9"),
        (Shoe.of_counts("A=4,2=4,3=4,4=4,6=4,7=4,8=4,9=4,T=16"), "1 deck less 4 fives"),
        (
            Shoe.of_cards([rank + suit for rank in "A234567" for suit in "HD"]),
            "=1 ".join(rank + suit for rank in "A234567" for suit in "HD") + "=1",
        ),
        (Shoe.of_counts("A=0"), "empty"),
    ],
    ids=str,
)
def test_a_shoe_in_words(shoe, name):
    assert shoe.name == name
    assert str(shoe).startswith(f"{name} (")


def test_a_shoe_knows_the_decks_that_it_began_as():
    assert (EIGHT.remove("5=all").add("K").decks, Shoe.of_decks(inf).decks) == (8, inf)
    assert Shoe.of_counts(EIGHT.counts).decks == 8
    assert Shoe.of_counts("A=52").decks is None
    assert pickle.loads(pickle.dumps(EIGHT.remove("K"))).decks == 8


def test_the_constructor_says_how_to_make_a_shoe():
    with pytest.raises(BaccaratError, match=r"Shoe.of_decks\(8\)"):
        Shoe(8)


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("5=all", "5=32"),
        ("fives=ALL 5H", "5H 5=31"),
        ("T=all", "T=32"),
        ("0=all KH=all", "KH=8 0=120"),
    ],
)
def test_all_removes_every_one(text, counted):
    assert EIGHT.remove(text) == EIGHT.remove(counted)


def test_a_plural_in_a_dict_is_refused():
    with pytest.raises(BaccaratError, match="a plural or a spade"):
        EIGHT.remove({"5s": 8})


def test_all_is_only_for_removing():
    with pytest.raises(BaccaratError, match="give a count"):
        EIGHT.add("5=all")


def test_a_spanish_shoe_and_a_shoe_without_ten_valued_cards():
    spanish, no_tens = EIGHT.set("T=0", tens="rank"), EIGHT.set("0=0")
    assert (spanish.size, no_tens.size) == (384, 288)
    assert EIGHT.set({10: 0}, tens="value") == no_tens
    assert round(float(odds(spanish)["tie"].house_edge), 4) == 0.1254
    assert round(float(odds(no_tens)["tie"].house_edge), 4) == 0.0726


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ("10=0", 'tens="rank"'),
        ({10: 0}, "write 0 in place of T"),
        ("5=4,T=0", "the tens alone"),
        ("5s=0", "write 5 for the rank, or 5S for the spade"),
        ("5=+3", 'write 5=3 for that count, or say `add="5=3"`'),
        ("5=-3", 'remove="5=3"'),
    ],
)
def test_a_count_with_two_meanings_is_refused(counts, words):
    with pytest.raises(BaccaratError, match=words):
        EIGHT.set(counts)


def test_a_ten_with_one_meaning_is_set():
    assert Shoe.of_counts("A=4,T=16").set("T=3").size == 7
    assert EIGHT.set("T=0,K=0").size == 352
    assert EIGHT.set("A=1,2=1,3=1,4=1,5=1,6=1,7=1,8=1,9=1,T=4").size == 13
    assert EIGHT.set("5S=0").size == EIGHT.set("5s=4,5h=4").size == 408


def test_plurals_among_the_counts_of_a_whole_shoe():
    assert Shoe.of_counts("As=1,2s=2,3s=3,4s=4,10s=5") == Shoe.of_counts("A=1,2=2,3=3,4=4,T=5")
    assert Shoe.of_counts("5s=3,K=9") == Shoe.of_counts("5=3,K=9")
    for counts in ("5s=3,Ks=9", "AS=1,2S=2,3S=3,4S=4,10S=5"):
        with pytest.raises(BaccaratError, match="a plural or a spade"):
            Shoe.of_counts(counts)
