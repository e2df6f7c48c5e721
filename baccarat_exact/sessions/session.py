"""The money won or lost over many coups."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil, log10
from typing import TYPE_CHECKING

from ..arguments import Source, as_flag, as_number, as_progress, as_whole
from ..errors import BaccaratError, located
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS
from ..inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe
from ..output.result import BOUNDED, EXACT
from ..progress import Progress, silent
from ..quantities import Figure, Number, parse_amount, parse_positive
from .ladders import Ladder, system_name
from .length import USUAL_COUPS
from .methods import work_out, work_out_ledger
from .quitting import best_stops, require_best
from .results import Answer
from .summary import Session
from .terms import SessionTerms, Stakes, as_coups, as_share, parse_stakes, plan_of, require_an_end

if TYPE_CHECKING:
    from ..files.ledger import Ledger

LEAST_BOUND = 1e-12


def session(
    stakes: Stakes = "banker",
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    coups: Number = USUAL_COUPS,
    system: str | Ladder = "flat",
    bankroll: Number | None = None,
    goal: Number | None = None,
    table_max: Number | None = None,
    chip: Number | None = None,
    ledger: "Ledger | Source | None" = None,
    rebate: Number = 0,
    rolling: Number = 0,
    best_quit: bool = False,
    observed: Number | None = None,
    simulate: int | None = None,
    seed: int = 0,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
) -> Session:
    """The distribution of what a gambler wins, with `stakes` like {"banker": 100, "tie": 10}.

    He plays `coups` coups, or with "inf" any number, and leaves once his profit reaches the `goal`
    or what is left of his `bankroll` cannot cover the next wager. The `system`, a name or a
    `Ladder`, multiplies all the stakes, and `table_max` limits their sum. Each win is rounded
    down to a multiple of `chip`. A `ledger`, a file or what `read_ledger` gives, takes the place of
    the stakes, the coups, the system and the limits.

    `rebate` is a share of the final loss, and `rolling` of every stake lost. `best_quit` finds
    the bankroll and goal that make the most of them. `observed` asks for the chance of at least
    that result, and `simulate` also plays that many sessions from real shoes.

    The figures are exact fractions up to 100 coups, unless the session can go too many ways.
    Past that they are floats, with a proved `error_bound`.
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    stakes, system = "banker" if stakes is None else stakes, "flat" if system is None else system
    coups, best_quit = as_number("coups", coups, USUAL_COUPS), as_flag("best_quit", best_quit)
    simulate, seed = as_whole("simulate", simulate, None), as_whole("seed", seed, 0)
    progress = as_progress(progress)
    if not isinstance(system, str | Ladder):
        raise BaccaratError('give a name as the `system`, or your own like Ladder("1,2,4")')
    terms = SessionTerms(
        shoe=shoe,
        rules=rules,
        stakes=parse_stakes(stakes),
        coups=as_coups(coups),
        system=system_name(system) if isinstance(system, str) else system,
        bankroll=_read("bankroll", parse_positive, bankroll),
        goal=_read("goal", parse_positive, goal),
        table_max=_read("table_max", parse_positive, table_max),
        rebate=as_share("rebate", rebate, usual=Fraction(1, 2)),
        rolling=as_share("rolling", rolling, usual=Fraction(1, 50)),
        observed=_read("observed", parse_amount, observed),
        chip=_read("chip", parse_positive, chip),
    )
    if ledger is not None:
        others = {
            "stakes": stakes != "banker",
            "coups": coups != USUAL_COUPS,
            "system": terms.system != "flat",
            **{name: getattr(terms, name) for name in ("bankroll", "goal", "table_max")},
            "best_quit": best_quit,
            "simulate": simulate,
        }
        for name in filter(others.get, others):
            raise BaccaratError(f"`ledger` says what was wagered; leave out `{name}`")
        return _of_ledger(ledger, terms, progress)
    plan = plan_of(terms)
    if simulate is not None:
        from .simulation import require_playable, simulate_sessions

        require_playable(terms, simulate)
    lost = plan.coup.lost / plan.coup.stake
    if best_quit:
        require_best(plan, terms.rebate, terms.rolling)
        plan = best_stops(plan, lambda each: each.ev + sum(_paid(terms, lost, each)), progress)
    require_an_end(plan)
    stops = replace(terms, bankroll=plan.bankroll, goal=plan.goal)
    found = _session(stops, work_out(plan, terms.observed, progress), lost)
    if best_quit:
        found = replace(found, terms=terms, stop_loss=plan.bankroll, stop_win=plan.goal)
    if simulate is None:
        return found
    simulated = simulate_sessions(terms, plan, found.coups, simulate, seed, progress)
    return replace(found, simulated=simulated)


def _of_ledger(ledger: "Ledger | Source", terms: SessionTerms, progress: Progress) -> Session:
    from ..files.ledger import Ledger, read_ledger
    from .ledger import staked

    with located("`ledger`"):
        read = ledger if isinstance(ledger, Ledger) else read_ledger(ledger)
    terms, coups = staked(read, terms)
    answer = work_out_ledger(coups, progress)
    return _session(terms, answer, sum(times * coup.lost for coup, times in coups) / answer.wagered)


def _read(name: str, parse: Callable[[Number], Fraction], value: Number | None) -> Fraction | None:
    with located(f"`{name}`"):
        return None if value is None else parse(value)


def _paid(terms: SessionTerms, lost: Figure, answer: Answer) -> tuple[Figure, Figure]:
    """The expected rebate and rolling commission. `lost` is a share of the amount wagered."""
    rebate = terms.rebate * answer.loss if terms.rebate else Fraction(0)
    rate = terms.rolling * lost
    return rebate, rate * answer.wagered if rate else Fraction(0)


def _session(terms: SessionTerms, answer: Answer, lost: Figure) -> Session:
    results, goal, never = answer.results, terms.goal, Fraction(0)
    behind, not_ahead = results.count_below(never), results.count_up_to(never)
    chances = {
        "ahead": results.chance(not_ahead),
        "level": results.chance(behind, not_ahead),
        "behind": results.chance(0, behind),
        "ruin": never if terms.bankroll is None else answer.ruin,
        "goal": never if goal is None else results.chance(results.count_below(goal)),
    }
    if terms.observed is not None:
        chances["at_least_observed"] = results.chance(results.count_below(terms.observed))
    # Twice the error, so that a chance found to be under half the bound is truly under the bound.
    bound = max(float(f"1e{ceil(log10(2 * answer.error))}"), LEAST_BOUND) if answer.error else 0
    floats = {name: chance for name, chance in chances.items() if isinstance(chance, float)}
    less_than = tuple(name for name, chance in floats.items() if chance < bound - answer.error)
    chances |= {name: bound if name in less_than else min(floats[name], 1.0) for name in floats}
    rebate, rolling = _paid(terms, lost, answer)
    return Session(
        method=BOUNDED if bound else EXACT,
        ev=answer.ev,
        variance=answer.variance,
        at_least_observed=chances.pop("at_least_observed", None),
        coups=answer.coups,
        wagered=answer.wagered,
        rebate=rebate,
        rolling=rolling,
        terms=terms,
        error_bound=bound,
        less_than=less_than,
        stop_loss=None,
        stop_win=None,
        simulated=None,
        results=results,
        **chances,
    )
