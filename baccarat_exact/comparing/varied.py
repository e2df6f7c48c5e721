"""This module parses the `vary` argument of `compare`, such as "decks=1..8"."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from ..arguments import counts_in, expand_range
from ..bets.bet import Bet, is_plain
from ..bets.repricing import line_named
from ..bets.tables import DECKS
from ..errors import BaccaratError, located, quoted, suggestion
from ..game.cards import Card, card_name, card_named, parse_counts
from ..game.shoe import parse_decks
from ..output.model import Column, Kind, number, percent
from ..quantities import (
    Number,
    parse_commission,
    parse_meter,
    parse_payout,
    percent_text,
    plain,
    split_numbers,
)

Value = Fraction | int | float
"""This is a value of a varied parameter. It is a float only for an infinite number of decks."""
Values = Iterable[Number] | Number
Vary = Mapping[str, Values] | Mapping[int, Values] | Iterable[str] | str

_NAMES = ("decks", "commission", "tie-pays", "meter")


class Varied(NamedTuple):
    """This is one parameter that a comparison varies, such as the decks, with its values."""

    name: str
    column: Column
    values: list[Value]
    card: Card | None = None
    line: tuple[str, int] | None = None
    """If a payout is varied, this is the bet's name and the number of its line."""

    @property
    def is_money(self) -> bool:
        """This is true if the varied parameter is a commission, a payout or a jackpot.

        It is false if the parameter is a number of decks or cards.
        """
        return self.column.kind is Kind.EXACT

    def text(self, value: Value) -> str:
        """Format a value of this parameter as a user would write it, such as "5%" or "8"."""
        if not self.is_money:
            return str(value)
        return (percent_text if self.column.percent else plain)(Fraction(value))


def parse_vary(vary: Vary, bets: Mapping[str, Bet]) -> list[Varied]:
    """Parse the `vary` argument of `compare` into a list of parameters with their values.

    `vary` is a dict like {"decks": [1, 8]}, a string like "decks=1,8", or a list of such strings.
    """
    if isinstance(vary, Mapping):
        return [_parse_varied(str(name), values, bets) for name, values in vary.items()]
    settings = [each.partition("=") for each in ([vary] if isinstance(vary, str) else vary)]
    if not all(equals for _, equals, _ in settings):
        raise BaccaratError("`vary` needs a name, = and values with no space, like decks=1..8")
    return [_parse_varied(name, values, bets) for name, _, values in settings]


def _parse_varied(name: str, values: Values, bets: Mapping[str, Bet]) -> Varied:
    word = name.strip().lower().replace("_", "-")
    with located(f"`vary` {quoted(name)}"):
        if word == "decks":
            return varied_decks(values)
        if word == "commission":
            return Varied(word, percent(word, "Commission"), _money(values, parse_commission, "1%"))
        if word == "meter":
            return Varied(word, number(word, "Meter"), _money(values, parse_meter))
        if word == "tie-pays":
            return _varied_payout(word, "tie_pays", "tie", values, bets)
        if word.startswith("pays:"):
            line = name.partition(":")[2]
            return _varied_payout(word, word.replace(":", "_"), line, values, bets)
        if card := card_named(name):
            heading = f"{card_name(card, plural=True)} left".capitalize()
            counts = _counts(values, lambda count: parse_counts(f"{name}={count}")[0][1])
            return Varied(str(card), Column(f"count_{card}", heading, Kind.INTEGER), counts, card)
        others = f"vary {', '.join(_NAMES)}, pays:BET or a card such as 5"
        raise BaccaratError(f"that cannot be varied; {suggestion(word, _NAMES, others)}")


def varied_decks(decks: Values) -> Varied:
    """Parse some numbers of decks, like [1, 8, "inf"] or "1..8,inf"."""
    return Varied("decks", DECKS, _counts(decks, parse_decks))


def _varied_payout(
    name: str, field: str, line: str, values: Values, bets: Mapping[str, Bet]
) -> Varied:
    bet, line_number = line_named(line, bets)
    payouts = _money(values, _parse_payout)
    if 0 in payouts and not is_plain(bets[bet]):
        raise BaccaratError(
            f"a payout of 0 is a push, at which the edge of {bet} can jump; give payouts above 0"
        )
    column = number(field, f"{line}\npays, to 1".capitalize())
    return Varied(name, column, payouts, line=(bet, line_number))


def _counts(values: Values, parse: Callable[[Number], Value]) -> list[Value]:
    return _parse_each(counts_in(values) if isinstance(values, str) else values, parse)


def _money(values: Values, parse: Callable[[Number], Fraction], step: Number = 1) -> list[Value]:
    """Parse a list or range of commissions, payouts or jackpots, such as "8,9" or "8..10".

    `parse` converts each value, and `step` is the default increment of a range.
    """
    if isinstance(values, str):
        # A payout such as "10 for 1" has spaces of its own.
        text = re.sub(r"(?i) ?(to|for|\.\.|:) ?", r"\1", values)
        tokens = split_numbers(text, are_large=parse is parse_meter)
        values = [value for token in tokens for value in expand_range(token, parse, step)]
    return _parse_each(values, parse)


def _parse_each(values: Values, parse: Callable[[Number], Value]) -> list[Value]:
    parsed = [parse(each) for each in (values if isinstance(values, Iterable) else [values])]
    if not parsed:
        raise BaccaratError("it has no values; write them like 1..8 or 8,9")
    if len(set(parsed)) < len(parsed):
        raise BaccaratError("a value is given twice; keep one")
    return parsed


def _parse_payout(payout: Number) -> Fraction:
    if match := re.fullmatch(r"([\d.]+)-(?!1$)([\d.]+)", str(payout)):
        first, last = match.groups()
        raise BaccaratError(
            f"{quoted(payout)} could be a range or a payout; "
            f"write {first}..{last} or {first}:{last}"
        )
    if (pays := parse_payout(payout)) < 0:
        raise BaccaratError(f"{quoted(payout)} is a loss; give payouts of 0 or more")
    return pays
