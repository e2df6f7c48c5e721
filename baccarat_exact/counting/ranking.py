"""This module ranks several bets by what a bettor who follows the cards can earn on them."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, Unpack

from ..arguments import as_tens
from ..bets.bet import Bet
from ..bets.bet import payouts as payouts_text
from ..bets.catalogue import Bets
from ..bets.polynomials import can_compile
from ..bets.questions import detail_of_bet
from ..bets.tables import BET, METHOD, PAYOUTS, assumptions, bet_name
from ..game.cards import Detail
from ..game.procedure import DEFAULT_CUT_CARD, Procedure
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS, unidentified
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_rules, as_shoe_and_bets, choose_bets
from ..output.brief import Brief, joined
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
from ..output.result import ResultList, not_empty
from ..progress import Progress, silent
from ..quantities import Number
from .count import PERFECT_PLAY_SHOES, CountOptions, work_out_count
from .count_result import ABOUT_RUIN, COUNT_TABLES, Count, footnotes, system_cells, system_view
from .earnings import COUPS, EARNED, INDEX, RISK, SAMPLE, SD, Earnings, dealing
from .setting import Setting, as_setting
from .simulation import simulate_shoes
from .tags import DEFAULT_LEVEL, Tags
from .workers import run_in_order

NEGLIGIBLE = 0.1
"""Earnings of fewer units than this in 100 coups are too small to matter."""

BY_COUNT, BY_PERFECT_PLAY, NEEDS_PERFECT_PLAY = "count", "perfect play", "needs perfect play"
MARKS = {BY_PERFECT_PLAY: " *", NEEDS_PERFECT_PLAY: " ?"}
ABOUT_MARKS = {
    BY_PERFECT_PLAY: "* No simple count follows this bet well, so it is ranked by perfect play.",
    NEEDS_PERFECT_PLAY: (
        "? This bet is not known to be safe. It needs a figure from perfect play, which takes "
        "whole shoes with every rank or suit known, and conditions on suits that are simple enough."
    ),
}
ABOUT_FIGURES = (
    "Earnings are in units a shoe, for stakes of one unit. Perfect play is simulated, and no count "
    "can truly earn more. The desirability index sets the win against the risk."
)
BY_A_COUNT = EARNED[-1]._replace(name="count_units_per_shoe", heading="By a\ncount")
PERFECT = EARNED[-1]._replace(name="perfect_units_per_shoe", heading="Perfect\nplay")
PERFECT_ERROR = Column("perfect_units_per_shoe_se", "Standard\nerror", Kind.DECIMAL, digits=4)


@dataclass(frozen=True, kw_only=True, repr=False)
class RankedBet(Brief):
    """This holds what can be earned on one bet, by counting and by betting on every positive edge.

    `count` is None if the bet depends on suits. `perfect_play` is None if the analysis is for a
    single coup, or if the bet is too slow to simulate. Both are None if the bet depends on ranks or
    suits that the shoe does not specify.
    """

    setting: Setting
    count: Count | None
    perfect_play: Earnings | None

    @property
    def bet(self) -> Bet:
        return self.setting.bet

    @property
    def basis(self) -> str:
        """Return what the bet is ranked by: "count", "perfect play" or "needs perfect play"."""
        count = self.count
        # The wide margin keeps the luck of a seed from deciding for a bet on values.
        if count is None or count.needs_perfect_play or count.falls_short(3, NEGLIGIBLE):
            return BY_PERFECT_PLAY if self.perfect_play else NEEDS_PERFECT_PLAY
        return BY_COUNT

    @property
    def earnings(self) -> Earnings | None:
        """Return a counter's earnings, or a perfect player's if counting suits the bet poorly."""
        return self.count.earnings if self.count and self.basis == BY_COUNT else self.perfect_play

    @property
    def units_per_shoe(self) -> float | Any:
        return self.earnings and self.earnings.units_per_shoe

    @property
    def units(self) -> float | None:
        """Return the units won per shoe, or per 100 coups if `setting.cards_left` is set."""
        if self.earnings and self.setting.cards_left:
            return float(self.earnings.units_per_100)
        return self.units_per_shoe

    @property
    def index(self) -> float | None:
        return self.earnings.index if self.earnings else None


class Ranking(ResultList[RankedBet]):
    """This is a list of bets in order of what a card counter can win on them, highest first."""

    def __repr__(self) -> str:
        return joined("<Ranking: ", (each.bet.name for each in self), ">")

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        setting, show = self[0].setting, layout.show
        table = Table.of("earnings", *map(_row, self))
        tables = [table, *map(self._table_of_all_bets, COUNT_TABLES)]
        view = self._one_by_one(show) if show in COUNT_TABLES else self._overview(table)
        if any(each.count for each in self):
            view += footnotes(setting, show)
        simulated = next((each.perfect_play for each in self if each.perfect_play), None)
        facts = assumptions(setting.rules) | dealing(setting, simulated)
        document = Document("Which bets are at risk", setting.shoe, facts, tables, view)
        return document.only(show, view) if show else document

    def _table_of_all_bets(self, name: str) -> Table:
        tables = {each.bet.name: COUNT_TABLES[name](each.count) for each in self if each.count}
        columns = next((table.columns for table in tables.values()), [])
        rows = [[bet, *row] for bet, table in tables.items() for row in table.rows]
        return Table(name, [BET, *columns], rows)

    def _overview(self, table: Table) -> list[Block]:
        setting = self[0].setting
        shown = ["units_per_shoe", "index", BY_A_COUNT.name, PERFECT.name, PERFECT_ERROR.name]
        if setting.cards_left:
            shown = ["units_per_100", "index", "bet_frequency", "average_edge"]
        figures = table.view(*shown, *(["risk_of_ruin"] if setting.bankroll else []))
        names = [each.bet.name + MARKS.get(each.basis, "") for each in self]
        rows = [[name, *row] for name, row in zip(names, figures.rows, strict=True)]
        view: list[Block] = [Table("", [BET, *figures.columns], rows)]
        bases = {each.basis for each in self}
        view += [text for basis, text in ABOUT_MARKS.items() if basis in bases]
        view += [ABOUT_RUIN] if setting.bankroll else []
        played = [each.count.earnings if each.count else each.perfect_play for each in self]
        if (first := next(filter(None, played), None)) and not setting.cards_left:
            view.append(f"{ABOUT_FIGURES} A shoe has about {first.coups_per_shoe:.1f} coups.")
        return view

    def _one_by_one(self, show: str | None) -> list[Block]:
        view: list[Block] = []
        for each in self:
            if each.count:
                view += [f"{bet_name(each.bet)}:", *system_view(each.count, show)]
            else:
                view.append(f"{bet_name(each.bet)}: no count follows it, so it needs perfect play.")
        return view


def _row(ranked: RankedBet) -> Cells:
    counted, perfect = ranked.count and ranked.count.earnings, ranked.perfect_play
    return {
        BET: ranked.bet.name,
        Column("basis", "Ranked by"): ranked.basis,
        **cells_of(ranked.earnings, [*EARNED, INDEX._replace(heading="Index"), COUPS, SD, METHOD]),
        BY_A_COUNT: counted and counted.units_per_shoe,
        PERFECT: perfect and perfect.units_per_shoe,
        PERFECT_ERROR: perfect and perfect.error_of("units_per_shoe"),
        **cells_of(perfect, SAMPLE),
        **system_cells(ranked.count),
        PAYOUTS: payouts_text(ranked.bet),
        **cells_of(counted, RISK),
    }


def rank_bets(
    bets: Bets = "all",
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    tags: Tags | None = None,
    level: int = DEFAULT_LEVEL,
    trigger: Number | None = None,
    running: bool = False,
    cut_card: int = DEFAULT_CUT_CARD,
    burn: bool = True,
    cards_left: int | None = None,
    cut_cards: Iterable[int] | None = None,
    bankroll: Number | None = None,
    simulate: int | None = None,
    seed: int = 0,
    tens: str | None = None,
    rules: RulesLike = PUNTO_BANCO,
    executor: Executor | None = None,
    progress: Progress = silent,
    **payouts: Unpack[Payouts],
) -> Ranking:
    """Find a card-counting system for each bet, and list the bets by earnings, highest first.

    The arguments are the same as for `count`, except that `simulate` is the number of shoes (300 by
    default) used to simulate perfect play. Perfect play means betting whenever the exact edge is
    positive. If counting works poorly on a bet, the bet is ranked by perfect play instead. If
    perfect play cannot be simulated either, the bet is listed first.

    >>> rank_bets(["tie", "dragon-7"], decks=1, simulate=10)
    <Ranking: dragon-7, tie>
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks, "all", as_tens(tens))
    rules, procedure = as_rules(rules), Procedure(cut_card, burn)
    options = CountOptions(tags, tens, level, trigger, running, cut_cards, simulate, seed)
    chosen = choose_bets(bets, shoe, rules, **payouts)
    settings = [as_setting(bet, shoe, rules, procedure, cards_left, bankroll) for bet in chosen]
    for setting in filter(can_count, settings):
        options.require_possible(setting)
    ranked = []
    for each in run_in_order(partial(measure_bet, options), settings, executor):
        ranked.append(each)
        progress(len(ranked), len(settings))
    return Ranking(sorted(ranked, key=lambda each: -inf if each.units is None else -each.units))


def can_count(setting: Setting) -> bool:
    """Return whether a card-counting system can be worked out for the bet in `setting`.

    The bet must not depend on suits, or on ranks that the shoe does not specify.
    """
    detail = detail_of_bet(setting.bet)
    return detail < Detail.SUIT and not any(unidentified(setting.shoe, detail))


def measure_bet(options: CountOptions, setting: Setting) -> RankedBet:
    """Return what a card counter and a perfect player earn on one bet.

    Either figure is None in the result if it cannot be calculated for this bet.
    """
    is_known, perfect = not any(unidentified(setting.shoe, detail_of_bet(setting.bet))), None
    if is_known and not setting.cards_left and can_compile(setting.bet, setting.rules):
        shoes = options.simulate or PERFECT_PLAY_SHOES
        perfect = simulate_shoes(setting, None, shoes, options.seed)
    count = work_out_count(setting, options, perfect) if can_count(setting) else None
    return RankedBet(setting=setting, count=count, perfect_play=perfect)
