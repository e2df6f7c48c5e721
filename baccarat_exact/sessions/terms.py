"""What is asked of `session`, read and checked."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from ..arguments import as_number
from ..bets.bet import Bet
from ..bets.catalogue import BetLike, find_bet
from ..errors import BaccaratError, located, note, quoted
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..quantities import Number, is_infinite, parse_amount, parse_positive, parse_rate
from .ladders import SYSTEMS, Ladder, System
from .length import MAX_COUPS
from .plan import Plan, StakedCoup

MAX_BETS = 12

Stakes = Mapping[str, Number] | Mapping[Bet, Number] | Mapping[BetLike, Number] | BetLike


@dataclass(frozen=True, kw_only=True)
class SessionTerms:
    """The session that was asked about. What was not set is None."""

    shoe: Shoe
    rules: Rules
    stakes: Mapping[Bet, Fraction]
    coups: int | None
    """None if he plays until he stops."""
    system: str | Ladder
    bankroll: Fraction | None
    goal: Fraction | None
    table_max: Fraction | None
    rebate: Fraction
    rolling: Fraction
    observed: Fraction | None
    chip: Fraction | None = None
    is_ledger: bool = False
    """If so, `stakes` has all that was staked on each bet."""


def split_stake(text: str) -> tuple[str, str]:
    """The bet and the amount of `tie=5`. A bet alone is for 1, and an amount alone on Banker."""
    name, equals, amount = text.rpartition("=")
    if equals:
        return name, amount
    try:
        parse_amount(text)
    except BaccaratError:
        return (text, "1") if any(map(str.isalpha, text)) else ("banker", text)
    return "banker", text


def parse_stakes(stakes: Stakes) -> dict[Bet, Fraction]:
    if isinstance(stakes, Bet | str):
        return stakes_of([split_stake(stakes) if isinstance(stakes, str) else (stakes, 1)])
    if not isinstance(stakes, Mapping):
        raise BaccaratError('give the `stakes` by bet, like {"banker": 100, "tie": 10}')
    return stakes_of(stakes.items())


def stakes_of(pairs: Iterable[tuple[BetLike, Number]]) -> dict[Bet, Fraction]:
    found: dict[Bet, Fraction] = {}
    for named, amount in pairs:
        bet = find_bet(named)
        if any(bet.name == other.name for other in found):
            raise BaccaratError(f"{bet.name} is given two stakes; keep one")
        with located(f"the stake on {bet.name}"):
            found[bet] = parse_positive(amount)
    if not 1 <= len(found) <= MAX_BETS:
        raise BaccaratError(f"there are stakes on {len(found)} bets; give from 1 to {MAX_BETS}")
    return found


def as_coups(coups: Number) -> int | None:
    if is_infinite(coups):
        return None
    with suppress(BaccaratError):
        if (found := parse_amount(coups)).denominator == 1 and 1 <= found <= MAX_COUPS:
            return int(found)
    advice = f"give a whole number from 1 to {MAX_COUPS:,}, or inf"
    raise BaccaratError(f"`coups`: cannot play {quoted(coups)} coups; {advice}")


def as_share(name: str, rate: Number, usual: Fraction) -> Fraction:
    """A rate far above what is `usual` gets a note."""
    rate = as_number(name, rate, 0)
    with located(f"`{name}`"):
        if not 0 <= (found := parse_rate(rate, usual)) <= 1:
            raise BaccaratError(f"{quoted(rate)} is out of range; give a rate from 0% to 100%")
    return found


def plan_of(terms: SessionTerms) -> Plan:
    coup = StakedCoup.of(terms.stakes, terms.shoe, terms.rules, terms.chip)
    system = SYSTEMS[terms.system] if isinstance(terms.system, str) else System(terms.system)
    # The maximum is for the stakes, and their fees come on top.
    most = terms.table_max and terms.table_max * coup.stake / (coup.stake - coup.fee)
    plan = Plan(coup, system, terms.coups, terms.bankroll, terms.goal, most)
    if plan.wager(0) < coup.stake * system.ladder.multiples[0]:
        note("the first wager is already over `table_max`, and is cut down to it")
    if terms.bankroll is not None and terms.bankroll < plan.wager(0):
        note("`bankroll` does not cover the first wager, so he is ruined before he plays")
    return plan


def require_an_end(plan: Plan) -> None:
    """A session with no last coup must be sure to stop."""
    if plan.coups is not None:
        return
    if plan.bankroll is None:
        raise BaccaratError("with no bankroll he might never stop; give a `bankroll`")
    if not any(plan.coup_at(0).ways):
        raise BaccaratError(
            "every coup is a push, so he would never stop; give a number of `coups`"
        )
    if plan.goal is None and plan.coup_at(0).ev >= 0:
        raise BaccaratError("the house has no edge, so he might never stop; give a `goal`")
