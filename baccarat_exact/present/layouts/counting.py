"""Effects of removal, counts and perfect play."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ...bets.bet import Bet
from ...counting.count import Count, CountRow
from ...counting.earnings import APPROXIMATION, SIMULATION, Earnings
from ...game.cards import RANKS, SUITS
from ...game.procedure import Procedure
from ...game.rules import Rules
from ...game.shoe import Shoe
from ...quantities import plain
from ..writers.model import Block, Column, Document, Kind, Table, number, percent
from .odds import EV, assumptions, bet_name

METHOD = Column("method", "Method")
EARNED = [
    percent("bet_frequency", "Bet\nfrequency"),
    percent("average_edge", "Average\nedge"),
    number("units_per_100", "Units per\n100 coups", 4),
    number("units_per_shoe", "Units\nper shoe", 4),
]
SD = Column("sd", "Standard deviation\nof one bet", Kind.DECIMAL, digits=4)

RARE = 1e-4
"""Counts less frequent than this are left out of what people read, but not of the data."""

APPROXIMATE = (
    "The figures over a whole shoe are a close approximation: each depth is exact, and the depths "
    "are weighted by the full shoe's chances of a four-, five- or six-card coup."
)


def removal_document(
    bet: Bet, effects: Mapping[str, Fraction | None], shoe: Shoe, rules: Rules
) -> Document:
    card, effect = Column("card", "Card"), number("effect", "Effect")
    table = view = Table("removal", [card, effect], [list(item) for item in effects.items()])
    if len(effects) == len(RANKS) * len(SUITS):
        rows = [[rank, *(effects[rank + suit] for suit in SUITS)] for rank in RANKS]
        view = Table("", [card, *(number("", suit) for suit in SUITS)], rows)
    meaning = "Each is the change in the expected value when one such card leaves the shoe."
    tens = " T is any ten-valued card." * (len(effects) == 10)
    title = f"Effects of removal on {bet_name(bet)}"
    return Document(title, shoe, assumptions(rules, [bet]), [table], [view, meaning + tens])


def _earned(found: Earnings) -> list[Any]:
    return [getattr(found, column.name) for column in EARNED]


def _earnings_tables(*results: Earnings) -> tuple[Table, Table]:
    """For programs, and for readers."""
    errors = [each._replace(name=f"{each.name}_se", kind=Kind.DECIMAL) for each in EARNED]
    runs = [Column("shoes", "Shoes", Kind.INTEGER), Column("seed", "Seed", Kind.COUNT)]
    rows, readable = [], []
    for found in results:
        spread = [(found.standard_errors or {}).get(column.name) for column in EARNED]
        rows.append([found.method, *_earned(found), found.sd, *spread, found.shoes, found.seed])
        readable.append([found.method, *_earned(found), found.sd])
        if found.method == SIMULATION:
            readable.append(["standard error", *spread, None])
    return (
        Table("earnings", [METHOD, *EARNED, SD, *errors, *runs], rows),
        Table("", [METHOD, *EARNED, SD], readable, upright=True),
    )


def dealing(
    procedure: Procedure, cards_left: int | None = None, simulated: Earnings | None = None
) -> dict[str, str]:
    if cards_left is not None:
        return {"depth": f"{cards_left} cards unseen"}
    burn = "after the usual burn" if procedure.burn else "with no burn"
    lines = {"dealing": f"{burn}, to a cut card {procedure.cut_card} from the end"}
    if simulated:
        lines["simulation"] = f"{simulated.shoes:,} shoes, seed {simulated.seed}"
    return lines


def _cut_cards(found: Count) -> Table:
    columns = [Column("cut_card", "Cut\ncard", Kind.INTEGER), *EARNED, METHOD]
    rows = [[cut, *_earned(each), each.method] for cut, each in found.by_cut_card.items()]
    return Table("cut-cards", columns, rows)


def cut_card_view(found: Count) -> Table:
    return _cut_cards(found).view("cut_card", *(column.name for column in EARNED))


def _verdict(found: Count, scale: str) -> str:
    if not any(found.tags.values()):
        return "Every card has the same effect of removal, so no simple count can follow this bet."
    verdict = f"The tags are {'' if found.balanced else 'un'}balanced"
    if found.correlation is not None:
        verdict += f", with a betting correlation of {found.correlation:.3f}"
    if found.trigger is None:
        return f"{verdict}. At no {scale} is the bet worth making."
    return f"{verdict}. Bet one unit when the {scale} is {plain(found.trigger)} or more."


def usual_counts(found: Count) -> list[CountRow]:
    return [row for row in found.by_count if row.frequency >= RARE]


def count_document(
    bet: Bet,
    found: Count,
    shoe: Shoe,
    rules: Rules,
    procedure: Procedure,
    cards_left: int | None = None,
    show: str | None = None,
) -> Document:
    scale, method = "running count" if found.running else "true count", found.earnings.method
    earnings, readable = _earnings_tables(*filter(None, (found.earnings, found.simulated)))
    tags = ",".join(f"{card}={tag}" for card, tag in found.tags.items())
    system = [
        Column("tags", "Tags"),
        Column("correlation", "Betting correlation", Kind.DECIMAL),
        number("trigger", "Trigger"),
        Column("count_type", "Count"),
    ]
    facts = [tags, found.correlation, found.trigger, scale.split()[0]]
    earnings = Table(
        "earnings", [*earnings.columns, *system], [[*row, *facts] for row in earnings.rows]
    )
    by_count = Table(
        "counts",
        [
            Column("count", scale.capitalize(), Kind.INTEGER),
            percent("frequency", "Frequency"),
            EV,
            METHOD,
        ],
        [[row.count, row.frequency, row.ev, method] for row in found.by_count],
    )
    tag_table = Table(
        "tags",
        [Column("card", "Card"), Column("tag", "Tag", Kind.INTEGER)],
        [list(item) for item in found.tags.items()],
    )

    across = Table(
        "",
        [Column("", "Card"), *(Column("", card, Kind.INTEGER) for card in found.tags)],
        [["Tag", *found.tags.values()]],
    )
    view: list[Block] = [across, _verdict(found, scale)]
    if show == "counts":
        usual = [[row.count, row.frequency, row.ev] for row in usual_counts(found)]
        view += [
            Table("", by_count.columns[:-1], usual),
            "Counts are rounded down. CSV and JSON also have those rarer than 1 in 10,000.",
        ]
    elif show == "cut-cards":
        view.append(cut_card_view(found))
    elif show != "tags":
        view.append(readable)
    return Document(
        f"Counting {bet_name(bet)}",
        shoe,
        assumptions(rules, [bet]) | dealing(procedure, cards_left, found.simulated),
        [earnings, tag_table, by_count, _cut_cards(found)],
        view + [APPROXIMATE] * (method == APPROXIMATION and show != "tags"),
    )


def perfect_play_document(
    bet: Bet,
    found: Earnings,
    shoe: Shoe,
    rules: Rules,
    procedure: Procedure,
    cards_left: int | None,
) -> Document:
    earnings, readable = _earnings_tables(found)
    return Document(
        f"Perfect play of {bet_name(bet)}",
        shoe,
        assumptions(rules, [bet]) | dealing(procedure, cards_left, found),
        [earnings],
        ["One unit is bet whenever the exact expected value is positive.", readable],
    )
