import re
import shlex

import click

from ..bets.bet import Bet
from ..comparing.compare import BaseCase, PayoutChanges, compare_cases
from ..comparing.varied import Varied, parse_vary, varied_decks
from ..errors import BaccaratError, located, quoted
from ..game.shoe import Shoe
from .bet_options import House, bet_options, house_options
from .console import showing_progress
from .options import given
from .output_options import Output, fields_option, output_options
from .shoe_options import SOURCES, Recipe, recipe_options, tens


@click.command("compare")
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=VALUES",
    help="What to vary: decks, commission, tie-pays, meter, pays:BET[:LINE] or a card's count. "
    "Give it twice for every pair of values.",
)
@click.option(
    "--case",
    "cases",
    multiple=True,
    metavar='"LABEL: OPTIONS"',
    help="A named case, with its own options for the shoe, payouts or rules. Repeat it for more.",
)
@recipe_options(several=True)
@bet_options
@fields_option
@output_options("cases", "crossings", chart=True)
def command(
    vary: tuple[str, ...],
    cases: tuple[str, ...],
    recipe: Recipe,
    house: House,
    fields: list[str] | None,
    output: Output,
) -> None:
    """Compare shoes, payouts and rules side by side, with a row for each case.

    In --vary, VALUES is a list of values or ranges, such as 1..8,inf or 32..0 or 0%..5%:0.5%. The
    table shows the house edge, unless --fields selects other fields of the 'odds' command. --chart
    draws the first field.

    \b
    Examples:
      baccarat-exact compare --vary decks=1..8,inf
      baccarat-exact compare --case "Normal:" --case "Spanish: --remove T=32"
      baccarat-exact compare banker player --vary 5=32..0 --chart fives.png
      baccarat-exact compare --vary commission=0%..6%:1% --show crossings
      baccarat-exact compare tie --vary decks=1,8 --vary tie-pays=8,9
    """
    varied = parse_vary(vary, house.bets)
    _refuse_fixed_shoe(varied)
    if len(recipe.starts) > 1:
        varied.insert(0, varied_decks(str(shoe.decks) for shoe in recipe.starts))
        recipe = recipe._replace(starts=recipe.starts[:1])
    bases = {} if cases else {"": _base_case(recipe, house, tens())}
    for case in cases:
        with located(f"--case {quoted(case)}"):
            if not (parts := re.fullmatch(r"(?s)(?!--)(.+?):\s*(-.*|)", case[:10_000].strip())):
                raise BaccaratError('give a label, a colon and options, as in "Six: --decks 6"')
            label, options = parts[1].strip(), parts[2]
            if label in bases:
                raise BaccaratError("another case has that label; give each its own")
            bases[label] = _named_case(options, recipe, house, varied)
    with showing_progress("Comparing") as progress:
        found = compare_cases(bases, varied, progress)
    output.write(found, fields, chart_show=fields[0] if fields else None)


def _base_case(recipe: Recipe, house: House, tens: str | None) -> BaseCase:
    def choose(shoe: Shoe, changes: PayoutChanges) -> list[Bet]:
        return house._replace(**changes._asdict()).choose(shoe)

    changes = PayoutChanges(house.new_payouts, house.commission, house.meter)
    return BaseCase(recipe.shoe, choose, changes, house.rules, tens)


def _refuse_fixed_shoe(varied: list[Varied]) -> None:
    if (flags := given(*SOURCES)) and any(each.name == "decks" for each in varied):
        raise BaccaratError(f"{flags[0]} fixes what --vary decks changes; keep one")


@click.command(add_help_option=False)
@recipe_options()
@house_options
def _case(recipe: Recipe, house: House) -> tuple[Recipe, House]:
    return recipe, house


def _named_case(options: str, recipe: Recipe, house: House, varied: list[Varied]) -> BaseCase:
    """Return the shoe, bets and rules for one --case, whose `options` are like "--decks 6".

    The case's options override the options given to `compare` itself. The exceptions are changes to
    cards and payouts, such as --remove and --pays, where both sets of changes apply.
    """
    command_context, context = click.get_current_context(), _parse_case(options)
    shared, own = command_context.params, context.params
    if own["tens"] not in (None, shared["tens"]):
        # The case's --tens also says what T means in the command's own options.
        values = {name: shared[name] for name in own} | {"tens": own["tens"]}
        recipe, _ = command_context.invoke(_case.callback or _case, **values)
        recipe = recipe._replace(starts=recipe.starts[:1])
    own["bet_file"] = shared["bet_file"] + own["bet_file"]
    own["columns"] = own["columns"] or shared["columns"]
    for name in ("tens", "sheet", "hidden_rows", "rules", "commission", "meter"):
        own[name] = shared[name] if own[name] is None else own[name]
    with context:
        own_recipe, own_house = _case.invoke(context)
        _refuse_fixed_shoe(varied)
        starts = own_recipe.starts if given(*SOURCES) else recipe.starts
    house = own_house._replace(
        names=house.names, new_payouts=house.new_payouts + own_house.new_payouts
    )
    return _base_case(Recipe(starts, recipe.changes + own_recipe.changes), house, own["tens"])


def _parse_case(options: str) -> click.Context:
    words = shlex.shlex(options, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""  # as in C:\shoes
    try:
        return _case.make_context("--case", list(words), click.get_current_context())
    except (ValueError, click.UsageError) as error:
        if isinstance(error, BaccaratError):
            raise
        reason = error.format_message() if isinstance(error, click.UsageError) else error
        raise BaccaratError(
            f"{str(reason).rstrip('.')}; a case takes the options for the shoe, payouts and rules, "
            "with quotes around a value that has spaces"
        ) from None
