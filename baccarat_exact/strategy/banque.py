"""This module solves baccarat banque, in which one Banker hand meets two Player hands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

import numpy as np

from ..arguments import split
from ..bets.tables import PROBABILITY
from ..engine.ways import Array
from ..errors import BaccaratError, located, one_of
from ..game.shoe import Shoe
from ..inputs import Decks, ShoeLike, as_shoe
from ..output.fields import decimal
from ..output.model import (
    DEFAULT_LAYOUT,
    Block,
    Column,
    Document,
    Layout,
    Table,
    cells_of,
    number,
    percent,
)
from ..output.result import Result
from ..progress import Progress, silent
from ..quantities import Number, parse_chance, plain
from ..surd import Real
from .checker import check_banker, check_equilibrium, check_nash
from .chemin import SIX_DECKS
from .deals import FIVES, count_deals
from .decisions import (
    Decision,
    banque_chart,
    decisions,
    mixed_decisions_view,
    proof_text,
    strategy_table,
)
from .game import GAINS, MODELS, NATURAL_HAND, RESULTS, Game, forced_action, result_chances
from .solver import Solver, independent

NATURAL_RULES = ("tableau", "like-player", "free")
SOLUTIONS = ("correlated", "nash")
HALF = Fraction(1, 2)

HANDS = [Column("first_hand", "First hand"), Column("second_hand", "Second hand")]
BETS = [
    number("first_ev", "A bet on the first hand"),
    number("second_ev", "A bet on the second hand"),
    number("cheval_ev", "A cheval, where one win and one loss stand off"),
    number("cheval_half_win_ev", "A cheval, where exactly one win pays half"),
]
CHEVAL = (
    "A cheval is half a stake on each hand. Some rule sheets say that it is paid half whenever "
    "exactly one hand wins. That would pay on the {}% of coups with "
    "one win and one loss, which usually stand off, and is why the last line is higher."
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Banque(Result):
    """This is what `banque` returns: both sides' strategies and their exact expected gains."""

    plans: dict[tuple[str, str], Real]
    """This gives the chance of each pair of choices on 5, like ("stand", "draw")."""
    banker_strategy: tuple[Decision, ...]
    results: dict[tuple[str, str], Real]
    """This gives the chance of each pair of results for the two hands, like ("win", "tie")."""
    players_ev: Real
    """This is the Players' expected gain in a coup, on a stake of 1 split between the hands."""
    first_ev: Real
    second_ev: Real
    cheval_ev: Real
    """This is the expected value of half a stake on each hand."""
    cheval_half_win_ev: Real
    """This is the value of a cheval bet that pays half whenever exactly one hand wins."""
    habits: tuple[Fraction, ...] = ()
    """These are the Players' chances to draw on 5, if `draw_on_five` fixed them."""
    assumptions: dict[str, str] = field(compare=False)
    """This describes the game that was solved, in words."""
    shoe: Shoe = field(compare=False)

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        values = {
            number("players_ev", "Players, over both hands"): self.players_ev,
            number("banker_ev", "Banker"): -self.players_ev,
            **cells_of(self, BETS),
        }
        value = Table.of("value", values, title="Expected value per coup", upright=True)
        plans = _by_hands("plans", self.plans, "What the Players do on 5")
        joint = Table(
            "",
            [Column("", "First hand"), *(percent("", result) for result in RESULTS)],
            [[first, *(self.results[first, second] for second in RESULTS)] for first in RESULTS],
            "Results: the first hand's down, the second's across",
        )
        one_each = self.results["win", "lose"] + self.results["lose", "win"]
        view: list[Block] = [
            value,
            CHEVAL.format(decimal(one_each, 1, 100)),
            plans,
            joint,
            banque_chart(self.banker_strategy),
            "+ marks a further total on which he mixes or goes by his cards; - cannot happen. "
            f"--show strategy lists all {len(self.banker_strategy):,} cases.",
            *mixed_decisions_view(self.banker_strategy, HANDS),
            proof_text(bool(self.habits)),
        ]
        results = _by_hands("results", self.results, "Results")
        tables = [value, strategy_table(self.banker_strategy, HANDS), plans, results]
        return Document("Baccarat banque", self.shoe, self.assumptions, tables, view)


def _by_hands(name: str, chances: dict[tuple[str, str], Real], title: str) -> Table:
    rows = [[*pair, chance] for pair, chance in chances.items()]
    return Table(name, [*HANDS, PROBABILITY], rows, title)


