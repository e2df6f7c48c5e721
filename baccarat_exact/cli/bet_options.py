"""The options that say which bets, at what payouts and under which rules."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import click

from ..bets.bet import Bet, is_taxed, line_index
from ..bets.catalogue import MAIN_BETS, catalogue, find_bet
from ..bets.ways import count_ways, why_not
from ..errors import BaccaratError, located, note, quoted
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import Shoe
from ..quantities import parse_commission, parse_count, parse_payout
from .options import FILE, bundle, option


class House(NamedTuple):
    """The bets on offer, at their payouts, and the drawing rules."""

    bets: dict[str, Bet]
    own: list[str]
    """The names of the bets from the user's files."""
    rules: Rules
    repriced: set[str]
    has_commission: bool

    def choose(self, names: Iterable[str], shoe: Shoe | None = None) -> list[Bet]:
        """The named bets; without names, the user's own or else the main three."""
        chosen: dict[str, Bet] = {}
        # A comma parts names, unless it belongs to one.
        listed = [
            each
            for name in names
            for each in ([name] if name.lower() in self.bets else name.split(","))
        ]
        for name in listed or self.own or MAIN_BETS:
            found = self._all(shoe) if name.lower() == "all" else [find_bet(name, self.bets)]
            chosen |= {bet.name: bet for bet in found}
        for name in sorted(self.repriced - chosen.keys()):
            note(f"the payout for {name} changes nothing, as that bet is not among those chosen")
        if self.has_commission and not any(
            is_taxed(line) for bet in chosen.values() for line in bet.lines
        ):
            note("--commission changes nothing, as no chosen bet pays one")
        for bet in chosen.values():
            if bet.name in self.own:
                with suppress(BaccaratError):  # The command will say why it cannot count the bet.
                    self._warn_of_dead_lines(bet, shoe)
        return list(chosen.values())

    def choose_one(self, name: str | None, shoe: Shoe | None = None) -> Bet:
        if (name is None and len(self.own) != 1) or (name or "").lower() == "all":
            example = self.own[0] if self.own else "dragon-7"
            raise BaccaratError(
                f"name one bet, such as {example}; 'baccarat-exact bets' lists them"
            )
        return self.choose([find_bet(name, self.bets).name] if name is not None else [], shoe)[0]

    def _all(self, shoe: Shoe | None) -> list[Bet]:
        bets = list(self.bets.values())
        left_out = [bet for bet in bets if shoe and why_not(bet, shoe, self.rules)]
        if left_out:
            names = ", ".join(bet.name for bet in left_out)
            note(f"left out, as they need ranks or suits that the input does not give: {names}")
        return [bet for bet in bets if bet not in left_out]

    def _warn_of_dead_lines(self, bet: Bet, shoe: Shoe | None) -> None:
        # The shoe in hand is counted anyway, and a line that it pays needs no second look.
        if shoe and all(count_ways(bet, shoe, self.rules).lines[:-1]):
            return
        ways = count_ways(bet, Shoe.of_decks("inf"), self.rules).lines
        for number, count in enumerate(ways[:-1], 1):
            if not count:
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
) -> House:
    bets = catalogue()
    own: dict[str, str] = {}
    if bet_file or rules is not None:
        from ..files.definitions import read_bets, read_rules
    for file in dict.fromkeys(bet_file):
        for name, bet in read_bets(file).items():
            if name in own:
                raise BaccaratError(f"{own[name]} and {file} both define {name!r}; rename one")
            if name in bets and bets[name] != bet:
                note(f"{name} from {file} takes the place of the built-in bet")
            bets[name], own[name] = bet, file
    if commission is not None:
        bets = {name: bet.with_commission(commission) for name, bet in bets.items()}
    settings = [("--pays", each) for each in pays]
    if tie_pays is not None:
        settings.append(("--tie-pays", f"tie={tie_pays}"))
    repriced = _reprice(bets, settings)
    drawing = PUNTO_BANCO if rules is None else read_rules(rules)
    return House(bets, list(own), drawing, repriced, commission is not None)


def _reprice(bets: dict[str, Bet], settings: list[tuple[str, str]]) -> set[str]:
    original = dict(bets)
    payouts: dict[tuple[str, int], Fraction] = {}
    for flag, setting in settings:
        with located(flag):
            match = re.fullmatch(r"(.+?)(?::\s*(\d{1,9}))?\s*=(.*)", setting[:1000])
            if not match:
                raise BaccaratError(
                    f"cannot read {quoted(setting)}; write it like tie=9 or lucky-6:1=23"
                )
            bet, payout = find_bet(match[1], original), parse_payout(match[3])
            how = f"as in --pays {bet.name}:1={match[3]}"
            line = line_index(bet, int(match[2]) if match[2] else None, how) + 1
            if payouts.setdefault((bet.name, line), payout) != payout:
                raise BaccaratError(f"{bet.name} is given two payouts; keep one")
            bets[bet.name] = bets[bet.name].paying(match[3], line)
    return {name for name, _ in payouts}


def _complete_bet(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [name for name in catalogue() if name.startswith(start)]


_bet_file = click.option(
    "--bet-file", multiple=True, type=FILE, metavar="FILE", help="A TOML file of your own bets."
)

bet_file_option = bundle("house", _house, _bet_file)
house_options = bundle(
    "house",
    _house,
    _bet_file,
    option("--rules", type=FILE, metavar="FILE", help="A TOML file of other drawing rules."),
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
)
bet_option = click.option(
    "--bet",
    "names",
    multiple=True,
    metavar="NAME",
    shell_complete=_complete_bet,
    help="Repeatable, or all.  [default: banker, player, tie, or the bet file's own]",
)
bet_argument = click.argument("name", metavar="BET", required=False, shell_complete=_complete_bet)
bet_arguments = click.argument("names", metavar="BET...", nargs=-1, shell_complete=_complete_bet)
line_option = option(
    "--line", parse=parse_count, metavar="N", help="Which line, from 1, if the bet has several."
)
