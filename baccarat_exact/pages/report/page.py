"""One self-contained HTML page with the mathematics of some bets."""

from base64 import b64encode
from collections.abc import Iterable
from textwrap import wrap

from ...analysis.odds import odds
from ...analysis.paytable import summary_view
from ...arguments import as_flag, as_progress, as_text, as_whole
from ...bets.bet import Bet, payouts
from ...bets.catalogue import MAIN_BETS, Bets, find_bets
from ...bets.odds import Odds, fee_remarks
from ...bets.tables import BET, PAYOUTS, assumptions, bet_name
from ...counting.earnings import dealing
from ...counting.tags import USUAL_LEVEL, require_level
from ...errors import located, missing_extra
from ...game.procedure import USUAL_CUT_CARD, Procedure
from ...game.rules import PUNTO_BANCO
from ...game.shoe import EIGHT_DECKS
from ...inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe_and_bets
from ...output.for_readers import Grid, grid_of, printable
from ...output.model import Style, Table, parse_digits
from ...progress import Progress, silent
from ...version import __version__
from .drawing import NARROW, load_matplotlib
from .sections import (
    BET_SECTIONS,
    GAME_SECTIONS,
    WITH_CHARTS,
    Part,
    Study,
    bet_section,
    chosen_sections,
)

Chapter = tuple[str, dict[str, list[Part]]]
"""Its title, and its sections under theirs."""

SUMMARY = ("hit_frequency", "one_in", "rtp", "house_edge", "variance", "sd")


def report(
    bets: Bets = MAIN_BETS,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    author: str = "",
    game: str = "",
    sections: Iterable[str] | None = None,
    rules: RulesLike = PUNTO_BANCO,
    level: int = USUAL_LEVEL,
    cut_card: int = USUAL_CUT_CARD,
    burn: bool = True,
    digits: int | None = None,
    exact: bool = False,
    command: str = "",
    progress: Progress = silent,
) -> str:
    """The page's HTML. It needs the `report` extra.

    `game` is the title. A summary is followed by the `sections`, which are all of these unless
    some are named: rules, outcomes, wager, returns, volatility, decks, removal and counting.
    `command` is shown as the way to reproduce the page.
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    rules, progress = as_rules(rules), as_progress(progress)
    author, game = as_text("author", author, ""), as_text("game", game, "")
    command, level = as_text("command", command, ""), as_whole("level", level, USUAL_LEVEL)
    cut_card, burn = as_whole("cut_card", cut_card, USUAL_CUT_CARD), as_flag("burn", burn)
    digits, exact = as_whole("digits", digits, None), as_flag("exact", exact)
    try:
        import jinja2
    except ImportError:
        raise missing_extra("the report", "jinja2 matplotlib") from None

    require_level(level)
    with located("`digits`"):
        style = Style(None if digits is None else parse_digits(digits), exact)
    with located("`sections`"):
        wanted = chosen_sections(sections)
    if wanted & WITH_CHARTS:
        load_matplotlib()  # Its absence is a refusal, not a section that does not apply.
    chosen = find_bets(bets, shoe, rules)
    study = Study(shoe, rules, Procedure(cut_card, burn), level, sections is not None)
    summary = _overview(odds(shoe, chosen, rules=rules).values())
    facts = {"author": printable(author).strip(), "shoe": str(shoe), **assumptions(rules)}
    if "counting" in wanted:
        facts |= dealing(study.procedure)

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or "", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["grid"] = lambda table: grid_of(table, style)
    environment.filters["widths"] = _widths
    environment.filters["base64"] = lambda chart: b64encode(chart.image("svg", NARROW)).decode()
    environment.filters["css"] = lambda text: "".join(f"\\{ord(sign):06x}" for sign in text)
    return environment.get_template("page.html").render(
        names=[bet_name(bet) for bet in chosen],
        game=printable(game).strip(),
        facts=facts,
        summary=summary,
        remarks=fee_remarks(chosen),
        chapters=_chapters(chosen, wanted, study, progress),
        version=__version__,
        command=command,
    )


def _chapters(bets: list[Bet], wanted: set[str], study: Study, progress: Progress) -> list[Chapter]:
    """One for the game and one for each bet, unless it would be empty."""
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


def _overview(found: Iterable[Odds]) -> Table:
    """What a regulator asks of each wager, on one line."""
    rows = []
    for each in found:
        summary = summary_view(each).view(*SUMMARY)
        rows += [[bet_name(each.bet), payouts(each.bet), *row] for row in summary.rows]
    return Table("overview", [BET, PAYOUTS, *summary.columns], rows)


def _widths(grid: Grid) -> list[int]:
    """The characters that each column needs. Words may wrap, but a figure may not."""
    widths = []
    for heading, align, *cells in zip(grid.headings, grid.aligns, *grid.rows, strict=True):
        if align == "left":
            cells = [line for cell in cells for line in wrap(cell, 10, break_long_words=False)]
        widths.append(max(map(len, [*heading.split("\n"), *cells])))
    return widths
