"""This module tabulates the chance of each payout of a bet, and finds unreachable payouts."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Unpack

from ..bets.bet import (
    Award,
    Bet,
    awards,
    gain,
    is_progressive,
    lacks_meter,
    per_unit_paid,
    question,
    with_any_meter,
    written_payout,
)
from ..bets.catalogue import BetLike, find_bet
from ..bets.distribution import count_ways, distribution
from ..bets.odds import Odds, favourable, fee_remarks, figures
from ..bets.questions import counts_deals, missing_detail_of_bet, only_when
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
from ..game.rules import NO_CARDS, PUNTO_BANCO, Hands, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_hands, as_shoe_and_rules, choose_bet
from ..output.model import (
    DEFAULT_LAYOUT,
    Block,
    Cells,
    Column,
    Document,
    Kind,
    Layout,
    Table,
    number,
    percent,
)
from ..output.result import ResultList
from ..quantities import payout_text, plain

EVENT, PAYS, RETURN = Column("event", "Event"), number("pays", "Pays"), number("return", "Return")
SUMMARY = ["ev", "house_edge", "house_edge_resolved", "sd", "rtp", "variance"]


@dataclass(frozen=True, kw_only=True)
class PaytableRow:
    """This is one way that a bet can end, with its payout and its probability."""

    event: str
    pays: Fraction | Any
    """This is the net win for each unit paid, after any commission and fee, so a loss is -1.

    It is None for a share of a jackpot whose size was not given.
    """
    combinations: int | None
    """This counts ordered deals. It is None on an infinite shoe, or for an average over shoes."""
    probability: Fraction
    multiplier: Fraction = Fraction(1)
    """For a bet with multiplier cards, this is the product of the multipliers."""

    @property
    def expected_return(self) -> Fraction | Any:
        """This is the row's contribution to the expected value: payout times probability."""
        return None if self.pays is None else self.pays * self.probability


class Paytable(ResultList[PaytableRow]):
    """This lists each payout of a bet with its probability.

    The last row, "Anything else", covers all the remaining coups.
    """

    def __init__(self, bet: Bet, shoe: Shoe, rules: Rules, shown: Hands, given: str | None) -> None:
        self.bet, self.shoe, self.rules, self.shown, self.given = bet, shoe, rules, shown, given
        # A progressive with no meter is counted at any meter, and what depends on it is left blank.
        self.has_edge = not lacks_meter(bet)
        bet = bet if self.has_edge else with_any_meter(bet)
        self.odds = Odds(bet, count_ways(bet, shoe, rules, shown, given))
        are_deals = not bet.multipliers and counts_deals(
            only_when(given, question(bet)), shoe, shown
        )
        deals = sum(self.odds._ways)
        for award, ways in _listed(self.odds):
            is_known = self.has_edge or not award.line.meter_share
            row = PaytableRow(
                event=award.line.event or award.line.when,
                pays=per_unit_paid(bet, gain(bet, award)) if is_known else None,
                combinations=ways if are_deals else None,
                probability=Fraction(ways, deals),
                multiplier=award.times,
            )
            self.append(row)

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        bet, found, has_edge = self.bet, self.odds, self.has_edge
        rows, returns = list(map(_cells, self)), returns_view(self)
        if bet.multipliers:
            times = number("multiplier", "Multiplier")
            rows = [_cells(row) | {times: row.multiplier} for row in self]
        else:
            returns = returns.view(*(each.name for each in returns.columns if each is not ONE_IN))
        view: list[Block] = [returns, summary_view(found, has_edge)]
        view += favourable([found]) if has_edge else ["The house edge depends on the meter."]
        view += fee_remarks([bet])
        facts = assumptions(self.rules, [bet], self.shown, self.given)
        tables = [Table.of("lines", *rows), _summary(found, has_edge)]
        return Document(f"Return table for {bet_name(bet)}", self.shoe, facts, tables, view)


