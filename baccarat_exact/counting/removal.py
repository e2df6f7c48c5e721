"""This module finds how a bet's expected value changes when one card leaves the shoe."""

from fractions import Fraction
from typing import Unpack, overload

from ..analysis.batch import batch
from ..bets.bet import Bet
from ..bets.catalogue import BetLike, Bets
from ..bets.questions import detail_of_bet, require_detail
from ..bets.tables import BET, assumptions, bet_name
from ..errors import BaccaratError
from ..game.cards import KINDS, RANKS, SUITS, VALUES, Card, Detail, by_label, kind_of
from ..game.rules import PUNTO_BANCO, longest_coup
from ..game.shoe import EIGHT_DECKS, pool, without
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_shoe_and_rules, choose_bet, choose_bets
from ..output.model import DEFAULT_LAYOUT, Column, Document, Layout, Table, number
from ..output.result import ResultDict, not_empty
from ..progress import Progress, silent
from .setting import Setting, require_finite

CARD, EFFECT = Column("card", "Card"), number("effect", "Effect")
MEANING = "Each is the change in the expected value when one such card leaves the shoe."


class Effects(ResultDict[str, Fraction | None]):
    """This dict maps a card, like "8", to the change in a bet's EV if one such card is removed."""

    def __init__(self, setting: Setting, progress: Progress = silent) -> None:
        self.setting, self._detail = setting, detail_of_bet(setting.bet)
        self._by_kind = effects(setting, self._detail, progress)
        super().__init__(by_label(self._detail, self._by_kind))

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        table = view = Table("removal", [CARD, EFFECT], [list(item) for item in self.items()])
        if len(self) == len(RANKS) * len(SUITS):
            rows = [[rank, *(self[rank + suit] for suit in SUITS)] for rank in RANKS]
            view = Table("", [CARD, *(number("", suit) for suit in SUITS)], rows)
        meaning = MEANING + (" T is any ten-valued card." if len(self) == len(VALUES) else "")
        bet, shoe, rules = self.setting.bet, self.setting.shoe, self.setting.rules
        title = f"Effects of removal on {bet_name(bet)}"
        return Document(title, shoe, assumptions(rules, [bet]), [table], [view, meaning])


class EffectsByBet(ResultDict[str, Effects]):
    """This dict maps each bet's name to a dict of that bet's effects of removal, by card."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        settings = [each.setting for each in self.values()]
        rows = [[name, *item] for name, each in self.items() for item in each.items()]
        finest = max(each._detail for each in self.values())
        side_by_side = [
            [label, *(each._by_kind[kind_of(card, each._detail)] for each in self.values())]
            for label, card in by_label(finest, KINDS[finest]).items()
        ]
        view = Table("", [CARD, *(number("", name) for name in self)], side_by_side)
        facts = assumptions(settings[0].rules, [each.bet for each in settings])
        table = Table("removal", [BET, CARD, EFFECT], rows)
        return Document("Effects of removal", settings[0].shoe, facts, [table], [view, MEANING])


class _Options(Payouts, total=False):
    decks: Decks
    rules: RulesLike
    progress: Progress


@overload
def removal(bet: BetLike, shoe: ShoeLike = ..., **options: Unpack[_Options]) -> Effects: ...  # type: ignore[overload-overlap]
@overload
def removal(bet: Bets, shoe: ShoeLike = ..., **options: Unpack[_Options]) -> EffectsByBet: ...
def removal(
    bet: Bets,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
    **payouts: Unpack[Payouts],
) -> Effects | EffectsByBet:
    """Return a dict of the change in a bet's expected value when any one card leaves the shoe.

    The keys are card values, ranks or suited cards, according to what the bet depends on. When the
    keys are values, "T" is any ten-valued card. A card that is not in the shoe maps to None. If
    `bet` is a list of bets, the result maps each bet's name to such a dict.

    `shoe`, `decks`, `rules`, `commission`, `tie_pays`, `pays` and `meter` work as they do for
    `odds`. `progress` is called with the number of cards done and the total number to do.

    >>> round(float(removal("dragon-7")["8"]), 4)
    0.0054
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    if isinstance(bet, Bet | str):
        return Effects(Setting(choose_bet(bet, shoe, rules, **payouts), shoe, rules), progress)
    bets = choose_bets(bet, shoe, rules, **payouts)
    return EffectsByBet({each.name: Effects(Setting(each, shoe, rules), progress) for each in bets})


def effects(setting: Setting, detail: Detail, progress: Progress = silent) -> list[Fraction | None]:
    """Return, for each kind of card, the change in a bet's EV when one such card is removed.

    `detail` chooses whether the kinds are values, ranks or suited cards. The item is None for a
    kind that is not in the shoe.
    """
    bet, shoe, rules = setting.bet, setting.shoe, setting.rules
    require_finite(shoe)
    require_detail(bet, shoe, rules)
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
    before, changes = next(evs), {}
    for done, (card, ev) in enumerate(zip(left, evs, strict=True), 1):
        changes[card] = ev - before
        progress(done, len(left))
    return [changes.get(card) for card in KINDS[detail]]
