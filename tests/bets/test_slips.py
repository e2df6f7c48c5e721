"""Comparisons that come out the same in every coup."""

import warnings

import pytest

from baccarat_exact import BaccaratNote, Line, catalogue


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("count(card.value == 10) >= 2", "card.value == 10 can never hold; .*faces are 0"),
        ("count(card.value < 10) == 2", "card.value < 10 always holds"),
        ("banker.cards[2].value in [9, 10]", r"cards\[2\].value == 10 can never"),
        ("banker.cards[2].value not in [11]", "!= 11 always holds"),
        ("tie or player.total > 9", "player.total > 9 can never"),
        ("player.opening == 12", "can never"),
        ("player.size + banker.size == 7", "can never"),
        ("margin < 0", "can never"),
        ("1 < player.total % 2", "can never"),
        ("player.size > player.size", "can never"),
        ("player.most(suit) == 4", "can never"),
        ("most(color) == 1", "can never"),
        ("opening.straight == 5", "can never"),
        ("opening.sets(rank, 2) == 3", "can never"),
        ("player.count(card.suit == 'H') == 4", "can never"),
        ("player.cards[0].rank > 'K'", "can never hold; ranks run from the ace"),
    ],
)
@pytest.mark.filterwarnings("ignore:the comparison count")  # It follows from the one inside.
def test_a_comparison_with_one_outcome_gets_a_note(when, words):
    for _ in range(2):  # also once the condition is remembered
        with pytest.warns(BaccaratNote, match=words):
            Line(when=when, pays=1)


def test_a_comparison_that_can_go_either_way_gets_none():
    edges = ["straight == 6", "most(rank) == 1", "most(suit) == 6", "sets(rank, 1) == 6"]
    edges += ["player.total + banker.total == 18", "banker.cards[2].value >= 0", "margin == 0"]
    edges += ["count(card.rank > 'Q') == 6", "opening.count(card.value == 0) == 0"]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for when in [*edges, *(line.when for bet in catalogue().values() for line in bet.lines)]:
            assert Line(when=when, pays=1).when == when


@pytest.mark.parametrize("line", ["chance 'margin == 10'", "odds --given 'tie or margin == 10'"])
def test_the_commands_show_the_note_once(run, line):
    assert run.result(line).stderr.count("margin == 10 can never hold") == 1


@pytest.mark.parametrize("test", ["card.value < 10", "card.value > 9", "13 == card.value"])
def test_a_typed_condition_that_gives_the_tens_a_value_above_9_is_refused(run, test):
    assert "tens and faces are 0" in run.refusal(f"chance 'count({test}) == 2'")


@pytest.mark.parametrize(
    ("condition", "chance"),
    [("0 <= player.cards[0].value <= 9", "1"), ("player.count(card.value == 0) == 4", "0")],
)
def test_other_typed_comparisons_with_one_outcome_are_answered(run, condition, chance):
    assert run.rows(f"chance '{condition}'")[0]["probability_exact"] == chance
