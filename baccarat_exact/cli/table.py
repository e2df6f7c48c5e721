import click

from ..analysis.outcomes import USUAL_DECKS, odds_by_decks, outcomes, totals
from ..errors import BaccaratError, note
from ..game.shoe import Shoe
from .bet_options import House, bet_option, house_options
from .options import choice, given
from .output_options import Output, output_options
from .shoe_options import CHANGES, SOURCES, shoes_options


@click.command("table")
@click.argument("kind", type=choice("outcomes", "totals", "decks", "tableau"))
@shoes_options()
@bet_option
@house_options
@output_options()
def command(
    kind: str, shoes: list[Shoe], names: tuple[str, ...], house: House, output: Output
) -> None:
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
    shoe = shoes[0]
    if kind == "decks":
        if flags := given(*SOURCES[1:], *CHANGES):
            raise BaccaratError(f"this table compares full shoes; leave out {flags[0]}")
        asked = [each.size if each.infinite else each.size // 52 for each in shoes]
        decks = asked if given("decks") else USUAL_DECKS
        output.write(odds_by_decks(decks, house.choose(names, shoe), rules=house.rules))
        return
    if len(shoes) > 1:
        raise BaccaratError("this table is for one shoe; give one number of --decks")
    idle = ["names", "bet_file", "commission", "tie_pays", "pays"]
    for flag in given(*idle, *(SOURCES + CHANGES if kind == "tableau" else ())):
        note(f"{flag} changes nothing in this table")
    if kind == "outcomes":
        output.write(outcomes(shoe, rules=house.rules))
    elif kind == "totals":
        output.write(totals(shoe, rules=house.rules))
    else:
        output.write(house.rules)
