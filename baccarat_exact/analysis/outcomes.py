"""This module tabulates who wins, the final totals, and the house edge by number of decks."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import inf
from typing import Any, TypeVar, Unpack

from ..arguments import counts_in, split
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.distribution import Distribution, distribution
from ..bets.facts import TOTAL
from ..bets.odds import figures
from ..bets.tables import BET, COMBINATIONS, DECKS, FIGURES, PROBABILITY, assumptions
from ..bets.terms import term
from ..game.play import winner
from ..game.rules import OUTCOMES, PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe, parse_decks
from ..inputs import (
    Decks,
    Payouts,
    RulesLike,
    ShoeLike,
    as_bets,
    as_rules,
    as_shoe_and_rules,
    choose_bets,
)
from ..output.model import DEFAULT_LAYOUT, Column, Document, Kind, Layout, Table, percent
from ..output.result import ResultDict, not_empty
from ..quantities import Number
from .compiled import CompiledBets
from .grouping import grid
from .odds import OddsByBet

DEFAULT_DECKS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, inf)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, kw_only=True)
class Chance:
    """This is the probability of an event, with the number of deals in which it happens."""

    combinations: int | Any
    """This counts ordered deals. It is None on an infinite shoe, or for an average over shoes."""
    probability: Fraction


class _Chances(ResultDict[Key, Chance]):
    def __init__(
        self, keys: Iterable[Key], deals: Distribution[Key], shoe: Shoe, rules: Rules
    ) -> None:
        self.shoe, self.rules = shoe, rules
        for key in keys:
            combinations = None if shoe.infinite else deals[key]
            self[key] = Chance(combinations=combinations, probability=deals.chance(key))


class Outcomes(_Chances[str]):
    """This maps each outcome of a coup ("banker", "player" or "tie") to its chance."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        columns = [Column("outcome", "Outcome"), COMBINATIONS, PROBABILITY]
        rows = [[name, each.combinations, each.probability] for name, each in self.items()]
        table = Table("outcomes", columns, rows)
        deals = sum(each.combinations or 0 for each in self.values())
        view = Table("", columns, [*rows, ["Total", deals, Fraction(1)]])
        if self.shoe.infinite:
            view = view.view("outcome", "probability")
        return Document("Outcomes", self.shoe, assumptions(self.rules), [table], [view])


class Totals(_Chances[tuple[int, int]]):
    """This holds the chance of each pair of final totals, with Player's total first."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        columns = [
            Column("player_total", "Player", Kind.INTEGER),
            Column("banker_total", "Banker", Kind.INTEGER),
        ]
        rows = [[*totals, each.combinations, each.probability] for totals, each in self.items()]
        table = Table("totals", [*columns, COMBINATIONS, PROBABILITY], rows)
        cells = {totals: each.probability for totals, each in self.items()}
        view = grid(cells, PROBABILITY, ("Player's total", "Banker's"), layout.style)
        return Document("Final totals", self.shoe, assumptions(self.rules), [table], [view])


class OddsByDecks(ResultDict[int | float | str, OddsByBet]):
    """This holds the odds of the same bets on full shoes, by the number of decks."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        first = next(iter(self.values()))
        rows, edges = [], []
        for by_bet in self.values():
            count = by_bet.shoe.decks
            rows += [[count, name, *figures(each)] for name, each in by_bet.items()]
            edges.append([count, *(each.house_edge for each in by_bet.values())])
        table = Table("decks", [DECKS, BET, *FIGURES.values()], rows)
        view = Table("", [DECKS, *(percent("", name) for name in first)], edges)
        facts = assumptions(first.rules, [each.bet for each in first.values()])
        title = "House edge by number of decks"
        return Document(title, "full decks", facts, [table], [view], shoe_column=False)


def outcomes(
    shoe: ShoeLike = EIGHT_DECKS, *, decks: Decks = None, rules: RulesLike = PUNTO_BANCO
) -> Outcomes:
    """Find the chances that a coup is won by "banker" or "player", or is a "tie".

    `shoe` or a number of `decks` gives the shoe, and `rules` the drawing rules.

    >>> outcomes(decks=8)["tie"].combinations
    475627426473216
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    deals = distribution(term("each", *TOTAL), shoe, rules)
    return Outcomes(OUTCOMES, deals.map(lambda pair: winner(*pair)), shoe, rules)


def totals(
    shoe: ShoeLike = EIGHT_DECKS, *, decks: Decks = None, rules: RulesLike = PUNTO_BANCO
) -> Totals:
    """Find the chance of each pair of final totals, keyed by (Player's total, Banker's total).

    `shoe` or a number of `decks` gives the shoe. `rules` replaces the standard drawing rules.

    >>> f"{float(totals(decks=8)[9, 8].probability):.2%}"  # Player's 9 beats Banker's 8
    '1.10%'
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    deals = distribution(term("each", *TOTAL), shoe, rules)
    return Totals(product(range(10), range(10)), deals, shoe, rules)


def odds_by_decks(
    decks: Iterable[Number] | Number = DEFAULT_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    rules: RulesLike = PUNTO_BANCO,
    **payouts: Unpack[Payouts],
) -> OddsByDecks:
    """Find the odds of `bets` on full shoes of several sizes, such as `decks=[1, 8, "inf"]`.

    `rules`, `commission`, `tie_pays`, `pays` and `meter` work as they do for `odds`.

    >>> f"{float(odds_by_decks([1, 8])[1]['banker'].house_edge):.4%}"
    '1.0117%'
    """
    rules = as_rules(rules)
    compiled = CompiledBets(choose_bets(as_bets(bets), EIGHT_DECKS, rules, **payouts), rules)
    if isinstance(decks, str):
        decks = [parse_decks(each) for each in counts_in(decks)]
    shoes = {count: Shoe.of_decks(count) for count in split(decks)}
    found = OddsByDecks()
    each_shoe = compiled.odds_of_each(shoes.values())
    for (count, shoe), each in zip(shoes.items(), each_shoe, strict=True):
        found[count] = OddsByBet(each, shoe, rules)
    return found
