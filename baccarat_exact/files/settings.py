"""Settings that a file states beside its cards. Each must agree with the figures, or is refused."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product

from ..bets.bet import Bet, after_commission, is_taxed
from ..errors import BaccaratError, located, note, quoted
from ..game.labelled import Labelled, LabelledShoes
from ..game.rules import PUNTO_BANCO, Rules, rules_name
from ..game.shoe import Shoe
from ..quantities import parse_number, parse_payout, payout_text, percent_text, plain
from .rows import Row, is_broken, is_comment, is_number, word

Stated = dict[str, list[str]]
"""The values that stand under each heading or key."""

Assumed = Mapping[str, Sequence[str]]
"""The ways to write what the figures assume, for each setting that bears on them."""

_ANSWERS: dict[str, object] = {"no": 0, "none": 0, "false": 0, "true": "yes", "yes": "yes"}
_ANSWERS |= {"single": Fraction(1), "one": Fraction(1), "six": Fraction(6), "eight": Fraction(8)}
_USUAL_RULES = ("baccarat", "standard", "usual")

_SETTINGS = {
    "decks": "(n|no|num|number|total|shoe|starting)?(of)?(decks|packs)(inshoe|pershoe)?|deckcount"
    "|shoetype",
    "shoe_size": "shoesize",  # It may be the decks, their cards or those left, so it is only noted.
    "burned": "(cards?)?burn(ed|t)(cards)?",
    "dealt": "(cards?)?(dealt|removed?|seen|played|gone|discard(s|ed)?)(cards)?",
    "commission": "(banker|house)?([ck]omm?iss?i[oó]n|comm|vig|vigorish)(rate|pct|percent)?",
    "no_commission": "nocommission|commissionfree",
    "tie_pays": "tieodds",
    "meter": "meter|jackpot",
    "rules": "(drawing)?rules|ruleset",
    "cut_card": "cutcard|penetration",
}
_STATEMENTS = (
    r"(?P<heading>[^\W\d][\w ]*?)[ :=]+(?P<value>\d\S*( ?%| (to|for) \d+)?)",
    r"(?i)(?P<value>\d+) (?P<heading>decks|packs)",
)


@lru_cache(maxsize=1024)
def setting_named(heading: str) -> str | None:
    """One of `_SETTINGS`, or the like of "tie_pays" for what a bet pays."""
    bare = word(heading)
    if bet := re.fullmatch("(.+)(pays?|payout|payoff)", bare):
        return f"{bet[1]}_pays"
    return next((name for name, words in _SETTINGS.items() if re.fullmatch(words, bare)), None)


def statements(rows: Iterable[Row]) -> Stated:
    """Titles and comments like "Decks: 6" or "6 decks". A log's "Burned: 5" is no setting."""
    stated: Stated = {}
    for phrase, pattern in product(chain.from_iterable(map(_phrases, rows)), _STATEMENTS):
        found = re.fullmatch(pattern, phrase.strip("# ")[:100])
        if found and setting_named(found["heading"]) not in (None, "burned"):
            stated.setdefault(found["heading"], []).append(found["value"])
    return stated


def _phrases(row: Row) -> list[str]:
    """A row's text, and the parts of a title that may say several things."""
    cells = [cell[:200] for cell in row[1] if cell][:20]
    whole = " ".join(cells)
    if is_comment(whole) or (re.search("[:=]", whole) and not any(map(is_number, cells))):
        return [whole, *re.split(r"[;|]|,(?!\d)", ";".join([whole, *cells]))]
    return [whole]


def assumed_of(bets: Iterable[Bet], rules: Rules) -> dict[str, list[str]]:
    """What the figures of these bets assume."""
    assumed = {"rules": [rules_name(rules), *(_USUAL_RULES if rules == PUNTO_BANCO else ())]}
    for bet in bets:
        pays = [line.pays for line in bet.lines if line.pays > 0]
        if any(map(is_taxed, bet.lines)):
            rate = bet.commission
            assumed["commission"] = [percent_text(rate), plain(100 * rate), "yes" if rate else "no"]
            assumed["no_commission"] = ["no"] if rate else ["yes", "1"]
            pays += [after_commission(each, bet.commission) for each in pays]
        if bet.meter is not None:
            assumed["meter"] = [plain(bet.meter)]
        if pays:
            assumed[f"{word(bet.name)}_pays"] = list(map(payout_text, pays))
    return assumed


