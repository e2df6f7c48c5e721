"""This module prepares a ledger, which is a record of real wagers, for analysis as a session."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from ..bets.bet import awards, gain
from ..bets.questions import detail_of_bet
from ..errors import BaccaratError, note
from ..files.header import column_flag
from ..files.ledger import Ledger, Wager, day_of
from ..game.cards import Detail
from ..quantities import amount_text
from . import MAX_COUPS
from .flat import CoupCounts
from .options import SessionOptions
from .plan import StakedCoup, outcomes_of


def staked_coups(ledger: Ledger, options: SessionOptions) -> tuple[SessionOptions, CoupCounts]:
    """Group a ledger's wagers into coups, and count how often each set of stakes was played.

    Return (updated options, counts). The options are a copy of `options` with the ledger's total
    stakes, number of coups and observed profit. The counts are (`StakedCoup`, times played) pairs.
    """
    bets = {bet.name: bet for bet in ledger.bets}
    counts = _count_coups(ledger.wagers)
    sets = {tuple(bets[name] for name, _ in stakes) for stakes in counts}
    on_cards = {bet for bet in bets.values() if detail_of_bet(bet) > Detail.VALUE}
    _require(counts.total(), MAX_COUPS, "coups")
    _require(len(counts), 5000, "different sets of stakes")
    _require(len(sets), 500, "different sets of bets")
    _require(sum(not on_cards.isdisjoint(x) for x in sets), 50, "sets of bets on ranks or suits")
    outcomes = {x: len(outcomes_of(x, options.shoe, options.rules)) for x in sets}
    layouts = [({bets[name]: stake for name, stake in each}, n) for each, n in counts.items()]
    payouts = sum(len(stakes) * outcomes[tuple(stakes)] for stakes, _ in layouts)
    _require(payouts, 150_000, "payouts among its different sets of stakes")

    totals = dict.fromkeys(bets.values(), Fraction(0))
    for stakes, times in layouts:
        for bet, stake in stakes.items():
            totals[bet] += times * stake
    if any(wager.result is not None for wager in ledger.wagers):
        if options.observed is None:
            options = replace(options, observed=_total_result(ledger, options.chip))
        else:
            note("the ledger's results are left out, as `observed` is given")
    options = replace(options, stakes=totals, coups=counts.total(), is_ledger=True)
    return options, [(StakedCoup.of(stakes, options), times) for stakes, times in layouts]


def _require(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise BaccaratError(
            f"it has {size:,} {what}, and the limit is {limit:,}; give a part of it"
        )


def _count_coups(wagers: list[Wager]) -> Counter[tuple[tuple[str, Fraction], ...]]:
    """Count how many coups were played with each combination of (bet name, stake) pairs.

    Wagers with the same table, shoe, day and coup number belong to a single coup.
    """
    coups: dict[object, list[Wager]] = {}
    previous: object = None
    for wager in wagers:
        key = (wager.table, wager.shoe, day_of(wager.date), wager.coup) if wager.coup else wager.row
        for other in coups.setdefault(key, []):
            if other.bet == wager.bet:
                fix = "add up its stakes on that bet"
            elif key != previous and not wager.shoe:
                fix = "put its rows together"
            elif other.coups != wager.coups:
                fix = "give its rows the same number of coups"
            else:
                continue
            raise BaccaratError(
                f"rows {other.row} and {wager.row} both have coup {wager.coup}; if that is one "
                f"coup, {fix}; if the numbers start again, add a column for the shoe or the date; "
                f"if each row is a coup of its own, add {column_flag('coup', '')}"
            )
        coups[key].append(wager)
        previous = key
    counts = Counter[tuple[tuple[str, Fraction], ...]]()
    for together in coups.values():
        counts[tuple(sorted((each.bet, each.stake) for each in together))] += together[0].coups
    return counts


def _total_result(ledger: Ledger, chip: Fraction | None) -> Fraction:
    """Return the net sum of the wins and losses recorded in a ledger.

    Raise `BaccaratError` if a row's result is missing, or is impossible for that row's bet and
    stake.
    """
    pays = {bet.name: {gain(bet, x) - bet.fee for x in awards(bet)} for bet in ledger.bets}
    total, checked = Fraction(0), set()
    for row, *_, name, stake, coups, result in ledger.wagers:
        if result is None:
            raise BaccaratError(f"row {row} has no result; fill it in, or give `observed`")
        total += result
        if (name, stake, coups, result) in checked:
            continue
        checked.add((name, stake, coups, result))
        # Rounding to a chip never comes to the whole stake.
        slack, mean = min(chip or 1, stake), result / coups
        dues = [stake * each for each in pays[name]]
        is_between = coups > 1 and min(dues) < mean < max(dues)
        if not is_between and all(abs(mean - due) >= slack for due in dues):
            does, role = ("leave out", "result") if ledger.has_returned else ("include", "returned")
            raise BaccaratError(
                f"row {row}: a stake of {amount_text(stake)} on {name} cannot have a net result of "
                f"{amount_text(result)}; if the amounts {does} the stake, add {column_flag(role)}; "
                "otherwise correct the row, the payouts or the size of a chip, "
                "or give his total win as `observed`"
            )
    return total
