"""This module lists the ranks and suits that can answer a question when values do not.

Dealing suits would turn a million deals into 52 ** 6, so the recursion deals only values. A coup is
open if its values leave the answer unknown. Open coups with the same remaining question and the
same relevant cards are merged. Only those cards are then given ranks, if they are ten-valued, and
after that suits, one rank at a time.

Take Player Pair. The values 5 and 5 win it, and 5 and 6 lose it. The values 0 and 0 leave it open,
with one group of two cards. That group has a branch for each two ranks, and four of those win.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, product, starmap
from typing import Any, NamedTuple

from ..engine.coups import Coups, Deals, Watch
from ..engine.multiset import cards_in, multiset_of
from ..engine.places import ANYWHERE, FIRST_FOUR, OPENING, Place, PlacedCard, merged_places
from ..engine.polynomial import add_to
from ..game.cards import ANY_TEN, BY_RANK, BY_VALUE, SUITS, TEN, TEN_RANKS, Card, Detail
from ..game.rules import BANKER, PLAYER, Hands
from ..progress import with_progress
from .facts import by_totals, card_facts, detail_needed, record_cards, substitute_cards
from .terms import Expression, Term, facts_of


class Group(NamedTuple):
    """A group is the places of some cards that look the same so far, such as two fives."""

    card: Card
    places: tuple[Place, ...]


class OpenCoup(NamedTuple):
    """This is the unanswered part of a question, with the groups of cards that can answer it.

    If there are no groups, `rest` is the answer.
    """

    rest: Expression
    groups: tuple[Group, ...] = ()


class Branch(NamedTuple):
    """A branch is one choice of ranks or suits for a group, with the question that then remains."""

    cards: tuple[Card, ...]
    orders: int
    """This is the number of orders of these cards that the question treats as the same."""
    then: OpenCoup


def watch_for(question: Expression, held: Hands) -> Watch:
    """Return which cards the recursion must remember in order to answer a question."""
    facts = card_facts(question)
    places = frozenset(fact.place for fact in facts)
    only_openings = (
        len(facts) == len(facts_of(question))
        and all(place.turn in (0, 1, OPENING) for place in places)
        and all(len(hand) < 3 for hand in held)
    )
    # The cards of the whole coup need no watching, as the deals say which have gone.
    watch = Watch(places - {ANYWHERE}, not only_openings)
    if not places or ANYWHERE in places or detail_needed(question) > Detail.VALUE:
        return watch
    looks = [[fact.trait.of[card] for fact in facts] for card in BY_VALUE]
    return watch._replace(alike=tuple(BY_VALUE[looks.index(look)] for look in looks))


def open_coups(question: Expression, coups: Coups, held: Hands) -> Iterator[tuple[OpenCoup, Deals]]:
    """Simplify the question for each coup, and merge the coups that leave the same question."""
    with_cards = cache(lambda rest, side, seen: substitute_cards(rest, seen.cards, side))
    watched_in = cache(lambda rest, seen: _still_watched(rest, seen.cards))
    by_hands: dict[tuple[Expression, tuple[PlacedCard, ...]], Deals] = defaultdict(dict)
    for (player, banker), deals in with_progress(coups.items()):
        rest = by_totals(question, *player.hand[:2], *banker.hand[:2])
        rest = with_cards(with_cards(rest, PLAYER, player), BANKER, banker)
        cards = (
            watched_in(rest, player) + watched_in(rest, banker) if isinstance(rest, Term) else ()
        )
        add_to(by_hands[rest, cards], deals)

    for (rest, cards), deals in with_progress(by_hands.items()):
        watched = _places_watched(rest)
        if ANYWHERE not in watched:
            # The facts about one hand are substituted already.
            yield (
                _open_after(rest, cards) if FIRST_FOUR in watched else _grouped(rest, cards),
                deals,
            )
            continue
        shown, watched_cards = multiset_of(chain(*held)), multiset_of(card for card, _ in cards)
        for gone, ways in deals.items():
            others = [(card, ANYWHERE) for card in cards_in(gone + shown - watched_cards)]
            yield _open_after(rest, [*cards, *others]), {gone: ways}


def branches(coup: OpenCoup, name_tens: bool = True) -> Iterator[Branch]:
    """Yield each way to give ranks to the first group if it is ten-valued, and otherwise suits.

    If `name_tens` is false, ten-valued cards get suits without getting ranks.
    """
    rest, first, later = coup.rest, coup.groups[0], coup.groups[1:]
    if first.card == ANY_TEN and name_tens:
        others = [(card, place) for card, places in later for place in places]
        for cards, orders in _picks(TEN_RANKS, first.places):
            ranked = zip(cards, first.places, strict=True)
            yield Branch(cards, orders, _open_after(rest, [*ranked, *others]))
    else:
        for cards, orders, (after, _) in suit_branches(rest, first, not later):
            yield Branch(cards, orders, OpenCoup(after, later if isinstance(after, Term) else ()))


def _open_after(question: Expression, cards: Sequence[PlacedCard]) -> OpenCoup:
    """Substitute the facts that these cards determine, and group the cards that still matter."""
    rest = substitute_cards(question, cards)
    return _grouped(rest, _still_watched(rest, cards))


def _grouped(rest: Expression, cards: Sequence[PlacedCard]) -> OpenCoup:
    """Put the cards that look the same into groups, and pair them with the question."""
    places: dict[Card, tuple[Place, ...]] = {}
    for card, place in sorted(cards):
        places[card] = (*places.get(card, ()), place)
    if ANY_TEN not in places:  # Only suits are left to choose, and a card on show may have one.
        for card in [card for card in places if card.suit]:
            rest = record_cards(rest, [(card, place) for place in places.pop(card)])
    return OpenCoup(rest, tuple(starmap(_group, places.items())) if isinstance(rest, Term) else ())


_group = cache(Group)


@lru_cache(maxsize=2**14)
def _places_watched(question: Expression) -> dict[Place, Place]:
    return merged_places(frozenset(fact.place for fact in card_facts(question)))


def _still_watched(question: Expression, cards: Sequence[PlacedCard]) -> tuple[PlacedCard, ...]:
    """Return only the cards that the question looks at, in a standard order."""
    seen = _places_watched(question)
    return tuple(sorted([(card, seen[place]) for card, place in cards if place in seen]))


@lru_cache(maxsize=2**14)
def alike_ranks(question: Expression) -> dict[Card, Card]:
    """Map each rank to the first rank that the question's facts about suits treat the same."""
    first: dict[object, Card] = {}
    facts = [fact for fact in card_facts(question) if fact.trait.detail == Detail.SUIT]
    alike = {}
    for rank in BY_RANK:
        labels = tuple(fact.trait.of[card] for card in suited(rank, SUITS) for fact in facts)
        alike[rank] = first.setdefault(labels, rank)
    return alike


