"""This module gives each bet's chances, expected value and house edge on a shoe."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, overload

from ..bets.bet import require_meter
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.distribution import count_ways
from ..bets.odds import Odds, favourable, fee_remarks, odds_table
from ..bets.tables import (
    CARDS,
    DECKS,
    EXACT_EV,
    SUPER_6,
    assumptions,
    common_assumptions,
    extra_fields,
)
from ..errors import BaccaratError
from ..game.cards import Cards
from ..game.rules import NO_CARDS, PUNTO_BANCO, Hands, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import (
    DeckCounts,
    Decks,
    Payouts,
    RulesLike,
    ShoeLike,
    as_hands,
    as_rules,
    as_shoe_and_bets,
    choose_bets,
    several_decks,
)
from ..output.model import DEFAULT_LAYOUT, Block, Column, Document, Layout, Table
from ..output.result import ResultDict, ResultList, not_empty

if TYPE_CHECKING:
    from .grouping import By, OddsByValue

MAIN_FIGURES = ("win", "push", "lose", "house_edge")
ROOM_FOR_FRACTIONS = {MAIN_FIGURES: 36, ("win", "push", "house_edge"): 46}
"""Each set of columns leaves this many of 80 characters for a bet's name and its exact `ev`."""
SHOE = Column("shoe", "Shoe")


class OddsByBet(ResultDict[str, Odds]):
    """This maps each bet's name to its odds on one shoe."""

    takes_fields = True

    def __init__(
        self,
        by_name: Mapping[str, Odds],
        shoe: Shoe,
        rules: Rules,
        shown: Hands = NO_CARDS,
        given: str | None = None,
    ) -> None:
        super().__init__(by_name)
        self.shoe, self.rules, self.shown, self.given = shoe, rules, shown, given

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        table = odds_table(self.values(), layout.fields)
        view = _default_view(table, list(self.values())) if layout.fields is None else [table]
        view += favourable(self.values()) + fee_remarks(each.bet for each in self.values())
        if "super-6" in self and "banker-no-commission" not in self:
            view.append(SUPER_6)
        tables = [_with_shoe_size(table, self.shoe)]
        return Document("Baccarat odds", self.shoe, _assumptions(self), tables, view)


class OddsByShoe(ResultList[OddsByBet]):
    """These are the odds of the same bets on several shoes, with a row for each shoe and bet."""

    takes_fields = True

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        if len(self) == 1:
            return self[0].document(layout)
        rows, short_rows = [], []
        for found in self:
            table = _with_shoe_size(odds_table(found.values(), layout.fields), found.shoe)
            rows += [[*row, str(found.shoe)] for row in table.rows]
            short_rows += [[*row, found.shoe.name] for row in table.rows]
        table = Table("odds", [*table.columns, SHOE], rows)
        names = MAIN_FIGURES if layout.fields is None else ["ev", *extra_fields(layout.fields)]
        view: list[Block] = [table._replace(rows=short_rows).view("shoe", "bet", *names)]
        if layout.fields is None and not layout.style.exact:
            view.append("--exact adds the fractions, and --fields chooses other figures.")
        view += fee_remarks(each.bet for each in self[0].values())
        facts = common_assumptions(map(_assumptions, self))
        return Document("Baccarat odds", "as each row says", facts, [table], view, False)


def _assumptions(found: OddsByBet) -> dict[str, str]:
    bets = [each.bet for each in found.values()]
    return assumptions(found.rules, bets, found.shown, found.given)


def _with_shoe_size(table: Table, shoe: Shoe) -> Table:
    size = [shoe.decks, None if shoe.infinite else shoe.size]
    rows = [[*row, *size] for row in table.rows]
    return Table(table.name, [*table.columns, DECKS, CARDS], rows)


def _default_view(table: Table, found: Sequence[Odds]) -> list[Block]:
    """Choose the columns of the odds table that are printed by default.

    The last column is the expected value as an exact fraction, if the fractions fit the line width.
    Otherwise it is the standard deviation, and a sentence after the table gives the fractions for
    the main bets.
    """
    width = max(len(each.bet.name) for each in found) + max(len(str(each.ev)) for each in found)
    for names, room in ROOM_FOR_FRACTIONS.items():
        if width <= room:
            view = table.view("bet", *names, "ev")
            return [view._replace(columns=[*view.columns[:-1], EXACT_EV])]
    view = table.view("bet", *MAIN_FIGURES, "sd")
    main = [f"{each.bet.name} {each.ev}" for each in found if each.bet.name in MAIN_BETS]
    return [view, f"Expected value, exactly: {'; '.join(main)}."] if main else [view]


class _OddsKeywords(Payouts, total=False):
    rules: RulesLike
    player: Cards
    banker: Cards
    given: str | None


@overload
def odds(
    shoe: ShoeLike | Bets = ...,
    bets: Bets | ShoeLike = ...,
    *,
    decks: Decks = None,
    by: None = None,
    **options: Unpack[_OddsKeywords],
) -> OddsByBet: ...
@overload
def odds(
    shoe: ShoeLike | Bets = ...,
    bets: Bets | ShoeLike = ...,
    *,
    decks: Decks = None,
    by: "By",
    **options: Unpack[_OddsKeywords],
) -> "OddsByValue": ...
@overload
def odds(
    shoe: Bets = ..., bets: Bets = ..., *, decks: DeckCounts, **options: Unpack[_OddsKeywords]
) -> OddsByShoe: ...
def odds(
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    decks: Decks | DeckCounts = None,
    rules: RulesLike = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
    given: str | None = None,
    by: "By | None" = None,
    **payouts: Unpack[Payouts],
) -> Any:
    """Return the exact odds of each bet, in a dict keyed by bet name.

    `shoe` is a `Shoe`, a number of decks, counts like "A=4,2=3,T=16", or a file. `bets` are names,
    `Bet` objects or "all". The bets may also be passed as the first argument. `decks=6` selects a
    full six-deck shoe, and a list like `decks=[1, 6, 8]` gives a list of results. `rules` replaces
    the standard drawing rules.

    `player` and `banker` are the cards already dealt to each hand, for the odds in mid-coup.
    `given` is a condition, which restricts the count to the coups that meet it. `commission`,
    `tie_pays`, `meter` and `pays` change the payouts. For example, `pays={"lucky-6:1": 23}` sets
    the first payout of Lucky 6 to 23 to 1.

    `by` names one or two quantities to group the coups by, like "player.total,banker.total". The
    result then maps each value, or pair of values, to the odds in that group.

    >>> odds("tie", decks=8, tie_pays=9)
    {'tie': <Odds of tie: win 9.5156%, ev -4.8440%>}
    """
    rules, shown = as_rules(rules), as_hands(player, banker)
    if counts := several_decks(decks):
        if by is not None:
            raise BaccaratError("`by` makes a table for one shoe; give one number of `decks`")
        same = partial(odds, rules=rules, player=player, banker=banker, given=given, **payouts)
        return OddsByShoe(same(*as_shoe_and_bets(shoe, bets, count)) for count in counts)
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    chosen = choose_bets(bets, shoe, rules, **payouts)
    for bet in chosen:
        require_meter(bet)  # before a count that may be long
    if by is not None:
        from .grouping import Grouping, OddsByValue, parse_by

        return OddsByValue(chosen, Grouping(parse_by(by), shoe, rules, shown, given))
    found = {bet.name: Odds(bet, count_ways(bet, shoe, rules, shown, given)) for bet in chosen}
    return OddsByBet(found, shoe, rules, shown, given)
