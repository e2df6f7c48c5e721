"""A log followed shoe by shoe, with each coup held to the rules and to the cards left."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, cast

from ..errors import BaccaratError, note
from .cards import ANY_TEN, TEN, Card, Cards, Detail, parse_cards, spelled, ten_as
from .logged import UNKNOWN, Awaited, Doubt, Entry, Gap, Log, LoggedCoup, Pause, Unreadable
from .mentions import Faults
from .referee import Referee, Score
from .rules import BANKER, NO_CARDS, PLAYER, PUNTO_BANCO, Hands, Rules
from .shoe import Shoe, detail_of, pool, without

TELLING_TENS = 6
"""So many tens with no face card among them come by chance once in 4,096 logs."""

_TENS_JUDGED_EVERY = 200


class CheckedCoup(NamedTuple):
    logged: LoggedCoup
    number: int
    unseen: Shoe
    """Before the coup."""
    hands: Hands
    """Empty for a coup that was not recorded, or is yet to come."""
    score: Score | None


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
    by_rank: bool = False,
) -> Iterator[CheckedCoup | Pause | Gap]:
    """The coups, recorded or not, the coups to come, and a gap for each that goes to `faults`.

    `by_rank` says that ranks matter to a bet.
    """
    checker = _Checker(full, rules, tens, by_rank, is_parsed=isinstance(coups, Log))
    played, index = 0, 0
    for entry in coups.entries if isinstance(coups, Log) else _entries(coups):
        if isinstance(entry, LoggedCoup):
            index += 1
            if index % _TENS_JUDGED_EVERY == 0:
                checker.judge_tens()
            found = checker.check(entry)
            if isinstance(found, str):
                faults.add(entry.place or f"coup {index}", found)
                yield from checker.gap_for(entry)
                continue
            played += bool(found.score)
            if not faults.are_fatal:
                yield found
        elif isinstance(entry, Doubt):
            faults.doubt(*entry)
        elif isinstance(entry, Gap):
            yield entry
        elif faults.are_fatal:
            break  # Whoever is typing should hear of it now.
        else:
            checker.judge_tens()
            yield entry
    checker.judge_tens()
    faults.finish(can_skip=played > 0)


def _entries(coups: Iterable[LoggedCoup]) -> Iterator[Entry]:
    last: dict[str, LoggedCoup] = {}
    for coup in coups:
        last[coup.table] = coup
        yield coup
    for coup in last.values() or [Awaited()]:
        yield Awaited(shoe=coup.shoe, table=coup.table, labels=dict.fromkeys(coup.labels, ""))


class _Checker:
    def __init__(
        self, full: Shoe, rules: Rules, tens: str | None, by_rank: bool, is_parsed: bool
    ) -> None:
        self._full, self._tens, self._by_rank = full, tens, by_rank
        self._is_parsed = ten_as(TEN, tens) == TEN and is_parsed
        self._referee, self._has_own_rules = Referee(rules), rules != PUNTO_BANCO
        self._tables: dict[str, _Position] = {}
        has_faces = detail_of(full) >= Detail.RANK and any(pool(full, Detail.RANK)[10:])
        self._doubts_tens = tens is None and has_faces
        self._tens_seen, self._tens_noted = 0, False

    def check(self, coup: LoggedCoup) -> CheckedCoup | str:
        """The coup, or else its fault, in which case its cards stay in the shoe."""
        position = self._tables.get(coup.table)
        if position is None or position.shoe != coup.shoe:
            position = _Position(coup.shoe, 0, self._full)
        if isinstance(coup, Awaited):
            before = without(position.unseen, self._cards(coup.shown))
            return CheckedCoup(coup, position.coups + 1, before, NO_CARDS, None)
        self._tables[coup.table] = position
        position.coups += 1
        dealt: tuple[Card, ...] = ()
        try:
            if coup.shown:
                position.unseen = without(position.unseen, self._cards(coup.shown))
            if isinstance(coup, Unreadable):
                return coup.fault
            player, banker = hands = self._cards(coup.player), self._cards(coup.banker)
            score = self._score(hands, coup.winner) if player or banker else None
            printed = self._referee.printed
            dealt = player[len(printed[PLAYER]) :] + banker[len(printed[BANKER]) :]
            if self._doubts_tens:
                self._count_tens(dealt)
            before, position.unseen = position.unseen, without(position.unseen, dealt)
        except BaccaratError as error:
            # Tens that run out are a misreading of the whole log, and no fault to skip.
            if self._doubts_tens and TEN in dealt and self._tens_seen >= TELLING_TENS:
                raise BaccaratError(f"{coup.place or f'coup {position.coups}'}: {error}") from None
            return str(error)
        return CheckedCoup(coup, position.coups, before, hands, score)

    def gap_for(self, faulty: LoggedCoup) -> Iterator[Gap]:
        """Its stated winner stands, unless cards that keep the rules say otherwise."""
        if isinstance(faulty, Unreadable) and faulty.is_repeat:
            return
        stated = (faulty.winner or UNKNOWN).lower()
        with suppress(BaccaratError):
            verdict = self._referee.verdict(
                (self._cards(faulty.player), self._cards(faulty.banker))
            )
            if isinstance(verdict, Score) and verdict.winner != stated:
                stated = UNKNOWN
        yield Gap(faulty.table, faulty.shoe, stated)

    def _cards(self, cards: Cards) -> tuple[Card, ...]:
        if self._is_parsed:
            return cast("tuple[Card, ...]", cards)
        return parse_cards(cards, self._tens)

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

    def _count_tens(self, cards: tuple[Card, ...]) -> None:
        self._tens_seen += cards.count(TEN)
        self._doubts_tens = all(card.value or card == TEN for card in cards)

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
