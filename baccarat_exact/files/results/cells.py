"""The results that a cell holds, and the faults met in reading them."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...errors import quoted
from ..logs.places import marks_new_shoe
from ..logs.winners import winner_named

_GAPS = r"""[\s,;|/>\-\u2013\u2192\u3001\uff0c\[\]'"]+"""


class Result(NamedTuple):
    table: str
    shoe: str
    winner: str


@lru_cache(maxsize=256)
def results_in(cell: str) -> tuple[str, ...] | None:
    """The winners in `Banker`, `b p tie` or `BPPT`, or None if it holds anything else."""
    found: list[str | None] = []
    for token in [cell] if _is_word(cell) else _tokens(cell):
        found += [winner_named(token)] if _is_word(token) else map(winner_named, token)
    return None if None in found else tuple(filter(None, found))


def _tokens(text: str) -> list[str]:
    return list(filter(None, re.split(_GAPS, text)))


def _is_word(text: str) -> bool:
    """A number before it is a label, and one after a letter may be a count: B3."""
    return len(text) < 40 and not re.match(r"\W*(\d|\w\W*\d)", text) and bool(winner_named(text))


def marks_shoe(cells: list[str]) -> bool:
    """Whether a row says only that a shoe starts or ends, as "Shoe 2" does."""
    return sum(map(bool, cells)) <= 2 and marks_new_shoe(" ".join(cells)[:100])


def is_comment(cells: list[str]) -> bool:
    """Not "#12", and not a spreadsheet's "#N/A" beside other cells."""
    return bool(re.match(r"#\s" if any(cells[1:]) else r"#\D", cells[0]))


def is_mistyped(text: str) -> bool:
    """Whether it is mostly results, and so no title or label."""
    if re.fullmatch(r"(?i)([bpt] ?\d{1,2}\W*)+", text[:100]):  # runs by their lengths
        return True
    parts = tokens if len(tokens := _tokens(text)) > 1 else "".join(tokens)
    return len(parts) > 2 and sum(bool(results_in(part)) for part in parts) > 0.6 * len(parts)


def unknown_result(cells: list[str]) -> str:
    """What is wrong with some cells that are not all results."""
    # A label comes first, so the fault is likelier to be the last.
    token = [each for each in _tokens(" ".join(cells)) if not results_in(each)][-1]
    if is_mistyped(token):
        token = next(sign for sign in token if not results_in(sign))
    return f"unknown result {quoted(token)}; write banker, player or tie, or B, P or T"
