"""This module checks each coup of a log against the drawing rules and the cards left."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from ..errors import BaccaratError
from .cards import ANY_TEN, TEN, Card, format_cards, ten_as
from .faults import Faults
from .logged import LoggedCoup
from .referee import Referee, Score
from .rules import BANKER, NO_CARDS, PLAYER, PUNTO_BANCO, Hands, Rules
from .shoe import Shoe, has_faces, without

SUSPICIOUS_TENS = 6
"""This many tens with no face card among them come by chance once in 4,096 logs."""

_CHECK_TENS_EVERY = 200


class CheckedCoup(NamedTuple):
    """This is a logged coup, with its final totals and the cards that were unseen before it."""

    logged: LoggedCoup
    hands: Hands
    number: int
    """The coups of each shoe are numbered from 1."""
    unseen: Shoe
    """These are the cards that were unseen before the coup."""
    score: Score | None
    """This is None if the coup is faulty, has no recorded cards, or is not yet dealt."""


def check_coups(
    coups: Iterable[LoggedCoup | None],
    shoe: Shoe,
    rules: Rules,
    faults: Faults,
    tens: str | None,
    needs_ranks: bool = False,
) -> Iterator[CheckedCoup | None]:
    """Validate each coup, and yield it with its score and the cards unseen before it.

    The coups' hands must already be parsed into cards. A None in `coups` marks a pause in live
    input and is yielded unchanged. Invalid coups are recorded in `faults`. Unless faults are being
    skipped, output stops at the first fault, and an error listing the faults is raised at the end.
    """
    checker, has_valid_coup = _Checker(shoe, rules, tens, needs_ranks), False
    for index, coup in enumerate(coups, 1):
        if coup is None and faults.are_fatal:
            break  # Whoever is typing should hear of the fault now.
        if coup is None or index % _CHECK_TENS_EVERY == 0:
            checker.check_tens()
        checked = checker.check(coup) if coup else None
        if coup and coup.fault:
            faults.add(coup.place, coup.fault)
        elif coup and not coup.is_next:
            has_valid_coup = True
        if not faults.are_fatal:
            yield checked
    checker.check_tens()
    faults.finish(can_skip=has_valid_coup)


class _Checker:
    def __init__(self, shoe: Shoe, rules: Rules, tens: str | None, needs_ranks: bool) -> None:
        self._full, self._tens, self._needs_ranks = shoe, tens, needs_ranks
        self._referee, self._has_own_rules = Referee(rules), rules != PUNTO_BANCO
        self._tables: dict[str, tuple[str, int, Shoe]] = {}
        """This holds each table's shoe id, number of coups dealt, and unseen cards."""
        self._awaits_face = tens is None and has_faces(shoe)
        """Many logs write 10 for every ten-valued card. A face card shows that this is not one."""
        self._tens_seen, self._tens_ran_out = 0, False

    def check(self, coup: LoggedCoup) -> CheckedCoup:
        """Check one coup, and remove its cards from the shoe.

        If the coup is invalid, `coup.fault` is set and the cards in its hands are not removed.
        """
        hands = cast(Hands, (coup.player, coup.banker))
        shown = cast("tuple[Card, ...]", coup.shown)
        if self._tens == "value":
            hands, shown = (_any_tens(hands[PLAYER]), _any_tens(hands[BANKER])), _any_tens(shown)
        shoe_id, dealt, before = self._tables.get(coup.table, (None, 0, self._full))
        if coup.starts_shoe or coup.shoe != shoe_id:
            dealt, before = 0, self._full
        after, score = before, None
        try:
            if shown:
                after = before = without(before, shown)
            if not coup.fault and hands != NO_CARDS:
                verdict = self._score(hands, coup)
                after, score = self._remove(before, hands, coup), verdict
        except BaccaratError as error:
            coup.fault = str(error)
        if not coup.is_next:
            self._tables[coup.table] = coup.shoe, dealt + 1, after
        return CheckedCoup(coup, hands, dealt + 1, before, score)

    def _score(self, hands: Hands, coup: LoggedCoup) -> Score:
        verdict, fix = self._referee.verdict(hands), "correct the log"
        if isinstance(verdict, Score):
            if coup.winner is None or coup.winner.lower() == verdict.winner:
                return verdict
            problem = f"the result is {verdict.winner}, not {coup.winner}"
            coup.winner = None  # Neither can be trusted.
        else:
            problem = verdict.reason
            if hands[verdict.side][2:] == (ANY_TEN,):
                fix += ', or if 0 stands for no card add `no_card="0"`'
            elif not verdict.is_natural:
                fix += " or its `rules`" if self._has_own_rules else " or give its `rules`"
        cards = (
            f"Player {format_cards(hands[PLAYER]) or '-'}, "
            f"Banker {format_cards(hands[BANKER]) or '-'}"
        )
        raise BaccaratError(f"{problem} ({cards[:80]}); {fix}")

    def _remove(self, unseen: Shoe, hands: Hands, coup: LoggedCoup) -> Shoe:
        """Take the coup's cards from the shoe, apart from any that are printed on the felt."""
        printed = self._referee.printed
        cards = hands[PLAYER][len(printed[PLAYER]) :] + hands[BANKER][len(printed[BANKER]) :]
        if self._awaits_face:
            self._tens_seen += cards.count(TEN)
            self._awaits_face = all(card.value or card == TEN for card in cards)
        try:
            return without(unseen, cards)
        except BaccaratError as error:
            self._tens_ran_out |= TEN in cards
            hint = ', or if a new shoe has begun, name the ids with `columns={"shoe": "NAME"}`'
            is_unnamed = not coup.shoe and coup.labels
            raise BaccaratError(f"{error}{hint if is_unnamed else ''}") from None

    def check_tens(self) -> None:
        """Refuse a log with many tens but no face cards, since its 10 may also mean J, Q or K.

        The log is accepted if the ambiguity cannot affect the results.
        """
        changes_figures = self._needs_ranks or self._tens_ran_out
        if self._awaits_face and self._tens_seen >= SUSPICIOUS_TENS and changes_figures:
            raise BaccaratError(
                "the log has tens but no face card; "
                'add `tens="value"` if 10 stands for them all, or else `tens="rank"`'
            )


def _any_tens(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(ten_as(card, "value") for card in cards)
