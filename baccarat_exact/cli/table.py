import click

from ..analysis.outcomes import USUAL_DECKS, odds_by_decks, outcomes, totals
from ..errors import BaccaratError, note
from ..game.shoe import Shoe
from .bet_options import House, bet_option, house_options
from .options import choice, given
from .output_options import Output, output_options
from .shoe_options import CHANGES, SOURCES, shoe_options


@click.command("table")
@click.argument("kind", type=choice("outcomes", "totals", "decks", "tableau"))
@shoe_options()
@bet_option
@house_options
@output_options()
def command(kind: str, shoe: Shoe, names: tuple[str, ...], house: House, output: Output) -> None:
    """One of the standard tables.

    \b
    outcomes  combinations that Banker wins, Player wins and tie
    totals    the 10 x 10 final totals
    decks     each bet's house edge by the number of decks, or for --decks alone
    tableau   the drawing rules

    \b
    Examples:
      baccarat-exact table outcomes --decks 6
      baccarat-exact table decks --format latex
    """
    if kind == "decks":
        if flags := given(*SOURCES[1:], *CHANGES):
            raise BaccaratError(f"this table compares full shoes; leave out {flags[0]}")
        decks = [shoe.size if shoe.infinite else shoe.size // 52] if given("decks") else USUAL_DECKS
        output.write(odds_by_decks(decks, house.choose(names, shoe), rules=house.rules))
        return
    idle = ["names", "bet_file", "commission", "tie_pays", "pays"]
    for flag in given(*idle, *(SOURCES + CHANGES if kind == "tableau" else ())):
        note(f"{flag} changes nothing in this table")
    if kind == "outcomes":
        output.write(outcomes(shoe, rules=house.rules))
    elif kind == "totals":
        output.write(totals(shoe, rules=house.rules))
    else:
        output.write(house.rules)
