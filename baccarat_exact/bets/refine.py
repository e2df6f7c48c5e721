"""This module enumerates ranks and suits for coups whose card values alone do not settle a bet.

Six cards have a million sequences of values, but 52 ** 6 sequences of ranks and suits, so coups are
first dealt by value. A coup is "open" if its values leave the bet unsettled. The cards that still
affect the bet are then refined in two steps. First the ten-valued cards get ranks. Then the cards
get suits, one rank at a time.

For example, Player Pair wins with the values 5 and 5, and loses with 5 and 6. With 0 and 0 the coup
is open, and the two ten-valued cards form a "group". Each choice of ranks for the group is a
"branch", and the four branches TT, JJ, QQ and KK win.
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
    """A group is a set of cards in one coup that look identical so far, such as two fives.

    `card` holds what is known about the cards, and `places` holds their positions in the coup.
    """

    card: Card
    places: tuple[Place, ...]


class OpenCoup(NamedTuple):
    """This is a coup whose card values are known, but whose ranks or suits may still affect a bet.

    `rest` is the bet's expression, simplified as far as the known cards allow. `groups` holds the
    cards that still need a rank or suit. If `groups` is empty, `rest` is the final value.
    """

    rest: Expression
    groups: tuple[Group, ...] = ()


class Branch(NamedTuple):
    """A branch is one choice of ranks or suits for equal-valued cards, and the resulting coup."""

    cards: tuple[Card, ...]
    orders: int
    """This is how many orders of these cards have the same effect on the bet."""
    then: OpenCoup


def watch_for(question: Expression, held: Hands) -> Watch:
    """Return a `Watch` that specifies which cards must be tracked to evaluate an expression.

    `held` gives any cards already dealt to each hand.
    """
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
    """Evaluate an expression for each of `coups`, as far as card values alone allow.

    Yield pairs (open coup, deals). The open coup holds the simplified expression and any cards that
    still need a rank or suit. `deals` counts the ways to reach it. `held` gives any cards already
    dealt to each hand.
    """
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
    """Yield each possible choice of ranks or suits for the cards in `coup.groups[0]`.

    Ten-valued cards of unknown rank are given ranks, and other cards are given suits. If
    `name_tens` is false, ten-valued cards are given suits directly, without ranks.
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
    """Simplify an expression using `cards`, and return the result as an `OpenCoup`.

    The `OpenCoup` also holds any cards whose rank or suit is still needed.
    """
    rest = substitute_cards(question, cards)
    return _grouped(rest, _still_watched(rest, cards))


def _grouped(rest: Expression, cards: Sequence[PlacedCard]) -> OpenCoup:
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
    """Return the sorted (card, place) pairs for the positions that an expression depends on."""
    seen = _places_watched(question)
    return tuple(sorted([(card, seen[place]) for card, place in cards if place in seen]))


@lru_cache(maxsize=2**14)
def alike_ranks(question: Expression) -> dict[Card, Card]:
    """Group the ranks that are interchangeable in the suit-dependent parts of an expression.

    The result maps each rank to the first rank of its group.
    """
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
    """List the ways to assign suits to `group`, which holds a coup's cards of one rank.

    Suits that the expression `question` does not distinguish are merged into one choice. `is_last`
    is true if no other cards of the coup still need suits.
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
    """List the ways to assign one of `kinds` to each place, as (assignment, number of orderings).

    Assignments that differ only by swapping equal places are merged. For example, two equal places
    and the kinds J and Q give JJ with 1 ordering, JQ with 2 and QQ with 1.
    """
    picks = product(kinds, repeat=len(places))
    in_order = (sorted(zip(places, cards, strict=True)) for cards in picks)
    return list(Counter(tuple(card for _, card in each) for each in in_order).items())
