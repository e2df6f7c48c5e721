"""Whether a pipe or a terminal has something to read."""

import io
import os
import stat
import sys
import time
from typing import IO, Any


def has_input(stream: IO[Any], seconds: float) -> bool:
    """Whether a read would return within this time. Where that cannot be told, it is taken to."""
    if not isinstance(stream, io.BufferedReader | io.FileIO):  # Others may hold text unseen.
        return True
    try:
        descriptor = stream.fileno()
        return stat.S_ISREG(os.fstat(descriptor).st_mode) or _is_ready(descriptor, max(seconds, 0))
    except (OSError, ValueError):  # A pipe that has ended, or a stream with no descriptor.
        return True


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def _is_ready(descriptor: int, seconds: float) -> bool:
        if os.isatty(descriptor):
            return False
        due = time.monotonic() + seconds
        while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor), 0)[0]:
            if time.monotonic() >= due:
                return False
            time.sleep(0.01)
        return True

else:
    import select

    def _is_ready(descriptor: int, seconds: float) -> bool:
        return bool(select.select([descriptor], [], [], seconds)[0])
