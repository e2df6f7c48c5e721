"""Known cards: what a bettor gains by an exposed card, by hole-carding or by edge sorting."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from ..arguments import as_wholes
from ..bets.bet import Bet, gains, question
from ..bets.catalogue import MAIN_BETS, Bets, find_bets
from ..bets.facts import card_fact, only, trait
from ..bets.needs import detail_of_bet
from ..bets.odds import distribution
from ..bets.terms import term
from ..engine.multiset import ONE, Multiset, cards_in
from ..engine.places import ANYWHERE
from ..engine.pools import orderings
from ..errors import BaccaratError
from ..game.cards import BY_VALUE, DECK, Cards, Detail
from ..game.rules import PUNTO_BANCO, Rules, printed_cards
from ..game.shoe import EIGHT_DECKS, Shoe, of_kinds
from ..inputs import Decks, RulesLike, ShoeLike, as_rules, as_shoe_and_bets
from ..output.model import AS_USUAL, Asked, Document
from ..output.result import Result
from ..progress import with_progress
from ..quantities import over_one_denominator
from .peek_cards import Group, group_name, groups_of, places_in_turn, positions_seen

MAX_CASES = 100_000

Seen = tuple[int, ...]
"""Which group each of some cards is in."""


@dataclass(frozen=True, kw_only=True)
class PeekCase:
    cards: tuple[str, ...]
    """For each position seen, its value or the values that it may be: "7" or "6 7 8 9"."""
    probability: Fraction
    bet: str | None
    """The one to back, or None to sit out."""
    ev: Fraction
    """What that gains, which is 0 for sitting out."""
    evs: dict[str, Fraction]
    """The expected value of every bet on offer."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Peek(Result):
    """For stakes of 1 unit. Every figure is exact."""

    units_per_100: Fraction
    """Per 100 coups dealt, whether or not he bets on them."""
    bet_frequency: Fraction
    average_edge: Fraction | None
    """The bettor's edge on the bets that he makes; None if he makes none."""
    cases: list[PeekCase]
    """All that he can see."""
    see: tuple[int, ...]
    groups: tuple[str, ...]
    """Empty if he knows the values themselves."""
    bets: list[Bet]
    shoe: Shoe
    rules: Rules

    _heeds = ("show",)

    def document(self, asked: Asked = AS_USUAL) -> Document:
        from .peek_tables import peek_document

        return peek_document(self, asked.show)


