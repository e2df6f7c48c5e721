"""The HTML report."""

import re
import sys
from fractions import Fraction
from html import unescape
from itertools import accumulate
from math import exp, lgamma, log, sqrt
from pathlib import Path

import pytest

from baccarat_exact import (
    BaccaratNote,
    Bet,
    Line,
    Shoe,
    count,
    odds,
    odds_by_decks,
    parse_bets,
    perfect_play,
    report,
)
from baccarat_exact.bets import polynomials
from baccarat_exact.pages.report import sections, study
from support import oracle
from support.samples import AWKWARD
from support.terminal import Terminal

FACES = """[[bet]]
name = "faces"
[[bet.line]]
event = "Two face cards"
when = 'player.cards[0].rank > "T" and player.cards[1].rank > "T"'
pays = 15
"""


@pytest.fixture(scope="module")
def whole_page():
    return Terminal()("report dragon-7 --decks 2")


@pytest.fixture(scope="module")
def counting_page():
    bets = ["banker", "player-pair", "majestic-match-player", *parse_bets(FACES).values()]
    return unescape(report(bets, 1, sections="wager,counting"))


def table_in(page, name):
    body = re.search(rf'<table class="{name}">.*?<tbody>(.*?)</tbody>', page, re.DOTALL)[1]
    return [re.findall(r"<td.*?>(.*?)</td>", row) for row in body.split("</tr>")[:-1]]


def headings(page):
    return re.findall(r"<h3>(.*?)</h3>", page)


def binomial_percentiles(coups, chance, levels):
    """The fewest wins that are not passed with each of these chances, term by term."""
    mean, reach = coups * chance, 10 * sqrt(coups * chance)
    wins = range(max(0, int(mean - reach)), int(mean + reach))
    orders = (lgamma(coups + 1) - lgamma(won + 1) - lgamma(coups - won + 1) for won in wins)
    terms = (
        exp(ways + won * log(chance) + (coups - won) * log(1 - chance))
        for won, ways in zip(wins, orders, strict=True)
    )
    sums = list(accumulate(terms))
    return [wins[sum(each < level for each in sums)] for level in levels]


def test_volatility_is_the_binomial_sum_of_the_plain_dealers_chance():
    dealt = oracle.coups("A234679K")
    ties = sum(deals for (a, b), deals in dealt.items() if oracle.total(a) == oracle.total(b))
    chance = ties / dealt.total()
    shoe = Shoe.of_counts(dict.fromkeys("A234679K", 1))
    page = report("tie", shoe, sections="volatility", digits=5)
    rows = table_in(page, "volatility")
    assert [row[0] for row in rows] == [f"{10**power:,}" for power in range(3, 8)]
    for power, (_, *limits) in enumerate(rows, 3):
        wins = binomial_percentiles(10**power, chance, [0.05, 0.95, 0.025, 0.975, 0.005, 0.995])
        assert [Fraction(each[:-1]) for each in limits] == [
            Fraction(900 * won, 10**power) for won in wins
        ]
    assert "taken as independent" in page
    assert "to within 4e-10" in page


def test_the_summary_has_the_return_and_the_variance():
    (row,) = table_in(report("tie", sections="wager"), "overview")
    tie = 475_627_426_473_216 / 4_998_398_275_503_360  # as published
    variance = 81 * tie * (1 - tie)
    assert row[-4:-2] == [f"{9 * tie:.4%}", f"{1 - 9 * tie:.4%}"]
    assert row[-2:] == [f"{variance:.4f}", f"{sqrt(variance):.4f}"]


def test_a_progressive_states_its_meter_and_what_rounding_it_costs(run):
    command = "report --bet-file examples/dragon-dragon.toml --sections returns,volatility"
    page = run(f"{command} --meter 50000.37")
    assert "the meter stays at 50,000.37 stakes" in page
    assert re.search(r"Return of the fixed prizes, stakes included</td>\s*<td.*?>31.8146%", page)
    assert "Above 83,168.48 stakes" in page
    assert "had to be rounded" in page
    assert table_in(page, "volatility")[-1][-1] == "0.01%"
    assert "give --meter" in run.refusal(command)


