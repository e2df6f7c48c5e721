"""These classes count the faults of a long file, and keep only the first few to show."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import MAX_FAULTS, BaccaratError, note

_SKIP = ", or leave out what is faulty with `skip_faults=True`"


class FirstFew:
    """This counts the rows of a file that have some problem, and remembers the first few.

    An error or a note can then say "300 rows" and name only some of them.
    """

    def __init__(self) -> None:
        self.count = 0
        self.first: list[str] = []

    def add(self, name: object) -> None:
        self.count += 1
        if self.count <= MAX_FAULTS:
            self.first.append(str(name))

    def __bool__(self) -> bool:
        return self.count > 0

    def __str__(self) -> str:
        return ", ".join(self.first[:5]) + (", ..." if self.count > 5 else "")

    def of(self, noun: str) -> str:
        """Return the count with its noun, as in "1 row" or "3 rows"."""
        return f"1 {noun}" if self.count == 1 else f"{self.count:,} {noun}s"

    def as_rows(self) -> str:
        """List the items as row numbers, as in "rows 3, 8"."""
        return f"row {self}" if self.count == 1 else f"rows {self}"


class Faults:
    """This collects faulty rows, so that one error can list them all."""

    def __init__(self, noun: str = "row", skip: bool | None = None, effect: str = "") -> None:
        """Create an empty collection of faults. `noun` names the faulty items in messages.

        `skip` is the user's `skip_faults` option, or None if the caller has no such option. If
        `skip` is true, faults are reported as notes instead of being raised, and the text `effect`
        is appended to the final summary note.
        """
        self.found = FirstFew()
        self._noun, self._skip, self._effect = noun, skip, effect

    @property
    def are_fatal(self) -> bool:
        return bool(self.found.count and not self._skip)

    def add(self, place: str, problem: str) -> None:
        self.found.add(fault := f"{place}: {problem}")
        if self._skip and self.found.count <= MAX_FAULTS:
            note(fault)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Catch a `BaccaratError` in the `with` block, and record it as a fault at `place`."""
        try:
            yield
        except BaccaratError as error:
            self.add(place, error.message)

    def finish(self, can_skip: bool = True) -> None:
        """Raise an error that lists the faults, if there are any.

        If the user asked to skip faults and `can_skip` is true, issue a summary note instead.
        """
        found = self.found
        if not found:
            return
        if self._skip and can_skip:
            note(f"left out {found.of(f'faulty {self._noun}')}{self._effect}")
            return
        has_option = self._skip is not None
        fix = _SKIP if has_option and can_skip else ""
        if found.count == 1:
            raise BaccaratError(found.first[0] + fix)
        more = [f"and {found.count - MAX_FAULTS:,} more"] if found.count > MAX_FAULTS else []
        what = "the log" if has_option else "them"
        message = f"{found.of(self._noun)} are faulty; correct {what}{fix}"
        raise BaccaratError(message, found.first + more)
