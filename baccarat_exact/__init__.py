"""Exact odds for baccarat: any shoe, any bet, all three games.

>>> from baccarat_exact import Shoe, odds
>>> odds(Shoe.of_decks(8))["banker"].ev
Fraction(-114753351728, 10847218479825)

The names in `__all__` are the public interface. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .version import __version__ as __version__

if TYPE_CHECKING:
    from .analysis.arrays import count_outcomes
    from .analysis.batch import batch
    from .analysis.formula import Formula, formula
    from .analysis.odds import Odds, PaytableRow, odds, paytable
    from .analysis.outcomes import Chance, odds_by_decks, outcomes, totals
    from .analysis.price import Price, Quote, price
    from .analysis.replay import LoggedCoup, ReplayedCoup, replay
    from .bets.bet import Bet, Line
    from .bets.catalogue import catalogue
    from .bets.files import definition, parse_bets
    from .bets.house_rules import parse_rules
    from .counting.count import Count, CountRow, count
    from .counting.earnings import Earnings
    from .counting.perfect_play import perfect_play
    from .counting.removal import removal
    from .errors import BaccaratError, BaccaratNote
    from .readers.card_lists import read_cards
    from .readers.compositions import read_shoes
    from .readers.definitions import read_bets, read_rules
    from .readers.logs import read_log
    from .readers.shoes import read_shoe
    from .reporting.page import report
    from .rules import Rules
    from .shoe import Shoe
    from .strategy.banque import Banque, banque
    from .strategy.chemin import Chemin, chemin
    from .strategy.game import Decision
    from .strategy.stakes import Seat
    from .surd import Surd

__all__ = [
    "BaccaratError",
    "BaccaratNote",
    "Banque",
    "Bet",
    "Chance",
    "Chemin",
    "Count",
    "CountRow",
    "Decision",
    "Earnings",
    "Formula",
    "Line",
    "LoggedCoup",
    "Odds",
    "PaytableRow",
    "Price",
    "Quote",
    "ReplayedCoup",
    "Rules",
    "Seat",
    "Shoe",
    "Surd",
    "banque",
    "batch",
    "catalogue",
    "chemin",
    "count",
    "count_outcomes",
    "definition",
    "formula",
    "odds",
    "odds_by_decks",
    "outcomes",
    "parse_bets",
    "parse_rules",
    "paytable",
    "perfect_play",
    "price",
    "read_bets",
    "read_cards",
    "read_log",
    "read_rules",
    "read_shoe",
    "read_shoes",
    "removal",
    "replay",
    "report",
    "totals",
]

# Each name is imported when it is first used, so that nobody waits for NumPy without need.
_HOMES = {
    "analysis.arrays": "count_outcomes",
    "analysis.batch": "batch",
    "analysis.formula": "Formula formula",
    "analysis.odds": "Odds PaytableRow odds paytable",
    "analysis.outcomes": "Chance odds_by_decks outcomes totals",
    "analysis.price": "Price Quote price",
    "analysis.replay": "LoggedCoup ReplayedCoup replay",
    "bets.bet": "Bet Line",
    "bets.catalogue": "catalogue",
    "bets.files": "definition parse_bets",
    "bets.house_rules": "parse_rules",
    "counting.count": "Count CountRow count",
    "counting.earnings": "Earnings",
    "counting.perfect_play": "perfect_play",
    "counting.removal": "removal",
    "errors": "BaccaratError BaccaratNote",
    "readers.definitions": "read_bets read_rules",
    "readers.logs": "read_log",
    "readers.card_lists": "read_cards",
    "readers.compositions": "read_shoes",
    "readers.shoes": "read_shoe",
    "reporting.page": "report",
    "rules": "Rules",
    "shoe": "Shoe",
    "strategy.banque": "Banque banque",
    "strategy.chemin": "Chemin chemin",
    "strategy.game": "Decision",
    "strategy.stakes": "Seat",
    "surd": "Surd",
}


def _load(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f".{module}", __name__), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # A type checker would take it to mean that every name exists.
    __getattr__ = _load
