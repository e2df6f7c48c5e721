"""Timing whole processes and calls, and printing each result against its target."""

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
    """The quickest of some runs of Python, from start to exit."""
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
    """A command's time in units of importing click and tabulate, and the run that it is from.

    It is the median of pairs run back to back, so that both of a pair feel the same load.
    """
    pairs = [(python("-c", "import click, tabulate"), command(*arguments)) for _ in range(repeats)]
    return sorted((run.seconds / unit.seconds, run) for unit, run in pairs)[repeats // 2]


def show_starts(name, found, at_most, megabytes=500):
    show(name, found[0], at_most, run=found[1], megabytes=megabytes)


def quickest(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def heading(text):
    print(f"\n{text}")


def show(name, ratio, at_most=None, at_least=None, run=None, megabytes=None):
    met = (at_most is None or ratio <= at_most) and (at_least is None or ratio >= at_least)
    target = f"at most {at_most:,}" if at_most else f"at least {at_least:,}"
    memory = ""
    if run:
        met = met and run.megabytes < megabytes
        memory = f"{run.seconds:6.2f} s {run.megabytes:4.0f} MB"
    print(
        f"  {name:<44}{ratio:>10,.2f}  {target:<15}{memory:<17} {'' if met else 'MISSED'}".rstrip(),
        flush=True,
    )
