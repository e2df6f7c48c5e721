"""What can be varied, and the values that it takes."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ..arguments import NUMBERS, listed
from ..bets.bet import Bet, is_plain
from ..bets.repricing import line_named
from ..errors import BaccaratError, located, quoted, suggestion
from ..game.cards import Card, card_named
from ..game.shoe import Shoe, decks_in
from ..output.model import Column, Kind, number, percent
from ..quantities import (
    Number,
    parse_commission,
    parse_count,
    parse_meter,
    parse_payout,
    percent_text,
    plain,
    split_numbers,
)
from ..ranges import counts_in, spread

Value = Fraction | int | float
"""The one float is an infinite number of decks."""
Values = Iterable[Number] | Number

_NAMES = ("decks", "commission", "tie-pays", "meter")


class Varied(NamedTuple):
    name: str
    column: Column
    values: list[Value]
    card: Card | None = None
    line: tuple[str, int] | None = None
    """For a payout, the bet and the number of its line."""

    @property
    def is_money(self) -> bool:
        """Whether it leaves the shoe alone. Each expected value is then linear in it."""
        return self.column.kind is Kind.EXACT

    def text(self, value: Value) -> str:
        if not self.is_money:
            return str(value)
        return (percent_text if self.column.percent else plain)(Fraction(value))


def parse_varied(name: str, values: Values, among: Mapping[str, Bet]) -> Varied:
    word = name.strip().lower().replace("_", "-")
    with located(f"`vary` {quoted(name)}"):
        if word == "decks":
            decks = _counts(values, lambda count: decks_in(Shoe.of_decks(count)))
            return Varied(word, Column(word, "Decks", Kind.INTEGER), decks)
        if word == "commission":
            rates = _money(values, parse_commission, "1%")
            return Varied(word, percent(word, "Commission"), rates)
        if word == "meter":
            return Varied(word, number(word, "Meter"), _money(values, parse_meter))
        if word == "tie-pays" or word.startswith("pays:"):
            named = "tie" if word == "tie-pays" else name.partition(":")[2]
            line, field = line_named(named, among), word.replace("-", "_", word == "tie-pays")
            column = number(field.replace(":", "_"), f"{named}\npays, to 1".capitalize())
            payouts = _money(values, _payout)
            if 0 in payouts and not is_plain(among[line[0]]):  # The edge may jump there.
                raise BaccaratError(f"a push of {line[0]} is no small win; give payouts above 0")
            return Varied(word, column, payouts, line=line)
        if card := card_named(name):
            column = Column(f"count_{card}", f"{card}s left".replace("0s", "Tens"), Kind.INTEGER)
            return Varied(str(card), column, _counts(values, parse_count), card)
        others = f"vary {', '.join(_NAMES)}, pays:BET or a card such as 5"
        raise BaccaratError(f"that cannot be varied; {suggestion(word, _NAMES, others)}")


def _counts(values: Values, parse: Callable[[Number], Value]) -> list[Value]:
    return _each_once(counts_in(values) if isinstance(values, str) else values, parse)


def _money(values: Values, parse: Callable[[Number], Fraction], step: Number = 1) -> list[Value]:
    if isinstance(values, str):
        # A payout such as "10 for 1" has spaces of its own.
        tokens = split_numbers(re.sub(r"(?i) ?(to|for|\.\.|:) ?", r"\1", values))
        values = [value for token in tokens for value in spread(token, parse, step)]
    return _each_once(values, parse)


def _each_once(values: Values, parse: Callable[[Any], Value]) -> list[Value]:
    parsed = [parse(each) for each in listed("vary", values, NUMBERS, 'values, like "1..8,inf"')]
    if not parsed:
        raise BaccaratError("it has no values; write them like 1..8 or 8,9")
    if len(set(parsed)) < len(parsed):
        raise BaccaratError("a value is given twice; keep one")
    return parsed


def _payout(payout: Number) -> Fraction:
    if match := re.fullmatch(r"([\d.]+)-(?!1$)([\d.]+)", str(payout)):
        first, last = match.groups()
        raise BaccaratError(
            f"{quoted(payout)} could be a range or a payout; "
            f"write {first}..{last} or {first}:{last}"
        )
    if (pays := parse_payout(payout)) < 0:
        raise BaccaratError(f"{quoted(payout)} is a loss; give payouts of 0 or more")
    return pays
