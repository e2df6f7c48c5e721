"""Replays: a row for each input row and bet, made only as it is written."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..bets.odds import ev_ratio, figures
from ..bets.tables import BET, CARDS, FIGURES, assumptions, with_labels
from ..output.model import Column, Document, Kind, Table, percent
from .replay import Replay
from .replay_summary import ReplaySummary

FAVOURED = "When each bet favoured the bettor"
SUMMARY = [
    BET,
    Column("coups", "Coups", Kind.INTEGER),
    Column("favourable", "Favourable", Kind.INTEGER),
    percent("bet_frequency", "How\noften"),
    percent("average_edge", "Average\nedge then"),
    percent("best_edge", "Bettor's\nbest edge"),
]


def summaries_document(found: Mapping[str, ReplaySummary]) -> Document:
    return Document(FAVOURED, "", {}, [Table("summary", SUMMARY, _summary_rows(found))], (), False)


def _summary_rows(found: Mapping[str, ReplaySummary]) -> list[list[Any]]:
    figured = [column.name for column in SUMMARY[1:]]
    return [[bet, *(getattr(each, name) for name in figured)] for bet, each in found.items()]


def replay_document(coups: Replay, fields: Sequence[str] | None = None) -> Document:
    labels, extras = coups.first().labels, fields or ()
    bets, shoe, rules = coups.bets, coups.shoe, coups.rules
    summaries = {bet.name: ReplaySummary() for bet in bets}
    no_figures = [None] * (1 + len(extras))

    def lines() -> Iterator[tuple[Any, ...]]:
        for coup in coups.source:
            cards = None if shoe.infinite else sum(coup.unseen.values)
            start = (*coup.labels.values(), coup.number, cards)
            result, net = (coup.player, coup.banker, coup.winner), coup.net
            for name, found in coup.odds.items():
                if found is None:
                    yield (*start, name, *no_figures, *result, net[name])
                    continue
                ev = ev_ratio(found)
                if coup.winner:
                    summaries[name].add(*ev)
                shown = (name, ev, *figures(found, extras)) if extras else (name, ev)
                yield start + shown + result + (net[name],)

    def summary() -> Iterator[list[Any]]:
        for _ in rows:  # when only the summary was asked for
            pass
        yield from _summary_rows(summaries)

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
