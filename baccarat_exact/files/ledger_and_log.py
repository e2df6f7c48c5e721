"""This module reads the ledger of wagers for a hand log. The two may share one file."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..arguments import Source
from ..bets.catalogue import Bets
from ..errors import BaccaratError
from .header import Headings
from .ledger import LEDGER, Ledger, read_wagers
from .logs.headings import LOG, with_full_roles
from .table import Reading


def read_beside_log(
    source: Source | Ledger, log: Any, bets: Bets, reading: Reading
) -> tuple[Ledger, Mapping[str, str | int]]:
    """Read the ledger in `source`, which accompanies the hand log `log`.

    Return the ledger and the entries of `reading["columns"]` that apply to the hand log.
    """
    columns = with_full_roles(reading)["columns"] or {}
    if isinstance(source, Ledger):
        return source, columns
    # This refuses a role that neither table has.
    columns = Headings(replace(LOG, roles={**LOG.roles, **LEDGER.roles}), columns).chosen
    for_log = {x: at for x, at in columns.items() if x in LOG.roles or x not in LEDGER.roles}
    for_ledger = {
        x: at for x, at in columns.items() if x in ("table", "shoe") or x not in LOG.roles
    }
    is_same = _is_same(source, log)
    if is_same and "hand" in columns:
        for_ledger.setdefault("coup", columns["hand"])
    money = [columns.get(role, "").lower() for role in ("result", "returned")]
    if is_same and "result" in money:
        for_log.setdefault("winner", "")  # In a log, that heading would say who won.
    if is_same and not hasattr(source, "columns") and _is_stream(source):
        raise BaccaratError("a stream cannot be both the log and the ledger; save it as a file")
    reading = Reading(
        columns=for_ledger, sheet=reading.get("sheet"), hidden_rows=reading.get("hidden_rows")
    )
    ledger = read_wagers(source, bets, reading, Headings(LOG, for_log) if is_same else None)
    return ledger, for_log


def _is_stream(source: object) -> bool:
    if isinstance(source, str | os.PathLike):
        return source == "-" or Path(source).is_fifo()
    return True


def _is_same(source: Any, log: Any) -> bool:
    if isinstance(source, str | os.PathLike) and isinstance(log, str | os.PathLike):
        return os.path.realpath(source) == os.path.realpath(log)
    return source is log
