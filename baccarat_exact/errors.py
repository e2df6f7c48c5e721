"""This module defines the exception for bad input, the warning for ignored input, and helpers."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

MAX_FAULTS = 20


class BaccaratError(ValueError):
    """This is raised for bad input. Its message gives the cause and the fix in one line.

    The message names an argument in backticks, like `cut_card` or `tens="value"`, and the command
    line shows that as a flag. If a file has several faults, `faults` has a line for each.
    """

    def __init__(self, message: str = "", faults: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.message, self.faults = message, tuple(faults)

    def __str__(self) -> str:
        return "\n  ".join([self.message, *self.faults])


class BaccaratNote(UserWarning):
    """This warning says that something in the input was left out. The result still stands."""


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
    """Return "did you mean ...?" for a misspelled word, or else `otherwise` or the choices."""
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
    """Return the word if it is one of the choices, or else raise an error that suggests one."""
    known = list(choices)
    if word not in known:
        raise BaccaratError(f"unknown {what} {quoted(word)}; {suggestion(str(word), known)}")
    return word