def test_only_the_chosen_sections_are_worked_out(run, monkeypatch):
    for name in ("totals", "return_ranges", "odds_by_decks", "removal"):
        monkeypatch.setattr(sections, name, None)
    monkeypatch.setattr(study, "measure_bet", None)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    page = run("report tie --sections Returns,wager")
    assert headings(page) == ["1.1 Rules of the wager", "1.2 Return table"]
    assert headings(report("tie", sections=["rules"])) == ["1.1 Drawing rules"]
    assert "install matplotlib" in run.refusal("report tie --sections removal")


@pytest.mark.parametrize(("given", "fault"), [("odds", "unknown section 'odds'"), ("''", "no sec")])
def test_a_wrong_section_says_what_there_is(run, given, fault):
    error = run.refusal(f"report tie --sections {given}")
    assert f"--sections: {fault}" in error
    assert error.endswith("rules, outcomes, wager, returns, volatility, decks, removal, counting")


def test_the_author_and_the_game_stay_text():
    page = report("tie", author="<i>A & B</i>", game='"; </style><i>', sections="wager")
    assert "<i>" not in page
    assert page.count("</style>") == 1
    assert "<dd><i>A & B</i></dd>" in unescape(page)
    assert '<h1>"; </style><i></h1>' in unescape(page)


def test_all_is_every_bet_that_the_shoe_can_settle():
    with pytest.warns(BaccaratNote, match="left out"):
        page = report("all", Shoe.of_counts("A=2,5=2,T=3", tens="value"), sections="wager")
    assert "Dragon 7" in page
    assert "Perfect Pair" not in page


def test_a_bet_that_no_count_follows_does_not_read_as_safe(counting_page):
    assert counting_page.count("does not make it safe") == 2
    assert counting_page.count("Perfect play was simulated on 300 shoes, with seed 0.") == 2


def test_a_count_that_follows_face_cards_gets_no_warning(counting_page):
    assert "follows ranks poorly" not in counting_page


def test_the_summary_says_whether_counting_beats_each_bet(counting_page):
    banker, pair, suited, faces, dragon = table_in(counting_page, "verdicts")
    standard = count("dragon-7", 1).earnings.units_per_shoe
    assert dragon == ["Dragon 7, for comparison", "Yes", f"{standard:.4f}", "1.00"]
    units = count(parse_bets(FACES)["faces"], 1).earnings.units_per_shoe
    assert faces == ["faces", "Yes", f"{units:.4f}", f"{units / standard:.2f}"]
    assert banker[:2] == ["Banker", "Barely"]
    for row, name in (pair, "player-pair"), (suited, "majestic-match-player"):
        played = perfect_play(name, 1, shoes=300)
        error = played.standard_errors["units_per_shoe"]
        assert row[1].endswith(f"going by perfect play (standard error {error:.4f})")
        assert row[2] == f"{played.units_per_shoe:.4f}"


def test_dragon_7_is_its_own_yardstick_unless_it_is_repriced(whole_page):
    assert [row[0] for row in table_in(whole_page, "verdicts")] == ["Dragon 7"]
    page = report("dragon-7", 1, pays={"dragon-7": 1}, sections="summary")
    ours, standard = table_in(page, "verdicts")
    assert (ours[1:], standard[1]) == (["No", "0.0000", "0.00"], "Yes")


def test_a_report_without_counting_says_that_it_has_no_verdict():
    assert "does not say whether a bet can be beaten" in report("tie", sections="wager")


