"""What a count was found to earn, and its tables."""

from dataclasses import dataclass
from fractions import Fraction

from ..bets.needs import detail_of_bet
from ..bets.tables import EV, METHOD
from ..game.cards import Detail
from ..output.model import (
    AS_USUAL,
    Asked,
    Block,
    Cells,
    Column,
    Document,
    Kind,
    Table,
    cells_of,
    number,
    percent,
)
from ..output.result import APPROXIMATION, Result
from ..quantities import plain
from .by_count import CountRow
from .earnings import EARNED, Earnings, earnings_document, earnings_table, earnings_view
from .setting import Setting

RARE = 1e-4
"""Counts less frequent than this are left out of what people read, but not of the data."""

APPROXIMATE = (
    "The figures over a whole shoe are a close approximation: each depth is exact, and the depths "
    "are weighted by the full shoe's chances of a four-, five- or six-card coup."
)
ABOUT_INDEX = (
    "The desirability index sets the win against the risk: of two bets that earn the same, the one "
    "with the higher index needs less bankroll."
)
ABOUT_RUIN = (
    "A bankroll is in stakes, and ruin is ever losing it. Those figures are an approximation, "
    "which takes the bets as independent."
)
BY_COUNT = (
    "Counts are rounded down. CSV and JSON also have those rarer than 1 in 10,000. The Kelly stake "
    "is the share of a bankroll that makes it grow fastest."
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Count(Result):
    tags: dict[str, int]
    balanced: bool
    running: bool
    """Whether the trigger and `by_count` are running counts, not true counts."""
    correlation: float | None
    trigger: Fraction | None
    """The least count to bet at, or None if no count makes the bet worth it."""
    earnings: Earnings
    by_count: tuple[CountRow, ...]
    by_cut_card: dict[int, Earnings]
    """With the same trigger. Empty for a single depth."""
    simulated: Earnings | None

    @property
    def setting(self) -> Setting | None:
        return self.earnings.setting

    @property
    def needs_perfect_play(self) -> bool:
        """Whether tags may miss the risk: there are none, or the bet turns on ranks, like pairs."""
        on_ranks = self.setting is not None and detail_of_bet(self.setting.bet) > Detail.VALUE
        return on_ranks or not any(self.tags.values())

    _heeds = ("show",)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        earned = earnings_table(_results(self), system_cells(self))
        tables = [earned, tags_table(self), counts_table(self), cut_cards_table(self)]
        view = system_view(self, asked.show) + footnotes(self.earnings.method, asked.show)
        if self.earnings.index is not None and asked.show in (None, "earnings"):
            view.append(ABOUT_INDEX)
        if self.earnings.bankroll_5 is not None and asked.show in (None, "earnings"):
            view.append(ABOUT_RUIN)
        return earnings_document("Counting", self.simulated or self.earnings, tables, view)


def _results(found: Count) -> list[Earnings]:
    return [found.earnings, found.simulated] if found.simulated else [found.earnings]


def system_cells(found: Count | None) -> Cells:
    """A bet with no count has only the last."""
    tags = found and ",".join(f"{card}={tag}" for card, tag in found.tags.items())
    return {
        Column("tags", "Tags"): tags,
        Column("correlation", "Betting correlation", Kind.DECIMAL): found and found.correlation,
        number("trigger", "Trigger"): found and found.trigger,
        Column("count_type", "Count"): found and ("running" if found.running else "true"),
        Column("needs_perfect_play", "Needs perfect play", Kind.FLAG): not found
        or found.needs_perfect_play,
    }


def cut_cards_table(found: Count) -> Table:
    columns = [*EARNED, METHOD]
    rows = [[cut, *cells_of(each, columns).values()] for cut, each in found.by_cut_card.items()]
    return Table("cut-cards", [Column("cut_card", "Cut\ncard", Kind.INTEGER), *columns], rows)


def cut_card_view(found: Count) -> Table:
    return cut_cards_table(found).view("cut_card", *(column.name for column in EARNED))


def _scale(found: Count) -> str:
    return "running count" if found.running else "true count"


def _verdict(found: Count) -> str:
    if not any(found.tags.values()):
        return (
            "Every card has the same effect of removal, so no simple count can follow this bet. "
            "That does not make it safe: perfect play may still beat it."
        )
    verdict = f"The tags are {'' if found.balanced else 'un'}balanced"
    if found.correlation is not None:
        verdict += f", with a betting correlation of {found.correlation:.3f}"
    if found.trigger is None:
        verdict += f". At no {_scale(found)} is the bet worth making."
    else:
        verdict += f". Bet one unit when the {_scale(found)} is {plain(found.trigger)} or more."
    if found.needs_perfect_play:
        verdict += " A count follows ranks poorly, so perfect play may earn far more on this bet."
    return verdict


def usual_counts(found: Count) -> list[CountRow]:
    return [row for row in found.by_count if row.frequency >= RARE]


def tags_table(found: Count) -> Table:
    columns = [Column("card", "Card"), Column("tag", "Tag", Kind.INTEGER)]
    return Table("tags", columns, [list(item) for item in found.tags.items()])


def counts_table(found: Count, shown: list[CountRow] | None = None) -> Table:
    columns = [
        Column("count", _scale(found).capitalize(), Kind.INTEGER),
        percent("frequency", "Frequency"),
        EV,
        METHOD,
        Column("kelly", "Kelly\nstake", Kind.DECIMAL, percent=True),
    ]
    rows = [
        [row.count, row.frequency, row.ev, found.earnings.method, row.kelly]
        for row in (found.by_count if shown is None else shown)
    ]
    return Table("counts", columns, rows)


def system_view(found: Count, show: str | None) -> list[Block]:
    """The tags, and then the earnings or the table that is asked for."""
    cards = [Column("", card, Kind.INTEGER) for card in found.tags]
    view: list[Block] = [
        Table("", [Column("", "Card"), *cards], [["Tag", *found.tags.values()]]),
        _verdict(found),
    ]
    if show == "counts":
        usual = counts_table(found, usual_counts(found))
        view.append(usual.view("count", "frequency", "ev", "kelly"))
    elif show == "cut-cards":
        view.append(cut_card_view(found))
    elif show != "tags":
        view.append(earnings_view(_results(found)))
    return view


def footnotes(method: str, show: str | None) -> list[Block]:
    notes: list[Block] = [BY_COUNT] if show == "counts" else []
    if method == APPROXIMATION and show != "tags":
        notes.append(APPROXIMATE)
    return notes
