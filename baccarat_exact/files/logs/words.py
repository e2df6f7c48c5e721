"""This module knows the words of a log: results, markers of a new shoe, titles and remarks."""

import re
from functools import lru_cache
from unicodedata import normalize

from ...game.cards import card_named
from ..cells import is_comment, is_total, simplify

BLANKS = {"", "-", "--", "na", "n/a", "nan", "none", "null", "\N{EN DASH}", "\N{EM DASH}"}
FILLERS = {*BLANKS, "?", "??", "_", ".", "*", "/", "---", "no card"}
FILLERS |= {"missing", "unknown", "not recorded", "unrecorded"}

LABEL = re.compile(
    r"(?i)(?:(shoe|hand|coup|round|game)[ _]?(no\.? ?)?)?#?\d+\b[.):\uff1a]?|shoe \w+:"
)
"""This matches what may begin a line of results, such as "Shoe 3:" or "12."."""

_WINNERS = {
    word: outcome
    for outcome, words in {
        "banker": "banker b bank banco banca banque banquier banchiere "
        "庄 莊 庄家 莊家 庄赢 莊贏 バンカー 뱅커 банкир",
        "player": "player p punto jugador jogador joueur ponte giocatore spieler "
        "闲 閒 閑 闲家 閒家 闲赢 閒贏 プレイヤー 플레이어 игрок",
        "tie": "tie t draw egalite égalité empate pareggio unentschieden 和 和局 タイ 타이 ничья",
    }.items()
    for word in words.split()
}
_NEW_SHOE = re.compile(
    r"((new|next|start|end)(of)?shoe|shoe(start|begin|end|change)(s|d|ed)?|(re)?shuffled?)\d*"
    r"|shoe(no|number)?\d+|洗牌"
)
_TALLIES = re.compile(r"([^\W\d][^\d:=]{0,30}[:=\uff1a]\s*\d+\b([\s(]+[\d.]+ ?%\)?)?[\s,;]*)+")
_BETWEEN_RESULTS = r"""[\s,;|/>\-\u2013\u2192\u3001\uff0c\[\]'"]+"""


@lru_cache(maxsize=1024)
def winner_named(cell: str) -> str | None:
    """Return the outcome that a cell such as "B" or "Banker wins (natural)" names, or None."""
    return _WINNERS.get(re.sub("(wins?|won)?(natural)?$", "", simplify(cell[:100])))


@lru_cache(maxsize=1024)
def results_in(text: str) -> tuple[str, ...] | None:
    """Return the winners in `Banker`, `b p tie` or `BPPT`, or None if there is anything else."""
    winners = [winner_named(word) for word in result_words(text)]
    return None if None in winners else tuple(filter(None, winners))


def result_words(text: str) -> list[str]:
    """Split a text into what should each be one result. In `B B - B`, the dash is a missing one."""
    if (winner_named(text) and "?" not in text) or text.startswith("#"):
        return [text]
    if re.search(r"\w \w", text) and re.search(r"\s[-\u2013]\s", text):
        return ["-"]
    words: list[str] = []
    for word in filter(None, re.split(_BETWEEN_RESULTS, text)):
        words += word if _is_mostly_letters_of_results(word) else [word]
    return words


def _is_mostly_letters_of_results(word: str) -> bool:
    return 2 * sum(letter in _WINNERS for letter in word.lower()) > len(word)


@lru_cache(maxsize=1024)
def starts_shoe(text: str) -> bool:
    """Return whether a text says only that a shoe starts or ends, as "Shoe 2" does."""
    has_several_numbers = re.search(r"\d[\s,;|]+\d", text)
    return not has_several_numbers and bool(_NEW_SHOE.fullmatch(simplify(text[:100])))


def names_a_side(text: str) -> bool:
    """Return whether a text has a word for Banker or Player, which no list of cards has."""
    return any(set(results_in(word) or ()) - {"tie"} for word in re.findall(r"\w+", text[:1000]))


def is_summary_or_comment(cells: list[str]) -> bool:
    """Return whether a row is a comment, a total, or a tally such as "Ties: 9 (10%)"."""
    filled = [cell for cell in cells if cell]
    is_numbered = filled[0][1:2].isdecimal()  # as in "#2 9 K 2 2"
    if (is_comment(filled[0]) and not is_numbered) or is_total(filled[0]):
        return True
    return bool(_TALLIES.fullmatch(" ".join(filled)[:200]))


def is_title(text: str) -> bool:
    """Return whether a text has a word, and at most half of it is cards or results."""
    words, others = _count_words(text)
    return 2 * others >= words > 0 and bool(re.search(r"[^\W\d]{3}|[^\W\da-zA-Z]", text))


def is_remark(text: str) -> bool:
    """Return whether a text is a phrase, such as "Dealer change", and not a mistyped word."""
    words, others = _count_words(text)
    return 2 * others > words > 1 and is_title(text)


def _count_words(text: str) -> tuple[int, int]:
    """Return the number of words in a text, and how many of them are no card and no result."""
    start = label.end() if (label := LABEL.match(text)) else 0
    words = re.findall(r"[^\s,;|\[\]-]+", text[start : start + 200])
    is_data = (card_named(x) or winner_named(x) or _is_mostly_letters_of_results(x) for x in words)
    return len(words), sum(not each for each in is_data)


@lru_cache(maxsize=256)
def normal_id(cell: str) -> str:
    """Return an id or a code in one spelling, so that 1.0 equals 1. A blank gives ""."""
    name = normalize("NFKC", cell).lower()
    return "" if name in BLANKS else name.removesuffix(".0")


@lru_cache(maxsize=256)
def whole_number(cell: str) -> int | None:
    """Return the number in a cell such as "12", "12.0", "#12" or "Hand 12", or None."""
    found = re.fullmatch(r"(?:hand|round|coup|game)? ?#?(\d{1,30})(?:[.,]0+)?", normal_id(cell))
    return int(found[1]) if found else None
