"""Numbers as people write them, read exactly: counts, rates, chances and payouts."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from .errors import BaccaratError, quoted

Number = Fraction | int | float | str
"""A float stands for the decimal that it prints as, so 0.05 is exactly 1/20."""

Figure = Fraction | float
"""A fraction where it is exact, and a float where it is not."""

INFINITE = ("inf", "infinite", "infinity", "∞")
MAX_LENGTH = 60
MAX_EXPONENT = 30

_NUMBER = r"[-+]?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e(?P<exponent>[-+]?\d+))?)"
_MINUS = str.maketrans({"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-"})


def split_list(text: str) -> list[str]:
    """The items of a list such as `200,500; banco`."""
    return re.findall(r"[^\s,;]+", text)


def parse_number(number: Number) -> Fraction:
    """Read `3`, `0.05`, `1/20`, `5%` or `2,5`."""
    if isinstance(number, Fraction):
        return number
    text = str(number).strip().lower().translate(_MINUS)
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"{quoted(text)} is too long; use at most {MAX_LENGTH} characters")
    digits = re.sub(r"\s*/\s*", "/", text.removesuffix("%").rstrip())
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", digits):
        raise BaccaratError(
            f"the comma in {quoted(text)} could mark thousands or decimals; "
            "leave it out, or use a point"
        )
    digits = digits.replace(",", ".", 1)
    match = re.fullmatch(_NUMBER, digits, re.ASCII)
    if not match:
        raise BaccaratError(f"{quoted(number)} is not a number; write it like 3, 0.05, 1/20 or 5%")
    if abs(int(match["exponent"] or 0)) > MAX_EXPONENT:
        raise BaccaratError(f"{quoted(text)} is out of range; exponents end at {MAX_EXPONENT}")
    return Fraction(digits) / (100 if text.endswith("%") else 1)


def parse_count(count: Number) -> int:
    """Read a whole number from 0 up, also as spreadsheets save one: `32.0`, `1,024`."""
    text = str(count).strip()
    if text.isdecimal() and len(text) <= MAX_LENGTH:
        return int(text)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):
        raise BaccaratError(
            f"{quoted(text)} could be {text[:-4]} or {text[:-4]}000; write it in plain digits"
        )
    if re.fullmatch(r"[1-9]\d{0,2}([,'\s]\d{3})+(\.0+)?|[1-9]\d{0,2}(\.\d{3}){2,}", text):
        text = re.sub(r"\.0{1,2}$|\D", "", text)
    if not re.fullmatch(r"[-+\d.,/eE]+", text.translate(_MINUS)):
        shown = quoted(text) if text else "an empty cell"
        raise BaccaratError(f"{shown} is not a whole number; write one, or 0 for none")
    number = parse_number(text)
    if number < 0 or number.denominator != 1:
        fault = "negative" if number < 0 else "fractional"
        raise BaccaratError(f"the count {quoted(count)} is {fault}; write a whole number from 0 up")
    return int(number)


def is_infinite(count: Number) -> bool:
    return str(count).strip().lower() in INFINITE


def parse_rate(rate: Number) -> Fraction:
    """Read a commission or an edge, where a bare 5 might be 5% or 500%."""
    number = parse_number(rate)
    if abs(number) >= 1 and not isinstance(rate, Fraction) and "%" not in str(rate):
        raise BaccaratError(
            f"{quoted(rate)} would be {plain(number * 100)}%; "
            f"for {plain(number)} percent write {plain(number)}%"
        )
    return number


def parse_commission(commission: Number) -> Fraction:
    rate = parse_rate(commission)
    if not 0 <= rate <= 1:
        raise BaccaratError(f"{quoted(commission)} is no commission; give one from 0% to 100%")
    return rate


def parse_chance(chance: Number) -> Fraction:
    number = parse_number(chance)
    if not 0 <= number <= 1:
        raise BaccaratError(f"{quoted(chance)} is not from 0 to 1; write it like 0.8, 4/5 or 80%")
    return number


def parse_payout(payout: Number) -> Fraction:
    """Read `9`, `9:1`, `9 to 1`, `10 for 1`, `push` or `lose` as the gain on a stake of 1."""
    if isinstance(payout, Fraction | int | float) and not isinstance(payout, bool):
        return parse_number(payout)
    text = str(payout).strip().lower()
    words = {"push": 0, "lose": -1, "even": 1, "evens": 1, "even money": 1}
    if text in words:
        return Fraction(words[text])
    won, *rest = re.split(r"(:|-?to-?|-?for-?|(?<=\d)-)", text, maxsplit=1)
    link, staked = rest or ("to", "1")
    if not all(re.fullmatch(r"\s*[-+]?[\d.][\d.,/ e+-]*", part) for part in (won, staked)):
        raise BaccaratError(
            f"{quoted(payout)} is not a payout; write it like 9, 9 to 1, 10 for 1 or push"
        )
    prize, stake = parse_number(won), parse_number(staked)
    if prize < 0 or stake <= 0:
        raise BaccaratError(f"{quoted(payout)} is not a payout; use positive numbers, as in 9 to 1")
    return prize / stake - (1 if "for" in link else 0)


def is_for_one(payout: Number) -> bool:
    """Whether a payout is written with the stake included, as in `10 for 1`."""
    return isinstance(payout, str) and "for" in payout.lower()


def parse_meter_share(payout: Number) -> Fraction | None:
    """Read `meter` or `10% of meter`, or give None for a payout that names no meter."""
    if not isinstance(payout, str) or not re.search("(?i)meter|jackpot", payout):
        return None
    words = " ".join(payout.lower().split())
    match = re.fullmatch(r"(?:(.+?) of )?(?:the )?(?:meter|jackpot)(?: for 1)?", words)
    if not match:
        raise BaccaratError(
            f'{quoted(payout)} is not a payout; write it like "meter" or "10% of meter"'
        )
    share = parse_rate(match[1] or "100%")
    if not 0 < share <= 1:
        raise BaccaratError(f"{quoted(payout)} is no share; give one above 0% and up to 100%")
    return share


def parse_meter(meter: Number) -> Fraction:
    stakes = parse_number(meter)
    if stakes < 0 or "%" in str(meter):
        raise BaccaratError(f"{quoted(meter)} is no meter; give the jackpot in stakes, like 100000")
    return stakes


def over_one_denominator(numbers: Sequence[Fraction]) -> tuple[tuple[int, ...], int]:
    """The numerators, and the least denominator that they can share."""
    scale = lcm(*(number.denominator for number in numbers))
    return tuple(int(number * scale) for number in numbers), scale


def rounded(number: Fraction, digits: int) -> str:
    """A decimal with this many places. Halves go away from zero, as in printed tables."""
    scaled = (2 * abs(number.numerator) * 10**digits // number.denominator + 1) // 2
    whole, part = divmod(scaled, 10**digits)
    sign = "-" if number < 0 else ""
    return f"{sign}{whole}.{part:0{digits}}" if digits else f"{sign}{whole}"


def plain(number: Fraction) -> str:
    """The shortest exact spelling: a decimal where one ends soon, else a fraction."""
    for digits in range(9):
        if 10**digits % number.denominator == 0:
            return rounded(number, digits)
    return str(number)


def percent_text(rate: Fraction) -> str:
    text = plain(rate * 100)
    return str(rate) if "/" in text else f"{text}%"


def payout_text(pays: Fraction, for_one: bool = False) -> str:
    """The inverse of `parse_payout`. `for_one` counts the stake in, as in `10 for 1`."""
    if pays in (0, -1):
        return "lose" if pays else "push"
    prize, link = (pays + 1, "for") if for_one or pays < 0 else (pays, "to")
    if prize.denominator > 20 and "/" not in plain(prize):
        return f"{plain(prize)} {link} 1"
    return f"{prize.numerator} {link} {prize.denominator}"


def meter_share_text(share: Fraction) -> str:
    """The inverse of `parse_meter_share`."""
    return "meter" if share == 1 else f"{percent_text(share)} of meter"
