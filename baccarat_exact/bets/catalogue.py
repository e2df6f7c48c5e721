"""The bets that ship with the package, and finding a bet by its name."""

import os
from collections.abc import Iterable, Mapping
from functools import cache

from ..errors import BaccaratError, quoted, suggestion
from .bet import Bet
from .files import unchecked_bets

MAIN_BETS = ("banker", "player", "tie")

BetLike = Bet | str
Bets = BetLike | Iterable[BetLike] | Mapping[str, Bet]


def catalogue() -> dict[str, Bet]:
    """Every built-in bet, by name."""
    return dict(_shipped())


@cache
def _shipped() -> dict[str, Bet]:
    with open(os.path.join(os.path.dirname(__file__), "catalogue.toml"), encoding="utf-8") as file:
        return unchecked_bets(file.read())


def find_bet(bet: BetLike, among: Mapping[str, Bet] | None = None) -> Bet:
    if isinstance(bet, Bet):
        return bet
    known, name = among or _shipped(), bet.strip().lower()
    found = known.get(name) or known.get(name.replace(" ", "-").replace("_", "-"))
    if not found:
        advice = suggestion(name, known, "'baccarat-exact bets' lists them")
        raise BaccaratError(f"unknown bet {quoted(bet)}; {advice}")
    return found


def find_bets(bets: Bets) -> list[Bet]:
    if isinstance(bets, Bet | str):
        return [find_bet(bets)]
    found = dict.fromkeys(map(find_bet, bets.values() if isinstance(bets, Mapping) else bets))
    names = [bet.name for bet in found]
    for name in names:
        if names.count(name) > 1:
            raise BaccaratError(f"two different bets are named {name!r}; rename one")
    return list(found)
