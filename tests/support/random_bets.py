"""Random small shoes and random conditions, for Hypothesis."""

import warnings
from fractions import Fraction

from hypothesis import strategies as st

from baccarat_exact import BaccaratNote, Bet, Line

# Few kinds of card, so that pairs, flushes and six-card ties all turn up in a small shoe.
CARDS = [rank + suit for rank in "A236789TQK" for suit in "SHD"]
shoes = st.lists(st.sampled_from(CARDS), min_size=3, max_size=7).flatmap(
    lambda kinds: st.lists(st.sampled_from(kinds), min_size=7, max_size=7)
)


def joined(*parts):
    return st.tuples(*(st.just(part) if isinstance(part, str) else part for part in parts)).map(
        "".join
    )


def words(text):
    return st.sampled_from(text.split("|"))


hands = words("player|banker")
cards = joined(hands, ".cards[", words("0|1|2"), "]")
digits, equal = st.integers(0, 9).map(str), words(" == | != ")
literals = {
    "rank": words("'A'|'6'|'T'|'K'"),
    "suit": words("'S'|'H'"),
    "color": words("'red'|'black'"),
}
in_coup = st.one_of(
    joined("most(", words("value|rank|suit|color"), ")"),
    joined("sets(", words("value|rank|suit"), ", ", words("1|2|3"), ")"),
    joined(
        "count(",
        words("card.value > 5|card.rank == 'K'|card.rank != 'Q' and card.color == 'red'"),
        ")",
    ),
)
in_coup |= words("straight")
patterns = in_coup | joined(hands | words("opening"), ".", in_coup)
numbers = st.recursive(
    st.one_of(
        joined(hands, words(".total|.opening|.size")),
        joined(cards, ".value"),
        words("margin"),
        patterns,
    ),
    lambda inner: st.one_of(
        joined("(", inner, words(" + | - "), inner | digits, ")"), joined(inner, " % 3")
    ),
    max_leaves=3,
)
tests = st.one_of(
    words("tie"),
    joined(hands, words(".wins|.natural|.pair|.suited")),
    joined(numbers, words(" == | != | < | >= "), numbers | digits),
    joined(numbers, words(" in | not in "), "[0, 2, ", digits, "]"),
    joined(cards, ".rank", words(" in | not in "), "['K', 'Q', '6']"),
    joined(cards, ".rank", words(" < | >= "), literals["rank"] | joined(cards, ".rank")),
    *(
        joined(cards, f".{trait}", equal, literal | joined(cards, f".{trait}"))
        for trait, literal in literals.items()
    ),
)
conditions = st.recursive(
    tests,
    lambda inner: joined("(", inner, words(" and | or "), inner, ")") | joined("(not ", inner, ")"),
    max_leaves=5,
)


def bet_on(*whens):
    # A random comparison may well never hold.
    with warnings.catch_warnings(action="ignore", category=BaccaratNote):
        return Bet(name="own", lines=tuple(Line(when=when, pays=Fraction(2)) for when in whens))
