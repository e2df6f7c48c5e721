"""This module parses a bet file, in which each [[bet]] entry defines one bet."""

import re
from fractions import Fraction
from typing import Any

from ..errors import BaccaratError, located, note, quoted
from ..quantities import is_for_one, parse_meter_share, parse_number, parse_payout, parse_rate
from .bet import STANDARD_COMMISSION, Bet
from .line import Line
from .multipliers import Multipliers
from .toml import checked_table, parse_document

NEWEST_FORMAT = 3
MAX_BETS = 1_000
MAX_LINES = 200
MAX_TEXT = 500
ALL = "all"
_BET_KEYS = ["name", "title", "commission", "meter", "fee", "multipliers", "line"]

Entry = dict[str, Any]


def parse_bets(text: str) -> dict[str, Bet]:
    """Return the bets that the `text` of a bet file defines, by name.

    >>> list(parse_bets('[[bet]]\\nname = "my-tie"\\n[[bet.line]]\\nwhen = "tie"\\npays = 9'))
    ['my-tie']
    """
    found: dict[str, Bet] = {}
    document = parse_document(text, ["bet"], NEWEST_FORMAT)
    for number, table in enumerate(_entries(document, "bet", MAX_BETS), 1):
        bet = _bet(table, number)
        if found.setdefault(bet.name, bet) is not bet:
            raise BaccaratError(f"bet {quoted(bet.name)}: the name is given twice; rename one")
    return found


def _bet(table: Entry, number: int) -> Bet:
    with located(f"bet {quoted(table['name']) if 'name' in table else number}"):
        entry = checked_table(table, _BET_KEYS)
        name, title = _name(entry), _text(entry, "title")
        tables = _entries(entry, "bet.line", MAX_LINES)
        commission = entry.get("commission", STANDARD_COMMISSION)
        if isinstance(commission, bool):
            raise BaccaratError(
                'here commission is a rate, like "4%"; put commission = true under a [[bet.line]]'
            )
        with located("[bet.multipliers]"):
            multipliers = _multipliers(entry["multipliers"]) if "multipliers" in entry else None
        rate, fee, meter = _rate(commission), _rate(entry.get("fee", 0)), entry.get("meter")
        if meter is not None and "%" not in str(meter):  # The bet refuses a percentage.
            meter = parse_number(meter, is_large=True, in_file=True)
    lines = []
    for number, table in enumerate(tables, 1):
        with located(f"bet {name!r}, line {number}"):
            lines.append(line := _line(table))
        if line.pays <= 0 and (line.commission or line.multiplied_by):
            unused = "commission" if line.commission else "multiplied_by"
            note(f"bet {name!r}, line {number} wins nothing, so its {unused} changes nothing")
    bet = Bet(
        name=name,
        title=title,
        lines=lines,
        commission=rate,
        meter=meter,
        fee=fee,
        multipliers=multipliers,
    )
    if "commission" in entry and not any(line.commission for line in lines):
        raise BaccaratError(
            f"bet {name!r} has a commission that no line pays; "
            "add commission = true to each line that does"
        )
    return bet


def _rate(rate: str | Fraction) -> Fraction:
    """Parse a commission or fee from a bet file, such as "5%" or 0.05."""
    return parse_rate(rate, most_bare=Fraction(1), in_file=True)


def _multipliers(table: object) -> Multipliers:
    entry = checked_table(table, ["cards", "times"])
    if len(entry) < 2:
        raise BaccaratError("it needs both keys, like cards = 5 and times = { 2 = 60, 3 = 40 }")
    return Multipliers(**{key: _numbers(value) for key, value in entry.items()})


def _numbers(value: Any) -> Any:
    """Convert the strings in a TOML value or table to numbers, reading "2,5" as 2.5."""
    if not isinstance(value, dict):
        return parse_number(value, in_file=True) if isinstance(value, str) else value
    parsed = {_numbers(key): _numbers(each) for key, each in value.items()}
    if len(parsed) < len(value):
        raise BaccaratError("a number is given twice; keep one")
    return parsed


def _entries(table: Entry, heading: str, limit: int) -> list[Entry]:
    entries = table.get(heading.split(".")[-1])
    if isinstance(entries, dict):
        entries = [entries]
    if not entries or not isinstance(entries, list) or {type(each) for each in entries} != {dict}:
        raise BaccaratError(f"there is no [[{heading}]]; start each one with that heading")
    if len(entries) > limit:
        raise BaccaratError(f"there are too many of [[{heading}]]; the limit is {limit:,}")
    return entries


def _name(entry: Entry) -> str:
    name = _text(entry, "name").lower()
    if not name:
        raise BaccaratError('it has no name; add one like name = "my-bet"')
    if name == ALL:
        raise BaccaratError("'all' stands for every bet; choose another name")
    return name


def _text(entry: Entry, key: str) -> str:
    text = entry.get(key, "")
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise BaccaratError(f"{key} must be text in quotes, of at most {MAX_TEXT} characters")
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def _line(table: Entry) -> Line:
    entry = checked_table(table, ["event", "when", "pays", "commission", "multiplied_by"])
    if not isinstance(entry.get("when"), str):
        raise BaccaratError('it needs a condition in quotes, like when = "banker.wins"')
    if "pays" not in entry:
        raise BaccaratError('it has no payout; add one like pays = "8 to 1"')
    commission = entry.get("commission", False)
    if str(commission).lower() != "stake" and not isinstance(commission, bool):
        raise BaccaratError(
            'here commission is true or false, or "stake"; put the rate under [[bet]]'
        )
    pays = str(entry["pays"])
    return Line(
        when=" ".join(entry["when"].split()),
        pays=pays if parse_meter_share(pays) else parse_payout(pays, in_file=True),
        for_one=is_for_one(pays),
        event=_text(entry, "event"),
        commission=commission if isinstance(commission, bool) else "stake",
        multiplied_by=_text(entry, "multiplied_by").lower(),
    )
