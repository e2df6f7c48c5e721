import click

from ..analysis.outcomes import DEFAULT_DECKS, odds_by_decks, outcomes, totals
from ..bets.house_rules import rules_definition
from ..errors import BaccaratError, note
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
    """Print one of the standard tables.

    \b
    outcomes  the combinations in which Banker wins, Player wins, or they tie
    totals    the 10 x 10 final totals, which --chart can draw
    decks     each bet's house edge by the number of decks, or for --decks 1,6,8
    tableau   the drawing rules; as a .toml file, they can be edited for --rules

    \b
    Examples:
      baccarat-exact table outcomes --decks 6
      baccarat-exact table decks --format latex
      baccarat-exact table tableau -o rules.toml
    """
    if kind is None:
        click.echo(click.get_current_context().get_help().partition("\nOptions:")[0].rstrip())
        return
    shoes = recipe.shoes()
    if kind == "decks":
        if flags := given(*SOURCES[1:], *CHANGES):
            raise BaccaratError(f"this table compares full shoes; leave out {flags[0]}")
        decks = [shoe.decks or 0 for shoe in shoes] if given("decks") else DEFAULT_DECKS
        output.write(odds_by_decks(decks, house.choose(shoes[0]), rules=house.rules))
        return
    idle = ["bet_names", "bet_file", "commission", "tie_pays", "pays"]
    for flag in given(*idle, *(SOURCES + CHANGES if kind == "tableau" else ())):
        note(f"{flag} changes nothing in this table")
    if kind == "tableau":
        if output.format == "toml":
            output.write_toml(rules_definition(house.rules))
        else:
            output.write(house.rules)
        return
    find = outcomes if kind == "outcomes" else totals
    found = {shoe.name: find(shoe, rules=house.rules) for shoe in shoes}
    output.write(Named(found) if len(found) > 1 else found.popitem()[1])
