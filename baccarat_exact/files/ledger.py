"""This module reads a ledger, which has a row for each wager that a player really made."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, Unpack
from unicodedata import normalize

from ..arguments import Source
from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets, find_bet, find_bets, on_offer
from ..errors import BaccaratError, located, note, quoted
from ..game.faults import Faults
from ..quantities import parse_amount, parse_count, plain
from .cells import Row, is_total, is_total_row, simplify
from .header import Headings, TableKind, column_flag, flag_for
from .logs.headings import LOG
from .stated import StatedSetting
from .table import InputTable, Reading, open_table

MAX_ROWS = 200_000

_CODE = "(usd|eur|gbp|hkd|mop|cny|sgd|aud|cad|php|krw|jpy)"
_ROLES: dict[str, str | tuple[str, ...]] = {
    "bet": ("(bet|wager)(type|name|spot|on)|selection", "bet"),
    "side": "side|spot",
    "stake": (
        f"(stake(amount)?|(bet|wager)(amount|amt|size)|amount(bet|wagered)){_CODE}?",
        f"(amount|wager){_CODE}?",
        f"bet{_CODE}?",
    ),
    "result": (f"(net(result|win|profit|winloss)?|profit(loss)?|winloss|pn?l){_CODE}?", "result"),
    "returned": f"(amount)?returned{_CODE}?",
    "coups": "(number|no|num|n)?(of)?(coups|hands|rounds)|(coup|hand|round)count",
    "times": "count|times|quantity|qty",
    "coup": LOG.roles["hand"],
    "shoe": LOG.roles["shoe"],
    "table": LOG.roles["table"],
    "date": ("(gaming)?(date|day)", "datetime|timestamp|(creat|plac|play)edat", "time"),
    "patron": "(patron|customer|member|guest)(id|no|name)?|player(id|no|name)",
    "currency": "currency|ccy",
    "pays": "pays|payout(odds|ratio)",
}
LEDGER = TableKind(
    roles=_ROLES,
    is_header=lambda cells, roles: "stake" in roles and roles & {"bet", "side"},
    labels=("table", "shoe", "date", "coup", "bet", "side", "currency", "pays", "patron"),
)
_WAGER_ROLES = ("bet", "stake", "result", "returned", "pays")
_TIME_OF_DAY = re.compile(r"T?\d\d?:\d\d.*|^\d{10}.*")
_INITIALS = {name[0]: name for name in MAIN_BETS}


class Wager(NamedTuple):
    """This is one row of a ledger. Its table, shoe, date and coup are "" if not given."""

    row: int
    table: str
    shoe: str
    date: str
    coup: str
    bet: str
    stake: Fraction
    coups: int
    """This is the number of such wagers that the row stands for."""
    result: Fraction | None
    """This is what the row says that he won, not counting the stake."""


class Ledger(NamedTuple):
    """This is the result of `read_ledger`: a player's wagers and the definitions of their bets."""

    wagers: list[Wager]
    bets: list[Bet]
    stated: list[StatedSetting]
    has_returned: bool
    """This is true if the results were worked out from a column of amounts returned."""
    name: str
    """This is what a message calls the ledger's file."""
    is_in_log: bool
    """This is true if the wagers stand in the rows of the hand log that is being replayed."""
    wager_headings: list[str]
    """In such a log, these are the headings of the wagers' own columns."""


def read_ledger(source: Source, bets: Bets = (), **reading: Unpack[Reading]) -> Ledger:
    """Read the wagers in a file or a DataFrame that has the columns `bet` and `stake`.

    The columns `coups`, `result`, `returned`, `table`, `shoe`, `date` and `coup` are optional. A
    row with no stake is a coup that the player sat out.

    `bets` supplies any custom bets that the ledger names. `columns` maps the column names above to
    the file's own headings, as in {"stake": "Amount"}. `sheet` and `hidden_rows` apply to
    workbooks, as in `read_shoe`.

    >>> [(wager.bet, wager.coups) for wager in read_ledger("examples/ledger.csv").wagers]
    [('banker', 250), ('banker', 50)]
    """
    return read_wagers(source, bets, reading)


