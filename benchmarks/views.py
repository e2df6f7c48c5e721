"""The speed targets of runs and known cards."""

from measure import command, heading, python, show

TARGETS = [
    (["streaks"], 5),
    (["streaks", "--after", "banker"], 40),
    (["peek", "--see", "1-4", "--group", "6 7 8 9"], 20),
]


def views(folder):
    heading('Whole process, in units of python -c "import click, tabulate"')
    for arguments, at_most in TARGETS:
        # The median of pairs run back to back, so that both of a pair feel the same load.
        pairs = [(python("-c", "import click, tabulate"), command(*arguments)) for _ in range(3)]
        ratio, run = sorted((run.seconds / unit.seconds, run) for unit, run in pairs)[1]
        show(" ".join(arguments), ratio, at_most, run=run, megabytes=300)
