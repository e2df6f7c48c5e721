from fractions import Fraction
from typing import Any

import click

from ..bets.bet import Bet
from ..bets.catalogue import find_bet
from ..errors import BaccaratError, located, note
from ..game.shoe import Shoe
from ..pages.report.session_chart import session_chart
from ..quantities import parse_count
from ..sessions.ladders import PAST_TOP, SYSTEMS, Ladder
from ..sessions.length import USUAL_COUPS
from ..sessions.session import session
from ..sessions.terms import split_stake, stakes_of
from .bet_options import House, house_options
from .chart_option import Drawn, chart_option
from .console import showing_progress
from .log_options import headings_of
from .options import FILE, bundle, choice, given, option, seed_option
from .output_options import Output, output_options
from .shoe_options import sheet, shoe_options


def _system(
    system: str, ladder: str | None, after_win: str, after_loss: str, past_top: str
) -> str | Ladder:
    if ladder is None:
        for flag in given("after_win", "after_loss", "past_top"):
            raise BaccaratError(f"{flag} is for a ladder of your own; add one, like --ladder 1,2,4")
        return system
    if given("system"):
        raise BaccaratError("--system and --ladder each give the betting system; keep one")
    return Ladder(ladder, after_win=after_win, after_loss=after_loss, past_top=past_top)


system_options = bundle(
    "system",
    _system,
    option("--system", default="flat", metavar="NAME", help=f"One of {', '.join(SYSTEMS)}."),
    option("--ladder", metavar="N,N,...", help="Your own system: its multiples of the stake."),
    option(
        "--after-win",
        default="bottom",
        metavar="MOVE",
        help="On your ladder: bottom, stay, up, down, or steps like down-2.",
    ),
    option("--after-loss", default="up", metavar="MOVE", help="Likewise."),
    option("--past-top", default="bottom", type=choice(*PAST_TOP), help="Where such a step leads."),
)


def _stakes(words: tuple[str, ...], house: House, shoe: Shoe) -> dict[Bet, Fraction]:
    with located("--stake"):
        typed = [split_stake(each) for each in words or ["banker"]]
        names = [find_bet(name, house.bets).name for name, _ in typed]
    bets = {bet.name: bet for bet in house.choose(names, shoe)}
    return stakes_of((bets[name], each[1]) for name, each in zip(names, typed, strict=True))


@click.command("session")
@click.argument("bare", metavar="[BET=AMOUNT]...", nargs=-1)
@click.option(
    "--stake",
    "stakes",
    multiple=True,
    metavar="BET=AMOUNT",
    help="Repeatable; all ride on the same coup.  [default: banker=1]",
)
@option(
    "--coups",
    default=USUAL_COUPS,
    metavar="N",
    help="A table deals some 70 an hour. With inf he plays until he stops.",
)
@option("--bankroll", metavar="AMOUNT", help="What he brings.")
@option("--goal", metavar="AMOUNT", help="The profit at which he leaves.")
@system_options
@option("--table-max", metavar="AMOUNT", help="The largest wager.")
@option("--chip", metavar="AMOUNT", help="Round each win down to a multiple of this.")
@option("--ledger", "file", type=FILE, metavar="FILE", help="The wagers that were really made.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=NAME",
    help="The ledger's heading for bet, stake, coups, coup, shoe, table, result or currency.",
)
@option("--rebate", metavar="RATE", help="Paid on the final loss.")
@option("--rolling", metavar="RATE", help="Paid on every stake lost.")
@click.option("--best-quit", is_flag=True, help="With a rebate, find when to leave.")
@option("--observed", metavar="AMOUNT", help="Give the chance of this result or more.")
@option("--simulate", parse=parse_count, metavar="N", help="Also play N sessions from real shoes.")
@seed_option
@chart_option("Draw the distribution, as SVG or PNG.")
@shoe_options()
@house_options
@output_options("distribution", "percentiles")
def command(
    bare: tuple[str, ...],
    stakes: tuple[str, ...],
    file: str | None,
    columns: tuple[str, ...],
    chart: Drawn | None,
    shoe: Shoe,
    house: House,
    output: Output,
    **terms: Any,
) -> None:
    """The chances of money won or lost over many coups.

    Each coup is dealt afresh from the shoe, so coups are independent. The figures are exact up to
    100 coups, unless the session can go too many ways, and past that within a stated bound. He is
    ruined when his bankroll cannot cover the next wager.

    \b
    Examples:
      baccarat-exact session
      baccarat-exact session banker=100 tie=10 --coups 400
      baccarat-exact session --stake player=10 --system martingale --bankroll 500
      baccarat-exact session --stake 'banker=$10,000' --rebate 10% --observed 250k
      baccarat-exact session --ledger examples/ledger.csv
    """
    for word in bare:
        if "=" not in word and split_stake(word)[1] == word:
            raise BaccaratError(f"{word} could be a stake or the coups; say --stake or --coups")
        if word.lower() in SYSTEMS:
            raise BaccaratError(f"{word} is a system; say --system {word}")
    if given("seed") and not given("simulate"):
        note("--seed changes nothing without --simulate")
    if file is None:
        if columns:
            raise BaccaratError("--column is for a --ledger; leave it out")
        terms["stakes"] = _stakes(bare + stakes, house, shoe)
    else:
        from ..files.ledger import read_ledger

        if bare or given("stakes", "coups"):
            raise BaccaratError("--ledger says what was wagered; leave out the stakes and --coups")
        ledger = read_ledger(file, house.bets, columns=headings_of(columns), sheet=sheet())
        bets = house.choose([bet.name for bet in ledger.bets], shoe)
        terms |= {"ledger": ledger._replace(bets=bets), "coups": None}
    with showing_progress("Playing") as progress:
        found = session(shoe=shoe, **terms, rules=house.rules, progress=progress)
    output.write(found)
    if chart:
        chart(session_chart(found))
