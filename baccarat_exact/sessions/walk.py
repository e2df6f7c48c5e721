"""Playing every session at once, coup by coup: in whole numbers, or in floats with a bound."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import count
from math import inf, log
from typing import Any, NamedTuple, TypeVar

from ..progress import Progress
from .plan import Plan, TooLarge
from .results import MAX_ERROR, ROUNDOFF, Answer, results_of
from .rows import MAX_WIDTH, NEGLIGIBLE, Dense, Reach, Sparse
from .tally import Tally

Row = TypeVar("Row", Dense, Sparse, Reach)
Weights = TypeVar("Weights", Dense, Sparse)

MAX_BYTES = 200_000_000
"""For the weights at one coup."""
OVER = 1e-14
"""The walk in floats ends once the chance that he is still playing is less."""


def _stop(plan: Plan, rows: dict[int, Row]) -> tuple[dict[int, Row], list[tuple[int, Row]]]:
    """By rung, those who play on, and those who have reached the goal or are ruined."""
    playing, leaving = {}, []
    for rung, row in rows.items():
        if plan.target is not None:
            row, done = row.split(plan.target)
            leaving.append((rung, done))
        if (least := plan.rung(rung).least) is not None:
            ruined, row = row.split(least)
            leaving.append((rung, ruined))
        if len(row):
            playing[rung] = row
    return playing, [(rung, row) for rung, row in leaving if len(row)]


def _play(plan: Plan, rows: dict[int, Row], exact: bool) -> tuple[dict[int, Row], int]:
    """The rows one coup later, and the most terms that were added up in one of them."""
    parts = defaultdict(list)
    for rung, row in rows.items():
        for move in plan.rung(rung).moves:
            parts[move.rung].append((row, move.gain, move.weight if exact else move.chance))
    after, cells = {}, 0
    for rung, each in parts.items():
        after[rung] = each[0][0].merged(_factored(each) if exact else each)
        if (cells := cells + len(after[rung])) > 3 * MAX_WIDTH:
            raise TooLarge
    return after, max(map(len, parts.values()), default=0)


def _factored(parts: list[tuple[Row, int, Any]]) -> list[tuple[Row, int, Any]]:
    """Add rows of the same weight before multiplying, which costs most in long integers."""
    alike: dict[int, list[tuple[Row, int, int]]] = defaultdict(list)
    for row, gain, weight in parts:
        alike[weight].append((row, gain, 1))
    return [
        (same[0][0].merged(same), 0, weight) if same[1:] else (same[0][0], same[0][1], weight)
        for weight, same in alike.items()
    ]


class Floor(NamedTuple):
    """A result below which sessions are pooled, as there are too many to tell apart."""

    profit: int
    best: list[dict[int, int]]
    """By coups played and rung: the most that he can still gain."""

    def hopeful(self, played: int, rows: dict[int, Row]) -> dict[int, Row]:
        """Without those who will end below the floor whatever happens."""
        best = self.best[played]
        kept = {rung: row.split(self.profit - best[rung])[1] for rung, row in rows.items()}
        return {rung: row for rung, row in kept.items() if len(row)}

    def pool(self, weights: dict[int, Any], whole: float) -> bool:
        """Put whatever the weights lack just under the floor, and say if there was any."""
        if (lacking := whole - sum(weights.values())) > 0:
            weights[self.profit - 1] = lacking
        return bool(lacking > 0)


def best_gains(plan: Plan, coups: int) -> list[dict[int, int]]:
    rungs = [{0}]
    for _ in range(coups):
        rungs.append({move.rung for rung in rungs[-1] for move in plan.rung(rung).moves})
    best = [dict.fromkeys(rungs.pop(), 0)]
    while rungs:
        later = best[-1]
        best.append(
            {
                rung: max(0, *(move.gain + later[move.rung] for move in plan.rung(rung).moves))
                for rung in rungs.pop()
            }
        )
    return best[::-1]


def _exact_seconds(plan: Plan, played: int, states: int) -> float:
    """Roughly, for one coup. The weights grow longer with each."""
    bits = played * plan.coup.deals.bit_length()
    if states * (60 + bits / 7.5) > MAX_BYTES:
        raise TooLarge
    return states * len(plan.coup.ways) * (60 + bits / 10) * 1e-9


def require_quick(plan: Plan, coups: int, floor: Floor | None, seconds: float) -> None:
    """Raise `TooLarge` unless the exact walk in dense rows takes about this long at most."""
    rows = {0: Reach()}
    for played in range(coups):
        rows = _stop(plan, floor.hopeful(played, rows) if floor else rows)[0]
        seconds -= _exact_seconds(plan, played, sum(row.bits.bit_count() for row in rows.values()))
        seconds -= sum(map(len, rows.values())) * len(plan.coup.ways) * 30e-9
        if seconds < 0:
            raise TooLarge
        rows = _play(plan, rows, exact=True)[0]


def walk_exactly(
    plan: Plan, coups: int, kind: type[Weights], floor: Floor | None, progress: Progress
) -> Answer:
    """The weights after n coups are out of the deals of one coup to the power n."""
    rows: dict[int, Weights] = {0: kind.start(1)}
    ended: list[Weights] = []
    tally = Tally(plan)
    for coup in range(coups + 1):
        rows, leaving = _stop(plan, floor.hopeful(coup, rows) if floor else rows)
        for rung, row in leaving:
            tally.leave(rung, row)
        ended = _gathered(ended, plan.coup.deals, leaving)
        if coup == coups:
            break
        # Sparse rows cannot be costed beforehand, so the rest is judged by this coup.
        if kind is Sparse and _exact_seconds(plan, coups, sum(map(len, rows.values()))) > 0.05:
            raise TooLarge
        tally.play()
        rows = _play(plan, rows, exact=True)[0]
        progress(coup * coup, coups * coups)

    out_of, weights = tally.out_of, _added([*ended, *rows.values()])
    is_pooled = floor is not None and floor.pool(weights, out_of)
    ev, variance, played, wagered = tally.figures()
    ruin = Fraction(_ruined(plan, _added(ended)), out_of)
    return Answer(
        results_of(weights, out_of, plan.grain, is_pooled), ev, variance, ruin, played, wagered
    )


def _gathered(ended: list[Row], times: int, leaving: list[tuple[int, Row]]) -> list[Row]:
    """Those who have stopped, in one row or none. The earlier ones' weights are multiplied."""
    parts = [(row, 0, times) for row in ended] + [(row, 0, 1) for _, row in leaving]
    return [parts[0][0].merged(parts)] if parts else []


