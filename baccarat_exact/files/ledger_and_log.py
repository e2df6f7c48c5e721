"""This module reads a ledger beside its hand log, which may be the same file."""

import io
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..arguments import Source
from ..bets.catalogue import Bets
from ..errors import BaccaratError
from .header import Headings
from .ledger import LEDGER, Ledger, read_wagers
from .logs.headings import LOG, with_full_roles
from .opening import MAX_TEXT, open_file, source_name
from .table import Reading


def read_beside_log(
    source: Source | Ledger, log: Any, bets: Bets, reading: Reading
) -> tuple[Ledger, Any, Mapping[str, str | int]]:
    """Return the ledger, the log still to be read, and the `columns` that belong to the log."""
    columns = with_full_roles(reading)["columns"] or {}
    if isinstance(source, Ledger):
        return source, log, columns
    # This refuses a role that neither table has.
    columns = Headings(replace(LOG, roles={**LOG.roles, **LEDGER.roles}), columns).chosen
    for_log = {x: at for x, at in columns.items() if x in LOG.roles or x not in LEDGER.roles}
    for_ledger = {
        x: at for x, at in columns.items() if x in ("table", "shoe") or x not in LOG.roles
    }
    is_same = _is_same(source, log)
    if is_same and "hand" in columns:
        for_ledger.setdefault("coup", columns["hand"])
    if is_same and not hasattr(source, "columns") and not _is_regular_file(source):
        source, log = _two_copies(source)
    reading = Reading(
        columns=for_ledger, sheet=reading.get("sheet"), hidden_rows=reading.get("hidden_rows")
    )
    ledger = read_wagers(source, bets, reading, Headings(LOG, for_log) if is_same else None)
    return ledger, log, for_log


def _is_regular_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and source != "-" and os.path.isfile(source)


def _is_same(source: Any, log: Any) -> bool:
    if isinstance(source, str | os.PathLike) and isinstance(log, str | os.PathLike):
        return os.path.realpath(source) == os.path.realpath(log)
    return source is log


def _two_copies(source: Source) -> tuple[io.BytesIO, io.BytesIO]:
    """Read a pipe or a stream, which can be done only once, and return two copies of it."""
    with open_file(source, Headings(LOG, {}).has_role) as file:
        data = b"".join(file.chunks) if file.is_workbook else file.read(MAX_TEXT).encode()
        if len(data) > MAX_TEXT:
            raise BaccaratError("it is too long to be read twice; save it as a file")
    first, second = io.BytesIO(data), io.BytesIO(data)
    first.name = second.name = source_name(source)
    return first, second
