"""Several bets, ranked by what can be earned on them."""

from pathlib import Path

import pytest

from baccarat_exact import (
    BaccaratError,
    Bet,
    Line,
    Shoe,
    count,
    peek,
    perfect_play,
    rank_bets,
    removal,
)
from baccarat_exact.bets import polynomials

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


TWO_FACES = 'player.cards[0].rank > "T" and player.cards[1].rank > "T"'
FACES = Bet(name="faces", lines=Line(when=TWO_FACES, pays=15))


@pytest.mark.parametrize("depth", [{}, {"cards_left": 30}])
def test_only_a_count_that_follows_ranks_poorly_is_said_to(depth):
    good = count(FACES, DECK, **depth)
    assert not good.needs_perfect_play
    assert "poorly" not in str(good)
    poor = count(FACES, DECK, tags="2=1,3=-1", **depth)
    assert poor.needs_perfect_play
    assert f"poorly, for perfect play earns {poor.perfect_play.units_per_100:.4f}" in " ".join(
        str(poor).split()
    )
    assert rank_bets(FACES, DECK, **depth)[0].basis == "count"


def test_perfect_play_sampled_at_one_depth_agrees_with_the_exact_figure():
    sampled = count(FACES, DECK, cards_left=7).perfect_play
    exact = perfect_play(FACES, DECK, cards_left=7).units_per_100
    assert abs(sampled.units_per_100 - exact) < 3 * sampled.standard_errors["units_per_100"]


def test_a_lone_tag_on_tens_is_refused_for_a_bet_that_tells_them_from_faces():
    def tags(bet, text, **options):
        return count(bet, DECK, tags=text, cards_left=6, **options).tags

    with pytest.raises(BaccaratError, match="tens alone or every ten-valued card"):
        tags(FACES, "T=-1,2=1")
    assert [tags(FACES, "T=-1", tens="rank")[rank] for rank in "TK"] == [-1, 0]
    assert [tags(FACES, "T=-1", tens="value")[rank] for rank in "TK"] == [-1, -1]
    assert tags("tie", "T=-1") == tags("tie", "0=-1")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("count all --decks 17", "fewer --decks, or a lower --level"),
        ("count tiger-pair --decks 12 --level 20", "a lower --level"),
        ("count tie tiger-pair --decks 12 --tags 0=20,5=-20", "smaller --tags"),
        ("count all --decks 41", "fewer --decks"),
        ("count all --level 21", "--level is 21"),
        ("count all --simulate 1", "--simulate is 1"),
        ("count all --cut-cards 416", "give --cut-cards from 0 to 415"),
        ("count all --tags 4=21", "from -20 to 20"),
        ("count perfect-pair", "measure it with perfect-play"),
        ("perfect-play perfect-pair --cards-left 40", "--max-compositions"),
        ("perfect-play tie --shoes 2 --decks 41", "fewer --decks"),
        ("report tie --level 21", "--level is 21"),
    ],
)
def test_too_much_work_is_refused_before_any_bet_is_compiled(run, monkeypatch, line, advice):
    monkeypatch.setattr(polynomials, "_compile", None)
    assert advice in run.refusal(line)


def test_the_functions_take_the_payouts(run):
    (row,) = run.rows("count tie --tie-pays 9 --decks 1 --cards-left 6")
    found = count("tie", DECK, cards_left=6, tie_pays=9)
    assert str(found.earnings.units_per_100) == row["units_per_100_exact"]
    for setting in (
        rank_bets("tie", DECK, cards_left=6, tie_pays=9)[0].setting,
        perfect_play("tie", DECK, cards_left=6, tie_pays=9).setting,
        removal("tie", DECK, tie_pays=9).copy().setting,
    ):
        assert setting.bet == found.setting.bet == peek("1", DECK, "tie", tie_pays=9).bets[0]
