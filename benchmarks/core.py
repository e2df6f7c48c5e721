"""The speed targets of the core: one shoe from a cold start, and many shoes compiled."""

from collections import Counter
from fractions import Fraction
from pathlib import Path

import numpy as np
from baseline import c_baseline, depleted
from measure import command, heading, quickest, show, show_starts, starts

import baccarat_exact as baccarat
from baccarat_exact.bets.needs import detail_of_bet
from baccarat_exact.engine.dealing import NO_CARD, deal_shoes
from baccarat_exact.engine.recursion import count_scores
from baccarat_exact.game.cards import DECK, Detail
from baccarat_exact.game.play import winner
from baccarat_exact.game.procedure import Procedure

NAMES = [str(card) for card in DECK]


def write_log(path, coups):
    """Real shoes, one after another, with every card's suit."""
    shoes, random = [[] for _ in range(coups // 75 + 1)], np.random.default_rng(1)
    rules = baccarat.Rules()
    for each in deal_shoes((8,) * 52, Detail.SUIT, rules, Procedure(), len(shoes), random):
        for shoe, hands in zip(each.shoes.tolist(), each.hands.tolist(), strict=True):
            cells = [" ".join(NAMES[at] for at in hand if at != NO_CARD) for hand in hands]
            shoes[shoe].append(f"{shoe},{','.join(cells)}")
    rows = [row for shoe in shoes for row in shoe][:coups]
    path.write_text("\n".join(["shoe,player_cards,banker_cards", *rows, ""]))
    return path


def startup(folder):
    heading('Whole process, in starts: units of python -c "import click, tabulate"')
    for decks, at_most in ((8, 1.5), (10_000, 2)):
        found = starts("odds", "--decks", decks, repeats=15)
        show_starts(f"odds --decks {decks}", found, at_most, 100)
    dealt = np.random.default_rng(1).permutation(NAMES * 8)[:150]
    by_value, finer = {}, {}
    for name, bet in baccarat.catalogue().items():
        if detail_of_bet(bet) == Detail.VALUE:
            by_value[name] = starts("odds", name)
        else:
            finer[name] = starts("odds", name, "--remove", " ".join(dealt))
    for kind, found, at_most in (("value", by_value, 5), ("rank or suit", finer, 25)):
        name = max(found, key=found.get)
        show_starts(f"slowest {kind} bet: {name}", found[name], at_most)
    every_bet = starts("odds", "--bet", "all", repeats=5)
    show_starts("odds --bet all", every_bet, 10)
    (folder / "one.csv").write_text(f"{','.join(NAMES)}\n{','.join('8' * 52)}\n")
    one_row = starts("batch", folder / "one.csv", "--bet", "all", repeats=5)
    show("batch --bet all on one row, against that", one_row[0] / every_bet[0], at_most=1.25)
    log = write_log(folder / "log.csv", 80)
    show_starts("replay --bet all, 80 coups", starts("replay", log, "--bet", "all"), 60)
    show_starts("formula all", starts("formula", "all"), 50)
    show_starts("report super-tie", starts("report", "super-tie", "-o", folder / "a.html"), 50)
    storm = Path(__file__).parent.parent / "examples" / "storm.toml"
    show_starts("Tie with multiplier cards", starts("odds", "storm-tie", "--bet-file", storm), 30)
    flushes = "player.most(suit) == 3 and banker.most(suit) == 3"
    show_starts("chance of a flush in each hand", starts("chance", flushes), 15)
    for model in ("totals", "banker-cards", "both-cards"):
        show_starts(f"chemin --model {model}", starts("chemin", "--model", model), 8)
    for model in ("totals", "banker-cards"):
        show_starts(f"banque --model {model}", starts("banque", "--model", model), 40)

    heading("In process, times as fast as icepool")
    import in_icepool

    def ours():
        # The recursion itself, as the public functions would remember their last results.
        scores = count_scores(baccarat.Shoe.of_decks(8).values, baccarat.Rules(), infinite=False)
        deals = Counter()
        for (_, player, _, banker), ways in scores.items():
            deals[winner(player, banker)] += ways
        return {name: Fraction(ways, deals.total()) for name, ways in deals.items()}

    assert in_icepool.outcomes() == ours()
    show("eight-deck outcomes", quickest(in_icepool.outcomes, 3) / quickest(ours, 9), at_least=15)


def kernel(folder):
    if not (unit := c_baseline(folder)):
        return
    heading("In shoes of the C baseline")
    ready, random = baccarat.compile_bets("all"), np.random.default_rng(1)
    fresh = [
        baccarat.Shoe.of_cards(random.permutation(NAMES * 8)[150:].tolist()) for _ in range(50)
    ]
    seconds = quickest(lambda: [[each.ev for each in ready.odds(s).values()] for s in fresh], 5)
    show("all 44 bets on a new shoe, compiled", seconds / len(fresh) / unit, at_most=10)

    heading("Times the rate of the C baseline")
    for decks, at_least in ((12, 120), (8, 305)):
        shoes = depleted(1_000_000, decks)
        seconds = quickest(lambda shoes=shoes: baccarat.count_outcomes(shoes), 5)
        show(f"count_outcomes, {decks} decks", unit * len(shoes) / seconds, at_least=at_least)
    singles = [shoes[row : row + 1] for row in range(1_000)]
    seconds = quickest(lambda: [baccarat.count_outcomes(shoe) for shoe in singles], 5)
    show("count_outcomes, one at a time", unit * len(singles) / seconds, at_least=3)
    runs = {}
    for rows in (100_000, 1_000_000):
        source, table = folder / "shoes.csv", np.column_stack([np.arange(rows), shoes[:rows]])
        np.savetxt(source, table, "%d", ",", header="id,T,A,2,3,4,5,6,7,8,9", comments="")
        run = runs[rows] = command("batch", source, "-o", folder / "odds.csv", repeats=2)
        show(f"batch, {rows:,} rows", unit * rows / run.seconds, None, 25, run, 300)
    growth = runs[1_000_000].seconds / runs[100_000].seconds
    show("growth in time for ten times the rows", growth, at_most=11)
    log = write_log(folder / "log.csv", 100_000)
    run = command("replay", log, "-o", folder / "coups.csv", repeats=2)
    show("replay, 100,000 coups", unit * 100_000 / run.seconds, None, 8, run, 300)
    times = []
    for length in (90_000, 900_000):
        log.write_text(f"shoe,player,banker\n1,9 K,2 2\n{'1' * length} x,,\n")
        times.append(command("streaks", log, repeats=2).seconds)
    show("a log with a cell ten times as long, growth", times[1] / times[0], at_most=11)
