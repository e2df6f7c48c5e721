"""This module lays out the drawing rules in words and as a chart."""

from collections.abc import Callable, Iterable
from itertools import groupby

from ..output.model import Column, Document, Kind, Table
from .cards import VALUES


def spans(numbers: Iterable[int]) -> str:
    """Format whole numbers as ranges, like "0-2,5"."""
    runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    ends = [[number for _, number in run] for _, run in runs]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in ends)


def tableau_document(
    name: str,
    totals: range,
    player_draws: Callable[[int], bool],
    banker_draws: Callable[[int, int | None], bool],
) -> Document:
    thirds = [*VALUES, None]
    columns = [
        Column("hand", "Hand"),
        Column("total", "Total", Kind.INTEGER),
        Column("player_third", "Player's third card"),
        Column("draws", "Draws", Kind.FLAG),
    ]
    rows = [["player", total, None, player_draws(total)] for total in totals] + [
        [
            "banker",
            total,
            "stood" if third is None else str(third),
            banker_draws(total, third),
        ]
        for total in totals
        for third in thirds
    ]
    chart = Table(
        "",
        [
            Column("", "Banker's\ntotal"),
            *(Column("", str(value)) for value in VALUES),
            Column("", "Player\nstood"),
        ],
        [
            [str(total), *("D" if banker_draws(total, third) else "S" for third in thirds)]
            for total in totals
        ],
        "Banker draws (D) or stands (S), by Player's third card",
    )
    player = (
        "A natural (8 or 9 in two cards) on either side ends the coup. Otherwise Player draws on "
        f"{spans(filter(player_draws, totals)) or 'nothing'}."
    )
    tables = [Table("tableau", columns, rows)]
    return Document("Drawing rules", "any", {"rules": name}, tables, [player, chart], False)
