"""The bet file format, in and out."""

import json
import re
from typing import Any

from ..errors import BaccaratError, located, quoted
from ..quantities import parse_payout, payout_text
from .bet import Bet, Line
from .conditions import parse_condition
from .toml import FORMAT, checked_table, parse_document

MAX_BETS = 1_000
MAX_LINES = 200
MAX_TEXT = 500


def parse_bets(text: str) -> dict[str, Bet]:
    """The bets that the text of a bet file defines, by name."""
    bets = unchecked_bets(text)
    for bet in bets.values():
        for number, line in enumerate(bet.lines, 1):
            with located(f"bet {bet.name!r}, line {number}"):
                parse_condition(line.when)
    return bets


def unchecked_bets(text: str) -> dict[str, Bet]:
    """The same, leaving each condition to be parsed when it is first used."""
    bets: dict[str, Bet] = {}
    for number, table in enumerate(_entries(parse_document(text, ["bet"]), "bet", MAX_BETS), 1):
        with located(f"bet {quoted(table['name']) if 'name' in table else number}"):
            fields = checked_table(table, ["name", "title", "line"])
            name, title = _name(fields), _text(fields, "title")
            entries = _entries(fields, "bet.line", MAX_LINES)
            if name in bets:
                raise BaccaratError("the name is given twice; rename one")
        lines = []
        for line_number, entry in enumerate(entries, 1):
            with located(f"bet {name!r}, line {line_number}"):
                lines.append(_line(entry))
        bets[name] = Bet(name=name, title=title, lines=tuple(lines))
    return bets


def definition(bet: Bet) -> str:
    """The text of a bet file that defines this bet."""
    blocks = [f"format = {FORMAT}", _block("bet", name=bet.name, title=bet.title)]
    for line in bet.lines:
        fields = {"event": line.event, "when": line.when, "pays": payout_text(line.pays)}
        blocks.append(_block("bet.line", **fields, commission=line.commission))
    return "\n\n".join(blocks) + "\n"


def _block(heading: str, **fields: str | bool) -> str:
    def literal(value: str | bool) -> str:
        if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
            return f"'{value}'"
        return json.dumps(value, ensure_ascii=False)

    pairs = [f"{key} = {literal(value)}" for key, value in fields.items() if value]
    return "\n".join([f"[[{heading}]]", *pairs])


def _entries(table: dict[str, Any], heading: str, limit: int) -> list[dict[str, Any]]:
    entries = table.get(heading.split(".")[-1])
    if isinstance(entries, dict):
        entries = [entries]
    if not entries or not isinstance(entries, list) or {type(each) for each in entries} != {dict}:
        raise BaccaratError(f"there is no [[{heading}]]; start each one with that heading")
    if len(entries) > limit:
        raise BaccaratError(f"there are too many of [[{heading}]]; the limit is {limit:,}")
    return entries


def _name(fields: dict[str, Any]) -> str:
    name = _text(fields, "name").lower()
    if not name:
        raise BaccaratError('it has no name; add one like name = "my-bet"')
    if name == "all":
        raise BaccaratError("'all' stands for every bet; choose another name")
    return name


def _text(fields: dict[str, Any], key: str) -> str:
    text = fields.get(key, "")
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise BaccaratError(f"{key} must be text in quotes, of at most {MAX_TEXT} characters")
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def _line(entry: dict[str, Any]) -> Line:
    fields = checked_table(entry, ["event", "when", "pays", "commission"])
    if not isinstance(fields.get("when"), str):
        raise BaccaratError('it needs a condition in quotes, like when = "banker.wins"')
    if "pays" not in fields:
        raise BaccaratError('it has no payout; add one like pays = "8 to 1"')
    commission = fields.get("commission", False)
    if not isinstance(commission, bool):
        raise BaccaratError("commission must be true or false; --commission sets the rate")
    return Line(
        when=" ".join(fields["when"].split()),
        pays=parse_payout(str(fields["pays"])),
        event=_text(fields, "event"),
        commission=commission,
    )