def _added(rows: Iterable[Weights]) -> dict[int, Any]:
    weights: dict[int, Any] = defaultdict(int)
    for row in rows:
        for profit, weight in row.items():
            if weight:
                weights[profit] += weight
    return weights


def _ruined(plan: Plan, stopped: dict[int, Any]) -> Any:
    return sum(each for at, each in stopped.items() if plan.target is None or at < plan.target)


def walk_in_floats(
    plan: Plan,
    kind: type[Weights],
    seconds: float,
    progress: Progress,
    floor: Floor | None = None,
    on_leaving: Callable[[int, int, Weights], None] = lambda *_: None,
) -> Answer:
    """The same walk on chances, with a bound on the sum of the errors of all the states.

    Proof. Nothing is subtracted, so a cell that adds k products of rounded chances is out by at
    most (k + 1) u of itself, to first order in the roundoff u. One coup thus adds at most
    (k + 1) u times the chance of still playing to the sum of the errors, and putting m rows with
    the ended sessions adds at most m u. A coup only moves chance about, so it never enlarges
    earlier errors. Dropped cells add their own chance. The last sums add u for each term, and a
    hundredth more covers the higher orders. With a floor, the pooled chance is what the others
    lack, so it holds their errors once more. `on_leaving` is told the coup, the rung and the row.
    """
    rows: dict[int, Weights] = {0: kind.start(1.0)}
    ended: list[Weights] = []
    wager = cache(lambda rung: float(plan.wager(rung)))
    played = wagered = roundings = dropped = spent = 0.0
    for coup in count():
        rows, leaving = _stop(plan, floor.hopeful(coup, rows) if floor else rows)
        for rung, row in leaving:
            on_leaving(coup, rung, row)
        if leaving:
            ended = _gathered(ended, 1, leaving)
            roundings += len(leaving)
        if coup == plan.coups:
            break
        playing = 0.0
        for rung, row in rows.items():
            chance = float(row.total())
            playing += chance
            wagered += chance * wager(rung)
        played += playing
        if playing < OVER:
            rows, dropped = {}, dropped + playing
            break
        if coup % 8 == 7:
            cells = sum(map(len, rows.values()))
            trimmed = {rung: row.trimmed() for rung, row in rows.items()}
            rows = {rung: row for rung, row in trimmed.items() if len(row)}
            dropped += (cells - sum(map(len, rows.values()))) * NEGLIGIBLE
        cells = sum(map(len, rows.values())) * len(plan.coup.ways) + sum(map(len, ended))
        cost = (cells * kind.NANOSECONDS + (len(rows) * len(plan.coup.ways) + 4) * 5000) * 1e-9
        spent += cost
        to_come = _coups_to_come(plan, coup, playing)
        # A refusal should come quickly, so work that is well under way is given longer.
        if spent > 4 * seconds or (0.2 < spent < 1 and spent + cost * to_come > seconds):
            raise TooLarge
        progress(coup, coup + int(min(to_come, 1e12)) + 1)
        rows, terms = _play(plan, rows, exact=False)
        roundings += (terms + 1) * playing

    stopped, weights = _added(ended), _added([*ended, *rows.values()])
    error = 1.01 * (dropped + ROUNDOFF * (roundings + len(rows) + len(stopped) + 200))
    if floor:
        error = 2 * error + len(weights) * ROUNDOFF
    if error > MAX_ERROR:
        raise TooLarge
    results = results_of(weights, None, plan.grain, floor is not None and floor.pool(weights, 1.0))
    ruin = float(_ruined(plan, stopped))
    return Answer(results, results.expected(), results.variance(), ruin, played, wagered, error)


