"""A bet's chances, expected value and edge on one shoe."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from ..arguments import as_text
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.odds import Odds, favourable, fee_remarks, odds_of, odds_table
from ..bets.tables import EXACT_EV, SUPER_6, assumptions, extra_fields, the_same
from ..game.cards import Cards
from ..game.rules import NO_CARDS, PUNTO_BANCO, Hands, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import (
    Decks,
    Payouts,
    RulesLike,
    ShoeLike,
    as_hands,
    as_rules,
    as_shoe_and_bets,
    choose_bets,
)
from ..output.model import AS_USUAL, Asked, Block, Column, Document, Table
from ..output.result import ResultDict, ResultList, not_empty

ROOM_FOR_FRACTIONS = {("win", "push", "lose", "house_edge"): 36, ("win", "push", "house_edge"): 46}
"""What these figures leave of 80 columns for a bet's name and its exact expected value."""


class OddsByBet(ResultDict[str, Odds]):
    """The odds of some bets on one shoe."""

    takes_fields = True

    def __init__(
        self,
        by_name: Mapping[str, Odds],
        shoe: Shoe = EIGHT_DECKS,
        rules: Rules = PUNTO_BANCO,
        shown: Hands = NO_CARDS,
        given: str | None = None,
    ) -> None:
        super().__init__(by_name)
        self.shoe, self.rules, self.shown, self.given = shoe, rules, shown, given

    def document(self, asked: Asked = AS_USUAL) -> Document:
        """With `fields`, programs and readers both get just those and the expected value."""
        not_empty(self)
        listed = list(self.values())
        table = odds_table(listed, asked.fields)
        view = _usual_view(table, listed) if asked.fields is None else [table]
        bets = [each.bet for each in listed]
        facts = assumptions(self.rules, bets, self.shown, self.given)
        remarks = favourable(listed) + fee_remarks(bets)
        if "super-6" in self and "banker-no-commission" not in self:
            remarks.append(SUPER_6)
        return Document("Baccarat odds", self.shoe, facts, [table], [*view, *remarks])


class OddsByShoe(ResultList[OddsByBet]):
    """The same bets on several shoes, with a row for each shoe and bet."""

    takes_fields = True

    def document(self, asked: Asked = AS_USUAL) -> Document:
        if len(self) == 1:
            return self[0].document(asked)
        facts = the_same(
            assumptions(each.rules, [odds.bet for odds in each.values()], each.shown, each.given)
            for each in self
        )
        rows = []
        for each in self:
            table = odds_table(each.values(), asked.fields)
            rows += [[*row, str(each.shoe)] for row in table.rows]
        table = Table("odds", [*table.columns, Column("shoe", "Shoe")], rows)
        brief = table._replace(rows=[[*row, shoe.partition(" (")[0]] for *row, shoe in rows])
        usual = ["win", "push", "lose", "house_edge"]
        names = usual if asked.fields is None else ["ev", *extra_fields(asked.fields)]
        view: list[Block] = [brief.view("shoe", "bet", *names)]
        if asked.fields is None and not asked.style.exact:
            view.append("--exact adds the fractions, and --fields chooses other figures.")
        view += fee_remarks(each.bet for each in self[0].values())
        return Document("Baccarat odds", "as each row says", facts, [table], view, False)


def odds(
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
    given: str | None = None,
    **payouts: Unpack[Payouts],
) -> OddsByBet:
    """The odds of each bet, by name.

    The bets may come first, as in `odds("banker")`, and `decks=6` stands for a full shoe.

    `player` and `banker` are the first cards of each hand, for the odds in mid-coup. They are
    taken from the shoe, and the cards that they do not name are unseen. `given` is a condition,
    for bets that are offered only in the coups that meet it.

    The last four change the bets as the command's options do. `pays` is like {"lucky-6:1": 23}.
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    rules, shown = as_rules(rules), as_hands(player, banker)
    given = as_text("given", given, None)
    chosen = choose_bets(bets, shoe, rules, **payouts)
    found = {bet.name: odds_of(bet, shoe, rules, shown, given) for bet in chosen}
    return OddsByBet(found, shoe, rules, shown, given)


def _usual_view(table: Table, found: Sequence[Odds]) -> list[Block]:
    """One table. It ends in the exact expected values where they fit, and else in the spread."""
    width = max(len(each.bet.name) for each in found) + max(len(str(each.ev)) for each in found)
    for names, room in ROOM_FOR_FRACTIONS.items():
        if width <= room:
            view = table.view("bet", *names, "ev")
            return [view._replace(columns=[*view.columns[:-1], EXACT_EV])]
    view = table.view("bet", "win", "push", "lose", "house_edge", "sd")
    main = [f"{each.bet.name} {each.ev}" for each in found if each.bet.name in MAIN_BETS]
    return [view, f"Expected value, exactly: {'; '.join(main)}."] if main else [view]
