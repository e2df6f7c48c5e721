"""This module searches for paytables of round payouts whose house edge is close to a target."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from heapq import nsmallest
from itertools import pairwise
from math import ceil, floor, inf, lcm
from typing import NamedTuple, Unpack

from ..bets.bet import Bet, payouts, require_meter
from ..bets.catalogue import BetLike
from ..bets.distribution import count_ways
from ..bets.line import Line
from ..bets.odds import Odds, figures
from ..bets.tables import HOUSE_EDGE, SD, assumptions, bet_name
from ..errors import BaccaratError, located, note
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_shoe_and_rules, choose_bet
from ..output.model import DEFAULT_LAYOUT, Block, Column, Document, Layout, Table, number
from ..output.result import ResultList
from ..quantities import Number, parse_rate, percent_text

DEFAULT_WITHIN = "0.5%"
DEFAULT_LIMIT = 20
MAX_LIMIT = 1_000
MAX_DRAFTS = 200_000

# The round numbers from 10 to 100, which repeat at every power of ten.
_ROUND = [*range(10, 30), *range(30, 100, 5)]
_TWO_DIGITS = list(range(10, 100))


@dataclass(frozen=True, kw_only=True)
class PricedPaytable:
    """This is one paytable that `price_paytable` suggests.

    `odds.bet` is a copy of the original bet with the suggested payouts.
    """

    odds: Odds

    @property
    def pays(self) -> tuple[Fraction, ...]:
        """This holds the payout of each paytable line, quoted "to 1" and before commission."""
        return tuple(line.pays for line in self.odds.bet.lines)

    @property
    def house_edge(self) -> Fraction:
        return self.odds.house_edge

    @property
    def sd(self) -> float:
        return self.odds.sd


class PricedPaytables(ResultList[PricedPaytable]):
    """These are the paytables that `price_paytable` suggests, nearest the target edge first."""

    def __init__(
        self,
        bet: Bet,
        edge: Fraction,
        within: Fraction,
        shoe: Shoe,
        rules: Rules,
        given: str | None,
    ) -> None:
        self.bet, self.edge, self.within = bet, edge, within
        self.shoe, self.rules, self.given = shoe, rules, given

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        bet = self.bet
        priced = [index for index, line in enumerate(bet.lines) if line.pays > 0]
        columns = [Column("pays", "Pays"), HOUSE_EDGE, SD._replace(heading="SD")]
        columns += [number(f"line_{index + 1}", f"Line {index + 1}") for index in priced]
        rows = [
            [
                payouts(replace(each.odds.bet, meter=None)),
                *figures(each.odds, ["house_edge", "sd"]),
                *(each.pays[index] for index in priced),
            ]
            for each in self
        ]
        table = Table("paytables", columns, rows)
        view: list[Block] = ["No round payouts near the bet's present payouts give such an edge."]
        if self:
            legend = "The closest edge comes first. SD is the standard deviation of a stake of 1."
            view = [table.view("pays", "house_edge", "sd"), legend]
        target = f"{percent_text(self.edge)}, within {percent_text(self.within)}"
        title = f"Paytables of {bet_name(bet)} for a house edge of {target}"
        facts = assumptions(self.rules, [bet], given=self.given)
        return Document(title, self.shoe, facts, [table], view)


class _Tier(NamedTuple):
    """This holds one of a bet's current payouts (`present`) and its candidate replacements."""

    present: Fraction
    worth: Fraction
    """Raising this payout by 1 adds this much to the bet's expected value."""
    choices: list[Fraction]


class _Draft(NamedTuple):
    """This is a partial paytable in the search, which chooses payouts from the smallest upward."""

    change: float
    """This adds up the payouts' relative changes. It only ranks the drafts, so a float will do."""
    returned: int
    paid: tuple[Fraction, ...]


