"""The words for who won, and the codes whose meaning the cards show."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ...errors import BaccaratError, note, quoted
from ..tables import word
from .cells import name_in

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


@lru_cache(maxsize=1024)
def winner_named(cell: str) -> str | None:
    """The outcome that a cell names, in any language known, or starts with: "Banker (natural)"."""
    first, *rest = re.findall(r"[^\W\d_]+", name_in(cell)) or [""]
    is_alone = all(each in ("win", "wins", "won", "natural", "pair") for each in rest)
    return WINNERS.get(word(cell)) or (WINNERS.get(first) if is_alone else None)


class Winners:
    """Reads a winner column. A code means the outcome that it mostly stands beside."""

    def __init__(self, seen: Iterable[tuple[str, str]]) -> None:
        """`seen` pairs the first cells of the column with who won by the cards."""
        votes = defaultdict[str, Counter[str]](Counter)
        for cell, actual in seen:
            if name_in(cell):
                votes[name_in(cell)][actual] += 1
        self._meanings = {name: found for name in votes if (found := winner_named(name))}
        counts = [(count, name, actual) for name in votes for actual, count in votes[name].items()]
        for _, name, actual in sorted(counts, key=lambda each: -each[0]):
            self._learn(name, actual)
        wrong = [(count, name) for count, name, actual in counts if self.known(name) != actual]
        self.disagreeing = sum(count for count, _ in wrong)
        self._unexplained = Counter[str]()
        for count, name in wrong:
            if not winner_named(name):
                self._unexplained[name] += count
        self._rows = sum(count for count, _, _ in counts)

    def _learn(self, name: str, actual: str) -> None:
        # An outcome has one code, or a typing error would pass for another.
        if name not in self._meanings and actual not in self._meanings.values():
            self._meanings[name] = actual

    def require_sense(self) -> None:
        if self._unexplained.total() > max(2, self._rows // 4):
            raise _unknown(self._unexplained.most_common(1)[0][0])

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
    return BaccaratError(
        f"unknown winner {quoted(cell)}; write banker, player or tie, "
        'or pass over the column with `columns={"winner": ""}`'
    )
