"""The words that head the columns of shoes, lists of cards and batches."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..game.cards import RANKS, Card, card_named
from .rows import TOTALS, is_number, word

CARD_WORDS = (
    *("card", "cardname", "rank", "cardrank", "ranks", "face", "label", "value", "cardvalue"),
    *("karte", "carte", "carta", "kaart", "rang", "rango", "denomination"),
)
"""Where a header has several, the earliest of these is the column of cards."""

ROW_WORDS = ("", "id", "index", "unnamed0", "no", "nr", "row", "line")
"""They head the numbers of the rows."""

POINTS = "(?:card|point)?[ _]?(?:values?|points?|pips|ranks?|worth|wert|valor|valeur)"

_SOME = "(cards?|count|number|num|no|n|qty|times)?"
_ROLES = {
    "card": "|".join(CARD_WORDS),
    "suit": "suits?",
    "total": "|".join(TOTALS),
    "faces": "(faces?|pictures?|courts?|paints?)(cards?)?|jqk|jk",
    # It may count the cards, or number the rows.
    "number": "n|num|number|cards",
    "count": f"{_SOME}(counts?|quantity|qty|copies|freq|frequency|howmany|times|ofcards"
    f"|remaining|remain|left|unseen|inshoe|anzahl|aantal|cantidad|quantité|quantidade|数量)"
    f"{_SOME}(inshoe)?",
    # It counts the cards of a list, but hardly those of a shoe.
    "gone": f"{_SOME}(removed?|dealt|seen|played|drawn|used|burnt|burned|gone|out){_SOME}",
    # It says which row this is, or something else that is no count.
    "other": "(id|index|unnamed0|no|nr|name|row|line|seq|sequence|order|pos|position|step|hand"
    "|coup|round|game|shoe|decks?|table|seat|date|time|timestamp|points?|pips|tags?|weight"
    "|bet|stake|notes?|comments?|(running|true)count|runde|mano|ronda)(id|no|nr|num|number)?",
}


ROLES = {role: (words,) for role, words in _ROLES.items()}


@lru_cache(maxsize=1024)
def role_of(heading: str) -> str | None:
    """What a column under this heading holds, if the heading is a known one."""
    plain = word(heading)
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, plain)), None)


def names_faces(label: str) -> bool:
    """Whether a label among ranks stands for the jacks, queens and kings together."""
    return bool(re.fullmatch(_ROLES["faces"], word(label)))


def names_remainder(heading: str) -> bool:
    """Whether a column counts the cards that have not been dealt."""
    return role_of(heading) == "count" and bool(re.search("remain|left|unseen", word(heading)))


def is_lettered(cell: str) -> bool:
    """Whether a cell is a card that could not be a count, as K and 5h are."""
    return not is_number(cell) and card_named(cell) is not None


def are_points(pairs: Iterable[tuple[str, str]]) -> bool:
    """Whether the cell beside each card's label is a number that the card goes by."""
    return all(cell in _points(card) for label, cell in pairs if (card := card_named(label)))


def _points(card: Card) -> set[str]:
    """The numbers that a card goes by, in baccarat and in other games."""
    value, rank, _ = card
    numbers = {value, value or 10, RANKS.find(rank) + 1, *((11, 14) if rank == "A" else ())}
    return {text for number in numbers for text in (str(number), f"{number}.0")}
