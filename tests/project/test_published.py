"""Figures that others have published. Each decimal must hold to its last digit."""

import re
from fractions import Fraction
from itertools import product
from math import perm

import pytest

from baccarat_exact import Shoe, catalogue, odds, outcomes, paytable, read_bets, read_rules, removal
from support.samples import ROOT, figures

PUBLISHED = figures("published")


def about(subject, quantity=""):
    rows = [
        row
        for row in PUBLISHED
        if re.match(subject, row["subject"]) and re.fullmatch(quantity or ".*", row["quantity"])
    ]
    assert rows
    return rows


def agrees(number, text):
    places = len(text.rstrip("%").partition(".")[2])
    scaled = Fraction(number) * (100 if text.endswith("%") else 1)
    return abs(scaled - Fraction(text.rstrip("%"))) <= Fraction(1, 2 * 10**places)


def test_wizard_of_odds_eight_decks():
    found = {name: chance.combinations for name, chance in outcomes().items()}
    assert found == {"banker": 2292252566437888, "player": 2230518282592256, "tie": 475627426473216}
    assert sum(found.values()) == 4998398275503360
    assert odds()["banker"].ev == Fraction(-114753351728, 10847218479825)


def test_wizard_of_odds_one_to_twelve_decks():
    for row in about("Round outcome", r"\w+: \w+( wins)?"):
        found = outcomes(Shoe.of_decks(row["decks"]))
        measure, name = row["quantity"].lower().removesuffix(" wins").split(": ")
        chances = found.values() if name == "all" else [found[name]]
        assert agrees(sum(getattr(chance, measure) for chance in chances), row["figure"]), row


@pytest.mark.parametrize("opening", range(10))
def test_wizard_of_odds_given_players_opening_total(opening):
    counts, chances, all_pairs = (
        Shoe.of_decks(8).values,
        dict.fromkeys(("player", "banker", "tie"), 0),
        0,
    )
    for first, second in product(range(10), repeat=2):
        if (first + second) % 10 == opening:
            pairs = counts[first] * (counts[second] - (first == second))
            all_pairs += pairs
            for name, found in odds(player=[first, second]).items():
                chances[name] += pairs * found.win
    for row in about("Round outcome", f".* total {opening}"):
        assert agrees(chances[row["quantity"].split()[1].lower()] / all_pairs, row["figure"]), row


@pytest.mark.parametrize("row", figures("bets"), ids=lambda row: row["bet"])
def test_catalogue_edges(row):
    ev = odds(bets=row["bet"])[row["bet"]].ev
    assert ev == Fraction(row["computed_ev"])
    assert agrees(ev, row["published_ev"])


def test_the_catalogue_has_just_those_bets():
    assert list(catalogue()) == [row["bet"] for row in figures("bets")]


SUBJECTS = {
    "No-commission": ("banker-no-commission", ["win on 6", "other win"]),
    "Dragon 7": ("dragon-7", ["win"]),
    "7 Up Player": ("seven-up-player", ["win on 7", "win not on 7", "tie", "loss"]),
    "7 Up Banker": ("seven-up-banker", []),
    **{
        f"Dragon Bonus {side}": (
            f"dragon-bonus-{side.lower()}",
            [
                "natural win",
                "natural tie",
                *(f"non-natural win by {n}" for n in range(9, 3, -1)),
                "loss",
            ],
        )
        for side in ("Player", "Banker")
    },
}


@pytest.mark.parametrize("subject", SUBJECTS)
def test_return_tables(subject):
    name, events = SUBJECTS[subject]
    bet = (catalogue() | read_bets(ROOT / "examples/seven-up-bets.toml"))[name]
    house = {"rules": read_rules(ROOT / "examples/seven-up.toml")} if "7 Up" in subject else {}
    for row in about(subject):
        shoe = Shoe.of_decks(row["decks"])
        found, lines = odds(shoe, bet, **house)[name], paytable(bet, shoe, **house)
        measure, _, event = row["quantity"].partition(": ")
        whole = {
            "expected value": found.ev,
            "house edge": found.house_edge,
            "standard deviation": found.sd,
        }
        number = getattr(lines[events.index(event)], measure) if event else whole[measure]
        assert agrees(number, row["figure"]), row
        assert sum(line.combinations for line in lines) == perm(shoe.size, 5 if house else 6)


def test_wizard_of_odds_effects_of_removal_for_lucky_6():
    effects = removal(catalogue()["lucky-6"].paying(23, line=1))
    for row in about("EOR Lucky 6"):
        assert agrees(effects["TA23456789"[int(row["quantity"][-1])]], row["figure"]), row
