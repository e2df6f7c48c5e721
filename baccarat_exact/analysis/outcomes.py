"""How coups end, whatever is bet on them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import inf
from typing import Any, TypeVar

from ..arguments import NUMBERS, listed
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.facts import TOTAL
from ..bets.odds import distribution, figures
from ..bets.tables import BET, COMBINATIONS, FIGURES, PROBABILITY, assumptions
from ..bets.terms import term
from ..engine.distribution import Distribution
from ..game.play import winner
from ..game.rules import BANKER, OUTCOMES, PLAYER, PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe, decks_in
from ..inputs import Decks, RulesLike, ShoeLike, as_bets, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Column, Document, Kind, Table, percent
from ..output.result import ResultDict, not_empty, with_setting
from ..quantities import Number
from ..ranges import counts_in
from .compiled import CompiledBets
from .odds import OddsByBet

USUAL_DECKS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, inf)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, kw_only=True)
class Chance:
    combinations: int | Any
    """Ordered deals, or None for an infinite shoe."""
    probability: Fraction


class Outcomes(ResultDict[str, Chance]):
    shoe: Shoe
    rules: Rules

    def document(self, asked: Asked = AS_USUAL) -> Document:
        shoe, rules = self.shoe, self.rules
        columns = [Column("outcome", "Outcome"), COMBINATIONS, PROBABILITY]
        rows = [[name, each.combinations, each.probability] for name, each in self.items()]
        deals = sum(each.combinations or 0 for each in self.values())
        readable = Table("", columns, [*rows, ["Total", deals, Fraction(1)]])
        view = readable.view("outcome", "probability") if shoe.infinite else readable
        return Document(
            "Outcomes", shoe, assumptions(rules), [Table("outcomes", columns, rows)], [view]
        )


class Totals(ResultDict[tuple[int, int], Chance]):
    shoe: Shoe
    rules: Rules

    def document(self, asked: Asked = AS_USUAL) -> Document:
        shoe, rules = self.shoe, self.rules
        columns = [
            Column("player_total", "Player", Kind.INTEGER),
            Column("banker_total", "Banker", Kind.INTEGER),
            COMBINATIONS,
            PROBABILITY,
        ]
        rows = [[*totals, each.combinations, each.probability] for totals, each in self.items()]
        grid = Table(
            "",
            [Column("", "Player"), *(percent("", str(total), 2) for total in range(10))],
            [
                [str(player), *(self[player, banker].probability for banker in range(10))]
                for player in range(10)
            ],
            "Player's total down, Banker's across",
        )
        return Document(
            "Final totals", shoe, assumptions(rules), [Table("totals", columns, rows)], [grid]
        )


class OddsByDecks(ResultDict[int | float | str, OddsByBet]):
    rules: Rules

    def document(self, asked: Asked = AS_USUAL) -> Document:
        not_empty(self)
        decks, bets = (
            Column("decks", "Decks"),
            [each.bet for each in next(iter(self.values())).values()],
        )
        rows = [
            [str(count), name, *figures(each)]
            for count, by_bet in self.items()
            for name, each in by_bet.items()
        ]
        edges = Table(
            "",
            [decks, *(percent("", bet.name) for bet in bets)],
            [
                [str(count), *(each.house_edge for each in row.values())]
                for count, row in self.items()
            ],
        )
        tables = [Table("decks", [decks, BET, *FIGURES.values()], rows)]
        title = "House edge by number of decks"
        return Document(title, "full decks", assumptions(self.rules, bets), tables, [edges], False)


def outcomes(
    shoe: ShoeLike = EIGHT_DECKS, *, decks: Decks = None, rules: RulesLike = PUNTO_BANCO
) -> Outcomes:
    """The chances of "banker", "player" and "tie"."""
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    found = _chances(_totals(shoe, rules).map(lambda pair: winner(*pair)), OUTCOMES, shoe)
    return with_setting(Outcomes(found), shoe=shoe, rules=rules)


def totals(
    shoe: ShoeLike = EIGHT_DECKS, *, decks: Decks = None, rules: RulesLike = PUNTO_BANCO
) -> Totals:
    """The chance of each pair of final totals, Player's first."""
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    found = _chances(_totals(shoe, rules), product(range(10), range(10)), shoe)
    return with_setting(Totals(found), shoe=shoe, rules=rules)


def odds_by_decks(
    decks: Iterable[Number] | Number = USUAL_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    rules: RulesLike = PUNTO_BANCO,
) -> OddsByDecks:
    """The odds of each bet on full shoes of each of these sizes."""
    bets, rules = as_bets(bets), as_rules(rules)
    compiled = CompiledBets(find_bets(bets, EIGHT_DECKS, rules), rules)
    shoes = {count: Shoe.of_decks(count) for count in _deck_counts(decks)}
    found = OddsByDecks()
    for (count, shoe), each in zip(shoes.items(), compiled.batch(shoes.values()), strict=True):
        found[count] = with_setting(OddsByBet(each), shoe=shoe, rules=rules)
    return with_setting(found, rules=rules)


def _deck_counts(decks: Iterable[Number] | Number | None) -> list[Any]:
    if isinstance(decks, str):
        return [decks_in(Shoe.of_decks(each)) for each in counts_in(decks)]
    wanted = 'numbers of decks, like [1, 8, "inf"]'
    return listed("decks", USUAL_DECKS if decks is None else decks, NUMBERS, wanted)


def _totals(shoe: Shoe, rules: Rules) -> Distribution[tuple[int, int]]:
    return distribution(term("each", TOTAL[PLAYER], TOTAL[BANKER]), shoe, rules)


def _chances(deals: Distribution[Key], keys: Iterable[Key], shoe: Shoe) -> dict[Key, Chance]:
    return {
        key: Chance(
            combinations=None if shoe.infinite else deals[key],
            probability=deals.chance(key),
        )
        for key in keys
    }
