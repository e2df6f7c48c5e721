"""Replays: a row for each input row and bet, made only as it is written."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from ...analysis.replay import ReplayedCoup
from ...bets.bet import Bet
from ...game.rules import Rules
from ...game.shoe import Shoe
from ..writers.model import Column, Document, Kind, Table, percent
from .batch import CARDS, with_labels
from .odds import BET, FIGURES, assumptions, figures


def replay_document(
    coups: Iterable[ReplayedCoup],
    labels: Iterable[str],
    bets: Sequence[Bet],
    extras: Sequence[str],
    shoe: Shoe,
    rules: Rules,
) -> Document:
    judged, favourable = Counter[str](), Counter[str]()
    gained = {bet.name: Fraction(0) for bet in bets}
    best: dict[str, Fraction] = {}
    names = ["ev", *extras]

    def lines() -> Iterator[list[Any]]:
        for coup in coups:
            cards = None if shoe.infinite else coup.unseen.size
            for name, found in coup.odds.items():
                values: list[Any] = figures(found, names) if found else [None] * len(names)
                if found:
                    judged[name] += 1
                    best[name] = max(values[0], best.get(name, values[0]))
                    if values[0] > 0:
                        favourable[name] += 1
                        gained[name] += values[0]
                result = [coup.player, coup.banker, coup.winner, coup.net[name]]
                yield [*coup.labels.values(), coup.number, cards, name, *values, *result]

    def summary() -> Iterator[list[Any]]:
        for _ in rows:  # when only the summary was asked for
            pass
        for name, units in gained.items():
            often = Fraction(favourable[name], judged[name]) if judged[name] else None
            edge = units / favourable[name] if favourable[name] else None
            yield [name, judged[name], favourable[name], often, edge, best.get(name)]

    rows = lines()
    columns = [
        Column("coup_number", "Coup", Kind.INTEGER),
        CARDS,
        BET,
        *(FIGURES[name] for name in names),
        Column("player_hand", "Player"),
        Column("banker_hand", "Banker"),
        Column("coup_winner", "Winner"),
        Column("net", "Net", Kind.EXACT, digits=2),
    ]
    totals = [
        BET,
        Column("coups", "Coups", Kind.INTEGER),
        Column("favourable", "Favourable", Kind.INTEGER),
        percent("bet_frequency", "How\noften"),
        percent("average_edge", "Average\nedge then"),
        percent("best_edge", "Best\nedge"),
    ]
    tables = [
        Table("coups", with_labels(labels, columns), rows),
        Table("summary", totals, summary(), "When each bet favoured the bettor"),
    ]
    return Document("Odds before each coup", shoe, assumptions(rules, bets), tables, (), False)
