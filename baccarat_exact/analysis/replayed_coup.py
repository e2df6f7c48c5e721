"""This module works out the odds before each coup of a hand log, and what each bet won."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import compress

from ..bets.bet import Bet, gains, question
from ..bets.facts import by_totals
from ..bets.odds import Odds
from ..bets.questions import line_paid
from ..files.logs import note_unrecorded
from ..game.cards import Card
from ..game.checks import CheckedCoup
from ..game.faults import FirstFew
from ..game.labelled import SHOES_AT_ONCE
from ..game.referee import Score
from ..game.rules import BANKER, PLAYER, Hands, Rules, longest_coup
from ..game.shoe import Shoe
from .compiled import CompiledBets


@dataclass(frozen=True, kw_only=True)
class ReplayedCoup:
    """This holds one coup of a replayed hand log: the odds before the deal, and the result."""

    number: int
    """The coups of each shoe are numbered from 1."""
    table: str
    shoe_id: str
    hand: str
    """The table, the shoe's id and the hand number are as the log wrote them, or else empty."""
    labels: dict[str, str]
    """These are the log's cells other than the cards, by heading."""
    unseen: Shoe
    """These are the cards that were unseen before the coup."""
    odds: dict[str, Odds | None]
    """These are each bet's odds before the coup, or None if too few cards were unseen."""
    player: str
    banker: str
    winner: str
    """The hands and the winner are empty for a coup that is not yet dealt."""
    net: dict[str, Fraction | None]
    """This is what a stake of 1 on each bet won, or None if the log does not show enough."""


def replay_coups(
    checked: Iterable[CheckedCoup | None], bets: list[Bet], rules: Rules, with_next: bool = False
) -> Iterator[ReplayedCoup]:
    """Yield each coup in `checked`, with each bet's odds before the deal and its net win.

    Coups are processed in batches. A None in `checked` means that live input is waiting for more
    data, and flushes the current batch. If `with_next` is true, the upcoming coup is also yielded,
    with odds but no result.
    """
    replayer = _Replayer(bets, rules)
    batch, unrecorded = list[CheckedCoup](), FirstFew()
    for coup in checked:
        if coup and (coup.score or (with_next and coup.logged.is_next)):
            batch.append(coup)
        elif coup and not (coup.logged.is_next or coup.logged.fault):
            unrecorded.add(coup.logged.place.rpartition(": ")[2])
        if coup is None or len(batch) == SHOES_AT_ONCE:
            yield from replayer.replayed(batch)
            batch = []
    note_unrecorded(unrecorded)
    yield from replayer.replayed(batch)


Nets = dict[str, Fraction | None]

_name_of = cache(Card.__str__)


def _replayed_coup(**every_field: object) -> ReplayedCoup:
    """Build a `ReplayedCoup` without calling its `__init__`, which is three times slower."""
    made = object.__new__(ReplayedCoup)
    object.__setattr__(made, "__dict__", every_field)
    return made


class _Replayer:
    def __init__(self, bets: Sequence[Bet], rules: Rules) -> None:
        self._compiled, self._enough = CompiledBets(bets, rules), longest_coup(rules)
        self._names = [bet.name for bet in bets]
        self._gains = {bet: gains(bet) for bet in bets}
        self._by_score = cache(self._settle_by_score)

    def replayed(self, coups: list[CheckedCoup]) -> Iterator[ReplayedCoup]:
        playable = [coup.unseen.size >= self._enough for coup in coups]
        rows = self._compiled.odds_of_each([coup.unseen for coup in compress(coups, playable)])
        for (logged, hands, number, unseen, score), has_odds in zip(coups, playable, strict=True):
            yield _replayed_coup(
                number=number,
                table=logged.table,
                shoe_id=logged.shoe,
                hand=logged.hand,
                labels=logged.labels,
                unseen=unseen,
                odds=next(rows) if has_odds else dict.fromkeys(self._names),
                player=" ".join(map(_name_of, hands[PLAYER])),
                banker=" ".join(map(_name_of, hands[BANKER])),
                winner=score.winner if score else "",
                net=self._nets(hands, score) if score else dict.fromkeys(self._names),
            )

    def _nets(self, hands: Hands, score: Score) -> Nets:
        settled, open_bets = self._by_score(score)
        nets = settled.copy()
        for bet in open_bets:
            if (line := line_paid(bet, hands)) is not None:
                nets[bet.name] = self._gains[bet][line]
        return nets

    def _settle_by_score(self, score: Score) -> tuple[Nets, list[Bet]]:
        """Settle the bets whose result follows from a coup's `score`, without seeing the cards.

        Return ({bet name: net win}, unsettled bets). The net win of an unsettled bet is None.
        """
        nets: Nets = dict.fromkeys(self._names)
        for bet, payouts in self._gains.items():
            line = by_totals(question(bet), *score[:4])
            if isinstance(line, int):
                nets[bet.name] = payouts[line]
        return nets, [bet for bet in self._gains if nets[bet.name] is None]
