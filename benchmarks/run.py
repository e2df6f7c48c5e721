"""Every speed target, as a ratio to a baseline measured in the same run.

python benchmarks/run.py [startup] [kernel] [counting] [sessions] [views] [browser]
"""

import compileall
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from measure import ONE_THREAD

import baccarat_exact

PARTS = {
    "startup": "core",
    "kernel": "core",
    "counting": "counting",
    "sessions": "sessions",
    "views": "views",
    "browser": "browser",
}
"""Each part is a function of that name, in this module."""

if __name__ == "__main__":
    os.environ.update(ONE_THREAD)  # before NumPy loads
    # pip compiles what it installs, the baseline included, but not an editable install.
    compileall.compile_dir(Path(baccarat_exact.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or PARTS:
            getattr(import_module(PARTS[name]), name)(Path(scratch))
