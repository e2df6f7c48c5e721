"""This module finds the expected value and the correct payment of each wager in a ledger."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from ..bets.bet import Bet
from ..bets.distribution import count_ways
from ..bets.odds import Odds
from ..bets.tables import BET, EV, assumptions, with_labels
from ..files.ledger import Ledger, Wager
from ..files.stated import check_settings
from ..game.rules import Rules
from ..game.shoe import Shoe
from ..output.model import (
    DEFAULT_LAYOUT,
    Block,
    Column,
    Document,
    Kind,
    Layout,
    Table,
    cells_of,
    number,
    percent,
)
from ..output.result import ResultDict, ResultList, not_empty
from ..quantities import amount_text
from ..surd import Real, sqrt
from .wagers import KeptCoup, place_wagers

_PAID = [number("due", "Due", 2), number("result", "Result", 2)]
_COUP = Column("coup_number", "Coup", Kind.INTEGER)
_WAGERS = [BET, number("stake", "Stake", 2), EV, *_PAID, number("mispaid", "Mispaid", 2)]
_SUMMARY = [
    number("wagered", "Wagered", 2),
    number("expected", "Expected", 2),
    number("expected_fresh", "Expected,\nfull shoe", 2),
    number("expected_blind", "Expected,\nbet blindly", 2),
    *_PAID,
    percent("favourable_coups", "Favourable\ncoups", 2),
    percent("favourable_stakes", "Favourable\nstakes", 2),
    Column("correlation", "Correlation", Kind.DECIMAL, digits=3),
]


class CheckedWager(NamedTuple):
    """This is one wager of a ledger, with its expected value and what it should have paid."""

    row: int
    """This is the wager's row in the ledger."""
    labels: dict[str, str]
    """These are the log's cells for the coup, other than the cards, by heading."""
    number: int
    """The coups of each shoe are numbered from 1."""
    bet: str
    stake: Fraction
    ev: Fraction
    """This is the expected gain from a stake of 1, on the cards that were unseen."""
    due: Fraction | None
    """This is the net win that the cards call for, or None if the log shows too few of them."""
    result: Fraction | None
    mispaid: Fraction | None
    """This is the ledger's `result` minus `due`, so it is positive if the bettor was overpaid."""


@dataclass(frozen=True)
class WagerSummary:
    """This holds the totals of a ledger's wagers, either for one bet or for all bets together.

    A total is None if the amount is unknown for any of the wagers.
    """

    wagered: Fraction
    expected: Fraction
    """This is the expected gain, on the cards that were unseen at each wager."""
    expected_fresh: Fraction
    """This is the expected gain of the same stakes on a full shoe."""
    expected_blind: Fraction
    """This is the expected gain of the same total, spread evenly over the log's coups."""
    due: Fraction | None
    result: Fraction | None
    favourable_stakes: Fraction | None
    """This is the share of the money that was staked when the bet favoured the bettor."""
    favourable_coups: Fraction | None = None
    correlation: Real | None = None
    """This is Pearson's correlation of stake and expected value, or None if either is constant."""


class WagerSummaries(ResultDict[str, WagerSummary]):
    """This maps each bet's name to a summary of its wagers. The key "all" covers every bet."""

    wagers: "CheckedWagers"

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        return self.wagers.document(Layout("summary"))


