"""Several bets, in order of what can be earned on them."""

from collections.abc import Callable, Sequence
from typing import Any

from ..bets.bet import payouts
from ..bets.tables import BET, METHOD, PAYOUTS, assumptions, bet_name
from ..output.model import Block, Column, Document, Kind, Table, number
from ..output.result import APPROXIMATION, EXACT
from .count import Count
from .ranking import BY_PERFECT_PLAY, NEEDS_PERFECT_PLAY, RankedBet
from .tables import (
    COUPS,
    EARNED,
    INDEX,
    SD,
    SYSTEM,
    counts_table,
    cut_cards_table,
    dealing,
    footnotes,
    system_facts,
    system_view,
    tags_table,
)

FIGURES = [*EARNED, INDEX._replace(heading="Index"), COUPS, SD, METHOD]
BESIDE = [
    number("count_units_per_shoe", "By a\ncount", 4),
    number("perfect_units_per_shoe", "Perfect\nplay", 4),
    Column("perfect_units_per_shoe_se", "Standard\nerror", Kind.DECIMAL, digits=4),
    Column("shoes", "Shoes", Kind.INTEGER),
    Column("seed", "Seed", Kind.COUNT),
]

MEANING = (
    "Earnings are in units a shoe, for stakes of one unit. Perfect play is simulated, and no count "
    "can truly earn more. The desirability index sets the win against the risk."
)
UNFOLLOWED = "* No simple count follows this bet well, so it is ranked by perfect play."
UNKNOWN = (
    "? This bet is not known to be safe: it needs a figure from perfect play, which takes whole "
    "shoes with every rank or suit known, and conditions that do not ask too much of suits."
)
MARKS = {BY_PERFECT_PLAY: " *", NEEDS_PERFECT_PLAY: " ?"}


def _row(ranked: RankedBet) -> list[Any]:
    counted, ceiling, earned = ranked.count, ranked.perfect_play, ranked.earnings
    simulated: list[Any] = [None, None, None, None]
    if ceiling and ceiling.standard_errors:
        error = ceiling.standard_errors["units_per_shoe"]
        simulated = [ceiling.units_per_shoe, error, ceiling.shoes, ceiling.seed]
    return [
        ranked.bet.name,
        ranked.basis,
        *(getattr(earned, column.name) if earned else None for column in FIGURES),
        counted.earnings.units_per_shoe if counted else None,
        *simulated,
        *(system_facts(counted) if counted else [None, None, None, None, True]),
        payouts(ranked.bet),
    ]


def _stacked(name: str, ranking: Sequence[RankedBet], table_of: Callable[[Count], Table]) -> Table:
    """One table of each count, end to end."""
    tables = {each.bet.name: table_of(each.count) for each in ranking if each.count}
    columns = next((table.columns for table in tables.values()), [])
    rows = [[bet, *row] for bet, table in tables.items() for row in table.rows]
    return Table(name, [BET, *columns], rows)


def _overview(ranking: Sequence[RankedBet], table: Table) -> list[Block]:
    whole_shoes = ranking[0].setting.cards_left is None
    if whole_shoes:
        shown = ["units_per_shoe", "index", *(each.name for each in BESIDE[:3])]
    else:
        shown = ["units_per_100", "index", "bet_frequency", "average_edge"]
    figures = table.view(*shown)
    rows = [
        [each.bet.name + MARKS.get(each.basis, ""), *row]
        for each, row in zip(ranking, figures.rows, strict=True)
    ]
    view: list[Block] = [Table("", [BET, *figures.columns], rows)]
    keys = {BY_PERFECT_PLAY: UNFOLLOWED, NEEDS_PERFECT_PLAY: UNKNOWN}
    view += [key for basis, key in keys.items() if any(each.basis == basis for each in ranking)]
    counts = [each.count.earnings for each in ranking if each.count]
    played = counts or [each.perfect_play for each in ranking if each.perfect_play]
    if whole_shoes and played:
        view.append(f"{MEANING} A shoe has about {played[0].coups_per_shoe:.1f} coups.")
    return view


def _one_by_one(ranking: Sequence[RankedBet], show: str) -> list[Block]:
    view: list[Block] = []
    for each in ranking:
        if each.count:
            view += [f"{bet_name(each.bet)}:", *system_view(each.count, show)]
        else:
            view.append(f"{bet_name(each.bet)}: no count follows it, so it needs perfect play.")
    return view


def ranking_document(ranking: Sequence[RankedBet], show: str | None = None) -> Document:
    setting = ranking[0].setting
    columns = [BET, Column("basis", "Ranked by"), *FIGURES, *BESIDE, *SYSTEM, PAYOUTS]
    table = Table("earnings", columns, [_row(each) for each in ranking])
    tables = [
        table,
        _stacked("tags", ranking, tags_table),
        _stacked("counts", ranking, counts_table),
        _stacked("cut-cards", ranking, cut_cards_table),
    ]
    view = _one_by_one(ranking, show) if show and show != table.name else _overview(ranking, table)
    if any(each.count for each in ranking):
        view += footnotes(APPROXIMATION if setting.cards_left is None else EXACT, show)
    simulated = next((each.perfect_play for each in ranking if each.perfect_play), None)
    facts = assumptions(setting.rules) | dealing(setting.procedure, setting.cards_left, simulated)
    return Document("Which bets are at risk", setting.shoe, facts, tables, view)
