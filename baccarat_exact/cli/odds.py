from functools import partial

import click

from ..analysis.odds import OddsByShoe, odds
from ..game.rules import Hands
from .bet_options import House, bet_options, by_option, given_option
from .output_options import Output, fields_option, output_options
from .shoe_options import Recipe, mid_coup_options, recipe_options


@click.command("odds")
@recipe_options(several=True)
@bet_options
@mid_coup_options
@given_option
@by_option
@fields_option
@output_options()
def command(
    recipe: Recipe,
    house: House,
    shown: Hands,
    given: str | None,
    by: str | None,
    fields: list[str] | None,
    output: Output,
) -> None:
    """Give each bet's chances, expected value and house edge, for a stake of 1.

    The table shows the main figures. Use --fields to select from win, push, lose, house_edge,
    house_edge_resolved (pushes left out), variance, sd, fair_pays, fair_commission and rtp (return
    to player). CSV, JSON and xlsx include every field by default.

    \b
    Examples:
      baccarat-exact odds
      baccarat-exact odds banker dragon-7 --fields rtp,sd
      baccarat-exact odds --decks 1,6,8
      baccarat-exact odds --decks 6 --remove "5 5 K" --tie-pays 9
      baccarat-exact odds --player "4 K" --banker 3
      baccarat-exact odds banker --by player.opening,banker.opening
      baccarat-exact odds all -o odds.xlsx
    """
    shoes = recipe.shoes() if by is None else [recipe.shoe()]
    bets, (player, banker) = house.choose(shoes[0]), shown
    odds_on = partial(odds, bets=bets, rules=house.rules, player=player, banker=banker, given=given)
    found = OddsByShoe(map(odds_on, shoes)) if by is None else odds_on(shoes[0], by=by)
    output.write(found, fields)
