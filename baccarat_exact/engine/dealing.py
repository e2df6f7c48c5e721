"""Shuffled shoes dealt by the casino's procedure, many side by side."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..game.cards import KINDS, VALUES, Detail, kind_of
from ..game.procedure import Procedure
from ..game.rules import (
    BANKER,
    DRAWING_TOTALS,
    NATURAL,
    PLAYER,
    SIDES,
    Rules,
    longest_coup,
    printed_cards,
)
from .kernel import Array

NO_CARD = -1


class Round(NamedTuple):
    """One coup from each shoe that is still in play."""

    shoes: Array
    unseen: Array
    """By shoe and kind, before the coup. Cards burnt face down are among them."""
    hands: Array
    """By shoe, side and place in the hand: the kind of each card, or `NO_CARD`."""


def deal_shoes(
    counts: tuple[int, ...],
    detail: Detail,
    rules: Rules,
    procedure: Procedure,
    shoes: int,
    random: np.random.Generator,
) -> Iterator[Round]:
    size, kinds = sum(counts), KINDS[detail]
    in_order = np.repeat(np.arange(len(kinds), dtype=np.int8), counts)
    cards = random.permuted(np.tile(in_order, (shoes, 1)), axis=1)
    value = np.array([card.value for card in kinds])
    unseen, dealt = np.tile(counts, (shoes, 1)), np.zeros(shoes, int)
    printed = printed_cards(rules)
    player_draws = np.array([rules.player_draws(total) for total in DRAWING_TOTALS])
    # The last column is for a Player who stood, and so is where NO_CARD leads.
    banker_draws = np.array(
        [
            [rules.banker_draws(total, third) for third in (*VALUES, None)]
            for total in DRAWING_TOTALS
        ]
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
        before, is_last = unseen[playing], size - dealt[playing] <= procedure.cut_card
        hands = np.full((len(playing), 2, 3), NO_CARD)
        for index in (0, 1):
            for side in SIDES:
                on_felt = [kind_of(card, detail) for card in printed[side][index:]]
                hands[:, side, index] = on_felt[0] if on_felt else draw(playing)
        totals = (value[hands[:, :, 0]] + value[hands[:, :, 1]]) % 10
        live = np.flatnonzero(np.maximum(totals[:, PLAYER], totals[:, BANKER]) < NATURAL)
        drawing = live[player_draws[totals[live, PLAYER]]]
        hands[drawing, PLAYER, 2] = draw(playing[drawing])
        third = np.append(value, NO_CARD)[hands[live, PLAYER, 2]]
        drawing = live[banker_draws[totals[live, BANKER], third]]
        hands[drawing, BANKER, 2] = draw(playing[drawing])
        yield Round(playing, before, hands)
        playing = playing[~is_last & (size - dealt[playing] >= longest_coup(rules))]
