"""Batches: a row for each input row and bet, made only as it is written."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...bets.bet import Bet
from ...bets.odds import Odds, ev_ratio
from ...game.rules import Rules
from ...game.shoe import Shoe
from ..writers.model import Column, Document, Kind, Table
from .odds import BET, FIGURES, assumptions, figures

CARDS = Column("cards", "Cards", Kind.INTEGER)


def with_labels(labels: Iterable[str], columns: list[Column]) -> list[Column]:
    """A label that is named like one of our fields becomes `input_<name>`."""
    taken = {column.name + ending for column in columns for ending in ("", "_exact")}
    carried = []
    for label in labels:
        name = label
        while name in taken:
            name = f"input_{name}"
        taken.add(name)
        carried.append(Column(name, name))
    return carried + columns


def batch_document(
    rows: Iterable[tuple[tuple[dict[str, str], Shoe], dict[str, Odds]]],
    labels: Iterable[str],
    bets: Sequence[Bet],
    extras: Sequence[str],
    rules: Rules,
    source: str,
) -> Document:
    def lines() -> Iterator[tuple[Any, ...]]:
        for (labelled, shoe), found in rows:
            start = (*labelled.values(), sum(shoe.values))
            for name, each in found.items():
                line = (*start, name, ev_ratio(each))
                yield (*line, *figures(each, extras)) if extras else line

    columns = with_labels(labels, [CARDS, BET, *(FIGURES[name] for name in ("ev", *extras))])
    tables = [Table("odds", columns, lines())]
    shoe = f"each row of {source}"
    return Document("Odds of each shoe", shoe, assumptions(rules, bets), tables, (), False)
