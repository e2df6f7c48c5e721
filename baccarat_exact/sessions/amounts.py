"""Sums of money as people type them: `$10,000`, `2.50`, `1.234,50 €`, `5k`."""

import re
from fractions import Fraction

from ..errors import BaccaratError, quoted
from ..quantities import MAX_LENGTH, Number, parse_number, plain, rounded

MAX_AMOUNT = 10**30

_CURRENCY = r"(?:[A-Z]{0,3}\$|[€£¥₩₱₹])"
_AMOUNT = re.compile(
    rf"(?P<before>[-+]?)\s*{_CURRENCY}?\s*(?P<after>[-+]?)(?P<digits>[\d.,][\d.,'/\sE+-]*?)"
    rf"\s*(?P<size>[KM]?)\s*{_CURRENCY}?"
)
_IN_THOUSANDS = re.compile(r"([1-9]\d{0,2}([.,'\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_SIZES = {"": 1, "K": 10**3, "M": 10**6}


def parse_amount(amount: Number) -> Fraction:
    """Money seldom has three decimals, so `10,000` is ten thousand. `10.000` is left in doubt."""
    found = _typed(amount) if isinstance(amount, str) else parse_number(amount)
    if abs(found) > MAX_AMOUNT or found.denominator > MAX_AMOUNT:
        raise BaccaratError("that amount is out of range; use at most 30 digits")
    return found


def parse_positive(amount: Number) -> Fraction:
    if (found := parse_amount(amount)) <= 0:
        raise BaccaratError(f"{quoted(amount)} is not above 0; give an amount such as 100")
    return found


def _typed(amount: str) -> Fraction:
    text = amount.strip().upper().replace("\N{MINUS SIGN}", "-")
    unreadable = BaccaratError(
        f"{quoted(amount)} is not an amount; write it like 100, 2.50 or '$10,000'"
    )
    match = _AMOUNT.fullmatch(text) if len(text) <= MAX_LENGTH else None
    if not match or (match["before"] and match["after"]):
        raise unreadable
    digits = match["digits"]
    if re.match(r"0\d|0?,\d{3}", digits):  # A shell makes 0,000 of $10,000.
        raise BaccaratError(
            f"{quoted(amount)} seems to have lost its first digit; "
            "leave out the $, or put the amount in single quotes"
        )
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        decimal = digits.rstrip("0").rstrip(".") if digits.endswith("0") else f"{digits}0"
        raise BaccaratError(
            f"the point in {quoted(amount)} could mark thousands or decimals; "
            f"write {digits.replace('.', '')} or {decimal}"
        )
    if grouped := _IN_THOUSANDS.fullmatch(digits):
        digits = re.sub(r"\D", "", grouped[1]) + "." + (grouped[3] or "0")
    elif re.search(r",\d{3}", digits):
        raise unreadable
    try:
        return parse_number(match["before"] + match["after"] + digits) * _SIZES[match["size"]]
    except BaccaratError:
        raise unreadable from None


def amount_text(amount: Fraction | float, digits: int | None = None) -> str:
    """With commas between the thousands. Without `digits` it is exact, if a short decimal is."""
    text = plain(Fraction(amount)) if digits is None else rounded(Fraction(amount), digits)
    if "/" in text and abs(Fraction(amount)) > 0.01:
        text = rounded(Fraction(amount), 4)
    text = re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}", text, count=1)
    return text + "0" if digits is None and re.search(r"\.\d$", text) else text
