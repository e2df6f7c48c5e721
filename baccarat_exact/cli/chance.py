from collections.abc import Callable

import click

from ..analysis.chance import chance
from ..bets.conditions import check_tens
from ..game.rules import Hands, Rules
from ..game.shoe import Shoe
from ..output.result import Result
from .bet_options import by_option, given_option, rules_option
from .output_options import Output, output_options
from .shoe_options import mid_coup_options, shoe_options, tens


@click.command("chance")
@click.argument("condition", required=False)
@given_option
@by_option
@shoe_options()
@rules_option
@mid_coup_options
@output_options()
def command(
    condition: str | None,
    given: str | None,
    by: str | None,
    shoe: Shoe,
    rules: Rules,
    shown: Hands,
    output: Output,
) -> None:
    """Give the probability that a coup meets CONDITION, and the number of such combinations.

    --by gives the probability separately for each value of a quantity, such as margin or
    player.opening. With --by and no CONDITION, the result is the distribution of that quantity.

    Conditions and quantities use the terms below, in which banker can replace player. Join
    conditions with "and", "or" and "not". Without a hand, most(suit) covers all the cards of the
    coup, and opening.most(suit) covers the first four cards. The same applies to straight, count
    and sets.

    \b
    tie, player.wins, player.natural    the result
    player.opening, player.total        the two-card total; the final total
    player.size, margin                 number of cards; gap between totals
    player.pair, player.suited          the first two cards share a rank; a suit
    player.cards[0].rank == "K"         or < "K"; also .value, .suit and .color
    player.most(suit) == 3              a flush: three cards of one suit
    player.straight == 3                three ranks in a row, ace high or low
    player.count(card.value == 0)       how many cards pass a test
    player.sets(rank, 2)                how many ranks come at least twice

    \b
    Examples:
      baccarat-exact chance "player.natural and banker.natural"
      baccarat-exact chance "banker.wins and margin == 1" --given "player.size == 3"
      baccarat-exact chance "banker.size == 3" --player "4 K" --banker 3
      baccarat-exact chance --by player.opening
      baccarat-exact chance banker.wins --by player.opening,banker.opening
    """
    if condition:
        check_tens(condition, tens())
    player, banker = shown
    # No one overload of `chance` takes both an optional condition and an optional `by`.
    find: Callable[..., Result] = chance
    output.write(
        find(condition, shoe, given=given, by=by, rules=rules, player=player, banker=banker)
    )