class CheckedWagers(ResultList[CheckedWager]):
    """This lists a ledger's wagers, each checked against the cards. `summary` has the totals."""

    def __init__(
        self, ledger: Ledger, coups: list[KeptCoup], bets: list[Bet], shoe: Shoe, rules: Rules
    ) -> None:
        check_settings(ledger.stated, shoe, bets, rules)
        placed = place_wagers(ledger, coups, [bet.name for bet in bets])
        super().__init__(_checked(wager, coup) for wager, coup in placed)
        self.bets, self.shoe, self.rules = bets, shoe, rules
        self.coups = [coup for coup in coups if coup.evs]
        """These are the log's coups that have odds."""
        self.shoes = sum(coup.number == 1 for coup in coups)
        """This is the number of shoes in the log."""
        self._labels = [name for name in self[0].labels if name not in ledger.wager_headings]
        self._coup_of_row = {wager.row: coup for wager, coup in placed}
        self.summary = WagerSummaries({bet.name: self._summary_of(bet) for bet in bets})
        self.summary.wagers = self
        self.summary["all"] = _summary_of_all(list(self.summary.values()))

    def coup_of(self, wager: CheckedWager) -> KeptCoup:
        return self._coup_of_row[wager.row]

    def _summary_of(self, bet: Bet) -> WagerSummary:
        wagers = [wager for wager in self if wager.bet == bet.name]
        scale = lcm(*{wager.stake.denominator for wager in wagers})  # Whole numbers add quickly.
        on_coup = dict.fromkeys(self.coups, 0)
        for wager in wagers:
            top, bottom = wager.stake.as_integer_ratio()
            on_coup[self.coup_of(wager)] += top * scale // bottom
        stakes, evs = list(on_coup.values()), [coup.evs[bet.name] for coup in self.coups]
        pairs, coups, staked = list(zip(stakes, evs, strict=True)), len(evs), sum(stakes)

        expected = _sum_ratios((stake * top, bottom) for stake, (top, bottom) in pairs)
        mean_ev = _sum_ratios(evs) / coups
        gained = expected - staked * mean_ev
        stake_spread = sum(stake**2 for stake in stakes) - Fraction(staked**2, coups)
        ev_spread = _sum_ratios((top**2, bottom**2) for top, bottom in evs) - coups * mean_ev**2
        spread = stake_spread * ev_spread
        favourable = [stake for stake, (top, _) in pairs if top > 0]
        return WagerSummary(
            wagered=Fraction(staked, scale),
            expected=expected / scale,
            expected_fresh=staked * Odds(bet, count_ways(bet, self.shoe, self.rules)).ev / scale,
            expected_blind=staked * mean_ev / scale,
            due=_total_if_known([wager.due for wager in wagers]),
            result=_total_if_known([wager.result for wager in wagers]),
            favourable_stakes=Fraction(sum(favourable), staked) if staked else None,
            favourable_coups=Fraction(len(favourable), coups),
            correlation=gained * sqrt(1 / spread) if spread else None,
        )

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        columns = _WAGERS if self.coups[0].hand else [_COUP, *_WAGERS]
        rows = [(*map(each.labels.get, self._labels), *each[-len(columns) :]) for each in self]
        wagers = Table("wagers", with_labels(self._labels, columns), rows)
        figures = [
            [name, *cells_of(each, _SUMMARY).values()] for name, each in self.summary.items()
        ]
        summary = Table("summary", [BET, *_SUMMARY], figures)
        findings: list[Block] = [summary, self._worth()]
        if mispaid := [row for row in rows if row[-1]]:
            findings.insert(0, Table("mispaid", wagers.columns, mispaid, "Mispaid wagers"))
        findings.append(self._payment())
        heading = "Wagers against the cards", self.shoe, assumptions(self.rules, self.bets)
        document = Document(*heading, [wagers, summary], [wagers, *findings], shoe_column=False)
        return document.only("summary", findings) if layout.show == "summary" else document

    def _worth(self) -> str:
        total, shoes = self.summary["all"], "shoe" if self.shoes == 1 else "shoes"
        return (
            f"Over {self.shoes:,} {shoes}, these wagers were worth {_gain(total.expected)} on the "
            f"cards then unseen. The same {amount_text(total.wagered)}, spread evenly over every "
            f"coup, would have been worth {_gain(total.expected_blind)}."
        )

    def _payment(self) -> str:
        amounts = [wager.mispaid for wager in self if wager.mispaid is not None]
        if not amounts:
            return "No payment was checked, as no wager has both a result and an amount due."
        mispaid = [amount for amount in amounts if amount]
        text = f"Payments checked: {len(amounts):,} of {len(self):,}. Mispaid: {len(mispaid):,}"
        if all(wager.mispaid in (None, wager.stake) for wager in self):
            return (
                f"{text}, each overpaid by just its stake. If the results include the stake, "
                "head their column returned."
            )
        over = amount_text(sum(amount for amount in mispaid if amount > 0))
        under = amount_text(-sum(amount for amount in mispaid if amount < 0))
        return f"{text}, with {over} overpaid and {under} underpaid." if mispaid else f"{text}."


def _checked(wager: Wager, coup: KeptCoup) -> CheckedWager:
    bet, stake, result, net = wager.bet, wager.stake, wager.result, coup.net[wager.bet]
    due = None if net is None else stake * net
    mispaid = None if due is None or result is None else result - due
    ev = Fraction(*coup.evs[bet])
    return CheckedWager(wager.row, coup.labels, coup.number, bet, stake, ev, due, result, mispaid)


def _summary_of_all(bets: list[WagerSummary]) -> WagerSummary:
    wagered = sum((each.wagered for each in bets), Fraction(0))
    favourable = sum(each.wagered * (each.favourable_stakes or 0) for each in bets)
    return WagerSummary(
        wagered=wagered,
        expected=sum((each.expected for each in bets), Fraction(0)),
        expected_fresh=sum((each.expected_fresh for each in bets), Fraction(0)),
        expected_blind=sum((each.expected_blind for each in bets), Fraction(0)),
        due=_total_if_known([each.due for each in bets]),
        result=_total_if_known([each.result for each in bets]),
        favourable_stakes=favourable / wagered,
    )


def _sum_ratios(ratios: Iterable[tuple[int, int]]) -> Fraction:
    tops = defaultdict[int, int](int)  # Numerators over one denominator add quickly.
    for top, bottom in ratios:
        tops[bottom] += top
    return sum((Fraction(top, bottom) for bottom, top in tops.items()), Fraction(0))


def _total_if_known(amounts: list[Fraction | None]) -> Fraction | None:
    known = [amount.as_integer_ratio() for amount in amounts if amount is not None]
    return _sum_ratios(known) if len(known) == len(amounts) else None


def _gain(amount: Fraction) -> str:
    return f"a {'loss' if amount < 0 else 'gain'} of {amount_text(abs(amount), 2)}"
