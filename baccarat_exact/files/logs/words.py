"""This module parses the words in a log: results, ids, and markers of a new shoe."""

import re
from functools import lru_cache
from unicodedata import normalize

from ..cells import is_comment, is_total, simplify

BLANKS = {"", "-", "--", "na", "n/a", "nan", "none", "null", "\N{EN DASH}", "\N{EM DASH}"}
FILLERS = {*BLANKS, "?", "??", "_", ".", "*", "/", "---", "no card"}
FILLERS |= {"missing", "unknown", "not recorded", "unrecorded"}

RESULTS_LABEL = re.compile(
    r"(?i)^(?:((?:shoe|table) \w+)|(?:hand |coup )?#?(\d+(?:[-/.]\d+)*))\b[.):]? (?:- )?"
)
"""A line of results may begin with a shoe's name, or with a number or a date."""

_WINNERS = {
    word: outcome
    for outcome, words in {
        "banker": "banker b bank banco banca banque banquier banchiere "
        "庄 莊 庄家 莊家 庄赢 莊贏 バンカー 뱅커 банкир",
        "player": "player p punto jugador jogador joueur ponte giocatore spieler "
        "闲 閒 閑 闲家 閒家 闲赢 閒贏 プレイヤー 플레이어 игрок",
        "tie": "tie t draw push standoff egalite egalité égalité empate pareggio unentschieden "
        "和 和局 タイ 引き分け 타이 ничья",
    }.items()
    for word in words.split()
}
_NEW_SHOE = re.compile(
    r"(is)?((new|next|start|end)(of)?shoe|shoe(start|begin|end|change)(s|d|ed)?|(re)?shuffled?)\d*"
    r"|shoe(no|number)?\d+|洗牌"
)


@lru_cache(maxsize=1024)
def winner_named(cell: str) -> str | None:
    """Return the outcome that a cell such as "B" or "Banker wins (natural)" names, or None."""
    word = re.sub("(wins?|won)?(natural)?$", "", simplify(cell[:100]))
    return None if "?" in cell else _WINNERS.get(word)


def split_results(text: str) -> list[str]:
    """Split a text such as `Banker`, `b p tie` or `BPPT` into what should each be one result."""
    if winner_named(text):
        return [text]
    # A dash joins results in `B-B-P`, but could stand for a missing one in `B B - B`.
    words = re.findall(r"#N/A|[^\s,;|/>\u3001\uff0c-]+|(?<!\S)-(?!\S)", text)
    return [x for word in words for x in (word if _WINNERS.keys() >= {*word.lower()} else [word])]


def begins_with_result(text: str) -> bool:
    """Return whether a text begins like results, as `Tie`, `Shoe 2: B P` and `BPXB` do."""
    if "=" in text:  # This is a legend, such as "B = Banker".
        return False
    words = split_results(RESULTS_LABEL.sub("", text, count=1))
    return bool(words and (winner_named(words[0]) or re.match("(?i)[bpt]{2}", words[0])))


@lru_cache(maxsize=1024)
def starts_shoe(text: str) -> bool:
    """Return whether a text says only that a shoe starts or ends, as "Shoe 2" does."""
    has_several_numbers = re.search(r"\d[\s,;|]+\d", text)
    return not has_several_numbers and bool(_NEW_SHOE.fullmatch(simplify(text[:100])))


def names_shoes(cells: list[str]) -> bool:
    """Return whether a row is a header with a column for each shoe, like "Shoe 1,Shoe 2"."""
    return len(set(filter(starts_shoe, cells))) > 1


def is_comment_or_total(cells: list[str]) -> bool:
    """Return whether a row is a comment, a total, or a tally such as "Banker: 2"."""
    first = cells[0] or next(filter(None, cells))
    name, colon, rest = " ".join(cells).partition(":")
    is_tally = colon and rest.strip()[:1].isdecimal() and winner_named(name.rstrip("sS"))
    return is_comment(first) or is_total(first) or bool(is_tally)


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
