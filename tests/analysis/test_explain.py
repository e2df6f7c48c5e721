"""These tests check each share of Banker's lead, and the sentences about it."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import BaccaratError, Rules, Shoe, explain
from support import oracle

SIX_CARDS = "--counts T=3,5=3"

totals = st.frozensets(st.integers(0, 7))
house_rules = st.builds(
    Rules,
    player_draws_on=totals,
    banker_draws_on=totals,
    banker_draws_against=st.tuples(*[st.frozensets(st.integers(0, 9))] * 8),
    player_first_card=st.none() | st.sampled_from("47K"),
    banker_first_card=st.none() | st.sampled_from("479"),
)
small_shoes = st.lists(st.sampled_from("A23456789TK"), min_size=6, max_size=6)


def dealt(cards, rules, banker_draws):
    printed = [str(card or "") for card in (rules.player_first_card, rules.banker_first_card)]
    found = Counter()
    for order in permutations(cards, printed.count("") + 4):
        rest = iter(order)
        first_two = [card or next(rest) for card in printed]
        found[oracle.play([*first_two, *rest], rules.player_draws, banker_draws)] += 1
    return found


def lead(coups):
    gaps = {hands: oracle.total(hands[1]) - oracle.total(hands[0]) for hands in coups}
    ahead = sum(deals * ((gaps[hands] > 0) - (gaps[hands] < 0)) for hands, deals in coups.items())
    return Fraction(ahead, coups.total()) if coups else None


def by_position(coups):
    found = {}
    for (player, banker), deals in coups.items():
        if max(oracle.total(player[:2]), oracle.total(banker[:2])) < 8:
            position = oracle.total(banker[:2]), oracle.value(player[2]) if player[2:] else None
            found.setdefault(position, Counter())[player, banker] = deals
    return found


@given(small_shoes, st.just(Rules()) | house_rules)
@settings(max_examples=30)
def test_every_figure_agrees_with_the_plain_dealer(cards, rules):
    found = explain(Shoe.of_cards(cards), rules=rules)
    real = dealt(cards, rules, rules.banker_draws)
    like_player = dealt(cards, rules, lambda total, _: rules.player_draws(total))
    assert (found.lead, found.head_start) == (lead(real), lead(like_player))
    assert sum(Fraction(row["gain_exact"]) for row in found.rows()) == lead(real)

    drawing, standing = (by_position(dealt(cards, rules, lambda *_, d=d: d)) for d in (True, False))
    his_rule, players_rule = by_position(real), by_position(like_player)
    assert len(found.positions) == 88
    for each in found.positions:
        at = each.banker_total, each.player_third
        assert each.reached == Fraction(his_rule.get(at, Counter()).total(), real.total())
        assert (each.if_draws, each.if_stands) == (
            lead(drawing.get(at, {})),
            lead(standing.get(at, {})),
        )
        difference = lead(his_rule[at]) - lead(players_rule[at]) if at in his_rule else 0
        assert each.gain == each.reached * difference

    by_values = Counter()
    for hands, deals in real.items():
        by_values[tuple(tuple(map(oracle.value, hand)) for hand in hands)] += deals
    assert by_values == {
        tuple(tuple(card.value for card in hand) for hand in hands): deals
        for hands, deals in found.deals().items()
    }

    words = " ".join(str(found).split())
    verdict = (
        "Banker leads" if found.lead > 0 else "Player leads" if found.lead else "neither leads"
    )
    assert f"so {verdict}" in words
    assert ("each hand would win" in words) == (found.head_start == 0)


def test_eight_decks_give_the_independent_figures(run):
    """These were computed by an independent exact program."""
    rows = run.rows("explain")
    gains = {
        (row["banker_total"], row["player_third"]): Fraction(row["gain_exact"]) for row in rows
    }
    assert (len(gains), sum(gains.values())) == (13, Fraction(241149546272, 19524993263685))
    assert round(gains["5", "0"] * 10**8) == 565348 == round(max(gains.values()) * 10**8)
    assert {at: round(gain * 10**8) for at, gain in gains.items() if gain < 0} == {("4", "1"): -842}
    assert "each hand would win 45.3112%" in run("explain")


def test_two_rules_are_not_his_best_play(run):
    rows = run.rows("explain --show choices")
    wrong = [
        (row["banker_total"], row["player_third"]) for row in rows if row["best"] != row["rule"]
    ]
    assert (len(rows), wrong) == (88, [("4", "1"), ("6", "")])
    assert run("explain --show choices").count("draw *") == 2


def test_the_six_card_shoe_has_twenty_coups(run):
    rows = run.rows(f"explain --show deals {SIX_CARDS}")
    assert Counter(row["winner"] for row in rows) == {"banker": 10, "player": 6, "tie": 4}
    assert {(row["combinations"], row["probability_exact"]) for row in rows} == {("36", "1/20")}


@pytest.mark.parametrize(
    ("shoe", "rules", "sentence"),
    [
        ("T=6", Rules(), "so neither leads."),
        ("T=6", Rules(), "No departure gains anything."),
        ("T=6", Rules(), "leaves out the 13 that cannot occur"),
        (
            8,
            Rules(banker_draws_against=[range(10)] * 6 + [[]] * 2),
            "does draw just as Player does",
        ),
        (8, Rules(banker_draws_on=[], banker_draws_against=[[]] * 8), "so Player leads by"),
        (8, Rules(player_first_card="7"), "because a printed card makes the hands differ"),
        ("inf", Rules(), "The only loss comes from standing on 4 against an ace."),
    ],
)
def test_the_sentences_fit_the_case(shoe, rules, sentence):
    assert sentence in " ".join(str(explain(shoe, rules=rules)).split())


@pytest.mark.parametrize("shoe", ["", "--decks inf", "--counts A=3,2=3,3=3,4=3,5=3"])
def test_too_many_coups_are_refused(run, shoe):
    assert SIX_CARDS in run.refusal(f"explain --show deals {shoe}")


def test_an_unknown_table_is_refused():
    with pytest.raises(BaccaratError, match="did you mean 'choices'"):
        explain().rows("choice")
