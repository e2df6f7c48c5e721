"""Bet files and rules files."""

from ..arguments import as_source
from ..bets.bet import Bet
from ..bets.entries import parse_bets
from ..bets.house_rules import parse_rules
from ..bets.toml import MAX_LENGTH
from ..game.rules import Rules
from .text import Source, open_text


def read_bets(source: Source) -> dict[str, Bet]:
    """The bets that a TOML file defines, by name."""
    source = as_source(source)
    with open_text(source) as text:
        return parse_bets(text.read(MAX_LENGTH))


def read_rules(source: Source) -> Rules:
    """The drawing rules that a TOML file states."""
    source = as_source(source)
    with open_text(source) as text:
        return parse_rules(text.read(MAX_LENGTH))
