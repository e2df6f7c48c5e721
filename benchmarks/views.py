"""The speed targets of runs and known cards."""

from measure import heading, show_starts, starts

TARGETS = [
    (["streaks"], 5),
    (["streaks", "--after", "banker"], 40),
    (["peek", "--see", "1-4", "--group", "6 7 8 9"], 20),
]


def views(folder):
    heading("Runs and known cards, whole process, in starts")
    for arguments, at_most in TARGETS:
        show_starts(" ".join(arguments), starts(*arguments, repeats=7), at_most, megabytes=300)
