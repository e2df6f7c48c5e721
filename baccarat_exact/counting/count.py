"""This module works out what a counting system earns on a bet."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from fractions import Fraction
from operator import mul
from typing import Unpack

from ..arguments import as_whole, as_wholes
from ..bets.bet import gains
from ..bets.catalogue import BetLike
from ..bets.questions import detail_of_bet
from ..errors import BaccaratError, located
from ..game.cards import Detail, by_label
from ..game.procedure import DEFAULT_CUT_CARD, Procedure
from ..game.rules import PUNTO_BANCO
from ..game.shoe import EIGHT_DECKS, pool
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_shoe_and_rules, choose_bet
from ..progress import Progress, silent
from ..quantities import Number, parse_number
from .by_count import best_trigger, count_rows, earnings_by_cut_card
from .count_result import Count
from .depths import TaggedShoe, depths
from .earnings import Earnings
from .removal import effects
from .setting import Setting, as_setting
from .simulation import as_shoe_count, simulate_shoes
from .tags import DEFAULT_LEVEL, MAX_TAG, CountingSystem, Tags, correlation, derive_tags, parse_tags

CUT_CARDS = (14, 26, 39, 52, 78, 104, 130, 156, 208)
MAX_CUT_CARDS = 500
PERFECT_PLAY_SHOES, PERFECT_PLAY_COUPS = 300, 24_000
"""Perfect play is simulated on this many shoes, or this many coups if `cards_left` is given."""
MAX_WORK = 4 * 10**12
"""A count is refused as too slow if cards ** 4 * average tag * number of payouts exceeds this."""


def count(
    bet: BetLike,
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
) -> Count:
    """Work out what a card counter earns by staking 1 whenever his count reaches the `trigger`.

    `tags` gives the number that each card adds to the count, like "4=-1,8=2". `tens` is "rank" if
    the tag for T applies to tens alone, or "value" if it applies to all ten-valued cards. By
    default, whole-number tags from -`level` to `level` are derived and the most profitable trigger
    is used. The trigger is a true count, or a running count if `running` is set.

    The figures are a close approximation for a shoe dealt to the `cut_card`, with or without the
    `burn`. `cut_cards` lists other cut card positions to compare. If `cards_left` is given, the
    figures are exact, and describe one coup with that many cards unseen.

    Give a `bankroll`, as a multiple of the stake, to get the risk of ruin. `simulate` is a number
    of shoes to simulate as a check, using the random `seed`. An `executor` runs that simulation in
    parallel.

    `shoe`, `decks`, `rules`, `commission`, `tie_pays`, `pays` and `meter` work as they do for
    `odds`. `progress` is called with the number of steps done and the total number of steps.

    >>> found = count("dragon-7", decks=2)
    >>> found.tags["8"], round(found.earnings.units_per_shoe, 2)
    (2, 0.3)
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules, tens)
    bet = choose_bet(bet, shoe, rules, **payouts)
    setting = as_setting(bet, shoe, rules, Procedure(cut_card, burn), cards_left, bankroll)
    options = CountOptions(tags, tens, level, trigger, running, cut_cards, simulate, seed)
    if detail_of_bet(bet) == Detail.SUIT:
        raise BaccaratError(
            f"{bet.name} depends on suits, and a count follows only values and ranks; "
            "measure it with perfect-play, or count a copy without its lines on suits"
        )
    found = work_out_count(setting, options, progress=progress)
    if options.simulate is None:
        return found
    run = options.simulate, options.seed, executor, progress
    return replace(found, simulated=simulate_shoes(setting, found.system, *run))


