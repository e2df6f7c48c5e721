"""This module defines a card, and parses the ways in which people name cards and count them."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from ..arguments import as_tens
from ..errors import BaccaratError, located, quoted
from ..quantities import Number, parse_count

VALUES = range(10)
RANKS = "A23456789TJQK"
SUITS = "SHDC"
COLORS = {"S": "black", "H": "red", "D": "red", "C": "black"}


class Detail(IntEnum):
    """This says whether cards are told apart by value, by rank or by suit."""

    VALUE = 0
    RANK = 1
    SUIT = 2

    @property
    def word(self) -> str:
        return self.name.lower()


class Card(NamedTuple):
    """A card has a baccarat value, a rank and a suit. An unknown rank or suit is ""."""

    value: int
    rank: str = ""
    suit: str = ""

    @property
    def detail(self) -> Detail:
        return Detail.SUIT if self.suit else Detail.RANK if self.rank else Detail.VALUE

    def seen_by(self, detail: Detail) -> "Card":
        """Return the card reduced to this level of detail: KH becomes K by rank, or 0 by value."""
        if detail == Detail.VALUE:
            return BY_VALUE[self.value]
        return self if detail == Detail.SUIT else Card(self.value, self.rank)

    def __str__(self) -> str:
        return self.rank + self.suit or "0"


BY_RANK = tuple(Card(index if index < 10 else 0, rank) for index, rank in enumerate(RANKS, 1))
BY_VALUE = (Card(0), *BY_RANK[:9])
DECK = tuple(card._replace(suit=suit) for card in BY_RANK for suit in SUITS)
KINDS = (BY_VALUE, BY_RANK, DECK)
"""For each `Detail`, this lists the kinds of card in the order that their counts are held."""

ANY_TEN, TEN_RANKS = BY_VALUE[0], BY_RANK[9:]
TEN = TEN_RANKS[0]
EVERY_CARD = {*BY_VALUE, *BY_RANK, *DECK}

Cards = str | int | Card | Iterable[Card | str | int]
Counts = str | Mapping[str, int] | Mapping[int, int] | Mapping[Card, int]
CountedCards = list[tuple[Card, int]]
"""A tally lists cards, each with its count."""
Item = TypeVar("Item")

_FEW_SPADES = 4
"""If more labels than this all end in "s", they are plurals and not spades."""

LIKE_A_PLURAL = r"(\d\d?|[ATJQKatjqk])s"
"""A label like `5s` could be the fives or the five of spades."""

SPREADSHEET_ERROR = (
    r"#(?:[¡¿]?[A-Z\u00c0-\u00de\u0410-\u042f/0_]+[!?]|(?:(?i:n/[ad]|ref!|value!)|NV)(?!\w))"
)
"""This matches a spreadsheet's error values, such as #REF! and #N/A, in any language."""

_ALL_TENS = ("0", "zero", "zeros", "10/j/q/k", "t/j/q/k", "10-k", "t-k", "tens and faces")
_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANK_WORDS = dict.fromkeys(_ALL_TENS, ANY_TEN) | {
    word: card
    for number, (card, name) in enumerate(zip(BY_RANK, _NAMES.split(), strict=True), 1)
    for short in (card.rank.lower(), str(number))
    for word in (short, short + "'s", f"{number:02}", name, name + "s", name + "es")
}
_RANK_WORDS |= dict.fromkeys(("deuce", "deuces"), BY_RANK[1])
_SUIT_NAMES = ("spade", "heart", "diamond", "club")
_SUIT_WORDS = {
    word: suit
    for suit, name, symbols in zip(SUITS, _SUIT_NAMES, ("♠♤", "♥♡", "♦♢", "♣♧"), strict=True)
    for word in (suit.lower(), name, name + "s", *symbols)
}
_SEPARATORS = r"""\s,;|\[\](){}"'\-"""
_TOKEN = rf"([^={_SEPARATORS}]+|(?==))(=[-+\u2212]?[^{_SEPARATORS}]*)?"
_NUMBER_IN_BRACKETS = r"[(\[{] ?\d+ ?[)\]}]"
_DATE = r"\d{4}[-/]\d\d[-/]\d\d"
_PLURAL = rf"(?i)(({'|'.join(_NAMES.split())}|deuce|zero)e?|\w\w?['\u2019])s($|_of_| of )"


@cache
def kind_of(card: Card, detail: Detail) -> int:
    """Return the card's index among the 10 values, 13 ranks or 52 cards, depending on `detail`."""
    return KINDS[detail].index(card.seen_by(detail))


def suit_named(token: str) -> str | None:
    return _SUIT_WORDS.get(token.strip().lower().rstrip("\ufe0e\ufe0f"))


