"""This module suggests what was meant when a command or an option does not exist."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

import click

from ..bets.catalogue import BUILT_IN
from ..errors import quoted, suggestion
from .commands import COMMANDS

_COMMANDS = {
    "odds": "edge house-edge ev rtp probability probabilities calc calculate",
    "compare": "sweep vary vs versus diff sensitivity scan",
    "session": "simulate sim play martingale bankroll ruin rebate",
    "streaks": "streak runs trends",
    "bets": "list catalog catalogue side-bets",
    "table tableau": "rules tableau",
    "odds -o odds.csv": "export csv",
    "--version": "version",
}
_OPTIONS = {
    **{f"--format {name}": name for name in ("csv", "json")},
    "--format markdown": "markdown md",
    "--format latex": "latex tex",
    "--output FILE.xlsx": "xlsx excel",
    "--output FILE": "out file save export",
    "--coups": "hands rounds games n hours",
    "--remove": "seen dealt removed without",
    **{f"--system {name}": name for name in ("martingale", "fibonacci", "paroli", "dalembert")},
    "--cut-card": "penetration cut",
    "--pays": "payout payouts",
    "--digits": "decimals precision round",
    "--exact": "fraction fractions",
    "--sort": "sort-by order-by",
    "--fields": "columns",
    "--stake BET=AMOUNT": "wager amount unit",
    "--bankroll": "bank money",
    "--vary NAME=VALUES": "sweep range step from to",
    "--chart FILE": "plot graph",
}
"""Each key is the right option, and its value lists the words that people try for it."""


def _meant(word: str, guesses: Mapping[str, str]) -> list[str]:
    return [meant for meant, words in guesses.items() if word in words.split()]


def unknown_command(name: str) -> str:
    word = name.lower()
    meant = [f"odds {word}"] if word in BUILT_IN else _meant(word, _COMMANDS)
    advice = f"did you mean {meant[0]!r}?" if meant else suggestion(word, COMMANDS)
    return f"unknown command {quoted(name)}; {advice}"


def unknown_option(flag: str, context: click.Context) -> str:
    return f"there is no option {quoted(flag)} here; {_advice(flag.lower(), context)}"


def _advice(flag: str, context: click.Context) -> str:
    if isinstance(context.command, click.Group):
        return f"options follow a command, as in 'odds {flag}'"
    known = _flags(context.command)
    for meant in _meant(flag.lstrip("-"), _OPTIONS):
        if meant.split()[0] in known:
            return f"did you mean {meant}?"
        if meant.startswith("--vary"):
            return f"did you mean 'compare {meant}'?"
    group = context.find_root().command
    assert isinstance(group, click.Group)
    commands = {name: group.get_command(context, name) for name in COMMANDS}
    owners = [name for name, command in commands.items() if command and flag in _flags(command)]
    if owners:
        return f"it belongs to {', '.join(owners[:4])}" + (" and others" if owners[4:] else "")
    nearest = [each for each in known if each.startswith(flag)]
    nearest = nearest or get_close_matches(flag, known, n=1, cutoff=0.7)
    return f"did you mean {nearest[0]}?" if nearest else "check its spelling"


def _flags(command: click.Command) -> list[str]:
    return [flag for each in command.params for flag in each.opts + each.secondary_opts]


def with_sweep(message: str, arguments: list[str]) -> str:
    """Add a pointer to `compare` if the error came from several values for one option."""
    line = " ".join(arguments)[:2000]
    several = r"--(commission|tie-pays|meter|decks)([ =][\d.]+%?[,-]\d|\b.* --\1\b)|\d%?\.\.\d"
    sweep = re.search(several, line)
    if not sweep or "compare" in message or arguments[0] == "compare":
        return message
    # A list of decks is often right, so the fault may lie elsewhere.
    if sweep[1] and sweep[1] not in message.replace("_", "-") and sweep[2][1:] not in message:
        return message
    return f"{message}; for several values, use 'compare --vary {sweep[1] or 'NAME'}=A..B'"
