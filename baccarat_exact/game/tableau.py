"""The drawing rules in force, as words and as a chart."""

from collections.abc import Iterable
from itertools import groupby

from ..output.model import Column, Document, Kind, Table
from .cards import VALUES
from .rules import DRAWING_TOTALS, PUNTO_BANCO, SIDE_NAMES, Rules, printed_cards


def spans(numbers: Iterable[int]) -> str:
    """Such as "0-2,5"."""
    runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    ends = [[number for _, number in run] for _, run in runs]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in ends)


def rules_name(rules: Rules) -> str:
    """Punto banco, and each way in which these rules differ from it."""
    changes = [
        f"{name.title()}'s first card is a printed {cards[0]}"
        for name, cards in zip(SIDE_NAMES, printed_cards(rules), strict=True)
        if cards
    ]
    if rules.player_draws_on != PUNTO_BANCO.player_draws_on:
        changes.append(f"Player draws on {spans(rules.player_draws_on) or 'nothing'}")
    if rules.banker_draws_on != PUNTO_BANCO.banker_draws_on:
        changes.append(
            f"if Player stood, Banker draws on {spans(rules.banker_draws_on) or 'nothing'}"
        )
    for total, thirds in enumerate(rules.banker_draws_against):
        if thirds != PUNTO_BANCO.banker_draws_against[total]:
            changes.append(f"Banker's {total} draws against {spans(thirds) or 'nothing'}")
    return "punto banco" + (", but " + "; ".join(changes) if changes else "")


def tableau_document(rules: Rules) -> Document:
    thirds = [*VALUES, None]
    columns = [
        Column("hand", "Hand"),
        Column("total", "Total", Kind.INTEGER),
        Column("player_third", "Player's third card"),
        Column("draws", "Draws", Kind.FLAG),
    ]
    rows = [["player", total, None, rules.player_draws(total)] for total in DRAWING_TOTALS] + [
        [
            "banker",
            total,
            "stood" if third is None else str(third),
            rules.banker_draws(total, third),
        ]
        for total in DRAWING_TOTALS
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
            [str(total), *("D" if rules.banker_draws(total, third) else "S" for third in thirds)]
            for total in DRAWING_TOTALS
        ],
        "Banker draws (D) or stands (S), by Player's third card",
    )
    player = (
        "A natural (8 or 9 in two cards) on either side ends the coup. Otherwise Player draws on "
        f"{spans(rules.player_draws_on) or 'nothing'}."
    )
    tables = [Table("tableau", columns, rows)]
    return Document(
        "Drawing rules", "any", {"rules": rules_name(rules)}, tables, [player, chart], False
    )
