"""The files and figures that tests start from."""

import csv
from pathlib import Path

ROOT = Path(__file__).parents[2]
AWKWARD = r"""
[[bet]]
name = "=cmd|x"
title = "<b>50% & $1_{x}"
[[bet.line]]
event = '[1] \input{secret} | *é♠*'
when = "tie"
pays = 8
[[bet.line]]
when = "tie and margin == 0"
pays = 9
"""


def figures(name):
    with open(ROOT / "tests" / "figures" / f"{name}.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
