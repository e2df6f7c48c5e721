"""This module holds the result of `count`, and lays it out as tables."""

from dataclasses import dataclass, field
from fractions import Fraction

from ..bets.questions import detail_of_bet
from ..bets.tables import EV, METHOD
from ..game.cards import Detail
from ..output import model
from ..output.model import (
    DEFAULT_LAYOUT,
    Block,
    Cells,
    Column,
    Document,
    Kind,
    Layout,
    Table,
    cells_of,
)
from ..output.result import Result
from ..quantities import plain
from .by_count import CountRow
from .earnings import EARNED, Earnings, earnings_table, earnings_view
from .setting import Setting
from .tags import CountingSystem

APPROXIMATE = (
    "The figures over a whole shoe are a close approximation: each depth is exact, and the depths "
    "are weighted by the full shoe's chances of a four-, five- or six-card coup."
)
ABOUT_INDEX = (
    "The desirability index sets the win against the risk: of two bets that earn the same, the one "
    "with the higher index needs less bankroll."
)
ABOUT_RUIN = (
    "A bankroll is a number of stakes, and the risk of ruin is the chance of ever losing it. Those "
    "figures are an approximation, which takes the bets as independent."
)
ABOUT_COUNTS = (
    "Counts are rounded down. CSV and JSON also have those rarer than 1 in 10,000. The Kelly stake "
    "is the share of a bankroll that makes it grow fastest."
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Count(Result):
    """This holds a card-counting system for one bet, and what that system earns.

    `trigger` is the lowest count to bet at, or None if the bet is never worth making. Counts are
    true counts, unless `running` is set. `by_cut_card` maps cut card positions to earnings.
    `simulated` holds the earnings from a simulation, if one was requested. For a bet that depends
    on ranks, `perfect_play` holds the earnings from betting whenever the exact edge is positive.
    """

    tags: dict[str, int]
    balanced: bool
    running: bool
    correlation: float | None
    trigger: Fraction | None
    earnings: Earnings
    by_count: tuple[CountRow, ...]
    by_cut_card: dict[int, Earnings]
    simulated: Earnings | None = None
    perfect_play: Earnings | None = field(compare=False)
    system: CountingSystem = field(compare=False)

    @property
    def setting(self) -> Setting:
        return self.earnings.setting

    @property
    def scale(self) -> str:
        return "running count" if self.running else "true count"

    @property
    def common_counts(self) -> list[CountRow]:
        """Return the rows of `by_count` for the counts that arise in at least 1 coup in 10,000."""
        return [row for row in self.by_count if row.frequency >= 1e-4]

    @property
    def needs_perfect_play(self) -> bool:
        """Return whether tracking every card may earn much more than this counting system does."""
        on_ranks = detail_of_bet(self.setting.bet) > Detail.VALUE
        return not any(self.tags.values()) or (on_ranks and self.falls_short(errors=2))

    def falls_short(self, errors: float, units: float = 0) -> bool:
        """Return whether perfect play earns more than twice as much as this counting system.

        Perfect play means betting whenever the exact edge is positive. Its earnings per 100 coups
        are simulated, so a safety margin is subtracted before comparing. The margin is `errors`
        standard errors plus `units` betting units.
        """
        if self.perfect_play is None:
            return False
        margin = errors * (self.perfect_play.error_of("units_per_100") or 0) + units
        return self.perfect_play.units_per_100 - margin > 2 * max(self.earnings.units_per_100, 0)

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        results = [self.earnings, self.simulated] if self.simulated else [self.earnings]
        earned = earnings_table(results, system_cells(self))
        tables = [earned, *(table_of(self) for table_of in COUNT_TABLES.values())]
        view = system_view(self, layout.show)
        if layout.show in (None, "earnings"):
            view += [earnings_view(results), *footnotes(self.setting, None)]
            view += [ABOUT_INDEX] if self.earnings.index is not None else []
            view += [ABOUT_RUIN] if self.earnings.bankroll_5 is not None else []
        else:
            view += footnotes(self.setting, layout.show)
        document = results[-1].document()._replace(tables=tables, view=view)
        return document.only(layout.show, view) if layout.show else document


def system_cells(found: Count | None) -> Cells:
    """Return table cells that describe a counting system, such as its tags and trigger.

    If `found` is None, all cells are empty except the "needs perfect play" flag.
    """
    tags = found and ",".join(f"{card}={tag}" for card, tag in found.tags.items())
    needs_perfect_play = found is None or found.needs_perfect_play
    return {
        Column("tags", "Tags"): tags,
        Column("correlation", "Betting correlation", Kind.DECIMAL): found and found.correlation,
        model.number("trigger", "Trigger"): found and found.trigger,
        Column("count_type", "Count"): found and ("running" if found.running else "true"),
        Column("needs_perfect_play", "Needs perfect play", Kind.FLAG): needs_perfect_play,
    }


def _tags_table(found: Count) -> Table:
    columns = [Column("card", "Card"), Column("tag", "Tag", Kind.INTEGER)]
    return Table("tags", columns, [list(item) for item in found.tags.items()])


def _counts_table(found: Count, shown: list[CountRow] | None = None) -> Table:
    columns = [
        Column("count", found.scale.capitalize(), Kind.INTEGER),
        model.percent("frequency", "Frequency"),
        EV,
        METHOD,
        Column("kelly", "Kelly\nstake", Kind.DECIMAL, percent=True),
    ]
    method, counts = found.earnings.method, shown or found.by_count
    return Table("counts", columns, [[x.count, x.frequency, x.ev, method, x.kelly] for x in counts])


def _cut_cards_table(found: Count) -> Table:
    columns = [*EARNED, METHOD]
    rows = [[cut, *cells_of(each, columns).values()] for cut, each in found.by_cut_card.items()]
    return Table("cut-cards", [Column("cut_card", "Cut\ncard", Kind.INTEGER), *columns], rows)


COUNT_TABLES = {"tags": _tags_table, "counts": _counts_table, "cut-cards": _cut_cards_table}


def cut_card_view(found: Count) -> Table:
    return _cut_cards_table(found).view("cut_card", *(column.name for column in EARNED))


def system_view(found: Count, show: str | None) -> list[Block]:
    """Return a counting system's table of tags and its betting advice, for display.

    If `show` is "counts" or "cut-cards", the table of that name is appended.
    """
    cards = [Column("", card, Kind.INTEGER) for card in found.tags]
    tags = Table("", [Column("", "Card"), *cards], [["Tag", *found.tags.values()]])
    view: list[Block] = [tags, advice(found)]
    if show == "counts":
        common = _counts_table(found, found.common_counts)
        view.append(common.view("count", "frequency", "ev", "kelly"))
    elif show == "cut-cards":
        view.append(cut_card_view(found))
    return view


def advice(found: Count) -> str:
    """Return a few sentences on how good a counting system is, and the count at which to bet."""
    if not any(found.tags.values()):
        return (
            "Every card has the same effect of removal, so no simple count can follow this bet. "
            "That does not make it safe: perfect play may still beat it."
        )
    text = f"The tags are {'' if found.balanced else 'un'}balanced"
    if found.correlation is not None:
        text += f", with a betting correlation of {found.correlation:.3f}"
    if found.trigger is None:
        text += f". At no {found.scale} is the bet worth making."
    else:
        text += f". Bet one unit when the {found.scale} is {plain(found.trigger)} or more."
    if found.needs_perfect_play and (best := found.perfect_play):
        text += (
            f" This count follows ranks poorly, for perfect play earns {best.units_per_100:.4f} "
            f"units per 100 coups (simulated with seed {best.seed}, and with a standard error of "
            f"{best.error_of('units_per_100'):.4f})."
        )
    return text


def footnotes(setting: Setting, show: str | None) -> list[Block]:
    notes: list[Block] = [ABOUT_COUNTS] if show == "counts" else []
    return notes if setting.cards_left or show == "tags" else [*notes, APPROXIMATE]
