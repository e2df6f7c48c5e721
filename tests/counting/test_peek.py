"""Known cards, against a dealer who turns over every order of a small shoe."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from baccarat_exact import BaccaratError, Shoe, catalogue, odds, parse_rules
from baccarat_exact.counting.peek import peek
from support import oracle

CARDS = ("KS", "QH", "AS", "3D", "6C", "7H", "9S")
BETS = [catalogue()[name] for name in ("banker", "player", "tie", "dragon-7")]
HOUSE = "player.first_card = 7\nplayer.draws_on = [0, 1, 2, 3, 4]"


@cache
def gains(hands):
    met = oracle.line_deals(BETS, {hands: 1})
    return [
        [*(line.pays * (1 - bet.commission * line.commission) for line in bet.lines), -1][
            met[bet.name].index(1)
        ]
        for bet in BETS
    ]


def plain_cases(see, name_of, printed=(), **rules):
    deals = defaultdict(Counter)
    for order in permutations(CARDS, 6 - len(printed)):
        seen = tuple(name_of(oracle.value(order[position - 1])) for position in see)
        deals[seen][oracle.play((*printed, *order), **rules)] += 1
    whole = sum(each.total() for each in deals.values())
    return {
        seen: (
            Fraction(coups.total(), whole),
            [
                Fraction(sum(n * gains(hands)[at] for hands, n in coups.items()), coups.total())
                for at in range(len(BETS))
            ],
        )
        for seen, coups in deals.items()
    }


def by_value(value):
    return "TA23456789"[value]


def by_group(value):
    return "6 7 8 9" if value > 5 else "A 2 3 4 5" if value else "T"


def assert_agrees(found, plain):
    assert {case.cards: (case.probability, [*case.evs.values()]) for case in found.cases} == plain
    best = [(chance, max(evs)) for chance, evs in plain.values() if max(evs) > 0]
    assert found.bet_frequency == sum(chance for chance, _ in best)
    assert found.units_per_100 == 100 * sum(chance * ev for chance, ev in best)
    assert found.average_edge * found.bet_frequency * 100 == found.units_per_100
    for case in found.cases:
        assert case.ev == case.evs.get(case.bet, 0) == max(0, *case.evs.values())


@pytest.mark.parametrize("see", [[2, 3], [5], [6], [1, 4, 5, 6]])
def test_values_seen_agree_with_the_plain_dealer(see):
    assert_agrees(peek(see, Shoe.of_cards(CARDS), BETS), plain_cases(see, by_value))


@pytest.mark.parametrize("see", [[1, 2, 3, 4], [5, 6], [1, 2, 3, 4, 5, 6]])
def test_sorted_cards_agree_with_the_plain_dealer(see):
    found = peek(see, Shoe.of_cards(CARDS), BETS, groups=["9 8 7 6", "10 J Q K"])
    assert_agrees(found, plain_cases(see, by_group))


@pytest.mark.parametrize("see", [[2, 4], [3, 5]])
def test_positions_count_from_the_shoe_when_a_card_is_printed(see):
    found = peek(see, Shoe.of_cards(CARDS), BETS, rules=parse_rules(HOUSE))
    assert_agrees(found, plain_cases(see, by_value, ["7"], player_draws=lambda total: total <= 4))


def test_the_cases_of_an_infinite_shoe_average_to_its_odds():
    shoe = Shoe.of_decks("inf")
    cases = peek([5, 6], shoe, "tie", groups="T").cases
    assert [case.probability * 169 for case in cases] == [16, 36, 36, 81]
    assert sum(case.probability * case.evs["tie"] for case in cases) == odds(shoe)["tie"].ev


@pytest.mark.parametrize(
    ("options", "published", "computed", "frequency"),
    [  # Eliot Jacobson's figures, and those of an independent exact program
        ("--see 1", 6.765, 6.76474709, 1),
        ("--see 5", 8.973, 8.97316629, 12 / 13),
        ("--see 1-4 --group '6 7 8 9'", 20.928, 20.92806994, 0.7717591072),
    ],
)
def test_published_figures(run, options, published, computed, frequency):
    (row,) = run.rows(f"peek {options}")
    assert round(float(row["units_per_100"]), 3) == published
    assert float(row["units_per_100"]) == pytest.approx(computed, abs=5e-9)
    assert float(row["bet_frequency"]) == pytest.approx(frequency, abs=5e-11)


def test_cases_say_what_to_back(run):
    rows = run.rows("peek --see 1 --show cases")
    assert [row["card_1"] for row in rows if row["bet"] == "player"] == list("6789")
    assert {row["bet"] for row in rows} == {"player", "banker"}


def test_a_bettor_who_never_gains_sits_out(run):
    (row,) = run.rows("peek --see 1 --bet tie")
    assert (row["units_per_100_exact"], row["average_edge"]) == ("0", "")
    assert "always sits out" in run("peek --see 1 --bet tie")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "--see"),
        ("--see ''", "takes the positions"),
        ("--see 0", "from 1 to 6"),
        ("--see 5 --counts T=5", "at least 6"),
        ("--see 6 --rules examples/seven-up.toml", "from 1 to 5"),
        ("--see 1,1", "twice"),
        ("--see 4-7", "from 1 to 6"),
        ("--see 1-6", "1,000,000 cases"),
        ("--see 1 --group 6-9", "or a range"),
        ("--see 1 --group K", "by value alone"),
        ("--see 1 --group 9h", "by value alone"),
        ("--see 1 --group ''", "list its values"),
        ("--see 1 --group T --tens rank", "by value alone"),
        ("--see 1 --group '8 9' --group '7 8'", "8 is in another group"),
        ("--see 1 --bet player-pair", "depends on ranks"),
    ],
)
def test_refusals(run, options, words):
    assert words in run.refusal(f"peek {options}")


def test_bare_values_are_not_taken_for_groups():
    with pytest.raises(BaccaratError, match="as a list"):
        peek(1, groups=[6, 7, 8, 9])
