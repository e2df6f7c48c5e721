"""The speed targets of comparisons, runs and known cards."""

from measure import heading, show_starts, starts

TARGETS = [
    (["compare", "--vary", "5=32..0"], 6),
    (["compare", "--vary", "5=0..99", "--vary", "6=0..99"], 60),
    (["compare", "--vary", "commission=0.001%..10%:0.001%"], 60),
    (["streaks"], 5),
    (["streaks", "--after", "banker"], 40),
    (["peek", "--see", "1-4", "--group", "6 7 8 9"], 20),
]


def views(folder):
    heading("Comparisons, runs and known cards, whole process, in starts")
    for arguments, at_most in TARGETS:
        show_starts(" ".join(arguments), starts(*arguments, repeats=7), at_most, megabytes=300)
