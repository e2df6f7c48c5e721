"""The exact edge at every running count and depth, by generating functions.

A card with tag t is either seen, y ** t, or unseen, z. The product of (y ** t + z) over the shoe
counts the sets of unseen cards by their size and the running count. A term of a bet's polynomial
that uses some cards needs those unseen, so for them the factor is z alone.

Each power of z is a row. A row's polynomial in y is packed into one big integer, a slot for each
running count, so that multiplying by a card is one shift and one addition for each row.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb, perm, prod
from typing import NamedTuple

from ..bets.bet import Bet, gains
from ..bets.polynomials import line_polynomials
from ..engine.multiset import NO_CARDS, cards_in
from ..engine.polynomial import Polynomial, by_rank, combined, degree_of, padded
from ..errors import BaccaratError
from ..game.cards import Detail, kind_of
from ..game.rules import Rules, longest_coup
from ..progress import Progress
from ..quantities import over_one_denominator

MAX_WORK = 4 * 10**11
"""The cube of the shoe's size times the span of the running count, which the time follows."""

Rows = list[int]


class Depth(NamedTuple):
    """Every running count that is possible with this many cards unseen."""

    unseen: int
    running_counts: list[int]
    moments: list[tuple[list[int], int]]
    """Numerators by count, and a denominator: the chance, times the gain to the 0, 1 and 2."""


def depths(
    bet: Bet,
    rules: Rules,
    detail: Detail,
    counts: Sequence[int],
    tags: Sequence[int],
    cards_left: int | None,
    progress: Progress,
) -> Iterator[Depth]:
    """Every depth that a coup can be dealt from, or only that of `cards_left`."""
    size, degree = sum(counts), longest_coup(rules)
    span = sum(abs(tag) * count for tag, count in zip(tags, counts, strict=True)) + 1
    if size**3 * span > MAX_WORK:
        raise BaccaratError("this count is too large to work out; use fewer decks or smaller tags")
    lowest = sum(min(tag, 0) * count for tag, count in zip(tags, counts, strict=True))
    polynomials = [_gain_polynomial(bet, rules, detail, power) for power in (1, 2)]
    largest = max(int(gain**2 * polynomials[1][1]) for gain in gains(bet))
    slot = (comb(size, size // 2) * perm(size, degree) * largest).bit_length() // 8 + 1
    every_set: Polynomial = {NO_CARDS: 1}
    products: list[Rows] = []
    for polynomial in (every_set, *(polynomial for polynomial, _ in polynomials)):
        progress(len(products), 4)
        products.append(_sum_over_unseen(polynomial, detail, counts, tags, 8 * slot))
    progress(3, 4)

    # Adding half a slot to each makes them all positive, so that they can be read one by one.
    half = 1 << 8 * slot - 1
    bias = int.from_bytes(half.to_bytes(slot, "little") * span, "little")
    for unseen in range(degree, size + 1) if cards_left is None else [cards_left]:
        rows = [(rows[unseen] + bias).to_bytes(slot * span, "little") for rows in products]
        every = (
            int.from_bytes(rows[0][at * slot : (at + 1) * slot], "little") for at in range(span)
        )
        places = [at for at, sets in enumerate(every) if sets != half]
        sums = [
            [int.from_bytes(row[at * slot : (at + 1) * slot], "little") - half for at in places]
            for row in rows
        ]
        sets = comb(size, unseen)
        out_of = [sets, *(sets * perm(unseen, degree) * scale for _, scale in polynomials)]
        yield Depth(unseen, [lowest + at for at in places], list(zip(sums, out_of, strict=True)))
    progress(4, 4)


def _gain_polynomial(bet: Bet, rules: Rules, detail: Detail, power: int) -> tuple[Polynomial, int]:
    """The sum over all deals of the gain to this power, times the scale that makes it whole."""
    (*paid, lost), scale = over_one_denominator([gain**power for gain in gains(bet)])
    lines = zip((each - lost for each in paid), line_polynomials(bet, rules) or [], strict=True)
    polynomial = padded(combined([(lost, {NO_CARDS: 1}), *lines]), longest_coup(rules))
    return by_rank(polynomial) if detail == Detail.RANK else polynomial, scale


def _sum_over_unseen(
    polynomial: Polynomial, detail: Detail, counts: Sequence[int], tags: Sequence[int], bits: int
) -> Rows:
    """The polynomial summed over all sets of unseen cards, by their size and the running count."""
    classes = sorted(set(tags), key=abs)  # Small tags first, while the rows are still short.
    sizes = [sum(n for n, its in zip(counts, tags, strict=True) if its == tag) for tag in classes]
    degree = degree_of(polynomial)

    # Terms that use as many cards of each tag are alike from here on.
    terms: dict[tuple[int, ...], Rows] = defaultdict(lambda: [0])
    for cards, coefficient in polynomial.items():
        monomial = [kind_of(card, detail) for card in cards_in(cards)]
        ways = prod(perm(counts[kind], monomial.count(kind)) for kind in set(monomial))
        if ways:
            used = [tags[kind] for kind in monomial]
            terms[tuple(used.count(tag) for tag in classes)][0] += coefficient * ways

    # The first few cards of each class carry every term's needs, by Horner's rule.
    for tag, size in zip(classes, sizes, strict=True):
        merged: dict[tuple[int, ...], Rows] = {}
        for later in {needs[1:] for needs in terms}:
            rows: Rows = []
            for used_here in range(min(degree, size) + 1):
                part = terms.get((used_here, *later), [])
                shifted = [0] * used_here + [row << max(-tag, 0) * bits * used_here for row in part]
                rows = _added(_times_card(rows, tag, bits), shifted if part else [])
            merged[later] = rows
        terms = merged

    rows = terms.get((), [])
    for tag, size in zip(classes, sizes, strict=True):
        for _ in range(size - degree):
            rows = _times_card(rows, tag, bits)
    return rows or [0] * (sum(counts) + 1)


def _times_card(rows: Rows, tag: int, bits: int) -> Rows:
    """Multiply by (y ** tag + z). A negative tag shifts the other term, to keep powers from 0."""
    if not rows:
        return rows
    shift = abs(tag) * bits
    moved = [row << shift for row in rows] if shift else rows
    return _added(moved, [0, *rows]) if tag >= 0 else _added(rows, [0, *moved])


def _added(one: Rows, other: Rows) -> Rows:
    shared = min(len(one), len(other))
    return [a + b for a, b in zip(one, other, strict=False)] + one[shared:] + other[shared:]
