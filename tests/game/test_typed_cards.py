"""Loose cards follow one grammar. The calculator's tests read the same table of cases."""

import json
from pathlib import Path

import pytest

from baccarat_exact import BaccaratError
from baccarat_exact.game.typed_cards import (
    NumberOrCard,
    check_lines,
    parse_counted_cards,
    parse_line,
)

CASES = json.loads(Path(__file__).with_name("typed-cards.json").read_text(encoding="utf-8"))


def one_by_one(tally):
    return [str(card) for card, count in tally for _ in range(count)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_the_table_of_cases(case):
    if "cards" in case:
        assert one_by_one(parse_counted_cards(case["text"])) == case["cards"]
    else:
        with pytest.raises(BaccaratError, match=case["refused"]):
            parse_counted_cards(case["text"])


def test_a_refusal_names_the_row():
    with pytest.raises(BaccaratError, match=r"^row 3: unknown card 'KX'"):
        parse_counted_cards("5 K 9\n\nKX")


def test_numbers_can_be_declared_cards():
    lines = [(1, "1 5H KD"), (2, "2 9S 4D")]
    with pytest.raises(NumberOrCard):
        check_lines(lines)
    check_lines(lines, numbers_are_cards=True)
    assert one_by_one(parse_line("1 5H KD", numbers_are_cards=True)) == ["A", "5H", "KD"]
