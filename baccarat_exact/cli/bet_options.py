"""This module defines the options that select bets, payouts and drawing rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import click

from ..bets.bet import Bet, lacks_meter
from ..bets.catalogue import BUILT_IN, MAIN_BETS, find_bets, on_offer
from ..bets.conditions import check_tens
from ..bets.repricing import NewPayout, parse_new_payouts, repriced
from ..errors import BaccaratError, located, note
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe
from ..quantities import parse_commission, parse_count, parse_meter
from .options import FILE, option, option_group


class House(NamedTuple):
    """This holds the bets, payouts and drawing rules specified on the command line."""

    bets: Mapping[str, Bet]
    """These are all the bets on offer: the built-in ones, and those in the user's files."""
    names_in_files: list[str]
    rules: Rules
    new_payouts: list[NewPayout]
    commission: Fraction | None
    meter: Fraction | None
    names: Sequence[str] = ()
    """These are the bets that the user named, as arguments or with --bet."""

    def choose(
        self,
        shoe: Shoe | None = None,
        *,
        needs_meter: bool = True,
        default: Sequence[str] = MAIN_BETS,
    ) -> list[Bet]:
        """Return the bets named on the command line.

        If no bet was named, return the bets from --bet-file, or failing that the `default` bets.
        """
        names = self.names or self.names_in_files or default
        if not names:
            raise BaccaratError("name a bet, such as dragon-7; 'baccarat-exact bets' lists them")
        chosen = find_bets(names, shoe, self.rules, self.bets)
        chosen = repriced(chosen, self.new_payouts, self.commission, self.meter)
        if needs_meter and any(map(lacks_meter, chosen)):
            return chosen  # The command will refuse them, which should not wait for a count.
        for bet in chosen:
            if bet.name in self.names_in_files:
                self._note_dead_lines(bet, shoe)
        return chosen

    def choose_one(self, shoe: Shoe, *, needs_meter: bool = True) -> Bet:
        """Return the bet that the user named or put in a bet file. Several bets are an error."""
        named = find_bets(self.names or self.names_in_files, among=self.bets)
        if len(named) > 1:
            raise BaccaratError(f"this command takes one bet; name one, such as {named[0].name}")
        return self.choose(shoe, needs_meter=needs_meter, default=())[0]

    def _note_dead_lines(self, bet: Bet, shoe: Shoe | None) -> None:
        from ..analysis.paytable import dead_lines

        with suppress(BaccaratError):  # The command will say why it cannot count the bet.
            for number in dead_lines(bet, shoe, rules=self.rules):
                note(
                    f"bet {bet.name!r}, line {number} can never be paid; "
                    "its condition is impossible, or an earlier line takes all its coups"
                )


def _house(
    bet_file: tuple[str, ...],
    rules: str | None = None,
    commission: Fraction | None = None,
    tie_pays: str | None = None,
    pays: tuple[str, ...] = (),
    meter: Fraction | None = None,
    bet_arguments: tuple[str, ...] = (),
    bet_names: tuple[str, ...] = (),
) -> House:
    own: dict[str, Bet] = {}
    sources: dict[str, str] = {}
    if bet_file:
        from ..files.definitions import read_bets
    for file in dict.fromkeys(bet_file):
        for name, bet in read_bets(file).items():
            if name in own:
                raise BaccaratError(f"{sources[name]} and {file} both define {name!r}; rename one")
            if BUILT_IN.get(name, bet) != bet:
                note(f"{name} from {file} takes the place of the built-in bet")
            own[name], sources[name] = bet, file
    bets = on_offer(own.values())
    new_payouts = parse_new_payouts(pays, tie_pays, bets)
    return House(
        bets, list(own), _rules(rules), new_payouts, commission, meter, bet_arguments + bet_names
    )


def _rules(rules: str | None) -> Rules:
    if rules is None:
        return PUNTO_BANCO
    from ..files.definitions import read_rules

    return read_rules(rules)


def complete_bet(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [name for name in BUILT_IN if name.startswith(start)]


_bet_file = click.option(
    "--bet-file", multiple=True, type=FILE, metavar="FILE", help="A TOML file of your own bets."
)
_rules_file = option(
    "--rules", type=FILE, metavar="FILE", help="A TOML file of other drawing rules."
)

_payout_options = [
    option(
        "--commission",
        parse=parse_commission,
        metavar="RATE",
        help="The house's share of a Banker win.  [default: 5%]",
    ),
    option(
        "--tie-pays", metavar="PAYOUT", help='What Tie pays, like 9 or "10 for 1".  [default: 8]'
    ),
    click.option(
        "--pays",
        multiple=True,
        metavar="BET[:LINE]=X",
        help="Change what a bet pays, like dragon-7=35, or one line of it, like lucky-6:1=23.",
    ),
    option(
        "--meter",
        parse=parse_meter,
        metavar="X",
        help="The size of a progressive jackpot, as a multiple of the stake.",
    ),
]
_name_options = [
    click.argument("bet_arguments", metavar="[BET]...", nargs=-1, shell_complete=complete_bet),
    click.option(
        "--bet",
        "bet_names",
        multiple=True,
        metavar="NAME",
        shell_complete=complete_bet,
        help="Another way to name a bet. With no name, the bets of --bet-file are used.",
    ),
]

rules_option = option_group("rules", _rules, _rules_file)
house_options = option_group("house", _house, _bet_file, _rules_file, *_payout_options)
bet_options = option_group(
    "house", _house, *_name_options, _bet_file, _rules_file, *_payout_options
)


def _checked_condition(**values: str | None) -> str | None:
    """Return the expression given to --given or --by, after checking it against --tens.

    In an expression, "T" always means the rank ten. Using "T" with --tens value raises an error.
    """
    ((name, text),) = values.items()
    if text:
        with located(f"--{name}"):
            check_tens(text, click.get_current_context().params.get("tens"))
    return text


given_option = option_group(
    "given",
    _checked_condition,
    option(
        "--given",
        metavar="CONDITION",
        help="Count only the coups that meet a condition, like 'not tie'.",
    ),
)
by_option = option_group(
    "by",
    _checked_condition,
    option(
        "--by",
        metavar="X[,Y]",
        help="Give a row for each value of a quantity, like margin. Two quantities make a grid.",
    ),
)
line_option = option(
    "--line",
    parse=parse_count,
    metavar="N",
    help="Which line of the bet's paytable, counting from 1.",
)
