"""What the report says, taken from the same tables that the commands print."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ...analysis.outcomes import odds_by_decks, outcomes, totals
from ...analysis.paytable import paytable, returns_view, summary_view
from ...arguments import split
from ...bets.bet import Bet, is_plain, is_progressive, line_payout
from ...bets.needs import detail_of_bet
from ...bets.odds import Odds, favourable, fee_remarks
from ...bets.polynomials import can_compile
from ...bets.vocabulary import MEANINGS
from ...counting.count import count
from ...counting.counted import cut_card_view
from ...counting.removal import removal
from ...errors import BaccaratError, note, one_of
from ...game.cards import Detail
from ...game.procedure import Procedure
from ...game.rules import Rules
from ...game.shoe import Shoe
from ...output.model import Column, Kind, Table, percent
from ...quantities import percent_text
from ...sessions.amounts import amount_text
from ...sessions.results import MAX_ERROR
from ...sessions.volatility import return_ranges
from . import charts
from .drawing import Chart

DECKS = (1, 2, 4, 6, 8, 10, 12, "inf")
COUPS = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
CONFIDENCES = (Fraction(90, 100), Fraction(95, 100), Fraction(99, 100))


class Picture(NamedTuple):
    chart: Chart
    caption: str
    beside: Table | None = None
    """The figures that it draws."""


Part = Table | Picture | str


class Section(NamedTuple):
    title: str
    parts: Callable[..., list[Part]]


class Study(NamedTuple):
    shoe: Shoe
    rules: Rules
    procedure: Procedure
    level: int
    is_patient: bool
    """Whether the sections were asked for by name, so that slow ones are worked out too."""


def chosen_sections(sections: Iterable[str] | None) -> set[str]:
    names = split(SECTIONS if sections is None else sections)
    if not names:
        raise BaccaratError(f"no section is named; use some of {', '.join(SECTIONS)}")
    return {one_of(str(name).strip().lower(), SECTIONS, "section") for name in names}


def bet_section(name: str, bet: Bet, study: Study) -> list[Part]:
    is_slow = name == "removal" or (name == "decks" and not bet.multipliers)
    if is_slow and not study.is_patient and not can_compile(bet, study.rules):
        note(f"{bet.name} is slow in the section {name}; name it in `sections` to have it")
        return ["This is left out, as it is slow to work out for a bet that asks so much of suits."]
    try:
        return BET_SECTIONS[name].parts(bet, study)
    except BaccaratError as error:
        return [f"This does not apply: {error.message}."]


def _rules(study: Study) -> list[Part]:
    return [
        "An ace counts 1, tens and faces 0, and other cards their number. A hand's total is "
        "the last digit of its sum, and the higher total wins.",
        *study.rules.document().view,
    ]


def _outcomes(study: Study) -> list[Part]:
    shoe, rules = study.shoe, study.rules
    grid = charts.totals_chart(totals(shoe, rules=rules))
    return [
        *outcomes(shoe, rules=rules).document().view,
        Picture(grid, "The chance of each pair of final totals, in percent. Ties are bold."),
    ]


def _wager(bet: Bet, study: Study) -> list[Part]:
    columns = [Column("", heading) for heading in ("Event", "Condition", "Pays")]
    rows = [
        [each.event, each.when, line_payout(bet, each), each.multiplied_by] for each in bet.lines
    ]
    used = set(re.findall(r"[a-z]+", " ".join(line.when for line in bet.lines).lower()))
    meanings = [f'"{word}" is {meaning}.' for word, meaning in MEANINGS.items() if word in used]
    if is_progressive(bet):
        meanings.append("A share of the meter is paid for 1: the stake is not returned with it.")
    if bet.fee:
        meanings.append(f"A fee of {percent_text(bet.fee)} of the stake is never returned.")
    if bet.multipliers:
        columns.append(Column("", "Multiplied by"))
        meanings.append(
            f"Multiplier cards are struck from a separate deck ({bet.multipliers}). Each card "
            "that a line names multiplies its win if it matches one in rank and suit."
        )
    rule = "The first line that holds is paid. Any other coup loses."
    return [rule, Table("wager", columns, rows), " ".join(meanings)]


def _returns(bet: Bet, study: Study) -> list[Part]:
    lines = paytable(bet, study.shoe, rules=study.rules)
    found = lines.odds
    return [
        returns_view(lines, found),
        summary_view(found)._replace(upright=found.meter_return is not None),
        *_meter(found),
        *favourable([found]),
        *fee_remarks([bet]),
        f"The expected value is exactly {found.ev}.",
    ]


def _meter(found: Odds) -> list[Part]:
    meter, fair = found.bet.meter, found.fair_meter
    if meter is None:
        return []
    assumed = f"Every figure for this bet assumes that the meter stays at {_stakes(meter)}."
    return [f"{assumed} Above {_stakes(fair)} the bet favours the bettor." if fair else assumed]


def _stakes(meter: Fraction) -> str:
    return amount_text(meter, 2).removesuffix(".00") + " stakes"


def _volatility(bet: Bet, study: Study) -> list[Part]:
    columns = [Column("", "Coups", Kind.COUNT)]
    for confidence in CONFIDENCES:
        columns += [_rough_percent(f"{100 * confidence}%\n{end}") for end in ("low", "high")]
    rows: list[list[int | Fraction]] = []
    for coups in COUPS:
        ranges = return_ranges(bet, study.shoe, study.rules, coups, CONFIDENCES)
        within = Fraction(ceil(ranges[0].within * 10_000), 10_000)  # A bound is rounded up.
        rows.append([coups, *(end for each in ranges for end in (each.low, each.high)), within])
    method = (
        "Coups are taken as independent, each dealt from the whole shoe. The limits are "
        "percentiles of the distribution of the total, not of a normal curve. They are "
        f"approximate: the chance of passing each is worked out to within {MAX_ERROR:.0e}."
    )
    if any(row[-1] for row in rows):
        columns.append(_rough_percent("Error,\nat most"))
        method += (
            " Some payouts had to be rounded for the count, which may move a limit by as many "
            "points as the last column says."
        )
    return [
        "The table gives the range of the actual return: all that is paid back, pushes included, "
        "as a share of all that is staked, with the same stake on every coup. At 95% confidence "
        "it falls under the low limit at most 2.5% of the time, and likewise over the high one.",
        Table("volatility", columns, [row[: len(columns)] for row in rows]),
        method,
    ]


def _rough_percent(heading: str) -> Column:
    return Column("", heading, Kind.DECIMAL, percent=True, digits=2)


def _decks(bet: Bet, study: Study) -> list[Part]:
    found = odds_by_decks(DECKS, bet, rules=study.rules)
    columns = [Column("", "Full decks"), *(percent("", str(decks)) for decks in found)]
    edges = [each[bet.name].house_edge for each in found.values()]
    return [Table("", columns, [["House edge", *edges]])]


def _removal(bet: Bet, study: Study) -> list[Part]:
    effects = removal(bet, study.shoe, rules=study.rules)
    if not any(effects.values()):
        return ["Removing any one card leaves the expected value exactly as it was."]
    table, meaning = effects.document().view
    assert isinstance(table, Table)
    return [Picture(charts.removal_chart(effects), str(meaning), table)]


def _counting(bet: Bet, study: Study) -> list[Part]:
    shoe, rules, procedure, level, _ = study
    if detail_of_bet(bet) == Detail.SUIT and not shoe.infinite:
        return [
            "This bet depends on suits, which no simple count follows. "
            "That does not make it safe: perfect play may still beat it."
        ]
    if not is_plain(bet):
        return ["No count is worked out for a bet with a fee or with commission on the stake."]
    found = count(bet, shoe, level=level, **procedure._asdict(), rules=rules)
    parts: list[Part] = list(found.document().view)
    if not any(found.tags.values()):
        return parts[1:2]
    caption = "The edge at each true count that arises in at least 1 coup in 10,000 (approximate)."
    parts.append(Picture(charts.count_chart(found), caption))
    if found.trigger is not None:
        caption = "Earnings as the cut card moves forward, at the same trigger (approximate)."
        parts += [Picture(charts.cut_card_chart(found), caption, cut_card_view(found))]
    return parts


GAME_SECTIONS = {
    "rules": Section("Drawing rules", _rules),
    "outcomes": Section("Outcomes", _outcomes),
}
BET_SECTIONS = {
    "wager": Section("Rules of the wager", _wager),
    "returns": Section("Return table", _returns),
    "volatility": Section("Volatility", _volatility),
    "decks": Section("House edge by number of decks", _decks),
    "removal": Section("Effects of removal", _removal),
    "counting": Section("Can it be counted?", _counting),
}
SECTIONS = (*GAME_SECTIONS, *BET_SECTIONS)
WITH_CHARTS = {"outcomes", "removal", "counting"}
