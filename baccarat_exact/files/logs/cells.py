"""What one cell of a log holds: cards, nothing, a number, a marker or a remark."""

import re
from contextlib import suppress
from functools import lru_cache
from unicodedata import normalize

from ...errors import BaccaratError, quoted
from ...game.cards import EVERY_CARD, Card, card_named, parse_cards
from ...game.tallies import in_brackets
from ...quantities import parse_count
from ..json_values import in_cell, text_of
from ..rows import word

BLANKS = {"", "-", "--", "na", "n/a", "nan", "none", "null", "\N{EN DASH}", "\N{EM DASH}"}
_FILLERS = {*BLANKS, "x", "xx", "?", "??", "_", ".", "*", "/", "---", "-1", "#n/a", "no card"}
_FILLERS |= {"missing", "unknown", "not recorded", "unrecorded"}

_KEY = re.compile(r"""["']\s?:""")  # of a JSON object

_NEW_SHOE = re.compile(
    r"((new|next|start|end)(of)?shoe|shoe(start|begin|end|change)(s|d|ed)?|(re)?shuffled?)\d*"
    r"|shoe(no|number)?\d+|洗牌"
)

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"(?i)\d+([-/.])\d+\1\d+|\b\d\d?[ -]{_MONTH}|\b{_MONTH} \d\d?\b")

# The usual spellings, which need no parsing.
_PLAIN = {
    spelling: card
    for card in EVERY_CARD
    for name in (str(card), str(card).replace("T", "10"))
    for spelling in (name, name.lower(), name.capitalize())
}


class CardCells:
    """Reads cards, less the fillers that stand for a card not drawn."""

    def __init__(self, no_card: str | None) -> None:
        given = (no_card or "").strip().lower()
        self.filler = card_named(given)
        """A filler that is also a card. It is left in, as its place shows which it is."""
        self.is_told = bool(given)
        own = {given} if given and not self.filler else set()
        self._fillers = _FILLERS | own
        words = "|".join(map(re.escape, {"x", "xx", "n/a", "nan", "none", "null", *own}))
        self._among_cards = re.compile(rf"(?i)(?<!\w)({words})(?!\w)")
        self.read = lru_cache(maxsize=1 << 13)(self._read)  # Hands of two cards soon recur.

    def _read(self, cell: str) -> tuple[Card, ...]:
        if cell.lower() in self._fillers:
            return ()
        if " -" not in cell:
            try:
                return tuple([_PLAIN[token] for token in cell.replace("-", " ").split()])
            except KeyError:
                pass
        if _KEY.search(cell):
            cell = text_of(in_cell(cell) or cell)
        if _KEY.search(cell):
            raise BaccaratError(
                f"{quoted(cell)} is not a card; "
                'give each a rank and the name of a suit, like {"rank": "4", "suit": "spades"}'
            )
        return cards_in(self._among_cards.sub(" ", cell))

    def read_or_none(self, cell: str) -> tuple[Card, ...] | None:
        try:
            return self.read(cell)
        except BaccaratError:
            return None


def no_column(role: str, fix: str = "correct the log") -> str:
    """The fix for a column that may not be what its heading says."""
    return f'{fix}, or pass over the column with `columns={{"{role}": ""}}`'


def cards_in(text: str) -> tuple[Card, ...]:
    for _, doubt in in_brackets([text]):
        raise BaccaratError(doubt)
    return parse_cards(text)


@lru_cache(maxsize=1 << 8)
def marks_new_shoe(cell: str) -> bool:
    return not cell[:1].isdigit() and bool(_NEW_SHOE.fullmatch(word(cell)))


def marks_shoe(cells: list[str]) -> bool:
    """Whether a row says only that a shoe starts or ends, as "Shoe 2" does."""
    first, *others = list(filter(None, cells)) or [""]
    if others and (others[1:] or not re.fullmatch(r"#|\D*[^\W\d]\D*", first[:100])):
        return False
    return marks_new_shoe(" ".join(cells)[:100])


def is_remark(cell: str) -> bool:
    """Whether a cell is words, such as "dealer change", and not cards with a typing error."""
    words = [each for each in re.findall(r"\w+", cell) if not each.isdecimal()]
    others = [each for each in words if not card_named(each)]
    is_prose = any(each.isalpha() and (len(each) > 3 or not each.isascii()) for each in others)
    return is_prose and 3 * len(others) > 2 * len(words) and not _KEY.search(cell)


@lru_cache(maxsize=1 << 8)
def name_in(cell: str) -> str:
    """An id or a code, the same however a spreadsheet spelt it, and "" for a blank."""
    name = (cell if cell.isascii() else normalize("NFKC", cell)).lower()
    return "" if name in BLANKS else name.removesuffix(".0")


def moment_in(cell: str) -> tuple[int, ...]:
    """A time of day or a Unix time, as numbers to compare, or none."""
    found = re.search(r"(\d\d?):(\d\d)(?::(\d\d))?|^(\d{10,13})\b", cell[:100])
    return tuple(int(part) for part in found.groups() if part) if found else ()


def date_in(cell: str) -> str:
    """The day in a cell such as "2024-05-01 22:10", "1/5/24" or "1 May", or ""."""
    found = _DATE.search(cell[:100])
    return found[0] if found else ""


def whole_number(cell: str) -> int | None:
    if cell.isdecimal() and len(cell) < 20:
        return int(cell)
    if cell and len(cell) < 30:
        with suppress(BaccaratError):
            return parse_count(re.sub(r"(?i)^(#|hand|round|coup|game)\s*", "", cell))
    return None
