"""Cards, numbers and shoes as people write them."""

from fractions import Fraction

import pytest

from baccarat_exact import BaccaratError, Shoe
from baccarat_exact.game.cards import Card, format_cards, parse_cards
from baccarat_exact.quantities import parse_commission, parse_count, parse_payout, payout_text

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("AS-10H-3D", "AS TH 3D"),
        ("[1,2]", "A 2"),
        ("♠A ♥5; k♣\ufe0f", "AS 5H KC"),
        ("['h10', 's13']", "TH KS"),
        ("ace King 11 12 0\nt", "A K J Q 0 T"),
        ("Queen of Hearts, 5.0", "QH 5"),
    ],
)
def test_cards(text, cards):
    assert format_cards(parse_cards(text)) == cards


def test_numbers():
    assert set(map(parse_commission, ["5%", "0.05", "1/20", 0.05, "5.0 %", "5e-2"])) == {
        Fraction(1, 20)
    }
    assert set(map(parse_payout, ["9", "9:1", "9 to 1", "10 FOR 1", "18-to-2", "9-1", 9])) == {9}
    assert set(map(parse_count, ["1024", "1024.0", "1,024", "1 024", "1.024E+03", 1024.0])) == {
        1024
    }
    for pays in (Fraction(19, 20), Fraction(27, 50), Fraction(-1, 2), Fraction(1, 23), 0, -1):
        assert parse_payout(payout_text(Fraction(pays))) == pays


@pytest.mark.parametrize("count", ["-1", "2.5", "1.000", "1,000", "", "nan", "1e99"])
def test_doubtful_counts_are_refused(count):
    with pytest.raises(BaccaratError):
        parse_count(count)


def test_tens():
    assert str(Shoe.of_counts("A=4,T=16")) == "4 aces and 16 ten-valued cards (20 cards, by value)"
    assert "by rank" in str(Shoe.of_counts("A=4,T=16", tens="rank"))
    assert "by rank" in str(Shoe.of_counts("A=4,T=16,K=0"))
    assert Shoe.of_decks(1).remove("T=16", tens="value") == Shoe.of_decks(1).remove("0=16")


def test_removals_apply_most_specific_first():
    shoe = Shoe.of_cards("KS KH QD 2S 3S 4S 5S 6S 7S")
    assert shoe.remove("0 K KS") == shoe.remove("KS").remove("K").remove("0")
    with pytest.raises(BaccaratError, match="cannot take 2 of K"):
        shoe.remove("K K KS")


def test_counts_go_as_far_as_they_are_known():
    shoe = Shoe.of_decks(1)
    assert (shoe.counts["KH"], shoe.remove("K").counts["K"], shoe.remove("0").counts["T"]) == (
        1,
        3,
        15,
    )


def test_natural_arguments():
    shoe = Shoe.of_decks(1)
    for five in (5, 5.0, [5], ("5",), {5}, {5: 1}, iter("5"), *parse_cards("5")):
        assert shoe.remove(five) == shoe.remove("5")


@pytest.mark.parametrize("cards", [None, True, 5.5, 14, [[5]], {5: None}, Card(12), int])
def test_other_arguments_are_refused(cards):
    shoe = Shoe.of_decks(1)
    for change in (shoe.remove, shoe.add, shoe.set, Shoe.of_cards, Shoe.of_counts):
        with pytest.raises(BaccaratError):
            change(cards)


def test_set_and_add():
    assert Shoe.of_decks(1).set("5=1,6=0") == Shoe.of_decks(1).remove("5=3 6=4")
    assert Shoe.of_decks(1).set("5=9") == Shoe.of_decks(1).add("5=5")
    assert "by rank" in str(Shoe.of_decks(1).add("5"))
    assert "by" not in str(Shoe.of_decks(1).add("5H"))
    assert "by rank" in str(Shoe.of_decks(1).remove("5").add("5H"))
