"""Each step of the counting analyses, against plain enumerations on shoes of a few cards."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import comb, log, sqrt

import pytest

from baccarat_exact import (
    BaccaratError,
    Bet,
    Line,
    Rules,
    Shoe,
    catalogue,
    count,
    parse_rules,
    perfect_play,
    rank_bets,
)
from baccarat_exact.bets import polynomials
from baccarat_exact.counting.by_count import coups_by_depth
from baccarat_exact.counting.series import Series
from baccarat_exact.game.procedure import Procedure
from support import oracle


def rules_with(printed):
    return parse_rules(f'player.first_card = "{printed[0]}"') if printed else Rules()


@cache
def payouts(bet, cards, printed=()):
    """The chance of each payout, by the plain dealer. These bets pay no commission."""
    deals = oracle.line_deals([bet], oracle.coups(cards, printed))[bet.name]
    chances = Counter()
    for pays, ways in zip([*(line.pays for line in bet.lines), -1], deals, strict=True):
        chances[pays] += Fraction(ways, sum(deals))
    return chances


def mean(chances, power=1):
    return sum(pays**power * chance for pays, chance in chances.items())


def mixed(distributions):
    total = sum(distributions, Counter())
    return {pays: chance / len(distributions) for pays, chance in total.items()}


def test_a_series_equals_the_same_product_in_python_integers():
    series, plain = Series.constant(-(7**40)), Counter({(0, 0): -(7**40)})
    for power, exponent, added in ((2, 35, 3**90), (-3, 4, -1), (0, 64, 2**32)):
        series = series.times_binomial(power, exponent) + Series.constant(added)
        product = Counter({(0, 0): added})
        for (x, y), coefficient in plain.items():
            for taken in range(exponent + 1):
                product[x + taken, y + taken * power] += coefficient * comb(exponent, taken)
        plain = product
    powers, divisors = range(-15, 75), [5 ** (3 * x) for x in range(110)]
    quotients = series.divided(divisors, powers)
    for x, divisor in enumerate(divisors):
        assert series.row(x, powers) == [plain[x, y] for y in powers]
        exact = [plain[x, y] / divisor for y in powers]
        assert quotients[x].tolist() == pytest.approx(exact, rel=1e-15, abs=0)


@cache
def coup_lengths(cards, printed):
    """The chance that a coup takes each number of cards from this shoe."""
    lengths, held = Counter(), Counter(cards)

    def deal(order, chance):
        if len(order) == 6:
            lengths[sum(map(len, oracle.play(order))) - len(printed)] += chance
            return
        drawn = order[len(printed) :]
        for card, number in held.items():
            if left := number - drawn.count(card):
                deal((*order, card), chance * Fraction(left, len(cards) - len(drawn)))

    deal(printed, 1)
    return lengths


@pytest.mark.parametrize("printed", [(), ("7",)])
@pytest.mark.parametrize("burn", [True, False])
@pytest.mark.parametrize("cut_card", [0, 9, 14, 23])
def test_the_weights_equal_every_way_through_the_shoe(cut_card, burn, printed):
    cards, expected = ("A",) * 7 + ("4",) * 8 + ("K",) * 9, Counter()

    def play(left, face_down, chance):
        expected[left + face_down] += chance
        for length, share in coup_lengths(cards, printed).items():
            if left > cut_card and left - length >= 6 - len(printed):
                play(left - length, face_down, chance * share)

    for first in cards:
        face_down = {"A": 1, "4": 4, "K": 10}[first] if burn else 0
        play(len(cards) - 1 - face_down if burn else len(cards), face_down, Fraction(1, len(cards)))

    game = Shoe.of_cards(cards), rules_with(printed), Procedure(cut_card, burn)
    exact = [expected[unseen] for unseen in range(len(cards) + 1)]
    assert coups_by_depth(*game, Fraction).tolist() == exact
    assert coups_by_depth(*game).tolist() == pytest.approx(exact, rel=1e-14, abs=0)


@pytest.mark.parametrize("left", [5, 417])
def test_a_depth_must_lie_within_the_shoe(left):
    with pytest.raises(BaccaratError, match="from 6 to 416"):
        count("tie", cards_left=left)


def test_a_whole_shoe_is_its_exact_depths_times_their_weights():
    shoe, system = Shoe.of_cards("A A 2 3 6 6 6 7 8 9 K K"), {"tags": "6=-2,8=1,9=3", "trigger": -9}
    weights = coups_by_depth(shoe, Rules(), Procedure(0, False), Fraction)
    bets = units = 0
    for left in (6, 7, 8, 12):
        depth = count("lucky-6", shoe, cards_left=left, **system).earnings
        bets += weights[left] * depth.bet_frequency
        units += weights[left] * depth.units_per_100 / 100
    whole = count("lucky-6", shoe, cut_card=0, burn=False, **system).earnings
    assert (whole.coups_per_shoe, whole.units_per_shoe, whole.average_edge) == pytest.approx(
        (sum(weights), units, units / bets), rel=1e-13
    )


@pytest.mark.parametrize("name", ["dragon-bonus-player", "tiger-pair"])
def test_the_index_the_spread_and_the_kelly_stakes_equal_the_plain_dealers(name):
    bet, cards = catalogue()[name], ("2", "2", "2", "2", "7", "7", "K", "Q")
    tags, by_count = {"2": -1, "7": 2, "K": 1, "Q": 1}, defaultdict(list)
    for unseen in combinations(cards, 6):
        seen = sum(map(tags.get, cards)) - sum(map(tags.get, unseen))
        by_count[seen].append(payouts(bet, unseen))
    found = count(bet, Shoe.of_cards(cards), tags=tags, trigger=1, running=True, cards_left=6)

    betting = [each for at, sets in by_count.items() if at >= 1 for each in sets]
    made, whole = mixed(betting), mixed([each for sets in by_count.values() for each in sets])
    frequency, variance = Fraction(len(betting), comb(8, 6)), mean(whole, 2) - mean(whole) ** 2
    index = 1000 * frequency * mean(made) / sqrt(frequency * variance)
    assert found.earnings.index == pytest.approx(index)
    assert found.earnings.sd == pytest.approx(sqrt(mean(made, 2) - mean(made) ** 2))

    assert any(0 < row.kelly < 0.99 for row in found.by_count)
    for row in found.by_count:
        chances = mixed(by_count[row.count]).items()
        stakes = [row.kelly, *(step / 1000 for step in range(1000))]
        growth = [sum(p * log(1 + stake * pays) for pays, p in chances) for stake in stakes]
        assert growth[0] >= max(growth) - 1e-12


SUITED = ("4H", "4H", "4H", "4S", "4S", "KH", "KH", "QH", "QH", "QH")
ON_SUITS = [("perfect-pair", ()), ("majestic-match-player", ("KH",)), ("super-tie", ("4H",))]


def best_play(bet, cards, printed, left):
    """Perfect play's gain on one coup, with `left` of these cards unseen."""
    edges = [mean(payouts(bet, unseen, printed)) for unseen in combinations(cards, left)]
    return sum(max(edge, 0) for edge in edges) / len(edges)


