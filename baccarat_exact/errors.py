"""This module defines the exception for bad input, the warning for ignored input, and helpers."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

MAX_FAULTS = 20


class BaccaratError(ValueError):
    """This is raised for bad input. Its message gives the cause and the fix in one line.

    Argument names in the message are in backticks, like `cut_card` or `tens="value"`. The command
    line rewrites those names as flags. If a file has several faults, `faults` describes each one.
    """

    def __init__(self, message: str = "", faults: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.message, self.faults = message, tuple(faults)

    def __str__(self) -> str:
        return "\n  ".join([self.message, *self.faults])


class BaccaratNote(UserWarning):
    """This warning reports that part of the input was ignored. The result is still valid."""


def note(message: str) -> None:
    """Warn the user that some input was left out or has no effect."""
    warnings.warn(message, BaccaratNote, stacklevel=3)


def ignore_false_warnings() -> None:
    """Silence the false warnings that NumPy gives for matrix products on Apple's M4."""
    warnings.filterwarnings("ignore", ".* encountered in (matmul|dot)", RuntimeWarning)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Prefix `place`, such as a file name, to any BaccaratError raised in the `with` block."""
    try:
        yield
    except BaccaratError as error:
        error.message = f"{place}: {error.message}"
        error.args = (error.message,)
        raise


def quoted(token: object) -> str:
    """Quote a user's text, shortened to fit in a one-line message."""
    text = str(token)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Return a hint like "did you mean 'tie'?" that names the choice closest to `word`.

    If no choice is close, return `otherwise`, which defaults to a hint that lists all `choices`.
    """
    from difflib import get_close_matches

    known = list(choices)
    nearest = get_close_matches(word[:100].lower(), known, n=1)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return otherwise or f"use one of {', '.join(known)}"


def missing_extra(feature: str, libraries: str) -> BaccaratError:
    """Return an error saying that `feature` needs these `libraries`, and how to install them."""
    from importlib.util import find_spec

    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        install = "pipx inject baccarat-exact"
    else:
        install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return BaccaratError(f"{feature} needs more libraries; run: {install} {libraries}")


def one_of(word: str, choices: Iterable[str], what: str) -> str:
    """Return `word` if it is in `choices`, or else raise an error that suggests a valid choice.

    `what` is a noun for the error message, such as "format".
    """
    known = list(choices)
    if word not in known:
        raise BaccaratError(f"unknown {what} {quoted(word)}; {suggestion(str(word), known)}")
    return word
