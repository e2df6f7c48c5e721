"""Odds, paytables, prices and formulas."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ...analysis.odds import PaytableRow
from ...bets.bet import Bet, payouts
from ...bets.odds import Odds
from ...game.cards import spelled
from ...game.rules import NO_CARDS, SIDE_NAMES, Hands, Rules, printed_cards
from ...game.shoe import Shoe
from ...quantities import payout_text, percent_text, rounded
from ...surd import sqrt
from ..writers.model import Block, Column, Document, Kind, Table, number, percent
from .rules import rules_name

if TYPE_CHECKING:
    from ...analysis.formula import Formula
    from ...analysis.price import Price

BET = Column("bet", "Bet")
COMBINATIONS = Column("combinations", "Combinations", Kind.COUNT)
PROBABILITY = percent("probability", "Probability")
EV = number("ev", "Expected\nvalue")
HOUSE_EDGE = percent("house_edge", "House\nedge")
SD = Column("sd", "Standard\ndeviation", Kind.DECIMAL, digits=4)

HIT_FREQUENCY = percent("hit_frequency", "Hit\nfrequency")
ONE_IN = number("one_in", "True odds:\n1 in", 2)

FIGURES = {
    column.name: column
    for column in (
        percent("win", "Win"),
        percent("push", "Push"),
        percent("lose", "Lose"),
        EV,
        HOUSE_EDGE,
        percent("house_edge_resolved", "Edge, no\npushes"),
        number("variance", "Variance", 4),
        SD,
        number("fair_pays", "Fair payout\n(to 1)", 4),
        percent("fair_commission", "Break-even\ncommission"),
    )
}


def figures(found: Odds, names: Iterable[str] = FIGURES) -> list[Any]:
    # The root is kept exact, so that any number of digits comes out right.
    return [sqrt(found.variance) if name == "sd" else getattr(found, name) for name in names]


def bet_name(bet: Bet) -> str:
    return bet.title or bet.name


def assumptions(rules: Rules, bets: Sequence[Bet] = (), shown: Hands = NO_CARDS) -> dict[str, str]:
    lines = {"rules": rules_name(rules)}
    if len(bets) == 1:
        lines["pays"] = payouts(bets[0])
    elif bets:
        lines["pays"] = "; ".join(f"{bet.name} {payouts(bet)}" for bet in bets)
    held = zip(SIDE_NAMES, printed_cards(rules), shown, strict=True)
    hands = [f"{name.title()} {spelled(felt + cards)}" for name, felt, cards in held if cards]
    return lines | ({"dealt_so_far": ", ".join(hands)} if hands else {})


def odds_document(found: Mapping[str, Odds], shoe: Shoe, rules: Rules, shown: Hands) -> Document:
    rows = [[name, *figures(each), payouts(each.bet)] for name, each in found.items()]
    table = Table("odds", [BET, *FIGURES.values(), Column("payouts", "Pays")], rows)
    spread = ["variance", "sd", "fair_pays"]
    if any(each.fair_commission is not None for each in found.values()):
        spread.append("fair_commission")
    exact = Column("", "Expected value, exactly", Kind.FRACTION)
    values = [[name, each.ev, each.ev] for name, each in found.items()]
    view: list[Block] = [
        table.view("bet", "win", "push", "lose", "house_edge", "house_edge_resolved"),
        table.view("bet", *spread),
        Table("", [BET, EV._replace(kind=Kind.DECIMAL, heading="Expected value"), exact], values),
        *favourable(found.values()),
    ]
    bets = [each.bet for each in found.values()]
    return Document("Baccarat odds", shoe, assumptions(rules, bets, shown), [table], view)


def overview(found: Iterable[Odds]) -> Table:
    """What a regulator asks of each wager, on one line."""
    columns = [BET, Column("payouts", "Pays"), HIT_FREQUENCY, ONE_IN, HOUSE_EDGE, SD]
    rows = [
        [
            bet_name(each.bet),
            payouts(each.bet),
            each.win,
            one_in(each.win),
            *figures(each, ["house_edge", "sd"]),
        ]
        for each in found
    ]
    return Table("overview", columns, rows)


def one_in(chance: Fraction) -> Fraction | None:
    return 1 / chance if chance else None


def favourable(found: Iterable[Odds]) -> list[str]:
    edges = [f"{each.bet.name} by {rounded(100 * each.ev, 4)}%" for each in found if each.ev > 0]
    return [f"Favours the bettor: {', '.join(edges)}."] if edges else []


def paytable_document(
    rows: list[PaytableRow], found: Odds, shoe: Shoe, rules: Rules, shown: Hands = NO_CARDS
) -> Document:
    columns = [
        Column("event", "Event"),
        number("pays", "Pays"),
        COMBINATIONS,
        PROBABILITY,
        ONE_IN,
        number("return", "Return"),
    ]
    lines: list[list[Any]] = [
        [
            row.event,
            row.pays,
            row.combinations,
            row.probability,
            one_in(row.probability),
            row.expected_return,
        ]
        for row in rows
    ]
    deals = None if rows[0].combinations is None else sum(row.combinations or 0 for row in rows)
    worded = [[event, payout_text(pays), *rest] for event, pays, *rest in lines]
    total = ["Total", None, deals, Fraction(1), None, found.ev]
    readable = Table("returns", columns, [*worded, total])
    summary = Table(
        "summary",
        [
            HIT_FREQUENCY,
            ONE_IN,
            *(FIGURES[name] for name in ("ev", "house_edge", "house_edge_resolved", "sd")),
        ],
        [
            [
                found.win,
                one_in(found.win),
                *figures(found, ["ev", "house_edge", "house_edge_resolved", "sd"]),
            ]
        ],
        upright=True,
    )
    names = [
        "event",
        "pays",
        *["combinations"] * (deals is not None),
        "probability",
        "return",
        "one_in",
    ]
    return Document(
        f"Return table for {bet_name(found.bet)}",
        shoe,
        assumptions(rules, [found.bet], shown),
        [Table("lines", columns, lines), summary],
        [readable.view(*names), summary, *favourable([found])],
    )


def price_document(bet: Bet, found: "Price", shoe: Shoe, rules: Rules) -> Document:
    quotes = {"exact": found.exact, "below": found.below, "above": found.above}
    columns = [Column("payout", "Payout"), number("pays", "Pays (to 1)"), HOUSE_EDGE]
    rows = [[name, quote.pays, quote.house_edge] for name, quote in quotes.items() if quote]
    table, line = Table("price", columns, rows), bet.lines[found.line - 1]
    priced = f"{found.line}, {line.event or line.when}" + (", before commission" * line.commission)
    return Document(
        f"Price of {bet_name(bet)} for a house edge of {percent_text(found.exact.house_edge)}",
        shoe,
        assumptions(rules, [bet]) | {"line_priced": priced},
        [table],
        [table, f"The exact payout is {found.exact.pays} to 1."],
    )


def formula_document(found: Mapping[Bet, "Formula"], rules: Rules, symbol: str | None) -> Document:
    import sympy

    columns = [
        BET,
        Column("ev_exact", "Expected value", Kind.FORMULA),
        Column("ev_latex", "In LaTeX", Kind.FORMULA),
        Column("limit", "Infinite shoe", Kind.DECIMAL),
        Column("limit_exact", "Infinite shoe,\nexactly", Kind.FORMULA),
    ]
    rows = [
        [
            bet.name,
            each.ev,
            sympy.latex(each.ev),
            Fraction(str(each.limit)) if each.limit.is_number else None,
            each.limit,
        ]
        for bet, each in found.items()
    ]
    table = Table("formula", columns, rows)
    meaning = {"commission": "c is the commission", "pays": "x is the payout, to 1"}
    return Document(
        "Expected value in closed form",
        "d full decks",
        assumptions(rules, list(found)) | ({"symbol": meaning[symbol]} if symbol else {}),
        [table],
        [table.view("bet", "ev_exact"), table.view("bet", "limit", "limit_exact")],
    )


def catalogue_document(bets: Iterable[Bet], needs: Iterable[str]) -> Document:
    columns = [BET, Column("title", "Title"), Column("needs", "Needs"), Column("payouts", "Pays")]
    rows = [
        [bet.name, bet.title, need, payouts(bet)] for bet, need in zip(bets, needs, strict=True)
    ]
    table = Table("bets", columns, rows)
    advice = "'baccarat-exact bets NAME' prints a bet's definition, ready to copy and edit."
    return Document("Bets", "", {}, [table], [table.view("bet", "title", "needs"), advice], False)
