"""`second_coup` finds the exact chances of a shoe's second coup, given who won the first."""

from dataclasses import dataclass
from fractions import Fraction

from ...analysis.compiled import compile_bets
from ...analysis.outcomes import outcomes
from ...bets.conditions import parse_condition
from ...bets.distribution import distribution
from ...bets.facts import card_fact, trait
from ...bets.tables import PROBABILITY, assumptions
from ...bets.terms import term
from ...engine.multiset import ONE, cards_in, multiset_of
from ...engine.places import ANYWHERE
from ...errors import BaccaratError, one_of
from ...game.cards import BY_VALUE, DECK
from ...game.rules import OUTCOMES, PUNTO_BANCO, Rules, longest_coup, printed_cards
from ...game.shoe import EIGHT_DECKS, Shoe, without
from ...inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe
from ...output.model import DEFAULT_LAYOUT, Column, Document, Layout, Table, percent
from ...output.result import Result

_VALUES_DEALT = card_fact(ANYWHERE, trait(tuple(ONE[BY_VALUE[card.value]] for card in DECK)), sum)
"""Evaluated on a coup, this expression gives how many cards of each value were dealt."""


@dataclass(frozen=True, kw_only=True, repr=False)
class SecondCoup(Result):
    """This holds a shoe's second-coup chances, with and without knowing who won the first."""

    after: str
    chances: dict[str, Fraction]
    """These are the chances of "banker", "player" and "tie" in the second coup."""
    unconditional: dict[str, Fraction]
    """These are the chances for someone who does not know who won the first coup."""
    shoe: Shoe
    rules: Rules

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        columns = [
            Column("outcome", "Outcome"),
            PROBABILITY._replace(heading=f"After\n{self.after.title()}", digits=6),
            percent("unconditional", "Not knowing\nthe first coup", 6),
            percent("change", "Change", 6),
        ]
        rows = [
            [name, chance, self.unconditional[name], chance - self.unconditional[name]]
            for name, chance in self.chances.items()
        ]
        lines = assumptions(self.rules) | {"method": "exact; coups are not taken as independent"}
        tables = [Table("second_coup", columns, rows)]
        return Document("The second coup from one shoe", self.shoe, lines, tables, tables)


def second_coup(
    after: str, shoe: ShoeLike = EIGHT_DECKS, *, decks: Decks = None, rules: RulesLike = PUNTO_BANCO
) -> SecondCoup:
    """Return the exact chances of the second coup from a shoe, given the result of the first.

    `after` is that result: "banker", "player" or "tie". The coups are not taken as independent.

    >>> second_coup("tie", "9=6,T=6").chances["tie"]
    Fraction(29, 81)
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    after = one_of(after.lower(), OUTCOMES, "result")
    if shoe.size < (needed := 2 * longest_coup(rules)):
        raise BaccaratError(
            f"two coups can take {needed} cards, and the shoe holds {shoe.size}; give a larger shoe"
        )
    won = parse_condition("tie" if after == "tie" else f"{after}.wins")
    first = distribution(term("each", won, _VALUES_DEALT), shoe, rules)
    printed = multiset_of(BY_VALUE[card.value] for hand in printed_cards(rules) for card in hand)
    deals = {cards - printed: ways for (holds, cards), ways in first.items() if holds}
    if not deals:
        raise BaccaratError(
            f"the first coup from this shoe is never {after}; choose another result"
        )

    # Each main bet wins on the outcome of its name.
    left = (without(shoe, cards_in(gone)) for gone in deals)
    sums = dict.fromkeys(OUTCOMES, Fraction(0))
    for ways, odds in zip(
        deals.values(), compile_bets(OUTCOMES, rules=rules).odds_of_each(left), strict=True
    ):
        for name in OUTCOMES:
            sums[name] += ways * odds[name].win
    return SecondCoup(
        after=after,
        chances={name: each / sum(deals.values()) for name, each in sums.items()},
        unconditional={
            name: each.probability for name, each in outcomes(shoe, rules=rules).items()
        },
        shoe=shoe,
        rules=rules,
    )
