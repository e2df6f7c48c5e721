"""Runs: their chances, those of a log, and the coup after a given result."""

from typing import TYPE_CHECKING, Any

from ...bets.tables import METHOD_AND_BOUND, PROBABILITY, assumptions
from ...game.rules import OUTCOMES
from ...output.model import Block, Column, Document, Kind, Table, number, percent
from .runs import Streaks

if TYPE_CHECKING:
    from .logged import LoggedStreaks
    from .second_coup import SecondCoup

LENGTH = Column("length", "Run of\nat least", Kind.INTEGER)

_TIES = {"skip": "leave a run going", "break": "end a run"}
_CHANCES = [
    percent("banker", "Chance:\nBanker"),
    percent("player", "Chance:\nPlayer"),
    percent("either", "Chance:\neither"),
]
_EXPECTED = [
    number("banker_expected", "Banker runs\nto expect", 4),
    number("player_expected", "Player runs\nto expect", 4),
]
_RARE = 10_000
"""Runs rarer than 1 in this many are left out of what people read, but not of the data."""


def streaks_document(found: Streaks) -> Document:
    columns = [LENGTH, *_CHANCES, *_EXPECTED]
    rows = [[getattr(row, each.name) for each in columns] for row in found.by_length.values()]
    stated = [[*row, found.coups, found.method, found.error_bound] for row in rows]
    table = Table(
        "streaks", [*columns, Column("coups", "Coups", Kind.INTEGER), *METHOD_AND_BOUND], stated
    )
    if len(rows) == 1:
        view: list[Block] = [_one_length(found)]
    else:
        likely = [row for row in rows if found.by_length[row[0]].either * _RARE >= 1]
        view = [Table("", columns, likely or rows[:1])]
        if len(likely) < len(rows):
            view.append(f"A longer run has less than 1 chance in {_RARE:,}.")
    title = f"Runs in {found.coups:,} coup{'s' if found.coups > 1 else ''}"
    return Document(title, found.shoe, _assumed(found), [table], view)


def _one_length(found: Streaks) -> Table:
    """With enough decimals that no chance looks like 0, or as less than the bound can vouch for."""
    (row,) = found.by_length.values()
    least = 1_000 * found.error_bound
    sides: list[list[Any]] = [
        ["Banker", row.banker, row.banker_expected],
        ["Player", row.player, row.player_expected],
        ["Either", row.either, row.banker_expected + row.player_expected],
    ]
    smallest = min((chance for _, chance, _ in sides if chance > least), default=1)
    digits = max(4, len(str(int(1 / smallest))))
    rows = [
        [name, chance, 1 / chance if chance else None, runs]
        if chance >= least
        else [name, f"less than {100 * least:.7f}%", None, None]
        for name, chance, runs in sides
    ]
    columns = [
        Column("", "Side"),
        percent("", "Chance", digits),
        number("", "1 in", 2),
        number("", "Runs to expect", digits + 2),
    ]
    return Table("", columns, rows, f"A run of at least {row.length:,}")


def logged_streaks_document(found: "LoggedStreaks", show: str | None = None) -> Document:
    columns = [
        LENGTH,
        Column("banker_runs", "Banker:\nin the log", Kind.INTEGER),
        number("banker_expected", "Banker:\nby chance", 2),
        Column("player_runs", "Player:\nin the log", Kind.INTEGER),
        number("player_expected", "Player:\nby chance", 2),
    ]
    rows = [[getattr(row, each.name) for each in columns] for row in found.by_length.values()]
    method = [found.method, found.error_bound]
    by_shoe = [
        Column("log_shoe", "Shoe"),
        Column("coups", "Coups", Kind.INTEGER),
        *(Column(f"{name}_wins", name[0].upper(), Kind.INTEGER) for name in OUTCOMES),
        Column("longest_banker", "Longest\nBanker", Kind.INTEGER),
        Column("longest_player", "Longest\nPlayer", Kind.INTEGER),
        Column("runs", "Runs", Kind.INTEGER),
        number("expected_runs", "By\nchance", 2),
    ]
    shoes = [
        [
            each.name,
            each.coups,
            *each.wins.values(),
            *(getattr(each, column.name) for column in by_shoe[-4:]),
        ]
        for each in found.shoes
    ]
    tables = [
        Table("runs", [*columns, *METHOD_AND_BOUND], [row + method for row in rows]),
        Table("shoes", [*by_shoe, *METHOD_AND_BOUND], [row + method for row in shoes]),
    ]
    wins = [f"{name.title()} {sum(each.wins[name] for each in found.shoes):,}" for name in OUTCOMES]
    log = f"{len(shoes):,} shoe{'s' if len(shoes) > 1 else ''}; {', '.join(wins)}"
    view: list[Block] = [Table("", by_shoe, shoes) if show == "shoes" else Table("", columns, rows)]
    longest = max(max(each.longest_banker, each.longest_player) for each in found.shoes)
    if row := found.by_length.get(longest):
        expected = float(row.banker_expected + row.player_expected)
        view.append(
            f"The longest run is {longest}. Chance alone gives {expected:.2g} runs at least that "
            "long, on average, in as many coups."
        )
    return Document("Runs in a log", found.shoe, _assumed(found) | {"log": log}, tables, view)


def second_coup_document(found: "SecondCoup") -> Document:
    columns = [
        Column("outcome", "Outcome"),
        PROBABILITY._replace(heading=f"After\n{found.after.title()}", digits=6),
        percent("unconditional", "Not knowing\nthe first coup", 6),
        percent("change", "Change", 6),
    ]
    rows = [
        [name, chance, found.unconditional[name], chance - found.unconditional[name]]
        for name, chance in found.chances.items()
    ]
    lines = assumptions(found.rules) | {"method": "exact; coups are not taken as independent"}
    tables = [Table("second_coup", columns, rows)]
    return Document("The second coup from one shoe", found.shoe, lines, tables, tables)


def _assumed(found: "Streaks | LoggedStreaks") -> dict[str, str]:
    bound = f", to within {found.error_bound:g}" if found.error_bound else ""
    return assumptions(found.rules) | {
        "ties": _TIES[found.ties],
        "method": f"{found.method}{bound}; coups are taken as independent",
    }
