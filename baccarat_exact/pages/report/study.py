"""This module works out, for the HTML report, whether card counting beats each bet."""

from dataclasses import dataclass, field

from ...bets.bet import Bet
from ...bets.catalogue import BUILT_IN
from ...bets.tables import BET, bet_name
from ...counting.count import PERFECT_PLAY_SHOES, CountOptions
from ...counting.ranking import BY_COUNT, NEGLIGIBLE, RankedBet, can_count, measure_bet
from ...counting.setting import as_setting
from ...errors import BaccaratError
from ...game.procedure import Procedure
from ...game.rules import Rules
from ...game.shoe import Shoe
from ...output.model import Block, Column, Kind, Table

REFERENCE_BET = "dragon-7"
NOT_KNOWN = "Not known, which does not make it safe"
COLUMNS = [
    BET,
    Column("", "Can it be beaten by counting?"),
    Column("", "Units won\na shoe", Kind.DECIMAL, digits=4),
    Column("", "Times\nDragon 7's", Kind.DECIMAL, digits=2),
]
ABOUT_VERDICTS = (
    "The units are what a counter wins, and the house loses, if he stakes 1 unit whenever his "
    "count favours him. They are approximate. Dragon 7, at its standard payout and dealt in the "
    "same way, is given for comparison, as a side bet that is well known to counters. "
    f'"Barely" means less than {NEGLIGIBLE} units in 100 coups.'
)
ABOUT_PERFECT_PLAY = (
    "Perfect play means betting whenever the exact expected value is positive. It is given where "
    f"no simple count follows a bet well, from {PERFECT_PLAY_SHOES} simulated shoes with seed 0."
)


@dataclass
class Study:
    """This holds a report's shoe, rules and options, and caches what counting earns on each bet."""

    shoe: Shoe
    rules: Rules
    procedure: Procedure
    options: CountOptions
    allows_slow_sections: bool
    _measured: dict[Bet, RankedBet] = field(default_factory=dict)

    def measure(self, bet: Bet) -> RankedBet:
        """Return what a card counter and a perfect player earn on the bet. The result is cached."""
        if bet not in self._measured:
            setting = as_setting(bet, self.shoe, self.rules, self.procedure)
            if can_count(setting):
                self.options.require_possible(setting)
            self._measured[bet] = measure_bet(self.options, setting)
        return self._measured[bet]


def verdicts(bets: list[Bet], study: Study) -> list[Block]:
    """Return the report's table of whether card counting beats each bet, with its footnote."""
    if study.shoe.infinite:
        return ["No bet can be beaten by counting, because an infinite shoe never changes."]
    reference = BUILT_IN[REFERENCE_BET]
    names = {bet: bet_name(bet) for bet in bets}
    names.setdefault(reference, "Dragon 7, for comparison")
    found = {bet: _verdict(bet, study) for bet in names}
    _, standard = found[reference]
    rows = [
        [names[bet], words, units, units / standard if units is not None and standard else None]
        for bet, (words, units) in found.items()
    ]
    is_simulated = any("perfect play" in words for words, _ in found.values())
    footnote = f"{ABOUT_VERDICTS} {ABOUT_PERFECT_PLAY}" if is_simulated else ABOUT_VERDICTS
    return [Table("verdicts", COLUMNS, rows), footnote]


def _verdict(bet: Bet, study: Study) -> tuple[str, float | None]:
    """Return (a verdict on whether counting beats `bet`, the units won per shoe).

    The verdict is short text, like "Yes" or "Barely".
    """
    try:
        ranked = study.measure(bet)
    except BaccaratError:  # The bet's own section says why.
        return NOT_KNOWN, None
    if (earned := ranked.earnings) is None:
        return NOT_KNOWN, None
    units = ranked.units_per_shoe
    answer = "Yes" if earned.units_per_100 >= NEGLIGIBLE else "Barely" if units else "No"
    if ranked.basis != BY_COUNT:
        error = earned.error_of("units_per_shoe")
        answer += f", going by perfect play (standard error {error:.4f})"
    return answer, units
