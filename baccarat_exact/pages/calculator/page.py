"""This module compiles some bets into one HTML page, which gives their odds as cards are dealt."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Unpack
from zlib import crc32

from ...analysis.listing import catalogue
from ...bets.bet import STANDARD_COMMISSION, Bet, gains, written_payout
from ...bets.catalogue import BUILT_IN, MAIN_BETS, Bets
from ...bets.polynomials import line_polynomials
from ...bets.questions import detail_of_bet, require_detail
from ...bets.tables import bet_name
from ...engine.polynomial import Polynomial
from ...errors import BaccaratError, located, note
from ...files.definitions import read_bets
from ...game.cards import KINDS
from ...game.rules import PUNTO_BANCO, Rules, longest_coup, rules_name
from ...game.shoe import EIGHT_DECKS, MAX_DECKS, Shoe, detail_of, pool, require_cards, unidentified
from ...inputs import Decks, Payouts, RulesLike, ShoeLike, as_rules, as_shoe_and_bets, choose_bets
from ...progress import Progress, silent
from ...quantities import plain
from ...version import __version__
from .assets import page_with
from .terms import packed

MAX_TERMS = 500_000
"""A page's polynomials may have this many terms in all, which keeps it to a few megabytes."""

Path = str | os.PathLike[str]


def calculator(
    bets: Bets = MAIN_BETS,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    bet_files: Sequence[Path] = (),
    rules_file: Path | None = None,
    progress: Progress = silent,
    **payouts: Unpack[Payouts],
) -> str:
    """Return the HTML of a page that gives these bets' exact odds while a shoe is dealt.

    The page needs no server. Its starting shoe is `shoe`, or a full shoe of `decks` decks. A bet
    that is too complex to fit in the page is left out, with a warning. `commission`, `tie_pays`,
    `pays` and `meter` change the payouts, as they do for `odds`.

    The page also shows a shell command that reproduces its figures. `bet_files` and `rules_file`
    are only the file names to put in that command; `bets` and `rules` decide what is calculated.

    >>> calculator(["banker", "tie"], decks=6, tie_pays=9)[:15]
    '<!DOCTYPE html>'
    """
    if rules_file is None:
        rules_file = rules if isinstance(rules, str | os.PathLike) else "rules.toml"
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    rules = as_rules(rules)
    chosen = choose_bets(bets, shoe, rules, **payouts)
    require_cards(shoe, longest_coup(rules))
    for bet in chosen:  # Refuse before the long work.
        gains(bet)  # It refuses a fee, multipliers, and a jackpot with no meter.
        require_detail(bet, shoe, rules)
    polynomials, places = _compiled(chosen, rules, progress)
    listed, named = _known_bets(places, [os.fspath(file) for file in bet_files])
    files = [("--bet-file", file) for file in named]
    if rules != PUNTO_BANCO:
        files.append(("--rules", os.fspath(rules_file)))
    return page_with(
        {
            "version": __version__,
            "rules": rules_name(rules),
            "longestCoup": longest_coup(rules),
            **_shoe_data(shoe),
            **_house_data(list(places)),
            "bets": [_bet_data(bet, lines, listed) for bet, lines in places.items()],
            "leftOut": [bet_name(bet) for bet in chosen if bet not in places],
            "files": files,
            "listed": list(listed),
            **packed(polynomials),
        }
    )


def _compiled(
    bets: Sequence[Bet], rules: Rules, progress: Progress
) -> tuple[list[Polynomial], dict[Bet, list[int]]]:
    """Compile `bets` into the polynomials that the calculator page evaluates to get their chances.

    Return (a list of polynomials, a dict that maps each bet to its indexes in that list). A bet has
    one index for each line of its paytable. Bets too large for the page are left out.
    """
    kept: list[Polynomial] = []
    places = {}
    for done, bet in enumerate(bets, 1):
        lines = line_polynomials(bet, rules)
        new = [each for each in lines or [] if each not in kept]
        if lines is None or sum(map(len, kept + new)) > MAX_TERMS:
            note(f"{bet.name} is left out, as it is too large for the page")
        else:
            kept += new
            places[bet] = [kept.index(each) for each in lines]
        progress(done, len(bets))
    if not places:
        raise BaccaratError("no bet is left for the page; add one that fits, such as banker")
    return kept, places


def _known_bets(bets: Iterable[Bet], files: list[str]) -> tuple[dict[str, Bet], list[str]]:
    """Find the bet definitions for the shell command that reproduces the calculator's figures.

    Return (the built-in bets and the bets in `files`, by name; the files to pass as --bet-file).
    "bets.toml" is added to the files if any of `bets` has no matching definition.
    """
    listed = catalogue()
    for file in files:
        with located("`bet_files`"):
            listed |= read_bets(file)
    are_known = all(_listed_payouts(bet, listed) for bet in bets)
    return listed, files if are_known else [*files, "bets.toml"]


def _listed_payouts(bet: Bet, listed: Mapping[str, Bet]) -> list[str] | None:
    """Return, as text, the payouts of the bet in `listed` that has the same name as `bet`.

    Return None if there is no such bet, or if its winning conditions differ from those of `bet`.
    """
    known = listed.get(bet.name)
    if known is None or _checksum(known) != _checksum(bet):
        return None
    return [written_payout(line) for line in known.lines]


def _checksum(bet: Bet) -> str:
    """Return eight hex digits that identify a bet's winning conditions, whatever it pays."""
    lines = [f"{''.join(line.when.split())} {line.commission}" for line in bet.lines]
    return f"{crc32(';'.join(lines).encode()):08x}"


def _bet_data(bet: Bet, places: list[int], listed: Mapping[str, Bet]) -> dict[str, object]:
    known, built_in = _listed_payouts(bet, listed), _listed_payouts(bet, BUILT_IN)
    untaxed = gains(bet.with_commission(0))
    lines = [
        {
            "event": line.event or line.when,
            "pays": str(untaxed[index]),
            "words": written_payout(line),
            "listed": known and known[index],
            "builtIn": built_in and built_in[index],
            "commission": line.commission,
            "polynomial": places[index],
        }
        for index, line in enumerate(bet.lines)
    ]
    return {
        "name": bet.name,
        "title": bet_name(bet),
        "checksum": "" if built_in else _checksum(bet),
        "hasBuiltInName": bet.name in BUILT_IN,
        "detail": detail_of_bet(bet),
        "lines": lines,
    }


def _house_data(bets: Sequence[Bet]) -> dict[str, str]:
    rates = {bet.commission for bet in bets if any(line.commission for line in bet.lines)}
    meters = {plain(bet.meter) for bet in bets if bet.meter is not None}
    if len(rates) > 1 or len(meters) > 1:
        what = "commission" if len(rates) > 1 else "meter"
        raise BaccaratError(f"a page has one {what}, but these bets differ; give them the same")
    return {"commission": str(min(rates, default=STANDARD_COMMISSION)), "meter": "".join(meters)}


def _shoe_data(shoe: Shoe) -> dict[str, object]:
    detail, decks = detail_of(shoe), sum(shoe.values) // 52
    is_full = 1 <= decks <= MAX_DECKS and shoe == Shoe.of_decks(decks)
    return {
        "decks": "inf" if shoe.infinite else str(decks) if is_full else "",
        "counts": list(zip(map(str, KINDS[detail]), pool(shoe, detail), strict=True)),
        "unidentified": [(str(card), count) for card, count in unidentified(shoe)],
    }
