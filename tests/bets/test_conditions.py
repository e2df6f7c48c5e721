"""Conditions on values, ranks and suits, against a plain dealer."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import (
    BaccaratError,
    Shoe,
    catalogue,
    compile_bets,
    definition,
    formula,
    odds,
    parse_bets,
    parse_rules,
    paytable,
    read_bets,
)
from baccarat_exact.bets import weighing
from support import oracle
from support.random_bets import bet_on, conditions, shoes
from support.samples import ROOT


def deals(bet, shoe, **options):
    return [row.combinations for row in paytable(bet, shoe, **options)]


def chances(bet, shoe, **options):
    return [row.probability for row in paytable(bet, shoe, **options)]


def shares(counts):
    return [Fraction(count, sum(counts)) for count in counts]


@settings(max_examples=15)
@given(shoes)
def test_every_catalogue_bet_equals_brute_force(cards):
    expected, shoe = (
        oracle.line_deals(catalogue().values(), oracle.coups(cards)),
        Shoe.of_cards(cards),
    )
    assert {name: deals(name, shoe) for name in expected} == expected


@settings(max_examples=50)
@given(shoes, st.lists(conditions, min_size=1, max_size=3))
def test_random_conditions_equal_brute_force(cards, whens):
    bet = bet_on(*whens)
    assert deals(bet, Shoe.of_cards(cards)) == oracle.line_deals([bet], oracle.coups(cards))["own"]


@settings(max_examples=25)
@given(shoes, conditions, st.sampled_from(["7H", "KS"]))
def test_a_printed_card_equals_brute_force(cards, when, printed):
    bet, rules = bet_on(when), parse_rules(f"player.first_card = '{printed}'")
    expected = oracle.line_deals([bet], oracle.coups(cards, printed=[printed]))["own"]
    assert deals(bet, Shoe.of_cards(cards), rules=rules) == expected


@pytest.mark.parametrize(
    "bet",
    ["either-pair", "perfect-pair", "lucky-match", bet_on("most(color) >= 4", "player.suited")],
)
def test_partly_known_removals_are_averaged_over(bet):
    cards = ["KS", "KS", "KH", "QS", "QH", "TD", "5H", "5S", "3H"]
    bet, dealt = catalogue().get(bet, bet), Counter()
    for king, ten in permutations(range(6), 2):
        if cards[king][0] == "K":
            dealt += oracle.coups([card for at, card in enumerate(cards) if at not in (king, ten)])
    shoe = Shoe.of_cards(cards).remove("0 K")
    assert chances(bet, shoe) == shares(oracle.line_deals([bet], dealt)[bet.name])
    assert set(deals(bet, shoe)) == {None}
    assert None not in deals("banker", shoe)


@settings(max_examples=50)
@given(shoes, conditions, st.integers(0, 3), st.integers(0, 3), st.booleans())
def test_mid_coup_odds_equal_brute_force(cards, when, to_player, to_banker, with_suits):
    def seen(hand):
        return [card if with_suits else card[0] for card in hand]

    player, banker = seen(cards[:to_player]), seen(cards[3 : 3 + to_banker])
    fitting = {
        hands: count
        for hands, count in oracle.coups(cards).items()
        if seen(hands[0][:to_player]) == player and seen(hands[1][:to_banker]) == banker
    }
    bet, shoe = bet_on(when), Shoe.of_cards(cards)
    if fitting:
        expected = shares(oracle.line_deals([bet], fitting)["own"])
        assert chances(bet, shoe, player=player, banker=banker) == expected
    else:
        with pytest.raises(BaccaratError, match="no deal fits"):
            odds(shoe, bet, player=player, banker=banker)


def test_either_pair_when_ranks_are_down_to_one_card():
    counts = dict(zip(oracle.RANKS, [3, 1, 2, 1, 4, 2, 1, 0, 3, 2, 1, 2, 4], strict=True))
    assert odds(Shoe.of_counts(counts), "either-pair")["either-pair"].win == Fraction(1957, 14950)


def test_a_bet_needs_only_the_detail_that_it_asks_about():
    by_value = Shoe.of_counts("7=8,T=16")
    assert deals(bet_on("player.cards[0].rank == '7'"), by_value)[0] > 0
    with pytest.raises(BaccaratError, match="player-pair needs ranks"):
        odds(by_value, "player-pair")
    with pytest.raises(BaccaratError, match="suit of the printed 7"):
        odds(bets="perfect-pair", rules=parse_rules("player.first_card = 7"))


def test_the_suits_of_four_cards_are_counted_and_too_many_refused(monkeypatch):
    monkeypatch.setattr(weighing, "MAX_OPEN_COUPS", 100)
    six = [
        f"{hand}.cards[{index}].color == 'red'"
        for index in range(3)
        for hand in ("player", "banker")
    ]
    assert chances(bet_on(" and ".join(six[:4])), Shoe.of_decks("inf"))[0] == Fraction(1, 16)
    with pytest.raises(BaccaratError, match="too general"):
        odds(Shoe.of_decks(1).remove("A=4 2=4 3=4 4=4"), bet_on(" and ".join(six)))


@pytest.mark.parametrize(
    ("when", "cards"),
    [
        ("player.most(suit) == 3 and banker.most(suit) == 3", "AH 2H KH QS 2S 3S 3H KS"),
        ("player.straight == 3 or banker.straight == 3", "AH 2H 3S KH QS JS AS TD"),
        ("straight >= 5", "AH 2H 3S 4H 5S KS QS 6D"),
        ("straight == 2 and player.count(card.color == 'red') == 2", "KH AH 2S KD QS 5S 5H 5D"),
        ("opening.straight == 3 and banker.most(suit) == 2", "KH AH 2S 3D QS JS 5H"),
        ("opening.most(color) == 3 and most(rank) == 2 and player.pair", "KH KD 2S 2H QS 3S 5H"),
        (
            "opening.count(card.rank >= 'J') == 2 and banker.cards[2].rank < 'Q'",
            "KH TD JS QH 2S AS 3H",
        ),
    ],
)
def test_straights_and_patterns_in_a_hand_equal_brute_force(when, cards):
    bet = bet_on(when)
    expected = oracle.line_deals([bet], oracle.coups(cards.split()))["own"]
    assert deals(bet, Shoe.of_cards(cards)) == expected
    assert all(expected)


def test_the_ace_is_high_or_low_but_a_straight_does_not_turn_the_corner():
    assert chances(bet_on("straight == 3"), Shoe.of_counts("K=2,A=2,2=2"))[0] == 0
    for counts in ("Q=2,K=2,A=2", "A=2,2=2,3=2"):
        assert chances(bet_on("straight == 3"), Shoe.of_counts(counts))[0] > 0


def test_lucky_nines_and_dragon_tiger_take_a_line_for_each_prize():
    (nines,), (dragon,) = (
        read_bets(ROOT / "examples" / f"{name}.toml").values()
        for name in ("lucky-nines", "dragon-tiger")
    )
    assert chances(nines, 8)[2] == Fraction(comb(32, 2) * comb(384, 2), comb(416, 4))
    assert odds(bets=dragon)["dragon"].ev == Fraction(-31, 830)  # from the Wizard of Odds
    cards = ["9D", "9D", "9H", "9S", "KS", "QH", "3H"]
    expected = oracle.line_deals([nines, dragon], oracle.coups(cards))
    ready = compile_bets([nines, dragon]).ways_of_each([Shoe.of_cards(cards)])
    assert list(map(list, next(ready))) == list(expected.values())


def test_a_definition_reads_back_as_the_same_bet():
    for name, bet in catalogue().items():
        assert parse_bets(definition(bet)) == {name: bet}


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("banker.totl == 6", "no 'totl'; did you mean 'total'"),
        ("bankr.wins", "'bankr'; did you mean 'banker'"),
        ("total == 6", "did you mean 'player.total'"),
        ("banker.total = 6", "did you mean '=='"),
        ("banker.total", "a number where a test is needed"),
        ("banker.cards[3].value == 1", "is no card"),
        ("banker.cards[0].rank == 'X'", "is not a rank"),
        ("banker.cards[0].suit == red", "in quotes"),
        ("banker.cards[0].suit > 'H'", "has no order"),
        ("opening == 5", "player.opening for a two-card total"),
        ("opening.total == 5", "a pattern like opening.most"),
        ("banker.cards[0].value == 'K'", "where a number is needed"),
        ("margin % player.total == 0", "cannot follow %"),
        ("margin * 2 == 4", "not part of a condition"),
        ("__import__('os').system('true')", "not part of a condition"),
        ("mots(rank) == 2", "did you mean 'most'"),
        ("player.flush", r"player.most\(suit\) == 3"),
        ("flush", r"player.most\(suit\) == 3"),
        ("player.straight", "length of a run"),
        ("most(suit, player) == 3", "for one hand"),
        ("player.most == 2", "write it like player.most"),
        ("tie.most(suit) == 2", "where a hand is needed"),
        ("count(tie) == 2", "cannot stand inside count"),
        ("not " * 100 + "tie", "nests too deeply"),
        ("(" * 300 + "tie" + ")" * 300, "nests too deeply"),
        ("tie or " * 2000 + "tie", "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_the_bet_the_line_and_the_word(when, words):
    text = (
        f'[[bet]]\nname="x"\n[[bet.line]]\nwhen="tie"\npays=1\n[[bet.line]]\nwhen="{when}"\npays=2'
    )
    with pytest.raises(BaccaratError, match=f"^bet 'x', line 2: .*{words}"):
        parse_bets(text)


@pytest.mark.parametrize(
    ("parse", "text", "words"),
    [
        (parse_bets, "format = 4", "format '4' is not known"),
        (parse_bets, "[[bet]]\nname='x'\ntitel='y'", "use one of name, title"),
        (parse_bets, "[[bet]]\nname='x'", r"no \[\[bet.line\]\]"),
        (
            parse_bets,
            "[[bet]]\nname='x'\n[[bet.line]]\nwhen='tie'\npays=1e999999999",
            "out of range",
        ),
        (parse_bets, "a=" + "[" * 5000, "nests too deeply"),
        (parse_bets, "a" + ".a" * 50_000 + "=1", "100 dotted parts"),
        (parse_rules, "[player]\ndraws_on=[8]", "'8' is not a total"),
        (parse_rules, "[banker.draws_against]\n6=[10]", "a ten is 0"),
        (parse_rules, "[player]\ndraw_on=[1]", "use one of draws_on"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_faulty_file_is_refused(parse, text, words):
    with pytest.raises(BaccaratError, match=words):
        parse(text)


def test_a_decimal_payout_is_read_exactly():
    (bet,) = parse_bets("[[bet]]\nname='x'\n[[bet.line]]\nwhen='tie'\npays=0.95").values()
    assert bet.lines[0].pays == Fraction(19, 20)


def test_a_formula_keeps_a_symbol_and_knows_its_limit():
    bet = catalogue()["banker"]
    commission, pays = (formula(bet, symbol=symbol) for symbol in ("commission", "pays"))
    cheaper = odds(Shoe.of_decks(11), bet.with_commission("4%"))["banker"].ev
    assert commission.ev.subs({"d": 11, "c": sympy.Rational(1, 25)}) == cheaper
    assert pays.limit.subs("x", 1) == odds(Shoe.of_decks("inf"))["banker"].ev
