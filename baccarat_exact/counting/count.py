"""What a counting system earns on a bet."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from ..arguments import as_flag, as_number, as_progress, as_tens, as_whole, as_wholes
from ..bets.catalogue import BetLike
from ..bets.needs import detail_of_bet
from ..bets.polynomials import can_compile
from ..errors import BaccaratError, located
from ..game.cards import Detail, by_label
from ..game.procedure import USUAL_CUT_CARD, Procedure
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe, pool
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Document
from ..output.result import Result
from ..progress import Progress, silent
from ..quantities import Number, parse_number
from .by_count import ByCount, earnings_by_cut_card
from .by_count import CountRow as CountRow
from .depths import TaggedShoe, depths
from .earnings import Earnings, Setting
from .removal import effects
from .requirements import countable_detail, require_dealable, require_depth
from .simulation import Simulation, require_shoes, simulate_shoes
from .tags import (
    USUAL_LEVEL,
    System,
    Tags,
    as_tags,
    correlation,
    derive_tags,
    detail_of_tags,
    parse_tags,
    tags_by_kind,
)
from .workers import as_executor

CUT_CARDS = (14, 26, 39, 52, 78, 104, 130, 156, 208)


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
        from .tables import count_document

        return count_document(self, asked.show)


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
    simulate: int | None = None,
    seed: int = 0,
    tens: str | None = None,
    rules: RulesLike = PUNTO_BANCO,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Count:
    """Judge a counting system, deriving the tags and the best trigger unless they are given.

    With `cards_left` the figures are exact, for that many unseen cards. Over a whole shoe they
    are a close approximation, which `simulate` checks by dealing that many shoes.
    """
    shoe, rules = as_shoe(shoe, decks, tens=as_tens(tens)), as_rules(rules)
    level, running = as_whole("level", level, USUAL_LEVEL), as_flag("running", running)
    cut_card, burn = as_whole("cut_card", cut_card, USUAL_CUT_CARD), as_flag("burn", burn)
    cards_left, seed = as_whole("cards_left", cards_left, None), as_whole("seed", seed, 0)
    simulate, trigger = as_whole("simulate", simulate, None), as_number("trigger", trigger, None)
    cut_cards = None if cut_cards is None else as_wholes("cut_cards", cut_cards)
    tags, executor, progress = as_tags(tags), as_executor(executor), as_progress(progress)
    bet, procedure = as_bet(bet), Procedure(cut_card, burn)
    with located("`tags`"):
        given = None if tags is None else parse_tags(tags, tens)
    with located("`trigger`"):
        least = None if trigger is None else parse_number(trigger)
    if detail_of_bet(bet) == Detail.SUIT:
        raise BaccaratError(
            f"{bet.name} depends on suits, and counts follow only values and ranks; "
            + (
                "perfect play measures it, or name a second bet to rank them"
                if can_compile(bet, rules)
                else "a copy without its lines on suits would show the risk in the others"
            )
        )
    detail = countable_detail(bet, shoe, rules, detail_of_tags(given) if given else Detail.VALUE)
    cuts = cuts_to_try(shoe, rules, procedure, cards_left, cut_cards, simulate)
    if simulate is not None:
        require_shoes(simulate)

    counts = pool(shoe, detail)
    changes = [effect or Fraction(0) for effect in effects(bet, shoe, rules, detail)]
    chosen = tags_by_kind(given, detail) if given else derive_tags(changes, counts, level)
    found = depths(bet, rules, TaggedShoe(detail, counts, chosen), cards_left, progress)
    setting = Setting(bet, shoe, rules, procedure, cards_left)
    by_count = ByCount(found, setting, running)
    system = System(tuple(chosen), by_count.best_trigger() if least is None else least, running)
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


def cuts_to_try(
    shoe: Shoe,
    rules: Rules,
    procedure: Procedure,
    cards_left: int | None,
    cut_cards: Iterable[int] | None,
    simulate: int | None,
) -> list[int]:
    """The positions of the cut card to compare, once the shoe is known to allow them."""
    if cards_left is not None:
        if cut_cards is not None or simulate is not None:
            raise BaccaratError(
                "`simulate` and `cut_cards` are for whole shoes; leave out `cards_left`"
            )
        require_depth(shoe, rules, cards_left)
        return []
    usual = sorted({procedure.cut_card, *(cut for cut in CUT_CARDS if cut <= shoe.size / 2)})
    cuts = usual if cut_cards is None else list(cut_cards)
    for cut in (procedure.cut_card, *cuts):
        require_dealable(shoe, rules, procedure._replace(cut_card=cut))
    return cuts