def banque(
    shoe: ShoeLike = SIX_DECKS,
    *,
    decks: Decks = None,
    model: str = "totals",
    split: Number = HALF,
    natural_rule: str = "tableau",
    solution: str = "correlated",
    draw_on_five: str | Sequence[Number] | None = None,
    progress: Progress = silent,
) -> Banque:
    """Find the best play for each side in baccarat banque, and its expected value.

    The cards come from `shoe`, or from a number of full `decks`. `model` is "totals", or
    "banker-cards" if Banker may use his two cards to decide. `split` is the share of the stakes on
    the first hand. `natural_rule` says how Banker must play when only one hand has a natural:
    "tableau", "like-player" or "free".

    `solution` is "correlated" (the default) if the Players may coordinate their choices, or "nash"
    if each plays for his own hand. `draw_on_five` instead fixes each Player's chance to draw on 5,
    and Banker then plays his best reply. `progress` is called with the steps done and the steps
    in all.

    >>> round(float(banque(decks=6).players_ev), 6)
    -0.008763
    """
    shoe = as_shoe(shoe, decks, SIX_DECKS)
    with located("`split`"):
        share = parse_chance(split)
    habits = () if draw_on_five is None else _habits(draw_on_five)
    if one_of(solution, SOLUTIONS, "solution") == "nash":
        if habits:
            raise BaccaratError("`draw_on_five` fixes the Players' play; leave out `solution`")
        if share != HALF:
            raise BaccaratError("the Nash solution needs equal stakes; leave out `split`")
    game = banque_game(shoe, model, natural_rule, share, progress)
    solver = Solver(game)
    if habits:
        mix = independent(*habits)
        draws = solver.best_reply(mix)
        check_banker(game, mix, draws)
    elif solution == "nash":
        chance, draws = solver.symmetric_nash()
        mix = independent(chance, chance)
        check_nash(game, chance, draws)
    else:
        mix, draws = solver.equilibrium()
        if share == HALF:  # The mirror image is then optimal too, and so is the average.
            mix, draws = _make_symmetric(game, mix, draws)
        check_equilibrium(game, mix, draws)

    chances = np.array(result_chances(game.deals, mix, draws), object)
    joint = chances.reshape(3, 3)
    first, second = joint.sum(axis=1) @ GAINS, joint.sum(axis=0) @ GAINS
    return Banque(
        plans=dict(zip(product(("stand", "draw"), ("stand", "draw")), mix, strict=True)),
        banker_strategy=decisions(game, draws),
        results=dict(zip(product(RESULTS, RESULTS), chances, strict=True)),
        players_ev=share * first + (1 - share) * second,
        first_ev=first,
        second_ev=second,
        cheval_ev=(first + second) / 2,
        cheval_half_win_ev=(first + second + joint[0, 2] + joint[2, 0]) / 2,
        habits=habits,
        shoe=shoe,
        assumptions={
            "model": model,
            "split": f"{share} of the stakes on the first hand",
            "natural_rule": natural_rule,
            "solution": f"best reply to drawing on 5 with chances {','.join(map(plain, habits))}"
            if habits
            else solution,
        },
    )


def banque_game(
    shoe: Shoe, model: str, natural_rule: str, split: Fraction, progress: Progress = silent
) -> Game:
    one_of(model, MODELS[:2], "model")
    one_of(natural_rule, NATURAL_RULES, "rule for a lone natural")
    deals = count_deals(shoe, 2, [[], FIVES], model != "totals", progress)
    forced = [
        forced_action(natural_rule, case.total, min(case.sees))
        if NATURAL_HAND in case.sees
        else None
        for case in deals.cases
    ]
    on_first, on_second = split.numerator, split.denominator - split.numerator
    gains = np.add.outer(GAINS * on_first, GAINS * on_second).ravel()
    return Game(deals, forced, player_gains=gains, banker_gains=-gains)


def _habits(habits: str | Sequence[Number]) -> tuple[Fraction, ...]:
    chances = split(habits)
    with located("`draw_on_five`"):
        if len(chances) != 2:
            raise BaccaratError("give one chance for each hand, like 1,1/2")
        return tuple(map(parse_chance, chances))


def _make_symmetric(game: Game, mix: list[Real], draws: Array) -> tuple[list[Real], Array]:
    """Return strategies that treat the two Player hands alike, as a new (mix, draws) pair.

    The Players' strategy `mix` and Banker's strategy `draws` are each averaged with a mirror image
    in which the two Player hands are swapped.
    """
    index = {case: at for at, case in enumerate(game.deals.cases)}
    mirror = draws[[index[case._replace(sees=case.sees[::-1])] for case in game.deals.cases]]
    one_draws = (mix[1] + mix[2]) / 2
    average = np.where(draws == mirror, draws, (draws + mirror) * HALF)
    return [mix[0], one_draws, one_draws, mix[3]], average
