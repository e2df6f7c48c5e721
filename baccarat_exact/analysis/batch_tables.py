"""Batches: a row for each input row and bet, made only as it is written."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..bets.odds import ev_ratio
from ..bets.tables import BET, FIGURES, assumptions, figures
from ..errors import BaccaratError
from ..output.model import Column, Document, Kind, Table
from .batch import Batch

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


def batch_document(shoes: Batch, fields: Sequence[str] | None = None) -> Document:
    (labels, _), first = shoes.first()
    bets, extras = [each.bet for each in first.values()], fields or ()

    def lines() -> Iterator[tuple[Any, ...]]:
        for (labelled, shoe), found in shoes.source:
            if labelled.keys() != labels.keys():
                raise BaccaratError("the `shoes` differ in their labels; give all the same ones")
            start = (*map(labelled.get, labels), None if shoe.infinite else sum(shoe.values))
            for name, each in found.items():
                line = (*start, name, ev_ratio(each))
                yield (*line, *figures(each, extras)) if extras else line

    columns = with_labels(labels, [CARDS, BET, *(FIGURES[name] for name in ("ev", *extras))])
    tables = [Table("odds", columns, lines())]
    shoe, facts = f"each row of {shoes.name}", assumptions(shoes.rules, bets)
    return Document("Odds of each shoe", shoe, facts, tables, (), False)