class CountOptions:
    """This checks and holds the card-counting arguments that `count` and `rank_bets` share."""

    def __init__(
        self,
        tags: Tags | None = None,
        tens: str | None = None,
        level: int = DEFAULT_LEVEL,
        trigger: Number | None = None,
        running: bool = False,
        cut_cards: Iterable[int] | None = None,
        simulate: int | None = None,
        seed: int = 0,
    ) -> None:
        self.tags, self.tens, self.running = tags, tens, running
        self.level = as_whole("level", level)
        if not 1 <= self.level <= MAX_TAG:
            raise BaccaratError(f"`level` is {level}; give a number from 1 to {MAX_TAG}")
        self.cut_cards = None if cut_cards is None else as_wholes("cut_cards", cut_cards)
        if len(self.cut_cards or ()) > MAX_CUT_CARDS:
            raise BaccaratError(f"`cut_cards` has too many positions; give at most {MAX_CUT_CARDS}")
        self.simulate, self.seed = as_shoe_count("simulate", simulate), as_whole("seed", seed)
        with located("`trigger`"):
            self.trigger = None if trigger is None else parse_number(trigger)

    def given_tags(self, setting: Setting) -> tuple[Detail, list[int] | None]:
        """Return (whether cards are counted by value or by rank, the user's card-counting tags).

        The second item is None if the user gave no tags.
        """
        detail = detail_of_bet(setting.bet)
        with located("`tags`"):
            return (detail, None) if self.tags is None else parse_tags(self.tags, self.tens, detail)

    def require_possible(self, setting: Setting) -> None:
        """Raise an error if the options do not suit the shoe, or would take too long on it."""
        if setting.cards_left and (self.cut_cards, self.simulate) != (None, None):
            raise BaccaratError(
                "`simulate` and `cut_cards` are for whole shoes; leave out `cards_left`"
            )
        setting.require_cut_card("cut_cards", max(self.cut_cards or [0]))
        detail, tags = self.given_tags(setting)
        setting.require_known(detail)
        size, average_tag = setting.shoe.size, 0.4 * self.level  # as derived tags tend to be
        if tags:
            average_tag = sum(map(mul, map(abs, tags), pool(setting.shoe, detail)), 1) / size
        payouts = max(len(set(gains(setting.bet))), 10)
        if size > (most := int((MAX_WORK / average_tag / payouts) ** 0.25)):
            raise BaccaratError(
                f"this count can follow at most {most:,} cards, and the shoe has {size:,}; "
                f"give fewer `decks`, or {'smaller `tags`' if tags else 'a lower `level`'}"
            )


def work_out_count(
    setting: Setting,
    options: CountOptions,
    perfect_play: Earnings | None = None,
    progress: Progress = silent,
) -> Count:
    """Return a card-counting system for one bet, with what that system earns."""
    options.require_possible(setting)
    detail, tags = options.given_tags(setting)
    counts, cut_card = pool(setting.shoe, detail), setting.procedure.cut_card
    changes = [effect or Fraction(0) for effect in effects(setting, detail)]
    tags = tags or derive_tags(changes, counts, options.level)
    found = depths(setting, TaggedShoe(detail, counts, tags), progress)
    by_count = count_rows(found, setting, options.running)
    trigger = best_trigger(by_count) if options.trigger is None else options.trigger
    system = CountingSystem(detail, tuple(tags), trigger, options.running)

    default_cuts = sorted({cut_card, *(cut for cut in CUT_CARDS if cut <= setting.shoe.size / 2)})
    cuts = [] if setting.cards_left else options.cut_cards or default_cuts
    earned = earnings_by_cut_card(found, setting, system, {cut_card, *cuts})
    # Tags may follow a bet on ranks poorly, so they are checked against perfect play.
    if perfect_play is None and any(tags) and detail_of_bet(setting.bet) > Detail.VALUE:
        sample = PERFECT_PLAY_COUPS if setting.cards_left else PERFECT_PLAY_SHOES
        perfect_play = simulate_shoes(setting, None, sample, options.seed)
    return Count(
        tags=by_label(detail, tags),
        balanced=sum(map(mul, tags, counts)) == 0,
        running=options.running,
        correlation=correlation(tags, changes, counts),
        trigger=trigger,
        earnings=earned[cut_card],
        by_count=by_count,
        by_cut_card={cut: earned[cut] for cut in cuts},
        perfect_play=perfect_play,
        system=system,
    )
