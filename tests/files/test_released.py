"""Files that the release at 6c99ef7 read still give the answers that it gave.

The random-layout tests let a reader refuse a share of their files. This one lets it refuse none.
released.jsonl holds a seeded sample of such files, each with its `answer` at that commit.
"""

import io
import json
from pathlib import Path

import pytest

from baccarat_exact import read_cards, read_log, read_results, read_shoe, read_shoes

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")


def tally(counts):
    return " ".join(f"{card}={count}" for card, count in sorted(counts.items()))


def coups(file, **options):
    for coup in read_log(file, **options):
        hands = [" ".join(map(str, hand)) for hand in (coup.shown, coup.player, coup.banker)]
        yield "/".join([coup.table, coup.shoe, *hands, coup.winner or ""])


def results(file, **options):
    for name, winners in read_results(file, **options):
        yield f"{name}: {''.join(winner[0] for winner in winners)}"


READERS = {
    "shoes": lambda file: [tally(read_shoe(file).counts)],
    "cards": lambda file: [tally(read_cards(file))],
    "batches": lambda file: [tally(shoe.counts) for _, shoe in read_shoes(file)],
    "logs": coups,
    "results": results,
}


def answer(case):
    file = io.BytesIO(case["text"].encode(case["encoding"]))
    return list(READERS[case["kind"]](file, **case["options"]))


@pytest.mark.parametrize("kind", READERS)
def test_no_new_refusal_and_no_other_answer(kind):
    lines = Path(__file__).with_name("released.jsonl").read_bytes().splitlines()
    cases = [case for case in map(json.loads, lines) if case["kind"] == kind]
    assert len(cases) >= 25
    for case in cases:
        assert answer(case) == case["answer"], case["text"]