def read_wagers(
    source: Source, bets: Bets, reading: Reading, log: Headings | None = None
) -> Ledger:
    """Read a ledger of wagers, as `read_ledger` does.

    If the same file also holds a hand log, `log` is used to recognise the hand log's header.
    """
    known = on_offer(find_bets(bets))
    bet_named = cache(lambda cell: find_bet(_INITIALS.get(cell.lower()) or cell, known))
    wagers, faults, currencies, declared = list[Wager](), Faults(), set[str](), set[str]()
    with open_table(source, LEDGER, **reading) as table:
        _settle_roles(table)
        row = dict.fromkeys(("table", "shoe", "date"), "")
        for number, cells in _wager_rows(table, wagers):
            for role, at in table.columns.items():
                # These labels are often written only where they change.
                if cells[at] or role not in ("table", "shoe", "date"):
                    row[role] = cells[at]
            with faults.at(f"row {number}"):
                if wager := _wager(number, row, bet_named, currencies):
                    wagers.append(wager)
                    declared.add(row.get("currency", ""))
                    if (
                        "pays" in row
                        and (name := f"{simplify(wager.bet)}_pays") not in table.chosen
                    ):
                        table.stated.add(StatedSetting(name, row["pays"], table.name))
        faults.finish()
        _require_one_currency(table, currencies, declared)
        if not wagers:
            raise BaccaratError("it has no wagers; put one in each row, like banker,100")
        # A workbook may have the log on another sheet.
        is_in_log = log is not None and log.is_header(table.header)
        if not is_in_log:
            table.note_unused()
        elif not {"result", "returned"} & (table.columns.keys() | table.chosen.keys()):
            note(f"no payment is checked; if a column has his net win, add {column_flag('result')}")
    named = [known[name] for name in sorted({wager.bet for wager in wagers})]
    columns, stated = table.columns, table.stated.settings
    own = [table.header[columns[role]] for role in _WAGER_ROLES if is_in_log and role in columns]
    return Ledger(wagers, named, stated, "returned" in columns, table.name, is_in_log, own)


def _wager_rows(table: InputTable, wagers: list[Wager]) -> Iterator[Row]:
    """Yield a ledger's data rows, and refuse a ledger that names more than one player.

    The caller appends to `wagers` while iterating, so that each Total row can be checked against
    the stakes above it.
    """
    patron, columns = "", table.columns
    after_total, staked = 0, Fraction(0)  # the wagers above the last total, and their stakes
    for number, cells in table.rows(keep=is_total_row):
        if number > MAX_ROWS:
            raise BaccaratError(f"the limit is {MAX_ROWS:,} rows; count like wagers as coups")
        if is_total_row(cells):
            cell = cells[columns["stake"]]
            subtotal = sum((wager.stake for wager in wagers[after_total:]), Fraction(0))
            after_total, staked = len(wagers), staked + subtotal
            if "coups" not in columns and not is_total(cell):
                with located(f"row {number}"):
                    _check_total(cell, subtotal, staked)
            table.leave_out((number, cells))
            continue
        if "winner" in columns and re.search(r"\d", cell := cells[columns["winner"]]):
            raise BaccaratError(
                f"row {number}: the result {quoted(cell)} could be money or a code for the winner; "
                f"add {flag_for('result', table.header, columns['winner'])} if it is money, "
                f"or else {column_flag('result', '')}"
            )
        name = cells[columns["patron"]].lower() if "patron" in columns else ""
        if name not in ("", patron := patron or name):
            raise BaccaratError(
                f"row {number} is another player's; keep the wagers of one, or to add them all "
                f"together, add {column_flag('patron', '')}"
            )
        yield number, cells


def _check_total(cell: str, subtotal: Fraction, staked: Fraction) -> None:
    """Refuse a total unless it is the `subtotal` since the last one, or all that was `staked`."""
    total, _ = _money("stake", cell)
    if total not in (None, subtotal, staked):
        raise BaccaratError(
            f"the total is {cell}, but the stakes add up to {plain(staked)}; "
            "delete any subtotals above it, or correct it"
        )


def day_of(date: str) -> str:
    """Return a date without its time of day, which can differ between wagers on the same coup."""
    return date and _TIME_OF_DAY.sub("", date)