@cache
def suited(card: Card, suits: Iterable[str]) -> tuple[Card, ...]:
    """Return a copy of the card in each of these suits."""
    return tuple(card._replace(suit=each) for each in suits)


@lru_cache(maxsize=2**14)
def suit_branches(question: Expression, group: Group, is_last: bool) -> list[Branch]:
    """Return each way to give suits to a group, keeping equivalent suits in one branch.

    `is_last` says that no other group is waiting for its suits.
    """
    like = alike_ranks(question)[group.card if group.card.rank else TEN]
    found = _suit_branches(question, like, group.places, is_last)
    return [Branch(suited(group.card, suits), orders, then) for suits, orders, then in found]


@lru_cache(maxsize=2**14)
def _suit_branches(
    question: Expression, rank: Card, places: tuple[Place, ...], is_last: bool
) -> list[tuple[tuple[str, ...], int, OpenCoup]]:
    alike: dict[object, str] = defaultdict(str)
    for card in suited(rank, SUITS):
        alike[tuple(fact.trait.of[card] for fact in card_facts(question))] += card.suit
    found = []
    for picked, orders in _picks(tuple(alike.values()), places):
        watched_cards = list(
            zip(suited(rank, tuple(suits[0] for suits in picked)), places, strict=True)
        )
        rest = (
            substitute_cards(question, watched_cards)
            if is_last
            else record_cards(question, watched_cards, rank.rank)
        )
        found.append((tuple(suits.replace(SUITS, "") for suits in picked), orders, OpenCoup(rest)))
    return found


@lru_cache(maxsize=2**12)
def _picks(kinds: tuple[Any, ...], places: tuple[Place, ...]) -> list[tuple[tuple[Any, ...], int]]:
    """Return each way to put a kind of card in each sorted place, with its number of orders."""
    picks = product(kinds, repeat=len(places))
    in_order = (sorted(zip(places, cards, strict=True)) for cards in picks)
    return list(Counter(tuple(card for _, card in each) for each in in_order).items())