@lru_cache(maxsize=4096)
def card_named(token: str) -> Card | None:
    """Return the card that a single word names, or None."""
    word = " ".join(normalize("NFKC", token).lower().split())
    if re.search("[①-⓿]", token):  # These number lines, though Unicode turns them into digits.
        return None
    word = re.sub(r"[\ufe0e\ufe0f]| of |_of_|[.,]0+$", "", word).replace("\u2019", "'")
    if re.fullmatch(r"\d([.,]\d{1,15})?e\+0*[01]", word):  # a spreadsheet's scientific format
        word = f"{float(word.replace(',', '.')):.16g}"
    if word in _RANK_WORDS:
        return _RANK_WORDS[word]
    for name, suit in _SUIT_WORDS.items():
        for rest in (word.removesuffix(name), word.removeprefix(name)):
            card = _RANK_WORDS.get(rest.strip(" _"))
            if card and card.rank:
                return card._replace(suit=suit)
    return None


def parse_card(token: object) -> Card:
    card = token if isinstance(token, Card) else card_named(str(token))
    if card is None or card not in EVERY_CARD:
        fix = "write cards like A, 7, 10, K, 9h, or 0 for any ten"
        if re.fullmatch(_DATE, str(token)):
            fix = "the spreadsheet took the cards for a date, so format their column as text"
        elif re.match(SPREADSHEET_ERROR, str(token)):
            fix = "a spreadsheet lost this cell, so fill it in"
        elif re.fullmatch(r"#\d+", str(token)):
            fix = "number a line like 2), or begin a comment with # and a space"
        elif str(token).lower() == "all":
            fix = "to remove every five, write 5=all"
        raise BaccaratError(f"unknown card {quoted(token)}; {fix}")
    return card


def normalized(text: str) -> str:
    """Normalise spaces and dashes, and join a name like "king of spades" into a single token."""
    text = " ".join(text.split()).replace("\u2013", "-")
    text = re.sub(r"(?i)(?<=\w)'s\b", "\u2019s", text)
    return re.sub("(?i) of ", "_of_", text)


def split_labelled(text: str) -> list[tuple[str, str | None]]:
    """Split text like `5 K 9h=2` into (label, count) pairs of strings.

    The count is the text after `=` or `:`, or None if the label has neither sign.
    """
    if not text:  # Most options are empty, and this saves compiling the patterns.
        return []
    tokens = re.findall(_TOKEN, re.sub(r" ?[=:] ?", "=", normalized(text)))
    return [(label or number, number[1:] if number else None) for label, number in tokens]


def parse_labelled(text: str) -> list[tuple[Card, str | None]]:
    """Parse text like `5 K 9h=2` into (card, text after `=`) pairs, with None for no `=`."""
    return [(parse_card(label), number) for label, number in split_labelled(text)]


def parse_single(word: Card | str | int) -> Card:
    """Parse one card, and refuse a plural such as `fives`, which needs a count."""
    card = parse_card(word)
    if isinstance(word, str) and re.match(_PLURAL, word):
        raise BaccaratError(
            f"{quoted(word)} does not say how many; write {card}=all for all of them, "
            f"{card}=3 for three, or {card} for one"
        )
    return card


def refuse_number_in_brackets(text: str) -> None:
    """Refuse a bracketed number, as in `5H KD (5)`, because it could be a total or a count.

    Text that consists only of something like `[5]` is allowed, as a list of one card.
    """
    found = re.search(_NUMBER_IN_BRACKETS, text)
    if found and not (found[0] == text and text.startswith("[")):
        raise BaccaratError(
            f"{quoted(found[0])} could be a card, or else a total or a count; drop the brackets "
            "of a card, delete a total, and write a count like 5=12"
        )


def parse_cards(cards: Cards, tens: str | None = None) -> tuple[Card, ...]:
    """Parse the cards of a hand or a coup in order, such as `AS-10H-3D`, `[1,2]` or `♠A ♥5`."""
    if isinstance(cards, Mapping):
        raise BaccaratError("these are counts; list the cards one by one")
    if isinstance(cards, Card) or not isinstance(cards, Iterable):
        return (ten_as(parse_card(cards), tens),)
    if not isinstance(cards, str):
        return tuple(ten_as(parse_single(card), tens) for card in cards)
    refuse_number_in_brackets(normalized(cards))
    labelled = [(cards, None)] if re.fullmatch(_DATE, cards) else split_labelled(cards)
    for label, count in labelled:
        if count is not None:
            raise BaccaratError(
                f"'{parse_card(label)}={count[:20]}' is a count; list the cards one by one"
            )
    return tuple(ten_as(parse_single(label), tens) for label, _ in labelled)


