"""This module describes a shoe in words, such as "8 decks less 128 ten-valued cards"."""

from collections import Counter

from .cards import (
    ANY_TEN,
    BY_RANK,
    DECK,
    KINDS,
    RANKS,
    TEN_RANKS,
    Card,
    CountedCards,
    Detail,
    by_label,
    card_name,
)

MAX_NAMED = 4
"""At most this many kinds of card are named in words. More are listed as they would be typed."""


def shoe_name(
    detail: Detail, counts: tuple[int, ...], unidentified: CountedCards, decks: int | None
) -> str:
    """Return a shoe's description, from the counts of its values, ranks or cards.

    `unidentified` are the cards removed with their rank or suit unknown, and `decks` is the number
    of full decks that the shoe began as, if it did.
    """
    held = Counter(dict(zip(KINDS[detail], counts, strict=True)))
    one_deck = Counter(card.seen_by(detail) for card in DECK)
    fewest_decks = max(-(-held[card] // each) for card, each in one_deck.items())
    full = Counter({card: each * (decks or fewest_decks) for card, each in one_deck.items()})
    gone, added = _grouped(full - held), _grouped(held - full)
    if decks or (len(gone) <= MAX_NAMED and len(gone) < len(_grouped(+held))):
        name = _decks_in_words(decks or fewest_decks)
    else:
        name, gone = _contents(detail, held), Counter()
    gone += Counter(dict(unidentified))
    changes = [
        f"{word} {_listed(cards)}" for word, cards in (("less", gone), ("plus", added)) if cards
    ]
    return f"{name} {', '.join(changes)}".strip()


def _decks_in_words(decks: int) -> str:
    return "1 deck" if decks == 1 else f"{decks:,} decks"


def _contents(detail: Detail, held: Counter[Card]) -> str:
    if not held.total():
        return "empty"
    if len(grouped := _grouped(+held)) <= MAX_NAMED:
        return _listed(grouped)
    return " ".join(f"{label}={n}" for label, n in by_label(detail, held.values()).items() if n)


def _grouped(counts: Counter[Card]) -> Counter[Card]:
    """Merge equal counts where possible, so that one five of each suit becomes four fives."""
    groups = [(rank, DECK[4 * at : 4 * at + 4]) for at, rank in enumerate(BY_RANK)]
    grouped = counts.copy()
    for whole, parts in [*groups, (ANY_TEN, TEN_RANKS)]:
        if len({grouped[part] for part in parts}) == 1:
            grouped[whole] += sum(grouped.pop(part, 0) for part in parts)
    return +grouped


def _listed(counts: Counter[Card]) -> str:
    cards = sorted(counts, key=lambda card: (RANKS.index(card.rank or "K"), card == ANY_TEN, card))
    if len(cards) > MAX_NAMED:
        typed = (f"{card}={counts[card]}" if counts[card] > 1 else str(card) for card in cards)
        return f"{counts.total():,} cards: {' '.join(typed)}"
    *others, last = (f"{counts[card]:,} {card_name(card, counts[card] > 1)}" for card in cards)
    return f"{', '.join(others)} and {last}" if others else last
