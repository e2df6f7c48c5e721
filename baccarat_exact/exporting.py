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
    """Write `result` to `target`, a path or an open stream, just as the command line would.

    A file is replaced atomically. A file that was read as an input is never overwritten. `format`
    is "table", "csv", "json", "markdown", "latex" or "xlsx", and by default follows the file's
    extension.

    `show` names one of the result's tables. `sort` names a field to sort by, with a leading minus
    sign for descending order. `digits` is the number of decimal places. `fields` selects which
    figures of an `odds` result to write. `exact=True` adds exact fractions to the human-readable
    formats, and `exact=False` omits the fractions from CSV, JSON and xlsx.

    A list of results from `odds` or `formula` is written as one table. A dict of results of the
    same type is also written as one table, with the keys in the column `case`. A page from `report`
    or `calculator` is written unchanged. A bet or `Rules` can be written as TOML.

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
