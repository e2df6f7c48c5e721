"""A hand log played through: the odds before each coup, and what then happened."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import Any

from ..arguments import Source, as_flag, as_tens
from ..bets.bet import Bet, gains, question
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.facts import by_totals
from ..bets.needs import detail_of_bet
from ..bets.odds import Odds, ev_ratio, figures
from ..bets.settling import line_paid
from ..bets.tables import BET, CARDS, FIGURES, assumptions, extra_fields, with_labels
from ..errors import BaccaratError, note, quoted
from ..files.logs.settings import assumed_of_log
from ..game.cards import Card, Detail
from ..game.checks import follow
from ..game.logged import Log, LoggedCoup, Pause, ReadCoup
from ..game.mentions import Faults, Mentions
from ..game.referee import Score
from ..game.rules import BANKER, PLAYER, PUNTO_BANCO, Hands, Rules, longest_coup
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe_and_bets
from ..inputs.logs import as_log
from ..output.model import AS_USUAL, Asked, Column, Document, Kind, Table
from ..output.result import with_setting
from ..output.stream import ResultStream
from .compiled import SHOES_AT_ONCE, CompiledBets, odds_of_each
from .replay_summary import FAVOURED, SUMMARY, ReplaySummaries, ReplaySummary


@dataclass(frozen=True, kw_only=True)
class ReplayedCoup:
    number: int
    """Within its shoe, from 1."""
    labels: dict[str, str]
    unseen: Shoe
    odds: dict[str, Odds | None]
    """Before the coup. None when too few cards were unseen."""
    player: str
    banker: str
    winner: str
    """Empty, like the hands, for a coup that is yet to come."""
    net: dict[str, Fraction | None]
    """What a stake of 1 gained. None when the log does not show enough of the cards."""


class Replay(ResultStream[ReplayedCoup]):
    """The coups of a log in turn."""

    bets: list[Bet]
    shoe: Shoe
    rules: Rules

    _heeds = ("fields",)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        labels, extras = self.first().labels, extra_fields(asked.fields or ())
        bets, shoe, rules = self.bets, self.shoe, self.rules
        summaries = ReplaySummaries({bet.name: ReplaySummary() for bet in bets})
        no_figures = [None] * (1 + len(extras))

        def lines() -> Iterator[tuple[Any, ...]]:
            for coup in self.source:
                cards = None if shoe.infinite else sum(coup.unseen.values)
                start = (*coup.labels.values(), coup.number, cards)
                result, net = (coup.player, coup.banker, coup.winner), coup.net
                for name, found in coup.odds.items():
                    if found is None:
                        yield (*start, name, *no_figures, *result, net[name])
                        continue
                    ev = ev_ratio(found)
                    if coup.winner:
                        summaries[name].add(*ev)
                    shown = (name, ev, *figures(found, extras)) if extras else (name, ev)
                    yield start + shown + result + (net[name],)

        def summary() -> Iterator[list[Any]]:
            for _ in rows:  # when only the summary was asked for
                pass
            yield from summaries.figures()

        rows = lines()
        columns = [
            Column("coup_number", "Coup", Kind.INTEGER),
            CARDS,
            BET,
            *(FIGURES[name] for name in ("ev", *extras)),
            Column("player_hand", "Player"),
            Column("banker_hand", "Banker"),
            Column("coup_winner", "Winner"),
            Column("net", "Net", Kind.EXACT, digits=2),
        ]
        tables = [
            Table("coups", with_labels(labels, columns), rows),
            Table("summary", SUMMARY, summary(), FAVOURED),
        ]
        return Document("Odds before each coup", shoe, assumptions(rules, bets), tables, (), False)


def replay(
    coups: Iterable[LoggedCoup] | Source,
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    tens: str | None = None,
    skip_faults: bool = False,
    next: bool = False,
) -> Replay:
    """Check each coup against the rules and the cards left, and give the odds before it.

    Faulty coups are refused together, or with `skip_faults` left out. `next` adds the coup to come
    at each table, where the log ends and wherever a live one pauses.
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks, tens=as_tens(tens))
    rules = as_rules(rules)
    skip_faults, next = as_flag("skip_faults", skip_faults), as_flag("next", next)
    chosen = find_bets(bets, shoe, rules)
    detail = max(map(detail_of_bet, chosen), default=Detail.VALUE)
    log, faults = as_log(coups, rules), Faults("coup", skip_faults, ", whose cards stay unseen")
    if isinstance(log, Log):
        log.assumed.update(assumed_of_log(shoe, rules, chosen))
    followed = follow(log, shoe, rules, tens, faults, detail)
    played = Replay(_played(followed, _Pricer(chosen, rules), next))
    return with_setting(played, bets=chosen, shoe=shoe, rules=rules)


