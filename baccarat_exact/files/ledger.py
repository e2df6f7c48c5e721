"""A ledger: the wagers that a player really made, a row for each."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..arguments import Source, as_source, as_text, unfit
from ..bets.bet import Bet
from ..bets.catalogue import BUILT_IN, MAIN_BETS, Bets, find_bet, find_bets
from ..errors import BaccaratError, located, note, one_of, quoted
from ..game.mentions import Faults, Mentions
from ..quantities import parse_amount, parse_count
from .headers import Header, Matches, Roles, find_header
from .rows import Row, RowKind, classify, is_broken
from .settings import Stated, setting_named
from .tables import OpenTable, fitted, label_names, open_table

MAX_ROWS = 200_000

_SPELLINGS = {
    "bet": ("(bet|wager)(type|name|spot|on)|selection", "bet|side|spot"),
    "stake": (
        "stake(amount)?|(bet|wager)(amount|amt|size)|amount(bet|wagered)",
        "amount|wager",
        "bet",
    ),
    "coups": ("(number|no|num|n)?(of)?(coups|hands|rounds)", "count|times|quantity|qty"),
    "coup": ("(coup|hand|round)(id|no|number)?",),
    "shoe": ("shoe(id|no|number)?",),
    "table": ("table(id|no|number|name)?",),
    "result": ("net(result|win|profit|winloss)?|profit(loss)?|winloss|pn?l", "result"),
    "currency": ("currency|ccy",),
}
_ROLES = Roles(
    {
        role: tuple(f"({each})(usd|eur|gbp|hkd)?" for each in tiers)
        for role, tiers in _SPELLINGS.items()
    },
    layouts=[("bet", "stake")],
    single=list(_SPELLINGS),
)
_INITIALS = {name[0]: name for name in MAIN_BETS}


class Ledger(NamedTuple):
    bets: list[Bet]
    coups: Counter[tuple[tuple[str, Fraction], ...]]
    """How many coups had each set of stakes, by the names of their bets."""
    result: Fraction | None
    """What he won in all, if the file says."""
    stated: Stated
    """Any settings in the file, which the figures must agree with."""


class _Wager(NamedTuple):
    row: int
    bet: str
    stake: Fraction
    coups: int
    result: Fraction


def read_ledger(
    source: Source,
    bets: Bets = (),
    *,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> Ledger:
    """The wagers in a table, for `session`. `bets` are your own, or built-in ones at other payouts.

    It has a `bet` and a `stake` column. It may have `coups` (how many such), `coup` (rows that
    share one ride together, within any `shoe` and `table`) and `result` (the net win). `columns`
    maps such a role to the heading that the file uses, or to "" if no column has it.
    """
    if not isinstance(columns, Mapping | None):
        raise unfit("columns", columns, 'headings by role, like {"stake": "Amount"}')
    chosen = {one_of(role, _SPELLINGS, "role"): str(name) for role, name in (columns or {}).items()}
    known = {**BUILT_IN, **{bet.name: bet for bet in find_bets(() if bets is None else bets)}}

    def header_in(rows: list[Row]) -> Header | None:
        return find_header(rows, _ROLES, chosen, _apart)

    with open_table(as_source(source), header_in, sheet=as_text("sheet", sheet, None)) as table:
        if not (header := header_in(table.sample)):
            raise BaccaratError(
                "no row has headings for the bet and the stake; begin with one like bet,stake "
                'or say which they are with `columns={"bet": "NAME", "stake": "NAME"}`'
            )
        return _read(table, header, known)


def _apart(_: int, matches: Matches) -> Matches | None:
    """A column headed Bet has the stakes, if no other has, and then another must have the bets."""
    bets = [at for at in matches["bet"] if at not in matches["stake"]]
    return matches | {"bet": bets} if bets else None


def _read(table: OpenTable, header: Header, known: Mapping[str, Bet]) -> Ledger:
    roles = dict(header.roles)
    if "result" in roles and not _has_amounts(table.sample, header):
        del roles["result"]  # It says who won, not how much.
    others = label_names(header.cells, roles.values(), table.sample)
    stated = defaultdict(list, table.stated)
    settings = {name: at for name, at in others.items() if setting_named(name)}
    rides: dict[object, list[_Wager]] = defaultdict(list)
    faults, passed, currencies = Faults(), Mentions(), set[str]()
    for number, cells in table:
        if number > MAX_ROWS:
            raise BaccaratError(f"the limit is {MAX_ROWS:,} rows; count like wagers under `coups`")
        kind = classify(cells, lambda row: any(each.lower() in known for each in row), header.cells)
        if kind == RowKind.DATA and number > header.number:
            with faults.at(f"row {number}"):
                cells = fitted((number, cells), len(header.cells))[1]
                row = {role: cells[at] for role, at in roles.items()}
                wager = _wager(number, row, known, currencies)
                rides[row.get("table"), row.get("shoe"), row.get("coup", number)].append(wager)
                for name, at in settings.items():
                    stated[name].append(cells[at])
        elif kind != RowKind.HEADING:
            passed.add(number)
    coups = _coups(list(rides.values()), faults)
    if len(named := sorted(currencies - {""})) > 1:
        raise BaccaratError(f"there are amounts in {' and '.join(named)}; keep to one currency")
    if passed:
        note(f"the ledger's {passed.as_rows()} held no wager")
    if unused := [*others, *table.stated]:
        note(f"not used from the ledger: {', '.join(map(quoted, unused))}")
    results = [wager.result for ride in rides.values() for wager in ride]
    if "result" in roles and len(results) > 9 and min(results) >= 0:
        note("no result in the ledger is a loss; each must be the net win, without the stake")
    bets = [known[name] for name in sorted({name for stakes in coups for name, _ in stakes})]
    return Ledger(bets, coups, Fraction(sum(results)) if "result" in roles else None, stated)


def _has_amounts(sample: list[Row], header: Header) -> bool:
    at = header.roles["result"]
    below = (cells[at] for number, cells in sample if number > header.number and cells[at:])
    return any(re.search(r"\d", cell) for cell in below)


def _wager(
    number: int, row: dict[str, str], known: Mapping[str, Bet], currencies: set[str]
) -> _Wager:
    for role, cell in row.items():
        is_unnumbered = role == "coup" and not re.search(r"\d", cell)
        if role != "currency" and (not cell or is_broken(cell) or is_unnumbered):
            raise BaccaratError(f"its {role} is {quoted(cell) if cell else 'empty'}; fill it in")
    with located("the stake"):
        stake, currency = _money(row["stake"])
        if stake <= 0:
            raise BaccaratError(f"{quoted(row['stake'])} is not above 0; give what was staked")
    with located("the result"):
        result, paid_in = _money(row.get("result", "0"))
    with located("the coups"):
        coups = parse_count(row.get("coups", 1))
    currencies.update([row["currency"]] if "currency" in row else [currency, paid_in])
    typed = row["bet"].lower()
    name = typed if typed in known else _INITIALS.get(typed, row["bet"])
    return _Wager(number, find_bet(name, known).name, stake, coups, result)


@lru_cache(maxsize=4096)
def _money(cell: str) -> tuple[Fraction, str]:
    """An amount and its currency, as accounts write them: `USD 500`, `($500.00)` or `500-`."""
    currency = re.search(r"\b[A-Z]{3}\b|[A-Z]{0,3}\$|[€£¥₩₱₹]", cell[:100])
    named = currency[0] if currency else ""
    bare = cell.replace(named, "", 1).strip()
    loss = re.fullmatch(r"\((.+)\)|(.+)-", bare)
    return parse_amount(f"-{loss[1] or loss[2]}" if loss else bare, noting=False), named


def _coups(rides: list[list[_Wager]], faults: Faults) -> Counter[tuple[tuple[str, Fraction], ...]]:
    coups, apart = Counter[tuple[tuple[str, Fraction], ...]](), Mentions()
    for first, *others in rides:
        stakes = {first.bet: first.stake}
        for at, wager in enumerate(others, 1):
            shared = f"it has the same coup as row {first.row}"
            if wager.bet in stakes:
                fix = "add the stakes up, or tell the coups apart by a shoe column"
                faults.add(f"row {wager.row}", f"{shared}, and {wager.bet} again; {fix}")
            elif wager.coups != first.coups:
                faults.add(f"row {wager.row}", f"{shared}, but other coups; make them agree")
            elif wager.row > first.row + at:
                apart.add(wager.row)
            stakes[wager.bet] = wager.stake
        coups[tuple(sorted(stakes.items()))] += first.coups
    faults.finish()
    if apart:
        note(f"by the coup's number, the ledger's {apart.as_rows()} rode with rows further up")
    if not coups.total():
        raise BaccaratError("it has no wagers; put one in each row, like banker,100")
    return +coups
