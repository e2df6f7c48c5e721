"""Which bets are at risk: several bets, in order of what a player who follows the cards earns."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from textwrap import shorten
from typing import Any

from ..arguments import as_progress, as_tens, as_whole
from ..bets.bet import Bet, payouts, require_meter, require_plain
from ..bets.catalogue import Bets, find_bets
from ..bets.needs import detail_of_bet, require_settled
from ..bets.polynomials import can_compile
from ..bets.tables import BET, METHOD, PAYOUTS, assumptions, bet_name
from ..game.cards import Detail
from ..game.procedure import USUAL_CUT_CARD
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS, unidentified
from ..inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe_and_bets
from ..output.brief import REPR_WIDTH, Brief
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
)
from ..output.result import APPROXIMATION, EXACT, ResultList, known, not_empty
from ..progress import Progress, silent
from ..quantities import Number
from .count import CountOptions, count_options, cuts_to_try, judge
from .counted import (
    ABOUT_RUIN,
    Count,
    counts_table,
    cut_cards_table,
    footnotes,
    system_cells,
    system_view,
    tags_table,
)
from .earnings import COUPS, EARNED, INDEX, RISK, RUN, SD, Earnings, dealing
from .setting import Setting, as_bankroll, as_procedure, require_finite
from .simulation import Simulation, simulate_shoes
from .tags import USUAL_LEVEL, Tags
from .workers import as_executor, run_in_order

USUAL_SHOES = 300
"""Of perfect play for each bet: enough to tell a bet at risk from one that is not."""
SURE, NEGLIGIBLE = 3, 0.1
"""Standard errors, and units per 100 coups, by which perfect play of a bet on values is marked down
before it takes the place of a count's figure, so that the luck of a seed seldom decides."""

BY_COUNT, BY_PERFECT_PLAY, NEEDS_PERFECT_PLAY = "count", "perfect play", "needs perfect play"

FIGURES = [*EARNED, INDEX._replace(heading="Index"), COUPS, SD, METHOD]
BESIDE = [
    number("count_units_per_shoe", "By a\ncount", 4),
    number("perfect_units_per_shoe", "Perfect\nplay", 4),
    Column("perfect_units_per_shoe_se", "Standard\nerror", Kind.DECIMAL, digits=4),
]
STACKED = {"tags": tags_table, "counts": counts_table, "cut-cards": cut_cards_table}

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


@dataclass(frozen=True, kw_only=True, repr=False)
class RankedBet(Brief):
    """What can be earned on one bet, by a count and by perfect play."""

    setting: Setting
    count: Count | None
    """None for a bet on suits, which tags do not follow."""
    perfect_play: Earnings | None
    """Simulated. None at a single depth, and for a bet too intricate to simulate. Both are None
    if the shoe has lost cards whose ranks or suits the bet needs to know."""

    @property
    def bet(self) -> Bet:
        return self.setting.bet

    @property
    def basis(self) -> str:
        """What it is ranked by: "count" or "perfect play". Or else "needs perfect play"."""
        if self.count is None or not _follows(self.count, self.perfect_play):
            return BY_PERFECT_PLAY if self.perfect_play else NEEDS_PERFECT_PLAY
        return BY_COUNT

    @property
    def earnings(self) -> Earnings | None:
        """The figures that it is ranked by."""
        return self.count.earnings if self.count and self.basis == BY_COUNT else self.perfect_play

    @property
    def units_per_shoe(self) -> float | Any:
        units = self.earnings.units_per_shoe if self.earnings else None
        return None if units is None else float(units)

    @property
    def index(self) -> float | None:
        return self.earnings.index if self.earnings else None


class Ranking(ResultList[RankedBet]):
    """Bets, with those most at risk first."""

    def __repr__(self) -> str:
        return f"<Ranking: {shorten(', '.join(each.bet.name for each in self), REPR_WIDTH)}>"

    _heeds = ("show",)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        not_empty(self)
        setting, show = self[0].setting, asked.show
        table = Table.of("earnings", *map(_row, self))
        tables = [table, *(_stacked(name, self, each) for name, each in STACKED.items())]
        view = _one_by_one(self, show) if show and show != table.name else _overview(self, table)
        if any(each.count for each in self):
            view += footnotes(APPROXIMATION if setting.cards_left is None else EXACT, show)
        dealt = next((each.perfect_play for each in self if each.perfect_play), None)
        facts = assumptions(setting.rules) | dealing(setting.procedure, setting.cards_left, dealt)
        return Document("Which bets are at risk", setting.shoe, facts, tables, view)


def _follows(found: Count, ceiling: Earnings | None) -> bool:
    """Whether the count is a fair measure of the risk: it finds half of what perfect play does."""
    if ceiling is None or ceiling.standard_errors is None:
        return not found.needs_perfect_play
    units, error = found.earnings.units_per_100, ceiling.standard_errors["units_per_100"]
    if found.needs_perfect_play:
        return 2 * units > ceiling.units_per_100
    return 2 * units >= ceiling.units_per_100 - SURE * error - NEGLIGIBLE


