"""These tests check chances and odds by the values of one or two quantities."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, Rules, Shoe, catalogue, chance, odds, read_bets
from support import oracle, random_bets
from support.random_bets import cards, hands, joined, words
from support.samples import ROOT

OPENINGS = "player.opening,banker.opening"

quantities = st.one_of(
    random_bets.numbers,
    joined(cards, words(".rank|.suit|.color")),
    joined(hands, words(".wins|.pair|.natural")),
)
house_rules = st.builds(
    Rules,
    player_draws_on=st.frozensets(st.integers(0, 7)),
    banker_draws_on=st.frozensets(st.integers(0, 7)),
    player_first_card=st.sampled_from([None, "7H"]),
)


def value_of(text, hands):
    value = eval(oracle.as_python(text), oracle.coup_facts(*hands))
    return None if isinstance(value, oracle.Undealt) else value


def grouped(dealt, by, given=None):
    groups = defaultdict(Counter)
    for coup, deals in dealt.items():
        if given is None or value_of(given, coup):
            key = tuple(value_of(each, coup) for each in by)
            groups[key if len(by) > 1 else key[0]][coup] = deals
    return groups


@given(
    random_bets.shoes,
    st.just(Rules()) | house_rules,
    st.lists(quantities, min_size=1, max_size=2, unique=True),
    st.sampled_from([None, None, "not tie", "player.size == 3", "most(suit) >= 3"]),
    st.sampled_from(["banker.wins", "player.pair or margin == 1"]),
    st.sampled_from(["banker", "dragon-bonus-player", "perfect-pair"]),
)
@settings(max_examples=40)
def test_every_group_agrees_with_the_plain_dealer(shoe, rules, by, given, condition, name):
    printed = [str(rules.player_first_card)] if rules.player_first_card else []
    draws = {"player_draws": rules.player_draws, "banker_draws": rules.banker_draws}
    groups = grouped(oracle.coups(shoe[:6], printed, **draws), by, given)
    if not groups:
        reject()
    options = {"shoe": Shoe.of_cards(shoe[:6]), "rules": rules, "by": by, "given": given}
    chances, priced = chance(condition, **options), odds(bets=name, **options)
    every = sum(group.total() for group in groups.values())
    reached = {key: Fraction(group.total(), every) for key, group in groups.items()}
    assert chances.reached == priced.reached == reached
    bet = catalogue()[name]
    for key, group in groups.items():
        met = sum(deals for coup, deals in group.items() if value_of(condition, coup))
        assert chances[key].combinations == met
        assert chances[key].probability == Fraction(met, group.total())
        assert priced[key][name].ev == oracle.mean_gain(bet, oracle.line_deals([bet], group)[name])
    assert len(chances.rows()) == len(priced.rows()) == len(groups)
    assert "None" not in str(chances) + str(priced)


def test_in_mid_coup():
    shoe, by = ("KS", "KH", "QH", "2D", "3D", "6C", "9S"), ["banker.cards[2].value"]
    dealt = {(p, b): n for (p, b), n in oracle.coups(shoe).items() if (p[0], b[0]) == ("KS", "3D")}
    found = chance(None, Shoe.of_cards(shoe), by=by, player="KS", banker="3D")
    expected = {key: group.total() for key, group in grouped(dealt, by).items()}
    assert {key: each.combinations for key, each in found.items()} == expected


@pytest.mark.parametrize("shoe", [Shoe.of_decks("inf"), Shoe.of_decks(1).remove("5")])
def test_each_row_is_what_given_would_give(shoe):
    bets = ["player-pair", read_bets(ROOT / "examples/storm.toml")["storm-pair"]]
    for size, found in odds(shoe, bets, by="player.size").items():
        assert found == odds(shoe, bets, given=f"player.size == {size}")
    assert chance("player.suited", shoe, by="tie")[True].combinations is None


def test_published_figures(run):
    """The first is from OEIS A100670, and the others are from frixo.com."""
    row = run.rows("chance --by player.opening --decks 1")[0]
    assert (row["player.opening"], Fraction(row["reached_exact"])) == ("0", Fraction(190, 1326))
    row = run.rows("odds player --by player.opening")[0]
    assert [round(float(row[name]), 4) for name in ("win", "push", "lose")] == [
        0.2788,
        0.0666,
        0.6546,
    ]


def test_the_rows_are_in_order_and_add_up(run):
    rows = run.rows("chance tie --by player.cards[2].rank")
    assert [row["player.cards[2].rank"] for row in rows] == [*"A23456789TJQK", ""]
    assert sum(Fraction(row["joint_exact"]) for row in rows) == chance("tie").probability


def test_a_test_is_never_mistaken_for_a_number():
    for by, kind in ("tie", bool), ("margin", int), ("player.wins", bool):
        assert {type(key) for key in chance("player.pair", by=by)} == {kind}


def test_a_comma_in_brackets_does_not_split_a_quantity(run):
    rows = run.rows("chance --by 'player.sets(value, 2), tie'")
    assert [tuple(row.values())[:2] for row in rows][:2] == [("0", "false"), ("0", "true")]
    assert list(rows[0])[:2] == ["player.sets(value, 2)", "tie"]


@pytest.mark.parametrize(
    "line",
    [
        "table totals",
        "table totals --counts T=3,5=3",
        f"chance --by {OPENINGS}",
        f"chance banker.wins --by {OPENINGS}",
        f"odds banker tie lucky-6 --by {OPENINGS} --fields all",
        f"odds tie --tie-pays 500 --by {OPENINGS}",
    ],
)
def test_a_grid_of_ten_columns_is_in_one_piece(run, line):
    lines = run(line).splitlines()
    assert max(map(len, lines)) <= 80
    assert {len(each.split()) for each in lines if each.startswith("--")} == {11}


def test_a_grid_shows_more_digits_if_asked(run):
    ev = odds("banker", given="player.opening == 0 == banker.opening")["banker"].ev
    assert f"{float(ev):.4%}" in run(f"odds banker --by {OPENINGS} --digits 4")
    assert "~0" in run("chance --by 'most(value),player.size' --counts A=4,2=4,3=4,4=4,5=4,6=4,T=6")


@pytest.mark.parametrize("command", ["chance", "odds"])
@pytest.mark.parametrize(
    ("by", "message"),
    [
        ("", "one quantity or two different ones"),
        ("margin,Margin", "one quantity or two different ones"),
        ("tie,margin,player.size", "one quantity or two different ones"),
        ("player", "add a word such as .total"),
        ("banker.cards[2]", "add .value"),
        ("player.totl", "did you mean 'total'"),
        ("margin +", "cannot read"),
        ("7", "is the same in every coup"),
        (
            "+".join(["margin"] * 4 + ["player.total"] * 9 + ["banker.cards[0].value"]),
            "too many values",
        ),
    ],
)
def test_a_senseless_quantity_is_refused(run, command, by, message):
    refusal = run.refusal(f"{command} --by '{by}'")
    assert refusal.startswith("Error: --by: ")
    assert message in refusal


def test_chance_needs_a_condition_or_a_quantity():
    with pytest.raises(BaccaratError, match="give a condition"):
        chance()
