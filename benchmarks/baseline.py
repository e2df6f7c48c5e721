"""This module times plain nested loops in C, which are the unit for work on many shoes."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np

import baccarat_exact as baccarat

COMPILER = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")


class NoCompiler(Exception):
    pass


def depleted(shoes, decks=8):
    """Return shoes by value, each dealt to a depth of its own."""
    random = np.random.default_rng(1)
    full = baccarat.Shoe.of_decks(decks).values
    return random.binomial(full, random.uniform(0.15, 1, (shoes, 1)))


def c_seconds(folder):
    """Return the seconds that the C program takes for one shoe, measured now."""
    shoes, times = depleted(500), []
    text = "\n".join(" ".join(map(str, shoe)) for shoe in shoes)
    for _ in range(3):
        output = subprocess.check_output([_compiled(folder)], input=text, text=True)
        *rows, seconds = output.splitlines()
        times.append(float(seconds) / len(shoes))
    assert [list(map(int, row.split())) for row in rows] == baccarat.count_outcomes(shoes).tolist()
    return min(times)


@cache
def _compiled(folder):
    if not COMPILER:
        raise NoCompiler
    source, program = Path(__file__).with_name("baseline.c"), folder / "baseline"
    subprocess.run([COMPILER, "-O3", source, "-o", program], check=True)
    return program
