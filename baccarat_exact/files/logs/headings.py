"""This module lists the headings that a hand log may have, and the columns that go together."""

import re
from collections.abc import Collection, Set

from ...errors import BaccaratError
from ..cells import holds_data, row_text
from ..header import TableKind
from ..table import InputTable, Reading
from .words import begins_with_result, winner_named

_NUMBER = "(no|nr|num|number|index|count)?"
_ID = "(id|no|nr|num|number|index|count)?"
_SIDES = {"player": "(player|p|[闲閒閑]家?)", "banker": "(banker|b|[庄莊]家?)"}

# Where a role has several patterns, the first that matches a heading wins. So "player" is a
# person's name if it stands beside "player_cards", and "result" is money beside "winner".
ROLES: dict[str, str | tuple[str, ...]] = {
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
        f"{side[0]}{place}": f"{name}((card|c)?{place}|({nth})(card)?)"
        for side, name in _SIDES.items()
        for place, nth in enumerate(("1st|first", "2nd|second", "3rd|third"), 1)
    },
    "cards": "cards",
    "card": "card",
    "rank": ("(card)?rank", "(card)?face", "(card)?value"),
    "suit": "(card)?suit",
    "side": ("dealtto|(hand|card)(side|type)", "side", "to|recipient|owner|holder"),
    "table": (f"table{_ID}|桌[号號]?", "tablename"),
    "shoe": (
        f"(shoe|boot|sabot|schuh|schlitten|zapato){_ID}|靴[号號]?",
        "shoe(code|name|ref|label|uuid|guid)",
    ),
    "hand": (
        f"(hand|round|coup|runde|mano|ronda){_NUMBER}(inshoe)?|局[号號数數]?",
        f"(game|deal){_NUMBER}(inshoe)?",
        "(hand|round|coup)id",
        "(game|deal)id",
    ),
    "time": (
        "(date)?time|[时時][间間]",
        "timestamp|ts",
        "(start|game|round)time|startedat",
        "endtime|(creat|play|end)edat",
        "date",
    ),
    "winner": (
        "winner|wonby|gewinner|ganador|gagnant",
        "result|outcome|ergebnis|resultado|résultat|[结結]果",
    ),
    **{
        f"{side}_total": f"{name}s?(hand|final)?(total|score|points?|value|sum)"
        for side, name in _SIDES.items()
    },
    "tally": ("count|tally|frequency|freq|times", "wins|total", "(run|streak)?length|run|streak"),
}

PLACES = ("p1", "p2", "p3", "b1", "b2", "b3")
HANDS = ("player_cards", "banker_cards")
TOTALS = ("player_total", "banker_total")
CARD_ROLES = (*PLACES, *HANDS, "cards", "card", "rank")

# Each layout has the roles that it needs, and then all the roles that hold its cards.
_LAYOUTS = {
    ("p1", "p2", "b1", "b2"): PLACES,
    HANDS: HANDS,
    ("cards",): ("cards",),
    ("card",): ("card",),
    ("rank", "suit"): ("rank",),
    ("rank", "side"): ("rank",),
}
_OTHER_NAMES = {"player": "player_cards", "banker": "banker_cards"}


def is_card_header(cells: list[str], roles: Set[str]) -> bool:
    """Return whether a row has the headings of a log's cards, like "player,banker" or "cards"."""
    is_results = sum(winner_named(cell) is not None for cell in cells) > 2
    return any(roles >= set(needed) for needed in _LAYOUTS) and not is_results


LOG = TableKind(
    roles=ROLES,
    is_header=is_card_header,
    is_data=lambda cells: holds_data(cells) or begins_with_result(row_text(cells)),
    labels=("table", "shoe", "hand", "time", "side", "winner", *TOTALS),
    is_live=True,
)


def with_full_roles(reading: Reading) -> Reading:
    """Return the options with the role "player" renamed "player_cards", and "banker" likewise."""
    columns = (reading.get("columns") or {}).items()
    return {**reading, "columns": {_OTHER_NAMES.get(role, role): name for role, name in columns}}


def columns_in_use(table: InputTable) -> dict[str, int]:
    """Return the columns to read, like {"shoe": 0, "cards": 1}.

    If the log gives its cards twice, as whole hands and as single cards, only one set of them is
    kept.
    """
    complete = [needed for needed in _LAYOUTS if table.columns.keys() >= set(needed)]
    layout = max(complete, key=lambda needed: len(table.chosen.keys() & needed), default=None)
    in_use: Collection[str] = _LAYOUTS[layout] if layout else ()
    if len(in_use) == 1:
        in_use = (*in_use, "suit", "side")
    unused = {*CARD_ROLES, "suit", "side"} - set(in_use)
    for role in sorted(unused & table.columns.keys() & table.chosen.keys()):
        raise BaccaratError(
            f"the {role} column does not make a whole layout; a log needs player_cards and "
            "banker_cards, or p1, p2, b1 and b2, or cards, or card, or rank and suit"
        )
    columns = {role: at for role, at in table.columns.items() if role not in unused}
    # A heading such as "No." numbers the coups, unless each card has a row of its own.
    if "hand" not in table.chosen and columns.keys().isdisjoint({"card", "rank", "side"}):
        for at, heading in enumerate(table.header):
            if re.fullmatch(r"(?i)#|(no|nr|num|number|seq)\.?", heading):
                columns.setdefault("hand", at)
    return columns
