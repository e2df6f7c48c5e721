"""This package works out what happens over many coups: the money won or lost, and the streaks."""

DEFAULT_COUPS = 80  # about one shoe
MAX_COUPS = 10**9