def test_conditions_are_in_words_and_a_users_are_also_quoted(counting_page):
    assert table_in(counting_page, "wager")[0] == ["1", "Banker wins", "1 to 1 less 5%"]
    assert "banker.wins" not in counting_page
    assert "Two face cards" in counting_page
    assert table_in(counting_page, "definition")[0][1].startswith("player.cards[0].rank")
    bare = Bet(name="bare", lines=Line(when="margin == 9", pays=20))
    page = report(bare, sections="wager")
    assert table_in(page, "wager") == [["1", "margin == 9", "20 to 1"]]
    assert 'class="definition"' not in page


def test_many_deck_counts_agree_with_the_recursion():
    found = odds_by_decks([1, 2, "inf", 6, 12], "dragon-7")
    assert list(found) == [1, 2, "inf", 6, 12]
    assert found == {decks: odds(decks, "dragon-7") for decks in found}


def test_its_figures_are_those_of_the_commands(run, whole_page):
    page = whole_page
    for command in ("paytable", "removal", "count", "count --show cut-cards"):
        figures = re.findall(r"-?\d[\d,.]{4,}%?(?<![.,])", run(f"{command} dragon-7 --decks 2"))
        assert len(figures) > 4
        assert [figure for figure in figures if figure not in page] == []
    assert "baccarat-exact report dragon-7 --decks 2" in page
    assert page.count('src="data:image/svg+xml') == 4
    assert not re.search(r'<script|<link|(src|href)="(?!data:|#)', page)


def test_a_section_that_does_not_apply_says_why(run):
    page = run("report tie --decks inf --sections removal,counting")
    assert page.count("because an infinite shoe never changes") == 3


def test_a_count_past_its_limit_is_left_out_with_the_option_to_change(run):
    result = run.result("report tie --decks 20 --sections counting")
    assert "give fewer --decks" in result.stderr
    assert table_in(result.stdout, "verdicts")[0][1] == "Not known, which does not make it safe"


def test_names_stay_text(run):
    Path("bet.toml").write_text(AWKWARD, encoding="utf-8")
    page = run("report --bet-file bet.toml --decks inf --sections wager,returns")
    assert "<b>" not in page
    assert "<b>50% & $1_{x}" in unescape(page)


def test_without_its_extra_it_names_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "jinja2", None)
    assert "jinja2 matplotlib" in run.refusal("report tie -o report.html")
    assert not Path("report.html").exists()


def test_it_explains_its_words_and_the_meter(run):
    page = unescape(
        run("report --bet-file examples/dragon-dragon.toml --meter 9000 --sections wager")
    )
    assert '"most" is the size of the largest group' in page
    assert "the stake is not returned" in page


def test_slow_sections_of_a_bet_too_large_to_compile_wait_to_be_asked_for(run, monkeypatch):
    monkeypatch.setattr(polynomials, "MAX_OPEN_COUPS", 0)
    Path("bet.toml").write_text("[[bet]]\nname='x'\n[[bet.line]]\nwhen='not banker.suited'\npays=1")
    line = "report --bet-file bet.toml --cards examples/dealt.txt"
    assert run.result(line).stderr.count("name it in --sections") == 2
    assert "Full decks" in run(f"{line} --sections decks")


def test_a_bet_with_a_fee_and_multipliers_states_them_and_has_the_commands_figures(run):
    bet = "storm-banker --bet-file examples/storm.toml --decks 1"
    page = run(f"report {bet} --sections wager,returns,volatility,counting")
    assert table_in(page, "wager")[0][3] == "banker"
    for words in ("A fee of 20%", "cards struck 5", "for each unit paid"):
        assert words in page
    assert table_in(page, "verdicts")[0][1].startswith("Not known")
    (found,) = run.rows(f"odds --bet {bet}")
    assert f"exactly {found['ev_exact']}." in page
    low, high = (Fraction(each[:-1]) / 100 for each in table_in(page, "volatility")[-1][3:5])
    assert low < Fraction(found["rtp_exact"]) < high < low + Fraction(2, 1000)
