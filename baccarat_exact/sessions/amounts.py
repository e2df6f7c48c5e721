"""Stakes and other sums of money."""

import re
from fractions import Fraction

from ..errors import BaccaratError, quoted
from ..quantities import Number, parse_amount, plain, rounded


def parse_positive(amount: Number) -> Fraction:
    if (found := parse_amount(amount)) <= 0:
        raise BaccaratError(f"{quoted(amount)} is not above 0; give an amount such as 100")
    return found


def amount_text(amount: Fraction | float, digits: int | None = None) -> str:
    """With commas between the thousands. Without `digits` it is exact, if a short decimal is."""
    text = plain(Fraction(amount)) if digits is None else rounded(Fraction(amount), digits)
    if "/" in text and abs(Fraction(amount)) > 0.01:
        text = rounded(Fraction(amount), 4)
    text = re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}", text, count=1)
    return text + "0" if digits is None and re.search(r"\.\d$", text) else text
