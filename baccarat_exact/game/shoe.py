"""A shoe: how many cards of each value, rank and suit are still unseen."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf

from ..errors import BaccaratError, note, quoted
from ..quantities import Number, is_infinite, parse_count
from .cards import (
    ANY_TEN,
    BY_RANK,
    BY_VALUE,
    DECK,
    EVERY_CARD,
    KINDS,
    TEN,
    Card,
    Cards,
    Counts,
    Detail,
    Tally,
    by_label,
    kind_of,
    parse_counts,
    settle_labels,
    settle_tens,
    ten_as,
)
from .frames import unwrapped
from .typed_cards import parse_removals, parse_tally

MAX_DECKS = 1_000_000
MAX_CARDS = 1_000_000_000

# Where a card stands in the counts of each level that it is known at.
_PLACES = {
    card: [kind_of(card, detail) for detail in Detail if detail <= card.detail]
    for card in EVERY_CARD
}


@dataclass(frozen=True, slots=True)
class Shoe:
    """The unseen cards. Make one with `of_decks`, `of_counts` or `of_cards`.

    Counts are held by value, then by rank and by card as far as they are known. A removal is
    subtracted only at the levels that it is known at: a `K` leaves the counts by card alone.
    Drawing the finer detail from those larger pools is exactly the average over what it was.
    """

    _levels: tuple[tuple[int, ...], ...]
    infinite: bool = False

    @classmethod
    def of_decks(cls, decks: Number = 8) -> "Shoe":
        """Full decks. `math.inf` or "inf" deals with replacement."""
        infinite = is_infinite(decks)
        try:
            count = 1 if infinite else parse_count(decks)
        except BaccaratError:
            count = 0
        if not 1 <= count <= MAX_DECKS:
            raise BaccaratError(
                f"{quoted(decks)} is not a number of decks; give 1 to {MAX_DECKS:,}, or inf"
            )
        return cls(of_kinds(Detail.SUIT, (count,) * len(DECK))._levels, infinite)

    @classmethod
    def of_counts(cls, counts: Counts, *, tens: str | None = None) -> "Shoe":
        """Labelled counts of values, ranks or cards: "A=4,2=3,T=16". The rest are 0."""
        return _of_tally(_settled_counts(counts, tens, whole=True))

    @classmethod
    def of_cards(cls, cards: Cards | Counts, *, tens: str | None = None) -> "Shoe":
        """A list of the shoe's cards: "AS 10h K 5=12"."""
        tally = parse_tally(unwrapped(cards))
        settled = settle_tens([card for card, _ in tally], tens)
        return _of_tally([(card, count) for card, (_, count) in zip(settled, tally, strict=True)])

    @property
    def values(self) -> tuple[int, ...]:
        """The counts of the values 0 to 9; for the infinite shoe, those of one deck."""
        return self._levels[Detail.VALUE]

    @property
    def counts(self) -> dict[str, int]:
        """The counts by card, or by rank or value if they are known only that far."""
        exact = (
            each for each in Detail if each <= detail_of(self) and not any(unidentified(self, each))
        )
        detail = max(exact)
        return by_label(detail, pool(self, detail))

    @property
    def size(self) -> int | float:
        """The number of cards, or `math.inf`."""
        return inf if self.infinite else sum(self.values)

    def remove(
        self, cards: Cards | Counts, *more: Cards | Counts, tens: str | None = None
    ) -> "Shoe":
        """Return this shoe less some cards, such as "5 5 K 9h", "5=12" or "5=all".

        Whatever is unknown about a removed card is averaged over. Several lists of cards are
        removed together. With `tens="value"`, a `T` is any ten-valued card and not the rank.
        """
        removed, emptied = Counter[Card](), []
        for each in (cards, *more):
            for card, count in parse_removals(unwrapped(each)):
                if count is None:
                    emptied.append(ten_as(card, tens))
                else:
                    removed[ten_as(card, tens)] -= count
        shoe = _changed(self, list(removed.items()))
        for card in sorted(emptied, key=lambda card: -len(_PLACES[card])):
            card = ANY_TEN if card == TEN and detail_of(shoe) == Detail.VALUE else card
            shoe = _changed(shoe, [(card, -_left(shoe, card))])
        return shoe

    def add(self, cards: Cards | Counts, *, tens: str | None = None) -> "Shoe":
        """This shoe with more cards. A card of unknown suit makes the shoe's suits unknown."""
        return _changed(
            self, [(ten_as(card, tens), n) for card, n in parse_tally(unwrapped(cards))]
        )

    def set(self, counts: Counts, *, tens: str | None = None) -> "Shoe":
        """This shoe with some counts replaced, by removing or adding the difference."""
        changes = []
        for card, count in _settled_counts(counts, tens):
            changes.append((card, count - _left(self, card)))
        return _changed(self, changes)

    def __str__(self) -> str:
        if self.infinite:
            return "infinite decks (dealt with replacement)"
        detail = detail_of(self)
        counts = by_label(detail, pool(self, detail))
        per_deck = by_label(detail, pool(Shoe.of_decks(1), detail))
        decks = max(-(-counts[label] // each) for label, each in per_deck.items())
        gone = _listed((label, decks * each - counts[label]) for label, each in per_deck.items())
        name = " ".join(f"{label}={count}" for label, count in counts.items() if count)
        if len(gone) < len(name) * 2 // 3:
            name = f"{decks:,} deck{'s' if decks > 1 else ''}"
        else:
            gone = ""
        less = f"{gone} {_listed(unidentified(self))}".strip()
        cards = f"{self.size:,} cards" + (f", by {detail.word}" if detail < Detail.SUIT else "")
        name = name or "empty"
        return f"{name} less {less} ({cards})" if less else f"{name} ({cards})"

    def __repr__(self) -> str:
        return f"<Shoe: {self}>"


def decks_in(shoe: Shoe) -> int | float:
    """Of a full shoe."""
    return inf if shoe.infinite else shoe.size // len(DECK)


def note_tens(labels: list[Card], tens: str | None, option: str) -> None:
    """Among counts that are to be set, a lone T is not the rank that it is among cards."""
    if tens is None and settle_tens(labels, None) != labels:
        note(f'{option} takes T as all ten-valued cards; for the rank alone, say `tens="rank"`')


def detail_of(shoe: Shoe) -> Detail:
    return Detail(len(shoe._levels) - 1)


def pool(shoe: Shoe, detail: Detail) -> tuple[int, ...]:
    """The counts of `KINDS[detail]`, among which any `unidentified` removals are hidden."""
    return shoe._levels[detail]


def unidentified(shoe: Shoe, detail: Detail = Detail.SUIT) -> Iterator[tuple[Card, int]]:
    """The cards that were removed without being known down to `detail`."""
    levels = shoe._levels[: detail + 1]
    if len(levels) > Detail.SUIT:
        for index, card in enumerate(BY_RANK):
            if count := sum(levels[Detail.SUIT][4 * index : 4 * index + 4]) - levels[1][index]:
                yield card, count
    if len(levels) > Detail.RANK and (count := sum(levels[Detail.RANK][9:]) - shoe.values[0]):
        yield ANY_TEN, count


def has_counts(shoe: Shoe, detail: Detail, cards: int) -> bool:
    """Whether a shoe is finite, holds this many cards, and has a `pool` at this detail."""
    return not shoe.infinite and len(shoe._levels) > detail and sum(shoe.values) >= cards


def without(shoe: Shoe, cards: Iterable[Card]) -> Shoe:
    """The shoe after these cards were dealt from it, which an infinite one does not notice."""
    if shoe.infinite:
        return shoe
    dealt, levels = tuple(cards), []
    known = [_PLACES[card] for card in dealt]
    for detail, counts in enumerate(shoe._levels):
        level = list(counts)
        for places in known:
            if detail < len(places):
                if not level[place := places[detail]]:
                    return _changed(shoe, [(card, -1) for card in dealt])  # It words the refusal.
                level[place] -= 1
        levels.append(tuple(level))
    return Shoe(tuple(levels))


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
    """The shoe with these counts of `KINDS[detail]`."""
    _require_size(sum(counts), least)
    levels = [counts]
    if detail == Detail.SUIT:
        levels.insert(0, tuple(sum(counts[start : start + 4]) for start in range(0, 52, 4)))
    if detail >= Detail.RANK:
        levels.insert(0, (sum(levels[0][9:]), *levels[0][:9]))
    return Shoe(tuple(levels))


def _settled_counts(counts: Counts, tens: str | None, whole: bool = False) -> Tally:
    tally = parse_counts(unwrapped(counts), whole)
    labels = settle_labels((card for card, _ in tally), tens)
    return [(card, count) for card, (_, count) in zip(labels, tally, strict=True)]


def _of_tally(tally: Tally) -> Shoe:
    detail = min((card.detail for card, count in tally if count), default=Detail.RANK)
    counts = Counter[Card]()
    for card, count in tally:
        counts[card.seen_by(detail)] += count
    return of_kinds(detail, tuple(counts[kind] for kind in KINDS[detail]))


def _left(shoe: Shoe, card: Card) -> int:
    """Return how many of a card the shoe can still hold."""
    known = detail_of(shoe)
    if card.detail > known and card not in BY_VALUE:
        raise BaccaratError(
            f"the shoe is known only by {known.word}, so it has no count of {card}; "
            f"write {card.seen_by(known)} instead"
        )
    return min(level[place] for level, place in zip(shoe._levels, _PLACES[card], strict=False))


def _changed(shoe: Shoe, changes: Tally) -> Shoe:
    """Put cards in (a positive count) or take them out, the most specific first."""
    if not changes:
        return shoe
    if shoe.infinite:
        raise BaccaratError("an infinite shoe cannot be changed; give a number of decks")
    levels = [list(level) for level in shoe._levels]
    for card, count in sorted(changes, key=lambda change: -len(_PLACES[change[0]])):
        if count > 0:
            del levels[_detail_after_adding(shoe, card) + 1 :]
        places = list(zip(levels, _PLACES[card], strict=False))
        left = min(level[place] for level, place in places)
        if left + count < 0:
            fix = "check the cards and the shoe"
            if card == TEN and len(levels) > 1:
                fix = 'if T means any ten-valued card, say `tens="value"`'
            elif card.value == 0:
                fix += " (`tens` says what T means)"
            raise BaccaratError(
                f"cannot take {-count} of {card} from a shoe with {left} left; {fix}"
            )
        for level, place in places:
            level[place] += count
    _require_size(sum(levels[0]))
    return Shoe(tuple(map(tuple, levels)))


def _detail_after_adding(shoe: Shoe, card: Card) -> Detail:
    # A card put in now cannot be one of those removed earlier, so their pool no longer holds.
    hidden = [gone for gone, _ in unidentified(shoe) if card.seen_by(gone.detail) == gone]
    return min(each.detail for each in (card, *hidden))


def _listed(tally: Iterable[tuple[Card | str, int]]) -> str:
    return " ".join(f"{card}={n}" if n > 1 else str(card) for card, n in tally if n)


EIGHT_DECKS = Shoe.of_decks(8)