def check_settings(stated: Stated, assumed: Assumed, shoe: Shoe | None = None) -> None:
    """Refuse a setting that differs, and note one that cannot be told to. See `check_setting`."""
    for heading, values in stated.items():
        if is_broken(heading):
            raise BaccaratError(f"a spreadsheet lost the heading {quoted(heading)}; fill it in")
        for value in dict.fromkeys(values):
            check_setting(heading, value, assumed, shoe)
        name = setting_named(heading)
        if name and any(values) and name not in assumed and not (shoe and name == "decks"):
            note(f"{quoted(heading)} is not applied: a file sets nothing but its cards")


def in_agreement(first: Labelled, shoes: LabelledShoes, assumed: Assumed) -> Iterator[Labelled]:
    """A batch from its first shoe on. A row whose labels state another setting is refused."""
    rows = chain([first], shoes.source)
    if shoes.stated is None:
        return rows
    headings = list(filter(setting_named, first[0]))
    with located(shoes.name):
        check_settings(
            shoes.stated | {each: [first[0][each]] for each in headings}, assumed, first[1]
        )

    def checked(row: Labelled) -> Labelled:
        for heading in headings:
            with located(shoes.name):
                check_setting(heading, row[0][heading], assumed, row[1])
        return row

    return map(checked, rows) if headings else rows


def check_setting(heading: str, value: str, assumed: Assumed, shoe: Shoe | None = None) -> None:
    """`shoe` is the one that the file counts, if it counts one."""
    name = setting_named(heading)
    if name is None or word(value) in ("", "na", "nan"):
        return
    is_checked = name in assumed or (name == "decks" and shoe is not None)
    if is_checked and name != "rules" and not _is_readable(value):
        note(f"{quoted(heading)} is {quoted(value)}, which is no number, so it is not checked")
        return
    if name == "dealt" and (not re.fullmatch(r"[\d.]+%?", value) or _is_undealt(shoe, value)):
        doubt = "the cards beside it may or may not allow for that"
        fix = "keep only the cards that are meant, and give any others to `remove`"
    elif name == "decks" and shoe and not _could_be_decks(shoe, value):
        doubt, fix = f"the counts come to {shoe.size} cards", "count the whole shoe"
    elif name in assumed and _meanings(value).isdisjoint(_meanings(*assumed[name])):
        doubt = f"the figures assume {assumed[name][0]}"
        option = "pays" if name.endswith("_pays") else name.removeprefix("no_")
        fix = f"keep a file to one value, and give that as `{option}`"
    else:
        return
    raise BaccaratError(
        f"{quoted(heading)} is {quoted(value)}, but {doubt}; {fix}, or rename it if it is a label"
    )


@lru_cache(maxsize=1024)
def _meanings(*values: str) -> frozenset[object]:
    """What some values could stand for, so that 0.05 is 5%, and 8 is 8 to 1."""
    found: set[object] = set()
    for text in values:
        value = re.sub("(?i)[ -]?(deck|pack)s?$", "", text)
        found.add(_ANSWERS.get(word(value), value.lower().replace("-", " ")))
        with suppress(BaccaratError):
            found.add(parse_number(value, noting=False))
        with suppress(BaccaratError):
            found.add(parse_payout(value))
    return frozenset(found)


def _is_readable(value: str) -> bool:
    return any(each in ("yes", "inf") or not isinstance(each, str) for each in _meanings(value))


def _is_undealt(shoe: Shoe | None, dealt: str) -> bool:
    """Whether the counts are still those of whole decks, though some cards are said to be gone."""
    return bool(shoe and _whole_decks(shoe) and _meanings(dealt).isdisjoint(range(0, 1000, 52)))


def _could_be_decks(shoe: Shoe, decks: str) -> bool:
    """The decks may be those left, roughly. One whole deck may stand for each of several."""
    numbers = [each for each in _meanings(decks) if isinstance(each, Fraction)]
    return any(shoe.size < 52 * (n + 1) and (_whole_decks(shoe) != 1 or n == 1) for n in numbers)


def _whole_decks(shoe: Shoe) -> int:
    tens, aces, *others = shoe.values
    return aces // 4 if set(others) == {aces} and tens == 4 * aces and aces % 4 == 0 else 0
