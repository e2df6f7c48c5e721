import click

from ..analysis.outcomes import USUAL_DECKS, odds_by_decks, outcomes, totals
from ..errors import BaccaratError, note
from ..game.shoe import decks_in
from ..output.named import Named
from .bet_options import House, bet_options
from .options import choice, given
from .output_options import Output, output_options
from .shoe_options import CHANGES, SOURCES, Recipe, recipe_options


@click.command("table")
@click.argument("kind", type=choice("outcomes", "totals", "decks", "tableau"), required=False)
@recipe_options(several=True)
@bet_options
@output_options(chart=True, toml=True)
def command(kind: str | None, recipe: Recipe, house: House, output: Output) -> None:
    """One of the standard tables.

    \b
    outcomes  combinations that Banker wins, Player wins and tie
    totals    the 10 x 10 final totals
    decks     each bet's house edge by the number of decks, or for --decks 1,6,8
    tableau   the drawing rules

    \b
    Examples:
      baccarat-exact table outcomes --decks 6
      baccarat-exact table decks --format latex
    """
    if kind is None:
        click.echo(click.get_current_context().get_help().partition("\nOptions:")[0].rstrip())
        return
    shoes = recipe.shoes()
    if kind == "decks":
        if flags := given(*SOURCES[1:], *CHANGES):
            raise BaccaratError(f"this table compares full shoes; leave out {flags[0]}")
        decks = list(map(decks_in, shoes)) if given("decks") else USUAL_DECKS
        output.write(odds_by_decks(decks, house.choose(shoes[0]), rules=house.rules))
        return
    idle = ["bet_names", "bet_file", "commission", "tie_pays", "pays"]
    for flag in given(*idle, *(SOURCES + CHANGES if kind == "tableau" else ())):
        note(f"{flag} changes nothing in this table")
    if kind == "tableau":
        output.write(house.rules)
        return
    find = outcomes if kind == "outcomes" else totals
    found = {str(shoe).partition(" (")[0]: find(shoe, rules=house.rules) for shoe in shoes}
    output.write(Named(found) if len(found) > 1 else found.popitem()[1])
