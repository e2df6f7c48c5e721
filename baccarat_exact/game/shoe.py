"""A shoe counts how many cards of each value, rank and suit are still unseen."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from ..errors import BaccaratError, quoted
from ..quantities import Number, is_infinite, parse_count
from .cards import (
    ANY_TEN,
    BY_RANK,
    BY_VALUE,
    DECK,
    EVERY_CARD,
    KINDS,
    TEN,
    VALUES,
    Card,
    Cards,
    CountedCards,
    Counts,
    Detail,
    by_label,
    kind_of,
    parse_counts,
    settle_labels,
    settle_tens,
    ten_as,
)
from .frames import unwrapped
from .shoe_names import shoe_name
from .typed_cards import parse_counted_cards, parse_removals

MAX_DECKS = 1_000_000
MAX_CARDS = 1_000_000_000

Levels = tuple[tuple[int, ...], ...]
Stated = tuple[tuple[str, str, str], ...]
"""Each entry holds a setting's name, its value, and where in a file it stands."""

# This gives each card's index in the counts of each level that it is known at.
_INDEXES = {
    card: [kind_of(card, detail) for detail in Detail if detail <= card.detail]
    for card in EVERY_CARD
}


@dataclass(frozen=True, slots=True, init=False)
class Shoe:
    """A shoe holds the unseen cards. Make one with `of_decks`, `of_counts` or `of_cards`.

    A shoe never changes: `remove`, `add` and `set` each return a new one.

    >>> Shoe.of_decks(6).remove("5 5 K")
    <Shoe: 6 decks less 2 fives and 1 king (309 cards)>
    """

    # Counts are held by value, then by rank and by card as far as they are known. A removal is
    # subtracted only at the levels that it is known at: a `K` leaves the counts by card alone.
    # Drawing the finer detail from those larger pools is exactly the average over what it was.
    _levels: Levels
    infinite: bool
    decks: int | float | None = field(compare=False)
    """This is the number of full decks that the shoe began as, or None if it did not."""
    stated: Stated = field(compare=False)
    """These are the settings that the shoe's files state, which the bets must agree with."""

    def __init__(self, *arguments: object, **keywords: object) -> None:
        raise BaccaratError(
            'make a shoe with Shoe.of_decks(8), Shoe.of_counts("A=4,2=3,T=16") '
            'or Shoe.of_cards("5 5 K 9h")'
        )

    @classmethod
    def of_decks(cls, decks: Number = 8) -> "Shoe":
        """Return a shoe of full decks. With `math.inf` or "inf", it deals with replacement."""
        number = parse_decks(decks)
        copies = 1 if number == inf else int(number)
        return _new_shoe(_levels_of(Detail.SUIT, (copies,) * len(DECK)), number)

    @classmethod
    def of_counts(cls, counts: Counts, *, tens: str | None = None) -> "Shoe":
        """Return the shoe with these counts, such as "A=4,2=3,T=16". Other cards count 0.

        If no `J`, `Q` or `K` is listed, `T` means all ten-valued cards, unless `tens` is "rank".
        """
        cards, numbers = _unzipped(parse_counts(unwrapped(counts), whole=True))
        return _of_card_counts(settle_labels(cards, tens), numbers)

    @classmethod
    def of_cards(cls, cards: Cards | Counts, *, tens: str | None = None) -> "Shoe":
        """Return the shoe that holds these cards, such as "AS 10h K 5=12"."""
        listed, numbers = _unzipped(parse_counted_cards(unwrapped(cards)))
        return _of_card_counts(settle_tens(listed, tens), numbers).with_stated(_stated_by(cards))

    @property
    def values(self) -> tuple[int, ...]:
        """Return the counts of the values 0 to 9. An infinite shoe returns one deck's counts."""
        return self._levels[Detail.VALUE]

    @property
    def counts(self) -> dict[str, int]:
        """Return the shoe's counts, keyed by label.

        The counts are per card if suits are known, per rank if only ranks are known, and otherwise
        per value.
        """
        known = [detail for detail in Detail if detail <= detail_of(self)]
        detail = max(each for each in known if not any(unidentified(self, each)))
        return by_label(detail, pool(self, detail))

    @property
    def size(self) -> int | float:
        """Return the number of cards, or `math.inf`."""
        return inf if self.infinite else sum(self.values)

    def remove(
        self, cards: Cards | Counts, *more: Cards | Counts, tens: str | None = None
    ) -> "Shoe":
        """Return this shoe less some cards, such as "5 5 K 9h", "5=12" or "5=all".

        If a removed card's suit or rank is not given, results are averaged over the possibilities.
        Several lists of cards may be passed. With `tens="value"`, `T` means any ten-valued card
        instead of the rank ten.
        """
        removed, emptied = Counter[Card](), []
        for each in (cards, *more):
            for card, count in parse_removals(unwrapped(each)):
                if count is None:
                    emptied.append(ten_as(card, tens))
                else:
                    removed[ten_as(card, tens)] -= count
        shoe = _changed(self, list(removed.items()))
        for card in sorted(emptied, key=lambda card: -len(_INDEXES[card])):
            card = ANY_TEN if card == TEN and detail_of(shoe) == Detail.VALUE else card
            shoe = _changed(shoe, [(card, -_count_of(shoe, card))])
        return shoe.with_stated(_stated_by(cards, *more))

    def add(self, cards: Cards | Counts, *, tens: str | None = None) -> "Shoe":
        """Return this shoe with more cards. A card without a suit makes all suits unknown."""
        added = parse_counted_cards(unwrapped(cards))
        shoe = _changed(self, [(ten_as(card, tens), count) for card, count in added])
        return shoe.with_stated(_stated_by(cards))

    def set(self, counts: Counts, *, tens: str | None = None) -> "Shoe":
        """Return this shoe with some counts replaced, such as "5=10,6=0".

        The label `0` means all ten-valued cards. If the shoe has face cards, `T` without `J`, `Q`
        or `K` is ambiguous, so pass `tens="rank"` or `tens="value"`.
        """
        cards, numbers = _unzipped(parse_counts(unwrapped(counts)))
        if tens is None and TEN in cards:
            _refuse_lone_ten(self, cards)
        pairs = zip(settle_labels(cards, tens), numbers, strict=True)
        return _changed(self, [(card, count - _count_of(self, card)) for card, count in pairs])

    def with_stated(self, settings: Iterable[tuple[str, str, str]]) -> "Shoe":
        """Return this shoe with settings from a file attached, such as a commission rate.

        The settings are later checked against the bets and rules in use.
        """
        stated = (*self.stated, *settings)
        return self if stated == self.stated else _new_shoe(self._levels, self.decks, stated)

    @property
    def name(self) -> str:
        """Return the shoe in words and without its size, such as "8 decks less 32 tens"."""
        if self.infinite:
            return "infinite decks"
        detail, decks = detail_of(self), None if self.decks is None else int(self.decks)
        return shoe_name(detail, pool(self, detail), list(unidentified(self)), decks)

    def __str__(self) -> str:
        if self.infinite:
            return f"{self.name} (dealt with replacement)"
        detail = detail_of(self)
        known = f", by {detail.word}" if detail < Detail.SUIT else ""
        return f"{self.name} ({self.size:,} card{'' if self.size == 1 else 's'}{known})"

    def __repr__(self) -> str:
        return f"<Shoe: {self}>"


