"""This module provides `session`, which finds what a gambler wins or loses over many coups."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from ..arguments import Source, as_whole
from ..bets.bet import Bet
from ..bets.catalogue import Bets, find_bet, find_bets, on_offer
from ..errors import BaccaratError, located, note, one_of
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_shoe_and_rules, choose_bets
from ..progress import Progress, silent
from ..quantities import Number, parse_amount, parse_positive
from . import DEFAULT_COUPS
from .ladders import Ladder, choose_system
from .methods import best_stops, likely_stop, solve, solve_fixed
from .options import ROLLING_BASES, SessionOptions, Stakes, parse_coups, parse_share, split_stakes
from .plan import Plan
from .summary import Session, summarise

if TYPE_CHECKING:
    from ..files.ledger import Ledger


def session(
    stakes: Stakes | None = None,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    bets: Bets = (),
    decks: Decks = None,
    coups: Number | None = None,
    system: str | Ladder | None = None,
    ladder: str | Sequence[Number] | None = None,
    after_win: str | None = None,
    after_loss: str | None = None,
    past_top: str | None = None,
    bankroll: Number | None = None,
    goal: Number | None = None,
    table_max: Number | None = None,
    chip: Number | None = None,
    ledger: "Ledger | Source | None" = None,
    columns: Mapping[str, str | int] | None = None,
    sheet: str | None = None,
    hidden_rows: str | None = None,
    rebate: Number = 0,
    rolling: Number = 0,
    rolling_on: str = "lost",
    best_quit: bool = False,
    observed: Number | None = None,
    simulate: int | None = None,
    seed: int = 0,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
    **payouts: Unpack[Payouts],
) -> Session:
    """Return the distribution of what a gambler wins with `stakes` like {"banker": 100, "tie": 10}.

    `bets` supplies custom bets that `stakes` may name. Without `stakes`, the gambler stakes 1 on
    each custom bet, or on Banker if there are no custom bets. Each coup is dealt independently
    under `rules`, from `shoe` or from a number of full `decks`. `commission`, `tie_pays`, `pays`
    and `meter` change the payouts, as they do for `odds`.

    `coups` is the length of the session: 80 by default, or "inf" for no limit. The gambler leaves
    early if his profit reaches `goal` or his `bankroll` cannot cover the next wager. `table_max`
    limits the sum of the stakes in a coup. Each win is rounded down to a multiple of `chip`.

    `system` is a betting system that scales all the stakes, given as a name or a `Ladder`.
    Alternatively, `ladder`, `after_win`, `after_loss` and `past_top` define a `Ladder`. A `ledger`
    of real wagers replaces the stakes, coups, system and limits. `columns`, `sheet` and
    `hidden_rows` are passed to `read_ledger` to read that ledger.

    `rebate` is the share of a final loss that the house refunds. `rolling` is a commission rate
    paid on the stakes selected by `rolling_on`: "lost", "decided", "valid" or "all". `best_quit`
    finds the bankroll and goal that maximise the expected profit, including both payments.

    Given an `observed` profit, the result includes the chance of winning at least that much.
    `simulate` is a number of sessions to simulate as well, from real shoes shuffled with `seed`.
    `progress` is called with the number of steps done and the total number of steps.

    >>> session({"banker": 25}, coups=80)
    <Session, exact: ev -21.1581, sd 207.367, ahead 47.5167%>
    """
    if isinstance(stakes, str) and "=" not in stakes and isinstance(shoe, int):
        raise BaccaratError(
            f"{shoe} could be the stake or the number of decks; "
            f'write {{"{stakes}": {shoe}}} for a stake, or `decks={shoe}`'
        )
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    own = find_bets(bets)
    options = SessionOptions(
        shoe=shoe,
        rules=rules,
        stakes={},
        coups=_parse_option("`coups`", parse_coups, DEFAULT_COUPS if coups is None else coups),
        system=choose_system(
            system, ladder, after_win=after_win, after_loss=after_loss, past_top=past_top
        ),
        bankroll=_parse_option("`bankroll`", parse_positive, bankroll),
        goal=_parse_option("`goal`", parse_positive, goal),
        table_max=_parse_option("`table_max`", parse_positive, table_max),
        chip=_parse_option("`chip`", parse_positive, chip),
        rebate=_parse_option("`rebate`", parse_share, rebate or 0),
        rolling=_parse_option(
            "`rolling`", partial(parse_share, most_bare=Fraction(1, 50)), rolling or 0
        ),
        rolling_on=one_of(rolling_on, ROLLING_BASES, "basis for `rolling_on`"),
        observed=_parse_option("`observed`", parse_amount, observed),
    )
    if rolling_on != "lost" and not options.rolling:
        note("`rolling_on` changes nothing without `rolling`")
    if ledger is None:
        if columns:
            raise BaccaratError("`columns` is for a `ledger`; leave it out")
        options = replace(options, stakes=_stake_by_bet(stakes or (), own, options, payouts))
        sessions = None if simulate is None else as_whole("simulate", simulate)
        return _system_session(options, best_quit, sessions, as_whole("seed", seed), progress)

    from ..files.ledger import Ledger, read_ledger
    from ..files.stated import check_settings
    from .ledger import staked_coups

    others = {"the stakes": stakes, "`coups`": coups, "the system": options.system != "flat"}
    others |= {"`bankroll`": bankroll, "`goal`": goal, "`table_max`": table_max}
    for name, value in (others | {"`best_quit`": best_quit, "`simulate`": simulate}).items():
        if value:
            raise BaccaratError(f"`ledger` says what was wagered; leave out {name}")
    if not isinstance(ledger, Ledger):
        ledger = read_ledger(ledger, own, columns=columns, sheet=sheet, hidden_rows=hidden_rows)
    known = on_offer([*ledger.bets, *own])
    chosen = choose_bets([known[bet.name] for bet in ledger.bets], shoe, rules, **payouts)
    check_settings(ledger.stated, shoe, chosen, rules)
    with located(ledger.name):
        options, counts = staked_coups(ledger._replace(bets=chosen), options)
    return summarise(options, solve_fixed(counts, progress))


def _parse_option(place: str, parse: Callable[[Number], Any], value: Number | None) -> Any:
    with located(place):
        return None if value is None else parse(value)


def _stake_by_bet(
    stakes: Stakes, own: list[Bet], options: SessionOptions, payouts: Payouts
) -> dict[Bet, Fraction]:
    pairs = split_stakes(stakes, own or ["banker"])
    named = [find_bet(bet, on_offer(own)) for bet, _ in pairs]
    amounts: dict[str, Fraction] = {}
    for bet, (_, amount) in zip(named, pairs, strict=True):
        if bet.name in amounts:
            raise BaccaratError(f"{bet.name} is given two stakes; keep one")
        amounts[bet.name] = _parse_option(f"the stake on {bet.name}", parse_positive, amount)
    return {
        bet: amounts[bet.name] for bet in choose_bets(named, options.shoe, options.rules, **payouts)
    }


def _system_session(
    options: SessionOptions, best_quit: bool, sessions: int | None, seed: int, progress: Progress
) -> Session:
    if options.coups is None and options.bankroll is None and not best_quit:
        raise BaccaratError("with no bankroll he might never stop; give a `bankroll`")
    plan = Plan(options)
    if plan.multiple(0) < plan.ladder.multiples[0]:
        note("the part of the first wager that is over `table_max` is left out")
    if not plan.can_start:
        note("`bankroll` does not cover the first wager, so he is ruined before he plays")
    if sessions is not None:
        from .simulation import require_playable, simulate_sessions

        if best_quit:
            stop = likely_stop(plan)
            require_playable(Plan(replace(options, bankroll=stop, goal=stop)), sessions)
        else:
            require_playable(plan, sessions)
    if best_quit:
        plan = best_stops(plan, progress)
    if options.coups is None and not any(plan.coup_at(0).ways):
        raise BaccaratError("every coup is a push, so he would never stop; give the `coups`")
    if options.coups is None and plan.goal is None and plan.coup_at(0).ev >= 0:
        raise BaccaratError("the house has no edge, so he might never stop; give a `goal`")
    found = summarise(plan.options, solve(plan, progress))
    if best_quit:
        found = replace(
            found, options=options, stop_loss=plan.options.bankroll, stop_win=plan.options.goal
        )
    if sessions is None:
        return found
    return replace(found, simulated=simulate_sessions(plan, sessions, seed, progress))
