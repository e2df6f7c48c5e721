"""This module checks the decks, payouts and rules stated in a file against the user's options."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..bets.bet import Bet, after_commission, bears_commission
from ..errors import BaccaratError, quoted
from ..game.rules import Rules, rules_name
from ..game.shoe import Shoe
from ..quantities import parse_number, parse_payout, payout_text, percent_text, plain
from .cells import simplify

MAX_SETTINGS = 1_000

_HEADINGS = {
    "decks": "(n|no|num|number|total|shoe|starting)?(of)?(decks|packs)(inshoe|pershoe)?|deckcount"
    "|shoetype",
    "commission": "(banker|house)?([ck]omm?iss?i[oó]n|comm|vig|vigorish)(rate|pct|percent)?",
    "no_commission": "nocommission|commissionfree",
    "tie_pays": "tieodds",
    "meter": "meter|jackpot",
    "rules": "(drawing)?rules|ruleset",
}
_TITLES = (
    r"(?P<heading>[^\W\d][\w ]*?)[ :=]+(?P<value>\d\S*( ?%| (to|for) \d+)?)",
    r"(?i)(?P<heading>rules) ?[:=] ?(?P<value>.+)",
    r"(?i).*?(?<![\w.,])(?P<value>\d[\d.]*%?) (?P<heading>decks|commission)",
)
_WORDS = {"none": "0", "no": "0", "false": "0", "true": "yes", "single": "1", "one": "1"}
_WORDS |= {"six": "6", "eight": "8", "standard": "punto banco", "baccarat": "punto banco"}


class StatedSetting(NamedTuple):
    """This is one setting that a file states, such as ("commission", "4%", "shoe.csv")."""

    name: str
    value: str
    file: str


class Stated:
    """This collects the decks, payouts and rules that a file states, as its rows are read."""

    def __init__(self) -> None:
        self._seen: set[StatedSetting] = set()
        self.settings: list[StatedSetting] = []
        self._game: tuple[Shoe | None, list[Bet], Rules | None] | None = None

    def add(self, setting: StatedSetting) -> None:
        if setting in self._seen:
            return
        self._seen.add(setting)
        name, value, _ = setting
        if simplify(value) in ("", "na", "nan"):
            return
        if self._game:
            check_settings([StatedSetting(name, value, "the file")], *self._game)
        if len(self.settings) == MAX_SETTINGS:
            raise BaccaratError(
                f"the {name} keeps changing; if the column is not a setting, "
                f'add `columns={{"{name}": ""}}`'
            )
        self.settings.append(setting)

    def check(
        self, shoe: Shoe | None, bets: Iterable[Bet], rules: Rules | None, name: str = ""
    ) -> None:
        """Refuse the file if its settings contradict the given shoe, bets or rules.

        Settings found in rows that are read later are checked against the same arguments. If a
        `name` is given, an error calls the file by that name.
        """
        self._game = shoe, list(bets), rules
        check_settings([x._replace(file=name or x.file) for x in self.settings], *self._game)


@lru_cache(maxsize=1024)
def setting_named(heading: str) -> str | None:
    """Return the setting that a heading names, such as "decks" or "tie_pays", or None."""
    for word in (simplify(heading.rpartition(".")[2]), simplify(heading)):
        for name, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, word):
                return name
        if bet := re.fullmatch("(.+?)(pays?|payout|payoff)|(?:pays|payouts?)(.+)", word):
            return f"{bet[1] or bet[3]}_pays"
    return None


def settings_in_title(text: str) -> list[tuple[str, str]]:
    """Return the settings and values in a title or comment, such as "Decks: 6" or "6 decks"."""
    found = []
    text = re.sub(r"(?i)\b(single|six|eight)\b", lambda word: _WORDS[word[1].lower()], text[:1000])
    text = re.sub(r"(?i)(?<=\d)[ -](deck|pack)s?( shoe)?\b", " decks", text)
    for phrase in re.split(r"[;|()]|,(?!\d)", text):
        for pattern in _TITLES:
            match = re.fullmatch(pattern, phrase.strip("# .")[:100])
            if match and (name := setting_named(match["heading"])):
                found.append((name, match["value"]))
    return found


def check_settings(
    settings: Iterable[tuple[str, str, str]],
    shoe: Shoe | None,
    bets: Iterable[Bet] = (),
    rules: Rules | None = None,
) -> None:
    """Refuse any file setting, such as 4% commission, that contradicts the shoe, bets or rules."""
    assumed = _assumed(bets, rules)
    for name, value, file in settings:
        if name == "decks" and shoe:
            assumed.append((name, _decks_of(shoe, value)))
        for spellings in (spellings for each, spellings in assumed if each == name):
            if _meanings(value).isdisjoint(_meanings(*spellings)):
                option = "pays" if name.endswith("_pays") else name.removeprefix("no_")
                raise BaccaratError(
                    f"{file} gives {name} as {quoted(value)}, but the figures assume "
                    f"{spellings[0]}; make `{option}` agree with it, or set it aside with "
                    f'`columns={{"{name}": ""}}`'
                )


def _assumed(bets: Iterable[Bet], rules: Rules | None) -> list[tuple[str, list[str]]]:
    """Return the commission, payouts and rules in use, as (setting, accepted spellings) pairs.

    An example is ("commission", ["5%", "5", "yes"]).
    """
    assumed = [("rules", [rules_name(rules)])] if rules else []
    for bet in bets:
        pays = [line.pays for line in bet.lines if line.pays > 0]
        if any(map(bears_commission, bet.lines)):
            rate = bet.commission
            spellings = [percent_text(rate), plain(100 * rate), "yes" if rate else "no"]
            assumed += [
                ("commission", spellings),
                ("no_commission", ["no"] if rate else ["yes", "1"]),
            ]
            pays += [after_commission(each, rate) for each in pays]
        if bet.meter is not None:
            assumed.append(("meter", [plain(bet.meter)]))
        if pays:
            assumed.append((f"{simplify(bet.name)}_pays", list(map(payout_text, pays))))
    return assumed


def _decks_of(shoe: Shoe, stated: str) -> list[str]:
    """Return a one-item list with the text that a file's `stated` deck count must match.

    For a shoe that began as full decks, this is the number of decks. For any other shoe, it is
    `stated` itself if that is plausible for the shoe's size, or else text like "416 cards".
    """
    if shoe.decks:
        return [str(shoe.decks)]
    numbers = [each for each in _meanings(stated) if isinstance(each, Fraction)]
    could_hold = any(shoe.size < 52 * (n + 1) and (shoe.size != 52 or n == 1) for n in numbers)
    return [stated if could_hold or not numbers else f"{shoe.size} cards"]


@lru_cache(maxsize=1024)
def _meanings(*values: str) -> frozenset[object]:
    """Return the set of possible interpretations of a setting's values, for comparing spellings.

    For example, "0.05" and "5%" share an interpretation, as do "8" and "8 to 1".
    """
    meanings: set[object] = set()
    for value in values:
        text = re.sub("[ -]?(deck|pack)s?$", "", value.lower())
        text = _WORDS.get(text, text)
        meanings.add(simplify(text) if text[:1].isalpha() else text)
        for parse in (parse_number, parse_payout):
            with suppress(BaccaratError):
                meanings.add(parse(text, in_file=True))
    return frozenset(meanings)
