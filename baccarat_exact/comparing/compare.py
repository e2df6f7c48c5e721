"""This module implements `compare`, which computes odds across several shoes and payouts."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import product
from math import prod
from typing import NamedTuple

from ..analysis.compiled import CompiledBets
from ..analysis.odds import OddsByBet
from ..arguments import as_tens
from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets, find_bets, on_offer
from ..bets.odds import Odds
from ..bets.repricing import NewPayout, Pays, parse_new_payouts, repriced
from ..errors import BaccaratError, located, quoted
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import RulesLike, ShoeLike, as_bets, as_rules, as_shoe, check_stated, names_bets
from ..progress import Progress, silent
from ..quantities import Number
from .comparison import Case, Comparison
from .varied import Value, Values, Varied, Vary, parse_vary, varied_decks

MAX_CASES = 50_000


class PayoutChanges(NamedTuple):
    new_payouts: list[NewPayout]
    commission: Number | None
    meter: Number | None


class BaseCase(NamedTuple):
    """This holds the shoe, bets and rules of a compared game, before any parameter is varied."""

    shoe: Callable[[Value | None], Shoe]
    """This makes the shoe from a number of decks, or as it was given if that is None."""
    bets: Callable[[Shoe, PayoutChanges], list[Bet]]
    """This looks up the bets that suit a shoe, and changes their payouts."""
    changes: PayoutChanges
    rules: Rules
    tens: str | None


def compare(
    shoes: Mapping[str, ShoeLike] | Bets | None = None,
    bets: Bets = MAIN_BETS,
    *,
    vary: Vary | None = None,
    shoe: ShoeLike = EIGHT_DECKS,
    decks: Values | None = None,
    tens: str | None = None,
    rules: RulesLike = PUNTO_BANCO,
    commission: Number | None = None,
    tie_pays: Number | None = None,
    pays: Pays | None = None,
    meter: Number | None = None,
    progress: Progress = silent,
) -> Comparison:
    """Compare the odds of `bets` across named `shoes`, across the values in `vary`, or both.

    `shoes` maps names to shoes, like {"Six": 6, "Eight": 8}. If `shoes` is omitted, the bets may be
    passed as the first argument.

    `vary` gives the parameters to vary and their values, like {"decks": [1, 8, "inf"]}. A parameter
    is "decks", "commission", "tie-pays", "meter", "pays:BET", "pays:BET:LINE" or a card. For
    example, "5=32..0" varies the number of fives in `shoe` from 32 down to 0. Passing a list as
    `decks` is a shortcut for varying "decks".

    `tens="rank"` makes the card T mean only the 10, and `tens="value"` makes it mean any ten-valued
    card. `progress` is called with the number of rows completed and the total number of rows.
    `rules`, `commission`, `tie_pays`, `pays` and `meter` work as they do for `odds`.

    >>> compare("tie", decks=[1, 8], tie_pays=9)["decks=8"]["tie"]
    <Odds of tie: win 9.5156%, ev -4.8440%>
    """
    if names_bets(shoes) and bets is MAIN_BETS:
        shoes, bets = None, as_bets(shoes)
    bets, rules, tens = as_bets(bets), as_rules(rules), as_tens(tens)
    known = on_offer(find_bets(bets))
    varied = parse_vary(vary or (), known)
    if decks is not None:
        with located("`decks`"):
            by_decks = varied_decks(decks)
        if len(by_decks.values) > 1:
            varied.insert(0, by_decks)
        else:
            shoe = as_shoe(shoe, by_decks.values[0])
    if shoes is not None and (shoe is not EIGHT_DECKS or not isinstance(shoes, Mapping)):
        raise BaccaratError('give `shoes` by name, like {"Six": 6}, and then no other `shoe`')
    changes = PayoutChanges(parse_new_payouts(pays, tie_pays, known), commission, meter)

    def choose(shoe: Shoe, changes: PayoutChanges) -> list[Bet]:
        return repriced(find_bets(bets, shoe, rules), *changes)

    bases = {}
    for name, each in (shoes or {"": as_shoe(shoe, tens=tens)}).items():
        with located(f"`shoes`, {quoted(name)}"):
            make_shoe = partial(_given_shoe, as_shoe(each, tens=tens))
        bases[str(name)] = BaseCase(make_shoe, choose, changes, rules, tens)
    return compare_cases(bases, varied, progress)


def _given_shoe(shoe: Shoe, decks: Value | None) -> Shoe:
    if decks is not None and shoe is not EIGHT_DECKS:
        raise BaccaratError("the decks are varied, and a shoe is given too; keep one")
    return shoe if decks is None else Shoe.of_decks(decks)


def compare_cases(
    bases: Mapping[str, BaseCase], varied: list[Varied], progress: Progress
) -> Comparison:
    """Return the odds of each game in `bases`, at every combination of the `varied` values."""
    if not varied and "" in bases:
        raise BaccaratError(
            'there is nothing to compare; give `vary="decks=1..8"`, or name some cases'
        )
    if len({each.line or each.name for each in varied}) < len(varied):
        raise BaccaratError("`vary` names one thing twice; list all its values once, as in 1..6,8")
    total = len(bases) * prod(len(each.values) for each in varied)
    if total > MAX_CASES:
        raise BaccaratError(f"that is {total:,} cases, and the limit is {MAX_CASES:,}; vary less")
    found = {}
    for name, base in bases.items():
        cases = [Case(name, values) for values in product(*(each.values for each in varied))]
        for case, odds in zip(cases, _odds_of_cases(cases, base, varied), strict=True):
            found[case] = odds
            progress(len(found), total)
    return Comparison(found, varied)


def _odds_of_cases(cases: list[Case], base: BaseCase, varied: list[Varied]) -> Iterator[OddsByBet]:
    """Yield the bets' odds for each of the `cases`, which are variations on the game `base`."""
    of_shoe = [each for each in varied if not each.is_money]
    of_money = [each for each in varied if each.is_money]

    def values_of(case: Case, some: list[Varied]) -> tuple[Value, ...]:
        return tuple(case.values[varied.index(each)] for each in some)

    shoe_at, shoes = cache(partial(_shoe_at, base, of_shoe)), []
    for case in cases:
        with located(f"case {quoted(case.label(varied))}"):
            shoes.append(shoe_at(values_of(case, of_shoe)))
    changes_at = partial(_changes_at, base.changes, of_money)
    with located(f"case {quoted(cases[0].label(varied))}"):
        chosen = base.bets(shoes[0], changes_at(values_of(cases[0], of_money)))
    bets_at = cache(lambda values: repriced(chosen, *changes_at(values)))
    # Each distinct shoe is counted once, for all its payouts.
    counts, ways = CompiledBets(chosen, base.rules).ways_of_each(dict.fromkeys(shoes)), {}
    for case, shoe in zip(cases, shoes, strict=True):
        with located(f"case {quoted(case.label(varied))}"):
            bets = bets_at(values_of(case, of_money))
            check_stated(shoe, base.rules, bets)
            if shoe not in ways:
                ways[shoe] = next(counts)
        odds = {bet.name: Odds(bet, each) for bet, each in zip(bets, ways[shoe], strict=True)}
        yield OddsByBet(odds, shoe, base.rules)


