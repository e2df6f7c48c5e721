"""Exact odds for baccarat: any shoe, any bet, all three games.

>>> from baccarat_exact import Shoe, odds
>>> odds(Shoe.of_decks(8))["banker"].ev
Fraction(-114753351728, 10847218479825)

The names in `__all__` are the public interface. The modules behind them may change.
"""

from lazy_loader import attach_stub

from .version import __version__ as __version__

# The names are listed in __init__.pyi. Each is imported when it is first used, so that nobody
# waits for NumPy without need.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
