"""This module parses and formats counts, amounts, rates, chances and payouts, always exactly."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import lcm

from .errors import BaccaratError, quoted

Number = Fraction | int | float | str
"""A float stands for the decimal that it prints as, so 0.05 is exactly 1/20."""

Figure = Fraction | float
"""A figure is a fraction where it is exact, and a float where it is not."""

INFINITE = ("inf", "infinite", "infinity", "∞")
MAX_LENGTH = 60
MAX_EXPONENT = 30
MAX_AMOUNT = 10**30

_NUMBER = r"[-+]?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e(?P<exponent>[-+]?\d+))?)"
_AMBIGUOUS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_GROUPED = r"([-+]?[1-9]\d{0,2}([.,'\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?"
_CURRENCY = r"(?:[A-Z]{0,3}\$|[€£¥₩₱₹])"
_AMOUNT = (
    rf"(?P<before>[-+]?)\s*{_CURRENCY}?\s*(?P<after>[-+]?)(?P<digits>[\d.,][\d.,'/\sE+-]*?)"
    rf"\s*(?P<size>[KM]?)\s*{_CURRENCY}?"
)
_SIZES = {"": 1, "K": 10**3, "M": 10**6}
_MINUS = str.maketrans({"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-"})


def split_list(text: str) -> list[str]:
    """Split a list such as `200,500; banco` into its items."""
    return re.findall(r"[^\s,;]+", text)


def split_numbers(text: str, *, are_large: bool = False) -> list[str]:
    """Split text like "14,26" into its numbers, or raise an error if a comma could mark thousands.

    "52,104" is normally read as two numbers. Set `are_large` for quantities such as money, where
    "52,104" could be a single number and so raises the error.
    """
    two_groups = r"[1-9]\d{0,2},\d{3}" if are_large else r"[1-9],\d{3}"
    for word in re.split(r"[\s;]", text):
        match = re.fullmatch(two_groups, word) or re.search(r"\d{1,3}(,0\d\d)+\b", word)
        if match:
            parts = match[0].split(",")
            raise BaccaratError(
                f"{quoted(match[0])} could be one number or two; "
                f'write {"".join(parts)} for one, or "{", ".join(parts)}" for a list'
            )
    return split_list(text)


def parse_number(number: Number, *, is_large: bool = False, in_file: bool = False) -> Fraction:
    """Parse a number such as `3`, `0.05`, `1/20`, `5%` or `1,000,000`.

    Set `is_large` for money and counts, so that `10,000` is read as ten thousand. Set `in_file` for
    a cell of a table, so that `2,5` is read as 2.5. Otherwise both raise an error as ambiguous.
    """
    if isinstance(number, Fraction):
        return number
    text = str(number).strip().lower().translate(_MINUS)
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"{quoted(text)} is too long; use at most {MAX_LENGTH} characters")
    digits = re.sub(r"\s*/\s*", "/", text.removesuffix("%").rstrip())
    if isinstance(number, str) and not text.endswith("%"):  # No percentage runs to thousands.
        digits = _without_thousands(digits, is_large, in_file)
    match = re.fullmatch(_NUMBER, digits.replace(",", ".", 1), re.ASCII)
    if not match and re.search(r"\d%?\.\.\d|%,\d", text):
        raise BaccaratError(f"{quoted(text)} is several values; give one, or use compare's `vary`")
    if not match:
        raise BaccaratError(f"{quoted(number)} is not a number; write it like 3, 0.05, 1/20 or 5%")
    if abs(int(match["exponent"] or 0)) > MAX_EXPONENT:
        raise BaccaratError(
            f"{quoted(text)} is out of range; the largest exponent is {MAX_EXPONENT}"
        )
    if not in_file and re.match(r"[-+]?[1-9]\d*,", digits):
        raise BaccaratError(
            f"{quoted(text)} could be a decimal or a list; write {text.replace(',', '.')}, "
            "or give one number at a time; compare's `vary` takes a list"
        )
    return Fraction(match[0]) / (100 if text.endswith("%") else 1)


def _without_thousands(digits: str, is_large: bool, in_file: bool) -> str:
    if not re.fullmatch(_AMBIGUOUS, digits):
        grouped = re.fullmatch(_GROUPED, digits)
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}" if grouped else digits
    if "," in digits and is_large:
        return digits.replace(",", "")
    # 1.025 is a real payout, but nobody types 1.500 for 1.5. A bet file may have 1.250.
    if "," in digits or digits.endswith("00" if in_file else "0"):
        raise _thousands_or_decimals(digits)
    return digits


def _thousands_or_decimals(digits: str) -> BaccaratError:
    whole, part = re.split("[.,]", digits)
    decimal = f"{whole}.{part}".rstrip("0").rstrip(".") if part[-1] == "0" else f"{whole}.{part}0"
    return BaccaratError(
        f"the {'comma' if ',' in digits else 'point'} in {quoted(digits)} could mark thousands or "
        f"decimals; write {whole}{part} or {decimal}"
    )


def parse_count(count: Number) -> int:
    """Parse a non-negative whole number, accepting spreadsheet forms like `32.0` and `1,024`."""
    text = str(count).strip()
    if text.isdecimal() and len(text) <= MAX_LENGTH:
        return int(text)
    if re.fullmatch(_AMBIGUOUS, text) and ("." in text or text.endswith("000")):
        raise _thousands_or_decimals(text)
    if not re.fullmatch(r"[-+\d.,/eE'\s]+", text.translate(_MINUS)):
        if not text:
            raise BaccaratError("an empty cell is not a whole number; write one, or 0 for none")
        raise BaccaratError(f"{quoted(text)} is not a whole number; write one in digits, like 2")
    number = parse_number(text, is_large=True, in_file=True)
    if number < 0 or number.denominator != 1:
        fault = "negative" if number < 0 else "fractional"
        raise BaccaratError(f"the count {quoted(count)} is {fault}; write a whole number from 0 up")
    return int(number)


def parse_amount(amount: Number, *, in_file: bool = False) -> Fraction:
    """Parse a sum of money, such as `$10,000`, `2.50`, `1.234,50 €` or `5k`."""
    found = _typed_amount(amount, in_file) if isinstance(amount, str) else parse_number(amount)
    if abs(found) > MAX_AMOUNT or found.denominator > MAX_AMOUNT:
        raise BaccaratError("the amount has too many digits; use at most 30")
    return found


def parse_positive(amount: Number) -> Fraction:
    """Parse a sum of money that must be above 0."""
    if (found := parse_amount(amount)) <= 0:
        raise BaccaratError(f"{quoted(amount)} is not above 0; give an amount such as 100")
    return found


def _typed_amount(amount: str, in_file: bool) -> Fraction:
    text = amount.strip().upper().translate(_MINUS)
    match = re.fullmatch(_AMOUNT, text) if len(text) <= MAX_LENGTH else None
    if match and re.match(r"0\d|0?,\d{3}", match["digits"]):  # A shell turns $10,000 into 0,000.
        raise BaccaratError(
            f"{quoted(amount)} seems to have lost its first digit; "
            "leave out the $, or put the amount in single quotes"
        )
    if match and re.fullmatch(_AMBIGUOUS, match["digits"]) and "." in text:
        raise _thousands_or_decimals(match["digits"])
    if not in_file and re.fullmatch(r"[-+]?\d+,\d\d?", text):
        return parse_number(text)  # With no currency sign it could be a list, which this refuses.
    if match and not re.search(r"\d{4},\d{3}", text):
        with suppress(BaccaratError):
            signed = match["before"] + match["after"] + match["digits"]
            return parse_number(signed, is_large=True, in_file=True) * _SIZES[match["size"]]
    raise BaccaratError(f"{quoted(amount)} is not an amount; write it like 100, 2.50 or '$10,000'")


def is_infinite(count: Number) -> bool:
    return str(count).strip().lower() in INFINITE


def parse_rate(
    rate: Number, most_bare: Fraction = Fraction(1, 10), *, in_file: bool = False
) -> Fraction:
    """Parse a rate such as `5%`, `0.05` or `1/20`.

    A decimal above `most_bare` needs a percent sign, since 0.5 could be 50% or half a percent.
    """
    number = parse_number(rate, in_file=in_file)
    is_bare = not isinstance(rate, Fraction) and not re.search("[%/]", str(rate))
    if is_bare and (abs(number) > most_bare or abs(number) == 1):
        other = f" or {plain(number * 100)}%, whichever you mean" if abs(number) <= 1 else ""
        raise BaccaratError(f"{quoted(rate)} needs a percent sign; write {plain(number)}%{other}")
    return number


def parse_commission(commission: Number) -> Fraction:
    rate = parse_rate(commission)
    if not 0 <= rate <= 1:
        raise BaccaratError(
            f"{quoted(commission)} is out of range for a commission; give one from 0% to 100%"
        )
    return rate


def parse_chance(chance: Number) -> Fraction:
    number = parse_number(chance)
    if not 0 <= number <= 1:
        raise BaccaratError(f"{quoted(chance)} is not from 0 to 1; write it like 0.8, 4/5 or 80%")
    return number


def parse_payout(payout: Number, *, in_file: bool = False) -> Fraction:
    """Parse `9`, `9:1`, `9 to 1`, `10 for 1`, `push` or `lose` as the gain on a stake of 1."""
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
    prize, stake = (parse_number(part, in_file=in_file) for part in (won, staked))
    if prize < 0 or stake <= 0:
        raise BaccaratError(f"{quoted(payout)} is not a payout; use positive numbers, as in 9 to 1")
    if link == "-" and stake > prize and stake != 1 and not in_file:
        raise BaccaratError(
            f"{quoted(payout)} could be a range or one payout; for one payout write "
            f"{plain(prize)}:{plain(stake)}, and for several payouts use compare"
        )
    return prize / stake - (1 if "for" in link else 0)


def is_for_one(payout: Number) -> bool:
    """Return whether a payout is written with the stake included, as in `10 for 1`."""
    return isinstance(payout, str) and "for" in payout.lower()


def parse_meter_share(payout: Number) -> Fraction | None:
    """Return the share of a jackpot in a payout like `10% of meter`, or None for a fixed payout."""
    if not isinstance(payout, str) or not re.search("(?i)meter|jackpot", payout):
        return None
    words = " ".join(payout.lower().split())
    match = re.fullmatch(r"(?:(.+?) of )?(?:the )?(?:meter|jackpot)(?: for 1)?", words)
    if not match:
        raise BaccaratError(
            f'{quoted(payout)} is not a payout; write it like "meter" or "10% of meter"'
        )
    share = parse_rate(match[1] or "100%", most_bare=Fraction(1), in_file=True)
    if not 0 < share <= 1:
        raise BaccaratError(
            f"{quoted(payout)} is out of range; give a share above 0% and up to 100%"
        )
    return share


def parse_stake_count(stakes: Number) -> Fraction:
    """Parse an amount measured in bets, like 50. A sum of money, like $5,000, is an error."""
    # A shell turns $5,000 into ,000.
    if re.search(r"^\s*,|[^-+\d\s.,'/eEkKmM\u2212]|[A-Za-z]{2}", str(stakes)):
        raise BaccaratError(
            f"{quoted(stakes)} is not a number of stakes; divide money by the size of one bet, "
            "so that $5,000 at $100 a bet is written 50"
        )
    return stakes if isinstance(stakes, Fraction) else parse_amount(stakes)


def parse_meter(meter: Number) -> Fraction:
    """Parse the size of a progressive jackpot, given as a multiple of the stake."""
    if (stakes := parse_stake_count(meter)) < 0:
        raise BaccaratError(f"the meter {quoted(meter)} is negative; give the jackpot in stakes")
    return stakes


def over_one_denominator(numbers: Sequence[Fraction]) -> tuple[tuple[int, ...], int]:
    """Return the numbers' numerators over their least common denominator, and that denominator."""
    scale = lcm(*(number.denominator for number in numbers))
    return tuple(int(number * scale) for number in numbers), scale