def _settle_roles(table: InputTable) -> None:
    """Update `table.columns` to resolve ambiguous ledger headings, such as "Count" and "Result"."""
    columns, chosen = table.columns, table.chosen
    side, times = columns.pop("side", None), columns.pop("times", None)
    if side is not None and columns.get("bet") in (None, columns.get("stake")):
        columns["bet"] = side  # In "Side, Bet", the column headed Bet holds the stakes.
    if not {"bet", "stake"} <= columns.keys() or columns["bet"] == columns["stake"]:
        flags = " and ".join(column_flag(role) for role in ("bet", "stake") if not chosen.get(role))
        raise BaccaratError(
            "no row has headings for both the bet and the stake; "
            f"begin with a row like bet,stake{flags and f', or add {flags}'}"
        )
    if "coup" in columns and columns["coup"] == columns.get("coups"):
        flags = " or ".join(flag_for(x, table.header, columns[x]) for x in ("coup", "coups"))
        raise BaccaratError(f"a column could be the coup's number or how many coups; add {flags}")
    # Beside a hand number, Count is the count of the cards.
    if times is not None and "coups" not in chosen and not columns.keys() & {"coup", "coups"}:
        columns["coups"] = times
    headings = list(map(simplify, table.header))
    if "result" in columns and "result" not in chosen:
        is_log = Headings(LOG, {}).is_header(table.header) and "winner" not in headings
        if "returned" in columns:
            del columns["result"]
        elif is_log and headings[columns["result"]] == "result":
            columns["winner"] = columns.pop("result")  # `_wager_rows` checks that it says who won.
    if "result" in columns:
        columns.pop("returned", None)


def _wager(
    number: int, row: Mapping[str, str], bet_named: Callable[[str], Bet], currencies: set[str]
) -> Wager | None:
    """Parse a ledger row as a `Wager`, or return None if nothing was staked.

    The currencies of the row's amounts are added to the set `currencies`.
    """
    role = "returned" if "returned" in row else "result"
    stake, staked_in = _money("stake", row["stake"])
    result, paid_in = _money(role, row.get(role, ""))
    coups = _coups(row.get("coups", "1")) if stake else 0
    if not stake or not coups:
        if result:
            raise BaccaratError(f"it has a {role} but no wager; give the stake, or empty the row")
        return None
    if stake < 0:
        raise BaccaratError(f"the stake {quoted(row['stake'])} is negative; give what was staked")
    if not row["bet"]:
        raise BaccaratError("it has a stake but no bet; name the bet")
    if not re.search(r"\d", row.get("coup", "0")):
        raise BaccaratError(
            f"the coup {quoted(row['coup'])} has no number; fill it in{_or_drop('coup')}"
        )
    bet = bet_named(row["bet"])
    if role == "returned" and result is not None:
        result -= coups * stake * (1 + bet.fee)
    currencies.update((staked_in, paid_in))
    labels = row["table"], row["shoe"], row["date"], row.get("coup", "")
    return Wager(number, *labels, bet.name, stake, coups, result)


def _coups(cell: str) -> int:
    try:
        return parse_count(cell)
    except BaccaratError as error:
        raise BaccaratError(f"the number of coups: {error}") from None


@lru_cache(maxsize=4096)
def _money(role: str, cell: str) -> tuple[Fraction | None, str]:
    """Parse a cell like `USD 500`, `($500)` or `500-`, and return (amount, currency).

    An empty cell gives (None, ""). `role` names the column in error messages.
    """
    if cell in ("", "-"):
        return None, ""
    cell = normalize("NFKC", cell[:100])  # Asian keyboards type full-width digits and signs.
    currency = re.search(r"(?<![#\w])[A-Z]{3}\b|[A-Z]{0,3}\$|[€£¥₩₱₹]", cell)
    named = currency[0] if currency else ""
    bare = cell.replace(named, "", 1).strip()
    loss = re.fullmatch(r"\((.+)\)|(.+)-", bare)
    try:
        return parse_amount(f"-{loss[1] or loss[2]}" if loss else bare or cell, in_file=True), named
    except BaccaratError as error:
        raise BaccaratError(f"the {role}: {error}{_or_drop(role)}") from None


def _or_drop(role: str) -> str:
    return "" if role == "stake" else f", or leave the column out with {column_flag(role, '')}"


def _require_one_currency(table: InputTable, in_cells: set[str], declared: set[str]) -> None:
    """Refuse a ledger with two currencies. A sign such as $ may go with a code such as USD."""
    headings = [simplify(table.header[at]) for at in table.columns.values() if table.header]
    codes = [code for heading in headings for code in re.findall(f"{_CODE}$", heading)]
    codes += [*declared, *filter(str.isalpha, in_cells)]
    for currencies in (in_cells, set(map(str.upper, codes))):
        if len(named := sorted(currencies - {""})) > 1:
            raise BaccaratError(
                f"there are amounts in {' and '.join(named)}, which cannot be added; "
                "convert them to one currency"
            )
