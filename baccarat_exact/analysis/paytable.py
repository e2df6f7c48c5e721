"""A bet's return table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..bets.bet import gains, is_progressive, lacks_meter, question, with_any_meter, written_payout
from ..bets.catalogue import BetLike
from ..bets.needs import counts_deals
from ..bets.odds import Odds, count_ways, favourable, figures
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
from ..output.model import AS_USUAL, Asked, Block, Column, Document, Table, number, percent
from ..output.result import ResultList, with_setting
from ..quantities import payout_text

LINES = [
    Column("event", "Event"),
    number("pays", "Pays"),
    COMBINATIONS,
    PROBABILITY,
    ONE_IN,
    number("return", "Return"),
]
SUMMARY = ["ev", "house_edge", "house_edge_resolved", "sd", "rtp", "variance"]


@dataclass(frozen=True, kw_only=True)
class PaytableRow:
    event: str
    pays: Fraction | Any
    """The gain on a stake of 1, after commission: 0 for a push and -1 for a loss.

    It is None, like the expected return, only for a prize from a meter that was not given.
    """
    combinations: int | None
    """Ordered deals of the cards still to come; None for an infinite shoe or an average."""
    probability: Fraction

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

    def document(self, asked: Asked = AS_USUAL) -> Document:
        """Unless it `has_edge`, the bet's meter only stands in, and what depends on it is blank."""
        found, has_edge = self.odds, self.has_edge
        bet = found.bet if has_edge else replace(found.bet, meter=None)
        lines = Table("lines", LINES, _lines(self))
        returns = returns_view(self, found, has_edge)
        narrow = returns.view(*(each.name for each in returns.columns if each is not ONE_IN))
        summary = _summary(found, has_edge)
        view: list[Block] = [narrow, summary_view(found, has_edge)]
        view += favourable([found]) if has_edge else ["The house edge depends on the meter."]
        facts = assumptions(self.rules, [bet], self.shown)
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
) -> Paytable:
    """The return table: a row for each line of the bet, and a last one for all other coups."""
    shoe, rules = as_shoe(shoe, decks), as_rules(rules)
    bet, shown = as_bet(bet), as_hands(player, banker)
    has_edge = not lacks_meter(bet)
    bet = bet if has_edge else with_any_meter(bet)
    ways, are_deals = count_ways(bet, shoe, rules, shown), counts_deals(question(bet), shoe, shown)
    events = [*(line.event or line.when for line in bet.lines), "Anything else"]
    shares = [*(line.meter_share for line in bet.lines), 0]
    rows = Paytable(
        PaytableRow(
            event=event,
            pays=gain if has_edge or not share else None,
            combinations=count if are_deals else None,
            probability=Fraction(count, sum(ways)),
        )
        for event, gain, share, count in zip(events, gains(bet), shares, ways, strict=True)
    )
    found = Odds(bet, ways)
    return with_setting(rows, odds=found, has_edge=has_edge, shoe=shoe, rules=rules, shown=shown)


def returns_view(rows: Sequence[PaytableRow], found: Odds, has_edge: bool = True) -> Table:
    """The lines for readers: each payout in words, and a total."""
    words = [
        written_payout(line) if line.meter_share else payout_text(row.pays, line.for_one)
        for line, row in zip(found.bet.lines, rows, strict=False)
    ]
    worded = zip(_lines(rows), [*words, "lose"], strict=True)
    deals = None if rows[0].combinations is None else sum(row.combinations or 0 for row in rows)
    total = ["Total", None, deals, Fraction(1), None, found.ev if has_edge else None]
    table = Table(
        "returns", LINES, [*([event, pays, *rest] for (event, _, *rest), pays in worded), total]
    )
    counted = ["combinations"] if deals else []
    return table.view("event", "pays", *counted, "probability", "return", "one_in")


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
