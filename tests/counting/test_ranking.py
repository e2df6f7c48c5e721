"""Several bets, ranked by what can be earned on them."""

from pathlib import Path

import pytest

from baccarat_exact import Bet, Line, Shoe, count, perfect_play, rank_bets, removal

DECK = Shoe.of_decks(1)
JOB = "count tie player-pair --decks 2 --simulate 50 --seed 4"


def test_each_bet_is_ranked_by_its_own_count_or_its_own_perfect_play():
    ranking = rank_bets("tie,dragon-7,tiger-pair,majestic-match-player", 2, simulate=200, seed=4)
    assert {each.bet.name: each.basis for each in ranking} == {
        "tie": "count",
        "dragon-7": "count",
        "tiger-pair": "perfect play",
        "majestic-match-player": "perfect play",
    }
    units = [each.units_per_shoe for each in ranking]
    assert units == sorted(units, reverse=True)
    for each in ranking:
        if each.basis == "count":
            alone = count(each.bet, 2).earnings
        else:
            alone = perfect_play(each.bet, 2, shoes=200, seed=4)
        assert (each.units_per_shoe, each.index) == (alone.units_per_shoe, alone.index)


def test_a_pair_of_values_is_not_shown_as_safe():
    twins = Line(when="player.cards[0].value == player.cards[1].value", pays=11)
    [ranked] = rank_bets(Bet(name="twins", lines=twins), DECK.remove("T T J J J Q Q Q K K K"))
    assert ranked.basis == "perfect play"
    assert not ranked.count.needs_perfect_play  # It has tags, which find nothing.
    assert ranked.units_per_shoe > ranked.count.earnings.units_per_shoe == 0


def test_a_simulated_figure_has_its_seed_and_standard_error(run):
    rows = run.rows(JOB)

    pair = next(row for row in rows if row["bet"] == "player-pair")
    assert (pair["method"], pair["shoes"], pair["seed"]) == ("simulation", "50", "4")
    assert pair["units_per_shoe"] == pair["perfect_units_per_shoe"]
    assert float(pair["perfect_units_per_shoe_se"]) > 0


@pytest.mark.parametrize("options", ["--cards-left 20", "--remove 0 --simulate 2"])
def test_a_bet_with_no_figure_heads_the_list_and_is_marked(run, options):
    line = f"count tie player-pair --decks 1 {options}"
    pair, tie = run.rows(line)
    assert (pair["basis"], pair["units_per_100"], tie["bet"]) == ("needs perfect play", "", "tie")
    assert "not known to be safe" in run(line)


def test_a_bet_file_is_ranked_unless_it_holds_one_bet(run):
    bet = '[[bet]]\nname = "{0}"\n[[bet.line]]\nwhen = "margin == 9"\npays = {1}\n'.format
    Path("one.toml").write_text("format = 1\n" + bet("stingy", 20))
    Path("two.toml").write_text("format = 1\n" + bet("stingy", 20) + bet("generous", 30))
    [alone] = run.rows("count --bet-file one.toml --decks 1")
    both = "count --bet-file two.toml --decks 1 --simulate 2"
    generous, stingy = run.rows(both)
    assert "bet" not in alone
    assert (generous["bet"], stingy["units_per_shoe"]) == ("generous", alone["units_per_shoe"])
    counts = [row for row in run.rows(f"{both} --show counts") if row.pop("bet") == "stingy"]
    assert counts == run.rows("count --bet-file one.toml --decks 1 --show counts")


def test_progress_goes_bet_by_bet():
    steps = []
    rank_bets("tie,player", DECK, cards_left=9, progress=lambda *step: steps.append(step))
    assert steps == [(1, 2), (2, 2)]


def test_results_say_what_they_are_for():
    for found in (count("tie", DECK), perfect_play("tie", DECK, shoes=2), removal("tie", DECK)):
        assert (found.setting.bet.name, found.setting.shoe) == ("tie", DECK)
