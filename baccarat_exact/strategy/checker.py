"""This module proves in exact arithmetic that no side gains by changing a computed strategy."""

from collections.abc import Sequence

import numpy as np

from ..engine.ways import Array
from ..surd import Real
from .game import DRAW, GAINS, STAND, Game


class ProofError(AssertionError):
    """This is raised if a computed strategy turns out not to be the best, which means a bug."""


def check_banker(game: Game, mix: Sequence[Real], draws: Array) -> None:
    """Raise `ProofError` unless `draws` is Banker's best legal reply to the Players' strategy.

    `draws` holds Banker's chance to draw in each situation. `mix` is the Players' mixed strategy
    for drawing or standing on 5.
    """
    _require(all(share >= 0 for share in mix) and sum(mix) == 1, "the Players' chances are invalid")
    used = [plan for plan, share in enumerate(mix) if share != 0]
    gains = game.deals.ways[:, :, used] @ game.banker_gains
    for case, forced, gain, chance in zip(game.deals.cases, game.forced, gains, draws, strict=True):
        if forced is not None:
            _require(chance == forced, "Banker breaks the house rule", case)
            continue
        changes = zip(used, gain[DRAW] - gain[STAND], strict=True)
        benefit = sum(mix[plan] * change for plan, change in changes)
        best = 0 <= chance <= 1 if benefit == 0 else chance == (DRAW if benefit > 0 else STAND)
        _require(best, "Banker gains by deviating", case)


def check_equilibrium(game: Game, mix: Sequence[Real], draws: Array) -> None:
    """Raise `ProofError` if Banker or the Players could gain by changing their strategy."""
    check_banker(game, mix, draws)
    _require_best(mix, _plan_gains(game, draws, game.player_gains))


def check_nash(game: Game, p: Real, draws: Array) -> None:
    """Raise `ProofError` if Banker or either Player alone could gain by changing his strategy.

    Each Player draws on 5 with the chance `p`, and `draws` holds Banker's chances to draw.
    """
    habit = np.array([1 - p, p], object)
    check_banker(game, list(np.outer(habit, habit).flat), draws)
    first = _plan_gains(game, draws, np.repeat(GAINS, 3)).reshape(2, 2)
    second = _plan_gains(game, draws, np.tile(GAINS, 3)).reshape(2, 2)
    _require_best(list(habit), first @ habit)
    _require_best(list(habit), habit @ second)


def _plan_gains(game: Game, draws: Array, gains: Array) -> Array:
    """Return the Players' total gain over all deals, for each of their strategies on a total of 5.

    `draws` holds Banker's chance to draw in each situation, and `gains` holds the Players' payoff
    for each result of a coup.
    """
    by_action = game.deals.ways @ gains
    played = (1 - draws) @ by_action[:, STAND] + draws @ by_action[:, DRAW]
    total: Array = game.deals.settled @ gains + played
    return total


def _require_best(mix: Sequence[Real], gains: Array) -> None:
    best = max(gains)
    used = [gain for share, gain in zip(mix, gains, strict=True) if share != 0]
    _require(all(gain == best for gain in used), "a Player gains by deviating")


def _require(holds: bool, fault: str, where: object = "") -> None:
    if not holds:
        raise ProofError(f"{fault} {where}".strip())
