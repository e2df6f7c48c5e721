"""The options that say which bets, at what payouts and under which rules."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import click

from ..analysis.dead_lines import dead_lines
from ..bets.bet import Bet, lacks_meter
from ..bets.catalogue import BUILT_IN, MAIN_BETS, find_bet, find_bets, on_offer
from ..bets.repricing import Prize, prizes_of, repriced, split_prize
from ..errors import BaccaratError, note
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe
from ..quantities import parse_commission, parse_count, parse_meter
from .options import FILE, bundle, option


class House(NamedTuple):
    """The bets on offer, the changes to their payouts, and the drawing rules."""

    bets: Mapping[str, Bet]
    own: list[str]
    """The names of the bets from the user's files."""
    rules: Rules
    prizes: list[Prize]
    commission: Fraction | None
    meter: Fraction | None

    def choose(
        self, names: Iterable[str], shoe: Shoe | None = None, needs_meter: bool = True
    ) -> list[Bet]:
        """The named bets; without names, the user's own or else the main three."""
        chosen = find_bets(list(names) or self.own or MAIN_BETS, shoe, self.rules, self.bets)
        chosen = repriced(chosen, self.prizes, self.commission, self.meter)
        if needs_meter and any(map(lacks_meter, chosen)):
            return chosen  # The command will refuse them, which should not wait for a count.
        for bet in chosen:
            if bet.name in self.own:
                self._note_dead_lines(bet, shoe)
        return chosen

    def choose_one(
        self, name: str | None, shoe: Shoe | None = None, needs_meter: bool = True
    ) -> Bet:
        if (name is None and len(self.own) != 1) or (name or "").lower() == "all":
            example = self.own[0] if self.own else "dragon-7"
            raise BaccaratError(
                f"name one bet, such as {example}; 'baccarat-exact bets' lists them"
            )
        names = [] if name is None else [find_bet(name, self.bets).name]
        return self.choose(names, shoe, needs_meter)[0]

    def _note_dead_lines(self, bet: Bet, shoe: Shoe | None) -> None:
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
    if re.fullmatch(r"\d+(,\d+|-(?!1$)\d+)", tie_pays or ""):
        note("--tie-pays is one payout; for several, use 'compare --vary tie-pays=8,9'")
    prizes = prizes_of(map(split_prize, pays), tie_pays, bets)
    return House(bets, list(own), _rules(rules), prizes, commission, meter)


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

rules_option = bundle("rules", _rules, _rules_file)
bet_file_option = bundle("house", _house, _bet_file)
house_options = bundle(
    "house",
    _house,
    _bet_file,
    _rules_file,
    option(
        "--commission",
        parse=parse_commission,
        metavar="RATE",
        help="On Banker's wins.  [default: 5%]",
    ),
    option("--tie-pays", metavar="PAYOUT", help='Such as 9 or "10 for 1".  [default: 8]'),
    click.option(
        "--pays", multiple=True, metavar="BET[:LINE]=X", help="Another payout for any bet."
    ),
    option("--meter", parse=parse_meter, metavar="X", help="A progressive's jackpot, in stakes."),
)
bet_option = click.option(
    "--bet",
    "names",
    multiple=True,
    metavar="NAME",
    shell_complete=complete_bet,
    help="Repeatable, or all.  [default: banker, player, tie, or the bet file's own]",
)
given_option = option(
    "--given", metavar="CONDITION", help="Count only the coups that meet this condition."
)
bet_argument = click.argument("name", metavar="BET", required=False, shell_complete=complete_bet)
bet_arguments = click.argument("names", metavar="BET...", nargs=-1, shell_complete=complete_bet)
line_option = option(
    "--line", parse=parse_count, metavar="N", help="Which line, from 1, if the bet has several."
)