def parse_counts(counts: Counts, whole: bool = False) -> CountedCards:
    """Parse counts such as `A=4,2=3,T=16`. `whole` says that they describe a whole shoe."""
    pairs: list[tuple[Card | str | int, Number | None]] = []
    if isinstance(counts, Mapping):
        pairs += counts.items()
    elif isinstance(counts, str) and re.search("[=:]", counts):
        pairs += split_labelled(counts)
    else:
        raise BaccaratError(
            "counts need labels, as some sources list A..T and others 0..9; write A=4,2=3,T=16"
        )
    cards = [parse_card(label) for label, _ in pairs]
    spellings = [label if isinstance(label, str) else "" for label, _ in pairs]
    cards = settle_plurals(cards, spellings, whole)
    return [(card, _count_of(card, count)) for card, (_, count) in zip(cards, pairs, strict=True)]


def _count_of(card: Card, count: Number | None) -> int:
    if count is None:
        raise BaccaratError(f"'{card}' has no count; write each as card=count, like A=4")
    if signed := isinstance(count, str) and re.fullmatch(r"([-+\u2212])(\d{1,9})", count):
        change = "add" if signed[1] == "+" else "remove"
        raise BaccaratError(
            f"'{card}={count}' has a sign, but this is the count itself and not a change; "
            f'write {card}={signed[2]} for that count, or say `{change}="{card}={signed[2]}"`'
        )
    with located(str(card)):
        return parse_count(count)


def settle_plurals(cards: list[Card], labels: list[str], whole: bool) -> list[Card]:
    """Return the cards, with labels like `5s` resolved as either "fives" or the five of spades.

    `labels` gives the original spelling of each card. Such labels mean spades if another suit also
    appears. They can mean ranks only if `whole` is true, meaning that the labels describe a whole
    shoe. Labels that remain ambiguous are refused.
    """
    suited = [label.strip() for card, label in zip(cards, labels, strict=True) if card.suit]
    if not suited or not all(re.fullmatch(LIKE_A_PLURAL, each, re.IGNORECASE) for each in suited):
        return cards
    lower_case = [label for label in suited if label.endswith("s")]
    is_long_run = whole and len(suited) > _FEW_SPADES
    if lower_case == suited and (is_long_run or (whole and len(suited) < len(cards))):
        return [card.seen_by(Detail.RANK) for card in cards]
    if lower_case or is_long_run:
        rank = suited[0][:-1]
        raise BaccaratError(
            f"{quoted(suited[0])} could be a plural or a spade; "
            f"write {rank} for the rank, or {rank}{'♠' if is_long_run else 'S'} for the spade"
        )
    return cards


def settle_labels(labels: Iterable[Card], tens: str | None) -> list[Card]:
    """Resolve the meaning of `T` as `settle_tens` does, and refuse labels that overlap.

    For example, K and KH overlap, because both count the king of hearts.
    """
    given = list(labels)
    settled = settle_tens(given, tens)
    counted_by: dict[Card, Card] = {}
    for label, card in zip(given, settled, strict=True):
        for each in _cards_of(card):
            if counted_by.get(each) == label:
                raise BaccaratError(f"the label {label} is given twice; keep one")
            if each in counted_by:
                raise BaccaratError(
                    f"the labels {counted_by[each]} and {label} count the same cards; keep one"
                )
            counted_by[each] = label
    return settled


@cache
def _cards_of(label: Card) -> list[Card]:
    return [card for card in DECK if card.seen_by(label.detail) == label]


def settle_tens(cards: list[Card], tens: str | None) -> list[Card]:
    """Return the cards with each `T` resolved as either the rank ten or any ten-valued card.

    `tens` chooses "rank" or "value". If it is None, `T` is the rank only when the list also
    contains a J, Q or K.
    """
    has_faces = any(card.rank in ("J", "Q", "K") for card in cards)
    if tens is None and not has_faces:
        tens = "value"
    return [ten_as(card, tens) for card in cards]


def ten_as(card: Card, tens: str | None) -> Card:
    """Return `ANY_TEN` if the card is `T` and `tens` is "value", or else the card unchanged."""
    return ANY_TEN if as_tens(tens) == "value" and card == TEN else card


def by_label(detail: Detail, items: Iterable[Item]) -> dict[str, Item]:
    """Return a dict that maps card labels, such as "A", to `items`, with the aces first.

    `items` has one entry per value, rank or card, in the order of `KINDS[detail]`.
    """
    labelled = dict(zip(map(str, KINDS[detail]), items, strict=True))
    if detail == Detail.VALUE:
        labelled[str(TEN)] = labelled.pop(str(ANY_TEN))
    return labelled


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def card_name(card: Card, plural: bool = False) -> str:
    """Return a card's name in words, such as "king" or "fives of spades"."""
    name = _NAMES.split()[RANKS.index(card.rank)] if card.rank else "ten-valued card"
    ending = ("es" if name == "six" else "s") if plural else ""
    suit = f" of {_SUIT_NAMES[SUITS.index(card.suit)]}s" if card.suit else ""
    return name + ending + suit