def peek(
    see: Iterable[int],
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    decks: Decks = None,
    groups: str | Sequence[Cards] = (),
    rules: RulesLike = PUNTO_BANCO,
) -> Peek:
    """What it is worth to `see` the cards at some of the positions 1 to 6, before the deal.

    With `groups`, such as "6 7 8 9", the bettor knows only which group each of them is in; the
    other values make one more. He stakes 1 on the best of the bets, or sits out if none gains.
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks)
    see, rules = as_wholes("see", see), as_rules(rules)
    groups = () if groups is None else groups
    positions = positions_seen(see, rules)
    if not isinstance(groups, Sequence) or not all(isinstance(each, Iterable) for each in groups):
        raise BaccaratError('give `groups` as a list, like ["6 7 8 9", "T"]')
    sorted_into = groups_of([groups] if isinstance(groups, str) else groups)
    if (many := len(sorted_into) ** len(positions)) > MAX_CASES:
        raise BaccaratError(
            f"that makes {many:,} cases, and the limit is {MAX_CASES:,}; "
            "see fewer cards, or sort them into fewer groups"
        )
    chosen = _on_values(bets, shoe, rules)
    cases = list(_cases(positions, sorted_into, chosen, shoe, rules))
    backed = [case for case in cases if case.bet is not None]
    often = sum((case.probability for case in backed), Fraction(0))
    units = sum((case.probability * case.ev for case in backed), Fraction(0))
    return Peek(
        units_per_100=100 * units,
        bet_frequency=often,
        average_edge=units / often if often else None,
        cases=cases,
        see=positions,
        groups=tuple(map(group_name, sorted_into)) if groups else (),
        bets=chosen,
        shoe=shoe,
        rules=rules,
    )


def by_value(shoe: Shoe) -> Shoe:
    """The shoe as `peek` knows it, which settles what "all" bets are."""
    return of_kinds(Detail.VALUE, shoe.values)


def _on_values(bets: Bets, shoe: Shoe, rules: Rules) -> list[Bet]:
    chosen = find_bets(bets, by_value(shoe), rules)
    for bet in chosen:
        if (detail := detail_of_bet(bet)) > Detail.VALUE:
            raise BaccaratError(
                f"{bet.name} depends on {detail.word}s, and known cards are followed only by "
                "value; choose bets on values, or give the cards to 'odds' in mid-coup"
            )
    return chosen


def _cases(
    positions: Sequence[int], groups: list[Group], bets: list[Bet], shoe: Shoe, rules: Rules
) -> Iterator[PeekCase]:
    payouts = [over_one_denominator(gains(bet)) for bet in bets]
    deals: dict[Seen, int] = defaultdict(int)
    gained: dict[Seen, list[int]] = defaultdict(lambda: [0] * len(bets))
    for seen, lines, ways in _deals(positions, groups, bets, shoe, rules):
        deals[seen] += ways
        sums = gained[seen]
        for at, line in enumerate(lines):
            sums[at] += ways * payouts[at][0][line]
    names, whole = [*map(group_name, groups)], sum(deals.values())
    for seen in sorted(deals):
        evs = {
            bet.name: Fraction(gain, deals[seen] * scale)
            for bet, gain, (_, scale) in zip(bets, gained[seen], payouts, strict=True)
        }
        best = max(evs, key=evs.__getitem__)
        yield PeekCase(
            cards=tuple(names[group] for group in seen),
            probability=Fraction(deals[seen], whole),
            bet=best if evs[best] > 0 else None,
            ev=max(evs[best], Fraction(0)),
            evs=evs,
        )


def _deals(
    positions: Sequence[int], groups: list[Group], bets: list[Bet], shoe: Shoe, rules: Rules
) -> Iterator[tuple[Seen, tuple[int, ...], int]]:
    """What is seen, the line that each bet then meets, and the deals in which that happens."""
    group_of = {value: at for at, group in enumerate(groups) for value in group}
    sorting = trait(tuple(group_of[card.value] for card in DECK))
    places = places_in_turn(rules)
    opening = sum(place.turn < 2 for place in places)
    early = [position for position in positions if position <= opening]
    late = [position - opening - 1 for position in positions if position > opening]
    # Either hand's third card may be the one seen. If neither is, it lies among the cards that the
    # coup leaves, so those that it took matter too.
    watched_places = [places[at - 1] for at in early] + (places[opening:] if late else [])
    marks = {value: ONE[BY_VALUE[group]] for value, group in group_of.items()}
    taken = card_fact(ANYWHERE, trait(tuple(marks[card.value] for card in DECK)), sum)
    asked = term(
        "each",
        term("each", *(card_fact(place, sorting, only) for place in watched_places)),
        term("each", *map(question, bets)),
        taken if late else 0,
    )
    printed = sum(marks[card.value] for hand in printed_cards(rules) for card in hand)
    counts = [sum(shoe.values[value] for value in group) for group in groups]
    for (cards, lines, gone), ways in with_progress(distribution(asked, shoe, rules).items()):
        first = cards[: len(early)]
        thirds = [group for group in cards[len(early) :] if group is not None]
        drawn = tuple(thirds[at] for at in late if at < len(thirds))
        if len(drawn) == len(late):
            yield first + drawn, lines, ways
            continue
        for unused, these, out_of in _next_cards(
            counts, gone - printed, len(late) - len(drawn), shoe
        ):
            yield first + drawn + unused, lines, ways * these // out_of


def _next_cards(
    counts: list[int], gone: Multiset, how_many: int, shoe: Shoe
) -> Iterator[tuple[Seen, int, int]]:
    """The groups of some cards that a coup leaves: the ways for them to be so, and to be at all."""
    left = list(counts)
    for group, _, _ in () if shoe.infinite else cards_in(gone):
        left[group] -= 1
    out_of = orderings(sum(left), how_many, shoe.infinite)
    for unused in product(range(len(left)), repeat=how_many):
        these = prod(
            orderings(left[each], unused.count(each), shoe.infinite) for each in set(unused)
        )
        if these:
            yield unused, these, out_of
