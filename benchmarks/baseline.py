"""Plain nested loops in C, as the unit for work on many shoes."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
from measure import heading

import baccarat_exact as baccarat


def depleted(shoes, decks=8):
    """Shoes by value, each dealt to a depth of its own."""
    random = np.random.default_rng(1)
    full = baccarat.Shoe.of_decks(decks).values
    return random.binomial(full, random.uniform(0.15, 1, (shoes, 1)))


@cache
def c_baseline(folder):
    """The seconds that the C program takes for one shoe, or None without a compiler."""
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if not compiler:
        heading("There is no C compiler, so the targets that need the baseline are skipped.")
        return None
    program, shoes = folder / "baseline", depleted(2_000)
    subprocess.run(
        [compiler, "-O3", Path(__file__).with_name("baseline.c"), "-o", program], check=True
    )
    text, times = "\n".join(" ".join(map(str, shoe)) for shoe in shoes), []
    for _ in range(3):
        *rows, seconds = subprocess.check_output([program], input=text, text=True).splitlines()
        times.append(float(seconds) / len(shoes))
    assert [list(map(int, row.split())) for row in rows] == baccarat.count_outcomes(shoes).tolist()
    heading(f"The C baseline takes {1000 * min(times):.3f} ms a shoe.")
    return min(times)
