"""Was this win luck? A session of the wagers that were really made."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from ..errors import BaccaratError, located, note
from ..files.ledger import Ledger
from ..files.settings import assumed_of, check_settings, setting_named
from ..quantities import plain
from .flat import Coups
from .length import MAX_COUPS
from .plan import StakedCoup
from .terms import MAX_BETS, SessionTerms

MAX_LAYOUTS = 5000
"""Different sets of stakes."""


def staked(ledger: Ledger, terms: SessionTerms) -> tuple[SessionTerms, Coups]:
    """The terms with the ledger's stakes, length and result, and its coups."""
    sizes = {
        "different sets of stakes": (len(ledger.coups), MAX_LAYOUTS),
        "bets on one coup": (max(map(len, ledger.coups)), MAX_BETS),
        "coups": (ledger.coups.total(), MAX_COUPS),
    }
    for what, (size, limit) in sizes.items():
        if size > limit:
            raise BaccaratError(f"the ledger has {size:,} {what}; give at most {limit:,}")
    assumed = assumed_of(ledger.bets, terms.rules)
    assumed["decks"] = ["inf" if terms.shoe.infinite else str(ceil(terms.shoe.size / 52))]
    stated = {name: each for name, each in ledger.stated.items() if setting_named(name) in assumed}
    with located("the ledger"):
        check_settings(stated, assumed)
    if ledger.result is not None and terms.observed not in (None, ledger.result):
        note(f"`observed` is used, though the ledger's results come to {plain(ledger.result)}")

    bets, coups = {bet.name: bet for bet in ledger.bets}, []
    totals = dict.fromkeys(ledger.bets, Fraction(0))
    for named, times in ledger.coups.items():
        stakes = {bets[name]: stake for name, stake in named}
        coups.append((StakedCoup.of(stakes, terms.shoe, terms.rules, terms.chip), times))
        for bet, stake in stakes.items():
            totals[bet] += times * stake
    observed = ledger.result if terms.observed is None else terms.observed
    played = ledger.coups.total()
    return replace(terms, stakes=totals, coups=played, observed=observed, is_ledger=True), coups
