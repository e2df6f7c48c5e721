"""This module finds the odds of the same bets on any number of shoes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import TYPE_CHECKING, Unpack

from ..bets.bet import Bet, require_meter
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.distribution import count_ways
from ..bets.odds import Odds
from ..bets.polynomials import can_compile
from ..bets.questions import detail_of_bet
from ..engine.pools import members
from ..game.cards import KINDS, TEN_RANKS, Detail
from ..game.labelled import SHOES_AT_ONCE
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe, has_counts, unidentified
from ..inputs import (
    Decks,
    Payouts,
    RulesLike,
    ShoeLike,
    as_bets,
    as_rules,
    as_shoe,
    check_stated,
    choose_bets,
)
from .odds import OddsByBet

if TYPE_CHECKING:
    from ..bets.evaluator import Evaluator
    from ..engine.ways import Array

WORTH_COMPILING = 4
"""Compiling the bets takes about as long as counting this many shoes without compiling."""
# On so few shoes NumPy's overhead is most of the time, so bets on ranks or suits share a pass.
# On more, each is quicker with matrices of its own. The bets on values always share theirs.
FEW_SHOES = 8

_Group = tuple[list[int], "Evaluator"]


class CompiledBets:
    """This holds some bets, prepared so that their odds on any shoe can be found quickly."""

    def __init__(self, bets: Sequence[Bet], rules: Rules) -> None:
        for bet in bets:
            require_meter(bet)
        self._bets, self._rules = list(bets), rules
        self._details = sorted(set(map(detail_of_bet, bets)))
        self._shoes_seen, self._groups = 0, dict[tuple[Detail, bool], list[_Group]]()

    def odds(self, shoe: ShoeLike, *, decks: Decks = None) -> OddsByBet:
        """Return {bet name: odds} for `shoe`, or for a full shoe of `decks` decks."""
        shoe = as_shoe(shoe, decks)
        check_stated(shoe, self._rules, self._bets)
        return OddsByBet(next(self.odds_of_each([shoe])), shoe, self._rules)

    def odds_of_each(self, shoes: Iterable[Shoe]) -> Iterator[dict[str, Odds]]:
        """Yield {bet name: odds} for each shoe, far faster than calling `odds` on each."""
        for row in self.ways_of_each(shoes):
            yield {bet.name: Odds(bet, ways) for bet, ways in zip(self._bets, row, strict=True)}

    def ways_of_each(self, shoes: Iterable[Shoe]) -> Iterator[Sequence[Sequence[int]]]:
        """Yield the deal counts for each shoe, as a sequence indexed by bet and then by payout.

        Each count is the number of deals in which the bet has that payout. A bet's counts may all
        be scaled by a common factor, which does not affect its probabilities.
        """
        source = iter(shoes)
        while chunk := list(islice(source, SHOES_AT_ONCE)):
            self._shoes_seen += len(chunk)
            columns: list[list[Sequence[int]]] = [[()] * len(chunk)] * len(self._bets)
            for detail in self._details if self._shoes_seen >= WORTH_COMPILING else ():
                for index, column in self._evaluate(detail, chunk):
                    columns[index] = column
            # `count_ways` takes the first few shoes, and what the polynomials cannot handle.
            # It is slow, so it runs only when a row is asked for.
            for shoe, row in zip(chunk, zip(*columns, strict=True), strict=False):
                if all(row):
                    yield row
                else:
                    pairs = zip(self._bets, row, strict=True)
                    yield [ways or count_ways(bet, shoe, self._rules) for bet, ways in pairs]

    def ways_on_counts(self, counts: "Array", known: Detail) -> "list[Array]":
        """Count the deals that lead to each payout of each bet, for an array of shoes.

        `counts` has a row of card counts for each shoe. `known` says whether the columns are card
        values, ranks or suited cards. The result is a list with one array per bet, indexed by shoe
        and then by payout. An empty list means that this fast method does not apply, so the caller
        must use `ways_of_each`.
        """
        too_small = counts.sum(axis=1).min() < longest_coup(self._rules)
        too_few = self._shoes_seen + len(counts) < WORTH_COMPILING
        if too_small or too_few or any(detail > known for detail in self._details):
            return []
        self._shoes_seen += len(counts)
        ways: dict[int, Array] = {}
        for detail in self._details:
            kinds = [members(kind, known) for kind in KINDS[detail]]
            summed = counts if detail == known else (kinds @ counts.T).T
            for indexes, evaluator in self._groups_for(detail, len(counts)):
                ways.update(zip(indexes, evaluator.on_counts(summed), strict=True))
        return [ways[index] for index in sorted(ways)] if len(ways) == len(self._bets) else []

    def _evaluate(
        self, detail: Detail, shoes: list[Shoe]
    ) -> Iterator[tuple[int, list[Sequence[int]]]]:
        """Count deals on `shoes` for the bets that depend on `detail` (values, ranks or suits).

        Yield a pair for each compiled bet: the bet's index, and a list with its deal counts on each
        shoe. The list holds () for any shoe that the compiled bet cannot evaluate.
        """
        enough = longest_coup(self._rules)
        known = [has_counts(shoe, detail, enough) for shoe in shoes]
        for indexes, evaluator in self._groups_for(detail, len(shoes)) if any(known) else ():
            fits = known
            if not evaluator.names_tens:  # It cannot average over the suits of a missing king.
                pairs = zip(known, shoes, strict=True)
                fits = [fit and _knows_suits_of_tens(shoe) for fit, shoe in pairs]
            if not (fitting := list(compress(shoes, fits))):
                continue
            for index, array in zip(indexes, evaluator.on_shoes(fitting), strict=True):
                column = array.tolist()
                if len(fitting) < len(shoes):
                    column.reverse()
                    column = [column.pop() if fit else () for fit in fits]
                yield index, column

    def _groups_for(self, detail: Detail, shoes: int) -> list[_Group]:
        """Compile and cache the bets that depend on `detail` (card values, ranks or suits).

        Return a list of (bet indexes, evaluator for those bets). `shoes` is the number of shoes to
        be evaluated, which decides whether the bets share one evaluator.
        """
        together = detail == Detail.VALUE or shoes <= FEW_SHOES
        if (detail, together) not in self._groups:
            from ..bets.evaluator import evaluator_of

            indexes = [
                index
                for index, bet in enumerate(self._bets)
                if detail_of_bet(bet) == detail
                and can_compile(bet, self._rules, unranked_tens=True)
            ]
            groups = [indexes] if together and indexes else [[index] for index in indexes]
            self._groups[detail, together] = [
                (group, evaluator_of(tuple(self._bets[index] for index in group), self._rules))
                for group in groups
            ]
        return self._groups[detail, together]

    def __getstate__(self) -> dict[str, object]:
        """Pickle the bets without their compiled form, which is rebuilt when it is needed."""
        return vars(self) | {"_groups": {}}

    def __repr__(self) -> str:
        return f"<CompiledBets: {', '.join(bet.name for bet in self._bets)}>"


def _knows_suits_of_tens(shoe: Shoe) -> bool:
    return not any(card in TEN_RANKS for card, _ in unidentified(shoe))


def compile_bets(
    bets: Bets = MAIN_BETS, *, rules: RulesLike = PUNTO_BANCO, **payouts: Unpack[Payouts]
) -> CompiledBets:
    """Compile bets in advance, so that their odds on any shoe can then be computed quickly.

    `bets` are names or `Bet` objects, and `rules` are the drawing rules. `commission`, `tie_pays`,
    `pays` and `meter` change the payouts, as they do for `odds`.

    >>> table = compile_bets("tie", tie_pays=9)
    >>> round(float(table.odds(Shoe.of_decks(8).remove("K 5 9"))["tie"].ev), 4)
    -0.0477
    """
    bets, rules = as_bets(bets), as_rules(rules)
    compiled = CompiledBets(choose_bets(bets, Shoe.of_decks(1), rules, **payouts), rules)
    compiled._shoes_seen = WORTH_COMPILING
    for detail in compiled._details:
        compiled._groups_for(detail, 1)
    return compiled
