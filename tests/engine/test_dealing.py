"""The dealer of shuffled shoes, against the plain dealer."""

import numpy as np
import pytest

from baccarat_exact import Rules
from baccarat_exact.engine.dealing import NO_CARD, deal_shoes
from baccarat_exact.game.cards import Detail
from baccarat_exact.game.procedure import Procedure
from support import oracle


@pytest.mark.parametrize("printed", [None, "7H"])
def test_each_hand_takes_the_cards_that_the_rules_call_for(printed):
    rules, random = Rules(player_first_card=printed), np.random.default_rng(1)
    sizes = set()
    for each in deal_shoes((8,) * 52, Detail.SUIT, rules, Procedure(), 20, random):
        for hands in each.hands.tolist():
            player, banker = (tuple(oracle.DECK[n] for n in hand if n != NO_CARD) for hand in hands)
            order = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
            assert oracle.play(order) == (player, banker)
            assert printed in (None, player[0])
            sizes.add((len(player), len(banker)))
    assert len(sizes) == 4
