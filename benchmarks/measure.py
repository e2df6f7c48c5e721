"""This module times processes and calls, and prints each result as a row of a Markdown table."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_MEASURER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(status != 0)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float


def python(*arguments, repeats=1):
    """Return the quickest of some runs of Python, from start to exit."""
    command = [sys.executable, "-S", "-c", _MEASURER, sys.executable, *map(str, arguments)]
    unit = 1e6 if sys.platform == "darwin" else 1e3
    runs = []
    for _ in range(repeats):
        output = subprocess.check_output(command, env=os.environ | ONE_THREAD)
        seconds, memory = map(float, output.split())
        runs.append(Run(seconds, memory / unit))
    return min(runs)


def command(*arguments, repeats=1):
    return python("-m", "baccarat_exact", *arguments, repeats=repeats)


def starts(*arguments, repeats=3):
    """Return a command's time in units of importing click and tabulate, and the run itself.

    It is the median of pairs run back to back, so that both of a pair feel the same load.
    """
    pairs = [(python("-c", "import click, tabulate"), command(*arguments)) for _ in range(repeats)]
    return sorted((run.seconds / unit.seconds, run) for unit, run in pairs)[repeats // 2]


def quickest(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


class Page:
    """This holds what the next row needs: its benchmark's name, and whether a table has begun."""

    name = ""
    in_table = False


def heading(text):
    print(f"\n{text}")
    Page.in_table = False


def show(work, figure, unit="", at_most=None, at_least=None, run=None, megabytes=500):
    """Print a figure beside its target. It is in bold if it misses, and so is its memory."""
    if not Page.in_table:
        print("\n| Name | Work | Result | Target | Memory |\n|---|---|--:|--:|--:|")
        Page.in_table = True
    digits = 0 if figure >= 20 else 1 if figure >= 3 else 2
    is_met = figure <= at_most if at_most else figure >= at_least
    result = _bold_unless(is_met, f"{figure:,.{digits}f} {unit}".strip())
    target = f"≤ {at_most:,}" if at_most else f"≥ {at_least:,}"
    memory = _bold_unless(run.megabytes < megabytes, f"{run.megabytes:.0f} MB") if run else ""
    print(f"| {Page.name} | {work} | {result} | {target} | {memory} |", flush=True)
    Page.name = ""


def _bold_unless(is_met, text):
    return text if is_met else f"**{text}**"
