"""This module replays a hand log, reporting each coup's result and the odds before the deal."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack, cast, overload

from ..arguments import Source, as_tens
from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.odds import ev_cell, ev_ratio, figures
from ..bets.questions import detail_of_bet
from ..bets.tables import BET, CARDS, FIGURES, assumptions, extra_fields, with_labels
from ..errors import BaccaratError
from ..files.logs import Log
from ..game.cards import Detail, parse_cards
from ..game.checks import check_coups
from ..game.faults import Faults
from ..game.logged import LoggedCoup
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import (
    Decks,
    Payouts,
    RulesLike,
    ShoeLike,
    as_rules,
    as_shoe_and_bets,
    choose_bets,
    is_file,
    names_bets,
)
from ..inputs.logs import LogReading, read_log, refuse_reading
from ..output.model import DEFAULT_LAYOUT, Column, Document, Kind, Layout, Table
from ..output.stream import ResultStream
from .replay_summary import FAVOURED, SUMMARY, ReplaySummaries, ReplaySummary
from .replayed_coup import ReplayedCoup, replay_coups

if TYPE_CHECKING:
    from ..files.ledger import Ledger
    from .wagers_result import CheckedWagers, WagerSummaries


class Replay(ResultStream[ReplayedCoup]):
    """This iterator is what `replay` returns. It yields each logged coup with its odds."""

    takes_fields = True

    def __init__(
        self, coups: Iterator[ReplayedCoup], bets: list[Bet], shoe: Shoe, rules: Rules
    ) -> None:
        super().__init__(coups)
        self.bets, self.shoe, self.rules = bets, shoe, rules

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        labels, extras = self.first().labels, extra_fields(layout.fields or ())
        bets, shoe, rules = self.bets, self.shoe, self.rules
        summaries = ReplaySummaries({bet.name: ReplaySummary() for bet in bets})
        no_figures = [None] * (1 + len(extras))

        def lines() -> Iterator[tuple[Any, ...]]:
            for coup in self.source:
                cards = None if shoe.infinite else sum(coup.unseen.values)
                start = (*coup.labels.values(), coup.number, cards)
                result, net = (coup.player, coup.banker, coup.winner), coup.net
                for name, found in coup.odds.items():
                    if found is None:
                        yield (*start, name, *no_figures, *result, net[name])
                        continue
                    ev = ev_cell(found)
                    if coup.winner:
                        summaries[name].add(*ev)
                    shown = (name, ev, *figures(found, extras)) if extras else (name, ev)
                    yield start + shown + result + (net[name],)

        def summary() -> Iterator[list[Any]]:
            for _ in rows:  # when only the summary was asked for
                pass
            yield from summaries.figures()

        rows = lines()
        columns = [
            Column("coup_number", "Coup", Kind.INTEGER),
            CARDS,
            BET,
            *(FIGURES[name] for name in ("ev", *extras)),
            Column("player_hand", "Player"),
            Column("banker_hand", "Banker"),
            Column("coup_winner", "Winner"),
            Column("net", "Net", Kind.EXACT, digits=2),
        ]
        tables = [
            Table("coups", with_labels(labels, columns), rows),
            Table("summary", SUMMARY, summary(), FAVOURED),
        ]
        return Document("Odds before each coup", shoe, assumptions(rules, bets), tables, (), False)


@overload
def replay(
    coups: Iterable[LoggedCoup] | Source,
    shoe: ShoeLike | Bets = ...,
    bets: Bets | ShoeLike = ...,
    *,
    ledger: None = None,
    **options: Any,
) -> Replay: ...
@overload
def replay(
    coups: Iterable[LoggedCoup] | Source,
    shoe: ShoeLike | Bets = ...,
    bets: Bets | ShoeLike = ...,
    *,
    ledger: "Ledger | Source",
    **options: Any,
) -> "CheckedWagers": ...
def replay(  # type: ignore[misc]
    coups: Iterable[LoggedCoup] | Source,
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    ledger: "Ledger | Source | None" = None,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    tens: str | None = None,
    skip_faults: bool = False,
    next: bool = False,
    burn: bool = False,
    order: str | None = None,
    no_card: str | None = None,
    columns: Mapping[str, str | int] | None = None,
    sheet: str | None = None,
    hidden_rows: str | None = None,
    **payouts: Unpack[Payouts],
) -> "Replay | CheckedWagers":
    """Replay a hand log, and return an iterator of its coups with the odds before each deal.

    `coups` is a file, a DataFrame, the result of `read_log`, or a list of `LoggedCoup`. `bets`
    selects the bets to report. Each coup is checked against `rules` and the cards left in `shoe`.
    All faulty coups are reported together in one error, unless `skip_faults` is set to skip them.
    `tens="value"` means that 10 in the log stands for any ten-valued card.

    `next=True` also yields the odds for the upcoming coup at each table. These odds are yielded at
    the end of the log, and whenever a live log is waiting for more input.

    `ledger` is a record of wagers, and may be the same file as the log. With a ledger, the result
    is a list of the wagers, each with its expected value and its correct payment. `bets` then
    defaults to the bets in the ledger.

    The arguments from `burn` to `hidden_rows` are passed to `read_log`. `commission`, `tie_pays`,
    `pays` and `meter` change the payouts, as they do for `odds`.

    >>> [int(coup.net["tie"]) for coup in replay("examples/hand-log.csv", "tie", tie_pays=9)]
    [-1, -1, -1, 9, -1, -1]
    """
    has_named_bets = names_bets(shoe) or not (bets is MAIN_BETS or bets is None)
    shoe, bets = as_shoe_and_bets(shoe, bets, decks, tens=as_tens(tens))
    rules = as_rules(rules)
    if ledger is not None:
        from ..files.ledger_and_log import read_beside_log
        from .wagers import keep_coups
        from .wagers_result import CheckedWagers

        if next:
            raise BaccaratError("`ledger` checks the coups that were dealt; leave out `next`")
        tables = LogReading(columns=columns, sheet=sheet, hidden_rows=hidden_rows)
        ledger, columns = read_beside_log(ledger, coups, bets, tables)
        bets = bets if has_named_bets else ledger.bets
    chosen = choose_bets(bets, shoe, rules, **payouts)
    reading = LogReading(
        burn=burn,
        order=order,
        no_card=no_card,
        columns=columns,
        sheet=sheet,
        hidden_rows=hidden_rows,
    )
    if is_file(coups) or isinstance(coups, str):
        logged: Iterable[LoggedCoup] = read_log(coups, rules=rules, **reading)
    else:
        refuse_reading(reading)
        logged = cast("Iterable[LoggedCoup]", coups)
    log = logged.for_replay(shoe, chosen, rules) if isinstance(logged, Log) else _parsed(logged)
    faults = Faults("coup", skip_faults, ", whose cards stay unseen")
    needs_ranks = any(detail_of_bet(bet) > Detail.VALUE for bet in chosen)
    checked = check_coups(log, shoe, rules, faults, tens, needs_ranks)
    if ledger is None:
        return Replay(replay_coups(checked, chosen, rules, next), chosen, shoe, rules)
    kept = keep_coups(checked, chosen, rules)
    return CheckedWagers(ledger, kept, chosen, shoe, rules)


@overload
def replay_summary(replayed: "CheckedWagers") -> "WagerSummaries": ...
@overload
def replay_summary(replayed: Iterable[ReplayedCoup]) -> ReplaySummaries: ...
def replay_summary(replayed: Any) -> "ReplaySummaries | WagerSummaries":
    """Summarise a result of `replay`, showing how often each bet favoured the bettor.

    If `replay` was called with a ledger, return the totals of the ledger's wagers instead.

    >>> replay_summary(replay("examples/hand-log.csv"))["tie"].coups
    6
    """
    if hasattr(replayed, "summary"):
        return cast("WagerSummaries", replayed.summary)
    summaries = ReplaySummaries()
    for coup in replayed:
        for name, odds in coup.odds.items():
            summary = summaries.setdefault(name, ReplaySummary())
            if odds and coup.winner:
                summary.add(*ev_ratio(odds))
    return summaries


def _parsed(coups: Iterable[LoggedCoup] | LoggedCoup) -> Iterator[LoggedCoup]:
    """Yield a copy of each coup with its cards parsed.

    At the end, yield an empty placeholder for the next coup at each table.
    """
    last: dict[str, LoggedCoup] = {}
    for index, given in enumerate([coups] if isinstance(coups, LoggedCoup) else coups, 1):
        coup = replace(given, player=(), banker=(), shown=(), place=given.place or f"coup {index}")
        try:
            coup.shown = parse_cards(given.shown)
            coup.player, coup.banker = parse_cards(given.player), parse_cards(given.banker)
        except BaccaratError as error:
            coup.fault = str(error)
        last[coup.table] = coup
        yield coup
    for coup in last.values() or [LoggedCoup(player=(), banker=())]:
        labels = dict.fromkeys(coup.labels, "")
        yield LoggedCoup(
            player=(), banker=(), table=coup.table, shoe=coup.shoe, labels=labels, is_next=True
        )
