"""Finding a log's header, and the column that has each role."""

import re
from collections.abc import Mapping
from itertools import pairwise

from ...errors import one_of
from ...game.cards import card_named
from ...game.rules import SIDE_NAMES
from ..headers import Header, Matches, Roles, find_header
from ..loose_cards import is_title_or_cards
from ..rows import Row, word
from ..settings import setting_named
from ..tables import filled_cells
from .cells import moment_in, whole_number
from .winners import winner_named

_ID = "(id|no|nr|num|number|index|count)?"
_SIDES = {"player": "(player|p|[闲閒閑]家?)", "banker": "(banker|b|[庄莊]家?)"}

# Best first: beside "player_cards", "player" is a name, and beside "Banker", "Bank" is money.
_SPELLINGS = {
    "player_cards": (
        f"{_SIDES['player']}s?(cards|hand|handcards|牌)|cardsplayer",
        "player",
        "punto|spieler|jugador|jogador|joueur|giocatore|[闲閒閑]家?",
    ),
    "banker_cards": (
        f"{_SIDES['banker']}s?(cards|hand|handcards|牌)|cardsbanker",
        "banker",
        "banco|bank|banca|banque|banquier|[庄莊]家?",
    ),
    **{
        f"{side[0]}{place}": (f"{name}((card|c)?{place}|({nth})(card)?)",)
        for side, name in _SIDES.items()
        for place, nth in enumerate(("1st|first", "2nd|second", "3rd|third"), 1)
    },
    "card": ("cards?",),
    "rank": ("(card)?(rank|value|face)",),
    "suit": ("(card)?suit",),
    "side": (
        "dealtto|side|to|recipient|owner|holder|who|seat|position|hand|(hand|card)(side|type)",
    ),
    "shoe": (
        f"(shoe|boot|sabot){_ID}|靴[号號]?",
        f"shoe(code|name|ref|label|uuid|guid)|(schuh|schlitten|zapato){_ID}",
    ),
    "table": (f"table{_ID}|tablename|桌[号號]?",),
    "hand": (
        f"(hand|round|coup|game|deal){_ID}(inshoe)?|局[号號数數]?",
        f"(runde|mano|ronda){_ID}",
    ),
    "time": ("(date|start|end|game|round)?time(stamp)?|date|ts|when|[a-z]+edat|[时時][间間]",),
    "winner": (
        "winner|result|outcome|wonby|[结結]果",
        "gewinner|ergebnis|ganador|resultado|gagnant|résultat",
    ),
    **{
        f"{side}_total": (f"{name}s?(hand|final)?(total|score|points?|value|sum)",)
        for side, name in _SIDES.items()
    },
}

# The roles that make a header, and those that may join them. The first that is complete is taken.
_LAYOUTS = {
    ("p1", "p2", "b1", "b2"): ("p3", "b3"),
    ("player_cards", "banker_cards"): (),
    ("card",): ("suit", "side"),
    ("rank",): ("suit", "side"),
}
TOTAL_ROLES = ("player_total", "banker_total")
CARD_ROLES = ("p1", "p2", "p3", "b1", "b2", "b3", "player_cards", "banker_cards", "card", "rank")

_IN_ANY_LAYOUT = ("shoe", "table", "hand", "time", "winner", *TOTAL_ROLES)

# Two columns for any other role tell the same thing, or the cells show which is meant.
ROLES = Roles(_SPELLINGS, _LAYOUTS, single=(*CARD_ROLES, "suit", "shoe", "winner"))


def chosen_roles(columns: Mapping[str, str]) -> dict[str, str]:
    """What the user said, by the roles' own names."""
    aliases = {"cards": "card", **{side: f"{side}_cards" for side in SIDE_NAMES}}
    return {
        one_of(aliases.get(role, role), _SPELLINGS, "column role"): name
        for role, name in columns.items()
        if name or not setting_named(role)
    }


def log_header(rows: list[Row], chosen: Mapping[str, str]) -> Header | None:
    def accept(index: int, matches: Matches) -> Matches | None:
        complete = [each for each in _LAYOUTS if matches.keys() >= set(each)]
        layout = max(complete, key=lambda each: len(chosen.keys() & each))
        if not any(chosen.values()):
            if len(layout) == 1 and _is_title(rows[index][1], matches):
                return None
            if _holds_winners(rows, matches[layout[0]][0]):
                return None  # "Banker, Player" is a bet and its result.
        used = {
            role: matches.get(role, []) for role in (*layout, *_LAYOUTS[layout], *_IN_ANY_LAYOUT)
        }
        return used | _by_content(used, [cells for _, cells in rows[index + 1 :]])

    return find_header(rows, ROLES, chosen, accept)


def _holds_winners(rows: list[Row], at: int) -> bool:
    column = filled_cells((cells for _, cells in rows), at)
    winners = sum(bool(winner_named(cell)) and not card_named(cell) for cell in column)
    return winners > 1 and 2 * winners > len(column)


def _is_title(cells: list[str], matches: Matches) -> bool:
    """One heading alone makes a header, so it could be a word in a title, or in another table."""
    if not matches.get("card"):
        return not (matches.get("suit") or matches.get("side"))
    return is_title_or_cards(cells) and not any(map(matches.get, _IN_ANY_LAYOUT))


def _by_content(matches: Matches, rows: list[list[str]]) -> Matches:
    """Of the columns headed like a side, a hand number or a time, those that hold one."""

    def holds_sides(at: int) -> bool:
        column = filled_cells(rows, at)
        return 2 * sum(side_named(cell) is not None for cell in column) > len(column)

    def counting(at: int) -> tuple[int, int]:
        numbers = [each for each in map(whole_number, filled_cells(rows, at)) if each is not None]
        return sum(abs(b - a) == 1 for a, b in pairwise(numbers)), -max(numbers, default=0)

    sides = list(filter(holds_sides, matches.get("side", [])))
    hands = sorted(set(matches["hand"]) - set(sides), key=counting, reverse=True)
    times = [at for at in matches["time"] if any(map(moment_in, filled_cells(rows, at)))]
    return {"side": sides, "hand": hands, "time": times}


def side_named(cell: str) -> int | None:
    """The hand that a cell such as "Player" or "B2" names."""
    for side, name in enumerate(_SIDES.values()):
        if re.fullmatch(rf"{name}(hand|card)?\d?", word(cell)):
            return side
    return None
