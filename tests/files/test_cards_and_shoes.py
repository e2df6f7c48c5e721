"""Cards, numbers and shoes as people write and save them."""

import json
from fractions import Fraction

import pytest
from openpyxl import Workbook

from baccarat_exact import BaccaratError, BaccaratNote, Shoe, read_cards, read_shoe
from baccarat_exact.game.cards import Card, parse_cards, spelled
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
    assert spelled(parse_cards(text)) == cards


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


BY_RANK = {
    "long": "rank,count\nA,4\n5,3\nK,9\n",
    "no header": "a;4\n5;3\nking;9",
    "swapped and noted": "Note\tCount\tRank\nfew\t4\tA\n\t3.0\t5\n\t9\t13\n",
    "title and total": "Shoe 3, left\n\nCard,Left\n,\nA,4\n5,3\nK,9\nTotal,16\nChecked\n",
    "foreign header": "sep=;\r\nKarte;Anzahl\r\nA;4,0\r\n5;3\r\nK;9\r\n",
    "spaces": "A   4\n5   3\nK   9\n",
    "markdown": "| rank | count |\n|---|--:|\n| A | 4 |\n| 5 | 3 |\n| K | 9 |\n",
    "counts first, and numbered": "0,4,A\n1,3,5\n2,9,K\n",
    "any heading": "kind,points,stock\nA,1,4\n5,5,3\nK,0,9\n",
    "plurals": "Aces,4\n5s,3\nK's,9\n",
    "declared separator": "sep=^\nrank^count\nA^4\n5^3\nK^9\n",
    "wide": "A,5,K\n4,3,9\n",
    "wide with labels": "My shoe\nname,A,5,K,total\nlate,4,3,9,16\n",
    "as the option": "A=4, 5=3, K=9\n",
    "colons": "A: 4\n5: 3\nking: 9\n",
    "json object": '{"A": 4, "5": 3.0, "K": 9}',
    "json records": json.dumps(
        [{"rank": r, "count": n} for r, n in zip("A5K", (4, 3, 9), strict=True)]
    ),
    "json wrapped": '{"title": "x", "counts": {"A": 4, "5": 3, "K": 9}}',
    "json pairs": '[["A", 4], [5, 3], ["K", 9]]',
}
BY_CARD = {
    "grid": "rank,S,H,Total\nA,1,2,3\nK,3,4,7\nTotal,4,6,10\n",
    "grid turned": "Counts\n,A,K\n♠,1,3\n♥,2,4\n",
    "grid, ranks last": "hearts,spades,rank\n2,1,A\n4,3,K\n",
    "long with suits": "suit,rank,count\nS,A,1\nH,A,2\nS,K,3\nH,K,4\n",
    "long, no header": "A,S,1\nA,H,2\nK,S,3\nK,H,4\n",
    "json nested": '{"A": {"S": 1, "H": 2}, "K": {"S": 3, "H": 4}}',
}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "shoe.csv").write_bytes(text.encode(encoding))
        return tmp_path / "shoe.csv"

    return save


@pytest.mark.parametrize("form", [*BY_RANK, *BY_CARD])
def test_every_layout_gives_the_same_shoe(saved, form):
    expected = "A=4,5=3,K=9" if form in BY_RANK else "AS=1,AH=2,KS=3,KH=4"
    assert read_shoe(saved((BY_RANK | BY_CARD)[form])) == Shoe.of_counts(expected)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_gives_the_same_shoe(saved, encoding):
    assert read_shoe(saved("Sabot entamé\r\n" + BY_RANK["long"], encoding)) == Shoe.of_counts(
        "A=4,5=3,K=9"
    )