def walk_unlimited(
    plan: Plan, coups: int, floor: Floor, seconds: float, progress: Progress
) -> Answer:
    """In floats, where runs too rare for the rows weigh on the mean: a tally follows those."""
    leaving: dict[int, list[tuple[int, Sparse]]] = defaultdict(list)

    def leave(coup: int, rung: int, row: Dense) -> None:
        leaving[coup].append((rung, Sparse(_added([row]))))

    found = walk_in_floats(plan, Dense, seconds, progress, floor, leave)
    # Enough bits that a rounded weight is lost even beside the square of the largest gain.
    largest = max(abs(move.gain) for move in plan.rung(coups).moves)
    tally = Tally(plan, bits=2 * largest.bit_length() + 100)
    for coup in range(coups):
        for rung, row in leaving[coup]:
            tally.leave(rung, row)
        tally.play()
        progress(coup * coup, coups * coups)
    if max(figures := tally.figures()) > 1e300:
        raise TooLarge
    ev, variance, played, wagered = map(float, figures)
    return found._replace(ev=ev, variance=variance, coups=played, wagered=wagered)


def _coups_to_come(plan: Plan, played: int, playing: float) -> float:
    """A guess, from how fast sessions have been ending."""
    until_over = played * log(OVER / playing) / log(playing) if playing < 0.999 else inf
    return min(until_over, (plan.coups or inf) - played)
