"""The settings that a log states, such as its number of decks, held to what its figures assume."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from ...bets.bet import Bet
from ...errors import BaccaratError, note, quoted
from ...game.rules import Rules
from ...game.shoe import Shoe
from ..headers import Header
from ..rows import Row, RowKind, classify
from ..settings import Assumed, Stated, assumed_of, check_settings, setting_named
from .cells import date_in, moment_in


def assumed_of_log(shoe: Shoe, rules: Rules, bets: Iterable[Bet] = ()) -> dict[str, list[str]]:
    decks = re.match(r"(\d+|inf)\w* deck", str(shoe))
    return assumed_of(bets, rules) | ({"decks": [decks[1]]} if decks else {})


class LogSettings:
    """Checks nothing if nothing is assumed, nor a setting that `columns={"decks": ""}` waives."""

    def __init__(self, assumed: Assumed, waived: Collection[str | None]) -> None:
        self._assumed, self._waived = assumed, waived

    def _applies(self, heading: str) -> bool:
        return bool(self._assumed) and setting_named(heading) not in {None, *self._waived}

    def check(self, stated: Stated) -> None:
        for heading in filter(self._applies, stated):
            try:
                check_settings({heading: stated[heading]}, self._assumed)
            except BaccaratError as error:
                waiver = f'`columns={{"{setting_named(heading)}": ""}}`'
                raise BaccaratError(f"{error}, or say {waiver}") from None

    def checked(self, rows: Iterable[Row], header: Header, sample: list[Row]) -> Iterator[Row]:
        """The rows, with each new value in a column of settings checked on the way."""
        last: dict[tuple[int, str], str] = {}
        for at, cell in enumerate(header.cells):
            heading = cell.rpartition(".")[2]
            if self._applies(heading) and at not in header.roles.values():
                if _are_amounts(heading, [_value(row, header, at) for row in sample]):
                    note(f"{quoted(cell)} is taken as money paid, and not as a setting")
                else:
                    last[at, heading] = ""
        for row in rows:
            for at, heading in last:
                if (value := _value(row, header, at)) not in (None, "", last[at, heading]):
                    self.check({heading: [value]})
                    last[at, heading] = value
            yield row


def _value(row: Row, header: Header, at: int) -> str | None:
    """A column headed "dealt" or "played" may only say when."""
    number, cells = row
    is_data = classify(cells, lambda _: False, header.cells) is RowKind.DATA
    if not is_data or number <= header.number:
        return None
    value = cells[at] if at < len(cells) else ""
    return "" if date_in(value) or moment_in(value) else value


def _are_amounts(heading: str, values: list[str | None]) -> bool:
    """Money has a currency, or keeps changing, or is paid on some coups and not on others."""
    setting, text = str(setting_named(heading)), " ".join(filter(None, values))
    if not setting.endswith(("commission", "_pays")) or re.search("%|to|:", text):
        return False
    is_nothing = any(re.fullmatch(r"[0.]+", value or "") for value in values)
    changes = len(list(groupby(filter(None, values)))) - 1
    if changes > 1 or re.search("[$€£¥]", text) or (is_nothing and setting.endswith("_pays")):
        return True
    return (is_nothing or "" in values) and bool(changes or re.search(r"[1-9]\d*\.\d\d\b", text))
