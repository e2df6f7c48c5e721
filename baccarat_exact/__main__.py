"""The entry point of `baccarat-exact` and `python -m baccarat_exact`."""

import gc
import os
import sys


def main() -> None:
    # The matrices are small, so threads only cost time; --jobs is the way to use more cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Counting makes many small objects and few cycles, so frequent collections find nothing.
    gc.set_threshold(100_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    try:
        from .cli.main import cli

        cli(prog_name="baccarat-exact")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # Nor is there any use in a last collection on the way out.


if __name__ == "__main__":
    main()
