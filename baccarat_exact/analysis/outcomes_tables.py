"""The tables of outcomes, final totals and deck counts."""

from fractions import Fraction

from ..bets.tables import BET, COMBINATIONS, FIGURES, PROBABILITY, assumptions, figures
from ..output.model import Column, Document, Kind, Table, percent
from .outcomes import OddsByDecks, Outcomes, Totals


def outcomes_document(found: Outcomes) -> Document:
    shoe, rules = found.shoe, found.rules
    columns = [Column("outcome", "Outcome"), COMBINATIONS, PROBABILITY]
    rows = [[name, each.combinations, each.probability] for name, each in found.items()]
    deals = sum(each.combinations or 0 for each in found.values())
    readable = Table("", columns, [*rows, ["Total", deals, Fraction(1)]])
    view = readable.view("outcome", "probability") if shoe.infinite else readable
    return Document(
        "Outcomes", shoe, assumptions(rules), [Table("outcomes", columns, rows)], [view]
    )


def totals_document(found: Totals) -> Document:
    shoe, rules = found.shoe, found.rules
    columns = [
        Column("player_total", "Player", Kind.INTEGER),
        Column("banker_total", "Banker", Kind.INTEGER),
        COMBINATIONS,
        PROBABILITY,
    ]
    rows = [[*totals, each.combinations, each.probability] for totals, each in found.items()]
    grid = Table(
        "",
        [Column("", "Player"), *(percent("", str(total), 2) for total in range(10))],
        [
            [str(player), *(found[player, banker].probability for banker in range(10))]
            for player in range(10)
        ],
        "Player's total down, Banker's across",
    )
    return Document(
        "Final totals", shoe, assumptions(rules), [Table("totals", columns, rows)], [grid]
    )


def decks_document(found: OddsByDecks) -> Document:
    decks, bets = (
        Column("decks", "Decks"),
        [each.bet for each in next(iter(found.values())).values()],
    )
    rows = [
        [str(count), name, *figures(each)]
        for count, by_bet in found.items()
        for name, each in by_bet.items()
    ]
    edges = Table(
        "",
        [decks, *(percent("", bet.name) for bet in bets)],
        [[str(count), *(each.house_edge for each in row.values())] for count, row in found.items()],
    )
    tables = [Table("decks", [decks, BET, *FIGURES.values()], rows)]
    title = "House edge by number of decks"
    return Document(title, "full decks", assumptions(found.rules, bets), tables, [edges], False)
