"""Runs, against a listing of every short sequence of results."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from math import prod

import pytest

from baccarat_exact import BaccaratError, Shoe, outcomes, parse_rules, streaks
from baccarat_exact.sessions.streaks import chain
from baccarat_exact.sessions.streaks.logged import logged_streaks
from baccarat_exact.sessions.streaks.second_coup import second_coup
from support import oracle

FIELDS = ("banker", "player", "either", "banker_expected", "player_expected")
SHOES = [Shoe.of_decks(8), Shoe.of_counts("T=9,9=1"), Shoe.of_counts("T=6")]


def every_sequence(shoe, coups, ties):
    """Each sequence's chance, and its runs as (side, length)."""
    chances = {name[0]: each.probability for name, each in outcomes(shoe).items()}
    for results in product("bpt", repeat=coups):
        counted = [each for each in results if each != "t" or ties == "break"]
        runs = [(side, len(list(run))) for side, run in groupby(counted) if side != "t"]
        yield prod(map(chances.get, results)), runs


@pytest.mark.parametrize("ties", ["skip", "break"])
@pytest.mark.parametrize("shoe", SHOES, ids=str)
def test_runs_agree_with_a_listing_of_every_sequence(shoe, ties):
    for coups in (1, 2, 6):
        sequences = list(every_sequence(shoe, coups, ties))
        rows = streaks(shoe, coups=coups, ties=ties).by_length
        assert list(rows) == list(range(1, coups + 1))
        for length, row in rows.items():
            expected = Counter()
            for chance, runs in sequences:
                banker, player = (sum(s == side and n >= length for s, n in runs) for side in "bp")
                values = (banker > 0, player > 0, banker + player > 0, banker, player)
                expected.update({name: chance * n for name, n in zip(FIELDS, values, strict=True)})
            assert [getattr(row, name) for name in FIELDS] == [expected[name] for name in FIELDS]


@pytest.mark.parametrize(
    ("ties", "figures"),
    [  # from an independent exact program
        ("skip", [0.1350593279, 0.1125383648, 0.2349524063]),
        ("break", [0.07585964588, 0.0626734306, 0.1345581057]),
    ],
)
def test_eight_in_a_row_in_eighty_coups(run, ties, figures):
    (row,) = run.rows(f"streaks --coups 80 --length 8 --ties {ties}")
    assert [float(row[name]) for name in FIELDS[:3]] == pytest.approx(figures, abs=5e-11)
    assert (row["length"], row["method"], float(row["error_bound"])) == ("8", "exact", 0)


@pytest.mark.parametrize(
    ("shoe", "ties"),
    [(SHOES[0], "skip"), (SHOES[0], "break"), (SHOES[2], "skip")],
)
def test_bounded_results_are_within_their_bound_of_the_exact(shoe, ties):
    bounded = streaks(shoe, coups=300, ties=ties)
    assert (bounded.method, bounded.error_bound) == ("bounded", 1e-12)
    for length in (1, 2, 8, 15, 45):
        exact = streaks(shoe, coups=300, length=length, ties=ties).by_length[length]
        for name in FIELDS:
            gap = Fraction(getattr(bounded.by_length[length], name)) - getattr(exact, name)
            assert abs(gap) <= bounded.error_bound


def test_a_long_leap_equals_going_through_every_coup():
    wins, skipped = [Fraction(5, 10), Fraction(4, 10)], Fraction(1, 10)
    with chain.working_precision():
        leap = chain.bounded_chance(
            [*map(chain.as_decimal, wins)], chain.as_decimal(skipped), 6_000, 13
        )
    exact = chain.exact_chance(wins, skipped, 6_000, 13)
    assert 0.5 < exact < 0.9
    assert abs(Fraction(leap) - exact) < chain.ERROR_BOUND


def test_a_billion_coups_hold_runs_as_a_poisson_count_would():
    row = streaks(coups=10**9, length=30).by_length[30]
    assert row.banker == pytest.approx(1 - 2.718281828459045**-row.banker_expected, abs=1e-6)


def test_a_rare_run_is_never_shown_as_impossible(run):
    assert "less than 0.0000001%" in run("streaks --coups 5000 --length 200")
    assert re.search(r"Banker +0\.0{10,}[1-9]", run("streaks --length 50"))
    assert re.search(r"Banker +0\.0000% ", run("streaks --coups 5 --length 6"))


def test_every_result_says_what_it_assumes(run):
    assert "exact; coups are taken as independent" in run("streaks --coups 10")
    assert "bounded, to within 1e-12; coups are" in run("streaks --coups 1000 --length 9")