def _shoe_at(base: BaseCase, varied: list[Varied], values: tuple[Value, ...]) -> Shoe:
    """Return the shoe of the game `base`, with its number of decks or card counts changed.

    Each parameter in `varied` is set to the corresponding item of `values`.
    """
    counts = dict(zip((each.name for each in varied), values, strict=True))
    shoe = base.shoe(counts.pop("decks", None))
    return shoe.set({card: int(count) for card, count in counts.items()}, tens=base.tens)


def _changes_at(
    changes: PayoutChanges, varied: list[Varied], values: tuple[Value, ...]
) -> PayoutChanges:
    """Return a copy of the payout settings `changes`, updated for one row of a comparison.

    Each commission, jackpot or payout in `varied` is set to the corresponding item of `values`.
    """
    new_payouts = list(changes.new_payouts)
    rates = {"commission": changes.commission, "meter": changes.meter}
    for each, value in zip(varied, values, strict=True):
        is_fixed = each.line in [(prize.bet, prize.line) for prize in new_payouts]
        if is_fixed or rates.get(each.name) is not None:
            option = "a payout option" if each.line else f"`{each.name}`"
            raise BaccaratError(f"{option} fixes what `vary` {each.name} changes; keep one")
        if each.line:
            new_payouts.append(NewPayout(*each.line, value))
        else:
            rates[each.name] = value
    return PayoutChanges(new_payouts, **rates)
