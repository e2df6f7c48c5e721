"""This module gives each bet's chances, expected value and house edge on a shoe."""

from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, overload

from ..bets.bet import require_meter
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.odds import Odds, count_ways
from ..errors import BaccaratError
from ..game.cards import Cards
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS
from ..inputs import (
    DeckCounts,
    Decks,
    Payouts,
    RulesLike,
    ShoeLike,
    as_hands,
    as_rules,
    as_shoe_and_bets,
    choose_bets,
    several_decks,
)
from .odds_tables import OddsByBet as OddsByBet
from .odds_tables import OddsByShoe

if TYPE_CHECKING:
    from .grouping import By, OddsByValue


class _OddsKeywords(Payouts, total=False):
    """These are the keywords that every form of `odds` takes, for type checkers."""

    rules: RulesLike
    player: Cards
    banker: Cards
    given: str | None


@overload
def odds(
    shoe: ShoeLike | Bets = ...,
    bets: Bets | ShoeLike = ...,
    *,
    decks: Decks = None,
    by: None = None,
    **options: Unpack[_OddsKeywords],
) -> OddsByBet: ...
@overload
def odds(
    shoe: ShoeLike | Bets = ...,
    bets: Bets | ShoeLike = ...,
    *,
    decks: Decks = None,
    by: "By",
    **options: Unpack[_OddsKeywords],
) -> "OddsByValue": ...
@overload
def odds(
    shoe: Bets = ..., bets: Bets = ..., *, decks: DeckCounts, **options: Unpack[_OddsKeywords]
) -> OddsByShoe: ...
def odds(
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    decks: Decks | DeckCounts = None,
    rules: RulesLike = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
    given: str | None = None,
    by: "By | None" = None,
    **payouts: Unpack[Payouts],
) -> Any:
    """Return the exact odds of each bet, in a dict by the bets' names.

    `shoe` is a `Shoe`, a number of decks, counts like "A=4,2=3,T=16", or a file. `bets` are names
    or `Bet` objects, or "all", and they may come first. `decks=6` stands for a full shoe, and a
    list like `decks=[1, 6, 8]` gives a list of results. `rules` are other drawing rules.

    `player` and `banker` are the first cards of each hand, for the odds in mid-coup. `given` is a
    condition, and only the coups that meet it are counted. `commission`, `tie_pays`, `meter` and
    `pays`, which is like {"lucky-6:1": 23}, change what the bets pay.

    `by` names one or two quantities, like "player.opening,banker.opening". The result is then a
    dict from each value, or pair of values, to the odds among the coups that have it.

    >>> odds("tie", decks=8, tie_pays=9)
    {'tie': <Odds of tie: win 9.5156%, ev -4.8440%>}
    """
    rules, shown = as_rules(rules), as_hands(player, banker)
    if counts := several_decks(decks):
        if by is not None:
            raise BaccaratError("`by` makes a table for one shoe; give one number of `decks`")
        same = partial(odds, rules=rules, player=player, banker=banker, given=given, **payouts)
        return OddsByShoe(same(*as_shoe_and_bets(shoe, bets, count)) for count in counts)
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    chosen = choose_bets(bets, shoe, rules, **payouts)
    for bet in chosen:
        require_meter(bet)  # before a count that may be long
    if by is not None:
        from .grouping import Grouping, OddsByValue, parse_by

        return OddsByValue(chosen, Grouping(parse_by(by), shoe, rules, shown, given))
    found = {bet.name: Odds(bet, count_ways(bet, shoe, rules, shown, given)) for bet in chosen}
    return OddsByBet(found, shoe, rules, shown, given)
