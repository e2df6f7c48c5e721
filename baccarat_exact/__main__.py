"""This is the entry point of `baccarat-exact` and `python -m baccarat_exact`."""

import gc
import os
import signal
import sys


def main() -> None:
    # The matrices are small, so threads only cost time; --jobs is the way to use more cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Counting makes many small objects and few cycles, so frequent collections find nothing.
    gc.set_threshold(100_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    received = _stop_on_signals()
    try:
        from .cli.main import cli

        cli(prog_name="baccarat-exact")
    finally:
        gc.freeze()  # Nor is there any use in a last collection on the way out.
        # Whatever was raised: openpyxl, for one, turns an interruption into a TypeError.
        if received:
            sys.exit(128 + received[0])


def _stop_on_signals() -> list[int]:
    """Handle SIGTERM and SIGHUP like Ctrl-C, so that no partial file or worker is left.

    The returned list collects the signals as they arrive.
    """
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        sys.unraisablehook = lambda _: None  # Half-made objects complain as they are dropped.
        raise KeyboardInterrupt

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)
    return received


if __name__ == "__main__":
    main()
