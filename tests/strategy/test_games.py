"""Chemin de fer and banque."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import factorial, prod

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy.utilities.iterables import multiset_permutations

from baccarat_exact import BaccaratError, Shoe, banque, chemin, odds
from baccarat_exact.strategy.banque import banque_game
from baccarat_exact.strategy.checker import ProofError, check_equilibrium, check_nash
from baccarat_exact.strategy.chemin import chemin_game
from baccarat_exact.strategy.solver import Solver
from support import oracle
from support.samples import figures

VALUES = "0A23456789"
FIVES = [{"0", "5"}, {"A", "4"}, {"2", "3"}, {"6", "9"}, {"7", "8"}]


def label(row):
    return " ".join(list(row.values())[:5])


@pytest.mark.parametrize("row", figures("chemin"), ids=label)
def test_chemin_values(row):
    keys = ("model", "banker_rule", "commission", "commission_on")
    found = chemin(Shoe.of_decks(row["decks"]), **{key: row[key] for key in keys})
    for key in ("player_ev", "banker_ev", "draw_on_five"):
        assert not row[key] or getattr(found, key) == Fraction(row[key])


@pytest.mark.parametrize("row", figures("banque"), ids=label)
def test_banque_values(row):
    play = {"draw_on_five": "1,1"} if "reply" in row["solution"] else {"solution": row["solution"]}
    keys = ("model", "natural_rule", "split")
    found = banque(Shoe.of_decks(row["decks"]), **{key: row[key] for key in keys}, **play)
    assert sympy.sympify(str(found.players_ev)) == sympy.sympify(row["players_ev"])
    assert sum(found.results.values()) == 1


def test_chemin_by_the_tableau_is_punto_banco():
    shoe = Shoe.of_decks(6).remove("5=9 K=4 8")
    found = chemin(shoe, banker_rule="tableau", draw_on_five=1, commission="5%")
    assert (found.player_ev, found.banker_ev) == (odds(shoe)["player"].ev, odds(shoe)["banker"].ev)


def test_a_habit_costs_player():
    best, timid = chemin(commission=0), chemin(commission=0, draw_on_five=0)
    assert timid.habit_cost == best.player_ev - timid.player_ev > 0
    assert chemin(commission=0, draw_on_five=best.draw_on_five).habit_cost == 0


def test_the_two_readings_of_a_cheval():
    found = banque()
    assert found.cheval_ev == found.players_ev == found.first_ev
    assert round(100 * float(found.cheval_half_win_ev), 1) == 11.7


@pytest.mark.parametrize(
    ("stakes", "covered", "plays"),
    [
        ("200,500,400", [200, 500, 300], 1),
        ("900,banco,banco", [0, 1000, 0], 1),
        ("300, 300", [300, 300], 0),
        ("600,900,5", [600, 400, 0], 0),
    ],
)
def test_covering_the_bank(stakes, covered, plays):
    found = chemin(bank=1000, stakes=stakes)
    assert [seat.covered for seat in found.seats] == covered
    assert [at for at, seat in enumerate(found.seats) if seat.plays] == [plays]


def test_two_stakes_that_could_be_one_amount_are_refused(run):
    refusal = run.refusal("chemin --bank 1000 --stakes 300,300")
    assert 'write 300300 for one, or "300, 300" for a list' in refusal


@pytest.mark.parametrize("commission_on", ["banker", "winner"])
def test_each_seat_gains_what_a_plain_dealer_pays_it(commission_on):
    cards = "A4T5683"
    found = chemin(
        Shoe.of_cards(list(cards)),
        commission="10%",
        commission_on=commission_on,
        draw_on_five=0,
        bank=1000,
        stakes="200,500,400",
    )
    draws = {(each.total, each.sees[0]): each.draws for each in found.banker_strategy}
    dealt = oracle.coups(
        cards,
        player_draws=lambda total: total < 5,
        banker_draws=lambda total, third: draws[total, "stood" if third is None else str(third)],
    )
    for seat, chips in zip(found.seats, (200, 500, 300), strict=True):
        purse = 0
        for (player, banker), deals in dealt.items():
            if oracle.total(player) > oracle.total(banker):
                purse += deals * (chips - chips // 10 if commission_on == "winner" else chips)
            elif oracle.total(player) < oracle.total(banker):
                purse -= deals * chips
        assert seat.ev == Fraction(purse, dealt.total()) != 0


def test_a_solution_states_its_assumptions():
    found = chemin(1, commission=0.05, commission_on="winner", draw_on_five="1/2")
    assert found.assumptions["commission"] == "5% of either side's wins"
    assert found.assumptions["solution"] == "best reply to drawing on 5 with chance 0.5"


def lives(size, cover, wins_to_go, game, keeps):
    """Each way that a bank can go, as its chance, what is withdrawn and its decided coups."""
    if size == 0 or wins_to_go == 0:
        return [(1, size, 0)]
    stake = min(size, cover or size)
    won = lives(size + stake * keeps, cover, wins_to_go - 1, game, keeps)
    lost = lives(size - stake, cover, wins_to_go, game, keeps)
    return [
        (first / (1 - game.tie) * chance, left, coups + 1)
        for first, rest in ((game.banker_wins, won), (game.player_wins, lost))
        for chance, left, coups in rest
    ]


@pytest.mark.parametrize(
    ("bank", "cover", "wins", "percent"),
    [("1000", None, 3, "2.5"), ("1000", 400, 4, "5"), ("2.5", 1, 3, "0"), ("7", 20, 4, "100")],
)
def test_the_life_of_a_bank_equals_a_plain_enumeration(bank, cover, wins, percent):
    found = chemin("inf", commission=f"{percent}%", bank=bank, cover=cover, withdraw_after=wins)
    every = lives(Fraction(bank), cover, wins, found, 1 - Fraction(percent) / 100)
    assert sum(chance for chance, _, _ in every) == 1
    assert found.bank_survives == sum(chance for chance, left, _ in every if left)
    assert found.bank_ev == sum(chance * left for chance, left, _ in every) - Fraction(bank)
    assert found.bank_coups * (1 - found.tie) == sum(chance * coups for chance, _, coups in every)


def test_a_bank_that_always_covers_gains_its_edge_on_each_coup(run):
    (row,) = run.rows(
        "chemin --decks inf --bank 1000 --cover 100 --withdraw-after 5 --commission 0"
    )
    ev, coups, edge = (
        Fraction(row[f"{key}_exact"]) for key in ("bank_ev", "bank_coups", "banker_ev")
    )
    assert ev == 100 * coups * edge


def test_a_bank_that_cannot_be_followed_is_refused(monkeypatch):
    with pytest.raises(BaccaratError, match="never ends"):
        chemin("T=9", bank=10, withdraw_after=1)
    monkeypatch.setattr("baccarat_exact.strategy.bank.MAX_STEPS", 100)
    with pytest.raises(BaccaratError, match="lower `withdraw_after`"):
        chemin("inf", bank=10, cover=3, withdraw_after=20)


def dealt_by_hand(cards, plan, action):
    """The deals by Banker's case and the results. `plan` says of each hand when it draws on 5."""
    found, same = Counter(), prod(map(factorial, Counter(cards).values()))
    for order in multiset_permutations(cards):
        shoe = iter(order)
        banker, *hands = ([next(shoe), next(shoe)] for _ in range(len(plan) + 1))
        opening, sees = tuple(sorted(map(oracle.value, banker))), []
        for hand, draws_on_five in zip(hands, plan, strict=True):
            total = oracle.total(hand)
            if oracle.total(banker) < 8 and (total < 5 or (total == 5 and draws_on_five(hand))):
                hand.append(next(shoe))
            sees.append(oracle.value(hand[2]) if hand[2:] else 11 if total >= 8 else 10)
        is_over = oracle.total(banker) >= 8 or set(sees) == {11}
        final = oracle.total(banker + [next(shoe)] * (action and not is_over))
        gaps = [
            1 if not is_over and sight == 11 else oracle.total(hand) - final
            for hand, sight in zip(hands, sees, strict=True)
        ]
        results = tuple(0 if gap > 0 else 1 if gap == 0 else 2 for gap in gaps)
        found[None if is_over else (opening, tuple(sees)), results] += same
    return found


