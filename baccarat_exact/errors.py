"""The one error that bad input raises, and the notes that come with a result."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

MAX_FAULTS = 20


class BaccaratError(ValueError):
    """Input that cannot be answered. The message is one line with the cause and the fix.

    It names an argument as `cut_card` or `tens="value"`, which the command line shows as a flag.
    Where a file has several faults, `faults` holds a line for each, to be shown under the message.
    """

    def __init__(self, message: str = "", faults: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.message, self.faults = message, tuple(faults)

    def __str__(self) -> str:
        return "\n  ".join([self.message, *self.faults])


class BaccaratNote(UserWarning):
    """Something worth knowing about how the input was read. The result still stands."""


def note(message: str) -> None:
    warnings.warn(message, BaccaratNote, stacklevel=3)


@contextmanager
def without_notes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", BaccaratNote)
        yield


def ignore_false_warnings() -> None:
    """On Apple's M4, NumPy finds faults in sound products of matrices (its issue 28687)."""
    warnings.filterwarnings("ignore", ".* encountered in (matmul|dot)", RuntimeWarning)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a file, row or option in front of any error raised inside."""
    try:
        yield
    except BaccaratError as error:
        error.message = f"{place}: {error.message}"
        error.args = (error.message,)
        raise


def quoted(token: object) -> str:
    """A user's token, short enough for a one-line message."""
    text = str(token)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The fix for an unknown word: its nearest neighbour, or else the words to choose from."""
    from difflib import get_close_matches

    known = list(choices)
    nearest = get_close_matches(word[:100].lower(), known, n=1)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return otherwise or f"use one of {', '.join(known)}"


def missing_extra(feature: str, libraries: str) -> BaccaratError:
    """Name the libraries, which any index has, and the installer that made this Python."""
    from importlib.util import find_spec

    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        install = "pipx inject baccarat-exact"
    else:
        install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return BaccaratError(f"{feature} needs more libraries; run: {install} {libraries}")


def one_of(word: str, choices: Iterable[str], what: str) -> str:
    known = list(choices)
    if word not in known:
        raise BaccaratError(f"unknown {what} {quoted(word)}; {suggestion(str(word), known)}")
    return word
