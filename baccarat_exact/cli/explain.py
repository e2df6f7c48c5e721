import click

from ..analysis.explain import TABLES, explain
from ..game.rules import Rules
from ..game.shoe import Shoe
from .bet_options import rules_option
from .output_options import Output, output_options
from .shoe_options import shoe_options


@click.command("explain")
@shoe_options()
@rules_option
@output_options(*TABLES, chart=True)
def command(shoe: Shoe, rules: Rules, output: Output) -> None:
    """Show why Banker wins more often than Player, one drawing rule at a time.

    --show chooses one of three tables, and --chart draws the tableau shaded by each rule's gain.

    \b
    lead     Banker's gain where his rules differ from Player's (the default)
    choices  drawing against standing, in all 88 of Banker's positions
    deals    every distinct coup of a small shoe, to check by hand

    \b
    Examples:
      baccarat-exact explain
      baccarat-exact explain --show choices --decks 1
      baccarat-exact explain --show deals --counts T=3,5=3
    """
    output.write(explain(shoe, rules=rules))