@pytest.mark.parametrize(("name", "printed"), ON_SUITS)
def test_perfect_play_on_suits_equals_the_plain_dealer(name, printed):
    bet, longest = catalogue()[name], 6 - len(printed)
    cards = SUITED[2 * len(printed) :]
    game = {"shoe": Shoe.of_cards(cards), "rules": rules_with(printed)}
    found = perfect_play(bet, cards_left=longest, **game)
    assert found.units_per_100 == 100 * best_play(bet, cards, printed, longest) > 0

    # This shoe has cards for a second coup only if the first ends on a natural or two stands.
    first = [mean(payouts(bet, unseen, printed)) for unseen in combinations(cards, longest)]
    openings, second = list(permutations(cards, longest - 2)), 0
    for opening in openings:
        if sum(map(len, oracle.play((*printed, *opening, "K", "K")))) == 4:
            rest = tuple((Counter(cards) - Counter(opening)).elements())
            second += max(mean(payouts(bet, rest, printed)), 0)
    units = max(sum(first) / len(first), 0) + Fraction(second, len(openings))
    dealt = perfect_play(bet, shoes=1500, cut_card=0, burn=False, **game)
    assert abs(dealt.units_per_shoe - units) < 3 * dealt.standard_errors["units_per_shoe"]


def test_a_bet_too_large_to_compile_is_weighed_on_a_few_cards_and_else_refused(monkeypatch):
    monkeypatch.setattr(polynomials, "MAX_WORK", 100)  # to find that out sooner
    bet = Bet(name="flush", lines=Line(when="most(suit) >= 5 and not tie", pays=1))
    steps, cards = [], SUITED[2:]
    found = perfect_play(
        bet, Shoe.of_cards(cards), cards_left=6, progress=lambda *step: steps.append(step)
    )
    assert found.units_per_100 == 100 * best_play(bet, cards, (), 6) > 0
    assert steps == [(done + 1, len(steps)) for done in range(len({*combinations(cards, 6)}))]
    for job in ({"shoes": 2}, {"cards_left": 6}):
        with pytest.raises(BaccaratError, match="flush has conditions on suits that are too slow"):
            perfect_play(bet, **job)
    first, _ = rank_bets(["tie", bet], Shoe.of_decks(1), simulate=2)
    assert (first.bet, first.basis, first.units_per_shoe) == (bet, "needs perfect play", None)
