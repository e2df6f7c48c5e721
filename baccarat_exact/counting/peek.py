"""Known cards: what a bettor gains by an exposed card, by hole-carding or by edge sorting."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..arguments import as_wholes
from ..bets.bet import Bet, require_plain
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.needs import detail_of_bet
from ..bets.tables import BET, EARNED_BY_COUP, EV, PROBABILITY, assumptions
from ..errors import BaccaratError
from ..game.cards import Cards, Detail
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe, of_kinds
from ..inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe_and_bets
from ..output.model import AS_USUAL, Asked, Block, Column, Document, Table, number
from ..output.result import Result
from .peek_cases import PeekCase, cases_of, group_name, groups_of, positions_seen

MAX_CASES = 100_000
FEW_CASES = 16
"""No more than these are shown unasked."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Peek(Result):
    """For stakes of 1 unit. Every figure is exact."""

    units_per_100: Fraction
    """Per 100 coups dealt, whether or not he bets on them."""
    bet_frequency: Fraction
    average_edge: Fraction | None
    """The bettor's edge on the bets that he makes; None if he makes none."""
    cases: list[PeekCase]
    """All that he can see."""
    see: tuple[int, ...]
    groups: tuple[str, ...]
    """Empty if he knows the values themselves."""
    bets: list[Bet]
    shoe: Shoe
    rules: Rules

    _heeds = ("show",)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        cards = [Column(f"card_{position}", f"Card {position}") for position in self.see]
        chosen = [*cards, PROBABILITY, BET._replace(heading="Back"), EV]
        evs = [number(f"ev_{bet.name}", bet.name) for bet in self.bets]
        cases = [
            [*each.cards, each.probability, each.bet, each.ev, *each.evs.values()]
            for each in self.cases
        ]
        whole = _earned(self.cases)
        by_bet = [
            [bet.name, *_earned(case for case in self.cases if case.bet == bet.name)]
            for bet in self.bets
        ]
        tables = [
            Table("summary", EARNED_BY_COUP, [whole]),
            Table("bets", [BET, *EARNED_BY_COUP], by_bet),
            Table("cases", [*chosen, *evs], cases),
        ]
        backed = [*(row for row in by_bet if row[1]), ["In all", *whole]]
        view: list[Block] = [Table("", [BET, *EARNED_BY_COUP], backed)]
        choices = Table("", chosen, list(map(self._choice, self.cases)))
        if asked.show == "cases":
            view = [choices]
        elif not self.bet_frequency:
            view = ["No bet ever gains, so the bettor always sits out."]
        elif not asked.show and len(self.cases) <= FEW_CASES:
            view.append(choices)
        known = f"card{'s' if len(self.see) > 1 else ''} {', '.join(map(str, self.see))}"
        how = f"sorted into {' | '.join(self.groups)}" if self.groups else "by value"
        lines = assumptions(self.rules, self.bets) | {"known": f"{known}, {how}"}
        return Document("Known cards", self.shoe, lines, tables, view)

    def _choice(self, case: PeekCase) -> list[Any]:
        short = {self.groups[-1]: "other"} if self.groups[1:] else {}
        cards = [short.get(card, card) for card in case.cards]
        return [*cards, case.probability, case.bet or "(sit out)", case.ev if case.bet else None]


def _earned(cases: Iterable[PeekCase]) -> tuple[Fraction, Fraction | None, Fraction]:
    """The bet frequency, the average edge and the units per 100 coups."""
    backed = [case for case in cases if case.bet is not None]
    often = sum((case.probability for case in backed), Fraction(0))
    units = sum((case.probability * case.ev for case in backed), Fraction(0))
    return often, units / often if often else None, 100 * units


def peek(
    see: Iterable[int],
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    decks: Decks = None,
    groups: str | Sequence[Cards] = (),
    rules: RulesLike = PUNTO_BANCO,
) -> Peek:
    """What it is worth to `see` the cards at some of the positions 1 to 6, before the deal.

    With `groups`, such as "6 7 8 9", the bettor knows only which group each of them is in; the
    other values make one more. He stakes 1 on the best of the bets, or sits out if none gains.
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    see, rules = as_wholes("see", see), as_rules(rules)
    groups = () if groups is None else groups
    positions = positions_seen(see, rules)
    if not isinstance(groups, Sequence) or not all(isinstance(each, Iterable) for each in groups):
        raise BaccaratError('give `groups` as a list, like ["6 7 8 9", "T"]')
    sorted_into = groups_of([groups] if isinstance(groups, str) else groups)
    if (many := len(sorted_into) ** len(positions)) > MAX_CASES:
        raise BaccaratError(
            f"that makes {many:,} cases, and the limit is {MAX_CASES:,}; "
            "see fewer cards, or sort them into fewer groups"
        )
    chosen = _on_values(bets, shoe, rules)
    cases = list(cases_of(positions, sorted_into, chosen, shoe, rules))
    often, edge, units = _earned(cases)
    return Peek(
        units_per_100=units,
        bet_frequency=often,
        average_edge=edge,
        cases=cases,
        see=positions,
        groups=tuple(map(group_name, sorted_into)) if groups else (),
        bets=chosen,
        shoe=shoe,
        rules=rules,
    )


def by_value(shoe: Shoe) -> Shoe:
    """The shoe as `peek` knows it, which settles what "all" bets are."""
    return of_kinds(Detail.VALUE, shoe.values)


def _on_values(bets: Bets, shoe: Shoe, rules: Rules) -> list[Bet]:
    chosen = find_bets(bets, by_value(shoe), rules)
    for bet in chosen:
        require_plain(bet)
        if (detail := detail_of_bet(bet)) > Detail.VALUE:
            raise BaccaratError(
                f"{bet.name} depends on {detail.word}s, and known cards are followed only by "
                "value; choose bets on values, or give the cards to 'odds' in mid-coup"
            )
    return chosen
