import re
import shlex
from functools import partial

import click

from ..comparing.compare import Start, as_varied, compared
from ..comparing.varied import Varied
from ..errors import BaccaratError, located, note, quoted
from .bet_options import House, bet_option, complete_bet, house_options
from .chart_option import Drawn, chart_option
from .console import showing_progress
from .options import given
from .output_options import Output, fields_option, output_options
from .shoe_options import CHANGES, SOURCES, Recipe, recipe_options, tens

_SET_BY = {"decks": SOURCES, "commission": ["commission"], "meter": ["meter"]}


@click.command("compare")
@click.argument("listed", metavar="[BET]...", nargs=-1, shell_complete=complete_bet)
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=VALUES",
    help="decks, commission, tie-pays, meter, pays:BET[:LINE] or a card. Twice gives every pair.",
)
@click.option(
    "--case",
    "cases",
    multiple=True,
    metavar='"LABEL: OPTIONS"',
    help="Repeatable. A named case, with shoe, payout or rules options of its own.",
)
@recipe_options()
@bet_option
@house_options
@fields_option
@chart_option("Draw the first field, as SVG or PNG.")
@output_options("cases", "crossings")
def command(
    listed: tuple[str, ...],
    vary: tuple[str, ...],
    cases: tuple[str, ...],
    recipe: Recipe,
    names: tuple[str, ...],
    house: House,
    fields: list[str] | None,
    chart: Drawn | None,
    output: Output,
) -> None:
    """Shoes, payouts and rules side by side, with a row for each case.

    VALUES are a list and ranges, such as 1..8,inf or 32..0 or 0%..5%:0.5%. A card's values are its
    count in the shoe. The figure is the house edge, unless --fields chooses others of 'odds'.

    \b
    Examples:
      baccarat-exact compare --vary decks=1..8,inf
      baccarat-exact compare --case "Normal:" --case "Spanish: --remove T=32"
      baccarat-exact compare banker player --vary 5=32..0 --chart fives.png
      baccarat-exact compare --vary commission=0%..6%:1% --show crossings
      baccarat-exact compare tie --vary decks=1,8 --vary tie-pays=8,9
    """
    varied, bets = as_varied(vary, house.bets), [*listed, *names]
    _refuse_fixed(varied, house)
    starts = {} if cases else {"": _start(recipe, house, bets)}
    for case in cases:
        with located(f"--case {quoted(case)}"):
            if not (parts := re.fullmatch(r"(?s)(?!--)(.+?):\s*(-.*|)", case[:10_000].strip())):
                raise BaccaratError('give a label, a colon and options, as in "Six: --decks 6"')
            label, options = parts[1].strip(), parts[2]
            if label in starts:
                raise BaccaratError("another case has that label; give each its own")
            starts[label] = _start(*_changed(options, recipe, house, varied), bets)
    with showing_progress("Comparing") as progress:
        found = compared(starts, varied, tens(), progress)
    if chart:
        from ..pages.comparison_chart import comparison_chart

        chart(comparison_chart(found, *(fields or [])[:1]))
    output.write(found, fields)


def _start(recipe: Recipe, house: House, bets: list[str]) -> Start:
    return Start(recipe.shoe, partial(house.choose, bets, needs_meter=False), house.rules)


def _refuse_fixed(varied: list[Varied], house: House) -> None:
    for each in varied:
        for flag in given(*CHANGES) if each.card else ():
            note(f"--vary sets the count of {each.card} last, whatever {flag} did to it")
        fixed = given(*_SET_BY.get(each.name, ()))
        if fixed or each.line in [(prize.bet, prize.line) for prize in house.prizes]:
            flag = fixed[0] if fixed else "a payout option"
            raise BaccaratError(f"{flag} fixes what --vary {each.name} changes; keep one")


@click.command(add_help_option=False)
@recipe_options()
@house_options
def _case(recipe: Recipe, house: House) -> tuple[Recipe, House]:
    return recipe, house


def _changed(
    options: str, recipe: Recipe, house: House, varied: list[Varied]
) -> tuple[Recipe, House]:
    """A case's cards come and go after the command's. Its other options take their place."""
    words = shlex.shlex(options, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""  # as in C:\shoes
    try:
        context = _case.make_context("--case", list(words), click.get_current_context())
    except (ValueError, click.UsageError) as error:
        reason = error.format_message() if isinstance(error, click.UsageError) else error
        raise BaccaratError(
            f"{str(reason).rstrip('.')}; a case takes the options for the shoe, payouts and rules, "
            "with quotes around a value that has spaces"
        ) from None
    ours, theirs = context.params, click.get_current_context().params
    ours["bet_file"] = theirs["bet_file"] + ours["bet_file"]
    for name in ("tens", "rules", "commission", "meter"):
        ours[name] = theirs[name] if ours[name] is None else ours[name]
    with context:
        own_recipe, own_house = _case.invoke(context)
        _refuse_fixed(varied, own_house)
        starts = own_recipe.starts if given(*SOURCES) else recipe.starts
    house = own_house._replace(prizes=house.prizes + own_house.prizes)
    return Recipe(starts, recipe.changes + own_recipe.changes), house
