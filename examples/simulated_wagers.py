"""Simulate a few shoes, and the wagers of a card counter and of a flat bettor on them.

Run it in a folder to write the three files there. Nobody played these shoes.
"""

import random
from pathlib import Path

from baccarat_exact import LoggedCoup, replay

SEED, SHOES, CUT_CARD = 1, 4, 14
TITLE = f"# Simulated by simulated_wagers.py with seed {SEED}"


def total(hand):
    return sum(min("A23456789TJQK".index(card) + 1, 10) for card in hand) % 10


def deal(cards):
    player, banker = [cards.pop(), cards.pop()], [cards.pop(), cards.pop()]
    if max(total(player), total(banker)) < 8:
        draws_to = 5
        if total(player) <= 5:
            player.append(cards.pop())
            draws_to = (3, 3, 4, 4, 5, 5, 6, 6, 2, 3)[total(player[2:])]
        if total(banker) <= draws_to:
            banker.append(cards.pop())
    return " ".join(player), " ".join(banker)


def coups():
    generator = random.Random(SEED)
    for shoe in range(1, SHOES + 1):
        # Of all the generator's methods, only `random` is the same in every version of Python.
        cards = sorted("A23456789TJQK" * 32, key=lambda card: generator.random())
        while len(cards) > CUT_CARD:
            player, banker = deal(cards)
            yield LoggedCoup(shoe=str(shoe), player=player, banker=banker)


log = [TITLE, "shoe,hand,player_cards,banker_cards"]
counter = [TITLE, "shoe,coup,bet,stake,result"]
flat = counter.copy()
for coup in replay(coups(), "dragon-7"):
    place, net = f"{coup.shoe_id},{coup.number}", coup.net["dragon-7"]
    log.append(f"{place},{coup.player},{coup.banker}")
    flat.append(f"{place},dragon-7,10,{10 * net}")
    if coup.odds["dragon-7"].ev > 0:
        counter.append(f"{place},dragon-7,100,{100 * net}")
for name, lines in {"log": log, "counter": counter, "flat-bettor": flat}.items():
    Path(f"simulated-{name}.csv").write_text("\n".join(lines) + "\n", newline="\n")
