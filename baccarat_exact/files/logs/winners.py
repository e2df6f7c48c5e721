"""The words for who won, alone or several to a cell, and codes whose meaning the cards show."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ...errors import BaccaratError, note, quoted
from ...game.play import winner
from ..rows import is_broken, word
from .cells import name_in, no_column, whole_number

_PLAIN = {
    spelling + ending: outcome
    for outcome, spellings in {
        "banker": "banker b bank banco",
        "player": "player p punto",
        "tie": "tie t draw egalite",
    }.items()
    for spelling in spellings.split()
    for ending in ("", "win", "wins")
}
WINNERS = _PLAIN | {
    spelling: outcome
    for outcome, spellings in {
        "banker": "庄 莊 庄家 莊家 庄赢 莊贏 バンカー 뱅커 banca banque banquier banchiere банкир",
        "player": "闲 閒 閑 闲家 閒家 闲赢 閒贏 プレイヤー 플레이어 jugador jogador joueur ponte "
        "giocatore spieler игрок",
        "tie": "和 和局 タイ 타이 empate égalité pareggio unentschieden ничья",
    }.items()
    for spelling in spellings.split()
}

_TOKEN = r"""[^\s,;|/>\-\u2013\u2192\u3001\uff0c\[\]'"]+"""
_LONE_DASH = r"(?<=[^\W\d] )[-\u2013](?= \w)"


@lru_cache(maxsize=1024)
def winner_named(cell: str) -> str | None:
    """The outcome that a cell names, in any language known, or starts with: "Banker (natural)"."""
    first, *rest = re.findall(r"[^\W\d_]+", name_in(cell)) or [""]
    is_alone = all(each in ("win", "wins", "won", "natural", "pair") for each in rest)
    return WINNERS.get(word(cell)) or (WINNERS.get(first) if is_alone else None)


@lru_cache(maxsize=256)
def results_in(cell: str) -> tuple[str, ...] | None:
    """The winners in `Banker`, `b p tie` or `BPPT`, or None if it holds anything else."""
    found: list[str | None] = []
    for token in [cell] if _is_word(cell) else _tokens(cell):
        found += [winner_named(token)] if _is_word(token) else map(winner_named, token)
    return None if None in found else tuple(filter(None, found))


def _tokens(text: str) -> list[str]:
    """A dash parts results, unless spaces do that: in `B B - B` it stands for one."""
    return re.findall(f"{_TOKEN}|{_LONE_DASH}" if re.search(r"\w \w", text) else _TOKEN, text)


def _is_word(text: str) -> bool:
    """A number before it is a label, and one after a letter may be a count: B3."""
    return len(text) < 40 and not re.match(r"\W*(\d|\w\W*\d)", text) and bool(winner_named(text))


def is_mistyped(text: str) -> bool:
    """Whether it is mostly results, and so no title or label."""
    if re.fullmatch(r"(?i)([bpt] ?\d{1,2}\W*)+", text[:100]):  # runs by their lengths
        return True
    parts = tokens if len(tokens := _tokens(text)) > 1 else "".join(tokens)
    return len(parts) > 2 and sum(bool(results_in(part)) for part in parts) > 0.6 * len(parts)


def unknown_result(cells: list[str]) -> str:
    """What is wrong with some cells that are not all results."""
    # A label comes first, so the fault is likelier to be the last.
    tokens = [*_tokens(" ".join(cells)), *filter(is_broken, cells)]
    token = [each for each in tokens if not results_in(each)][-1]
    if is_mistyped(token):
        token = next(sign for sign in token if not results_in(sign))
    return f"unknown result {quoted(token)}; write banker, player or tie, or B, P or T"


def winner_by_totals(cells: list[str], columns: Iterable[int]) -> str | None:
    numbers = [whole_number(cells[at]) for at in columns if "#" not in cells[at]]
    totals = [each for each in numbers if each is not None and each < 10]
    return winner(*totals) if len(totals) == 2 else None


class Winners:
    """Reads a winner column. A code means the outcome that it mostly stands beside."""

    def __init__(self, seen: Iterable[tuple[str, str]]) -> None:
        """`seen` pairs the first cells of the column with who won by the cards."""
        pairs = Counter((name_in(cell), actual) for cell, actual in seen if name_in(cell))
        self._meanings = {name: found for name, _ in pairs if (found := winner_named(name))}
        for (name, actual), _ in pairs.most_common():
            self._learn(name, actual)
        self.disagreeing = [name for name, actual in pairs.elements() if self.known(name) != actual]
        self._rows = pairs.total()

    def _learn(self, name: str, actual: str) -> None:
        # An outcome has one code, or a typing error would pass for another.
        if name not in self._meanings and actual not in self._meanings.values():
            self._meanings[name] = actual

    def require_sense(self) -> None:
        unexplained = Counter(name for name in self.disagreeing if not winner_named(name))
        if unexplained.total() > max(2, self._rows // 4):
            raise _unknown(unexplained.most_common(1)[0][0])

    def known(self, cell: str) -> str | None:
        name = name_in(cell)
        if name not in self._meanings and (found := winner_named(cell)):
            self._learn(name, found)
            return found
        return self._meanings.get(name)

    def learnt(self, cell: str, actual: str) -> str:
        """The meaning of a code not seen before, from who won by the cards."""
        self._learn(name_in(cell), actual)
        if not self.known(cell):
            raise _unknown(cell)
        return actual

    def note_codes(self) -> None:
        codes = [
            f"{quoted(name)} means {outcome}"
            for name, outcome in self._meanings.items()
            if word(name) not in _PLAIN
        ]
        if codes:
            note(f"in the winner column, the cards show that {', '.join(codes[:9])}")


def _unknown(cell: str) -> BaccaratError:
    fix = no_column("winner", "write banker, player or tie")
    return BaccaratError(f"unknown winner {quoted(cell)}; {fix}")
