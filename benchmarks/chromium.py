"""This starts the system's Chromium for the calculator's tests, benchmark and picture."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

PROGRAM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=PaintHolding,RenderDocument,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def missing():
    """Return what keeps a browser from starting, or "" if nothing does."""
    if not PROGRAM:
        return "there is no chromium on PATH"
    return "" if find_spec("playwright") else "Playwright is not installed"


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=PROGRAM, args=FLAGS) as browser,
    ):
        yield browser
