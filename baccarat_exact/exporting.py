"""This module writes a result to a file."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any

from .analysis.listing import Catalogue, definition
from .analysis.odds import OddsByBet, OddsByShoe
from .arguments import invalid_argument
from .bets.bet import Bet
from .bets.house_rules import rules_definition
from .errors import BaccaratError, one_of
from .game.rules import Rules
from .output.files import FORMATS, check_page_name, format_for, replacing, write
from .output.model import as_style
from .output.named import Named
from .output.result import Result, lay_out

Exportable = Result | Bet | str | Iterable[Result | Bet] | Mapping[Any, Result] | Mapping[str, Bet]
Target = str | os.PathLike[str] | IO[str] | IO[bytes]


def export(
    result: Exportable,
    target: Target,
    *,
    format: str | None = None,
    show: str | None = None,
    sort: str | None = None,
    digits: int | None = None,
    exact: bool | None = None,
    fields: str | Iterable[str] | None = None,
) -> None:
    """Write `result` to `target`, a path or an open stream, exactly as its command would.

    A file is replaced whole or not at all, and never if it was read as an input. Its ending
    chooses the format, unless `format` is "table", "csv", "json", "markdown", "latex" or "xlsx".
    `show` names one of the result's tables. `sort` names a field, with a minus sign to put the
    largest first. `digits` is the number of decimals, and `fields` chooses among the figures of
    `odds`. `exact=True` adds fractions to a table for reading, and `exact=False` leaves them out
    of CSV, JSON and xlsx.

    A list of results of `odds` or `formula` becomes one table. So does a dict of results of one
    kind, whose keys fill the column `case`. A page from `report` or `calculator` is written as it
    is, and a bet or `Rules` can be written as TOML.

    >>> from baccarat_exact import odds
    >>> export(odds("tie"), "tie.csv")
    """
    target = sys.stdout if target == "-" else target
    name = str(target if isinstance(target, str | os.PathLike) else getattr(target, "name", ""))
    if isinstance(result, str) and result[:20].lower().startswith("<!doctype html"):
        check_page_name(name)
        _write_text(result, target)
        return
    format = format_for(name) if format is None else one_of(format, (*FORMATS, "toml"), "format")
    if format == "toml" and (text := _bets_or_rules_as_toml(result)):
        _write_text(text, target)
        return
    if format == "xlsx" and hasattr(target, "encoding"):
        raise BaccaratError('xlsx is not text; give `target` as a path, or open it with "wb"')
    style = as_style(digits, exact)
    with _opened(target) as file:
        write(lay_out(_as_one_result(result), style, show, sort, fields), format, style, file)


def _opened(target: Target) -> AbstractContextManager[IO[Any]]:
    return replacing(target) if isinstance(target, str | os.PathLike) else nullcontext(target)


def _write_text(text: str, target: Target) -> None:
    with _opened(target) as file:
        file.write(text if hasattr(file, "encoding") else text.encode(errors="replace"))


def _bets_or_rules_as_toml(result: Exportable) -> str | None:
    if isinstance(result, Rules):
        return rules_definition(result)
    several = list(result.values()) if isinstance(result, Mapping) else result
    bets: Sequence[Any] = several if isinstance(several, list | tuple) else [several]
    return definition(bets) if bets and all(isinstance(bet, Bet) for bet in bets) else None


def _as_one_result(result: Exportable) -> Result:
    if isinstance(result, Result):
        return result
    several = list(result.values()) if isinstance(result, Mapping) else result
    if isinstance(several, list | tuple) and len(set(map(type, several))) == 1:
        from .analysis.formula import Formula, Formulas

        first = several[0]
        if isinstance(first, Bet):
            return Catalogue(enumerate(several))
        if isinstance(first, Result) and isinstance(result, Mapping):
            return Named(result)
        if isinstance(first, OddsByBet):
            return OddsByShoe(several)
        if isinstance(first, Formula):
            return Formulas(several)
    raise invalid_argument("result", result, "what a function such as odds or session returned")