def paytable(
    bet: BetLike,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    player: Cards = (),
    banker: Cards = (),
    given: str | None = None,
    **payouts: Unpack[Payouts],
) -> Paytable:
    """Return a table of a bet's payouts, each with its probability and its expected return.

    The last row covers the coups that match no earlier row. If the bet has multiplier cards, each
    affected payout has a row for every possible multiplier. `bet` is a name or a `Bet`. `shoe`,
    `decks`, `rules`, `player`, `banker`, `given` and the payout options work as they do for `odds`.

    >>> [(row.event, row.combinations) for row in paytable("tie")]
    [('Tie', 475627426473216), ('Anything else', 4522770849030144)]
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    bet = choose_bet(bet, shoe, rules, **payouts)
    return Paytable(bet, shoe, rules, as_hands(player, banker), given)


def dead_lines(
    bet: BetLike,
    shoe: ShoeLike | None = None,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
) -> list[int]:
    """Return the line numbers, counting from 1, of the paytable lines that a bet can never pay.

    A line is never paid if no coup meets its condition, or if an earlier line always matches first.
    The result depends on `rules` but not on the shoe. `shoe` and `decks` only affect speed: passing
    a shoe on which the bet's odds were already computed reuses that work.

    >>> lines = [Line(when="tie", pays=8), Line(when="margin == 0", pays=9)]
    >>> dead_lines(Bet(name="twice", lines=lines))
    [2]
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    chosen = find_bet(bet)

    def never_met(shoe: Shoe) -> list[int]:
        found = distribution(question(chosen), shoe, rules, NO_CARDS, chosen.name)
        return [index + 1 for index in range(len(chosen.lines)) if not found[index]]

    if not missing_detail_of_bet(chosen, shoe, rules) and not never_met(shoe):
        return []
    return never_met(Shoe.of_decks("inf"))


def _listed(found: Odds) -> list[tuple[Award, int]]:
    """Return (payout, number of deals) for each payout of a bet.

    A multiplied payout is omitted if no deal produces it.
    """
    every = zip(awards(found.bet), found._ways, strict=True)
    return [(award, ways) for award, ways in every if ways or award.times == 1]


def _in_words(bet: Bet, award: Award) -> str:
    if award.line.meter_share:
        return written_payout(award.line)
    if award.line.multiplied_by and award.line.pays:
        return f"{plain(gain(bet, award))} to 1"
    return payout_text(gain(bet, award), award.line.for_one)


def returns_view(rows: Paytable) -> Table:
    """Return the paytable as it is printed, with payouts such as "8 to 1" and a totals row."""
    found, times = rows.odds, Column("multiplier", "Times", Kind.FRACTION)
    lines = [
        _cells(row) | {PAYS: _in_words(found.bet, award), times: row.multiplier}
        for row, (award, _) in zip(rows, _listed(found), strict=True)
    ]
    deals, ev = sum(row.combinations or 0 for row in rows), found.ev if rows.has_edge else None
    total = {EVENT: "Total", COMBINATIONS: deals, PROBABILITY: Fraction(1), RETURN: ev}
    counted = ["combinations"] if deals else []
    multiplied = ["multiplier"] if found.bet.multipliers else []
    table = Table.of("returns", *lines, total)
    return table.view("event", *multiplied, "pays", *counted, "probability", "return", "one_in")


def summary_view(found: Odds, has_edge: bool = True) -> Table:
    """Return the printed table of a bet's hit frequency, house edge and other statistics.

    Pass `has_edge=False` for a progressive bet with an unknown jackpot. The statistics that depend
    on the jackpot are then left blank.
    """
    # The meter's return is shown for a round number of stakes, near the break-even meter.
    return _summary(found, has_edge, stakes=10 ** (len(str(int(found.fair_meter or 1))) - 1))


def _cells(row: PaytableRow) -> Cells:
    chances = {PROBABILITY: row.probability, ONE_IN: one_in(row.probability)}
    paid = {EVENT: row.event, PAYS: row.pays, COMBINATIONS: row.combinations}
    return paid | chances | {RETURN: row.expected_return}


def _summary(found: Odds, has_edge: bool, stakes: int = 1) -> Table:
    cells: Cells = {HIT_FREQUENCY: found.win, ONE_IN: one_in(found.win)}
    for name, figure in zip(SUMMARY, figures(found, SUMMARY), strict=True):
        cells[FIGURES[name]] = figure if has_edge else None
    if is_progressive(found.bet):
        step = "stake" if stakes == 1 else f"{stakes:,}"
        fixed = percent("fixed_return", "Return of the fixed prizes,\nstakes included")
        meter = percent("meter_return", f"Return for each\n{step} on the meter")
        cells |= {fixed: found.fixed_return, meter: stakes * (found.meter_return or 0)}
        cells[number("fair_meter", "Break-even\nmeter", 2)] = found.fair_meter
    return Table.of("summary", cells, upright=True)
