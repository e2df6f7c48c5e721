"""A bet's return table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..arguments import as_text
from ..bets.bet import (
    Award,
    Bet,
    awards,
    for_each_unit,
    gain,
    is_progressive,
    lacks_meter,
    question,
    with_any_meter,
    written_payout,
)
from ..bets.catalogue import BetLike
from ..bets.given import only_when
from ..bets.needs import counts_deals
from ..bets.odds import Odds, favourable, fee_remarks, figures, odds_of
from ..bets.tables import (
    COMBINATIONS,
    FIGURES,
    HIT_FREQUENCY,
    ONE_IN,
    PROBABILITY,
    assumptions,
    bet_name,
    one_in,
)
from ..game.cards import Cards
from ..game.rules import PUNTO_BANCO, Hands, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_bet, as_hands, as_rules, as_shoe
from ..output.model import AS_USUAL, Asked, Block, Column, Document, Kind, Table, number, percent
from ..output.result import ResultList, with_setting
from ..quantities import payout_text, plain

MULTIPLIER = number("multiplier", "Multiplier")
LINES = [
    Column("event", "Event"),
    number("pays", "Pays"),
    COMBINATIONS,
    PROBABILITY,
    ONE_IN,
    number("return", "Return"),
    MULTIPLIER,
]
SUMMARY = ["ev", "house_edge", "house_edge_resolved", "sd", "rtp", "variance"]


@dataclass(frozen=True, kw_only=True)
class PaytableRow:
    event: str
    pays: Fraction | Any
    """The gain on a stake of 1, after commission: 0 for a push and -1 for a loss.

    With a fee it is the gain for each unit paid.

    It is None, like the expected return, only for a prize from a meter that was not given.
    """
    combinations: int | None
    """Ordered deals of the cards still to come; None for an infinite shoe or an average."""
    probability: Fraction
    multiplier: Fraction = Fraction(1)
    """The product of the multipliers, for a bet with multiplier cards."""

    @property
    def expected_return(self) -> Fraction | Any:
        """This row's share of the expected value."""
        return None if self.pays is None else self.pays * self.probability


class Paytable(ResultList[PaytableRow]):
    """A bet's return table."""

    odds: Odds
    has_edge: bool
    """False for a progressive without a meter. One then stands in for it in `odds`."""
    shoe: Shoe
    rules: Rules
    shown: Hands
    given: str | None = None

    def document(self, asked: Asked = AS_USUAL) -> Document:
        """Unless it `has_edge`, the bet's meter only stands in, and what depends on it is blank."""
        found, has_edge = self.odds, self.has_edge
        bet = found.bet if has_edge else replace(found.bet, meter=None)
        lines = Table("lines", LINES, _lines(self))
        if not bet.multipliers:
            lines = lines.view(*(each.name for each in LINES if each is not MULTIPLIER))
        returns = returns_view(self, found, has_edge)
        narrow = returns.view(*(each.name for each in returns.columns if each is not ONE_IN))
        summary = _summary(found, has_edge)
        view: list[Block] = [returns if bet.multipliers else narrow, summary_view(found, has_edge)]
        view += favourable([found]) if has_edge else ["The house edge depends on the meter."]
        view += fee_remarks([bet])
        facts = assumptions(self.rules, [bet], self.shown, self.given)
        return Document(
            f"Return table for {bet_name(bet)}", self.shoe, facts, [lines, summary], view
        )


def paytable(
    bet: BetLike,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
    given: str | None = None,
) -> Paytable:
    """The return table: a row for each line of the bet, and a last one for all other coups.

    A multiplied line has a row for each multiplier that can come. `given` is as for `odds`.
    """
    shoe, rules, given = as_shoe(shoe, decks), as_rules(rules), as_text("given", given, None)
    bet, shown = as_bet(bet), as_hands(player, banker)
    has_edge = not lacks_meter(bet)
    bet = bet if has_edge else with_any_meter(bet)
    found = odds_of(bet, shoe, rules, shown, given)
    are_deals = not bet.multipliers and counts_deals(only_when(given, question(bet)), shoe, shown)
    rows = Paytable(
        PaytableRow(
            event=award.line.event or award.line.when,
            pays=for_each_unit(bet, gain(bet, award))
            if has_edge or not award.line.meter_share
            else None,
            combinations=ways if are_deals else None,
            probability=Fraction(ways, sum(found._ways)),
            multiplier=award.times,
        )
        for award, ways in _listed(found)
    )
    setting = {"shoe": shoe, "rules": rules, "shown": shown, "given": given}
    return with_setting(rows, odds=found, has_edge=has_edge, **setting)


def _listed(found: Odds) -> list[tuple[Award, int]]:
    every = zip(awards(found.bet), found._ways, strict=True)
    return [(award, ways) for award, ways in every if ways or award.times == 1]


def _in_words(bet: Bet, award: Award) -> str:
    if award.line.meter_share:
        return written_payout(award.line)
    if award.line.multiplied_by and award.line.pays:
        return f"{plain(gain(bet, award))} to 1"
    return payout_text(gain(bet, award), award.line.for_one)


def returns_view(rows: Sequence[PaytableRow], found: Odds, has_edge: bool = True) -> Table:
    """The lines for readers: each payout on the stake in words, and a total."""
    words = [_in_words(found.bet, award) for award, _ in _listed(found)]
    worded = zip(_lines(rows), words, strict=True)
    deals = None if rows[0].combinations is None else sum(row.combinations or 0 for row in rows)
    total = ["Total", None, deals, Fraction(1), None, found.ev if has_edge else None, None]
    columns = [*LINES[:-1], Column("multiplier", "Times", Kind.FRACTION)]
    table = Table(
        "returns", columns, [*([event, pays, *rest] for (event, _, *rest), pays in worded), total]
    )
    counted = ["combinations"] if deals else []
    multiplied = ["multiplier"] if found.bet.multipliers else []
    return table.view("event", *multiplied, "pays", *counted, "probability", "return", "one_in")


def summary_view(found: Odds, has_edge: bool = True) -> Table:
    """The summary for readers, who get the meter's return for a step of a useful size."""
    summary = _summary(found, has_edge)
    if not found.meter_return:
        return summary
    step = 10 ** (len(str(int(found.fair_meter or 1))) - 1)
    columns, (row,) = list(summary.columns), map(list, summary.rows)
    place = [column.name for column in columns].index("meter_return")
    columns[place] = percent("", f"Return for each\n{step:,} on the meter")
    row[place] *= step
    return summary._replace(columns=columns, rows=[row])


def _lines(rows: Sequence[PaytableRow]) -> list[list[Any]]:
    return [
        [
            row.event,
            row.pays,
            row.combinations,
            row.probability,
            one_in(row.probability),
            row.expected_return,
            row.multiplier,
        ]
        for row in rows
    ]


def _summary(found: Odds, has_edge: bool) -> Table:
    columns = [HIT_FREQUENCY, ONE_IN, *(FIGURES[name] for name in SUMMARY)]
    money = figures(found, SUMMARY) if has_edge else [None] * len(SUMMARY)
    row = [found.win, one_in(found.win), *money]
    if is_progressive(found.bet):
        columns += [
            percent("fixed_return", "Return of the fixed prizes,\nstakes included"),
            percent("meter_return", "Return for each\nstake on the meter"),
            number("fair_meter", "Break-even\nmeter", 2),
        ]
        row += [found.fixed_return, found.meter_return, found.fair_meter]
    return Table("summary", columns, [row], upright=True)
