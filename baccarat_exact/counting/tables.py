"""Effects of removal, counts and perfect play."""

from typing import Any

from ..bets.tables import EARNED_BY_COUP, EV, METHOD, assumptions, bet_name
from ..game.cards import RANKS, SUITS, VALUES
from ..game.procedure import Procedure
from ..output.model import Block, Column, Document, Kind, Table, number, percent
from ..output.result import APPROXIMATION, SIMULATION, known
from ..quantities import plain
from .count import Count, CountRow
from .earnings import Earnings
from .removal import Effects

EARNED = [*EARNED_BY_COUP, number("units_per_shoe", "Units\nper shoe", 4)]
SD = Column("sd", "Standard deviation\nof one bet", Kind.DECIMAL, digits=4)
COUPS = Column("coups_per_shoe", "Coups in\na shoe", Kind.DECIMAL, digits=1)
INDEX = Column("index", "Desirability\nindex", Kind.DECIMAL, digits=1)
SYSTEM = [
    Column("tags", "Tags"),
    Column("correlation", "Betting correlation", Kind.DECIMAL),
    number("trigger", "Trigger"),
    Column("count_type", "Count"),
    Column("needs_perfect_play", "Needs perfect play", Kind.FLAG),
]

RARE = 1e-4
"""Counts less frequent than this are left out of what people read, but not of the data."""

APPROXIMATE = (
    "The figures over a whole shoe are a close approximation: each depth is exact, and the depths "
    "are weighted by the full shoe's chances of a four-, five- or six-card coup."
)
ABOUT_INDEX = (
    "The desirability index sets the win against the risk: of two bets that earn the same, the one "
    "with the higher index needs less bankroll."
)
BY_COUNT = (
    "Counts are rounded down. CSV and JSON also have those rarer than 1 in 10,000. The Kelly stake "
    "is the share of a bankroll that makes it grow fastest."
)


def removal_document(effects: Effects) -> Document:
    card, effect = Column("card", "Card"), number("effect", "Effect")
    table = view = Table("removal", [card, effect], [list(item) for item in effects.items()])
    if len(effects) == len(RANKS) * len(SUITS):
        rows = [[rank, *(effects[rank + suit] for suit in SUITS)] for rank in RANKS]
        view = Table("", [card, *(number("", suit) for suit in SUITS)], rows)
    meaning = "Each is the change in the expected value when one such card leaves the shoe."
    if len(effects) == len(VALUES):
        meaning += " T is any ten-valued card."
    bet, shoe, rules = effects.setting.bet, effects.setting.shoe, effects.setting.rules
    title = f"Effects of removal on {bet_name(bet)}"
    return Document(title, shoe, assumptions(rules, [bet]), [table], [view, meaning])


def _figures(found: Earnings, columns: list[Column]) -> list[Any]:
    return [getattr(found, column.name) for column in columns]


def _errors(found: Earnings, columns: list[Column]) -> list[float | None]:
    return [(found.standard_errors or {}).get(column.name) for column in columns]


def _earnings_table(results: list[Earnings], counted: Count | None = None) -> Table:
    """For programs: a row for each result, with the system if there is one."""
    errors = [each._replace(name=f"{each.name}_se", kind=Kind.DECIMAL) for each in EARNED]
    runs = [Column("shoes", "Shoes", Kind.INTEGER), Column("seed", "Seed", Kind.COUNT)]
    first, last = [METHOD, *EARNED, SD], [COUPS, INDEX]
    system = system_facts(counted) if counted else []
    rows = [
        [
            *_figures(each, first),
            *_errors(each, EARNED),
            *_figures(each, runs),
            *system,
            *_figures(each, last),
        ]
        for each in results
    ]
    return Table("earnings", [*first, *errors, *runs, *(SYSTEM if counted else []), *last], rows)


def _earnings_view(results: list[Earnings]) -> Table:
    columns, rows = [*EARNED, SD, COUPS, INDEX], []
    for found in results:
        rows.append([found.method, *_figures(found, columns)])
        if found.method == SIMULATION:
            rows.append(["standard error", *_errors(found, columns)])
    return Table("", [METHOD, *columns], rows, upright=True)


def system_facts(found: Count) -> list[Any]:
    """The fields of `SYSTEM`."""
    tags = ",".join(f"{card}={tag}" for card, tag in found.tags.items())
    scale = "running" if found.running else "true"
    return [tags, found.correlation, found.trigger, scale, found.needs_perfect_play]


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


