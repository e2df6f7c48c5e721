"""A hand log played through: the odds before each coup, and what then happened."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice

from ..bets.bet import gains
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.odds import Odds
from ..bets.ways import line_paid
from ..errors import BaccaratError, located
from ..game.cards import Card, Cards, parse_cards, spelled
from ..game.play import Hand, next_side, total, winner
from ..game.rules import (
    BANKER,
    PLAYER,
    PUNTO_BANCO,
    SIDE_NAMES,
    Hands,
    Rules,
    longest_coup,
    printed_cards,
)
from ..game.shoe import Shoe, without
from .batch import ROWS_AT_ONCE, odds_by_bet
from .odds import EIGHT_DECKS


@dataclass(frozen=True, kw_only=True)
class LoggedCoup:
    """One coup of a log. `read_log` gives these, or make your own."""

    player: Cards
    banker: Cards
    winner: str | None = None
    """One of "banker", "player" and "tie", if the log states it."""
    shoe: str = ""
    """A new shoe starts whenever this changes."""
    shown: Cards = ()
    """Cards seen before this coup outside any hand, such as the one that sets the burn."""
    labels: dict[str, str] = field(default_factory=dict)
    place: str = ""
    """Where the coup stands in its file, for error messages."""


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
    net: dict[str, Fraction | None]
    """What a stake of 1 gained. None when the log does not show enough of the cards."""


def replay(
    coups: Iterable[LoggedCoup],
    shoe: Shoe = EIGHT_DECKS,
    bets: Bets = MAIN_BETS,
    *,
    rules: Rules = PUNTO_BANCO,
    tens: str | None = None,
) -> Iterator[ReplayedCoup]:
    """Check each coup against the rules and the cards left, and give the odds before it."""
    chosen, enough = find_bets(bets), longest_coup(rules)
    payouts = [gains(bet) for bet in chosen]
    source = _checked(coups, shoe, rules, tens)
    while chunk := list(islice(source, ROWS_AT_ONCE)):
        playable = [unseen for _, _, unseen, _ in chunk if unseen.size >= enough]
        columns = odds_by_bet(playable, chosen, rules)
        for coup, number, unseen, hands in chunk:
            lines = [line_paid(bet, hands) for bet in chosen]
            yield ReplayedCoup(
                number=number,
                labels=coup.labels,
                unseen=unseen,
                odds={
                    bet.name: next(column) if unseen.size >= enough else None
                    for bet, column in zip(chosen, columns, strict=True)
                },
                player=spelled(hands[PLAYER]),
                banker=spelled(hands[BANKER]),
                winner=winner(*map(total, hands)),
                net={
                    bet.name: None if line is None else payout[line]
                    for bet, line, payout in zip(chosen, lines, payouts, strict=True)
                },
            )


def _checked(
    coups: Iterable[LoggedCoup], full: Shoe, rules: Rules, tens: str | None
) -> Iterator[tuple[LoggedCoup, int, Shoe, Hands]]:
    unseen, name, number, printed = full, None, 0, printed_cards(rules)
    for index, coup in enumerate(coups, 1):
        if coup.shoe != name:
            unseen, name, number = full, coup.shoe, 0
        number += 1
        with located(coup.place or f"coup {index}"):
            hands = parse_cards(coup.player, tens), parse_cards(coup.banker, tens)
            _check_coup(hands, coup.winner, rules)
            before = without(unseen, parse_cards(coup.shown, tens)) if coup.shown else unseen
            dealt = hands[PLAYER][len(printed[PLAYER]) :] + hands[BANKER][len(printed[BANKER]) :]
            unseen = without(before, dealt)
        yield coup, number, before, hands


def _check_coup(hands: Hands, stated: str | None, rules: Rules) -> None:
    def fault(problem: str) -> BaccaratError:
        cards = f"Player {spelled(hands[PLAYER]) or '-'}, Banker {spelled(hands[BANKER]) or '-'}"
        return BaccaratError(f"{problem} ({cards[:80]}); correct the log, or give its --rules")

    for name, hand, printed in zip(SIDE_NAMES, hands, printed_cards(rules), strict=True):
        if not 2 <= len(hand) <= 3:
            raise fault(f"{name.title()} must hold two or three cards")
        if printed and hand[0].value != printed[0].value:
            raise fault(f"{name.title()} must begin with the printed {printed[0]}")
    dealt: Sequence[list[Card]] = [list(hand[:2]) for hand in hands]
    while (side := next_side(rules, *map(Hand.of, dealt))) is not None:
        if len(hands[side]) == 2:
            if side == BANKER and len(hands[PLAYER]) > len(dealt[PLAYER]):
                break
            raise fault(f"{SIDE_NAMES[side].title()} must draw on {total(dealt[side])}")
        dealt[side].append(hands[side][2])
    for name, hand, due in zip(SIDE_NAMES, hands, dealt, strict=True):
        if len(hand) > len(due):
            raise fault(f"{name.title()} may not draw here, on {total(due)}")
    actual = winner(*map(total, hands))
    if stated is not None and stated.lower() != actual:
        raise fault(f"the result is {actual}, not {stated}")