def rank_bets(
    bets: Bets = "all",
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    tags: Tags | None = None,
    level: int = USUAL_LEVEL,
    trigger: Number | None = None,
    running: bool = False,
    cut_card: int = USUAL_CUT_CARD,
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
) -> Ranking:
    """Judge a count on each bet as `count` does, and list the bets that earn most first.

    Over whole shoes, perfect play of each bet is also simulated, on `simulate` shoes or else 300.
    A bet that no count follows is ranked by that, and if it has no such figure it heads the list.
    The result does not depend on the executor or its number of workers.
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks, "all", as_tens(tens))
    rules, procedure = as_rules(rules), as_procedure(cut_card, burn)
    cards_left, stakes = as_whole("cards_left", cards_left, None), as_bankroll(bankroll)
    options = count_options(tags, tens, level, trigger, running, cut_cards, simulate, seed)
    executor, progress = as_executor(executor), as_progress(progress)
    require_finite(shoe)
    chosen = find_bets(bets, shoe, rules)
    settings = [Setting(bet, shoe, rules, procedure, cards_left, bankroll=stakes) for bet in chosen]
    for setting in settings:  # Before any long work, refuse what cannot be settled, paid or dealt.
        require_settled(setting.bet, shoe, rules)
        require_meter(setting.bet)
        require_plain(setting.bet)
        cuts_to_try(setting, options)
    judged = []
    for each in run_in_order(partial(_ranked, options), settings, executor):
        judged.append(each)
        progress(len(judged), len(settings))
    return Ranking(sorted(judged, key=_risk, reverse=True))


def _risk(ranked: RankedBet) -> float:
    if ranked.earnings is None:
        return inf
    units = ranked.units_per_shoe
    return float(ranked.earnings.units_per_100) if units is None else units


def _ranked(options: CountOptions, setting: Setting) -> RankedBet:
    detail, counted, ceiling = detail_of_bet(setting.bet), None, None
    if any(unidentified(setting.shoe, detail)):
        return RankedBet(setting=setting, count=None, perfect_play=None)
    if detail < Detail.SUIT:
        counted = judge(setting, options._replace(simulate=None))
    if setting.cards_left is None and can_compile(setting.bet, setting.rules):
        played = Simulation(replace(setting, is_perfect_play=True), detail, options.seed, None)
        ceiling = simulate_shoes(played, options.simulate or USUAL_SHOES, None, silent)
    return RankedBet(setting=setting, count=counted, perfect_play=ceiling)


def _row(ranked: RankedBet) -> Cells:
    counted, ceiling = ranked.count, ranked.perfect_play
    beside = [
        counted and counted.earnings.units_per_shoe,
        ceiling and ceiling.units_per_shoe,
        ceiling and known(ceiling.standard_errors)["units_per_shoe"],
    ]
    return {
        BET: ranked.bet.name,
        Column("basis", "Ranked by"): ranked.basis,
        **cells_of(ranked.earnings, FIGURES),
        **dict(zip(BESIDE, beside, strict=True)),
        **cells_of(ceiling, RUN),
        **system_cells(counted),
        PAYOUTS: payouts(ranked.bet),
        **cells_of(counted and counted.earnings, RISK),
    }


def _stacked(name: str, ranking: Ranking, table_of: Callable[[Count], Table]) -> Table:
    """One table of each count, end to end."""
    tables = {each.bet.name: table_of(each.count) for each in ranking if each.count}
    columns = next((table.columns for table in tables.values()), [])
    rows = [[bet, *row] for bet, table in tables.items() for row in table.rows]
    return Table(name, [BET, *columns], rows)


def _overview(ranking: Ranking, table: Table) -> list[Block]:
    whole_shoes = ranking[0].setting.cards_left is None
    if whole_shoes:
        shown = ["units_per_shoe", "index", *(each.name for each in BESIDE)]
    else:
        shown = ["units_per_100", "index", "bet_frequency", "average_edge"]
    figures = table.view(*shown, *(["risk_of_ruin"] if ranking[0].setting.bankroll else []))
    rows = [
        [each.bet.name + MARKS.get(each.basis, ""), *row]
        for each, row in zip(ranking, figures.rows, strict=True)
    ]
    view: list[Block] = [Table("", [BET, *figures.columns], rows)]
    keys = {BY_PERFECT_PLAY: UNFOLLOWED, NEEDS_PERFECT_PLAY: UNKNOWN}
    view += [key for basis, key in keys.items() if any(each.basis == basis for each in ranking)]
    if ranking[0].setting.bankroll:
        view.append(ABOUT_RUIN)
    counts = [each.count.earnings for each in ranking if each.count]
    played = counts or [each.perfect_play for each in ranking if each.perfect_play]
    if whole_shoes and played:
        view.append(f"{MEANING} A shoe has about {played[0].coups_per_shoe:.1f} coups.")
    return view


def _one_by_one(ranking: Ranking, show: str) -> list[Block]:
    view: list[Block] = []
    for each in ranking:
        if each.count:
            view += [f"{bet_name(each.bet)}:", *system_view(each.count, show)]
        else:
            view.append(f"{bet_name(each.bet)}: no count follows it, so it needs perfect play.")
    return view