def cut_cards_table(found: Count) -> Table:
    columns = [Column("cut_card", "Cut\ncard", Kind.INTEGER), *EARNED, METHOD]
    rows = [[cut, *_figures(each, EARNED), each.method] for cut, each in found.by_cut_card.items()]
    return Table("cut-cards", columns, rows)


def cut_card_view(found: Count) -> Table:
    return cut_cards_table(found).view("cut_card", *(column.name for column in EARNED))


def _scale(found: Count) -> str:
    return "running count" if found.running else "true count"


def _verdict(found: Count) -> str:
    if not any(found.tags.values()):
        return (
            "Every card has the same effect of removal, so no simple count can follow this bet. "
            "That does not make it safe: perfect play may still beat it."
        )
    verdict = f"The tags are {'' if found.balanced else 'un'}balanced"
    if found.correlation is not None:
        verdict += f", with a betting correlation of {found.correlation:.3f}"
    if found.trigger is None:
        verdict += f". At no {_scale(found)} is the bet worth making."
    else:
        verdict += f". Bet one unit when the {_scale(found)} is {plain(found.trigger)} or more."
    if found.needs_perfect_play:
        verdict += " A count follows ranks poorly, so perfect play may earn far more on this bet."
    return verdict


def usual_counts(found: Count) -> list[CountRow]:
    return [row for row in found.by_count if row.frequency >= RARE]


def tags_table(found: Count) -> Table:
    columns = [Column("card", "Card"), Column("tag", "Tag", Kind.INTEGER)]
    return Table("tags", columns, [list(item) for item in found.tags.items()])


def counts_table(found: Count, shown: list[CountRow] | None = None) -> Table:
    columns = [
        Column("count", _scale(found).capitalize(), Kind.INTEGER),
        percent("frequency", "Frequency"),
        EV,
        METHOD,
        Column("kelly", "Kelly\nstake", Kind.DECIMAL, percent=True),
    ]
    rows = [
        [row.count, row.frequency, row.ev, found.earnings.method, row.kelly]
        for row in (found.by_count if shown is None else shown)
    ]
    return Table("counts", columns, rows)


def system_view(found: Count, show: str | None) -> list[Block]:
    """The tags, and then the earnings or the table that is asked for."""
    cards = [Column("", card, Kind.INTEGER) for card in found.tags]
    view: list[Block] = [
        Table("", [Column("", "Card"), *cards], [["Tag", *found.tags.values()]]),
        _verdict(found),
    ]
    if show == "counts":
        usual = counts_table(found, usual_counts(found))
        view.append(usual.view("count", "frequency", "ev", "kelly"))
    elif show == "cut-cards":
        view.append(cut_card_view(found))
    elif show != "tags":
        view.append(_earnings_view(_results(found)))
    return view


def footnotes(method: str, show: str | None) -> list[Block]:
    notes: list[Block] = [BY_COUNT] if show == "counts" else []
    if method == APPROXIMATION and show != "tags":
        notes.append(APPROXIMATE)
    return notes


def _results(found: Count) -> list[Earnings]:
    return [found.earnings, found.simulated] if found.simulated else [found.earnings]


def _document(title: str, found: Earnings, tables: list[Table], view: list[Block]) -> Document:
    setting = known(found.setting)
    simulated = found if found.method == SIMULATION else None
    facts = assumptions(setting.rules, [setting.bet])
    facts |= dealing(setting.procedure, setting.cards_left, simulated)
    return Document(f"{title} {bet_name(setting.bet)}", setting.shoe, facts, tables, view)


def count_document(found: Count, show: str | None = None) -> Document:
    earned = _earnings_table(_results(found), found)
    tables = [earned, tags_table(found), counts_table(found), cut_cards_table(found)]
    view = system_view(found, show) + footnotes(found.earnings.method, show)
    if found.earnings.index is not None and show in (None, "earnings"):
        view.append(ABOUT_INDEX)
    return _document("Counting", found.simulated or found.earnings, tables, view)


def earnings_document(found: Earnings) -> Document:
    if not known(found.setting).is_perfect_play:
        return _document("Counting", found, [_earnings_table([found])], [_earnings_view([found])])
    how = "One unit is bet whenever the exact expected value is positive."
    view: list[Block] = [how, _earnings_view([found])]
    return _document("Perfect play of", found, [_earnings_table([found])], view)