def _new_shoe(levels: Levels, decks: int | float | None = None, stated: Stated = ()) -> Shoe:
    shoe = object.__new__(Shoe)
    object.__setattr__(shoe, "_levels", levels)
    object.__setattr__(shoe, "infinite", decks == inf)
    object.__setattr__(shoe, "decks", decks)
    object.__setattr__(shoe, "stated", stated)
    return shoe


def _stated_by(*lists: Cards | Counts) -> Stated:
    """Return the settings, such as "Decks: 6", of any files from which these cards were read."""
    return tuple(setting for cards in lists for setting in getattr(cards, "stated", ()))


def parse_decks(decks: Number) -> int | float:
    """Parse a number of decks, which is `math.inf` for "inf"."""
    if is_infinite(decks):
        return inf
    with suppress(BaccaratError):
        if 1 <= (count := parse_count(decks)) <= MAX_DECKS:
            return count
    raise BaccaratError(
        f"{quoted(decks)} is not a number of decks; give 1 to {MAX_DECKS:,}, or inf"
    )


def _refuse_lone_ten(shoe: Shoe, labels: list[Card]) -> None:
    """Refuse to set `T` where it could be the rank or all ten-valued cards."""
    is_whole_list = {card.value for card in labels} == set(VALUES)
    if has_faces(shoe) and not is_whole_list and TEN not in settle_tens(labels, None):
        raise BaccaratError(
            "T could be the tens alone, or all ten-valued cards; for the tens alone, as in a "
            'Spanish deck, say `tens="rank"`, and for all of them write 0 in place of T'
        )


