"""Every speed target, as a ratio to a baseline measured in the same run.

python benchmarks/run.py [startup] [kernel] [counting]
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

from measure import ONE_THREAD, command, heading, python, quickest, show

os.environ.update(ONE_THREAD)  # before NumPy loads

import numpy as np

import baccarat_exact as baccarat
from baccarat_exact.bets.polynomials import detail_of_bet
from baccarat_exact.engine.coups import deal_coups
from baccarat_exact.engine.table import Watch
from baccarat_exact.game.cards import DECK, Detail
from baccarat_exact.game.play import winner

FULL = [128] + [32] * 9


def depleted(shoes):
    """Eight-deck shoes, each dealt to a depth of its own."""
    random = np.random.default_rng(1)
    return random.binomial(FULL, random.uniform(0.15, 1, (shoes, 1)))


def startup(folder):
    heading('Whole process, in units of python -c "import click, tabulate"')

    def ratio(*arguments, repeats=3):
        # The median of pairs run back to back, so that both of a pair feel the same load.
        pairs = [
            (python("-c", "import click, tabulate"), command(*arguments)) for _ in range(repeats)
        ]
        return sorted((run.seconds / unit.seconds, run) for unit, run in pairs)[repeats // 2]

    def check(name, found, at_most, megabytes=500):
        show(name, found[0], at_most, run=found[1], megabytes=megabytes)

    for decks in (8, 10_000):
        check(f"odds --decks {decks}", ratio("odds", "--decks", decks, repeats=15), 2, 100)
    dealt = np.random.default_rng(1).permutation([str(card) for card in DECK] * 8)[:150]
    by_value, finer = {}, {}
    for name, bet in baccarat.catalogue().items():
        if detail_of_bet(bet) == Detail.VALUE:
            by_value[name] = ratio("odds", "--bet", name)
        else:
            finer[name] = ratio("odds", "--bet", name, "--remove", " ".join(dealt))
    for kind, found, at_most in (("value", by_value, 5), ("rank or suit", finer, 25)):
        name = max(found, key=found.get)
        check(f"slowest {kind} bet: {name}", found[name], at_most)
    check("odds --bet all", ratio("odds", "--bet", "all"), 60)
    for model in ("totals", "banker-cards", "both-cards"):
        check(f"chemin --model {model}", ratio("chemin", "--model", model), 8)
    for model in ("totals", "banker-cards"):
        check(f"banque --model {model}", ratio("banque", "--model", model), 40)

    heading("In process, times as fast as icepool")
    import in_icepool

    def ours():
        # The recursion itself, as the public functions would remember their last results.
        coups = deal_coups(baccarat.Shoe.of_decks(8), baccarat.Rules(), Watch(), ((), ()))
        deals = Counter()
        for (player, banker, *_), ways in coups.items():
            deals[winner(player.total, banker.total)] += sum(ways.values())
        return {name: Fraction(ways, deals.total()) for name, ways in deals.items()}

    assert in_icepool.outcomes() == ours()
    show("eight-deck outcomes", quickest(in_icepool.outcomes, 3) / quickest(ours, 9), at_least=15)


@cache
def c_baseline(folder):
    """The seconds that the C program takes for one shoe, or None without a compiler."""
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if not compiler:
        heading("There is no C compiler, so the targets that need the baseline are skipped.")
        return None
    program, shoes = folder / "baseline", depleted(2_000)
    subprocess.run(
        [compiler, "-O3", Path(__file__).with_name("baseline.c"), "-o", program], check=True
    )
    text, times = "\n".join(" ".join(map(str, shoe)) for shoe in shoes), []
    for _ in range(3):
        *rows, seconds = subprocess.check_output([program], input=text, text=True).splitlines()
        times.append(float(seconds) / len(shoes))
    assert [list(map(int, row.split())) for row in rows] == baccarat.count_outcomes(shoes).tolist()
    heading(f"The C baseline takes {1000 * min(times):.3f} ms a shoe.")
    return min(times)


def kernel(folder):
    if not (unit := c_baseline(folder)):
        return
    heading("Times the rate of the C baseline")
    shoes = depleted(1_000_000)
    seconds = quickest(lambda: baccarat.count_outcomes(shoes), 5)
    show("count_outcomes, a million shoes", unit * len(shoes) / seconds, at_least=200)
    singles = [shoes[row : row + 1] for row in range(1_000)]
    seconds = quickest(lambda: [baccarat.count_outcomes(shoe) for shoe in singles], 5)
    show("count_outcomes, one at a time", unit * len(singles) / seconds, at_least=3)
    runs = {}
    for rows in (100_000, 1_000_000):
        source, table = folder / "shoes.csv", np.column_stack([np.arange(rows), shoes[:rows]])
        np.savetxt(source, table, "%d", ",", header="id,T,A,2,3,4,5,6,7,8,9", comments="")
        run = runs[rows] = command("batch", source, "-o", folder / "odds.csv", repeats=2)
        show(f"batch, {rows:,} rows", unit * rows / run.seconds, None, 10, run, 300)
    growth = runs[1_000_000].seconds / runs[100_000].seconds
    show("growth in time for ten times the rows", growth, at_most=11)


def counting(folder):
    if not (unit := c_baseline(folder)):
        return
    heading("Whole process, in shoes of the C baseline")
    simulate = "perfect-play dragon-7 --shoes"
    targets = {
        "count dragon-7": 8_000,
        "perfect-play tie --cards-left 16": 25_000,
        f"{simulate} 100000": 80_000,
    }
    for line, at_most in targets.items():
        run = command(*line.split(), repeats=2)
        show(line, run.seconds / unit, at_most, run=run, megabytes=1_000)
    longer = command(*simulate.split(), 1_000_000)
    show("growth in memory for ten times the shoes", longer.megabytes / run.megabytes, 1.05)
    pairs = [
        [command(*simulate.split(), 100_000, "--jobs", jobs) for jobs in (1, 2)] for _ in range(3)
    ]
    alone, shared = (min(runs) for runs in zip(*pairs, strict=True))
    show("speed of two jobs against one", alone.seconds / shared.seconds, at_least=1.6)


if __name__ == "__main__":
    # pip compiles what it installs, the baseline included, but not an editable install.
    compileall.compile_dir(Path(baccarat.__file__).parent, quiet=1)
    parts = {part.__name__: part for part in (startup, kernel, counting)}
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
