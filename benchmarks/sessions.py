"""The speed targets of `session`."""

from measure import heading, show_starts, starts

TARGETS = {
    "a million flat coups": "--coups 1000000",
    "80 coups of martingale": "--system martingale --bankroll 50 --goal 20 --table-max 25",
    "the same with no limits": "--system martingale",
    "10,000 coups with a bankroll and a goal": "--coups 10000 --bankroll 100 --goal 100",
}


def sessions(folder):
    heading("Sessions on Banker, whole process, in starts")
    for name, options in TARGETS.items():
        arguments = ["session", *options.split(), "-o", folder / "session.txt"]
        show_starts(name, starts(*arguments), 20, megabytes=300)
