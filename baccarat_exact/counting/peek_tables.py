"""Known cards: the gain, and what to back in each case."""

from fractions import Fraction
from typing import Any

from ..bets.tables import BET, EARNED_BY_COUP, EV, PROBABILITY, assumptions
from ..output.model import Block, Column, Document, Table, number
from .peek import Peek

FEW_CASES = 16
"""No more than these are shown unasked."""


def peek_document(found: Peek, show: str | None = None) -> Document:
    whole = [found.bet_frequency, found.average_edge, found.units_per_100]
    by_bet = [[bet.name, *_earned_on(bet.name, found)] for bet in found.bets]
    cards = [Column(f"card_{position}", f"Card {position}") for position in found.see]
    evs = [number(f"ev_{bet.name}", bet.name) for bet in found.bets]
    cases = Table(
        "cases",
        [*cards, PROBABILITY, BET._replace(heading="Back"), EV, *evs],
        [
            [*case.cards, case.probability, case.bet, case.ev, *case.evs.values()]
            for case in found.cases
        ],
    )
    tables = [
        Table("summary", EARNED_BY_COUP, [whole]),
        Table("bets", [BET, *EARNED_BY_COUP], by_bet),
        cases,
    ]

    earned = Table(
        "", [BET, *EARNED_BY_COUP], [*(row for row in by_bet if row[1]), ["In all", *whole]]
    )
    if show == "cases":
        view: list[Block] = [_choices(found, cases)]
    elif not found.bet_frequency:
        view = ["No bet ever gains, so the bettor always sits out."]
    elif show or len(found.cases) > FEW_CASES:
        view = [earned]
    else:
        view = [earned, _choices(found, cases)]
    known = f"card{'s' if len(found.see) > 1 else ''} {', '.join(map(str, found.see))}"
    how = f"sorted into {' | '.join(found.groups)}" if found.groups else "by value"
    lines = assumptions(found.rules, found.bets) | {"known": f"{known}, {how}"}
    return Document("Known cards", found.shoe, lines, tables, view)


def _choices(found: Peek, cases: Table) -> Table:
    seen = len(found.see)
    short = {found.groups[-1]: "other"} if found.groups[1:] else {}
    rows = [
        [
            *(short.get(card, card) for card in case.cards),
            case.probability,
            case.bet or "(sit out)",
            case.ev if case.bet else None,
        ]
        for case in found.cases
    ]
    return Table("", cases.columns[: seen + 3], rows)


def _earned_on(name: str, found: Peek) -> list[Any]:
    cases = [case for case in found.cases if case.bet == name]
    often = sum((case.probability for case in cases), Fraction(0))
    units = sum((case.probability * case.ev for case in cases), Fraction(0))
    return [often, units / often if often else None, 100 * units]
