"""One self-contained HTML page with the mathematics of some bets."""

from base64 import b64encode

from ...analysis.odds import EIGHT_DECKS, odds
from ...bets.arguments import checked
from ...bets.catalogue import MAIN_BETS, Bets, find_bets
from ...counting.tags import USUAL_LEVEL, require_level
from ...errors import located, missing_extra
from ...game.procedure import USUAL_CUT_CARD, Procedure
from ...game.rules import PUNTO_BANCO, Rules
from ...game.shoe import Shoe
from ...progress import Progress, silent
from ...version import __version__
from ..layouts.counting import dealing
from ..layouts.odds import assumptions, bet_name, overview
from ..writers.for_readers import grid_of
from ..writers.model import Style, parse_digits
from .sections import SECTIONS, Setting, bet_sections, game_sections


@checked
def report(
    bets: Bets = MAIN_BETS,
    shoe: Shoe = EIGHT_DECKS,
    *,
    rules: Rules = PUNTO_BANCO,
    level: int = USUAL_LEVEL,
    cut_card: int = USUAL_CUT_CARD,
    burn: bool = True,
    digits: int | None = None,
    exact: bool = False,
    command: str = "",
    progress: Progress = silent,
) -> str:
    """The page's HTML. `command` is shown as the way to reproduce it. Needs the `report` extra."""
    try:
        import jinja2
    except ImportError:
        raise missing_extra("the report", "report") from None

    require_level(level)
    with located("`digits`"):
        style = Style(None if digits is None else parse_digits(digits), exact)
    chosen = find_bets(bets, shoe, rules)
    setting = Setting(shoe, rules, Procedure(cut_card, burn), level)
    summary = overview(odds(shoe, chosen, rules=rules).values())
    chapters = [("The game", game_sections(setting))]
    for index, bet in enumerate(chosen):
        chapters.append((bet_name(bet), {}))
        for done, (title, parts) in enumerate(bet_sections(bet, setting), 1):
            chapters[-1][1][title] = parts
            progress(index * len(SECTIONS) + done, len(chosen) * len(SECTIONS))

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or "", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["grid"] = lambda table: grid_of(table, style)
    environment.filters["base64"] = lambda chart: b64encode(chart.image("svg")).decode()
    return environment.get_template("page.html").render(
        names=[bet_name(bet) for bet in chosen],
        facts={"shoe": str(shoe), **assumptions(rules), **dealing(setting.procedure)},
        summary=summary,
        chapters=chapters,
        version=__version__,
        command=command,
    )
