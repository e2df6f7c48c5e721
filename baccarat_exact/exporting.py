"""A result as a file."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import IO, Any

from .arguments import as_flag, as_text, as_whole, is_path, unfit
from .bets.bet import Bet
from .bets.listing import Catalogue
from .errors import BaccaratError, located, one_of
from .output.files import FORMATS, format_for, replacing, write
from .output.model import Style, parse_digits
from .output.named import Named
from .output.result import Result, laid_out


def export(
    result: Result | Iterable[Result] | Iterable[Bet] | Mapping[Any, Result] | Mapping[str, Bet],
    target: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    show: str | None = None,
    sort: str | None = None,
    digits: int | None = None,
    exact: bool = False,
    fields: str | Iterable[str] | None = None,
) -> None:
    """Write a result to a path or an open stream, byte for byte as its command would.

    `format` is "table", "csv", "json", "markdown", "latex" or "xlsx"; without it, the file's ending
    decides. A path is replaced whole or not at all. `show` names one of the result's tables, and
    `sort` a field, after a minus sign for the largest first. `digits` is the number of decimals,
    `exact` adds fractions to the formats for reading, and `fields` chooses figures of odds.

    A list of what `odds` or `formula` gives is written as one table. So is a dict of results of
    one kind, whose keys make a last column, `case`. A stream is used up.
    """
    if not (is_path(target) and target != "") and not hasattr(target, "write"):
        raise unfit("target", target, "a path or an open file")
    target = sys.stdout if target == "-" else target
    name = target if isinstance(target, str | os.PathLike) else getattr(target, "name", "")
    format = format_for(str(name)) if format is None else as_text("format", format)
    one_of(format, FORMATS, "format")
    digits, exact = as_whole("digits", digits, None), as_flag("exact", exact)
    with located("`digits`"):
        style = Style(None if digits is None else parse_digits(digits), exact)
    document = laid_out(_as_one(result), style, show, sort, fields)
    if isinstance(target, str | os.PathLike):
        with replacing(target) as file:
            write(document, format, style, file)
    elif format == "xlsx" and hasattr(target, "encoding"):
        raise BaccaratError('xlsx is not text; give `target` as a path, or open it with "wb"')
    else:
        write(document, format, style, target)


def _as_one(result: object) -> Result:
    if isinstance(result, Result):
        return result
    several = list(result.values()) if isinstance(result, Mapping) else result
    if isinstance(several, list | tuple) and len(set(map(type, several))) == 1:
        first = several[0]
        if isinstance(first, Bet):
            return Catalogue(enumerate(several))
        if isinstance(first, Result) and isinstance(result, Mapping):
            return Named(result)
        if isinstance(first, Result) and (together := first._together(several)):
            return together
    raise BaccaratError(
        f"`result` cannot be this {type(result).__name__}; "
        "give what a function such as odds or session returned"
    )
