"""This module holds the built-in bets, and finds bets by their names."""

import os
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import cast

from ..errors import BaccaratError, note, quoted, suggestion
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe
from .bet import Bet
from .entries import ALL, parse_bets
from .questions import missing_detail_of_bet

MAIN_BETS = ("banker", "player", "tie")
MAX_BETS_IN_MESSAGE = 8

BetLike = Bet | str
Bets = BetLike | Iterable[BetLike] | Mapping[str, Bet]


class _BuiltIn(Mapping[str, Bet]):
    """This mapping parses a bet only when it is looked up, so that commands start quickly."""

    def __init__(self) -> None:
        path = os.path.join(os.path.dirname(__file__), "catalogue.toml")
        with open(path, encoding="utf-8") as file:
            # Each entry starts with its name, and ends at an empty line.
            self._texts = {text.split('"')[1]: text for text in file.read().split("\n\n")[1:]}
        self._parsed = cache(parse_bets)

    def __getitem__(self, name: str) -> Bet:
        return self._parsed(self._texts[name])[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


BUILT_IN: Mapping[str, Bet] = _BuiltIn()


def on_offer(own: Iterable[Bet]) -> Mapping[str, Bet]:
    """Return a mapping from name to bet, for the built-in bets and the user's bets in `own`.

    A user's bet replaces a built-in bet of the same name.
    """
    # Only the first map is ever written to.
    return ChainMap({bet.name: bet for bet in own}, cast("dict[str, Bet]", BUILT_IN))


def find_bet(bet: BetLike, among: Mapping[str, Bet] = BUILT_IN) -> Bet:
    """Look up a bet by its name, in any letter case. A `Bet` is returned as it is."""
    if isinstance(bet, Bet):
        return bet
    if not isinstance(bet, str):
        raise BaccaratError(f'{quoted(bet)} is not a bet; give a Bet or its name, like "dragon-7"')
    name = bet.strip().lower()
    hyphened = name.replace(" ", "-").replace("_", "-")
    if found := among.get(name) or among.get(hyphened):
        return found
    if name == ALL:
        raise BaccaratError(
            f"'all' is several bets, and this takes one; choose from {_some(list(among))}"
        )
    family = [known for known in among if len(hyphened) > 2 and hyphened in known]
    advice = f"choose from {_some(family or list(among))}"
    if len(family) < 2:
        advice = suggestion(name, among, advice)
    raise BaccaratError(f"unknown bet {quoted(bet)}; {advice}")


def _some(names: list[str]) -> str:
    if len(names) <= MAX_BETS_IN_MESSAGE:
        return ", ".join(names)
    first, more = names[:MAX_BETS_IN_MESSAGE], len(names) - MAX_BETS_IN_MESSAGE
    return f"{', '.join(first)} and {more} more, which 'baccarat-exact bets' lists"


def find_bets(
    bets: Bets,
    shoe: Shoe | None = None,
    rules: Rules = PUNTO_BANCO,
    among: Mapping[str, Bet] = BUILT_IN,
) -> list[Bet]:
    """Look up one or more bets by name, and return them without duplicates.

    The name "all" selects every bet in `among`, except bets that need ranks or suits which `shoe`
    or `rules` does not specify.
    """
    found: dict[str, Bet] = {}
    for each in _listed(bets, among):
        is_all = isinstance(each, str) and each.strip().lower() == ALL
        for bet in (
            _with_enough_detail(among.values(), shoe, rules) if is_all else [find_bet(each, among)]
        ):
            if found.setdefault(bet.name, bet) != bet:
                raise BaccaratError(f"two different bets are named {bet.name!r}; rename one")
    return list(found.values())


def _listed(bets: Bets, among: Mapping[str, Bet]) -> Iterator[BetLike]:
    if isinstance(bets, Mapping):
        bets = bets.values()
    elif isinstance(bets, str | bytes) or not isinstance(bets, Iterable):
        bets = [bets]
    for bet in bets:
        # A comma separates names, unless it belongs to one.
        if isinstance(bet, str) and "," in bet and bet.strip().lower() not in among:
            yield from bet.split(",")
        else:
            yield bet


def _with_enough_detail(bets: Iterable[Bet], shoe: Shoe | None, rules: Rules) -> list[Bet]:
    left_out = [bet.name for bet in bets if shoe and missing_detail_of_bet(bet, shoe, rules)]
    if left_out:
        names = ", ".join(left_out)
        note(f"left out, as they need ranks or suits that the input does not give: {names}")
    return [bet for bet in bets if bet.name not in left_out]