def detail_of(shoe: Shoe) -> Detail:
    """Return the level of detail at which the shoe's cards are known: value, rank or suit."""
    return Detail(len(shoe._levels) - 1)


def pool(shoe: Shoe, detail: Detail) -> tuple[int, ...]:
    """Return the counts of the 10 values, the 13 ranks or the 52 cards, depending on `detail`.

    A card removed with less detail than this is not subtracted. For example, removing a K of
    unknown suit leaves the 52 counts unchanged. `unidentified` lists such cards.
    """
    return shoe._levels[detail]


def unidentified(shoe: Shoe, detail: Detail = Detail.SUIT) -> Iterator[tuple[Card, int]]:
    """Yield (card, count) pairs for the cards that were removed with less detail than `detail`.

    For example, a K removed without a suit is yielded for `Detail.SUIT` but not for `Detail.RANK`.
    """
    levels = shoe._levels[: detail + 1]
    if len(levels) > Detail.SUIT:
        for index, card in enumerate(BY_RANK):
            if count := sum(levels[Detail.SUIT][4 * index : 4 * index + 4]) - levels[1][index]:
                yield card, count
    if len(levels) > Detail.RANK and (count := sum(levels[Detail.RANK][9:]) - shoe.values[0]):
        yield ANY_TEN, count


def has_counts(shoe: Shoe, detail: Detail, cards: int) -> bool:
    """Return whether the shoe is finite, is known to `detail`, and has at least `cards` cards."""
    return not shoe.infinite and len(shoe._levels) > detail and sum(shoe.values) >= cards


def has_faces(shoe: Shoe) -> bool:
    """Return whether the shoe's ranks are known, and include a jack, a queen or a king."""
    return detail_of(shoe) >= Detail.RANK and any(pool(shoe, Detail.RANK)[10:])


def without(shoe: Shoe, cards: Iterable[Card]) -> Shoe:
    """Return the shoe after these cards are dealt from it. An infinite shoe stays the same."""
    if shoe.infinite:
        return shoe
    dealt, levels = tuple(cards), []
    known = [_INDEXES[card] for card in dealt]
    for detail, counts in enumerate(shoe._levels):
        level = list(counts)
        for places in known:
            if detail < len(places):
                if not level[place := places[detail]]:
                    return _changed(shoe, [(card, -1) for card in dealt])  # This raises the error.
                level[place] -= 1
        levels.append(tuple(level))
    return _new_shoe(tuple(levels), shoe.decks, shoe.stated)


def require_cards(shoe: Shoe, needed: int) -> None:
    if not shoe.infinite:
        _require_size(sum(shoe.values), needed)


