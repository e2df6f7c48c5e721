"""One HTML page that holds some bets, compiled, and gives their odds as cards are dealt."""

import os
from collections.abc import Iterable, Mapping, Sequence

from ...arguments import as_progress, is_path, unfit
from ...bets.bet import STANDARD_COMMISSION, Bet, gains, written_payout
from ...bets.catalogue import BUILT_IN, MAIN_BETS, Bets, find_bets
from ...bets.listing import catalogue
from ...bets.needs import detail_of_bet, require_settled
from ...bets.polynomials import line_polynomials
from ...bets.tables import bet_name
from ...engine.polynomial import Polynomial
from ...errors import BaccaratError, located, note
from ...files.definitions import read_bets
from ...game.cards import KINDS
from ...game.rules import PUNTO_BANCO, Rules, longest_coup, rules_name
from ...game.shoe import EIGHT_DECKS, MAX_DECKS, Shoe, detail_of, pool, require_cards, unidentified
from ...inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe_and_bets
from ...progress import Progress, silent
from ...quantities import plain
from ...version import __version__
from .assets import page_with
from .terms import packed

MAX_TERMS = 500_000
"""In all the polynomials of a page, which then has a few megabytes and still answers at once."""

Path = str | os.PathLike[str]


def calculator(
    bets: Bets = MAIN_BETS,
    shoe: ShoeLike = EIGHT_DECKS,
    *,
    decks: Decks = None,
    rules: RulesLike = PUNTO_BANCO,
    bet_files: Sequence[Path] = (),
    rules_file: Path = "rules.toml",
    progress: Progress = silent,
) -> str:
    """The HTML of a page that works from a file. A bet too large for it is left out, with a note.

    The page offers a command line that gives its figures. `bet_files` and `rules_file` are the
    files that this should name for your own bets and rules; they do not choose them.
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    rules, progress = as_rules(rules), as_progress(progress)
    several = bet_files if isinstance(bet_files, list | tuple) else [bet_files]
    own = [] if bet_files is None else [_file_name(file, "bet_files") for file in several]
    rules_file = "rules.toml" if rules_file is None else _file_name(rules_file, "rules_file")
    chosen = find_bets(bets, shoe, rules)
    require_cards(shoe, longest_coup(rules))
    for bet in chosen:  # Refuse before the long work.
        gains(bet)  # It refuses a fee, multipliers, and a jackpot with no meter.
        require_settled(bet, shoe, rules)
    polynomials, places = _compiled(chosen, rules, progress)
    listed, named = _sources(places, own)
    files = [("--bet-file", file) for file in named]
    if rules != PUNTO_BANCO:
        files.append(("--rules", rules_file))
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


def _file_name(file: object, argument: str) -> str:
    if not is_path(file):
        raise unfit(argument, file, "the name of a file")
    return str(os.fspath(file))


def _compiled(
    bets: Sequence[Bet], rules: Rules, progress: Progress
) -> tuple[list[Polynomial], dict[Bet, list[int]]]:
    """Each polynomial once, and for each bet that fits, the places of its lines among them."""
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


def _sources(bets: Iterable[Bet], files: list[str]) -> tuple[dict[str, Bet], list[str]]:
    """The bets that the command knows once it is given the files, and the names of those."""
    listed = catalogue()
    for file in files:
        with located("`bet_files`"):
            listed |= read_bets(file)
    are_known = all(_listed_payouts(bet, listed) for bet in bets)
    return listed, files if are_known else [*files, "bets.toml"]


def _listed_payouts(bet: Bet, listed: Mapping[str, Bet]) -> list[str] | None:
    """What the command would pay on each line, if it knows this bet."""
    known = listed[bet.name].lines if bet.name in listed else ()
    asked = [[(line.when, line.commission) for line in lines] for lines in (known, bet.lines)]
    return [written_payout(line) for line in known] if asked[0] == asked[1] else None


def _bet_data(bet: Bet, places: list[int], listed: Mapping[str, Bet]) -> dict[str, object]:
    known, usual = _listed_payouts(bet, listed), _listed_payouts(bet, BUILT_IN)
    untaxed = gains(bet.with_commission(0))
    lines = [
        {
            "event": line.event or line.when,
            "pays": str(untaxed[index]),
            "words": written_payout(line),
            "listed": known and known[index],
            "usual": usual and usual[index],
            "commission": line.commission,
            "polynomial": places[index],
        }
        for index, line in enumerate(bet.lines)
    ]
    return {"name": bet.name, "title": bet_name(bet), "detail": detail_of_bet(bet), "lines": lines}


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
