"""This module lists bets, as a table or as the text of a bet file."""

import json
from fractions import Fraction
from typing import Unpack

from ..bets.bet import STANDARD_COMMISSION, Bet, payouts, written_payout
from ..bets.catalogue import BUILT_IN, Bets
from ..bets.entries import NEWEST_FORMAT
from ..bets.multipliers import Weighted
from ..bets.questions import detail_of_bet
from ..bets.tables import BET, PAYOUTS, SUPER_6
from ..game.rules import PUNTO_BANCO
from ..inputs import Payouts, choose_bets
from ..output.model import DEFAULT_LAYOUT, Column, Document, Layout, Table
from ..output.result import Key, ResultDict
from ..quantities import percent_text, plain

ADVICE = [
    SUPER_6,
    "'baccarat-exact bets NAME' prints a bet's definition, ready to copy and edit.",
]


class Catalogue(ResultDict[Key, Bet]):
    """This holds some bets, and prints as a table of their names and titles."""

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        columns = [BET, Column("title", "Title"), Column("needs", "Needs"), PAYOUTS]
        rows = [
            [bet.name, bet.title, detail_of_bet(bet).word + "s", payouts(bet)]
            for bet in self.values()
        ]
        table = Table("bets", columns, rows)
        view = table.view("bet", "title", "needs")
        return Document("Bets", "", {}, [table], [view, *ADVICE], False)


def catalogue() -> Catalogue[str]:
    """Return every built-in bet, by name.

    >>> catalogue()["dragon-7"].title
    'Dragon 7'
    """
    return Catalogue(BUILT_IN)


def definition(bets: Bets, **changes: Unpack[Payouts]) -> str:
    """Return the text of a bet file that defines the `bets`, given as `Bet` objects or by name.

    `commission`, `tie_pays`, `pays` and `meter` change the payouts, as they do for `odds`.

    >>> parse_bets(definition("tie", tie_pays=9))["tie"].lines[0].pays
    Fraction(9, 1)
    """
    chosen = choose_bets(bets, None, PUNTO_BANCO, **changes)
    return "\n\n".join([f"format = {NEWEST_FORMAT}", *map(_entry, chosen)]) + "\n"


def _entry(bet: Bet) -> str:
    settings = {}
    if bet.commission != STANDARD_COMMISSION:
        settings["commission"] = percent_text(bet.commission)
    if bet.meter is not None:
        settings["meter"] = plain(bet.meter)
    if bet.fee:
        settings["fee"] = percent_text(bet.fee)
    blocks = [_block("bet", name=bet.name, title=bet.title, **settings)]
    if bet.multipliers:
        cards, times = map(_weights, (bet.multipliers.cards, bet.multipliers.times))
        blocks.append(f"[bet.multipliers]\ncards = {cards}\ntimes = {times}")
    for line in bet.lines:
        fields = {"event": line.event, "when": line.when, "pays": written_payout(line)}
        options = {"commission": line.commission, "multiplied_by": line.multiplied_by}
        blocks.append(_block("bet.line", **fields, **options))
    return "\n\n".join(blocks)


def _weights(weighted: Weighted) -> str:
    def literal(number: Fraction) -> str:
        return str(number) if number.denominator == 1 else f'"{number}"'

    if len(weighted) == 1 and weighted[0][1] == 1:
        return literal(weighted[0][0])
    return "{ " + ", ".join(f"{literal(n)} = {literal(weight)}" for n, weight in weighted) + " }"


def _block(heading: str, **fields: str | bool) -> str:
    def literal(value: str | bool) -> str:
        if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
            return f"'{value}'"
        return json.dumps(value, ensure_ascii=False)

    pairs = [f"{key} = {literal(value)}" for key, value in fields.items() if value]
    return "\n".join([f"[[{heading}]]", *pairs])
