"""The speed targets of `count` and `perfect-play`."""

from baseline import c_baseline
from measure import command, heading, show, show_starts, starts


def counting(folder):
    heading("Which bets are at risk, whole process, in starts")
    show_starts("count all", starts("count", "all", repeats=1), 400)
    if not (unit := c_baseline(folder)):
        return
    heading("Whole process, in shoes of the C baseline")
    simulate = "perfect-play dragon-7 --shoes"
    targets = {
        "count dragon-7": 8_000,
        "perfect-play tie --cards-left 16": 2_500,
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