def price_paytable(
    bet: BetLike,
    edge: Number,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    within: Number = DEFAULT_WITHIN,
    limit: int = DEFAULT_LIMIT,
    rules: RulesLike = PUNTO_BANCO,
    given: str | None = None,
    **payouts: Unpack[Payouts],
) -> PricedPaytables:
    """Find paytables of round payouts whose house edge differs from `edge` by at most `within`.

    Only the bet's fixed prizes are changed, and a larger prize always stays larger than a smaller
    prize. Pushes, losses and jackpot shares are unchanged. At most `limit` paytables are returned,
    preferring the paytables closest to the bet's current payouts. `bet`, `shoe`, `decks`, `rules`,
    `given` and the payout options work as they do for `price`.

    >>> price_paytable("dragon-7", "5%")[0].pays
    (Fraction(41, 1),)
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    bet = choose_bet(bet, shoe, rules, **payouts)
    with located("`edge`"):
        wanted = parse_rate(edge)
    with located("`within`"):
        margin = parse_rate(within)
    if margin < 0:
        raise BaccaratError("`within` cannot be negative; give a margin like 0.5%")
    if not 1 <= limit <= MAX_LIMIT:
        raise BaccaratError(f"`limit` cannot be {limit}; give a number from 1 to {MAX_LIMIT:,}")
    if not any(line.pays > 0 for line in bet.lines):
        raise BaccaratError(f"{bet.name} has no fixed prize to price; leave out `line`")
    require_meter(bet)
    ways = count_ways(bet, shoe, rules, given=given)
    for round_numbers in (_ROUND, _TWO_DIGITS):
        tiers = _tiers(bet, ways, round_numbers)
        # What the tiers must return between them, given the lines that stay as they are.
        needed = sum(tier.present * tier.worth for tier in tiers) - Odds(bet, ways).ev - wanted
        if paytables := _search(tiers, needed - margin, needed + margin, limit):
            break
    found = [PricedPaytable(odds=Odds(_with_payouts(bet, each), ways)) for each in paytables]
    closest = PricedPaytables(bet, wanted, margin, shoe, rules, given)
    closest.extend(sorted(found, key=lambda each: abs(each.house_edge - wanted)))
    return closest


def _with_payouts(bet: Bet, old_to_new: dict[Fraction, Fraction]) -> Bet:
    lines = (
        replace(line, pays=old_to_new[line.pays]) if line.pays in old_to_new else line
        for line in bet.lines
    )
    return replace(bet, lines=tuple(lines))


def _tiers(bet: Bet, ways: tuple[int, ...], round_numbers: list[int]) -> list[_Tier]:
    """Return each of the bet's prizes, smallest first, with the payouts that may replace it."""
    # Lines that pay the same form one tier, and change together.
    choices = {
        line.pays: _round_payouts(line, round_numbers) for line in bet.lines[::-1] if line.pays > 0
    }
    # The prizes keep their order, so each must stay below the largest choice for the next.
    for higher, lower in pairwise(sorted(choices, reverse=True)):
        choices[lower] = [pays for pays in choices[lower] if pays < choices[higher][-1]]
    present = Odds(bet, ways).ev
    return [
        _Tier(pays, Odds(_with_payouts(bet, {pays: pays + 1}), ways).ev - present, choices[pays])
        for pays in sorted(choices)
    ]


def _round_payouts(line: Line, round_numbers: list[int]) -> list[Fraction]:
    """Return candidate payouts for a paytable line, in ascending order.

    The candidates are the line's current payout and the round numbers between half and double that
    payout.
    """
    stake = 1 if line.for_one else 0
    prize = line.pays + stake
    prizes = set(map(Fraction, range(1, 10)))
    if prize.denominator > 1:
        prizes |= {Fraction(halves, 2) for halves in range(1, 20)}
    if prize < 1:
        prizes |= {Fraction(number, 100) for number in round_numbers}
    digits = len(str(floor(prize)))
    for power in range(max(digits - 3, 0), digits):
        prizes |= {Fraction(number * 10**power) for number in round_numbers}
    near = (each - stake for each in prizes if prize / 2 <= each <= prize * 2 and each > stake)
    return sorted({line.pays, *near})


def _search(
    tiers: list[_Tier], low: Fraction, high: Fraction, limit: int
) -> list[dict[Fraction, Fraction]]:
    """Search for new payouts whose total contribution to the expected value is `low` to `high`.

    `tiers` lists a bet's current payouts with their candidate replacements. Return up to `limit`
    paytables as {old payout: new payout} dicts, starting with the paytable that changes the payouts
    least.
    """
    # This is a beam search. The tiers are priced from the lowest up, and if too many drafts
    # remain, only the most promising ones are kept.
    scale = lcm(*((tier.worth * pays).denominator for tier in tiers for pays in tier.choices))
    returns = [[int(tier.worth * pays * scale) for pays in tier.choices] for tier in tiers]
    least, most = ceil(low * scale), floor(high * scale)
    width = MAX_DRAFTS // sum(map(len, returns))
    drafts, best_dropped = [_Draft(0.0, 0, ())], inf
    for level, tier in enumerate(tiers):
        if len(drafts) > width:
            rest = [int(each.worth * each.present * scale) for each in tiers[level:]]
            bound = partial(
                _least_change, low=least - sum(rest), high=most - sum(rest), largest=max(rest)
            )
            *drafts, dropped = nsmallest(width + 1, drafts, bound)
            best_dropped = min(best_dropped, bound(dropped))
        # Outside this range, no payouts for the higher tiers could bring a draft to the target.
        bottom = least - sum(map(max, returns[level + 1 :]))
        top = most - sum(map(min, returns[level + 1 :]))
        changes = [abs(float(pays / tier.present) - 1) for pays in tier.choices]
        drafts = [
            _Draft(change + changes[at], returned + returns[level][at], (*paid, tier.choices[at]))
            for change, returned, paid in drafts
            for at in range(bisect_right(tier.choices, paid[-1]) if paid else 0, len(changes))
            if bottom <= returned + returns[level][at] <= top
        ]
    best = nsmallest(limit, drafts)
    if best_dropped < (best[-1].change if len(best) == limit else inf):
        note("there are too many paytables to try them all, so some that fit may be missing")
    present = [tier.present for tier in tiers]
    return [dict(zip(present, draft.paid, strict=True)) for draft in best]


def _least_change(draft: _Draft, low: int, high: int, largest: int) -> float:
    """Return a lower bound on the total relative change in payouts once `draft` is completed.

    `draft` is a partial paytable. If its expected return is between `low` and `high`, the remaining
    payouts need not change. `largest` is the largest expected return of any remaining payout.
    """
    # A return outside `low` to `high` must be made up by the higher tiers. That takes the least
    # change in the tier with the largest present return, which is `largest`.
    return draft.change + max(low - draft.returned, draft.returned - high, 0) / max(largest, 1)
