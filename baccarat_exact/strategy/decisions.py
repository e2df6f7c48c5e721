"""This module lists and charts Banker's drawing decisions in chemin de fer and banque."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from ..engine.ways import Array
from ..game.cards import BY_VALUE, format_cards
from ..game.rules import DRAWING_TOTALS, spans
from ..output.model import Block, Column, Kind, Table, percent
from ..surd import Real
from .game import NATURAL_HAND, SIGHTS, STAND, Game, tableau_action

DRAWS = percent("draws", "Draws")


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A decision is Banker's chance to draw, given his hand and what the Player hands show."""

    total: int
    cards: str
    """These are his two cards, such as "A 4", or "" if he goes only by his total."""
    sees: tuple[str, ...]
    """This is what he sees of each Player hand: a third card's value, "stood" or "natural"."""
    draws: Real
    """This is the chance that he draws."""
    free: bool
    """This is true if the house rules leave him the choice."""
    possible: bool
    """This is true if the situation can arise from this shoe."""


def decisions(game: Game, draws: Array) -> tuple[Decision, ...]:
    possible = game.deals.ways[:, STAND].sum(axis=(1, 2)) > 0
    return tuple(
        Decision(
            total=case.total,
            cards=format_cards(BY_VALUE[value] for value in case.cards),
            sees=tuple(SIGHTS[sight] for sight in case.sees),
            draws=Fraction(0) + chance,
            free=forced is None,
            possible=bool(can_happen),
        )
        for case, chance, forced, can_happen in zip(
            game.deals.cases, draws, game.forced, possible, strict=True
        )
    )


def strategy_table(decisions: Sequence[Decision], sights: list[Column]) -> Table:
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


def mixed_decisions_view(decisions: Sequence[Decision], sights: list[Column]) -> list[Block]:
    mixed = [each for each in decisions if each.possible and each.draws not in (0, 1)]
    cards = ["banker_cards"] if any(each.cards for each in mixed) else []
    names = ["banker_total", *cards, *(column.name for column in sights), "draws"]
    return [strategy_table(mixed, sights).view(*names, title="Where Banker mixes")] if mixed else []


def proof_text(has_habit: bool) -> str:
    who = "against this habit, Banker never" if has_habit else "nobody"
    return f"Checked in exact arithmetic: {who} gains by deviating."


def chemin_chart(decisions: Sequence[Decision]) -> Table:
    def mark(decision: Decision) -> str:
        if not decision.possible:
            return "-"
        letter = "S" if decision.draws == 0 else "D" if decision.draws == 1 else "M"
        by_tableau = tableau_action(decision.total, SIGHTS.index(decision.sees[0]))
        return letter if decision.draws == by_tableau else letter + "*"

    rows = []
    for total, of_total in groupby(decisions, key=lambda each: each.total):
        by_cards = groupby(of_total, lambda each: each.cards)
        lines = {cards: list(map(mark, row))[:NATURAL_HAND] for cards, row in by_cards}
        if len(set(map(tuple, lines.values()))) == 1:
            rows.append([str(total), *next(iter(lines.values()))])
        else:
            rows += [[f"{total} ({cards})", *line] for cards, line in lines.items()]
    columns = [Column("", "Banker"), *(Column("", sight) for sight in SIGHTS[:NATURAL_HAND])]
    return Table("", columns, rows, "Banker's strategy, by Player's third card")


def banque_chart(decisions: Sequence[Decision]) -> Table:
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
