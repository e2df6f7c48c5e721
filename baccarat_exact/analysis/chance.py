"""The chance of any condition on a coup, or of one given another."""

from dataclasses import dataclass
from fractions import Fraction

from ..arguments import as_text
from ..bets.conditions import check_condition
from ..bets.given import only_when, require_possible
from ..bets.needs import counts_deals
from ..bets.odds import distribution
from ..bets.tables import COMBINATIONS, ONE_IN, PROBABILITY, assumptions, one_in
from ..game.cards import Cards
from ..game.rules import PUNTO_BANCO, Hands, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_hands, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Column, Document, Kind, Table, percent
from ..output.result import Result
from .outcomes import Chance


@dataclass(frozen=True, kw_only=True, repr=False)
class ConditionChance(Result, Chance):
    """`combinations` are the deals that meet the condition, and what is given too."""

    out_of: int | None
    """The deals that meet what is given. Both are None for an infinite shoe or an average."""
    given_probability: Fraction
    condition: str
    given: str | None
    shoe: Shoe
    rules: Rules
    shown: Hands

    def document(self, asked: Asked = AS_USUAL) -> Document:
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


def chance(
    condition: str,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    given: str | None = None,
    rules: RulesLike = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
) -> ConditionChance:
    """The chance that a coup meets a condition, among the coups that meet the one `given`.

    Conditions are written as in a bet: "banker.wins and margin == 1". `player` and `banker` are
    the first cards of each hand, for a chance in mid-coup.
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    condition, given = as_text("condition", condition), as_text("given", given, None)
    shown, wanted = as_hands(player, banker), check_condition(condition)
    asked = only_when(given, wanted)
    found = distribution(asked, shoe, rules, shown, "the condition")
    require_possible(given, found)
    both, possible = found[True], found[True] + found[False]
    are_deals = counts_deals(asked, shoe, shown)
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
