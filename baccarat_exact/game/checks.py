"""A log followed shoe by shoe, with each coup held to the rules and to the cards left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..errors import BaccaratError, note
from .cards import ANY_TEN, TEN, Card, Detail, parse_cards, spelled, ten_as
from .logged import Doubt, Log, LoggedCoup, Pause, ReadCoup
from .mentions import Faults
from .referee import Referee, Score
from .rules import BANKER, NO_CARDS, PLAYER, PUNTO_BANCO, Hands, Rules
from .shoe import Shoe, detail_of, pool, without

TELLING_TENS = 6
"""So many tens with no face card among them come by chance once in 4,096 logs."""

_TENS_JUDGED_EVERY = 200


@dataclass(slots=True)
class _Position:
    """How far a table has come."""

    shoe: str
    coups: int
    unseen: Shoe


def follow(
    coups: Iterable[LoggedCoup],
    full: Shoe,
    rules: Rules,
    tens: str | None,
    faults: Faults,
    detail: Detail | None,
) -> Iterator[ReadCoup | Pause]:
    """Every coup, until one has a fault that `faults` does not skip, and the coups to come.

    `detail` is what must be known of the cards, or None for a log that has none.
    """
    by_rank = detail is not None and detail > Detail.VALUE
    checker, played = _Checker(full, rules, tens, by_rank), 0
    for index, entry in enumerate(coups.entries if isinstance(coups, Log) else _read(coups), 1):
        if index % _TENS_JUDGED_EVERY == 0:
            checker.judge_tens()
        if isinstance(entry, ReadCoup):
            checker.check(entry)
            played += bool(entry.score)
            if entry.fault:
                faults.add(entry.place, entry.fault)
            if not faults.are_fatal:
                yield entry
        elif isinstance(entry, Doubt):
            faults.doubt(entry.place, entry.fault, entry.reading)
        elif faults.are_fatal:
            break  # Whoever is typing should hear of it now.
        else:
            checker.judge_tens()
            yield entry
    checker.judge_tens()
    faults.finish(can_skip=played > 0 or detail is None)


def _read(coups: Iterable[LoggedCoup]) -> Iterator[ReadCoup]:
    """Coups that a program made, as a log's reader would give them."""
    last: dict[str, ReadCoup] = {}
    for index, each in enumerate(coups, 1):
        place = each.place or f"coup {index}"
        coup = ReadCoup(each.table, each.shoe, each.labels, place, winner=each.winner)
        try:
            coup.shown = parse_cards(each.shown or ())
            coup.hands = parse_cards(each.player), parse_cards(each.banker)
        except BaccaratError as error:
            coup.fault = str(error)
        last[coup.table] = coup
        yield coup
    for coup in last.values() or [ReadCoup("", "", {})]:
        yield ReadCoup(coup.table, coup.shoe, dict.fromkeys(coup.labels, ""), is_awaited=True)


class _Checker:
    def __init__(self, full: Shoe, rules: Rules, tens: str | None, by_rank: bool) -> None:
        self._full, self._tens, self._by_rank = full, tens, by_rank
        self._referee, self._has_own_rules = Referee(rules), rules != PUNTO_BANCO
        self._tables: dict[str, _Position] = {}
        has_faces = detail_of(full) >= Detail.RANK and any(pool(full, Detail.RANK)[10:])
        self._doubts_tens = tens is None and has_faces
        self._tens_seen, self._tens_noted = 0, False

    def check(self, coup: ReadCoup) -> None:
        """Fill in the coup. If it is faulty, its cards stay unseen."""
        if self._tens == "value":
            player, banker, coup.shown = map(_with_any_tens, (*coup.hands, coup.shown))
            coup.hands = player, banker
        position = self._tables.get(coup.table)
        if position is None or position.shoe != coup.shoe:
            position = _Position(coup.shoe, 0, self._full)
        coup.number = position.coups + 1
        if coup.is_awaited:
            coup.unseen = without(position.unseen, coup.shown)
            return
        self._tables[coup.table], position.coups = position, coup.number
        dealt: tuple[Card, ...] = ()
        try:
            if coup.shown:
                position.unseen = without(position.unseen, coup.shown)
            if not coup.fault and coup.hands != NO_CARDS:
                score, dealt = self._score(coup.hands, coup.winner), self._dealt(coup.hands)
                coup.unseen, position.unseen = position.unseen, without(position.unseen, dealt)
                coup.score, coup.winner = score, score.winner
        except BaccaratError as error:
            # Tens that run out are a misreading of the whole log, and no fault to skip.
            if self._doubts_tens and TEN in dealt and self._tens_seen >= TELLING_TENS:
                raise BaccaratError(f"{coup.place}: {error}") from None
            coup.fault = str(error)
        if coup.fault:  # Its stated winner stands, unless cards that keep the rules say otherwise.
            verdict = self._referee.verdict(coup.hands)
            if isinstance(verdict, Score) and verdict.winner != coup.winner:
                coup.winner = None

    def _score(self, hands: Hands, stated: str | None) -> Score:
        verdict = self._referee.verdict(hands)
        if isinstance(verdict, Score):
            if stated is None or stated.lower() == verdict.winner:
                return verdict
            problem, fix = f"the result is {verdict.winner}, not {stated}", "correct the log"
        elif hands[verdict.side][2:] == (ANY_TEN,):
            problem, fix = verdict.reason, 'correct the log, or if 0 is no card say `no_card="0"`'
        elif verdict.is_natural:
            problem, fix = verdict.reason, "correct the log"
        else:
            rules = "its `rules`" if self._has_own_rules else "give its `rules`"
            problem, fix = verdict.reason, f"correct the log or {rules}"
        cards = f"Player {spelled(hands[PLAYER]) or '-'}, Banker {spelled(hands[BANKER]) or '-'}"
        raise BaccaratError(f"{problem} ({cards[:80]}); {fix}")

    def _dealt(self, hands: Hands) -> tuple[Card, ...]:
        """The cards that came from the shoe, whose tens are counted on the way."""
        printed = self._referee.printed
        cards = hands[PLAYER][len(printed[PLAYER]) :] + hands[BANKER][len(printed[BANKER]) :]
        if self._doubts_tens:
            self._tens_seen += cards.count(TEN)
            self._doubts_tens = all(card.value or card == TEN for card in cards)
        return cards

    def judge_tens(self) -> None:
        """Many logs write 10 for every ten-valued card, which would make pairs of J and Q."""
        if not self._doubts_tens or not self._tens_seen:
            return
        is_telling = self._tens_seen >= TELLING_TENS
        message = (
            "the log has tens but no face card; "
            'say `tens="value"` if 10 stands for them all, or else `tens="rank"`'
        )
        if is_telling and self._by_rank:
            raise BaccaratError(message)
        if (is_telling or self._by_rank) and not self._tens_noted:
            self._tens_noted = True
            note(message)


def _with_any_tens(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(ten_as(card, "value") for card in cards)
