"""Settings that a file states beside its cards. Each must agree with the figures, or is refused."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from ..errors import BaccaratError, note, quoted
from ..game.shoe import Shoe
from ..quantities import parse_number, parse_payout
from .rows import Row, is_number, word

Stated = dict[str, list[str]]
"""The values that stand under each heading or key."""

Assumed = Mapping[str, Sequence[str]]
"""The ways to write what the figures assume, for each setting that bears on them."""

USUAL_RULES = ("punto banco", "baccarat", "standard", "usual")

_SETTINGS = {
    "decks": "(n|no|num|number|total|shoe|starting)?(of)?decks(inshoe|pershoe)?|deckcount",
    "dealt": "(cards?)?(dealt|removed?|seen|played|gone|discard(s|ed)?)(cards)?",
    "commission": "(banker|house)?([ck]omm?iss?i[oó]n|comm|vig|vigorish)(rate|pct|percent)?",
    "meter": "meter|jackpot",
    "rules": "(drawing)?rules|ruleset",
    "cut_card": "cutcard|penetration",
}
_STATEMENT = re.compile(r"#? ?([^\W\d][\w ]*?)[ :=]+(\d\S*( ?%| (to|for) \d+)?)")


@lru_cache(maxsize=1024)
def setting_named(heading: str) -> str | None:
    """One of `_SETTINGS`, or the like of "tie_pays" for what a bet pays."""
    plain = word(heading)
    if bet := re.fullmatch("(.+)(pays?|payout|payoff)", plain):
        return f"{bet[1]}_pays"
    return next((name for name, words in _SETTINGS.items() if re.fullmatch(words, plain)), None)


def statements(rows: Iterable[Row]) -> Stated:
    """Titles and comments like "Decks: 6"."""
    found = (_STATEMENT.fullmatch(" ".join(filter(None, cells))[:100]) for _, cells in rows)
    return {each[1]: [each[2]] for each in found if each and setting_named(each[1])}


def check_settings(stated: Stated, assumed: Assumed, shoe: Shoe | None = None) -> None:
    """Refuse a setting that differs, and note one that cannot be told to. See `check_setting`."""
    for heading, values in stated.items():
        for value in dict.fromkeys(values):
            check_setting(heading, value, assumed, shoe)
        if (name := setting_named(heading)) and any(values):
            if name not in assumed and not (shoe and name == "decks"):
                note(f"{quoted(heading)} is not applied: a file sets nothing but its cards")


def check_setting(heading: str, value: str, assumed: Assumed, shoe: Shoe | None = None) -> None:
    """`shoe` is the one that the file counts, if it counts one."""
    name = setting_named(heading)
    if name is None or word(value) in ("", "na", "nan"):
        return
    if name == "dealt" and (not is_number(value) or _is_undealt(shoe, value)):
        doubt = "the cards beside it may or may not allow for that"
        fix = "keep only the cards that are meant, and give any others to `remove`"
    elif name == "decks" and shoe and not _could_be_decks(shoe, value):
        doubt, fix = f"the counts come to {shoe.size} cards", "count the whole shoe"
    elif name in assumed and _meanings(value).isdisjoint(_meanings(*assumed[name])):
        doubt = f"the figures assume {assumed[name][0]}"
        option = f'pays="{name[:-5]}={value}"' if name.endswith("_pays") else f'{name}="{value}"'
        fix = f"keep a file to one value and say `{'rules' if name == 'rules' else option}`"
    else:
        return
    raise BaccaratError(
        f"{quoted(heading)} is {quoted(value)}, but {doubt}; {fix}, or rename it if it is a label"
    )


@lru_cache(maxsize=1024)
def _meanings(*values: str) -> frozenset[object]:
    """What some values could stand for, so that 0.05 is 5%, and 8 is 8 to 1."""
    found: set[object] = set()
    for value in values:
        found.add(0 if word(value) in ("no", "none", "false") else value.lower().replace("-", " "))
        with suppress(BaccaratError):
            found.add(parse_number(value, noting=False))
        with suppress(BaccaratError):
            found.add(parse_payout(value))
    return frozenset(found)


def _is_undealt(shoe: Shoe | None, dealt: str) -> bool:
    """Whether the counts are still those of whole decks, though some cards are said to be gone."""
    return bool(shoe and _whole_decks(shoe) and _meanings(dealt).isdisjoint(range(0, 1000, 52)))


def _could_be_decks(shoe: Shoe, decks: str) -> bool:
    """The decks may be those left, roughly. One whole deck may stand for each of several."""
    with suppress(BaccaratError):
        number = parse_number(decks, noting=False)
        return shoe.size < 52 * (number + 1) and (_whole_decks(shoe) != 1 or number == 1)
    return False


def _whole_decks(shoe: Shoe) -> int:
    tens, aces, *others = shoe.values
    return aces // 4 if set(others) == {aces} and tens == 4 * aces and aces % 4 == 0 else 0
