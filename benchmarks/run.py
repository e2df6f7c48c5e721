"""Measure the speed targets, and print them as the tables of docs/performance.md.

`python benchmarks/run.py` runs them all, and `python benchmarks/run.py batch odds` runs those two.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from measure import ONE_THREAD, Page, heading, python

import baccarat_exact

SECTIONS = {
    "Many shoes": ("many_shoes", "new-shoe count-outcomes batch replay counting"),
    "One shoe": ("one_shoe", "odds slowest-bets icepool views compare games sessions streaks"),
    "The calculator": ("browser", "browser"),
}
"""Each section of the page has a module, in which each benchmark is a function of its name."""


def main(chosen):
    names = [name for _, names in SECTIONS.values() for name in names.split()]
    if unknown := set(chosen) - set(names):
        sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(names)}.")
    os.environ.update(ONE_THREAD)
    from baseline import COMPILER, NoCompiler, c_seconds  # NumPy must find that setting first.

    # pip compiles what it installs, click and tabulate included, but not an editable install.
    compileall.compile_dir(Path(baccarat_exact.__file__).parent, quiet=1)
    began, failed = time.monotonic(), []
    with tempfile.TemporaryDirectory() as scratch:
        folder, start = Path(scratch), python("-c", "import click, tabulate", repeats=5)
        print(f"In this run, a start took {1000 * start.seconds:.0f} ms.")
        if COMPILER:
            print(f"A shoe took {1000 * c_seconds(folder):.2f} ms.")
        for title, (module, names) in SECTIONS.items():
            names = [name for name in names.split() if name in chosen or not chosen]
            if names:
                heading(f"## {title}")
            for name in names:
                Page.name = name
                try:
                    getattr(import_module(module), name.replace("-", "_"))(folder)
                except NoCompiler:
                    heading(f"There is no C compiler, so the rest of {name} is skipped.")
                except subprocess.CalledProcessError as error:
                    failed.append(f"{name} stopped at: {' '.join(error.cmd[7:])[:200]}")
    print(f"\nThe run took {time.monotonic() - began:.0f} s.", file=sys.stderr)
    sys.exit("\n".join(failed) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
