"""The list of bets."""

from collections.abc import Iterable

from ..output.model import Column, Document, Table
from .bet import Bet, payouts
from .polynomials import detail_of_bet
from .tables import BET, PAYOUTS, SUPER_6

ADVICE = [
    SUPER_6,
    "'baccarat-exact bets NAME' prints a bet's definition, ready to copy and edit.",
]


def catalogue_document(bets: Iterable[Bet]) -> Document:
    columns = [BET, Column("title", "Title"), Column("needs", "Needs"), PAYOUTS]
    rows = [[bet.name, bet.title, detail_of_bet(bet).word + "s", payouts(bet)] for bet in bets]
    table = Table("bets", columns, rows)
    return Document("Bets", "", {}, [table], [table.view("bet", "title", "needs"), *ADVICE], False)
