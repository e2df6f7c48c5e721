"""This module matches each wager in a betting ledger to its coup in a hand log."""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from ..bets.bet import Bet
from ..bets.odds import ev_ratio
from ..errors import BaccaratError, note, quoted
from ..files.cells import simplify
from ..files.header import column_flag
from ..files.ledger import Ledger, Wager, day_of
from ..files.logs.words import normal_id, whole_number
from ..game.checks import CheckedCoup
from ..game.faults import Faults, FirstFew
from ..game.rules import Rules
from .replayed_coup import replay_coups

MAX_COUPS = 500_000


@dataclass(slots=True, eq=False)
class KeptCoup:
    """This holds the details of a logged coup that are needed to match and check wagers."""

    place: str
    table: str
    shoe_id: str
    hand: str
    number: int
    labels: dict[str, str]
    is_faulty: bool
    follows_gap: bool
    """This is true if the log has lost an earlier coup of this shoe."""
    evs: dict[str, tuple[int, int]] = field(default_factory=dict)
    """This maps each bet to its expected value as (numerator, denominator). It may be empty."""
    net: dict[str, Fraction | None] = field(default_factory=dict)


def keep_coups(
    checked: Iterable[CheckedCoup | None], bets: list[Bet], rules: Rules
) -> list[KeptCoup]:
    """Replay a whole hand log, and return its coups with each bet's expected value and net win.

    A coup whose odds cannot be computed is still included, without expected values.
    """
    coups, waiting, has_gap = list[KeptCoup](), deque[KeptCoup](), dict[str, bool]()

    def valid_coups() -> Iterator[CheckedCoup]:
        for each in checked:
            if each is None or each.logged.is_next:
                continue
            if len(coups) == MAX_COUPS:
                raise BaccaratError(f"with `ledger`, the limit is {MAX_COUPS:,} coups; give a part")
            log = each.logged
            has_gap[log.table] = log.follows_gap or (each.number > 1 and has_gap[log.table])
            names = log.place, log.table, log.shoe, log.hand, each.number, log.labels
            coups.append(KeptCoup(*names, bool(log.fault), has_gap[log.table]))
            if each.score:
                waiting.append(coups[-1])
            yield each

    for replayed in replay_coups(valid_coups(), bets, rules):
        coup = waiting.popleft()
        coup.evs = {name: ev_ratio(odds) for name, odds in replayed.odds.items() if odds}
        coup.net = replayed.net
    return coups


def place_wagers(
    ledger: Ledger, coups: list[KeptCoup], bets: list[str]
) -> list[tuple[Wager, KeptCoup]]:
    """Return a (wager, coup) pair for each wager in `ledger` whose bet is named in `bets`.

    Wagers on other bets, and wagers on coups that have no odds, are skipped with a warning.
    """
    find = _finder_by_row(coups) if ledger.is_in_log else _finder_by_name(ledger, coups)
    placed, faults, left_out = [], Faults("wager"), defaultdict[str, FirstFew](FirstFew)
    for wager in ledger.wagers:
        if wager.bet not in bets:
            left_out["bets that were not named"].add(wager.row)
            continue
        try:
            if wager.coups != 1:
                raise BaccaratError(f"it stands for {wager.coups:,} coups; give each its own row")
            coup = find(wager)
        except BaccaratError as error:
            faults.add(f"{ledger.name}: row {wager.row}", error.message)
            continue
        if coup and coup.evs:
            placed.append((wager, coup))
        elif coup and coup.net:
            left_out["coups with too few cards unseen to have odds"].add(wager.row)
        else:
            left_out["coups that are faulty or were not recorded"].add(wager.row)
    faults.finish()
    for reason, rows in left_out.items():
        note(f"left out {rows.of('wager')} on {reason} ({ledger.name}: {rows.as_rows()})")
    if not placed:
        raise BaccaratError(f"{ledger.name}: every wager is left out; give one that can be checked")
    return placed


@lru_cache(maxsize=4096)
def _id(cell: str) -> int | str:
    """Normalise a table, shoe or coup id, so that "7", "07" and "#7" compare equal."""
    number = whole_number(cell)
    return normal_id(cell) if number is None else number