def counted(game, plan, action, hands):
    cases = [(case.cards, case.sees) for case in game.deals.cases]
    by_case = zip(
        [None, *cases], [game.deals.settled[plan], *game.deals.ways[:, action, plan]], strict=True
    )
    return {
        (case, results): ways
        for case, row in by_case
        for results, ways in zip(product(range(3), repeat=hands), row, strict=True)
        if ways
    }


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from(VALUES), min_size=6, max_size=6), st.integers(0, 31), st.integers(0, 1)
)
def test_chemin_counts_equal_brute_force(cards, plan, action):
    game = chemin_game(Shoe.of_cards(cards), "both-cards", "free", Fraction(1), Fraction(1))
    habit = [lambda hand: f"{plan:05b}"[FIVES.index(set(hand))] == "1"]
    assert counted(game, plan, action, 1) == dealt_by_hand(cards, habit, action)


@settings(max_examples=3)
@given(st.lists(st.sampled_from(VALUES), min_size=2, max_size=2), st.integers(0, 3))
def test_banque_counts_equal_brute_force(others, plan):
    cards = [*"0005544", *others]
    game = banque_game(Shoe.of_cards(cards), "banker-cards", "free", Fraction(1, 2))
    habits = [lambda _: plan // 2, lambda _: plan % 2]
    for action in (0, 1):
        assert counted(game, plan, action, 2) == dealt_by_hand(cards, habits, action)


odd_shoes = (
    st.lists(st.sampled_from([0, 0, 1, 2, 3, 9]), min_size=10, max_size=10)
    .filter(lambda counts: sum(counts) >= 9)
    .map(lambda counts: Shoe.of_counts(dict(enumerate(counts))))
)


@settings(max_examples=15)
@given(
    odd_shoes,
    st.sampled_from(["totals", "banker-cards", "both-cards"]),
    st.sampled_from(["0%", "5%", "100%"]),
)
def test_chemin_is_solved_and_proven_on_odd_shoes(shoe, model, commission):
    found = chemin(shoe, model=model, commission=commission, commission_on="winner")
    assert found.player_wins + found.tie + found.banker_wins == 1
    assert found.house_ev == Fraction(commission[:-1]) / 100 * (1 - found.tie)


@settings(max_examples=3)
@given(odd_shoes)
def test_sharing_a_coin_never_hurts_the_players(shoe):
    assert banque(shoe).players_ev >= banque(shoe, solution="nash").players_ev


@pytest.mark.parametrize("counts", ["T=9", "4=30", "2=9,4=9,6=9"])
def test_shoes_with_no_choice_for_the_players(counts):
    shoe = Shoe.of_counts(counts)
    assert chemin(shoe, draw_on_five=0).habit_cost == 0
    assert banque(shoe).players_ev == banque(shoe, solution="nash").players_ev


def test_huge_shoes_are_near_the_infinite_one():
    huge, infinite = (chemin(Shoe.of_decks(decks)).player_ev for decks in (10**6, "inf"))
    assert 0 < abs(huge - infinite) < Fraction(1, 10**7)


def test_too_few_cards_are_refused():
    with pytest.raises(BaccaratError, match="at least 6"):
        chemin(Shoe.of_counts("5=5"))
    with pytest.raises(BaccaratError, match="at least 9"):
        banque(Shoe.of_counts("5=8"))


def test_the_checker_fails_a_nudged_strategy():
    game = chemin_game(Shoe.of_decks(6), "totals", "free", Fraction(39, 40), Fraction(1))
    mix, draws = Solver(game).equilibrium()
    check_equilibrium(game, mix, draws)
    nudge = Fraction(1, 10**40)
    with pytest.raises(ProofError, match="Banker gains"):
        check_equilibrium(game, [mix[0] + nudge, mix[1] - nudge], draws)
    mixed = next(at for at, chance in enumerate(draws) if 0 < chance < 1)
    for case, words in ((mixed, "a Player gains"), (0, "Banker gains")):
        nudged = draws.copy()
        nudged[case] -= nudge
        with pytest.raises(ProofError, match=words):
            check_equilibrium(game, mix, nudged)


def test_the_checker_fails_a_nudged_nash_equilibrium():
    game = banque_game(Shoe.of_decks("inf"), "totals", "free", Fraction(1, 2))
    chance, draws = Solver(game).symmetric_nash()
    check_nash(game, chance, draws)
    with pytest.raises(ProofError):
        check_nash(game, chance + Fraction(1, 10**40), draws)


def test_stakes_are_read_as_money():
    assert chemin(1, bank="$5,000", stakes="1.5k banco").seats[1].covered == 5000
    with pytest.raises(BaccaratError, match="one number or two"):
        chemin(1, bank=5000, stakes="1,500")
