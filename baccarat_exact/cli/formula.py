import click

from ..analysis.formula import SYMBOLS, Formulas, formula
from .bet_options import House, bet_options, line_option
from .console import showing_progress
from .options import choice, option
from .output_options import Output, output_options


@click.command("formula")
@bet_options
@option("--symbol", type=choice(*SYMBOLS), help="Leave the commission as c, or a payout as x.")
@line_option
@output_options()
def command(house: House, symbol: str | None, line: int | None, output: Output) -> None:
    """Give each bet's expected value as a formula in the number of decks, d.

    The formula's limit for an infinite shoe is also shown.

    \b
    Examples:
      baccarat-exact formula player-pair
      baccarat-exact formula banker --symbol commission --format latex
    """
    found = Formulas()
    for bet in house.choose():
        with showing_progress(bet.name[:20]) as progress:
            found.append(
                formula(bet, symbol=symbol, line=line, rules=house.rules, progress=progress)
            )
    output.write(found)
