"""A game between the Players and Banker, as counts of deals.

Payoffs add over the cases that Banker can tell apart, so each case keeps its own counts and his
pure strategies are never listed.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..engine.kernel import Array
from ..game.cards import VALUES
from ..game.rules import PUNTO_BANCO
from ..surd import Real

CHOICE = 5
"""The total on which a Player may draw or stand. He draws below it and stands above."""

STOOD, NATURAL_HAND = 10, 11
SIGHTS = (*map(str, VALUES), "stood", "natural")
"""What Banker can see of a hand: its third card's value, or one of those two."""

RESULTS = ("win", "tie", "lose")
GAINS = np.array([1, 0, -1], object)
"""A Player's gain from each result."""

STAND, DRAW = 0, 1
MODELS = ("totals", "banker-cards", "both-cards")
BANKER_RULES = ("free", "modern", "like-player", "tableau")


class Case(NamedTuple):
    """All that Banker knows when he chooses."""

    total: int
    cards: tuple[int, ...]
    """Empty where the model lets him use only his total."""
    sees: tuple[int, ...]


class Deals(NamedTuple):
    cases: list[Case]
    ways: Array
    """By case, Banker's action, the Players' plan and the result."""
    settled: Array
    """By plan and result, for the coups that naturals end."""


class Game(NamedTuple):
    deals: Deals
    forced: list[int | None]
    """For each case, the action that the house rules impose, if any."""
    player_gains: Array
    banker_gains: Array
    """Whole numbers by result. Only their proportions matter."""


def tableau(total: int, sight: int) -> int:
    return int(PUNTO_BANCO.banker_draws(total, None if sight == STOOD else sight))


def imposed(rule: str, total: int, sight: int) -> int | None:
    """What a house rule makes Banker do against one hand, or None if he may choose."""
    if rule == "like-player":
        return None if total == CHOICE else int(total < CHOICE)
    if rule == "free" or (rule == "modern" and (total, sight) in ((3, 9), (5, 4))):
        return None
    return tableau(total, sight)


def customary(case: Case) -> int:
    """What Banker does when it makes no difference: follow the tableau."""
    return min(tableau(case.total, sight) for sight in case.sees if sight != NATURAL_HAND)


def result_chances(deals: Deals, mix: list[Real], draws: Array) -> list[Real]:
    """The chance of each result when the Players mix their plans and Banker draws like this."""
    by_plan = deals.settled + deals.ways[:, STAND].sum(axis=0)
    change = deals.ways[:, DRAW] - deals.ways[:, STAND]
    for chance in set(draws):
        by_plan = by_plan + change[draws == chance].sum(axis=0) * chance
    all_deals = deals.settled[0].sum() + deals.ways[:, STAND, 0].sum()
    return list(np.array(mix, object) @ by_plan * Fraction(1, all_deals))