def replay_summary(replayed: Iterable[ReplayedCoup]) -> ReplaySummaries:
    """The summary of each bet, from what `replay` gives."""
    summaries = ReplaySummaries()
    for coup in replayed if isinstance(replayed, Iterable) else [replayed]:
        if not isinstance(coup, ReplayedCoup):
            raise BaccaratError(f"`replayed` cannot hold {quoted(coup)}; give what replay gives")
        for name, odds in coup.odds.items():
            summary = summaries.setdefault(name, ReplaySummary())
            if odds and coup.winner:
                summary.add(*ev_ratio(odds))
    return summaries


def _played(
    followed: Iterable[ReadCoup | Pause], pricer: "_Pricer", next: bool
) -> Iterator[ReplayedCoup]:
    held, unrecorded = list[ReadCoup](), Mentions()
    for each in followed:
        if isinstance(each, ReadCoup):
            if each.score or (next and each.is_awaited):
                held.append(each)
            elif not (each.is_awaited or each.fault):
                unrecorded.add(each.place.rpartition(": ")[2])
        if isinstance(each, Pause) or len(held) == SHOES_AT_ONCE:
            yield from pricer.priced(held)
            held = []
    if unrecorded:
        count = unrecorded.of("coup")
        note(f"left out {count} whose cards were not recorded, and stay unseen ({unrecorded})")
    yield from pricer.priced(held)


Nets = dict[str, Fraction | None]

_name_of = cache(Card.__str__)


def _replayed_coup(**every_field: object) -> ReplayedCoup:
    """In a third of the usual time: a frozen class sets its fields one by one."""
    made = object.__new__(ReplayedCoup)
    object.__setattr__(made, "__dict__", every_field)
    return made


class _Pricer:
    def __init__(self, bets: Sequence[Bet], rules: Rules) -> None:
        self._compiled, self._enough = CompiledBets(bets, rules), longest_coup(rules)
        self._names = [bet.name for bet in bets]
        self._gains = {bet: gains(bet) for bet in bets}
        self._by_score = cache(self._settle_by_score)

    def priced(self, coups: list[ReadCoup]) -> Iterator[ReplayedCoup]:
        playable = [coup.unseen.size >= self._enough for coup in coups]
        rows = odds_of_each(self._compiled, [coup.unseen for coup in compress(coups, playable)])
        for coup, has_odds in zip(coups, playable, strict=True):
            hands, score = coup.hands, coup.score
            yield _replayed_coup(
                number=coup.number,
                labels=coup.labels,
                unseen=coup.unseen,
                odds=next(rows) if has_odds else dict.fromkeys(self._names),
                player=" ".join(map(_name_of, hands[PLAYER])),
                banker=" ".join(map(_name_of, hands[BANKER])),
                winner=score.winner if score else "",
                net=self._nets(hands, score) if score else dict.fromkeys(self._names),
            )

    def _nets(self, hands: Hands, score: Score) -> Nets:
        settled, open_bets = self._by_score(score)
        nets = settled.copy()
        for bet in open_bets:
            if (line := line_paid(bet, hands)) is not None:
                nets[bet.name] = self._gains[bet][line]
        return nets

    def _settle_by_score(self, score: Score) -> tuple[Nets, list[Bet]]:
        """The nets that the score alone settles, and the bets that need the cards too."""
        nets: Nets = dict.fromkeys(self._names)
        for bet, payouts in self._gains.items():
            line = by_totals(question(bet), *score[:4])
            if isinstance(line, int):
                nets[bet.name] = payouts[line]
        return nets, [bet for bet in self._gains if nets[bet.name] is None]