def test_a_workbook_with_a_cover_sheet(tmp_path):
    book = Workbook()
    book.active.append(["Notes on the shoe"])
    sheet = book.create_sheet("counts")
    for row in (
        ["Late shoe"],
        [],
        [None, "rank", "count"],
        [None, "A", 4.0],
        [None, 5, 3],
        [None, "K", 9],
    ):
        sheet.append(row)
    book.save(tmp_path / "shoe.xlsx")
    with pytest.warns(BaccaratNote, match="counted as 0: 2 3 4 6"):
        assert read_shoe(tmp_path / "shoe.xlsx") == Shoe.of_counts("A=4,5=3,K=9")
    book.copy_worksheet(sheet)
    book.save(tmp_path / "shoe.xlsx")
    with pytest.raises(BaccaratError, match="could both be meant"):
        read_shoe(tmp_path / "shoe.xlsx")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4,4,4,4,4,4,4,4,4,16", "no labels"),
        ("32\n32\n128", "no labels"),
        ("[4, 4, 4, 16]", "no labels"),
        ("A,2\n3,4", "across or down"),
        ("A,4\n5,-3\nK,9", "row 2: 5: the count '-3' is negative"),
        ("X,4\n5,3\nK,9", "row 1: unknown card 'X'"),
        ("A,4\n5,3\nace,9", "row 3: the label A is given twice"),
        ('{"A": 4, "A": 5}', "given twice"),
        ("A,4\n0,3\nK,9", "count the same cards"),
        ("A,4\n5,3\nK,9\nTotal,17", "the total is 17, but the counts add up to 16"),
        ("rank,S,H\nA,1,2\nK,3,4\nTotal,4,7", "the total is 7, but the counts add up to 6"),
        ("A,5,K\n4,3,9\n4,3,8", "row 3 is a second shoe"),
        ("rank,S,H", "no counts under the header"),
        ("rank,S,H,Total\nA,1,2,4", "the total is 4"),
        ("A,4\nrank,count\nK,9", "row 1 stands above the header"),
        ("A,4\n#REF!,3\nK,9", "row 2: unknown card '#REF!'"),
        ("A,4\nking 9", "row 2: unknown card"),
        ("card,value\nA,1\n5,5\nK,0", "no column holds the counts"),
        ("A,4,2\n5,3,3\nK,1,1", "columns 2 and 3 could both be the counts"),
        ('A,4\n5,"3\nK,9', "stray quote"),
        ("PK\x03\x04 broken", "not a sound xlsx"),
        ("[" * 100_000, "nests too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_faulty_tables_are_refused(saved, text, words):
    with pytest.raises(BaccaratError, match=f"shoe.csv: .*{words}"):
        read_shoe(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "5h 5H\nKS",
        "Cards seen tonight\n5h, 5h # twice\nKS",
        "Cards dealt\n5h 5h\nKS",
        "Cards, table five\n5h,5h\nKS",
        "card\n5h\n5h\nKS",
        "n,card\n1,5h\n2,5h\n3,KS",
        "rank;suit\n5;hearts\n5;H\nK;S",
        "card,count\n5h,2\nKS,1",
        '["5h", "5h", "KS"]',
        '{"5h": 2, "KS": 1}',
        "5h 2\nKS 1",
        "1. 5h 5h\n2. KS",
        "1: 5h 5h\n2: KS",
        "1,5h\n2,5h\n3,KS",
        "Hand 1: 5h\nHand 2: 5h KS",
        "kind,dealt\n5h,2\nKS,1",
        "card,value,hand\n5h,5,1\n5h,5,1\nKS,0,2",
    ],
)
def test_lists_of_cards(saved, text):
    assert read_cards(saved(text)) == {"5H": 2, "KS": 1}


def test_a_table_of_counts_is_not_read_as_a_list_of_cards(saved):
    with pytest.raises(BaccaratError, match="could be a table of counts"):
        read_cards(saved("A,2,3,4,5,6,7,8,9,T\n3,1,4,2,5,2,3,1,4,9"))


def test_a_slip_in_the_first_row_of_cards_is_not_a_title(saved):
    with pytest.raises(BaccaratError, match="row 1: unknown card 'KX'"):
        read_cards(saved("KX 5h\n5h"))
