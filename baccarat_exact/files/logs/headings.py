"""Finding a log's header, and the column that has each role."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ...errors import BaccaratError, one_of, quoted
from ...game.cards import card_named
from ...game.rules import SIDE_NAMES
from ..loose_cards import is_title_or_cards
from ..tables import Row, filled_cells, word
from .cells import moment_in, whole_number
from .winners import winner_named

_ID = "(id|no|nr|num|number|index|count)?"
_SIDES = {"player": "(player|p|[闲閒閑]家?)", "banker": "(banker|b|[庄莊]家?)"}

# Each pattern is matched against a heading without its letter case, spaces and punctuation.
HEADINGS = {
    **{
        f"{side}_cards": rf"{name}s?(cards|hand|handcards|牌)|cards{side}|{side}"
        for side, name in _SIDES.items()
    },
    **{
        f"{side[0]}{place}": rf"{name}((card|c)?{place}|({nth})(card)?)"
        for side, name in _SIDES.items()
        for place, nth in enumerate(("1st|first", "2nd|second", "3rd|third"), 1)
    },
    "card": "cards?",
    "rank": "(card)?(rank|value|face)",
    "suit": "(card)?suit",
    "side": "dealtto|side|to|recipient|owner|holder|who|seat|position|hand|(hand|card)(side|type)",
    "shoe": f"(shoe|boot|sabot){_ID}|靴[号號]?",
    "table": f"table{_ID}|tablename|桌[号號]?",
    "hand": f"(hand|round|coup|game|deal){_ID}(inshoe)?|局[号號数數]?",
    "time": "(date|start|end|game|round)?time(stamp)?|date|ts|when|[a-z]+edat|[时時][间間]",
    "winner": "winner|result|outcome|wonby|[结結]果",
    **{
        f"{side}_total": rf"{name}s?(hand|final)?(total|score|points?|value|sum)"
        for side, name in _SIDES.items()
    },
}

# These count only where no column has a heading from above: beside "Banker", "Bank" is money.
_RARER = {
    "player_cards": "punto|spieler|jugador|jogador|joueur|giocatore|[闲閒閑]家?",
    "banker_cards": "banco|bank|banca|banque|banquier|[庄莊]家?",
    "shoe": f"shoe(code|name|ref|label|uuid|guid)|(schuh|schlitten|zapato){_ID}",
    "hand": f"(runde|mano|ronda){_ID}",
    "winner": "gewinner|ergebnis|ganador|resultado|gagnant|résultat",
}

# The roles that make a header, and those that may join them. The first that is complete is taken.
LAYOUTS = {
    ("p1", "p2", "b1", "b2"): ("p3", "b3"),
    ("player_cards", "banker_cards"): (),
    ("card",): ("suit", "side"),
    ("rank",): ("suit", "side"),
}
TOTAL_ROLES = ("player_total", "banker_total")
CARD_ROLES = ("p1", "p2", "p3", "b1", "b2", "b3", "player_cards", "banker_cards", "card", "rank")

_IN_ANY_LAYOUT = ("shoe", "table", "hand", "time", "winner", *TOTAL_ROLES)
_NEVER_DOUBTED = ("table", "hand", "time", "side", *TOTAL_ROLES)
"""Two columns for one of these tell the same thing, or the cells show which is meant."""


class Header(NamedTuple):
    number: int
    cells: list[str]
    roles: dict[str, int]


NO_HEADER = Header(-1, ["cards"], {"card": 0})
"""Stands above loose cards, each line of which is taken as one cell."""


def chosen_roles(columns: Mapping[str, str] | None) -> dict[str, str]:
    """What the user said, by the roles' own names."""
    aliases = {"cards": "card", **{side: f"{side}_cards" for side in SIDE_NAMES}}
    return {
        one_of(aliases.get(role, role), HEADINGS, "column role"): name
        for role, name in (columns or {}).items()
    }


def columns_for(role: str, cells: list[str]) -> list[int]:
    """The columns headed like a role. Failing any, those whose dotted path ends like it."""
    tails = [_tails(cell) for cell in cells]
    ranked = [
        # A column that is only called "player" gives way to one called "player_cards".
        ((rarity, tail in SIDE_NAMES, depth), at)
        for rarity, pattern in enumerate(filter(None, (HEADINGS[role], _RARER.get(role))))
        for at, words in enumerate(tails)
        for depth, tail in enumerate(words)
        if re.fullmatch(pattern, tail)
    ]
    return [at for rank, at in ranked if rank == min(ranked)[0]]


