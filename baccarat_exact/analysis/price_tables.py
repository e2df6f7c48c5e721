"""The price of one line, of a meter, and of a whole paytable."""

from dataclasses import replace
from typing import Any

from ..bets.bet import payouts
from ..bets.tables import HOUSE_EDGE, SD, assumptions, bet_name, figures
from ..output.model import Block, Column, Document, Table, number
from ..output.result import known
from ..quantities import percent_text
from .price import Price
from .price_paytable import PricedPaytables


def price_document(found: Price) -> Document:
    bet, shoe, rules = known(found.bet), known(found.shoe), found.rules
    named = {"exact": found.exact, "below": found.below, "above": found.above}
    columns = [Column("payout", "Payout"), number("pays", "Pays (to 1)"), HOUSE_EDGE]
    rows: list[list[Any]] = [
        [name, quote.pays, quote.house_edge, quote.meter] for name, quote in named.items() if quote
    ]
    table = Table("price", [*columns, number("meter", "Stakes", 2)], rows)
    line = bet.lines[found.line - 1]
    if found.meter is not None:
        facts = assumptions(rules, [replace(bet, meter=None)])
        view = table.view("payout", "meter", "house_edge")
        view = view._replace(columns=[Column("", "Meter"), *view.columns[1:]])
        exactly = f"The exact meter is {found.meter} stakes."
    else:
        priced = f"{found.line}, {line.event or line.when}"
        priced += ", before commission" if line.commission else ""
        facts = assumptions(rules, [bet]) | {"line_priced": priced}
        stake, link = (1, "for") if line.for_one else (0, "to")
        table = table.view("payout", "pays", "house_edge")
        view = Table(
            "price",
            [columns[0], number("pays", f"Pays ({link} 1)"), HOUSE_EDGE],
            [[name, pays + stake, edge] for name, pays, edge in table.rows],
        )
        exactly = f"The exact payout is {found.exact.pays + stake} {link} 1."
    title = f"Price of {bet_name(bet)} for a house edge of {percent_text(found.exact.house_edge)}"
    return Document(title, shoe, facts, [table], [view, exactly])


def paytables_document(found: PricedPaytables) -> Document:
    bet = found.bet
    priced = [index for index, line in enumerate(bet.lines) if line.pays > 0]
    columns = [Column("pays", "Pays"), HOUSE_EDGE, SD._replace(heading="SD")]
    columns += [number(f"line_{index + 1}", f"Line {index + 1}") for index in priced]
    rows = [
        [
            payouts(replace(each.odds.bet, meter=None)),
            *figures(each.odds, ["house_edge", "sd"]),
            *(each.pays[index] for index in priced),
        ]
        for each in found
    ]
    table = Table("paytables", columns, rows)
    view: list[Block] = [table.view("pays", "house_edge", "sd")]
    if found:
        view.append("The closest edge comes first. SD is the standard deviation of a stake of 1.")
    else:
        view = ["No paytable of round payouts near the present ones has such an edge."]
    target = f"{percent_text(found.edge)}, within {percent_text(found.within)}"
    title = f"Paytables of {bet_name(bet)} for a house edge of {target}"
    return Document(title, found.shoe, assumptions(found.rules, [bet]), [table], view)
