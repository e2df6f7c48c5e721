"""What a counting system earns on a bet."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..analysis.odds import EIGHT_DECKS
from ..bets.arguments import checked
from ..bets.catalogue import BetLike, find_bet
from ..bets.polynomials import detail_of_bet
from ..engine.kernel import Array
from ..errors import BaccaratError, located
from ..game.cards import Detail, by_label
from ..game.procedure import USUAL_CUT_CARD, Procedure
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe, pool
from ..progress import Progress, silent
from ..quantities import Number, parse_number
from .depths import Depth, depths
from .earnings import APPROXIMATION, EXACT, Earnings, Figure, earnings
from .removal import effects
from .requirements import countable_detail, require_dealable, require_depth
from .simulation import Simulation, System, require_shoes, simulate_shoes
from .tags import (
    USUAL_LEVEL,
    Tags,
    correlation,
    derive_tags,
    detail_of_tags,
    parse_tags,
    tags_by_kind,
)
from .weights import coups_by_depth

CUT_CARDS = (14, 26, 39, 52, 78, 104, 130, 156, 208)


@dataclass(frozen=True, kw_only=True)
class CountRow:
    """The coups at one count, rounded down."""

    count: int
    frequency: Figure
    ev: Figure


@dataclass(frozen=True, kw_only=True)
class Count:
    tags: dict[str, int]
    balanced: bool
    running: bool
    """Whether the trigger and `by_count` are running counts, not true counts."""
    correlation: float | None
    trigger: Fraction | None
    """The least count to bet at, or None if no count makes the bet worth it."""
    earnings: Earnings
    by_count: tuple[CountRow, ...]
    by_cut_card: dict[int, Earnings]
    """With the same trigger. Empty for a single depth."""
    simulated: Earnings | None


@checked
def count(
    bet: BetLike,
    shoe: Shoe = EIGHT_DECKS,
    *,
    tags: Tags | None = None,
    level: int = USUAL_LEVEL,
    trigger: Number | None = None,
    running: bool = False,
    cut_card: int = USUAL_CUT_CARD,
    burn: bool = True,
    cards_left: int | None = None,
    cut_cards: Iterable[int] | None = None,
    simulate: int | None = None,
    seed: int = 0,
    tens: str | None = None,
    rules: Rules = PUNTO_BANCO,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Count:
    """Judge a counting system, deriving the tags and the best trigger unless they are given.

    With `cards_left` the figures are exact, for that many unseen cards. Over a whole shoe they
    are a close approximation, which `simulate` checks by dealing that many shoes.
    """
    bet, procedure = find_bet(bet), Procedure(cut_card, burn)
    with located("`tags`"):
        given = None if tags is None else parse_tags(tags, tens)
    with located("`trigger`"):
        threshold = None if trigger is None else parse_number(trigger)
    if detail_of_bet(bet) == Detail.SUIT:
        raise BaccaratError(
            f"{bet.name} depends on suits, and counts follow only values and ranks; "
            "perfect play does take it"
        )
    detail = countable_detail(bet, shoe, rules, detail_of_tags(given) if given else Detail.VALUE)
    if cards_left is None:
        usual = sorted({cut_card, *(cut for cut in CUT_CARDS if cut <= shoe.size / 2)})
        cuts = usual if cut_cards is None else list(cut_cards)
        for cut in (cut_card, *cuts):
            require_dealable(shoe, rules, Procedure(cut, burn))
    elif simulate is None and cut_cards is None:
        require_depth(shoe, rules, cards_left)
    else:
        raise BaccaratError(
            "`simulate` and `cut_cards` are for whole shoes; leave out `cards_left`"
        )
    if simulate is not None:
        require_shoes(simulate, seed)

    counts = pool(shoe, detail)
    changes = [effect or Fraction(0) for effect in effects(bet, shoe, rules, detail)]
    chosen = tags_by_kind(given, detail) if given else derive_tags(changes, counts, level)
    found = depths(bet, rules, detail, counts, chosen, cards_left, progress)
    cells = _Cells(found, running, exact=cards_left is not None)
    if cards_left is None:
        weights = coups_by_depth(shoe, rules, procedure)
    else:
        weights, cuts = np.array([0] * cards_left + [1], object), []

    levels, moments = cells.by_count(weights)
    if threshold is None:
        units_from = np.cumsum(moments[1, ::-1])  # The highest of equal triggers bets least.
        best = int(np.argmax(units_from))
        threshold = Fraction(int(levels[-1 - best])) if units_from[best] > 0 else None
    system = System(tuple(chosen), threshold, running)
    dealt = Simulation(bet, rules, detail, counts, procedure, seed, system)
    return Count(
        tags=by_label(detail, chosen),
        balanced=int(np.dot(chosen, counts)) == 0,
        running=running,
        correlation=correlation(chosen, changes, counts),
        trigger=threshold,
        earnings=cells.earnings(weights, system),
        by_count=tuple(
            CountRow(count=at, frequency=chance / sum(weights.tolist()), ev=gain / chance)
            for at, (chance, gain, _) in zip(levels.tolist(), moments.T.tolist(), strict=True)
        ),
        by_cut_card={
            cut: cells.earnings(coups_by_depth(shoe, rules, Procedure(cut, burn)), system)
            for cut in cuts
        },
        simulated=simulate_shoes(dealt, simulate, executor, progress) if simulate else None,
    )


class _Cells:
    """The chance, gain and squared gain at each running count of each depth."""

    def __init__(self, found: Iterable[Depth], running: bool, exact: bool) -> None:
        self.exact = exact
        unseen, counts, moments = [], [], []
        for depth in found:
            unseen.append(np.full(len(depth.running_counts), depth.unseen))
            counts.append(np.array(depth.running_counts))
            shares = [
                [Fraction(n, out_of) if exact else n / out_of for n in sums]
                for sums, out_of in depth.moments
            ]
            moments.append(np.array(shares))
        self.unseen, self.counts = np.concatenate(unseen), np.concatenate(counts)
        self.moments = np.concatenate(moments, axis=1)
        self.levels = self.counts if running else self.counts * 52 // self.unseen

    def by_count(self, weights: Array) -> tuple[Array, Array]:
        """The counts that can arise, and the three sums at each."""
        weighted = self.moments * weights[self.unseen]
        arises = weighted[0] > 0
        levels, places = np.unique(self.levels[arises], return_inverse=True)
        sums = np.zeros((len(levels), 3), weighted.dtype)
        np.add.at(sums, places, weighted.T[arises])
        return levels, sums.T

    def earnings(self, weights: Array, system: System) -> Earnings:
        betting = system.bets(self.counts, self.unseen)
        sums = (self.moments[:, betting] * weights[self.unseen[betting]]).sum(axis=1).tolist()
        if self.exact:
            return earnings(EXACT, map(Fraction, [1, *sums]))
        return earnings(APPROXIMATION, [float(weights.sum()), *sums])