def rounded(number: Fraction, digits: int) -> str:
    """Format a number with this many decimals, rounding halves away from zero."""
    scaled = (2 * abs(number.numerator) * 10**digits // number.denominator + 1) // 2
    whole, part = divmod(scaled, 10**digits)
    sign = "-" if number < 0 else ""
    return f"{sign}{whole}.{part:0{digits}}" if digits else f"{sign}{whole}"


def plain(number: Fraction) -> str:
    """Format a number exactly: as a decimal if eight places are enough, else as a fraction."""
    for digits in range(9):
        if 10**digits % number.denominator == 0:
            return rounded(number, digits)
    return str(number)


def percent_text(rate: Fraction) -> str:
    text = plain(rate * 100)
    return str(rate) if "/" in text else f"{text}%"


def payout_text(pays: Fraction, for_one: bool = False) -> str:
    """Format a payout like `9 to 1`, or with `for_one` like `10 for 1`."""
    if pays in (0, -1):
        return "lose" if pays else "push"
    prize, link = (pays + 1, "for") if for_one or pays < 0 else (pays, "to")
    if prize.denominator > 20 and "/" not in plain(prize):
        return f"{plain(prize)} {link} 1"
    return f"{prize.numerator} {link} {prize.denominator}"


def meter_share_text(share: Fraction) -> str:
    """Format a share of a jackpot, like `10% of meter`."""
    return "meter" if share == 1 else f"{percent_text(share)} of meter"


def amount_text(amount: Fraction | float, digits: int | None = None) -> str:
    """Format a sum of money like `1,234.50`, rounded to `digits` decimals if that is given."""
    text = plain(Fraction(amount)) if digits is None else rounded(Fraction(amount), digits)
    if "/" in text and abs(Fraction(amount)) > 0.01:
        text = rounded(Fraction(amount), 4)
    text = re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}", text, count=1)
    return text + "0" if digits is None and re.search(r"\.\d$", text) else text
