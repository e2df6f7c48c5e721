"""The speed targets of `session`."""

from random import Random

from measure import heading, show_starts, starts

BETS = ("banker", "player", "tie")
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
    evening = starts("session", "banker=10", "--system", "martingale", "--coups", 400)
    show_starts("400 coups of martingale with no limits", evening, 50)
    random, ledger = Random(1), folder / "ledger.csv"
    for name, sizes in {"round": range(100, 5001, 100), "odd": range(101, 5000, 99)}.items():
        rows = [f"{random.choice(BETS)},{random.choice(sizes)}" for _ in range(5000)]
        ledger.write_text("\n".join(["bet,stake", *rows]))
        show_starts(f"5,000 wagers of 50 {name} sizes", starts("session", "--ledger", ledger), 30)
