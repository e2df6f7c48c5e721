"""This module finds the chance that a coup meets a condition, such as "player.pair"."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypedDict, Unpack, overload

from ..bets.conditions import check_condition
from ..bets.distribution import distribution
from ..bets.questions import counts_deals, only_when, require_possible
from ..bets.tables import COMBINATIONS, ONE_IN, PROBABILITY, assumptions, one_in
from ..errors import BaccaratError
from ..game.cards import Cards
from ..game.rules import PUNTO_BANCO, Hands, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_hands, as_shoe_and_rules
from ..output.model import DEFAULT_LAYOUT, Column, Document, Kind, Layout, Table, percent
from ..output.result import Result, ResultDict
from .grouping import REACHED, By, Grouping, as_tuple, chances_of, grid, labelled, parse_by
from .outcomes import Chance


@dataclass(frozen=True, kw_only=True, repr=False)
class ConditionChance(Result, Chance):
    """This is the probability that a coup meets `condition`.

    If `given` holds a second condition, the probability is conditional on `given`.
    """

    out_of: int | None
    """This counts the deals that meet `given`, and `combinations` those that meet both conditions.

    Both are None on an infinite shoe, or for an average over shoes.
    """
    given_probability: Fraction
    condition: str
    given: str | None
    shoe: Shoe
    rules: Rules
    shown: Hands

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        words = {"condition": self.condition, "given": self.given or ""}
        words = {name: " ".join(text.split()) for name, text in words.items()}
        figures = {
            PROBABILITY: self.probability,
            ONE_IN: one_in(self.probability),
            COMBINATIONS: self.combinations,
            Column("out_of", "Out of", Kind.COUNT): self.out_of,
            percent("given_probability", "Chance of what is given"): (
                self.given_probability if self.given else None
            ),
        }
        columns = [*(Column(name, name.title()) for name in words), *figures]
        table = Table("chance", columns, [[*words.values(), *figures.values()]])
        view = table.view(*(column.name for column in figures), upright=True)
        lines = assumptions(self.rules, shown=self.shown) | words
        exactly = f"The probability is exactly {self.probability}."
        return Document("The chance of a condition", self.shoe, lines, [table], [view, exactly])


class ChanceByValue(ResultDict[Any, Chance]):
    """This dict holds the probability of a condition within each group of coups.

    Coups are grouped by a quantity such as the winning margin, whose values are the keys. The
    attribute `reached` maps each key to the probability that a coup falls in that group.
    """

    def __init__(self, condition: str | None, grouping: Grouping) -> None:
        super().__init__()
        self.condition, self.grouping = condition, grouping
        wanted = True if condition is None else check_condition(condition, is_stored=False)
        groups = grouping.count(wanted, "the chance")
        self.reached = chances_of(groups)
        are_deals = counts_deals(grouping.question(wanted), grouping.shoe, grouping.shown)
        for key, deals in groups.items():
            combinations = deals[True] if are_deals else None
            self[key] = Chance(combinations=combinations, probability=deals.chance(True))

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        by, rows = self.grouping, []
        for key, each in self.items():
            reached, met = self.reached[key], each.probability
            rows.append([*as_tuple(key), reached, met, reached * met, each.combinations])
        columns = [REACHED, PROBABILITY, percent("joint", "Both"), COMBINATIONS]
        table = Table("chance", [*by.columns(), *columns], rows)
        if len(by.quantities) == 2 and self.condition is None:
            view = grid(self.reached, PROBABILITY, by.quantities, layout.style)
        elif len(by.quantities) == 2:
            cells = {key: each.probability for key, each in self.items()}
            figure = percent("", "Probability of the condition")
            view = grid(cells, figure, by.quantities, layout.style)
        else:
            names = ["reached"] if self.condition is None else ["reached", "probability", "joint"]
            names += ["combinations"] if any(each.combinations for each in self.values()) else []
            view = labelled(table.view(*by.quantities, *names))
        facts = assumptions(by.rules, shown=by.shown, given=by.given)
        facts |= {"condition": " ".join(self.condition.split())} if self.condition else {}
        title = f"Chances by {' and '.join(by.quantities)}"
        return Document(title, by.shoe, facts, [table], [view])


class _ChanceOptions(TypedDict, total=False):
    decks: Decks
    given: str | None
    rules: RulesLike
    player: Cards
    banker: Cards


@overload
def chance(
    condition: str, shoe: ShoeLike = ..., *, by: None = ..., **_: Unpack[_ChanceOptions]
) -> ConditionChance: ...
@overload
def chance(
    condition: str | None = ..., shoe: ShoeLike = ..., *, by: By, **_: Unpack[_ChanceOptions]
) -> ChanceByValue: ...
def chance(
    condition: str | None = None,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    given: str | None = None,
    by: By | None = None,
    rules: RulesLike = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
) -> ConditionChance | ChanceByValue:
    """Find the chance that a coup meets a `condition`, such as "banker.wins and margin == 1".

    `given` is a second condition, which restricts the count to the coups that meet it. `shoe`,
    `decks`, `rules`, `player` and `banker` work as they do for `odds`.

    `by` names one or two quantities to group the coups by, such as "player.total". The result is
    then a dict with the chance of `condition` in each group. The dict's attribute `reached` holds
    the chance that a coup falls in each group.

    >>> chance("player.pair", decks=6).probability
    Fraction(23, 311)
    >>> chance(by="player.opening", decks=1).reached[0]
    Fraction(95, 663)
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    shown = as_hands(player, banker)
    if by is not None:
        return ChanceByValue(condition, Grouping(parse_by(by), shoe, rules, shown, given))
    if condition is None:
        raise BaccaratError('give a condition, like "banker.wins", or a quantity with `by`')
    question = only_when(given, check_condition(condition, is_stored=False))
    found = distribution(question, shoe, rules, shown, "the condition")
    require_possible(given, found)
    both, possible = found[True], found[True] + found[False]
    are_deals = counts_deals(question, shoe, shown)
    return ConditionChance(
        probability=Fraction(both, possible),
        combinations=both if are_deals else None,
        out_of=possible if are_deals else None,
        given_probability=Fraction(possible, found.total()),
        condition=condition,
        given=given,
        shoe=shoe,
        rules=rules,
        shown=shown,
    )
