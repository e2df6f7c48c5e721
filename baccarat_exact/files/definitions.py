"""Bet files and rules files."""

from ..bets.bet import Bet
from ..bets.files import parse_bets
from ..bets.house_rules import parse_rules
from ..bets.toml import MAX_LENGTH
from ..game.rules import Rules
from .text import Source, decoded, open_bytes


def read_bets(source: Source) -> dict[str, Bet]:
    """The bets that a TOML file defines, by name."""
    with open_bytes(source) as stream:
        return parse_bets(decoded(stream).read(MAX_LENGTH + 1))


def read_rules(source: Source) -> Rules:
    """The drawing rules that a TOML file states."""
    with open_bytes(source) as stream:
        return parse_rules(decoded(stream).read(MAX_LENGTH + 1))
