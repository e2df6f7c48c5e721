"""This module lists the bets as a table."""

from ..output.model import DEFAULT_LAYOUT, Column, Document, Layout, Table
from ..output.result import Key, ResultDict
from .bet import Bet, payouts
from .catalogue import BUILT_IN
from .questions import detail_of_bet
from .tables import BET, PAYOUTS, SUPER_6

ADVICE = [
    SUPER_6,
    "'baccarat-exact bets NAME' prints a bet's definition, ready to copy and edit.",
]


class Catalogue(ResultDict[Key, Bet]):
    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        columns = [BET, Column("title", "Title"), Column("needs", "Needs"), PAYOUTS]
        rows = [
            [bet.name, bet.title, detail_of_bet(bet).word + "s", payouts(bet)]
            for bet in self.values()
        ]
        table = Table("bets", columns, rows)
        return Document(
            "Bets", "", {}, [table], [table.view("bet", "title", "needs"), *ADVICE], False
        )


def catalogue() -> Catalogue[str]:
    """Return every built-in bet, by name.

    >>> catalogue()["dragon-7"].title
    'Dragon 7'
    """
    return Catalogue(BUILT_IN)
