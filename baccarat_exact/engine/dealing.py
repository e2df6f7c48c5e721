"""This module simulates many shuffled shoes at once, with the burn and the cut card."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ..game.cards import KINDS, SUITS, VALUES, Card, Detail, kind_of
from ..game.procedure import Procedure
from ..game.rules import (
    BANKER,
    DRAWING_TOTALS,
    NATURAL,
    PLAYER,
    SIDES,
    Hands,
    Rules,
    longest_coup,
    printed_cards,
)
from .ways import Array

NO_CARD = -1


class Round(NamedTuple):
    """A round holds one coup from each unfinished shoe, when many shoes are simulated at once."""

    shoes: Array
    unseen: Array
    """This counts the cards not yet seen before the coup, burnt ones too, by shoe and by kind."""
    hands: Array
    """This has each card's index in `KINDS`, or `NO_CARD`, by shoe, side and place in the hand."""


def deal_shoes(
    counts: tuple[int, ...],
    detail: Detail,
    rules: Rules,
    procedure: Procedure,
    shoes: int,
    random: np.random.Generator,
) -> Iterator[Round]:
    """Shuffle `shoes` copies of a shoe, and deal all the copies in parallel.

    `counts` gives the cards in the shoe. Each `Round` yielded has one coup from every unfinished
    copy.
    """
    size, kinds = sum(counts), KINDS[detail]
    in_order = np.repeat(np.arange(len(kinds), dtype=np.int8), counts)
    cards = random.permuted(np.tile(in_order, (shoes, 1)), axis=1)
    value = np.array([card.value for card in kinds])
    unseen, dealt = np.tile(counts, (shoes, 1)), np.zeros(shoes, int)
    felt = np.full((2, 3), NO_CARD)
    for side, printed in enumerate(printed_cards(rules)):
        felt[side, : len(printed)] = [_kind_like(card, detail) for card in printed]
    # The rules by two-card total, and for Banker by Player's third card too: the last is for none.
    player_draws = np.array([rules.player_draws(total) for total in DRAWING_TOTALS])
    banker_draws = np.array(
        [[rules.banker_draws(each, third) for third in (*VALUES, None)] for each in DRAWING_TOTALS]
    )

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
        hands = np.tile(felt, (len(playing), 1, 1))
        for turn, side in product((0, 1), SIDES):
            if felt[side, turn] == NO_CARD:
                hands[:, side, turn] = draw(playing)
        player, banker = ((value[hands[:, :, 0]] + value[hands[:, :, 1]]) % 10).T
        live = np.flatnonzero((player < NATURAL) & (banker < NATURAL))
        third, drawing = np.full(len(playing), NO_CARD), live[player_draws[player[live]]]
        hands[drawing, PLAYER, 2] = draw(playing[drawing])
        third[drawing] = value[hands[drawing, PLAYER, 2]]
        drawing = live[banker_draws[banker[live], third[live]]]
        hands[drawing, BANKER, 2] = draw(playing[drawing])
        yield Round(playing, before, hands)
        playing = playing[procedure.goes_on(left, size - dealt[playing], longest_coup(rules))]


def as_cards(hands: list[list[int]], kinds: tuple[Card, ...]) -> Hands:
    """Convert Player's and Banker's hands from lists of indexes into `kinds` to `Card` tuples."""
    player, banker = (tuple([kinds[at] for at in hand if at != NO_CARD]) for hand in hands)
    return player, banker


def _kind_like(printed: Card, detail: Detail) -> int:
    """Return the index in `KINDS[detail]` of a fixed card that is printed on the table's felt."""
    # If the rules give the card no suit, any suit will do.
    return kind_of(printed._replace(suit=printed.suit or SUITS[0]), detail)