def _require_size(size: int, least: int = 0) -> None:
    if size < least:
        raise BaccaratError(
            f"the shoe holds {size} card{'' if size == 1 else 's'}, but a coup can take {least}; "
            f"give a shoe of at least {least} cards"
        )
    if size > MAX_CARDS:
        raise BaccaratError(f"the shoe is too large; the limit is {MAX_CARDS:,} cards")


def of_kinds(detail: Detail, counts: tuple[int, ...], least: int = 0) -> Shoe:
    """Build a shoe from counts by value, rank or card. Refuse fewer than `least` cards."""
    _require_size(sum(counts), least)
    return _new_shoe(_levels_of(detail, counts))


def _levels_of(detail: Detail, counts: tuple[int, ...]) -> Levels:
    levels = [counts]
    if detail == Detail.SUIT:
        levels.insert(0, tuple(sum(counts[start : start + 4]) for start in range(0, 52, 4)))
    if detail >= Detail.RANK:
        levels.insert(0, (sum(levels[0][9:]), *levels[0][:9]))
    return tuple(levels)


def _unzipped(tally: CountedCards) -> tuple[list[Card], list[int]]:
    return [card for card, _ in tally], [count for _, count in tally]


def _of_card_counts(cards: list[Card], numbers: list[int]) -> Shoe:
    tally = list(zip(cards, numbers, strict=True))
    detail = min((card.detail for card, count in tally if count), default=Detail.RANK)
    counts = Counter[Card]()
    for card, count in tally:
        counts[card.seen_by(detail)] += count
    _require_size(counts.total())
    levels = _levels_of(detail, tuple(counts[kind] for kind in KINDS[detail]))
    decks = counts.total() // len(DECK)
    is_full = decks and levels[detail] == _levels_of(Detail.SUIT, (decks,) * len(DECK))[detail]
    return _new_shoe(levels, decks if is_full else None)


def _count_of(shoe: Shoe, card: Card) -> int:
    """Return the shoe's count of a card, a rank or a value."""
    known = detail_of(shoe)
    if card.detail > known and card not in BY_VALUE:
        raise BaccaratError(
            f"the shoe is known only by {known.word}, so it has no count of {card}; "
            f"write {card.seen_by(known)} instead"
        )
    detail = Detail.VALUE if card in BY_VALUE else card.detail
    return pool(shoe, detail)[kind_of(card, detail)]


def _changed(shoe: Shoe, changes: CountedCards) -> Shoe:
    """Return the shoe with cards added (a positive count) or removed (a negative one)."""
    if not changes:
        return shoe
    if shoe.infinite:
        raise BaccaratError("an infinite shoe cannot be changed; give a number of decks")
    levels = [list(level) for level in shoe._levels]
    for card, count in sorted(changes, key=lambda change: -len(_INDEXES[change[0]])):
        if count > 0:
            del levels[_detail_after_adding(shoe, card) + 1 :]
        places = list(zip(levels, _INDEXES[card], strict=False))
        left = min(level[place] for level, place in places)
        if left + count < 0:
            fix = "check the cards and the shoe"
            if card == TEN and len(levels) > 1:
                fix = 'if T means any ten-valued card, say `tens="value"`'
            raise BaccaratError(
                f"cannot take {-count} of {card} from a shoe with {left} left; {fix}"
            )
        for level, place in places:
            level[place] += count
    _require_size(sum(levels[0]))
    return _new_shoe(tuple(map(tuple, levels)), shoe.decks, shoe.stated)


def _detail_after_adding(shoe: Shoe, card: Card) -> Detail:
    # The new card cannot be among the unidentified ones that were removed, so averaging over
    # them would be wrong. The shoe gives up that level of detail instead.
    hidden = [gone for gone, _ in unidentified(shoe) if card.seen_by(gone.detail) == gone]
    return min(each.detail for each in (card, *hidden))


EIGHT_DECKS = Shoe.of_decks(8)
