"""This module applies the options that change a bet's commission, jackpot or payouts."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..errors import BaccaratError, located, note, quoted
from ..quantities import Number
from .bet import Bet, bears_commission, is_progressive, line_index
from .catalogue import find_bet
from .line import Line

Pays = Mapping[str, Number] | Iterable[str] | str


class NewPayout(NamedTuple):
    bet: str
    line: int
    pays: Number


def line_named(name: str, among: Mapping[str, Bet]) -> tuple[str, int]:
    """Parse a reference to a paytable line, such as "lucky-6:1", into (bet name, line number).

    The line number may be omitted if the bet has only one winning line.
    """
    match = re.fullmatch(r"(.+):\s*(\d{1,9})\s*", name[:1000])
    bet = find_bet(match[1] if match else name, among)
    how = f"as in {bet.name}:1 for the first"
    return bet.name, line_index(bet, int(match[2]) if match else None, how) + 1


def parse_new_payouts(
    pays: Pays | None, tie_pays: Number | None, among: Mapping[str, Bet]
) -> list[NewPayout]:
    """Parse the options that override payouts, and return one item for each payout given.

    `pays` is a mapping like {"lucky-6:1": 23}, a string like "tie=9", or a list of such strings.
    `tie_pays` is a new payout for the Tie bet. Bet names are looked up in `among`.
    """
    if isinstance(pays, Mapping):
        pairs = list(pays.items())
    else:
        pairs = [_split_setting(each) for each in ([pays] if isinstance(pays, str) else pays or ())]
    settings = [("`pays`", *pair) for pair in pairs]
    settings += [] if tie_pays is None else [("`tie_pays`", "tie", tie_pays)]
    new_payouts, lines = [], dict[tuple[str, int], Line]()
    for argument, name, payout in settings:
        with located(argument):
            bet, number = line_named(name, among)
            line = among[bet].paying(payout, number, commission=0).lines[number - 1]
            if lines.setdefault((bet, number), line) != line:
                raise BaccaratError(f"{bet} is given two payouts; keep one")
        new_payouts.append(NewPayout(bet, number, payout))
    return new_payouts


def _split_setting(setting: str) -> tuple[str, Number]:
    name, _, payout = setting.rpartition("=")
    if not name:
        raise BaccaratError(
            f"`pays`: cannot read {quoted(setting)}; write it like tie=9 or lucky-6:1=23"
        )
    return name, payout


def repriced(
    bets: list[Bet],
    new_payouts: Iterable[NewPayout] = (),
    commission: Number | None = None,
    meter: Number | None = None,
) -> list[Bet]:
    """Return copies of the bets with the given payouts, commission rate and jackpot applied.

    Warn about each setting that applies to none of the bets.
    """
    if commission is not None:
        with located("`commission`"):
            bets = [bet.with_commission(commission) for bet in bets]
    for name, line, payout in new_payouts:
        bets = [
            bet.paying(payout, line, commission=commission) if bet.name == name else bet
            for bet in bets
        ]
        if name not in [bet.name for bet in bets]:
            note(f"the payout for {name} changes nothing, as that bet is not among those chosen")
    if commission is not None and not any(
        bears_commission(line) for bet in bets for line in bet.lines
    ):
        note("`commission` changes nothing, as no chosen bet pays one")
    if meter is not None:
        with located("`meter`"):
            bets = [bet.with_meter(meter) for bet in bets]
        if not any(map(is_progressive, bets)):
            note("`meter` changes nothing, as no chosen bet pays from one")
    return bets
