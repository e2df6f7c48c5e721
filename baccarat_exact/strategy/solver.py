"""This module finds the best drawing strategies for Banker and the Players in a `Game`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np

from ..engine.ways import Array
from ..quantities import over_one_denominator
from ..surd import Real, sqrt
from .bimatrix import equilibrium
from .game import DRAW, GAINS, STAND, Game, default_action


class Solver:
    """A solver finds when Banker and the Players should draw, in chemin de fer or banque."""

    def __init__(self, game: Game) -> None:
        self.game, self.deals = game, game.deals
        change = self.deals.ways[:, DRAW] - self.deals.ways[:, STAND]
        benefit = change @ game.banker_gains
        helps, hurts = (benefit > 0).any(axis=1), (benefit < 0).any(axis=1)
        free = np.array([action is None for action in game.forced])
        default = np.array([default_action(case) for case in self.deals.cases])
        obvious = np.where(helps == hurts, default, helps)
        self.fixed = np.where(free, obvious, np.array(game.forced, object)).astype(object)
        # Only the cases in which Banker's best action depends on the Players need a search.
        self.undecided = free & helps & hurts
        self.fixed[self.undecided] = STAND
        self.default, self.benefit = default[self.undecided], benefit[self.undecided]
        self.change = change[self.undecided]
        ways = self.deals.ways[np.arange(len(free)), self.fixed.astype(int)]
        self.base = self.deals.settled + ways.sum(axis=0)

    def best_reply(self, mix: list[Real]) -> Array:
        """Return Banker's best action, DRAW or STAND, in each situation that he can face.

        `mix` is the Players' mixed strategy for drawing or standing on 5.
        """
        return self._for_every_case(self._reply(mix))

    def equilibrium(self) -> tuple[list[Real], Array]:
        """Return equilibrium strategies for the Players and Banker, as a pair (mix, draws).

        `mix` holds the chance of each of the Players' strategies on a total of 5. `draws` holds
        Banker's chance to draw in each situation.
        """
        # Banker starts with one pure strategy. His best reply to the equilibrium of that small game
        # is added to it, again and again, until the reply gains him nothing.
        plans = len(self.base)
        replies = [self._reply([Fraction(1, plans)] * plans)]
        ways = [self._ways(replies[0])]
        while True:
            table = np.stack(ways, axis=1)
            mix, weights = equilibrium(
                table @ self.game.player_gains, table @ self.game.banker_gains
            )
            replies.append(self._reply(list(mix)))
            ways.append(self._ways(replies[-1]))
            worth = np.array(mix) @ (np.stack(ways, axis=1) @ self.game.banker_gains)
            if worth[-1] == worth[:-1].max():
                used = [
                    reply * weight
                    for reply, weight in zip(replies, weights, strict=False)
                    if weight
                ]
                return list(mix), self._for_every_case(np.sum(used, axis=0))

    def symmetric_nash(self) -> tuple[Real, Array]:
        """Return a Nash equilibrium in which two self-interested Players use the same strategy.

        The result is (each Player's chance to draw on 5, Banker's chance to draw in each
        situation).
        """
        # Banker's gain from drawing in a case is quadratic in that chance p, so his reply changes
        # only at the roots. Bisection finds where a Player's advantage from drawing changes sign:
        # at a root, where Banker mixes to make it zero, or between roots, where it is linear in p.
        low: Real = Fraction(0)
        high: Real = Fraction(1)
        roots = {root for row in self.benefit for root in _roots(row)}
        trials: list[Real] = [high, low]
        while True:
            roots = {root for root in roots if low < root < high}
            if trials:
                p = trials.pop(0)
            else:
                p = next(iter(roots)) if len(roots) == 1 else (low + high) / 2
            least, most = self._extreme_replies(p)
            worst, best = self._advantage(p, least), self._advantage(p, most)
            if p == 1 and best >= 0:
                return p, self._for_every_case(most)
            if p == 0 and worst <= 0:
                return p, self._for_every_case(least)
            if worst <= 0 <= best:
                share = worst / (worst - best) if worst != best else 0
                return p, self._for_every_case(least + (most - least) * share)
            if not roots and low < p < high:
                at_0, at_1 = (self._advantage(Fraction(end), least) for end in (0, 1))
                return at_0 / (at_0 - at_1), self._for_every_case(least)
            low, high = (p, high) if worst > 0 else (low, p)

    def _reply(self, mix: list[Real]) -> Array:
        benefit = self._benefit(mix)
        return np.where(benefit == 0, self.default, benefit > 0).astype(object)

    def _benefit(self, mix: list[Real]) -> Array:
        """Return how much Banker gains by drawing rather than standing, up to a positive factor.

        `mix` is the Players' mixed strategy. The array has an entry for each situation in which
        Banker's best action depends on that strategy.
        """
        weights: Sequence[Real | int] = mix
        fractions = [share for share in mix if isinstance(share, Fraction)]
        if len(fractions) == len(mix):  # Whole numbers are far quicker.
            weights, _ = over_one_denominator(fractions)
        benefit: Array = self.benefit @ np.array(weights, object)
        return benefit

    def _ways(self, reply: Array) -> Array:
        ways: Array = self.base + self.change[reply == DRAW].sum(axis=0)
        return ways

    def _for_every_case(self, reply: Array) -> Array:
        draws: Array = self.fixed.copy()
        draws[self.undecided] = reply
        return draws

    def _extreme_replies(self, p: Real) -> tuple[Array, Array]:
        """Return two of Banker's best replies to Players who draw on 5 with the chance `p`.

        The replies differ only where Banker is indifferent. The first reply minimises a Player's
        gain from drawing on 5, and the second reply maximises that gain.
        """
        benefit = self._benefit(independent(p, p))
        least, most = ((benefit > 0).astype(int).astype(object) for _ in range(2))
        for case in np.flatnonzero(benefit == 0):
            encourages = _drawing_advantage(self.change[case], p) > 0
            least[case], most[case] = int(not encourages), int(encourages)
        return least, most

    def _advantage(self, p: Real, reply: Array) -> Real:
        return _drawing_advantage(self._ways(reply), p)


def independent(*chances: Real) -> list[Real]:
    """Return the chance of each combination of independent choices to stand or draw.

    Chances p and q to draw give [(1 - p) * (1 - q), (1 - p) * q, p * (1 - q), p * q].
    """
    shares = ((1 - chance, chance) for chance in chances)
    return [prod(picked, start=Fraction(1)) for picked in product(*shares)]


def _drawing_advantage(ways: Array, p: Real) -> Real:
    """Return the gain from drawing rather than standing on 5, summed over the two Players.

    Each Player's gain assumes that the other Player draws on 5 with the chance `p`. `ways` counts
    the deals by both Players' strategies and both hands' results.
    """
    joint = ways.reshape(2, 2, 3, 3)
    own = joint.sum(axis=3) @ GAINS + (joint.sum(axis=2) @ GAINS).T  # by own plan, then other's
    advantage: Real = (own[DRAW] - own[STAND]) @ np.array([1 - p, p], object)
    return advantage


def _roots(benefit: Array) -> list[Real]:
    """Return each value of p at which Banker gains equally by drawing and by standing.

    Here p is the chance that each of two Players draws on 5. `benefit` holds Banker's gain from
    drawing in one situation, for each of the four combinations of the Players' choices.
    """
    neither, one, both = benefit[0], benefit[1] + benefit[2], benefit[3]
    a, b, c = neither - one + both, one - 2 * neither, neither
    if a == 0:
        return [Fraction(-c, b)] if b else []
    discriminant = b * b - 4 * a * c
    return [(sign * sqrt(discriminant) - b) / (2 * a) for sign in (1, -1) if discriminant >= 0]
