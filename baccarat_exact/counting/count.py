"""What a counting system earns on a bet."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from ..arguments import as_flag, as_number, as_progress, as_tens, as_whole, as_wholes, unfit
from ..bets.bet import require_plain
from ..bets.catalogue import BetLike
from ..bets.needs import detail_of_bet
from ..bets.polynomials import can_compile
from ..errors import BaccaratError, located
from ..game.cards import Card, Detail, by_label
from ..game.procedure import USUAL_CUT_CARD
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS, pool
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_rules, as_shoe
from ..progress import Progress, silent
from ..quantities import Number, parse_number
from .by_count import ByCount, earnings_by_cut_card
from .counted import Count
from .depths import TaggedShoe, depths
from .removal import effects
from .setting import Setting, as_bankroll, as_procedure
from .simulation import Simulation, require_shoes, simulate_shoes
from .tags import (
    USUAL_LEVEL,
    CountingSystem,
    Tags,
    correlation,
    derive_tags,
    detail_of_tags,
    parse_tags,
    tags_by_kind,
)
from .workers import as_executor

CUT_CARDS = (14, 26, 39, 52, 78, 104, 130, 156, 208)


def count(
    bet: BetLike,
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
) -> Count:
    """Judge a counting system, deriving the tags and the best trigger unless they are given.

    With `cards_left` the figures are exact, for that many unseen cards. Over a whole shoe they
    are a close approximation, which `simulate` checks by dealing that many shoes. The earnings
    have the risk of ruin for a `bankroll`, in stakes.
    """
    bet, shoe, rules = as_bet(bet), as_shoe(shoe, decks, tens=as_tens(tens)), as_rules(rules)
    procedure, cards_left = as_procedure(cut_card, burn), as_whole("cards_left", cards_left, None)
    setting = Setting(bet, shoe, rules, procedure, cards_left, bankroll=as_bankroll(bankroll))
    options = count_options(tags, tens, level, trigger, running, cut_cards, simulate, seed)
    return judge(setting, options, as_executor(executor), as_progress(progress))


class CountOptions(NamedTuple):
    """What `count` and `rank_bets` are asked, whatever the bet."""

    tags: dict[Card, int] | None
    level: int
    trigger: Fraction | None
    running: bool
    cut_cards: list[int] | None
    simulate: int | None
    seed: int


def count_options(
    tags: Tags | None,
    tens: str | None,
    level: int,
    trigger: Number | None,
    running: bool,
    cut_cards: Iterable[int] | None,
    simulate: int | None,
    seed: int,
) -> CountOptions:
    if not isinstance(tags, str | Mapping | None):
        raise unfit("tags", tags, 'tags by card, like "4=-1,8=2"')
    trigger = as_number("trigger", trigger, None)
    with located("`tags`"):
        given = None if tags is None else parse_tags(tags, tens)
    with located("`trigger`"):
        least = None if trigger is None else parse_number(trigger)
    return CountOptions(
        tags=given,
        level=as_whole("level", level, USUAL_LEVEL),
        trigger=least,
        running=as_flag("running", running),
        cut_cards=None if cut_cards is None else as_wholes("cut_cards", cut_cards),
        simulate=as_whole("simulate", simulate, None),
        seed=as_whole("seed", seed, 0),
    )


def judge(
    setting: Setting,
    options: CountOptions,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Count:
    bet, shoe, rules = setting.bet, setting.shoe, setting.rules
    given, level, trigger, running, _, simulate, seed = options
    require_plain(bet)
    if detail_of_bet(bet) == Detail.SUIT:
        raise BaccaratError(
            f"{bet.name} depends on suits, and counts follow only values and ranks; "
            + (
                "perfect play measures it, or name a second bet to rank them"
                if can_compile(bet, rules)
                else "a copy without its lines on suits would show the risk in the others"
            )
        )
    detail = setting.countable_detail(detail_of_tags(given or {}))
    cuts, cut_card = cuts_to_try(setting, options), setting.procedure.cut_card

    counts = pool(shoe, detail)
    changes = [effect or Fraction(0) for effect in effects(bet, shoe, rules, detail)]
    chosen = tags_by_kind(given, detail) if given else derive_tags(changes, counts, level)
    found = depths(bet, rules, TaggedShoe(detail, counts, chosen), setting.cards_left, progress)
    by_count = ByCount(found, setting, running)
    trigger = by_count.best_trigger() if trigger is None else trigger
    system = CountingSystem(tuple(chosen), trigger, running)
    earned = earnings_by_cut_card(found, setting, system, [cut_card, *cuts])
    dealt = Simulation(setting, detail, seed, system)
    return Count(
        tags=by_label(detail, chosen),
        balanced=sum(map(mul, chosen, counts)) == 0,
        running=running,
        correlation=correlation(chosen, changes, counts),
        trigger=system.trigger,
        earnings=earned[cut_card],
        by_count=by_count.rows(),
        by_cut_card={cut: earned[cut] for cut in cuts},
        simulated=simulate_shoes(dealt, simulate, executor, progress) if simulate else None,
    )


def cuts_to_try(setting: Setting, options: CountOptions) -> list[int]:
    """The positions of the cut card to compare, once the shoe is known to allow them."""
    usual = {
        setting.procedure.cut_card,
        *(cut for cut in CUT_CARDS if cut <= setting.shoe.size / 2),
    }
    cuts = sorted(usual) if options.cut_cards is None else options.cut_cards
    if setting.cards_left is not None and (options.cut_cards, options.simulate) != (None, None):
        raise BaccaratError(
            "`simulate` and `cut_cards` are for whole shoes; leave out `cards_left`"
        )
    setting.require_dealable(*cuts)
    if options.simulate is not None:
        require_shoes(options.simulate)
    return cuts if setting.cards_left is None else []
