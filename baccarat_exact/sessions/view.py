"""A gambler's session as people read it: amounts with commas, and no chance rounded away."""

from decimal import Context
from fractions import Fraction
from math import floor, log10
from typing import Any

from ..bets.tables import PROBABILITY
from ..output.model import Column, Kind, Style, Table, number, percent
from ..quantities import Figure, plain
from ..surd import Surd, sqrt
from .amounts import amount_text
from .bands import Band, bands
from .figures import Figures
from .session import Session

BAR = 40

FIGURES = [
    number("ev", "Expected result"),
    number("variance", "Variance"),
    Column("sd", "Standard deviation", Kind.DECIMAL),
    percent("ahead", "Chance of ending ahead"),
    percent("level", "Chance of ending level"),
    percent("behind", "Chance of ending behind"),
    percent("ruin", "Chance of ruin"),
    percent("goal", "Chance of reaching the goal"),
    percent("at_least_observed", "Chance of at least the observed result"),
    number("coups", "Expected coups"),
    number("wagered", "Expected amount wagered"),
    number("rebate", "Expected rebate"),
    number("rolling", "Expected rolling commission"),
    number("net", "Expected result with that paid"),
    percent("house_edge", "House edge"),
]
RESULT = number("result", "Result")


def has_stops(found: Session) -> bool:
    return any((found.terms.bankroll, found.terms.goal, found.stop_win))


def power_of_ten(bound: float) -> str:
    return f"1e{round(log10(bound))}"


def figure(found: Figures, name: str) -> Any:
    # The root is kept exact, so that any number of digits comes out right.
    if name == "sd" and isinstance(found.variance, Fraction):
        return sqrt(found.variance)
    return getattr(found, name)


def chance_text(chance: Figure, bound: float = 0, digits: int | None = None) -> str:
    """Never 0% for what can happen, nor 100% for what can fail to."""
    digits = 4 if digits is None else digits
    if isinstance(chance, float) and bound and chance <= bound / 2:
        return f"less than {power_of_ten(bound)}"
    text, least = amount_text(100 * chance, digits), Fraction(1, 10**digits)
    if chance and 100 * chance < least:
        near = Fraction(chance)
        short = Context(2).divide(near.numerator, near.denominator)
        return f"{short.scaleb(2):f}%" if chance >= Fraction(1, 10**6) else f"{short:e}"
    if Fraction(text) == 100 and (chance != 1 or bound):
        return f"over {plain(100 - max(least, Fraction(1, 10**6)))}%"
    return f"{text}%"


def _shown(found: Session) -> list[Column]:
    """The figures that say something about this session."""
    terms = found.terms
    wanted = {
        "variance": False,
        "ruin": terms.bankroll or found.stop_loss,
        "goal": terms.goal or found.stop_win,
        "at_least_observed": terms.observed is not None,
        "coups": has_stops(found),
        "rebate": terms.rebate,
        "rolling": terms.rolling,
        "net": terms.rebate or terms.rolling,
    }
    headings = {"at_least_observed": f"Chance of {amount_text(terms.observed or 0)} or more"}
    if wanted["net"]:
        headings["net"] = "Expected result after paying back"
        headings["house_edge"] = "House edge after paying back"
    if found.stop_loss:
        headings["ruin"] = "Chance of leaving at the loss"
        headings["goal"] = "Chance of leaving at the profit"
    chosen = [column for column in FIGURES if wanted.get(column.name, True)]
    return [each._replace(heading=headings.get(each.name, each.heading)) for each in chosen]


def overview(found: Session, style: Style) -> Table:
    # Enough decimals for the expected loss on the stakes to show.
    stake = sum(found.terms.stakes.values())
    usual = 2 if stake >= 10 else 4 - floor(log10(stake))

    def text(column: Column, value: Any, bound: float = 0) -> str | None:
        if value is None:
            return None
        if column.name == "house_edge":
            return amount_text(100 * value, 4 if style.digits is None else style.digits) + "%"
        if column.percent:
            return chance_text(value, bound, style.digits)
        digits = 2 if column.name == "coups" else usual
        digits = digits if style.digits is None else style.digits
        return amount_text(value.near(digits + 30) if isinstance(value, Surd) else value, digits)

    columns = [Column("", "Figure"), number("", found.method.title())]
    rows: list[list[Any]] = []
    if dealt := found.simulated:
        columns += [number("", "Simulated"), number("", "Standard\nerror")]
    for column in _shown(found):
        value = 0.0 if column.name in found.less_than else figure(found, column.name)
        row: list[Any] = [column.heading, text(column, value, found.error_bound)]
        if dealt:
            row.append(text(column, figure(dealt, column.name)))
            row.append(text(column, dealt.standard_errors.get(column.name)))
        if style.exact:
            row.append(value if isinstance(value, Fraction) else None)
        rows.append(row)
    if style.exact:
        columns.append(Column("", "Exactly", Kind.FRACTION))
    if len(columns) > 2:
        return Table("", columns, rows)
    return Table("", [number("", name) for name, _ in rows], [[row[1] for row in rows]], "", True)


def _band_text(band: Band) -> str:
    low, high = (None if each is None else amount_text(each) for each in band[:2])
    if low is None or high is None:
        return f"below {high}" if low is None else f"{low} or more"
    return low if low == high else f"{low} up to {high}"


def histogram(found: Session) -> Table:
    shown = bands(found.results, 9, Fraction(1, 40))
    tallest = max(band.chance for band in shown)
    rows = [
        [
            _band_text(band),
            chance_text(band.chance, found.error_bound, 1),
            "#" * round(BAR * band.chance / tallest),
        ]
        for band in shown
    ]
    return Table("", [RESULT, percent("", "Chance"), Column("", "")], rows)


def percentile_text(found: Session, level: int) -> str:
    result = found.percentile(level)
    return f"{amount_text(found.pooled or 0)} or less" if result is None else amount_text(result)


def verdict(found: Session) -> str:
    low, middle, high = (percentile_text(found, level) for level in (5, 50, 95))
    said = [f"The median is {middle}, and at least 9 sessions in 10 end from {low} to {high}."]
    if found.terms.system != "flat":
        said.append("A system changes how much is wagered, never the edge.")
    if found.ruin and found.terms.system != "flat" and not found.stop_loss:
        said.append(
            "Ruin means that he cannot cover the system's next wager, so he may stop with money "
            "left, or even ahead."
        )
    if (chance := found.at_least_observed) and 1e-15 < chance < 0.1:
        about = "less than" if "at_least_observed" in found.less_than else "about"
        sessions = float(f"{float(1 / chance):.2g}")
        observed = amount_text(found.terms.observed or 0)
        said.append(f"He ends with {observed} or more in {about} 1 session in {sessions:,.0f}.")
    if found.stop_loss and found.stop_win:
        said.append(
            f"He does best to risk {amount_text(found.stop_loss)}, and to leave when that cannot "
            f"cover a wager or he has won {amount_text(found.stop_win)}."
        )
        if found.net < 0:
            said.append("Even so he can expect to lose, and does better not to play.")
    return " ".join(said)


def readable_distribution(found: Session, style: Style) -> Table:
    pooled = found.pooled
    rows = (
        [
            amount_text(result) + (" or less" if result == pooled else ""),
            chance if style.exact else chance_text(chance, found.error_bound, style.digits),
        ]
        for result, chance in found.results
    )
    return Table("", [RESULT, PROBABILITY], rows)
