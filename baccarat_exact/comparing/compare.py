"""Every case in turn. Each shoe is counted once, and money enters afterwards."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import product
from math import prod
from typing import NamedTuple

from ..analysis.compiled import CompiledBets
from ..analysis.odds import OddsByBet
from ..arguments import as_progress, as_tens, listed, unfit
from ..bets.bet import Bet
from ..bets.catalogue import MAIN_BETS, Bets, find_bets, on_offer
from ..bets.odds import Odds
from ..bets.repricing import Prize, repriced
from ..bets.tables import assumptions
from ..errors import BaccaratError, located, quoted
from ..game.cards import TEN, settle_tens
from ..game.rules import PUNTO_BANCO, Rules
from ..game.shoe import EIGHT_DECKS, Shoe, note_tens
from ..inputs import Decks, RulesLike, ShoeLike, as_bets, as_rules, as_shoe, names_bets
from ..output.result import with_setting
from ..progress import Progress, silent
from .comparison import Comparison, Point
from .varied import Value, Values, Varied, parse_varied

MAX_CASES = 50_000

Vary = Mapping[str, Values] | Mapping[int, Values] | Iterable[str] | str


class Start(NamedTuple):
    """What some cases start from, before anything is varied."""

    shoe: Callable[[Value | None], Shoe]
    """With so many decks, or as it was given."""
    bets: Callable[[Shoe], list[Bet]]
    rules: Rules


def compare(
    shoes: Mapping[str, ShoeLike] | Bets | None = None,
    bets: Bets = MAIN_BETS,
    *,
    vary: Vary | None = None,
    shoe: ShoeLike = EIGHT_DECKS,
    decks: Decks = None,
    tens: str | None = None,
    rules: RulesLike = PUNTO_BANCO,
    progress: Progress = silent,
) -> Comparison:
    """The odds of each bet in each case: on named `shoes`, at each value to `vary`, or both.

    `vary` is like {"decks": [1, 8, "inf"]} or "5=32..0". It may name "decks", "commission",
    "tie-pays", "meter", "pays:BET" or "pays:BET:LINE", or a card, whose count in the `shoe` is set.
    Without `shoes`, the bets may come first.
    """
    if names_bets(shoes) and bets is MAIN_BETS:
        shoes, bets = None, as_bets(shoes)
    bets, rules, tens = as_bets(bets), as_rules(rules), as_tens(tens)
    given, named = as_shoe(shoe, decks, tens=tens), {}
    if shoes is not None and (given is not EIGHT_DECKS or not isinstance(shoes, Mapping)):
        raise unfit("shoes", shoes, 'shoes by name, like {"Six": 6}, and then no other `shoe`')
    for name, each in (shoes or {"": given}).items():
        with located(f"`shoes`, {quoted(name)}"):
            start = partial(_as_given, as_shoe(each, tens=tens))
        named[str(name)] = Start(start, partial(find_bets, bets, rules=rules), rules)
    among = on_offer(find_bets(bets))
    return compared(named, as_varied(vary, among), tens, as_progress(progress))


def _as_given(shoe: Shoe, decks: Value | None) -> Shoe:
    if decks is not None and shoe is not EIGHT_DECKS:
        raise BaccaratError("the decks are varied, and a shoe is given too; keep one")
    return shoe if decks is None else Shoe.of_decks(decks)


def as_varied(vary: Vary | None, among: Mapping[str, Bet]) -> list[Varied]:
    if isinstance(vary, Mapping):
        pairs = [(str(name), values) for name, values in vary.items()]
    else:
        settings = listed(
            "vary", () if vary is None else vary, str, 'values by name, like "5=32..0"'
        )
        if not all("=" in each for each in settings):
            raise BaccaratError("`vary` needs a name, = and values with no space, like decks=1..8")
        pairs = [(name, values) for name, _, values in (x.partition("=") for x in settings)]
    varied = [parse_varied(name, values, among) for name, values in pairs]
    if len({each.line or each.name for each in varied}) < len(varied):
        raise BaccaratError("`vary` names one thing twice; list all its values once, as in 1..6,8")
    return varied


def compared(
    starts: Mapping[str, Start], varied: list[Varied], tens: str | None, progress: Progress
) -> Comparison:
    if not varied and "" in starts:
        raise BaccaratError(
            'there is nothing to compare; give `vary="decks=1..8"`, or name some cases'
        )
    cases = len(starts) * prod(len(each.values) for each in varied)
    if cases > MAX_CASES:
        raise BaccaratError(f"that is {cases:,} cases, and the limit is {MAX_CASES:,}; vary less")
    cards = [each.card for each in varied if each.card]
    if tens is None and TEN in settle_tens(cards, None):
        raise BaccaratError(
            "beside a jack, queen or king, T could be the rank or all ten-valued cards; "
            'say `tens="rank"`, or vary T alone'
        )
    note_tens(cards, tens, "`vary`")
    found = with_setting(Comparison(), _varied=varied, _points={}, _starts={})
    for name, start in starts.items():
        points = [Point(name, at) for at in product(*(each.values for each in varied))]
        for point, odds in zip(points, _odds_at(points, start, varied, tens), strict=True):
            label = point.label(varied)
            found[label], found._points[label] = odds, point
            progress(len(found), cases)
        found._starts[name] = _in_words(found[points[0].label(varied)], varied)
    return found


def _odds_at(
    points: list[Point], start: Start, varied: list[Varied], tens: str | None
) -> Iterator[OddsByBet]:
    shoe_at = cache(partial(_shoe_at, start, [each for each in varied if not each.is_money], tens))
    shoes = []
    for point in points:
        with located(f"case {quoted(point.label(varied))}"):
            shoes.append(shoe_at(_values(point, varied, is_money=False)))
    bets, distinct = start.bets(shoes[0]), list(dict.fromkeys(shoes))
    bets_at = cache(partial(_bets_at, bets, [each for each in varied if each.is_money]))
    # Any one set of payouts will do for counting, and a progressive needs one with its meter.
    counted = bets_at(_values(points[0], varied, is_money=True))
    lines, ways = CompiledBets(counted, start.rules).lines(distinct), {}
    for point, shoe in zip(points, shoes, strict=True):
        if shoe not in ways:
            with located(f"case {quoted(point.label(varied))}"):
                ways[shoe] = next(lines)
        priced = zip(bets_at(_values(point, varied, is_money=True)), ways[shoe], strict=True)
        found = OddsByBet((bet.name, Odds(bet, counts)) for bet, counts in priced)
        yield with_setting(found, shoe=shoe, rules=start.rules)


def _values(point: Point, varied: list[Varied], is_money: bool) -> tuple[Value, ...]:
    pairs = zip(varied, point.values, strict=True)
    return tuple(value for each, value in pairs if each.is_money == is_money)


def _shoe_at(
    start: Start, varied: list[Varied], tens: str | None, values: tuple[Value, ...]
) -> Shoe:
    counts = dict(zip((each.name for each in varied), values, strict=True))
    shoe = start.shoe(counts.pop("decks", None))
    return shoe.set({card: int(count) for card, count in counts.items()}, tens=tens)


def _bets_at(bets: list[Bet], varied: list[Varied], values: tuple[Value, ...]) -> list[Bet]:
    settings = dict(zip((each.name for each in varied), values, strict=True))
    prizes = [Prize(*each.line, settings[each.name]) for each in varied if each.line]
    return repriced(bets, prizes, settings.get("commission"), settings.get("meter"))


def _in_words(first: OddsByBet, varied: list[Varied]) -> dict[str, str]:
    words = {"shoe": str(first.shoe)} | assumptions(first.rules, [x.bet for x in first.values()])
    for key, is_money in (("shoe", False), ("pays", True)):
        if any(each.is_money == is_money for each in varied):
            words[key] = f"as each row says, starting from {words[key]}"
    return words
