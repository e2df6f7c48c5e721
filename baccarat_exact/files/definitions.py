"""This module reads bet files and rules files."""

from ..arguments import Source
from ..bets.bet import Bet
from ..bets.entries import parse_bets
from ..bets.house_rules import parse_rules
from ..bets.toml import MAX_LENGTH
from ..game.rules import Rules
from .opening import open_file


def read_bets(source: Source) -> dict[str, Bet]:
    """Return the bets that a TOML file defines, by name. `source` is a path or an open stream.

    >>> list(read_bets("examples/red-eight.toml"))
    ['red-eight']
    """
    with open_file(source) as file:
        return parse_bets(file.read(MAX_LENGTH))


def read_rules(source: Source) -> Rules:
    """Return the drawing rules that a TOML file states. `source` is a path or an open stream.

    >>> read_rules("examples/seven-up.toml") == Rules()
    False
    """
    with open_file(source) as file:
        return parse_rules(file.read(MAX_LENGTH))
