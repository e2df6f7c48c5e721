"""What the report says, taken from the same tables that the commands print."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...analysis.odds import odds, paytable
from ...analysis.outcomes import odds_by_decks, outcomes, totals
from ...bets.bet import Bet, line_payout
from ...counting.count import count
from ...counting.removal import removal
from ...errors import BaccaratError
from ...game.procedure import Procedure
from ...game.rules import Rules
from ...game.shoe import Shoe
from ..layouts.counting import count_document, cut_card_view, removal_document
from ..layouts.odds import favourable
from ..layouts.outcomes import outcomes_document
from ..layouts.paytable import returns_view, summary_view
from ..layouts.rules import tableau_document
from ..writers.model import Column, Table, percent
from . import charts
from .drawing import Chart

DECKS = (1, 2, 4, 6, 8, 10, 12, "inf")


class Picture(NamedTuple):
    chart: Chart
    caption: str
    beside: Table | None = None
    """The figures that it draws."""


class Absent(NamedTuple):
    """Why a section does not apply."""

    reason: str


Part = Table | Picture | Absent | str


class Setting(NamedTuple):
    shoe: Shoe
    rules: Rules
    procedure: Procedure
    level: int


def game_sections(setting: Setting) -> dict[str, list[Part]]:
    shoe, rules = setting.shoe, setting.rules
    grid = charts.totals_chart(totals(shoe, rules=rules))
    return {
        "Drawing rules": [
            "An ace counts 1, tens and faces 0, and other cards their number. A hand's total is "
            "the last digit of its sum, and the higher total wins.",
            *tableau_document(rules).view,
        ],
        "Outcomes": [
            *outcomes_document(outcomes(shoe, rules=rules), shoe, rules).view,
            Picture(grid, "The chance of each pair of final totals, in percent. Ties are bold."),
        ],
    }


def bet_sections(bet: Bet, setting: Setting) -> Iterator[tuple[str, list[Part]]]:
    for title, section in SECTIONS.items():
        try:
            yield title, section(bet, setting)
        except BaccaratError as error:
            yield title, [Absent(str(error).partition("; ")[0])]


def _wager(bet: Bet, setting: Setting) -> list[Part]:
    columns = [Column("", "Event"), Column("condition", "Condition"), Column("", "Pays")]
    rows = [[line.event, line.when, line_payout(bet, line)] for line in bet.lines]
    return [
        "The first line that holds is paid. Any other coup loses.",
        Table("wager", columns, rows),
    ]


def _returns(bet: Bet, setting: Setting) -> list[Part]:
    shoe, rules = setting.shoe, setting.rules
    found = odds(shoe, bet, rules=rules)[bet.name]
    return [
        returns_view(paytable(bet, shoe, rules=rules), found),
        summary_view(found)._replace(upright=found.meter_return is not None),
        *favourable([found]),
        f"The expected value is exactly {found.ev}.",
    ]


def _decks(bet: Bet, setting: Setting) -> list[Part]:
    found = odds_by_decks(DECKS, bet, rules=setting.rules)
    columns = [Column("", "Full decks"), *(percent("", str(decks)) for decks in found)]
    return [
        Table(
            "", columns, [["House edge", *(each[bet.name].house_edge for each in found.values())]]
        )
    ]


def _removal(bet: Bet, setting: Setting) -> list[Part]:
    effects = removal(bet, setting.shoe, rules=setting.rules)
    if not any(effects.values()):
        return ["Removing any one card leaves the expected value exactly as it was."]
    table, meaning = removal_document(effects).view
    assert isinstance(table, Table)
    return [Picture(charts.removal_chart(effects), str(meaning), table)]


def _counting(bet: Bet, setting: Setting) -> list[Part]:
    shoe, rules, procedure, level = setting
    found = count(bet, shoe, level=level, **procedure._asdict(), rules=rules)
    parts: list[Part] = list(count_document(found).view)
    if not any(found.tags.values()):
        return parts[1:2]
    caption = "The edge at each true count that arises in at least 1 coup in 10,000 (approximate)."
    parts.append(Picture(charts.count_chart(found), caption))
    if found.trigger is not None:
        caption = "Earnings as the cut card moves forward, at the same trigger (approximate)."
        parts += [Picture(charts.cut_card_chart(found), caption, cut_card_view(found))]
    return parts


SECTIONS: dict[str, Callable[[Bet, Setting], list[Part]]] = {
    "Rules of the wager": _wager,
    "Return table": _returns,
    "House edge by number of decks": _decks,
    "Effects of removal": _removal,
    "Can it be counted?": _counting,
}
