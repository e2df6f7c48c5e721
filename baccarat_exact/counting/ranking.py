"""Which bets are at risk: several bets, in order of what a player who follows the cards earns."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import inf
from textwrap import shorten
from typing import Any

from ..arguments import as_flag, as_number, as_progress, as_tens, as_whole, as_wholes
from ..bets.bet import Bet, require_meter
from ..bets.catalogue import Bets, find_bets
from ..bets.needs import detail_of_bet, require_settled
from ..bets.polynomials import can_compile
from ..game.cards import Detail
from ..game.procedure import USUAL_CUT_CARD, Procedure
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS, unidentified
from ..inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe_and_bets
from ..output.brief import REPR_WIDTH, Brief
from ..output.model import AS_USUAL, Asked, Document
from ..output.result import ResultList, not_empty
from ..progress import Progress, silent
from ..quantities import Number
from .count import Count, count, cuts_to_try
from .earnings import Earnings, Setting
from .perfect_play import perfect_play
from .requirements import require_finite
from .simulation import require_shoes
from .tags import USUAL_LEVEL, Tags, as_tags
from .workers import as_executor, run_in_order

USUAL_SHOES = 300
"""Of perfect play for each bet: enough to tell a bet at risk from one that is not."""
SURE, NEGLIGIBLE = 3, 0.1
"""Standard errors, and units per 100 coups, by which perfect play of a bet on values is marked down
before it takes the place of a count's figure, so that the luck of a seed seldom decides."""

BY_COUNT, BY_PERFECT_PLAY, NEEDS_PERFECT_PLAY = "count", "perfect play", "needs perfect play"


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
    def units_per_shoe(self) -> float | None:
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
        from .ranking_tables import ranking_document

        not_empty(self)
        return ranking_document(self, asked.show)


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
    rules = as_rules(rules)
    level, running = as_whole("level", level, USUAL_LEVEL), as_flag("running", running)
    cut_card, burn = as_whole("cut_card", cut_card, USUAL_CUT_CARD), as_flag("burn", burn)
    cards_left, seed = as_whole("cards_left", cards_left, None), as_whole("seed", seed, 0)
    simulate, trigger = as_whole("simulate", simulate, None), as_number("trigger", trigger, None)
    cut_cards = None if cut_cards is None else as_wholes("cut_cards", cut_cards)
    tags, executor, progress = as_tags(tags), as_executor(executor), as_progress(progress)
    procedure, chosen = Procedure(cut_card, burn), find_bets(bets, shoe, rules)
    require_finite(shoe)
    for bet in chosen:  # Before any long work, refuse a bet that cannot be settled or paid.
        require_settled(bet, shoe, rules)
        require_meter(bet)
    cuts_to_try(shoe, rules, procedure, cards_left, cut_cards, simulate)
    shoes = USUAL_SHOES if simulate is None else simulate
    require_shoes(shoes)
    system = {"tags": tags, "level": level, "trigger": trigger, "running": running, "tens": tens}
    work = partial(_judge, system | {"cut_cards": cut_cards}, shoes, seed)
    settings = [Setting(bet, shoe, rules, procedure, cards_left) for bet in chosen]
    judged = []
    for each in run_in_order(work, settings, executor):
        judged.append(each)
        progress(len(judged), len(settings))
    return Ranking(sorted(judged, key=_risk, reverse=True))


def _risk(ranked: RankedBet) -> float:
    if ranked.earnings is None:
        return inf
    units = ranked.units_per_shoe
    return float(ranked.earnings.units_per_100) if units is None else units


def _judge(system: dict[str, Any], shoes: int, seed: int, setting: Setting) -> RankedBet:
    bet, shoe, cards_left = setting.bet, setting.shoe, setting.cards_left
    game: dict[str, Any] = {"rules": setting.rules, **setting.procedure._asdict()}
    if any(unidentified(shoe, detail_of_bet(bet))):
        return RankedBet(setting=setting, count=None, perfect_play=None)
    counted = ceiling = None
    if detail_of_bet(bet) < Detail.SUIT:
        counted = count(bet, shoe, cards_left=cards_left, **system, **game)
    if cards_left is None and can_compile(bet, setting.rules):
        ceiling = perfect_play(bet, shoe, shoes=shoes, seed=seed, **game)
    return RankedBet(setting=setting, count=counted, perfect_play=ceiling)