def _finder_by_row(coups: list[KeptCoup]) -> Callable[[Wager], KeptCoup | None]:
    """Return a function that finds a wager's coup, when one file holds both wagers and cards.

    A wager belongs to the coup on the same row. A wager on a row without a coup belongs to the
    previous coup at that table, provided that the shoe id and coup number match.
    """
    rows, at_table = defaultdict[object, list[int]](list), defaultdict[object, list[KeptCoup]](list)
    for coup in coups:
        rows[_id(coup.table)].append(int(coup.place.rpartition(" ")[2]))
        at_table[_id(coup.table)].append(coup)

    def find(wager: Wager) -> KeptCoup | None:
        table = _id(wager.table)
        if (at := bisect_right(rows[table], wager.row) - 1) < 0:
            return None
        coup = at_table[table][at]
        if rows[table][at] == wager.row:
            return coup
        is_same = _id(wager.coup) == _id(coup.hand) and _id(wager.shoe) == _id(coup.shoe_id)
        return coup if wager.coup and is_same else None

    return find


def _finder_by_name(ledger: Ledger, coups: list[KeptCoup]) -> Callable[[Wager], KeptCoup]:
    """Return a function that looks up a wager's coup by table id, shoe id and coup number."""
    if not ledger.wagers[0].coup:
        raise BaccaratError(
            f"{ledger.name} does not say which coup each wager was on; "
            f"add a column headed coup, or name it with {column_flag('coup')}"
        )
    by_table = _both_have("table", ledger, set(map(attrgetter("table"), coups)))
    by_shoe = _both_have("shoe", ledger, set(map(attrgetter("shoe_id"), coups)))
    has_hands = any(coup.hand for coup in coups)
    named, days = defaultdict[object, list[KeptCoup]](list), dict[KeptCoup, frozenset[int]]()
    date_heading = next((x for x in coups[0].labels if simplify(x) in ("date", "day")), "")
    for coup in coups:
        number = _id(coup.hand) if has_hands else coup.number
        same = named[by_table and _id(coup.table), by_shoe and _id(coup.shoe_id), number]
        if same and same[-1].is_faulty and _is_typed_again(same[-1], coup):
            same.pop()
        same.append(coup)

    def find(wager: Wager) -> KeptCoup:
        found = named[by_table and _id(wager.table), by_shoe and _id(wager.shoe), _id(wager.coup)]
        if not found:
            shoe = f" in shoe {quoted(wager.shoe)}" if by_shoe else ""
            table = f" at table {quoted(wager.table)}" if by_table else ""
            raise BaccaratError(
                f"the log has no coup {quoted(wager.coup)}{shoe}{table}; correct or delete the row"
            )
        if len(found) > 1:
            first, second = found[:2]
            role = "shoe" if first.table == second.table else "table"
            raise BaccaratError(
                f"coup {quoted(wager.coup)} could be {first.place} or {second.place}; "
                f"give both files a column headed {role}, with a different id for each {role}"
            )
        (coup,) = found
        if coup.follows_gap and not has_hands:
            raise BaccaratError(
                f"the log has lost a coup before {coup.place}, so its coups cannot be counted; "
                "give it a column headed hand"
            )
        day = _numbers_of_day(day_of(wager.date))
        logged = _numbers_of_day(day_of(coup.labels.get(date_heading, "")))
        other = logged or days.setdefault(coup, day)
        if day and not (day <= other or other <= day):  # One date may spell out its month.
            raise BaccaratError(
                f"coup {quoted(wager.coup)} was on another date; keep the wagers of the log's "
                f"date, or add {column_flag('date', '')}"
            )
        return coup

    return find


@lru_cache(maxsize=1024)
def _numbers_of_day(day: str) -> frozenset[int]:
    """Return the set of numbers in a date, keeping only the last two digits of each.

    This makes 2026-03-04 and 4/3/26 compare equal.
    """
    return frozenset(int(digits[-2:]) for digits in re.findall(r"\d+", day))


def _both_have(role: str, ledger: Ledger, in_log: set[str]) -> bool:
    """Return whether both the ledger and the hand log identify their tables, or their shoes.

    `role` is "table" or "shoe", and `in_log` holds the hand log's ids of that kind. Raise an error
    if the ledger has several different ids and the log has none.
    """
    in_ledger = set(map(_id, set(map(attrgetter(role), ledger.wagers)))) - {""}
    if len(in_ledger) > 1 and not any(in_log):
        raise BaccaratError(
            f"{ledger.name} names several {role}s, and the log names none; "
            f"give the log a column headed {role}, or keep only the wagers of its {role}"
        )
    return bool(in_ledger) and any(in_log)


def _is_typed_again(faulty: KeptCoup, coup: KeptCoup) -> bool:
    is_same_shoe = (faulty.table, faulty.shoe_id) == (coup.table, coup.shoe_id)
    return is_same_shoe and coup.number == faulty.number + 1
