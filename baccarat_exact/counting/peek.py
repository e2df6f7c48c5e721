"""This module finds what a bettor gains by an exposed card, by hole-carding or by edge sorting."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import Any, Unpack

from ..arguments import as_tens, as_wholes
from ..bets.bet import Bet, question, whole_gains
from ..bets.catalogue import MAIN_BETS, Bets
from ..bets.facts import by_totals, card_facts, substitute_cards
from ..bets.questions import detail_of_bet
from ..bets.tables import BET, EARNED_BY_COUP, EV, PROBABILITY, assumptions
from ..bets.terms import term
from ..engine.coups import Watch, count_coups
from ..engine.multiset import Multiset, cards_in
from ..engine.places import Place
from ..engine.pools import orderings
from ..errors import BaccaratError, located, quoted
from ..game.cards import BY_VALUE, TEN, TEN_RANKS, Cards, Detail, card_named, parse_labelled
from ..game.rules import PUNTO_BANCO, SIDES, Rules, longest_coup, printed_cards
from ..game.shoe import EIGHT_DECKS, Shoe, of_kinds, require_cards
from ..inputs import Decks, Payouts, RulesLike, ShoeLike, as_rules, as_shoe_and_bets, choose_bets
from ..output.model import DEFAULT_LAYOUT, Block, Column, Document, Layout, Table, number
from ..output.result import Result
from ..progress import with_progress

MAX_CASES = 100_000
MAX_CASES_SHOWN = 16
"""A table of known cards with more rows than this is shown only with `show="cases"`."""
ACE_TO_TEN = (*range(1, 10), 0)

Group = tuple[int, ...]
"""A group holds card values that look alike to the bettor, such as (6, 7, 8, 9)."""
SeenGroups = tuple[int, ...]
"""This holds the index of the group that each known card is in."""


@dataclass(frozen=True, kw_only=True)
class PeekCase:
    """This holds one combination of cards that a bettor may glimpse, and his best bet on it.

    `cards` gives each known card's value, like "7", or its possible values, like "6 7 8 9". `bet`
    is None if he should sit out. `ev` is his expected gain from that choice. `evs` maps the name of
    every bet to its expected value.
    """

    cards: tuple[str, ...]
    probability: Fraction
    bet: str | None
    ev: Fraction
    evs: dict[str, Fraction]


@dataclass(frozen=True, kw_only=True, repr=False)
class Peek(Result):
    """This holds the exact earnings of a bettor who knows some cards and stakes 1 unit.

    `units_per_100` is his gain per 100 coups dealt. `average_edge` is his gain per bet made, or
    None if he never bets. `groups` lists the sets of card values that look alike to him, and is
    empty if he knows each card's exact value.
    """

    units_per_100: Fraction
    bet_frequency: Fraction
    average_edge: Fraction | None
    cases: list[PeekCase]
    see: tuple[int, ...]
    groups: tuple[str, ...]
    bets: list[Bet]
    shoe: Shoe
    rules: Rules

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        cards = [Column(f"card_{position}", f"Card {position}") for position in self.see]
        choice = [*cards, PROBABILITY, BET._replace(heading="Back"), EV]
        evs = [number(f"ev_{bet.name}", bet.name) for bet in self.bets]
        cases = [[*x.cards, x.probability, x.bet, x.ev, *x.evs.values()] for x in self.cases]
        in_all = self.bet_frequency, self.average_edge, self.units_per_100
        by_bet = [
            [bet.name, *_earnings_of(case for case in self.cases if case.bet == bet.name)]
            for bet in self.bets
        ]
        tables = [
            Table("summary", EARNED_BY_COUP, [in_all]),
            Table("bets", [BET, *EARNED_BY_COUP], by_bet),
            Table("cases", [*choice, *evs], cases),
        ]
        backed = [*(row for row in by_bet if row[1]), ["In all", *in_all]]
        view: list[Block] = [Table("", [BET, *EARNED_BY_COUP], backed)]
        choices = Table("", choice, list(map(self._choice, self.cases)))
        if layout.show == "cases":
            view = [choices]
        elif not self.bet_frequency:
            view = ["No bet ever gains, so the bettor always sits out."]
        elif not layout.show and len(self.cases) <= MAX_CASES_SHOWN:
            view.append(choices)
        known = f"card{'s' if len(self.see) > 1 else ''} {', '.join(map(str, self.see))}"
        how = f"sorted into {' | '.join(self.groups)}" if self.groups else "by value"
        facts = assumptions(self.rules, self.bets) | {"known": f"{known}, {how}"}
        document = Document("Known cards", self.shoe, facts, tables, view)
        return document.only(layout.show, view) if layout.show else document

    def _choice(self, case: PeekCase) -> list[Any]:
        short = {self.groups[-1]: "other"} if self.groups[1:] else {}
        cards = [short.get(card, card) for card in case.cards]
        return [*cards, case.probability, case.bet or "(sit out)", case.ev if case.bet else None]


def peek(
    see: Iterable[int] | str,
    shoe: ShoeLike | Bets = EIGHT_DECKS,
    bets: Bets | ShoeLike = MAIN_BETS,
    *,
    decks: Decks = None,
    groups: str | Sequence[Cards] = (),
    tens: str | None = None,
    rules: RulesLike = PUNTO_BANCO,
    **payouts: Unpack[Payouts],
) -> Peek:
    """Return what a bettor gains by knowing some cards of a coup before he bets.

    `see` lists the known cards' positions in the deal, from 1 to 6. The bettor stakes 1 on the best
    of the `bets`, or sits out if no bet has a positive expected value.

    With `groups` of card values, like "6 7 8 9", he knows only which group each card is in. Any
    values not listed form one more group. `tens` says whether T in a group is a "rank" or a
    "value". `shoe`, `decks`, `rules`, `commission`, `tie_pays`, `pays` and `meter` work as in
    `odds`.

    >>> round(float(peek([1]).units_per_100), 3)
    6.765
    """
    shoe, bets = as_shoe_and_bets(shoe, bets, decks, tens=as_tens(tens))
    rules = as_rules(rules)
    positions = _parse_positions(see, longest_coup(rules))
    sorted_into = _parse_groups([groups] if isinstance(groups, str) else groups, tens)
    if (many := len(sorted_into) ** len(positions)) > MAX_CASES:
        raise BaccaratError(
            f"that makes {many:,} cases, and the limit is {MAX_CASES:,}; "
            "`see` fewer cards, or sort them into fewer groups"
        )
    # Without ranks and suits, "all" means the bets on values.
    chosen = choose_bets(bets, by_value(shoe), rules, **payouts)
    for bet in chosen:
        if (detail := detail_of_bet(bet)) > Detail.VALUE and not bet.multipliers:
            raise BaccaratError(
                f"{bet.name} depends on {detail.word}s, and known cards are followed only by "
                "value; choose bets on values, or give the cards to 'odds' in mid-coup"
            )
    require_cards(shoe, longest_coup(rules))
    cases = list(_cases(positions, sorted_into, chosen, shoe, rules))
    bet_frequency, average_edge, units_per_100 = _earnings_of(cases)
    return Peek(
        units_per_100=units_per_100,
        bet_frequency=bet_frequency,
        average_edge=average_edge,
        cases=cases,
        see=positions,
        groups=tuple(map(_group_name, sorted_into)) if groups else (),
        bets=chosen,
        shoe=shoe,
        rules=rules,
    )


def by_value(shoe: Shoe) -> Shoe:
    """Return the shoe with only its counts of each card value, and no ranks or suits."""
    return of_kinds(Detail.VALUE, shoe.values)


def _earnings_of(cases: Iterable[PeekCase]) -> tuple[Fraction, Fraction | None, Fraction]:
    """Return (bet frequency, average edge, units won per 100 coups), totalled over `cases`."""
    backed = [case for case in cases if case.bet is not None]
    frequency = sum((case.probability for case in backed), Fraction(0))
    units = sum((case.probability * case.ev for case in backed), Fraction(0))
    return frequency, units / frequency if frequency else None, 100 * units


def _parse_positions(see: Iterable[int] | str, longest: int) -> tuple[int, ...]:
    def listed(ends: re.Match[str]) -> str:
        first, last = sorted(map(int, ends.groups()))
        return " ".join(map(str, range(first, last + 1)))

    see = re.sub(r"\b(\d)-(\d)\b", listed, see) if isinstance(see, str) else see
    positions = sorted(as_wholes("see", see))
    if not positions or positions[0] < 1 or positions[-1] > longest:
        raise BaccaratError(f"`see` takes the positions of cards, from 1 to {longest}, like 1,3")
    if len(set(positions)) < len(positions):
        raise BaccaratError("`see` names a card twice; give each position once")
    return tuple(positions)


def _parse_groups(listed: Sequence[Cards], tens: str | None) -> list[Group]:
    """Parse groups of card values like "6 7 8 9", and add a group of the remaining values."""
    if not listed:  # The bettor sees the values themselves.
        return [(value,) for value in ACE_TO_TEN]
    groups, rest = [], list(ACE_TO_TEN)
    for cards in listed:
        with located(f"the group {quoted(cards)}"):
            values = _parse_values(cards, tens)
            if again := values.difference(rest):
                raise BaccaratError(f"{_group_name(again)} is in another group; keep it in one")
        groups.append(tuple(value for value in rest if value in values))
        rest = [value for value in rest if value not in values]
    return [*groups, tuple(rest)] if rest else groups


def _parse_values(group: Cards, tens: str | None) -> set[int]:
    if not isinstance(group, Iterable):
        raise BaccaratError('give `groups` as a list of groups, like ["6 7 8 9", "T"]')
    text = group if isinstance(group, str) else " ".join(map(str, group))
    for low, high in re.findall(r"(?=\b(\w+) ?[-\u2013] ?(\w+))", text):
        first, last = card_named(low), card_named(high)
        if first and last and abs((last.value or 10) - (first.value or 10)) > 1:
            raise BaccaratError(f"{low}-{high} could be two cards or a range; list every value")
    labelled = parse_labelled(text)
    if not labelled or any(count is not None for _, count in labelled):
        raise BaccaratError('list its values, like "6 7 8 9"')
    cards = {card for card, _ in labelled}
    ranks = cards.intersection(TEN_RANKS)
    is_any_ten = ranks == set(TEN_RANKS) or (ranks == {TEN} and tens != "rank")
    if any(card.suit for card in cards) or (ranks and not is_any_ten):
        raise BaccaratError(
            "cards are sorted by value alone; leave out suits, and write 0 for any ten-valued card"
        )
    return {card.value for card in cards}


def _group_name(group: Iterable[int]) -> str:
    return " ".join(str(BY_VALUE[value] if value else TEN) for value in group)


def _cases(
    positions: Sequence[int], groups: list[Group], bets: list[Bet], shoe: Shoe, rules: Rules
) -> Iterator[PeekCase]:
    """Yield each combination of cards that may be seen at `positions`, with the best bet on it."""
    gains = [whole_gains(bet) for bet in bets]
    deals: dict[SeenGroups, int] = defaultdict(int)
    won: dict[SeenGroups, list[int]] = defaultdict(lambda: [0] * len(bets))
    for (seen, lines), ways in _count_deals(positions, groups, bets, shoe, rules).items():
        deals[seen] += ways
        sums = won[seen]
        for at, line in enumerate(lines):
            sums[at] += ways * gains[at][0][line]
    names, all_deals = [*map(_group_name, groups)], sum(deals.values())
    for seen in with_progress(sorted(deals)):
        evs = {
            bet.name: Fraction(gain, deals[seen] * scale)
            for bet, gain, (_, scale) in zip(bets, won[seen], gains, strict=True)
        }
        best = max(evs, key=evs.__getitem__)
        yield PeekCase(
            cards=tuple(names[group] for group in seen),
            probability=Fraction(deals[seen], all_deals),
            bet=best if evs[best] > 0 else None,
            ev=max(evs[best], Fraction(0)),
            evs=evs,
        )


def _count_deals(
    positions: Sequence[int], groups: list[Group], bets: list[Bet], shoe: Shoe, rules: Rules
) -> Counter[tuple[SeenGroups, Any]]:
    """Count the possible deals by the cards seen at `positions` and the outcome of each bet."""
    group_of = {value: at for at, group in enumerate(groups) for value in group}
    printed = printed_cards(rules)
    places = [
        Place(side, turn) for turn in range(3) for side in SIDES if turn >= len(printed[side])
    ]
    opening = sum(place.turn < 2 for place in places)
    early = [places[position - 1] for position in positions if position <= opening]
    late = [position - opening - 1 for position in positions if position > opening]
    # A late card may be either hand's third card, or lie among the cards that the coup leaves.
    third_places = places[opening:] if late else []

    asked = term("each", *map(question, bets))
    facts = card_facts(asked)
    # Values that neither the bettor nor the bets tell apart are merged.
    labels = [[group_of[card.value], *(fact.trait.of[card] for fact in facts)] for card in BY_VALUE]
    watch = Watch(
        places=frozenset([*early, *third_places, *(fact.place for fact in facts)]),
        alike=tuple(BY_VALUE[labels.index(label)] for label in labels),
    )

    @cache
    def next_cards(gone: Multiset, how_many: int) -> list[tuple[SeenGroups, int, int]]:
        left = [sum(shoe.values[value] for value in group) for group in groups]
        for card in () if shoe.infinite else cards_in(gone):
            left[group_of[card.value]] -= 1
        return list(_next_cards(left, how_many, shoe.infinite))

    found = Counter[tuple[SeenGroups, Any]]()
    for (player, banker), deals in with_progress(count_coups(shoe, rules, watch, printed).items()):
        cards = player.cards + banker.cards
        lines = by_totals(asked, *player.hand[:2], *banker.hand[:2])
        if facts:
            lines = substitute_cards(lines, cards)
        group_at = {place: group_of[card.value] for card, place in cards}
        thirds = [group_at[place] for place in third_places if place in group_at]
        seen = (*map(group_at.__getitem__, early), *(thirds[at] for at in late if at < len(thirds)))
        if len(seen) == len(positions):
            found[seen, lines] += sum(deals.values())
            continue
        for gone, ways in deals.items():
            for rest, these, out_of in next_cards(gone, len(positions) - len(seen)):
                found[seen + rest, lines] += ways * these // out_of
    return found


def _next_cards(
    left: list[int], how_many: int, infinite: bool
) -> Iterator[tuple[SeenGroups, int, int]]:
    """Yield each possible sequence of `how_many` cards, identifying a card only by its group.

    `left[i]` is the number of cards remaining in group i. Each item is (the group index of each
    card, the number of draws that give this sequence, the total number of possible draws).
    """
    out_of = orderings(sum(left), how_many, infinite)
    for groups in product(range(len(left)), repeat=how_many):
        if ways := prod(orderings(left[each], groups.count(each), infinite) for each in {*groups}):
            yield groups, ways, out_of
