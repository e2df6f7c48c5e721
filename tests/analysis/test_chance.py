from fractions import Fraction

import pytest

from baccarat_exact import Shoe, outcomes, parse_rules
from baccarat_exact.analysis.chance import chance
from support import oracle

CARDS = ("KS", "KH", "QH", "2D", "3D", "6C", "9S")
DEALT = oracle.coups(CARDS)


def deals(dealt, *conditions):
    return sum(
        count
        for hands, count in dealt.items()
        if all(eval(oracle.as_python(each), oracle.coup_facts(*hands)) for each in conditions)
    )


@pytest.mark.parametrize(
    ("condition", "given"),
    [
        ("banker.wins and margin == 1", "player.size == 3"),
        ("player.pair", "not tie"),
        ("banker.cards[2].value >= 3", "most(rank) == 2"),
        ('count(card.color == "red") >= 3', "player.suited or banker.natural"),
        ("player.natural", "player.size == 3"),
    ],
)
def test_chances_agree_with_the_plain_dealer(condition, given):
    shoe = Shoe.of_cards(CARDS)
    alone, found = chance(condition, shoe), chance(condition, shoe, given=given)
    assert (alone.combinations, alone.out_of) == (deals(DEALT, condition), DEALT.total())
    assert (found.combinations, found.out_of) == (
        deals(DEALT, condition, given),
        deals(DEALT, given),
    )
    assert found.probability == Fraction(found.combinations, found.out_of)
    assert found.given_probability == Fraction(found.out_of, DEALT.total())


def test_in_mid_coup():
    dealt = {(p, b): n for (p, b), n in DEALT.items() if p[0] == "KS" and b[0] == "3D"}
    found = chance(
        "banker.wins", Shoe.of_cards(CARDS), given="banker.size == 3", player="KS", banker="3D"
    )
    assert found.combinations == deals(dealt, "banker.wins", "banker.size == 3") > 0
    assert found.out_of == deals(dealt, "banker.size == 3")


def test_under_other_rules():
    found = chance("player.wins", Shoe.of_cards(CARDS), rules=parse_rules("player.first_card = 7"))
    assert found.combinations == deals(oracle.coups(CARDS, ["7"]), "player.wins")


def test_the_published_count_of_banker_wins(run):
    (row,) = run.rows("chance banker.wins")
    assert (row["combinations"], row["out_of"]) == ("2292252566437888", "4998398275503360")


def test_there_are_no_combinations_without_real_deals():
    endless = Shoe.of_decks("inf")
    found = chance("tie", endless)
    assert (found.probability, found.combinations) == (outcomes(endless)["tie"].probability, None)
    averaged = chance("player.suited", Shoe.of_decks(1).remove("5"))
    assert (averaged.probability, averaged.out_of) == (Fraction(12, 51), None)


def test_what_cannot_happen_has_the_chance_0(run):
    (row,) = run.rows("chance 'tie and banker.wins'")
    assert (row["probability_exact"], row["combinations"], row["one_in"]) == ("0", "0", "")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tie --given 'player.natural and banker.size == 3'", "cannot happen"),
        ("tie --given 'player.size == 3' --player '4 4'", "cannot happen"),
        ("tie --given 'margin = 1'", "--given: cannot read"),
        ("tie --given ''", "--given: the condition is empty"),
        ("banker.win", "did you mean"),
        ("player.suited --counts A=9,2=9", "needs suits"),
    ],
)
def test_refusals(run, line, words):
    assert words in run.refusal(f"chance {line}")


@pytest.mark.parametrize(
    "line",
    [
        "chance {}",
        "chance tie --given {}",
        "chance --by {}",
        "odds --given {}",
        "odds --by {}",
        "paytable tie --given {}",
        "price tie --edge 5% --given {}",
    ],
)
def test_a_ten_in_a_condition_has_one_meaning(run, line):
    on_rank = line.format("""'player.cards[0].rank in ["9", 10]'""")
    assert "write .value == 0" in run.refusal(f"{on_rank} --tens value")
    assert run(f"{on_rank} --tens rank") == run(on_rank)
    on_value = line.format("'player.cards[0].value == 0'")
    assert run(f"{on_value} --tens value") == run(on_value)
    assert "tens and faces are 0" in run.refusal(line.format("'player.cards[0].value == 10'"))
