"""These benchmarks time the work on many shoes, mostly against the loops in C."""

from functools import partial

import numpy as np
from baseline import c_seconds, depleted
from measure import command, quickest, show, starts

import baccarat_exact as baccarat
from baccarat_exact.engine.dealing import NO_CARD, deal_shoes
from baccarat_exact.game.cards import DECK, Detail
from baccarat_exact.game.procedure import Procedure

NAMES = [str(card) for card in DECK]
RATE = "times C"


def new_shoe(folder):
    ready, random = baccarat.compile_bets("all"), np.random.default_rng(1)
    shoes = [
        baccarat.Shoe.of_cards(random.permutation(NAMES * 8)[150:].tolist()) for _ in range(100)
    ]
    unit = c_seconds(folder)
    seconds = quickest(lambda: [[each.ev for each in ready.odds(x).values()] for x in shoes], 5)
    work = f"All {len(baccarat.catalogue())} bets, compiled, on a shoe with 150 cards gone"
    show(work, seconds / len(shoes) / unit, "shoes", at_most=1.9)


def count_outcomes(folder):
    for decks, at_least in ((8, 170), (12, 120)):
        shoes, unit = depleted(1_000_000, decks), c_seconds(folder)
        seconds = quickest(partial(baccarat.count_outcomes, shoes), 3)
        work = f"A million shoes from {decks} decks"
        show(work, unit * len(shoes) / seconds, RATE, at_least=at_least)
    singles, unit = depleted(1_000)[:, None], c_seconds(folder)
    seconds = quickest(lambda: [baccarat.count_outcomes(shoe) for shoe in singles], 5)
    show("One shoe at a time", unit * len(singles) / seconds, RATE, at_least=3)


def batch(folder):
    source = folder / "shoes.csv"
    for rows, repeats in ((100_000, 5), (1_000_000, 1)):
        table = np.column_stack([np.arange(rows), depleted(rows)])
        np.savetxt(source, table, "%d", ",", header="id,T,A,2,3,4,5,6,7,8,9", comments="")
        unit = c_seconds(folder)
        run = command("batch", source, "-o", folder / "odds.csv", repeats=repeats)
        work = f"CSV to CSV, three bets, {rows:,} rows"
        show(work, unit * rows / run.seconds, RATE, at_least=40, run=run, megabytes=300)
    source.write_text(f"{','.join(NAMES)}\n{','.join('8' * 52)}\n")
    ratio = starts("batch", source, "all")[0] / starts("odds", "all")[0]
    show("Every bet on one row, against the time of `odds all`", ratio, "times", at_most=1.25)


def replay(folder):
    log, ledger, output = folder / "log.csv", folder / "wagers.csv", folder / "coups.csv"
    coups = _write_log(log, 100_000)
    unit, run = c_seconds(folder), command("replay", log, "-o", output, repeats=2)
    work = "CSV to CSV, three bets, 100,000 coups"
    show(work, unit * len(coups) / run.seconds, RATE, at_least=8, run=run, megabytes=300)
    ledger.write_text("shoe,coup,bet,stake\n" + "".join(f"{x},banker,100\n" for x in coups))
    joined = command("replay", log, "--ledger", ledger, "-o", output, repeats=2)
    work = "With a wager on each coup, against that time"
    show(work, joined.seconds / run.seconds, "times", at_most=2, run=joined)
    _write_log(log, 80)
    figure, run = starts("replay", log, "all")
    show("Every bet, on one shoe of 80 coups", figure, "starts", at_most=60, run=run)
    times = []
    for length in (90_000, 900_000):
        log.write_text(f"shoe,player,banker\n1,9 K,2 2\n{'1' * length} x,9 K,2 2\n")
        times.append(command("streaks", log, repeats=2).seconds)
    work = "The time to read a log whose longest cell grows tenfold"
    show(work, times[1] / times[0], "times", at_most=11)


def _write_log(path, size):
    """Write a log of real shoes with every card's suit, and return each coup's two numbers."""
    shoes, random = [[] for _ in range(size // 75 + 1)], np.random.default_rng(1)
    rules = baccarat.Rules()
    for each in deal_shoes((8,) * 52, Detail.SUIT, rules, Procedure(), len(shoes), random):
        for shoe, hands in zip(each.shoes.tolist(), each.hands.tolist(), strict=True):
            cells = [" ".join(NAMES[at] for at in hand if at != NO_CARD) for hand in hands]
            shoes[shoe].append(f"{shoe + 1},{len(shoes[shoe]) + 1},{','.join(cells)}")
    rows = [row for shoe in shoes for row in shoe][:size]
    path.write_text("\n".join(["shoe,coup,player_cards,banker_cards", *rows, ""]))
    return [row.rsplit(",", 2)[0] for row in rows]


def counting(folder):
    figure, run = starts("count", "all", repeats=1)
    show("`count all`", figure, "starts", at_most=400, run=run)
    simulate = "perfect-play dragon-7 --shoes"
    for line, at_most, repeats in (
        ("count dragon-7", 8_000, 2),
        ("perfect-play tie --cards-left 16", 2_500, 2),
        (f"{simulate} 100000", 80_000, 1),
    ):
        unit, run = c_seconds(folder), command(*line.split(), repeats=repeats)
        show(f"`{line}`", run.seconds / unit, "shoes", at_most, run=run, megabytes=1_000)
    ratio = run.megabytes / command(*simulate.split(), 10_000).megabytes
    show("Its memory, against a tenth of the shoes", ratio, "times", at_most=1.05)
    ratio = run.seconds / command(*line.split(), "--jobs", 2).seconds
    show("Its speed with `--jobs 2`", ratio, "times", at_least=1.6)
