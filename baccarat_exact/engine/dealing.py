"""Shuffled shoes dealt by the casino's procedure, many side by side."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..game.cards import KINDS, SUITS, VALUES, Card, Detail, kind_of
from ..game.play import Hand, next_side
from ..game.procedure import Procedure
from ..game.rules import BANKER, PLAYER, Rules, longest_coup, printed_cards
from .kernel import Array

NO_CARD = -1
OVER = 0
"""The state of a finished coup."""


class Round(NamedTuple):
    """One coup from each shoe that is still in play."""

    shoes: Array
    unseen: Array
    """By shoe and kind, before the coup. Cards burnt face down are among them."""
    hands: Array
    """By shoe, side and place in the hand: the kind of each card, or `NO_CARD`."""


class _Turns(NamedTuple):
    """`next_side` as arrays. Each state of a coup has a number, and an empty table is 1."""

    side: Array
    turn: Array
    """Who gets the next card, and how many he holds."""
    after: Array
    """By state and the card's value, the next state."""


@lru_cache(maxsize=8)
def _turns(rules: Rules) -> _Turns:
    states = [(Hand(), Hand())]
    numbers, rows = {states[0]: 1}, [[PLAYER, 0, *[OVER for _ in VALUES]]]

    def number(player: Hand, banker: Hand) -> int:
        if next_side(rules, player, banker) is None:
            return OVER
        if (player, banker) not in numbers:
            states.append((player, banker))
            numbers[player, banker] = len(states)
        return numbers[player, banker]

    for player, banker in states:  # The list grows as new states are met.
        if next_side(rules, player, banker) == PLAYER:
            rows.append([PLAYER, player.size, *(number(player.taking(v), banker) for v in VALUES)])
        else:
            rows.append([BANKER, banker.size, *(number(player, banker.taking(v)) for v in VALUES)])
    table = np.array(rows)
    return _Turns(table[:, 0], table[:, 1], table[:, 2:])


def deal_shoes(
    counts: tuple[int, ...],
    detail: Detail,
    rules: Rules,
    procedure: Procedure,
    shoes: int,
    random: np.random.Generator,
) -> Iterator[Round]:
    size, kinds, turns = sum(counts), KINDS[detail], _turns(rules)
    in_order = np.repeat(np.arange(len(kinds), dtype=np.int8), counts)
    cards = random.permuted(np.tile(in_order, (shoes, 1)), axis=1)
    value = np.array([card.value for card in kinds])
    unseen, dealt = np.tile(counts, (shoes, 1)), np.zeros(shoes, int)
    felt = np.full((2, 3), NO_CARD)
    for side, printed in enumerate(printed_cards(rules)):
        felt[side, : len(printed)] = [_kind_like(card, detail) for card in printed]

    def draw(which: Array) -> Array:
        drawn: Array = cards[which, dealt[which]]
        dealt[which] += 1
        unseen[which, drawn] -= 1
        return drawn

    playing = np.arange(shoes)
    if procedure.burn:
        first = draw(playing)
        dealt += np.array([procedure.face_down(card.value) for card in kinds])[first]
    while len(playing):
        before, left = unseen[playing], size - dealt[playing]
        hands, states = np.tile(felt, (len(playing), 1, 1)), np.ones(len(playing), int)
        while len(live := np.flatnonzero(states != OVER)):
            now = states[live]
            sides, places = turns.side[now], turns.turn[now]
            card = felt[sides, places]
            from_shoe = card == NO_CARD
            card[from_shoe] = draw(playing[live[from_shoe]])
            hands[live, sides, places], states[live] = card, turns.after[now, value[card]]
        yield Round(playing, before, hands)
        playing = playing[procedure.goes_on(left, size - dealt[playing], longest_coup(rules))]


def _kind_like(printed: Card, detail: Detail) -> int:
    """A printed card may lack a suit, but then no bet looks at it."""
    return kind_of(printed._replace(suit=printed.suit or SUITS[0]), detail)