def plain_second_coup(values, after, printed=()):
    """Deals two coups, one card at a time, from a few kinds of card."""

    @cache
    def coups(cards, order=printed):
        try:
            player, banker = oracle.play(order)
        except (StopIteration, RuntimeError):
            return [
                (chance * Fraction(cards.count(card), len(cards)), winner, left)
                for card in set(cards)
                for chance, winner, left in coups(cards.replace(card, "", 1), (*order, card))
            ]
        gap = oracle.total(banker) - oracle.total(player)
        return [(1, "banker" if gap > 0 else "player" if gap < 0 else "tie", cards)]

    first, second = Counter(), Counter()
    for chance, winner, left in coups(values):
        first[left] += chance * (winner == after)
    for left, chance in first.items():
        for then, winner, _ in coups(left):
            second[winner] += chance * then / first.total()
    return dict(second)


@pytest.mark.parametrize("after", ["banker", "player", "tie"])
def test_the_second_coup_agrees_with_the_plain_dealer(after):
    cards = "TTTTT3333666"
    assert second_coup(after, Shoe.of_cards([*cards])).chances == plain_second_coup(cards, after)


def test_the_second_coup_under_other_rules():
    cards, rules = "TTTT333366", parse_rules("player.first_card = 7")
    found = second_coup("player", Shoe.of_cards([*cards]), rules=rules)
    assert found.chances == plain_second_coup(cards, "player", ("7",))


def test_the_second_coup_from_eight_decks(run):
    # From an independent exact program.
    banker, player, _ = run.rows("streaks --after banker")
    assert banker["probability_exact"] == "392748218802991896129947/856413933197607468721800"
    assert (player["outcome"], round(float(player["probability"]), 10)) == ("player", 0.4462466211)
    assert round(float(second_coup("tie").chances["banker"]), 10) == 0.4586030139


def test_an_infinite_shoe_has_no_memory():
    found = second_coup("banker", Shoe.of_decks("inf"))
    assert found.chances == found.unconditional


def test_a_log_is_counted_shoe_by_shoe():
    log = ["BBTBP", "PPB"]
    skipping, breaking = logged_streaks(log), logged_streaks(log, ties="break")
    counts = [
        [(row.banker_runs, row.player_runs) for row in each.by_length.values()]
        for each in (skipping, breaking)
    ]
    assert counts == [[(2, 2), (1, 1), (1, 0), (0, 0)], [(3, 2), (1, 1), (0, 0)]]
    for length, row in skipping.by_length.items():
        apart = [streaks(coups=coups, length=length).by_length[length] for coups in (5, 3)]
        assert row.banker_expected == sum(each.banker_expected for each in apart)
        assert row.player_expected == sum(each.player_expected for each in apart)
    first, one = skipping.shoes[0], streaks(coups=5).by_length[1]
    assert (first.name, first.coups, first.longest_banker, first.runs) == ("1", 5, 3, 2)
    assert first.expected_runs == one.banker_expected + one.player_expected


def test_the_stretches_between_missing_coups_are_expected_apart():
    broken, apart = logged_streaks(["BPB?BBT"]), logged_streaks(["BPB", "BBT"])
    assert broken.by_length == apart.by_length
    (shoe,) = broken.shoes
    assert (shoe.coups, shoe.longest_banker, shoe.runs) == (6, 2, 4)
    assert shoe.expected_runs == sum(each.expected_runs for each in apart.shoes)


def test_a_long_shoe_is_bounded():
    found = logged_streaks(["BBTPP" * 40], length=2)
    exact = streaks(coups=200, length=2).by_length[2].banker_expected
    assert (found.method, found.by_length[2].banker_runs) == ("bounded", 40)
    assert found.by_length[2].banker_expected == pytest.approx(float(exact), rel=found.error_bound)


def test_a_log_that_leaves_out_its_ties_is_compared_with_coups_that_had_a_winner():
    found, wins = logged_streaks(["BBPP" * 20]), outcomes()
    banker = wins["banker"].probability / (1 - wins["tie"].probability)
    # A run starts at the first coup, or after a loss.
    assert found.by_length[1].banker_expected == banker + 79 * banker * (1 - banker)
    assert "Ties: are not in the log" in str(found)
    with pytest.raises(BaccaratError, match="cannot end its runs"):
        logged_streaks(["BBPP" * 20], ties="break")


@pytest.mark.parametrize("log", [[], ["BXP"], ["banker", "tie"], list("BBP")])
def test_a_log_from_python_must_be_shoes_of_results(log):
    with pytest.raises(BaccaratError):
        logged_streaks(log)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--coups 0", "--coups is 0"),
        ("--coups 2000000000", "1,000,000,000"),
        ("--length 0", "--length is 0"),
        ("--length 1001", "1,000"),
        ("--coups 1000000 --length 20 --counts T=20000,9=1", "--coups of at most 5,000"),
        ("--after banker --length 3", "--length"),
        ("--after banker examples/hand-log.csv", "--after"),
        ("--after banker --counts T=11", "two coups can take 12"),
        ("--after banker --counts T=12", "never banker"),
        ("--coups 9 examples/hand-log.csv", "--coups"),
        ("--skip-faults", "FILE"),
        ("--show shoes", "FILE"),
    ],
)
def test_refusals(run, options, words):
    assert words in run.refusal(f"streaks {options}")
