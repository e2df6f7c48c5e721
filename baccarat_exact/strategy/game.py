"""This module describes chemin de fer and banque as counts of deals, for the solver to work on.

In this package, a "plan" says whether each Player draws on 5, and `mix` has the chance of each
plan. A "case" is what Banker knows when he chooses, and `draws` has his chance to draw in each
case. Payoffs add up over the cases, so Banker's complete strategies never need to be listed.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..engine.ways import Array
from ..game.cards import VALUES
from ..game.rules import PUNTO_BANCO
from ..surd import Real

CHOICE = 5
"""On this total a Player may draw or stand. He draws below it and stands above it."""

STOOD, NATURAL_HAND = 10, 11
SIGHTS = (*map(str, VALUES), "stood", "natural")
"""Of a Player's hand, Banker sees its third card's value, that it stood, or a natural."""

RESULTS = ("win", "tie", "lose")
GAINS = np.array([1, 0, -1], object)
"""These are a Player's gains from a win, a tie and a loss."""

STAND, DRAW = 0, 1
MODELS = ("totals", "banker-cards", "both-cards")
BANKER_RULES = ("free", "modern", "like-player", "tableau")


class Situation(NamedTuple):
    """A situation is everything that Banker knows when he chooses to draw or stand."""

    total: int
    cards: tuple[int, ...]
    """These are his two cards, or nothing if the model lets him use only his total."""
    sees: tuple[int, ...]
    """This is what he sees of each Player hand, as an index in `SIGHTS`."""


class Deals(NamedTuple):
    cases: list[Situation]
    ways: Array
    """This counts deals by Banker's situation and action, the Players' play on 5, and result."""
    settled: Array
    """This counts the deals that naturals end, by the Players' play on 5 and the result."""


class Game(NamedTuple):
    deals: Deals
    forced: list[int | None]
    """For each of Banker's situations, this is DRAW or STAND if the house dictates it, or None."""
    player_gains: Array
    banker_gains: Array
    """Each side's gain from each result is a whole number, and only the ratios matter."""


def tableau_action(total: int, sight: int) -> int:
    """Return Banker's action, DRAW or STAND, under the drawing rules of punto banco.

    `total` is Banker's two-card total. `sight` is the value of Player's third card, or `STOOD`.
    """
    return int(PUNTO_BANCO.banker_draws(total, None if sight == STOOD else sight))


def forced_action(rule: str, total: int, sight: int) -> int | None:
    """Return DRAW or STAND if this house rule dictates Banker's play, or None if he may choose."""
    if rule == "like-player":
        return None if total == CHOICE else int(total < CHOICE)
    if rule == "free" or (rule == "modern" and (total, sight) in ((3, 9), (5, 4))):
        return None
    return tableau_action(total, sight)


def default_action(case: Situation) -> int:
    """Return the action, DRAW or STAND, that Banker takes when neither choice is better for him.

    `case` holds Banker's total and what he sees of the Player hands. He draws only if punto banco's
    rules would make him draw against every Player hand that is not a natural.
    """
    return min(tableau_action(case.total, sight) for sight in case.sees if sight != NATURAL_HAND)


def result_chances(deals: Deals, mix: list[Real], draws: Array) -> list[Real]:
    """Return the chances that Player wins, ties and loses.

    With two Player hands, return nine chances, one for each combination of the hands' results.
    `mix` is the Players' mixed strategy, and `draws` holds Banker's chance to draw in each
    situation.
    """
    by_plan = deals.settled + deals.ways[:, STAND].sum(axis=0)
    change = deals.ways[:, DRAW] - deals.ways[:, STAND]
    for chance in set(draws):
        by_plan = by_plan + change[draws == chance].sum(axis=0) * chance
    all_deals = deals.settled[0].sum() + deals.ways[:, STAND, 0].sum()
    return list(np.array(mix, object) @ by_plan * Fraction(1, all_deals))
