"""The solutions of chemin de fer and banque."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from ..bets.tables import EV, PROBABILITY
from ..game.rules import DRAWING_TOTALS
from ..game.tableau import spans
from ..output.fields import decimal
from ..output.model import Block, Column, Document, Kind, Table, number, percent
from ..output.result import known
from ..quantities import plain
from .banque import Banque
from .chemin import Chemin
from .game import NATURAL_HAND, RESULTS, SIGHTS, Decision, tableau

DRAWS = percent("draws", "Draws")
CHECKED = "Checked in exact arithmetic: {} gains by deviating."


def _strategy(decisions: Sequence[Decision], sights: list[Column]) -> Table:
    columns = [
        Column("banker_total", "Total", Kind.INTEGER),
        Column("banker_cards", "Cards"),
        *sights,
        DRAWS,
        Column("free", "Free", Kind.FLAG),
        Column("possible", "Possible", Kind.FLAG),
    ]
    rows = [
        [each.total, each.cards or None, *each.sees, each.draws, each.free, each.possible]
        for each in decisions
    ]
    return Table("strategy", columns, rows, "Banker's strategy")


def _mixed(decisions: Iterable[Decision], sights: list[Column]) -> list[Block]:
    mixed = [each for each in decisions if each.possible and each.draws not in (0, 1)]
    names = ["banker_total"]
    if any(each.cards for each in mixed):
        names.append("banker_cards")
    table = _strategy(mixed, sights).view(
        *names, *(column.name for column in sights), "draws", title="Where Banker mixes"
    )
    return [table] if mixed else []


def _proof(has_habit: bool) -> str:
    return CHECKED.format("against this habit, Banker never" if has_habit else "nobody")


def chemin_document(found: Chemin) -> Document:
    sides = {"player": found.player_ev, "banker": found.banker_ev, "house": found.house_ev}
    chances = {
        percent("draw_on_five", "Player draws on 5"): found.draw_on_five,
        percent("player_wins", "Player wins"): found.player_wins,
        percent("tie", "Tie"): found.tie,
        percent("banker_wins", "Banker wins"): found.banker_wins,
        number("habit_cost", "Cost of the habit to Player, per coup"): found.habit_cost,
    }
    life = {
        percent("bank_survives", "The bank survives to be withdrawn"): found.bank_survives,
        number("bank_ev", "Its holder's expected gain", 4): found.bank_ev,
        number("bank_coups", "Its expected length, in coups", 4): found.bank_coups,
    }
    life = {column: value for column, value in life.items() if value is not None}
    values = {
        **{number(f"{side}_ev", f"{side.title()}, per coup"): ev for side, ev in sides.items()},
        **{
            number(f"{side}_ev_resolved", f"{side.title()}, per decided coup"): found.resolved(ev)
            for side, ev in sides.items()
        },
        **chances,
        **life,
    }
    sights = [Column("player_third", "Player's\nthird card")]
    fives = Table(
        "fives",
        [Column("player_cards", "Player's 5"), DRAWS],
        [list(item) for item in found.draw_on_cards.items()],
    )
    seats = Table(
        "seats",
        [
            Column("seat", "Seat", Kind.INTEGER),
            Column("stake", "Stake"),
            number("covered", "Covered", 2),
            Column("plays", "Plays\nthe hand", Kind.FLAG),
            EV._replace(digits=4),
        ],
        [
            [
                at,
                "banco" if seat.stake is None else plain(seat.stake),
                seat.covered,
                seat.plays,
                seat.ev,
            ]
            for at, seat in enumerate(found.seats, 1)
        ],
    )
    view: list[Block] = [
        Table(
            "",
            [Column("", "Expected value"), number("", "Per coup"), number("", "Per decided coup")],
            [
                [name, ev, found.resolved(ev)]
                for name, ev in zip(("Player", "Bank", "House"), sides.values(), strict=True)
            ],
        ),
        Table("", list(chances), [list(chances.values())], upright=True),
        *(_life(life) if life else []),
        *([fives] if len(set(found.draw_on_cards.values())) > 1 else []),
        _chemin_chart(found.banker_strategy),
        "D draws, S stands, M mixes, * departs from the tableau, - cannot happen.",
        *_mixed(found.banker_strategy, sights),
        *([seats] if found.seats else []),
        _proof(found.habit_cost is not None),
    ]
    tables = [
        Table("value", list(values), [list(values.values())], upright=True),
        _strategy(found.banker_strategy, sights),
        fives,
        seats,
    ]
    return Document("Chemin de fer", known(found.shoe), found.assumptions, tables, view)


def _life(figures: dict[Column, Any]) -> list[Block]:
    return [
        Table("", list(figures), [list(figures.values())], "The life of the bank", upright=True),
        "Each coup is dealt afresh from this shoe, so coups are independent.",
    ]


def _chemin_chart(decisions: Sequence[Decision]) -> Table:
    def mark(decision: Decision) -> str:
        if not decision.possible:
            return "-"
        letter = "S" if decision.draws == 0 else "D" if decision.draws == 1 else "M"
        usual = tableau(decision.total, SIGHTS.index(decision.sees[0]))
        return letter if decision.draws == usual else letter + "*"

    rows = []
    for total, of_total in groupby(decisions, key=lambda each: each.total):
        lines = {
            cards: list(map(mark, row)) for cards, row in groupby(of_total, lambda each: each.cards)
        }
        lines = {cards: line[:NATURAL_HAND] for cards, line in lines.items()}
        if len(set(map(tuple, lines.values()))) == 1:
            rows.append([str(total), *next(iter(lines.values()))])
        else:
            rows += [[f"{total} ({cards})", *line] for cards, line in lines.items()]
    columns = [Column("", "Banker"), *(Column("", sight) for sight in SIGHTS[:NATURAL_HAND])]
    return Table("", columns, rows, "Banker's strategy, by Player's third card")


def banque_document(found: Banque) -> Document:
    values = {
        number("players_ev", "Players, over both hands"): found.players_ev,
        number("banker_ev", "Banker"): -found.players_ev,
        number("first_ev", "A bet on the first hand"): found.first_ev,
        number("second_ev", "A bet on the second hand"): found.second_ev,
        number("cheval_ev", "A cheval, where one win and one loss stand off"): found.cheval_ev,
        number(
            "cheval_half_win_ev", "A cheval, where exactly one win pays half"
        ): found.cheval_half_win_ev,
    }
    value = Table("value", list(values), [list(values.values())], "Expected value per coup", True)
    hands = [Column("first_hand", "First hand"), Column("second_hand", "Second hand")]
    plans, results = (
        Table(
            name, [*hands, PROBABILITY], [[*pair, chance] for pair, chance in each.items()], title
        )
        for name, each, title in (
            ("plans", found.plans, "What the Players do on 5"),
            ("results", found.results, "Results"),
        )
    )
    joint = Table(
        "",
        [Column("", "First hand"), *(percent("", result) for result in RESULTS)],
        [[first, *(found.results[first, second] for second in RESULTS)] for first in RESULTS],
        "Results: the first hand's down, the second's across",
    )
    view: list[Block] = [
        value,
        _cheval(found),
        plans,
        joint,
        _banque_chart(found.banker_strategy),
        "+ marks a further total on which he mixes or goes by his cards; - cannot happen. "
        f"--show strategy lists all {len(found.banker_strategy):,} cases.",
        *_mixed(found.banker_strategy, hands),
        _proof(bool(found.habits)),
    ]
    tables = [value, _strategy(found.banker_strategy, hands), plans, results]
    return Document("Baccarat banque", known(found.shoe), found.assumptions, tables, view)


def _cheval(found: Banque) -> str:
    one_each = found.results["win", "lose"] + found.results["lose", "win"]
    return (
        "A cheval is half a stake on each hand. Some rule sheets say that it is paid half whenever "
        f"exactly one hand wins. That would pay on the {decimal(one_each, 1, 100)}% of coups with "
        "one win and one loss, which usually stand off, and is why the last line is higher."
    )


def _banque_chart(decisions: Sequence[Decision]) -> Table:
    chances = defaultdict(set)
    for each in decisions:
        if each.possible:
            chances[each.sees, each.total].add(each.draws)

    def cell(*sees: str) -> str:
        played = {total: chances[sees, total] for total in DRAWING_TOTALS if chances[sees, total]}
        always = [total for total, draws in played.items() if draws == {1}]
        top = max(always, default=-1)
        is_threshold = always == [total for total in played if total <= top]
        text = "none" if not always else str(top) if is_threshold else f"({spans(always)})"
        if any(draws not in ({0}, {1}) for draws in played.values()):
            text += "+"
        return text if played else "-"

    short = [sight[:3].replace("sto", "st") for sight in SIGHTS]
    return Table(
        "",
        [Column("", ""), *(Column("", sight) for sight in short)],
        [[first, *(cell(first, second) for second in SIGHTS)] for first in SIGHTS],
        "Banker draws up to this total, by third card: first hand down, second across",
    )
