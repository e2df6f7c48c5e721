"""Reading a bet file: each [[bet]] entry becomes a bet."""

import re
from typing import Any

from ..arguments import as_text
from ..errors import BaccaratError, located, quoted
from .bet import STANDARD_COMMISSION, Bet, Line
from .toml import checked_table, parse_document

NEWEST_FORMAT = 2
MAX_BETS = 1_000
MAX_LINES = 200
MAX_TEXT = 500
ALL = "all"

Entry = dict[str, Any]


def parse_bets(text: str) -> dict[str, Bet]:
    """The bets that the text of a bet file defines, by name."""
    found: dict[str, Bet] = {}
    document = parse_document(as_text("text", text), ["bet"], NEWEST_FORMAT)
    for number, table in enumerate(_entries(document, "bet", MAX_BETS), 1):
        bet = _bet(table, number)
        if found.setdefault(bet.name, bet) is not bet:
            raise BaccaratError(f"bet {quoted(bet.name)}: the name is given twice; rename one")
    return found


def _bet(table: Entry, number: int) -> Bet:
    with located(f"bet {quoted(table['name']) if 'name' in table else number}"):
        entry = checked_table(table, ["name", "title", "commission", "meter", "line"])
        name, title = _name(entry), _text(entry, "title")
        tables = _entries(entry, "bet.line", MAX_LINES)
        commission = entry.get("commission", STANDARD_COMMISSION)
        if isinstance(commission, bool):
            raise BaccaratError(
                'here commission is a rate, like "4%"; put commission = true under a [[bet.line]]'
            )
    lines = []
    for number, table in enumerate(tables, 1):
        with located(f"bet {name!r}, line {number}"):
            lines.append(_line(table))
    bet = Bet(name=name, title=title, lines=lines, commission=commission, meter=entry.get("meter"))
    if "commission" in entry and not any(line.commission for line in lines):
        raise BaccaratError(
            f"bet {name!r} has a commission that no line pays; "
            "add commission = true to each line that does"
        )
    return bet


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
    entry = checked_table(table, ["event", "when", "pays", "commission"])
    if not isinstance(entry.get("when"), str):
        raise BaccaratError('it needs a condition in quotes, like when = "banker.wins"')
    if "pays" not in entry:
        raise BaccaratError('it has no payout; add one like pays = "8 to 1"')
    commission = entry.get("commission", False)
    if not isinstance(commission, bool):
        raise BaccaratError("here commission is true or false; put the rate under [[bet]]")
    return Line(
        when=" ".join(entry["when"].split()),
        pays=str(entry["pays"]),
        event=_text(entry, "event"),
        commission=commission,
    )
