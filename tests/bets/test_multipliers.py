"""Fees and multiplier cards, against a dealer who strikes every set of cards."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, prod
from pathlib import Path

import pytest

from baccarat_exact import (
    BaccaratError,
    BaccaratNote,
    Bet,
    Line,
    Multipliers,
    Rules,
    Shoe,
    batch,
    definition,
    odds,
    parse_bets,
    paytable,
    price,
    price_paytable,
    read_bets,
)
from baccarat_exact.bets.distribution import joint_gains
from support import oracle
from support.samples import ROOT

STORM = read_bets(ROOT / "examples" / "storm.toml")
STRUCK, TIMES = {1: Fraction(1, 4), 2: Fraction(3, 4)}, {2: Fraction(2, 3), 5: Fraction(1, 3)}
FEW = Multipliers(cards={1: 1, 2: 3}, times={2: 2, 5: 1})
BETS = [replace(bet, multipliers=FEW) for bet in STORM.values()]
BETS.append(
    Bet(
        name="mixed",
        lines=[
            Line(when="banker.suited", pays=3, multiplied_by="banker.opening", commission=True),
            Line(when="most(rank) >= 3", pays=2, multiplied_by="player"),
            Line(when="player.wins", pays=1),
        ],
        multipliers=FEW,
    )
)
CARDS = ["KH", "KH", "KS", "QH", "3D", "3D", "3D"]
SHOE = Shoe.of_cards(CARDS)


@cache
def multiplied(cards):
    """The chance of each product, over every set of struck cards and of their multipliers."""
    found = Counter()
    for number, often in STRUCK.items():
        sets = combinations(oracle.DECK, number)
        for shown, ways in Counter(tuple(map(cards.count, each)) for each in sets).items():
            for times in product(TIMES, repeat=number):
                chance = often * ways / comb(52, number) * prod(map(TIMES.get, times))
                found[prod(map(pow, times, shown))] += chance
    return found


def settled(bet, player, banker):
    """The chance of each gain on the stake, in one coup."""
    (met,) = oracle.line_deals([bet], {(player, banker): 1}).values()
    if met[-1]:
        return {-1: 1}
    line = bet.lines[met.index(1)]
    hands = {"player": player, "banker": banker, "both": player + banker, "": ()}
    hands |= {"player.opening": player[:2], "banker.opening": banker[:2]}
    found = Counter()
    for times, chance in multiplied(tuple(sorted(hands[line.multiplied_by]))).items():
        taxed = {False: 0, True: line.pays * times, "stake": 1}[line.commission]
        found[line.pays * times - bet.commission * taxed] += chance
    return found


def dealt_gains(bet, dealt):
    found = Counter()
    for hands, deals in dealt.items():
        for gain, chance in settled(bet, *hands).items():
            found[(gain - bet.fee) / (1 + bet.fee)] += chance * Fraction(deals, sum(dealt.values()))
    return +found


def table_gains(rows):
    found = Counter()
    for row in rows:
        found[row.pays] += row.probability
    return +found


@pytest.mark.parametrize("bet", BETS, ids=lambda bet: bet.name)
def test_the_return_table_equals_striking_and_dealing_every_card(bet):
    expected, rows = dealt_gains(bet, oracle.coups(CARDS)), paytable(bet, SHOE)
    assert table_gains(rows) == expected
    assert max(row.multiplier for row in rows) >= 25
    ev, squares = (sum(gain**n * chance for gain, chance in expected.items()) for n in (1, 2))
    assert (rows.odds.ev, rows.odds.variance) == (ev, squares - ev**2)


@pytest.mark.parametrize("bet", [BETS[1], BETS[2]], ids=lambda bet: bet.name)
def test_known_and_unidentified_cards_are_multiplied_too(bet):
    shown = {hands: n for hands, n in oracle.coups(CARDS).items() if hands[0][0] == "KH"}
    assert table_gains(paytable(bet, SHOE, player="KH")) == dealt_gains(bet, shown)
    printed = oracle.coups(CARDS, ["3D"])
    rules = Rules(player_first_card="3D")
    assert table_gains(paytable(bet, SHOE, rules=rules)) == dealt_gains(bet, printed)
    either = sum((oracle.coups(CARDS[:at] + CARDS[at + 1 :]) for at in range(3)), Counter())
    assert table_gains(paytable(bet, SHOE.remove("K"))) == dealt_gains(bet, either)


def test_the_example_on_eight_decks():
    """The figures are from an independent exact program."""
    assert [str(each.ev) for each in odds(bets=STORM).values()] == [
        "-6570639898149251/571106052962786250",
        "-1888920080626049/190368684320928750",
        "-353353712113114196317/6343084561573345950000",
        "-34337/258960",
    ]
    assert odds(bets=STORM["storm-banker"])["storm-banker"].push == odds()["banker"].push


def test_bets_that_are_never_multiplied_together_settle_together():
    bets, expected = [BETS[0], BETS[2]], Counter()
    for hands, deals in oracle.coups(CARDS).items():
        for (one, chance), (other, more) in product(*(settled(b, *hands).items() for b in bets)):
            expected[one, other] += Fraction(deals, 5040) * chance * more
    found = joint_gains(bets, SHOE, Rules())
    assert {gains: Fraction(n, sum(found.values())) for gains, n in found.items()} == +expected
    with pytest.raises(BaccaratError, match="storm-tie and storm-pair can both be multiplied"):
        joint_gains(BETS[2:4], SHOE, Rules())


def test_prices_and_fair_figures_give_their_edges():
    bet = STORM["storm-banker"]

    def edge(bet):
        return odds(bets=bet)[bet.name].house_edge

    found, fair = price(bet, "2%"), odds(bets=bet)[bet.name]
    assert edge(bet.paying(found.exact.pays, commission="5%")) == Fraction(1, 50)
    assert edge(bet.with_commission(found.commission)) == Fraction(1, 50)
    assert edge(bet.with_commission(fair.fair_commission)) == 0
    assert edge(bet.with_commission(0).paying(fair.fair_pays, commission=0)) == 0
    (tenfold,) = price_paytable(STORM["storm-pair"], "4%", within="1%")
    assert (tenfold.pays, tenfold.house_edge) == ((10,), edge(STORM["storm-pair"].paying(10)))


def test_a_fee_alone_on_many_shoes():
    bet = Bet(name="x", lines=[Line(when="tie", pays=10)], fee="25%")
    for decks, found in enumerate(batch([Shoe.of_decks(n) for n in range(1, 6)], bet), 1):
        assert found["x"].rtp == 11 * odds(decks)["tie"].win / Fraction(5, 4)


def test_a_definition_reads_back_and_says_format_3():
    odd = replace(BETS[0], multipliers=Multipliers(cards={3: 0.5, 5: 1}, times={"2.5": "1/3"}))
    for bet in (*BETS, odd):
        assert parse_bets(definition(bet)) == {bet.name: bet}
        assert definition(bet).startswith("format = 3")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("cards = 5", "cards = 53", "from 0 to 52"),
        ("cards = 5", "cards = [1, 2]", "one number, or weights"),
        ("cards = 5", "", "needs both keys"),
        ("cards = 5", "card = 5", "use one of cards"),
        ("2 = 60", "2.5 = 60", '"2.5" = 40'),
        ("2 = 60", '"3.0" = 60', "given twice"),
        ("2 = 60", "2 = -60", "negative"),
        ("2 = 60", "0 = 60", "from 1 up"),
        ('fee = "20%"', "fee = 20", "'20' needs a percent sign"),
        ('fee = "20%"', 'fee = "-20%"', "negative"),
        ('multiplied_by = "banker"', "", "multiply no line"),
        ('multiplied_by = "banker"', 'multiplied_by = "bank"', "did you mean 'banker'"),
        ('pays = "1 to 1"', 'pays = "lose"', "only a fixed win"),
        ('"stake"', '"stakes"', 'or "stake"'),
    ],
)
def test_a_faulty_file_is_refused(old, new, words):
    with pytest.raises(BaccaratError, match=f"^bet 'storm-banker'.*{words}"):
        parse_bets(definition(STORM["storm-banker"]).replace(old, new))


def test_every_key_of_a_file_counts():
    text = definition(STORM["storm-banker"])
    for row in text.splitlines()[1:]:
        if " = " in row:
            with suppress(BaccaratError):
                assert parse_bets(text.replace(row, "")) != parse_bets(text)
    with pytest.warns(BaccaratNote, match="line 2 wins nothing, so its commission changes nothing"):
        parse_bets(text + "commission = true")


@pytest.mark.parametrize(
    "line",
    [
        "formula storm-pair",
        "replay examples/hand-log.csv --bet storm-pair",
        "calculator --bet storm-pair -o a.html",
    ],
)
def test_a_command_that_cannot_take_multipliers_says_so(run, line):
    assert "has multiplier cards" in run.refusal(f"{line} --bet-file examples/storm.toml")


@pytest.mark.parametrize("command", ["odds", "paytable", "price --edge 1% --line 1", "formula"])
def test_too_many_multiplied_payouts_are_refused_before_any_count(run, command, monkeypatch):
    monkeypatch.setattr("baccarat_exact.bets.questions.product_chances", None)
    times = ", ".join(f"{prime} = 1" for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29))
    text = f"[[bet]]\nname = 'b'\nmultipliers = {{ cards = 52, times = {{ {times} }} }}\n"
    for when in ("tie", "margin == 1"):
        text += f"[[bet.line]]\nwhen = '{when}'\npays = 8\nmultiplied_by = 'both'\n"
    Path("b.toml").write_text(text)
    words = "has multiplier cards" if command == "formula" else "make 16,016 payouts, and the limit"
    assert words in run.refusal(f"{command} --bet-file b.toml")
    assert "b" in run.rows("bets --bet-file b.toml")[-1].values()
