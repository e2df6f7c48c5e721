"""What a bettor knows before the deal: which cards, how finely, and where they then go."""

import re
from collections.abc import Iterable, Sequence

from ..engine.places import Place
from ..errors import BaccaratError, located, quoted
from ..game.cards import BY_VALUE, TEN, TEN_RANKS, Cards, card_named, parse_cards
from ..game.play import Hand, next_side
from ..game.rules import PUNTO_BANCO, Rules, longest_coup, printed_cards

Group = tuple[int, ...]
"""Values that the bettor cannot tell apart."""

_ACE_TO_TEN = (*range(1, 10), 0)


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
