"""pandas objects mean what their labels say."""

import pandas as pd
import pytest

from baccarat_exact import BaccaratError, Shoe, batch, count_outcomes, odds

EIGHT = Shoe.of_decks(8)
COUNTS = dict(zip("A23456789T", [1, 2, 3, 4, 5, 6, 7, 8, 9, 30], strict=True))
TENS_FIRST = [30, 1, 2, 3, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    "series",
    [
        pd.Series([5, 5, 5, 9, 9]),
        pd.Series([5, 5, 5, 9, 9]).value_counts(),
        pd.Series(list("55599")).value_counts(),
        pd.Series({"5": 3, "9": 2}),
        pd.Series([5, 5, 5, 9, 9], index=["p1", "b1", "p2", "b2", "p3"]),
        pd.Series([5, 5, 5, 9, 9], index=range(100, 105)),
    ],
)
def test_a_series_is_cards_or_counts(series):
    assert EIGHT.remove(series) == EIGHT.remove("5=3 9=2")
    assert EIGHT.add(series) == EIGHT.add("5=3 9=2")
    assert Shoe.of_cards(series) == Shoe.of_cards("5=3 9=2")


def test_a_filtered_column_of_cards_is_cards():
    assert EIGHT.remove(pd.Series(["A", "K", "5", "Q"])[1:]) == EIGHT.remove("K 5 Q")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: EIGHT.remove(pd.Series({5: 3, 9: 2})), "tolist.*to_dict"),
        (lambda: EIGHT.remove(pd.Series([2, 1, 3], index=[0, 1, 2])), "tolist.*to_dict"),
        (lambda: EIGHT.remove(pd.Series([3, 2], index=["5", "5"])), "a label twice"),
        (lambda: EIGHT.remove(pd.Series({"5": 3, "total": 3})), "unknown card 'total'"),
        (lambda: EIGHT.remove(pd.DataFrame([COUNTS])), "give a Series"),
        (lambda: odds(player=pd.Series([5, 5]).value_counts()), "`player`: these are counts"),
        (lambda: Shoe.of_counts(pd.Series(TENS_FIRST)), "counts need labels"),
        (lambda: count_outcomes(pd.DataFrame([COUNTS]).drop(columns="7")), "value 7"),
        (lambda: count_outcomes(pd.DataFrame([COUNTS | {"id": 1}])), "unknown card 'id'"),
        (lambda: count_outcomes(pd.DataFrame([COUNTS | {"0": 1}])), "the same cards"),
    ],
)
def test_what_is_in_doubt_is_refused(call, words):
    with pytest.raises(BaccaratError, match=words):
        call()


def test_a_shoe_and_a_batch_by_their_labels():
    expected = odds(COUNTS)
    assert odds(pd.Series(COUNTS)) == expected
    assert list(batch(pd.DataFrame([COUNTS, COUNTS]))) == [expected, expected]
    assert batch(pd.DataFrame([COUNTS], index=["x"])).rows()[0]["label"] == "x"


def test_count_outcomes_follows_the_labels():
    expected = count_outcomes([TENS_FIRST]).tolist()
    by_rank = COUNTS | {"T": 3, "J": 9, "Q": 8, "K": 10}
    for counts in (COUNTS, by_rank, dict(enumerate(COUNTS.values(), 1)), TENS_FIRST):
        assert count_outcomes(pd.DataFrame([counts])).tolist() == expected
        assert count_outcomes([pd.Series(counts)]).tolist() == expected
        assert [count_outcomes(pd.Series(counts)).tolist()] == expected
