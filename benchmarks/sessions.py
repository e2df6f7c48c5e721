"""The speed targets of `session`."""

from measure import command, heading, python, show

TARGETS = {
    "a million flat coups": "--coups 1000000",
    "80 coups of martingale": "--system martingale --bankroll 50 --goal 20 --table-max 25",
    "the same with no limits": "--system martingale",
    "10,000 coups with a bankroll and a goal": "--coups 10000 --bankroll 100 --goal 100",
}


def sessions(folder):
    heading('Sessions on Banker, whole process, in units of python -c "import click, tabulate"')
    for name, options in TARGETS.items():
        arguments = ["session", *options.split(), "-o", folder / "session.txt"]
        # The median of pairs run back to back, so that both of a pair feel the same load.
        pairs = [(python("-c", "import click, tabulate"), command(*arguments)) for _ in range(3)]
        ratio, run = sorted((run.seconds / unit.seconds, run) for unit, run in pairs)[1]
        show(name, ratio, 20, run=run, megabytes=300)
