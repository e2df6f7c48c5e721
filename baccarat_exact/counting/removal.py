"""Effects of removal: how a bet's expected value moves when one card leaves the shoe."""

from collections.abc import Iterable
from fractions import Fraction
from typing import overload

from ..analysis.batch import batch
from ..arguments import as_progress
from ..bets.bet import Bet
from ..bets.catalogue import BetLike, Bets, find_bets
from ..bets.needs import detail_of_bet, require_settled
from ..bets.tables import BET, assumptions, bet_name
from ..errors import BaccaratError
from ..game.cards import KINDS, RANKS, SUITS, VALUES, Card, Detail, by_label, kind_of
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import EIGHT_DECKS, Shoe, pool, without
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_bets, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Column, Document, Table, number
from ..output.result import ResultDict, not_empty, with_setting
from ..progress import Progress, silent
from .setting import Setting, require_finite

CARD, EFFECT = Column("card", "Card"), number("effect", "Effect")
MEANING = "Each is the change in the expected value when one such card leaves the shoe."


class Effects(ResultDict[str, Fraction | None]):
    """The effects of removal by kind of card, which also know what they were worked out for."""

    setting: Setting

    def document(self, asked: Asked = AS_USUAL) -> Document:
        table = view = Table("removal", [CARD, EFFECT], [list(item) for item in self.items()])
        if len(self) == len(RANKS) * len(SUITS):
            rows = [[rank, *(self[rank + suit] for suit in SUITS)] for rank in RANKS]
            view = Table("", [CARD, *(number("", suit) for suit in SUITS)], rows)
        meaning = MEANING + (" T is any ten-valued card." if len(self) == len(VALUES) else "")
        bet, shoe, rules = self.setting.bet, self.setting.shoe, self.setting.rules
        title = f"Effects of removal on {bet_name(bet)}"
        return Document(title, shoe, assumptions(rules, [bet]), [table], [view, meaning])


class EffectsByBet(ResultDict[str, Effects]):
    """The effects of removal on several bets."""

    def document(self, asked: Asked = AS_USUAL) -> Document:
        not_empty(self)
        settings = [each.setting for each in self.values()]
        rows = [[name, *item] for name, each in self.items() for item in each.items()]
        finest = max(detail_of_bet(each.bet) for each in settings)
        beside = [
            [label, *(_effect_of(card, each) for each in self.values())]
            for label, card in by_label(finest, KINDS[finest]).items()
        ]
        view = Table("", [CARD, *(number("", name) for name in self)], beside)
        facts = assumptions(settings[0].rules, [each.bet for each in settings])
        table = Table("removal", [BET, CARD, EFFECT], rows)
        return Document("Effects of removal", settings[0].shoe, facts, [table], [view, MEANING])


def _effect_of(card: Card, found: Effects) -> Fraction | None:
    """On a bet that goes by values, a king has the effect of any ten."""
    detail = detail_of_bet(found.setting.bet)
    kinds = by_label(detail, KINDS[detail])
    return next(found[label] for label in found if kinds[label] == card.seen_by(detail))


@overload
def removal(  # type: ignore[overload-overlap]  # A name is iterable too.
    bet: BetLike,
    shoe: ShoeLike = ...,
    *,
    decks: Decks = ...,
    rules: RulesLike = ...,
    progress: Progress = ...,
) -> Effects: ...
@overload
def removal(
    bet: Bets,
    shoe: ShoeLike = ...,
    *,
    decks: Decks = ...,
    rules: RulesLike = ...,
    progress: Progress = ...,
) -> EffectsByBet: ...
def removal(
    bet: Bets,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
) -> Effects | EffectsByBet:
    """The change in expected value for each kind of card; None for one that has run out.

    The kinds are those that the bet tells apart: values (with "T" for all tens), ranks or cards.
    A list of bets gives those of each, by its name.
    """
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    if isinstance(bet, Iterable) and not isinstance(bet, str):
        several = find_bets(as_bets(bet), shoe, rules)
        named = {each.name: removal(each, shoe, rules=rules, progress=progress) for each in several}
        return EffectsByBet(named)
    bet = as_bet(bet)
    detail = detail_of_bet(bet)
    found = Effects(by_label(detail, effects(bet, shoe, rules, detail, as_progress(progress))))
    return with_setting(found, setting=Setting(bet, shoe, rules))


def effects(
    bet: Bet, shoe: Shoe, rules: Rules, detail: Detail, progress: Progress = silent
) -> list[Fraction | None]:
    """The same, in the order of `KINDS[detail]`."""
    require_finite(shoe)
    require_settled(bet, shoe, rules)
    if shoe.size <= longest_coup(rules):
        raise BaccaratError(
            f"with one card removed, a shoe of {shoe.size} is too small for a coup; "
            f"give at least {longest_coup(rules) + 1} cards"
        )

    def is_left(card: Card) -> bool:
        levels = list(Detail)[: detail + 1]
        return all(pool(shoe, level)[kind_of(card, level)] for level in levels)

    left = list(filter(is_left, KINDS[detail]))
    shoes = [shoe, *(without(shoe, [card]) for card in left)]
    evs = (found[bet.name].ev for found in batch(shoes, bet, rules=rules))
    whole, changes = next(evs), {}
    for done, (card, ev) in enumerate(zip(left, evs, strict=True), 1):
        changes[card] = ev - whole
        progress(done, len(left))
    return [changes.get(card) for card in KINDS[detail]]
