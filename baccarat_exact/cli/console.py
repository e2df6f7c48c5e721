"""This module prints notes and progress, which go to standard error."""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from ..progress import Progress, silent

Item = TypeVar("Item")

MAX_MESSAGE = 600
_FLAG_FOR_ARGUMENT = {"columns": "column"}
_CLEAR = "\r" + " " * 60 + "\r"


def as_flags(message: str) -> str:
    """Rewrite Python arguments in a message as flags, so `tens="value"` becomes --tens value."""

    def flag(match: re.Match[str]) -> str:
        name, value = _FLAG_FOR_ARGUMENT.get(match[1], match[1]).replace("_", "-"), match[2]
        if value in (None, "True", "False"):
            return f"--no-{name}" if value == "False" else f"--{name}"
        pairs = value.replace('": ', "=").replace('", "', f" --{name} ")
        return f"--{name} " + re.sub(r'["{}]', "", pairs)

    return re.sub(r"(?<!')`([a-z_]+)(?:=([^`]+))?`", flag, message)


def print_message(message: str, indent: str = "") -> None:
    """Print a message to standard error as one line, without control characters."""
    line = " ".join("".join(sign if sign.isprintable() else " " for sign in message).split())
    line = as_flags(line)
    if len(line) > MAX_MESSAGE:
        line = f"{line[: MAX_MESSAGE // 2]} ... {line[-MAX_MESSAGE // 2 :]}"
    click.echo((_CLEAR if sys.stderr.isatty() else "") + indent + line, err=True)


@contextmanager
def showing_progress(label: str) -> Iterator[Progress]:
    """Show a progress bar on a terminal, once the work has taken half a second."""
    if not sys.stderr.isatty():
        yield silent
        return
    due, shown = time.monotonic() + 0.5, False

    def show(done: int, steps: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            filled = 30 * done // max(steps, 1)
            state = f"[{'#' * filled:-<30}] {100 * done // steps}%" if steps else f"{done:,}"
            click.echo(f"{_CLEAR}{label} {state}", err=True, nl=False)
            due, shown = time.monotonic() + 0.1, True

    try:
        yield show
    finally:
        if shown:
            click.echo(_CLEAR, err=True, nl=False)


def counted(items: Iterable[Item], label: str) -> Iterator[Item]:
    """Yield the items, and show a running total of them if standard error is a terminal."""
    return _counting(items, label) if sys.stderr.isatty() else iter(items)


def _counting(items: Iterable[Item], label: str) -> Iterator[Item]:
    with showing_progress(label) as progress:
        for done, item in enumerate(items):
            progress(done, 0)
            yield item