def column_named(name: str, cells: list[str]) -> int | None:
    """A path may be longer than its heading, or stop short of the cards."""
    words = [word(cell) or cell for cell in cells]
    whole = word(name) or name
    for each in (whole, whole + "cards", *_tails(name)[1:]):
        if each in words:
            return words.index(each)
    return None


def _tails(path: str) -> list[str]:
    parts = path.split(".")[-8:]
    return [word("".join(parts[start:])) for start in range(len(parts))]


def find_header(rows: list[Row], chosen: dict[str, str]) -> Header | None:
    for index, (number, cells) in enumerate(rows):
        named = {role: column_named(name, cells) for role, name in chosen.items() if name}
        if None in named.values() or not (named or _could_be_header(cells)):
            continue
        matches = {role: [at] for role, at in named.items() if at is not None}
        free = ["" if at in named.values() else cell for at, cell in enumerate(cells)]
        matches |= {role: columns_for(role, free) for role in HEADINGS if role not in chosen}
        complete = [each for each in LAYOUTS if all(matches.get(role) for role in each)]
        if not complete or (len(complete[0]) == 1 and not named and _is_title(cells, matches)):
            continue
        layout = max(complete, key=lambda each: len(chosen.keys() & each))
        if not named and _holds_winners(rows, matches[layout[0]][0]):
            continue  # "Banker, Player" is a bet and its result.
        used = [role for role in (*layout, *LAYOUTS[layout], *_IN_ANY_LAYOUT) if matches.get(role)]
        for role in used:
            if len(found := matches[role]) > 1 and role not in _NEVER_DOUBTED:
                raise rival_columns(number, role, cells[found[0]], cells[found[1]])
        below = [cells for _, cells in rows[index + 1 :]]
        return Header(number, cells, _by_content({role: matches[role] for role in used}, below))
    return None


def rival_columns(row: int, role: str, one: str, other: str) -> BaccaratError:
    return BaccaratError(
        f"row {row}: {quoted(one)} and {quoted(other)} could "
        f'both be the {role} column; choose with `columns={{"{role}": "NAME"}}`'
    )


def _could_be_header(cells: list[str]) -> bool:
    """A quick test, as every row of a sample is tried with every separator."""
    text = word("".join(cells))
    return bool(
        re.search(f"card|rank|value|face|hand|player|p(c)?1|{_RARER['player_cards']}", text)
    )


def _holds_winners(rows: list[Row], at: int) -> bool:
    column = filled_cells((cells for _, cells in rows), at)
    winners = sum(bool(winner_named(cell)) and not card_named(cell) for cell in column)
    return winners > 1 and 2 * winners > len(column)


def _is_title(cells: list[str], matches: dict[str, list[int]]) -> bool:
    """One heading alone makes a header, so it could be a word in a title, or in another table."""
    if not matches.get("card"):
        return not (matches.get("suit") or matches.get("side"))
    return is_title_or_cards(cells) and not any(map(matches.get, _IN_ANY_LAYOUT))


def _by_content(matches: dict[str, list[int]], rows: list[list[str]]) -> dict[str, int]:
    """Of the columns headed like a side, a hand number or a time, those that hold one."""

    column = partial(filled_cells, rows)

    def holds_sides(at: int) -> bool:
        return 2 * sum(side_named(cell) is not None for cell in column(at)) > len(column(at))

    def counting(at: int) -> tuple[int, int]:
        numbers = [each for each in map(whole_number, column(at)) if each is not None]
        return sum(abs(b - a) == 1 for a, b in pairwise(numbers)), -max(numbers, default=0)

    sides = list(filter(holds_sides, matches.get("side", [])))
    hands = sorted(set(matches.get("hand", [])) - set(sides), key=counting, reverse=True)
    times = [at for at in matches.get("time", []) if any(map(moment_in, column(at)))]
    found = matches | {"side": sides, "hand": hands, "time": times}
    return {role: columns[0] for role, columns in found.items() if columns}


def side_named(cell: str) -> int | None:
    """The hand that a cell such as "Player" or "B2" names."""
    for side, name in enumerate(_SIDES.values()):
        if re.fullmatch(rf"{name}(hand|card)?\d?", word(cell)):
            return side
    return None
