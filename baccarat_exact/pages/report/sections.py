"""This module writes the report's sections, from the same tables that the commands print."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ...analysis.outcomes import odds_by_decks, outcomes, totals
from ...analysis.paytable import paytable, returns_view, summary_view
from ...arguments import split
from ...bets.bet import Bet, is_plain, is_progressive, line_payout
from ...bets.catalogue import BUILT_IN
from ...bets.odds import Odds, favourable, fee_remarks
from ...bets.polynomials import can_compile
from ...bets.vocabulary import MEANINGS
from ...counting.count_result import advice, cut_card_view
from ...counting.ranking import BY_COUNT
from ...counting.removal import removal
from ...errors import BaccaratError, note, one_of
from ...output.model import Column, Kind, Table, percent
from ...quantities import amount_text, percent_text
from ...sessions.results import MAX_ERROR
from ...sessions.volatility import return_ranges
from ..charting import chart
from ..charts.drawing import Chart
from .study import Study

DECKS = (1, 2, 4, 6, 8, 10, 12, "inf")
COUPS = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
CONFIDENCES = (Fraction(90, 100), Fraction(95, 100), Fraction(99, 100))


class Picture(NamedTuple):
    chart: Chart
    caption: str = ""
    beside: Table | None = None
    """This table, shown beside a chart in the report, holds the figures that the chart draws."""


Part = Table | Picture | str


class Section(NamedTuple):
    title: str
    parts: Callable[..., list[Part]]


def chosen_sections(sections: Iterable[str] | None) -> set[str]:
    names = split(SECTIONS if sections is None else sections)
    if not names:
        raise BaccaratError(f"no section is named; use some of {', '.join(SECTIONS)}")
    return {one_of(str(name).strip().lower(), SECTIONS, "section") for name in names}


def bet_section(name: str, bet: Bet, study: Study) -> list[Part]:
    """Return the content of the report section called `name`, for one bet.

    If the section cannot be produced, the content is a sentence that explains why.
    """
    is_slow = name == "removal" or (name == "decks" and not bet.multipliers)
    if is_slow and not study.allows_slow_sections and not can_compile(bet, study.rules):
        note(f"the section {name} is left out for {bet.name}, as it is slow; name it in `sections`")
        return ["This is left out, as the bet's conditions on suits make it slow to work out."]
    try:
        return BET_SECTIONS[name].parts(bet, study)
    except BaccaratError as error:
        if "`" in error.message:  # It names an argument that would bring the section back.
            note(f"the section {name} is left out: {error.message}")
        return [f"This is left out, because {error.message.split('; ')[0]}."]


def _rules(study: Study) -> list[Part]:
    return [
        "An ace counts 1, tens and faces 0, and other cards their number. A hand's total is "
        "the last digit of its sum, and the higher total wins.",
        *study.rules.document().view,
    ]


def _outcomes(study: Study) -> list[Part]:
    shoe, rules = study.shoe, study.rules
    grid = Picture(chart(totals(shoe, rules=rules)))
    return [*outcomes(shoe, rules=rules).document().view, grid]


def _wager(bet: Bet, study: Study) -> list[Part]:
    columns = [Column("", "Line", Kind.INTEGER), Column("", "Condition"), Column("", "Pays")]
    rows = [
        [number, line.event or line.when, line_payout(bet, line), line.multiplied_by]
        for number, line in enumerate(bet.lines, 1)
    ]
    meanings = []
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
    table = Table("wager", columns, [row[: len(columns)] for row in rows])
    return [rule, table, " ".join(meanings), *_definition(bet)]


def _definition(bet: Bet) -> list[Part]:
    """Return report content that lists a custom bet's conditions and explains their keywords."""
    conditions = [line.when for line in bet.lines]
    if bet.name in BUILT_IN and conditions == [line.when for line in BUILT_IN[bet.name].lines]:
        return []
    used = set(re.findall(r"[a-z]+", " ".join(conditions).lower()))
    meanings = " ".join(f'"{word}" is {text}.' for word, text in MEANINGS.items() if word in used)
    rows = [[number, line.when] for number, line in enumerate(bet.lines, 1) if line.event]
    columns = [Column("", "Line", Kind.INTEGER), Column("", "As the bet defines it")]
    return [Table("definition", columns, rows), meanings] if rows else [meanings]


def _returns(bet: Bet, study: Study) -> list[Part]:
    lines = paytable(bet, study.shoe, rules=study.rules)
    found = lines.odds
    return [
        returns_view(lines),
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
        columns += [_two_digit_percent(f"{100 * confidence}%\n{end}") for end in ("low", "high")]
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
        columns.append(_two_digit_percent("Error,\nat most"))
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


def _two_digit_percent(heading: str) -> Column:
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
    return [Picture(chart(effects), str(meaning), table)]


def _counting(bet: Bet, study: Study) -> list[Part]:
    if not is_plain(bet):
        return ["No count is worked out for a bet with a fee or with commission on the stake."]
    ranked = study.measure(bet)
    count, perfect_play = ranked.count, ranked.perfect_play
    parts: list[Part] = []
    if count is None:
        parts.append(
            "No simple count follows this bet, as it depends on suits or on cards that are not "
            "known. That does not make it safe: perfect play may still beat it."
        )
    elif not any(count.tags.values()):
        parts.append(advice(count))
    else:
        caption = "The chart has the counts that arise in at least 1 coup in 10,000."
        parts += [*count.document().view, Picture(chart(count), caption)]
        if count.trigger is not None:
            caption = "The trigger stays the same as the cut card moves forward."
            parts.append(Picture(chart(count, "cut-cards"), caption, cut_card_view(count)))
    if perfect_play and ranked.basis != BY_COUNT:
        sample = f"{perfect_play.shoes} shoes, with seed {perfect_play.seed}"
        parts += [f"Perfect play was simulated on {sample}.", *perfect_play.document().view]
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
SECTIONS = ("summary", *GAME_SECTIONS, *BET_SECTIONS)
WITH_CHARTS = {"outcomes", "removal", "counting"}
