"""What a bettor can see before the deal, and what each bet is then worth."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from ..bets.bet import Bet, question, whole_gains
from ..bets.facts import card_fact, only, trait
from ..bets.odds import distribution
from ..bets.terms import term
from ..engine.multiset import ONE, Multiset, cards_in
from ..engine.places import ANYWHERE, Place
from ..engine.pools import orderings
from ..errors import BaccaratError, located, quoted
from ..game.cards import BY_VALUE, DECK, TEN, TEN_RANKS, Cards, card_named, parse_cards
from ..game.play import Hand, next_side
from ..game.rules import PUNTO_BANCO, Rules, longest_coup, printed_cards
from ..game.shoe import Shoe
from ..progress import with_progress

Group = tuple[int, ...]
"""Values that the bettor cannot tell apart."""

_ACE_TO_TEN = (*range(1, 10), 0)

Seen = tuple[int, ...]
"""Which group each of some cards is in."""


@dataclass(frozen=True, kw_only=True)
class PeekCase:
    cards: tuple[str, ...]
    """For each position seen, its value or the values that it may be: "7" or "6 7 8 9"."""
    probability: Fraction
    bet: str | None
    """The one to back, or None to sit out."""
    ev: Fraction
    """What that gains, which is 0 for sitting out."""
    evs: dict[str, Fraction]
    """The expected value of every bet on offer."""


def positions_seen(see: Iterable[int], rules: Rules) -> tuple[int, ...]:
    positions, longest = tuple(sorted(see)), longest_coup(rules)
    if not positions:
        raise BaccaratError(f"`see` names no card; give positions from 1 to {longest}")
    for position in positions:
        if not 1 <= position <= longest:
            raise BaccaratError(
                f"`see`: a coup has no card {position}; give positions from 1 to {longest}"
            )
        if positions.count(position) > 1:
            raise BaccaratError(f"`see`: card {position} is named twice; keep one")
    return positions


def places_in_turn(rules: Rules) -> list[Place]:
    """Where the cards of the longest coup go. A shorter one leaves some of them out."""
    # On a total of 0 both hands draw, so a coup of tens shows every turn.
    hands = [Hand(size=len(printed)) for printed in printed_cards(rules)]
    places = []
    while (side := next_side(PUNTO_BANCO, *hands)) is not None:
        places.append(Place(side, hands[side].size))
        hands[side] = hands[side].taking(0)
    return places


def groups_of(listed: Sequence[Cards]) -> list[Group]:
    """These groups, and one of all other values. With none, each value stands alone."""
    if not listed:
        return [(value,) for value in _ACE_TO_TEN]
    groups, rest = [], list(_ACE_TO_TEN)
    for cards in listed:
        with located(f"the group {quoted(cards)}"):
            values = _values_in(cards)
            if again := values.difference(rest):
                raise BaccaratError(
                    f"{group_name((min(again),))} is in another group too; keep it in one"
                )
        groups.append(tuple(value for value in rest if value in values))
        rest = [value for value in rest if value not in values]
    return [*groups, tuple(rest)] if rest else groups


def group_name(group: Group) -> str:
    return " ".join(str(BY_VALUE[value] if value else TEN) for value in group)


def _values_in(cards: Cards) -> set[int]:
    ends = re.findall(r"(?=\b(\w+) ?[-\u2013] ?(\w+))", cards) if isinstance(cards, str) else []
    for low, high in ends:
        first, last = card_named(low), card_named(high)
        if first and last and abs((last.value or 10) - (first.value or 10)) > 1:
            raise BaccaratError(
                f"{low}-{high} could be two cards or a range; list each value, with spaces between"
            )
    found = set(parse_cards(cards))
    if not found:
        raise BaccaratError('it is empty; list its values, like "6 7 8 9"')
    ranks = found.intersection(TEN_RANKS)
    if any(card.suit for card in found) or ranks not in (set(), {TEN}, set(TEN_RANKS)):
        raise BaccaratError(
            "cards are sorted by value alone; leave out suits, and write T for any ten-valued card"
        )
    return {card.value for card in found}


def cases_of(
    positions: Sequence[int], groups: list[Group], bets: list[Bet], shoe: Shoe, rules: Rules
) -> Iterator[PeekCase]:
    payouts = [whole_gains(bet) for bet in bets]
    deals: dict[Seen, int] = defaultdict(int)
    gained: dict[Seen, list[int]] = defaultdict(lambda: [0] * len(bets))
    for seen, lines, ways in _deals(positions, groups, bets, shoe, rules):
        deals[seen] += ways
        sums = gained[seen]
        for at, line in enumerate(lines):
            sums[at] += ways * payouts[at][0][line]
    names, whole = [*map(group_name, groups)], sum(deals.values())
    for seen in sorted(deals):
        evs = {
            bet.name: Fraction(gain, deals[seen] * scale)
            for bet, gain, (_, scale) in zip(bets, gained[seen], payouts, strict=True)
        }
        best = max(evs, key=evs.__getitem__)
        yield PeekCase(
            cards=tuple(names[group] for group in seen),
            probability=Fraction(deals[seen], whole),
            bet=best if evs[best] > 0 else None,
            ev=max(evs[best], Fraction(0)),
            evs=evs,
        )


def _deals(
    positions: Sequence[int], groups: list[Group], bets: list[Bet], shoe: Shoe, rules: Rules
) -> Iterator[tuple[Seen, tuple[int, ...], int]]:
    """What is seen, the line that each bet then meets, and the deals in which that happens."""
    group_of = {value: at for at, group in enumerate(groups) for value in group}
    sorting = trait(tuple(group_of[card.value] for card in DECK))
    places = places_in_turn(rules)
    opening = sum(place.turn < 2 for place in places)
    early = [position for position in positions if position <= opening]
    late = [position - opening - 1 for position in positions if position > opening]
    # Either hand's third card may be the one seen. If neither is, it lies among the cards that the
    # coup leaves, so those that it took matter too.
    watched_places = [places[at - 1] for at in early] + (places[opening:] if late else [])
    marks = {value: ONE[BY_VALUE[group]] for value, group in group_of.items()}
    taken = card_fact(ANYWHERE, trait(tuple(marks[card.value] for card in DECK)), sum)
    asked = term(
        "each",
        term("each", *(card_fact(place, sorting, only) for place in watched_places)),
        term("each", *map(question, bets)),
        taken if late else 0,
    )
    printed = sum(marks[card.value] for hand in printed_cards(rules) for card in hand)
    counts = [sum(shoe.values[value] for value in group) for group in groups]
    for (cards, lines, gone), ways in with_progress(distribution(asked, shoe, rules).items()):
        first = cards[: len(early)]
        thirds = [group for group in cards[len(early) :] if group is not None]
        drawn = tuple(thirds[at] for at in late if at < len(thirds))
        if len(drawn) == len(late):
            yield first + drawn, lines, ways
            continue
        for unused, these, out_of in _next_cards(
            counts, gone - printed, len(late) - len(drawn), shoe
        ):
            yield first + drawn + unused, lines, ways * these // out_of


def _next_cards(
    counts: list[int], gone: Multiset, how_many: int, shoe: Shoe
) -> Iterator[tuple[Seen, int, int]]:
    """The groups of some cards that a coup leaves: the ways for them to be so, and to be at all."""
    left = list(counts)
    for group, _, _ in () if shoe.infinite else cards_in(gone):
        left[group] -= 1
    out_of = orderings(sum(left), how_many, shoe.infinite)
    for unused in product(range(len(left)), repeat=how_many):
        these = prod(
            orderings(left[each], unused.count(each), shoe.infinite) for each in set(unused)
        )
        if these:
            yield unused, these, out_of
