"""Effects of removal: how a bet's expected value moves when one card leaves the shoe."""

from fractions import Fraction

from ..analysis.batch import batch
from ..arguments import as_progress
from ..bets.bet import Bet
from ..bets.catalogue import BetLike
from ..bets.needs import detail_of_bet, require_settled
from ..bets.tables import assumptions, bet_name
from ..errors import BaccaratError
from ..game.cards import KINDS, RANKS, SUITS, VALUES, Card, Detail, by_label, kind_of
from ..game.rules import PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import EIGHT_DECKS, Shoe, pool, without
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Column, Document, Table, number
from ..output.result import ResultDict, with_setting
from ..progress import Progress, silent
from .setting import Setting, require_finite


class Effects(ResultDict[str, Fraction | None]):
    """The effects of removal by kind of card, which also know what they were worked out for."""

    setting: Setting

    def document(self, asked: Asked = AS_USUAL) -> Document:
        card, effect = Column("card", "Card"), number("effect", "Effect")
        table = view = Table("removal", [card, effect], [list(item) for item in self.items()])
        if len(self) == len(RANKS) * len(SUITS):
            rows = [[rank, *(self[rank + suit] for suit in SUITS)] for rank in RANKS]
            view = Table("", [card, *(number("", suit) for suit in SUITS)], rows)
        meaning = "Each is the change in the expected value when one such card leaves the shoe."
        if len(self) == len(VALUES):
            meaning += " T is any ten-valued card."
        bet, shoe, rules = self.setting.bet, self.setting.shoe, self.setting.rules
        title = f"Effects of removal on {bet_name(bet)}"
        return Document(title, shoe, assumptions(rules, [bet]), [table], [view, meaning])


def removal(
    bet: BetLike,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
) -> Effects:
    """The change in expected value for each kind of card; None for one that has run out.

    The kinds are those that the bet tells apart: values (with "T" for all tens), ranks or cards.
    """
    bet, shoe, rules = as_bet(bet), as_shoe(shoe, decks), as_rules(rules)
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
