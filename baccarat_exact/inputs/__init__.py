"""This module converts the arguments of public functions into shoes, rules, bets and cards.

It accepts shorthand such as `odds(6)`, `odds("banker")` or `odds(rules="house.toml")`. File readers
are imported only when a file is named, so that `odds` starts quickly.
"""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, TypeGuard, Unpack

from ..arguments import Source, as_tens, counts_in, invalid_argument, is_number
from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, BetLike, Bets, find_bet, find_bets, on_offer
from ..bets.repricing import parse_new_payouts, repriced
from ..errors import BaccaratError, located
from ..game.cards import Card, Cards, Counts, parse_cards
from ..game.frames import is_series, unwrapped
from ..game.rules import PUNTO_BANCO, Hands, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..quantities import INFINITE, Number

Decks = Number | None
DeckCounts = list[Any] | tuple[Number, ...] | range
ShoeLike = Shoe | Number | Counts | Source
"""A shoe may be given as a `Shoe`, a number of decks, labelled counts, or a file of counts."""
RulesLike = Rules | Source


class Payouts(TypedDict, total=False):
    """These keyword arguments change the bets' payouts in every function that takes bets."""

    commission: Number | None
    tie_pays: Number | None
    pays: Mapping[str, Number] | str | None
    meter: Number | None


_DECKS = re.compile(rf"(?i)[-+\d.,\s]*|\s*({'|'.join(INFINITE)})\s*")
_FILE = re.compile(r"(?i)\.[a-z]+$")


def as_shoe(
    shoe: Any, decks: Decks = None, default: Shoe = EIGHT_DECKS, tens: str | None = None
) -> Shoe:
    """Return the shoe that `shoe` or `decks` describes, or the default if neither is given."""
    if decks is not None:
        if shoe is not None and shoe is not default:
            raise BaccaratError("`shoe` and `decks` both say what the shoe is; keep one")
        if several_decks(decks):
            raise BaccaratError("`decks` is one number here; for several, use odds or compare")
        with located("`decks`"):
            return Shoe.of_decks(decks)
    if shoe is None or isinstance(shoe, Shoe):
        return default if shoe is None else shoe
    if is_file(shoe):
        from ..files.shoes import read_shoe

        try:
            return read_shoe(shoe, tens=tens)
        except BaccaratError as error:
            if re.search("`(columns|sheet|hidden_rows)", error.message):
                raise BaccaratError(f"{error.message}, in a call to read_shoe") from None
            raise
    shoe = unwrapped(shoe) if is_series(shoe) else shoe
    if names_bets(shoe) or not (is_number(shoe) or isinstance(shoe, str | Mapping)):
        wanted = 'a Shoe, a number of decks, or labelled counts like "A=4,2=3,T=16"'
        raise invalid_argument("shoe", shoe, wanted)
    with located("`shoe`"):
        if isinstance(shoe, Mapping) or re.search("[=:]", str(shoe)):
            return Shoe.of_counts(shoe, tens=tens)
        return Shoe.of_decks(shoe)


def several_decks(decks: Any) -> list[Any]:
    """Return the numbers of decks in a list, or in text like "1,6,8". One number gives []."""
    if isinstance(decks, str):
        with located("`decks`"):
            return counts if len(counts := counts_in(decks)) > 1 else []
    return list(decks) if isinstance(decks, Iterable) else []


def as_shoe_and_bets(
    shoe: Any, bets: Any, decks: Any, default: Bets = MAIN_BETS, tens: str | None = None
) -> tuple[Shoe, Bets]:
    """Convert the `shoe` and `bets` arguments, which may have been given in either order."""
    if names_bets(shoe):
        if bets is not MAIN_BETS and names_bets(bets):
            raise BaccaratError('give several `bets` as one list, like ["banker", "tie"]')
        shoe, bets = None if bets is MAIN_BETS else bets, shoe
    return as_shoe(shoe, decks, tens=tens), as_bets(default if bets is None else bets)


def as_shoe_and_rules(
    shoe: Any, decks: Decks, rules: RulesLike, tens: str | None = None
) -> tuple[Shoe, Rules]:
    """Convert the arguments to a (shoe, rules) pair.

    If the shoe comes from a file, any decks or rules stated in that file must match.
    """
    shoe, rules = as_shoe(shoe, decks, tens=as_tens(tens)), as_rules(rules)
    check_stated(shoe, rules)
    return shoe, rules


def as_rules(rules: RulesLike | None) -> Rules:
    if rules is None or isinstance(rules, Rules):
        return rules or PUNTO_BANCO
    if not is_file(rules):
        raise invalid_argument("rules", rules, "a Rules object, or the path of a rules file")
    from ..files.definitions import read_rules

    return read_rules(rules)


def as_bets(bets: Bets | None) -> Bets:
    """Convert a `bets` argument to a list or a dict. None stands for Banker, Player and Tie."""
    if bets is None:
        return MAIN_BETS
    named = [bets] if isinstance(bets, Bet | str) else bets
    return named if isinstance(named, Mapping) else list(named)


def choose_bets(
    bets: Bets,
    shoe: Shoe | None,
    rules: Rules,
    *,
    commission: Number | None = None,
    tie_pays: Number | None = None,
    pays: Mapping[str, Number] | str | None = None,
    meter: Number | None = None,
    **unknown: object,
) -> list[Bet]:
    """Look up the bets, and return them with the given commission, payouts and jackpot."""
    for name in unknown:
        raise TypeError(
            f"unexpected keyword argument {name!r}; the options for a shoe or a file belong to "
            "the methods of Shoe, or to read_shoe and read_bets"
        )
    chosen = find_bets(bets, shoe, rules)
    chosen = repriced(
        chosen, parse_new_payouts(pays, tie_pays, on_offer(chosen)), commission, meter
    )
    if shoe:
        check_stated(shoe, rules, chosen)
    return chosen


def check_stated(shoe: Shoe, rules: Rules, bets: Iterable[Bet] = ()) -> None:
    """Refuse the shoe if its file states decks, rules or payouts that differ from the arguments."""
    if shoe.stated:
        from ..files.stated import check_settings

        check_settings(shoe.stated, shoe, bets, rules)


def choose_bet(bet: BetLike, shoe: Shoe | None, rules: Rules, **payouts: Unpack[Payouts]) -> Bet:
    """Look up one bet, and change its payouts as `choose_bets` does."""
    return choose_bets(find_bet(bet), shoe, rules, **payouts)[0]


def as_hands(player: Cards | None, banker: Cards | None, tens: str | None = None) -> Hands:
    return _as_cards("player", player, tens), _as_cards("banker", banker, tens)


def _as_cards(name: str, cards: Cards | None, tens: str | None) -> tuple[Card, ...]:
    if cards is None:
        return ()
    with located(f"`{name}`"):
        return parse_cards(unwrapped(cards), tens)


def is_file(value: object) -> TypeGuard[Source]:
    if isinstance(value, str):
        return bool(_FILE.search(value))
    return isinstance(value, os.PathLike) or hasattr(value, "read") or hasattr(value, "columns")


def names_bets(value: object) -> bool:
    """Say whether an argument holds bets or their names, and not a shoe."""
    if isinstance(value, str):
        return not (_DECKS.fullmatch(value) or is_file(value) or re.search("[=:]", value))
    if isinstance(value, Mapping):
        return any(isinstance(each, Bet) for each in value.values())
    if isinstance(value, list | tuple | set | frozenset):
        return bool(value) and all(map(names_bets, value))
    return isinstance(value, Bet)
