"""Sums of money as people read them."""

import re
from fractions import Fraction

from ..quantities import plain, rounded


def amount_text(amount: Fraction | float, digits: int | None = None) -> str:
    """With commas between the thousands. Without `digits` it is exact, if a short decimal is."""
    text = plain(Fraction(amount)) if digits is None else rounded(Fraction(amount), digits)
    if "/" in text and abs(Fraction(amount)) > 0.01:
        text = rounded(Fraction(amount), 4)
    text = re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}", text, count=1)
    return text + "0" if digits is None and re.search(r"\.\d$", text) else text
