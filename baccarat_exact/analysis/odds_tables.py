"""This module lays out the results of `odds` as tables."""

from collections.abc import Mapping, Sequence

from ..bets.catalogue import MAIN_BETS
from ..bets.odds import Odds, favourable, fee_remarks, odds_table
from ..bets.tables import CARDS, DECKS, EXACT_EV, SUPER_6, assumptions, extra_fields, the_same
from ..game.rules import NO_CARDS, Hands, Rules
from ..game.shoe import Shoe
from ..output.model import DEFAULT_LAYOUT, Block, Column, Document, Layout, Table
from ..output.result import ResultDict, ResultList, not_empty

MAIN_FIGURES = ("win", "push", "lose", "house_edge")
ROOM_FOR_FRACTIONS = {MAIN_FIGURES: 36, ("win", "push", "house_edge"): 46}
"""Of 80 characters, these figures leave this many for a bet's name and its exact value."""
SHOE = Column("shoe", "Shoe")


class OddsByBet(ResultDict[str, Odds]):
    """These are the odds of some bets on one shoe, by the bets' names."""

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
        tables = [_with_size(table, self.shoe)]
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
            table = _with_size(odds_table(found.values(), layout.fields), found.shoe)
            rows += [[*row, str(found.shoe)] for row in table.rows]
            short_rows += [[*row, found.shoe.name] for row in table.rows]
        table = Table("odds", [*table.columns, SHOE], rows)
        names = MAIN_FIGURES if layout.fields is None else ["ev", *extra_fields(layout.fields)]
        view: list[Block] = [table._replace(rows=short_rows).view("shoe", "bet", *names)]
        if layout.fields is None and not layout.style.exact:
            view.append("--exact adds the fractions, and --fields chooses other figures.")
        view += fee_remarks(each.bet for each in self[0].values())
        facts = the_same(map(_assumptions, self))
        return Document("Baccarat odds", "as each row says", facts, [table], view, False)


def _assumptions(found: OddsByBet) -> dict[str, str]:
    bets = [each.bet for each in found.values()]
    return assumptions(found.rules, bets, found.shown, found.given)


def _with_size(table: Table, shoe: Shoe) -> Table:
    """Add the shoe's numbers of decks and cards to each row, so that a sheet can be plotted."""
    size = [shoe.decks, None if shoe.infinite else shoe.size]
    rows = [[*row, *size] for row in table.rows]
    return Table(table.name, [*table.columns, DECKS, CARDS], rows)


def _default_view(table: Table, found: Sequence[Odds]) -> list[Block]:
    """Show the main figures, then the exact expected values if they fit, or else the spread."""
    width = max(len(each.bet.name) for each in found) + max(len(str(each.ev)) for each in found)
    for names, room in ROOM_FOR_FRACTIONS.items():
        if width <= room:
            view = table.view("bet", *names, "ev")
            return [view._replace(columns=[*view.columns[:-1], EXACT_EV])]
    view = table.view("bet", *MAIN_FIGURES, "sd")
    main = [f"{each.bet.name} {each.ev}" for each in found if each.bet.name in MAIN_BETS]
    return [view, f"Expected value, exactly: {'; '.join(main)}."] if main else [view]
