"""This module makes the report: one self-contained HTML page with the mathematics of some bets."""

from base64 import b64encode
from collections.abc import Iterable
from textwrap import wrap
from typing import Unpack

from ...analysis.odds import odds
from ...analysis.paytable import summary_view
from ...arguments import as_whole
from ...bets.bet import Bet
from ...bets.bet import payouts as payouts_text
from ...bets.catalogue import MAIN_BETS, Bets
from ...bets.odds import Odds, favourable, fee_remarks
from ...bets.tables import BET, PAYOUTS, assumptions, bet_name
from ...counting.count import CountOptions
from ...counting.earnings import procedure_text
from ...counting.tags import DEFAULT_LEVEL
from ...errors import located, missing_extra
from ...game.procedure import DEFAULT_CUT_CARD, Procedure
from ...game.rules import PUNTO_BANCO
from ...game.shoe import EIGHT_DECKS
from ...inputs import Decks, Payouts, RulesLike, ShoeLike, as_rules, as_shoe_and_bets, choose_bets
from ...output.for_readers import Grid, grid_of, printable
from ...output.model import Table, as_style
from ...progress import Progress, silent
from ...version import __version__
from ..charts.drawing import load_matplotlib
from .sections import BET_SECTIONS, GAME_SECTIONS, WITH_CHARTS, Part, bet_section, chosen_sections
from .study import Study, verdicts

Chapter = tuple[str, dict[str, list[Part]]]
"""A chapter is its title, and the parts of each of its sections by the section's title."""

SUMMARY = ("hit_frequency", "one_in", "rtp", "house_edge", "variance", "sd")
CHART_WIDTH = 4.1
"""At this width in inches, a chart's text can still be read on a phone."""
NO_VERDICTS = (
    "This report leaves out the section on counting, so it does not say whether a bet can be "
    "beaten that way."
)


def report(
    bets: Bets = MAIN_BETS,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    author: str = "",
    game: str = "",
    sections: Iterable[str] | None = None,
    rules: RulesLike = PUNTO_BANCO,
    level: int = DEFAULT_LEVEL,
    cut_card: int = DEFAULT_CUT_CARD,
    burn: bool = True,
    digits: int | None = None,
    exact: bool = False,
    command: str = "",
    progress: Progress = silent,
    **payouts: Unpack[Payouts],
) -> str:
    """Return a report on the mathematics of `bets`, as one page of HTML.

    The figures are for `shoe`, or for a number of full `decks`, under the drawing `rules`.
    `commission`, `tie_pays`, `pays` and `meter` change the payouts, as they do for `odds`. `level`,
    `cut_card` and `burn` describe the card counting, as they do for `count`.

    `sections` selects from summary, rules, outcomes, wager, returns, volatility, decks, removal and
    counting. All are included by default. `game` is the report's title and `author` its author.
    `digits` is the number of decimal places, and `exact` adds exact fractions. `command` is a shell
    command to print in the report, so that readers can reproduce the figures.

    `progress` is called with the number of steps done and the total number of steps. The report
    needs Jinja and Matplotlib, which come with the `report` extra.

    >>> "14.3596%" in report("tie", sections=["returns"])
    True
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    rules, options = as_rules(rules), CountOptions(level=level)
    procedure = Procedure(as_whole("cut_card", cut_card), burn)
    try:
        import jinja2
    except ImportError:
        raise missing_extra("the report", "jinja2 matplotlib") from None

    style = as_style(digits, exact)
    with located("`sections`"):
        wanted = chosen_sections(sections)
    if wanted & WITH_CHARTS:
        load_matplotlib()  # If it is missing, refuse now and do not just leave sections out.
    chosen = choose_bets(bets, shoe, rules, **payouts)
    study = Study(shoe, rules, procedure, options, allows_slow_sections=sections is not None)
    found = list(odds(shoe, chosen, rules=rules).values())
    chapters = _chapters(chosen, wanted, study, progress)
    facts = {"author": printable(author).strip(), "shoe": str(shoe), **assumptions(rules)}
    has_verdicts = bool(wanted & {"summary", "counting"})
    if has_verdicts:
        facts["dealing"] = procedure_text(procedure)

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or "", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["grid"] = lambda table: grid_of(table, style)
    environment.filters["widths"] = _widths
    environment.filters["svg"] = lambda chart: b64encode(chart.image("svg", CHART_WIDTH)).decode()
    environment.filters["css"] = lambda text: "".join(f"\\{ord(sign):06x}" for sign in text)
    return environment.get_template("page.html").render(
        names=[bet_name(bet) for bet in chosen],
        game=printable(game).strip(),
        facts=facts,
        summary=_summary_table(found),
        remarks=[*favourable(found), *fee_remarks(chosen)],
        verdicts=verdicts(chosen, study) if has_verdicts else [NO_VERDICTS],
        chapters=chapters,
        version=__version__,
        command=command,
    )


def _chapters(bets: list[Bet], wanted: set[str], study: Study, progress: Progress) -> list[Chapter]:
    game = {title: parts(study) for name, (title, parts) in GAME_SECTIONS.items() if name in wanted}
    chapters = [("The game", game)]
    names = [name for name in BET_SECTIONS if name in wanted]
    for index, bet in enumerate(bets):
        sections = {}
        for done, name in enumerate(names, 1):
            sections[BET_SECTIONS[name].title] = bet_section(name, bet, study)
            progress(index * len(names) + done, len(bets) * len(names))
        chapters.append((bet_name(bet), sections))
    return [(title, sections) for title, sections in chapters if sections]


def _summary_table(found: Iterable[Odds]) -> Table:
    rows = []
    for each in found:
        summary = summary_view(each).view(*SUMMARY)
        rows += [[bet_name(each.bet), payouts_text(each.bet), *row] for row in summary.rows]
    return Table("overview", [BET, PAYOUTS, *summary.columns], rows)


def _widths(grid: Grid) -> list[int]:
    """Return the minimum width of each column of `grid`, in characters.

    Left-aligned text may wrap onto several lines, but numbers may not.
    """
    widths = []
    for heading, align, *cells in zip(grid.headings, grid.aligns, *grid.rows, strict=True):
        if align == "left":
            cells = [line for cell in cells for line in wrap(cell, 10, break_long_words=False)]
        widths.append(max(map(len, [*heading.split("\n"), *cells])))
    return widths
