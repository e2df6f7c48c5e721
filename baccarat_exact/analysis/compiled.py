"""Bets and rules, ready for any number of shoes. This is what chooses between the two paths."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import TYPE_CHECKING

from ..bets.bet import Bet, require_meter
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.joint import joint
from ..bets.needs import detail_of_bet
from ..bets.odds import Odds, count_ways
from ..bets.polynomials import can_compile
from ..engine.distribution import Distribution
from ..game.cards import TEN_RANKS, Detail
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe, has_counts, unidentified
from ..inputs import Decks, RulesLike, ShoeLike, as_bets, as_rules, as_shoe
from ..inputs.shoes import Shoes, as_shoes
from ..output.result import with_setting
from .odds import OddsByBet

if TYPE_CHECKING:
    from ..bets.evaluator import Evaluator

SHOES_AT_ONCE = 3072
WORTH_COMPILING = 4
"""The recursion can answer for about this many shoes in the time that compiling takes."""


class CompiledBets:
    """Some bets under some rules, ready to be priced on any shoe. `compile_bets` makes one."""

    def __init__(self, bets: Sequence[Bet], rules: Rules) -> None:
        for bet in bets:
            require_meter(bet)
        self._bets, self._rules = list(bets), rules
        self._shoes_seen, self._evaluators = 0, dict[tuple[Bet, ...], "Evaluator | None"]()
        # Bets on values draw on the same terms, so they are evaluated together.
        on_values = tuple(bet for bet in bets if detail_of_bet(bet) == Detail.VALUE)
        self._groups: list[tuple[Bet, ...]] = [(bet,) for bet in bets if bet not in on_values]
        if on_values:
            self._groups.append(on_values)

    def odds(self, shoe: ShoeLike, *, decks: Decks = None) -> OddsByBet:
        """The odds of each bet, by name."""
        shoe = as_shoe(shoe, decks)
        found = OddsByBet(next(odds_of_each(self, [shoe])))
        return with_setting(found, shoe=shoe, rules=self._rules)

    def batch(self, shoes: Shoes) -> Iterator[dict[str, Odds]]:
        """The same for each of many shoes, far quicker than one by one."""
        return odds_of_each(self, as_shoes(shoes))

    def lines(self, shoes: Shoes) -> Iterator[tuple[Sequence[int], ...]]:
        """For each shoe and each bet, the deals that meet each line, and last those that meet none.

        On an infinite shoe, or one that has lost cards unidentified, they are only in proportion.
        So they are for a bet with multiplier cards, whose lines come once for each multiplier.
        """
        return self._lines(as_shoes(shoes))

    def distribution(self, shoe: ShoeLike, *, decks: Decks = None) -> Distribution[tuple[int, ...]]:
        """Whole-number weights on the lines that the bets meet together, in one coup.

        Lines count from 0, and the number after a bet's last line means that it meets none.
        """
        shoe = as_shoe(shoe, decks)
        return joint(self._bets, shoe, self._rules)

    def _lines(self, shoes: Iterable[Shoe]) -> Iterator[tuple[Sequence[int], ...]]:
        source = iter(shoes)
        while chunk := list(islice(source, SHOES_AT_ONCE)):
            self._shoes_seen += len(chunk)
            columns: dict[Bet, Iterable[Sequence[int]]] = {}
            for group in self._groups:
                columns.update(zip(group, self._columns(group, chunk), strict=True))
            yield from zip(*map(columns.__getitem__, self._bets), strict=True)

    def _evaluator(self, group: tuple[Bet, ...]) -> "Evaluator | None":
        if group not in self._evaluators:
            from ..bets.evaluator import evaluator_of

            fits = can_compile(group[0], self._rules, patient=True)
            self._evaluators[group] = evaluator_of(group, self._rules) if fits else None
        return self._evaluators[group]

    def _columns(self, group: tuple[Bet, ...], shoes: list[Shoe]) -> list[Iterable[Sequence[int]]]:
        """Each bet's lines on each shoe. The recursion runs only as a row is asked for."""
        detail, enough = detail_of_bet(group[0]), longest_coup(self._rules)
        served = [has_counts(shoe, detail, enough) for shoe in shoes]
        is_warm = self._shoes_seen >= WORTH_COMPILING and any(served)
        evaluator = self._evaluator(group) if is_warm else None
        if not evaluator:
            served = [False] * len(shoes)
        elif not evaluator.names_tens:
            served = [has and _knows_tens(shoe) for has, shoe in zip(served, shoes, strict=True)]
        arrays: list[Iterable[Sequence[int]]] = [[] for _ in group]
        if evaluator and any(served):
            arrays = [each.tolist() for each in evaluator.on_shoes(list(compress(shoes, served)))]

        def column(bet: Bet, rows: Iterator[Sequence[int]]) -> Iterator[Sequence[int]]:
            for shoe, is_served in zip(shoes, served, strict=True):
                yield next(rows) if is_served else count_ways(bet, shoe, self._rules)

        return arrays if all(served) else list(map(column, group, map(iter, arrays)))

    def __getstate__(self) -> dict[str, object]:
        """Each process works the polynomials out for itself, once, when it first needs them."""
        return vars(self) | {"_evaluators": {}}

    def __repr__(self) -> str:
        return f"<CompiledBets: {', '.join(bet.name for bet in self._bets)}>"


def _knows_tens(shoe: Shoe) -> bool:
    """A king removed without its suit is averaged over only by terms that name the kings."""
    return not any(card in TEN_RANKS for card, _ in unidentified(shoe))


def odds_of_each(compiled: CompiledBets, shoes: Iterable[Shoe]) -> Iterator[dict[str, Odds]]:
    for row in compiled._lines(shoes):
        yield {bet.name: Odds(bet, ways) for bet, ways in zip(compiled._bets, row, strict=True)}


def compile_bets(bets: Bets = MAIN_BETS, *, rules: RulesLike = PUNTO_BANCO) -> CompiledBets:
    """Work out the bets' polynomials now, so that each shoe then takes milliseconds at most."""
    bets, rules = as_bets(bets), as_rules(rules)
    compiled = CompiledBets(find_bets(bets, Shoe.of_decks(1), rules), rules)
    compiled._shoes_seen = WORTH_COMPILING
    for group in compiled._groups:
        compiled._evaluator(group)
    return compiled
