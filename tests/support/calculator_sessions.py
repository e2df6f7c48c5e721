"""This module makes random entries for the calculator, good and bad, and runs them in a page."""

import json
from pathlib import Path

from baccarat_exact.game.cards import DECK, RANKS

SCRIPT = Path(__file__).with_name("calculator_steps.js").read_text(encoding="utf-8")
TIE_PAYS = '[aria-label="Payout of Tie: Tie"]'

CARDS = str.split("A 2 5 9 10 t J q 0 1 13 5h 10S Kd ♣4 7♡ 3s \uff19 ace king 5=3 0=2 4=all")
STRAYS = str.split(
    "1) (1) 1: 1. #1 [2] 10:05 (9-0) 9-0 -5 -5h 10-K 5h-6c (5h) '5' \"9d\" | - = 5=0 5=-1 5=2.0 "
    "2x5 x2 05 1,000 5.0 P B: fives 5's two of ① 5h=2=2 5h:2 9/5 5h6c \uff0c"
)
NUMBERS = str.split(
    "0 1 4 9 20 100 0.04 .5 2.5 8,5 0,5 1/25 3/2 1.000 1.250 1.025 1,500 9. 1e1 -3 1/0 09"
)


def card_list(chance):
    words = [*chance.choices([*CARDS, "two of clubs"], k=chance.randint(1, 4))]
    if chance.random() < 0.6:
        words.insert(chance.randint(0, len(words)), chance.choice(STRAYS))
    return chance.choice([" ", " ", ",", "; ", "\t", "\n"]).join(words)


def commission(chance):
    return chance.choice(NUMBERS) + chance.choice(["", "", "%", " %", "%%"])


def payout(chance):
    if chance.random() < 0.15:
        return chance.choice(["push", "Lose", "evens", "even money", "meter", "", "5%"])
    link = chance.choice([":", "-", " to ", "-to-", " for ", "-for-", " - ", "/", " TO"])
    return chance.choice(NUMBERS) + chance.choice(["", link + chance.choice(["1", "1", *NUMBERS])])


def step(chance):
    """Return any one thing that a visitor can do to the shoe or the payouts."""
    dealt = " ".join(map(str, chance.sample(DECK, 6)))
    count = f":is(#counts, #by-suit) :nth-child({chance.randint(2, len(RANKS) + 1)}) > input"
    return chance.choice(
        [
            [f"#ranks :nth-child({chance.randint(1, len(RANKS) + 1)})"],
            [f"#suits button:nth-of-type({chance.randint(1, 4)})"],
            [f"#dealt li:nth-child({chance.randint(1, 6)}) input"],
            [chance.choice(["#undo", "#redo", "#delete", "#insert", "#done", "#restore"])],
            ["#typed", dealt],
            ["#typed", card_list(chance)],
            ["#decks", chance.choice(["1", "6", "8", "inf"])],
            [count, str(chance.randint(0, 36))],
            [f"#by-suit tr:nth-child({chance.randint(1, 13)}) input", str(chance.randint(0, 9))],
            ["#commission", chance.choice(["5", commission(chance)])],
            [TIE_PAYS, payout(chance)],
            ['[aria-label^="Payout of Banker"]', payout(chance)],
        ]
    )


def walks(chance, count):
    """Return visits that each start from the page as it was made."""
    return [("chart=", [step(chance) for _ in range(12)]) for _ in range(count)]


def run(evaluate, sessions):
    """Return what the page holds after each session, which is a fragment and then some steps."""
    given = [{"fragment": fragment, "steps": steps} for fragment, steps in sessions]
    return evaluate(f"({SCRIPT})({json.dumps(given)})")
