"""A hand log played through: the odds before each coup, and what then happened."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..bets.arguments import checked
from ..bets.bet import Bet, gains
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.odds import Odds
from ..bets.polynomials import detail_of_bet
from ..bets.ways import line_paid
from ..game.cards import Detail, spelled
from ..game.rules import BANKER, NO_CARDS, PLAYER, PUNTO_BANCO, Rules, longest_coup
from ..game.shoe import Shoe
from .batch import ROWS_AT_ONCE, odds_by_bet
from .checks import CheckedCoup, follow
from .logged import Awaited, Pause
from .logged import LoggedCoup as LoggedCoup
from .odds import EIGHT_DECKS


@dataclass(frozen=True, kw_only=True)
class ReplayedCoup:
    number: int
    """Within its shoe, from 1."""
    labels: dict[str, str]
    unseen: Shoe
    odds: dict[str, Odds | None]
    """Before the coup. None when too few cards were unseen."""
    player: str
    banker: str
    winner: str
    """Empty, like the hands, for a coup that is yet to come."""
    net: dict[str, Fraction | None]
    """What a stake of 1 gained. None when the log does not show enough of the cards."""


@checked
def replay(
    coups: Iterable[LoggedCoup],
    shoe: Shoe = EIGHT_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    rules: Rules = PUNTO_BANCO,
    tens: str | None = None,
    skip_faults: bool = False,
    next: bool = False,
) -> Iterator[ReplayedCoup]:
    """Check each coup against the rules and the cards left, and give the odds before it.

    Faulty coups are refused together, or with `skip_faults` left out. `next` adds the coup to come
    at each table, where the log ends and wherever a live one pauses.
    """
    chosen = find_bets(bets, shoe, rules)
    by_rank = any(detail_of_bet(bet) > Detail.VALUE for bet in chosen)
    held: list[CheckedCoup] = []
    for each in follow(coups, shoe, rules, tens, skip_faults, by_rank):
        if not isinstance(each, Pause) and (
            each.hands != NO_CARDS or (next and isinstance(each.logged, Awaited))
        ):
            held.append(each)
        if isinstance(each, Pause) or len(held) == ROWS_AT_ONCE:
            yield from _priced(held, chosen, rules)
            held = []
    yield from _priced(held, chosen, rules)


def _priced(coups: list[CheckedCoup], bets: Sequence[Bet], rules: Rules) -> Iterator[ReplayedCoup]:
    enough, names = longest_coup(rules), [bet.name for bet in bets]
    payouts = [gains(bet) for bet in bets]
    playable = [coup.unseen for coup in coups if coup.unseen.size >= enough]
    rows = zip(*odds_by_bet(playable, bets, rules), strict=True)
    for logged, number, unseen, hands, winner in coups:
        odds: dict[str, Odds | None] = dict.fromkeys(names)
        net: dict[str, Fraction | None] = dict.fromkeys(names)
        if unseen.size >= enough:
            odds.update(zip(names, next(rows, ()), strict=True))
        if winner:
            for bet, payout in zip(bets, payouts, strict=True):
                if (line := line_paid(bet, hands)) is not None:
                    net[bet.name] = payout[line]
        yield ReplayedCoup(
            number=number,
            labels=logged.labels,
            unseen=unseen,
            odds=odds,
            player=spelled(hands[PLAYER]),
            banker=spelled(hands[BANKER]),
            winner=winner,
            net=net,
        )
