"""This module parses free-form lists of cards, typed in an option or read from a file.

A token is a card such as `K` or `9h`, or a card with a count such as `5=12`. Text that could also
be a total, a score, a range or a row number is refused. That decision depends only on how the text
is written, never on the sum of the cards. The browser calculator follows the same grammar, and both
parsers are tested against tests/game/typed-cards.json.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from itertools import pairwise

from ..errors import BaccaratError, located, quoted
from ..quantities import Number, parse_count
from .cards import (
    LIKE_A_PLURAL,
    RANKS,
    Card,
    Cards,
    CountedCards,
    Counts,
    card_named,
    normalized,
    parse_card,
    parse_cards,
    parse_single,
    refuse_number_in_brackets,
    split_labelled,
)

NumberedLine = tuple[int, str]
Removals = list[tuple[Card, int | None]]
"""Each card comes with its count, which is None for `all`."""

_LINE_NUMBER = r"(?i)^((hand|coup|round|game) ?#?\d+\b[.:)]?|\d+(\)|\.(?!\d)\)?)) ?"
_BARE_NUMBER = r"\d{1,9}(\.0+)?"
_COUNT_IN_WORDS = (
    r"(?<![\w=.])(\d+|(?i:an?|one|two|three|four|five|six|seven|eight|nine|ten))"
    r" ([^\W\d]{3,}|(?:\d\d?|[ATJQK])s)\b(?! ?=)"  # 1 king, 2 Ks
    r"|\b((?i:one|two|three|four|five|six|seven|eight|nine|ten)) (\w+)\b(?! ?=)"  # two K
)
_SCORE_OR_DATE = r"\d-\d|(\d\d?|\d{4})-\d\d?-\d\d"


class NumberOrCard(BaccaratError):
    """This error is raised for a number that could be a card, a total or a count."""


def parse_counted_cards(cards: Cards | Counts) -> CountedCards:
    """Return (card, count) pairs, from text like `K 9h 5=12`, a list of cards or a dict."""
    return _counted(parse_removals(cards))


def parse_removals(cards: Cards | Counts) -> Removals:
    """Return (card, count) pairs for cards to remove. The count is None for `5=all`."""
    if isinstance(cards, Mapping):
        _refuse_plurals([f"{label}={count}" for label, count in cards.items()])
        return [_with_count(parse_card(label), count) for label, count in cards.items()]
    if not isinstance(cards, str):
        return [(card, 1) for card in parse_cards(cards)]
    lines = list(enumerate(cards.splitlines(), 1))
    check_lines(lines)
    removals = []
    for number, text in lines:
        with located(f"row {number}") if len(lines) > 1 else nullcontext():
            removals += _parse_tokens(text, numbers_are_cards=False)
    return removals


def parse_line(text: str, numbers_are_cards: bool = False) -> CountedCards:
    """Parse one line into (card, count) pairs, ignoring a prefix like `1)` or `Hand 1:`.

    Call `check_lines` first, because some ambiguities can only be detected across several lines.
    """
    return _counted(_parse_tokens(text, numbers_are_cards))


def check_lines(lines: Sequence[NumberedLine], numbers_are_cards: bool = False) -> None:
    """Refuse lines of cards that are ambiguous when read together.

    A label like `5s` is refused if it could mean "fives". Numbers that could be row numbers, column
    numbers or counts are refused unless `numbers_are_cards` is true.
    """
    rows = [(number, words) for number, text in lines if (words := _words(text))]
    if len(rows) > 1 and not numbers_are_cards:
        _refuse_table(rows)
    _refuse_plurals([word for _, words in rows for word in words])


def _refuse_plurals(words: list[str]) -> None:
    """Refuse a word like `5s` where it could mean either "fives" or the five of spades."""
    cards = {word: card_named(word.partition("=")[0]) for word in words}
    suited = [word for word, card in cards.items() if card and card.suit]
    plurals = [word for word in suited if re.fullmatch(rf"{LIKE_A_PLURAL}(=.*)?", word)]
    has_count = any("=" in word for word in plurals)
    if plurals and plurals == suited and (has_count or len(plurals) == len(cards)):
        rank = plurals[0].partition("s")[0]
        raise BaccaratError(
            f"'{rank}s' could be a plural or a spade; write {rank}=all or {rank}=3 "
            f"for the rank, or {rank}S for the spade"
        )


def _words(text: str) -> list[str]:
    """Split a line of cards into unparsed tokens, such as "K" and "5=12"."""
    pairs = split_labelled(text)
    words = [label if count is None else f"{label}={count}" for label, count in pairs]
    # A number like `1)` is not bare, so it must not be taken for one.
    return ["1)", *words[1:]] if re.match(_LINE_NUMBER, text.strip()) else words


def _number(word: str) -> int | None:
    return int(float(word)) if re.fullmatch(_BARE_NUMBER, word) else None


def _refuse_table(rows: list[tuple[int, list[str]]]) -> None:
    numbers = [[_number(word) for word in words] for _, words in rows]
    top = numbers[0]
    places = list(range(len(top) + 1))
    firsts = [row[0] if len(row) > 1 else None for row in numbers]
    steps = [b - a for a, b in pairwise(firsts) if a is not None and b is not None]
    always_rises = len(steps) == len(rows) - 1 > 1 and min(steps) > 0
    is_lone_zero = top == [0] and not any(0 in row for row in numbers[1:])
    if always_rises or 2 * steps.count(1) >= len(rows):
        doubt = "the numbers that begin the lines could be cards, or number the lines"
        fix = "write a line's number like 1)"
    elif is_lone_zero or (len(top) > 1 and top in (places[:-1], places[1:])):
        doubt, fix = "this row could be cards, or number the columns", "delete such a row"
    elif all(len(row) == 2 for row in numbers) and any(
        None not in column for column in zip(*numbers, strict=True)
    ):
        doubt, fix = (
            "each line could be two cards, or a card and its count",
            "write counts like K=3",
        )
    else:
        return
    raise NumberOrCard(f"row {rows[0][0]}: {doubt}; {fix}, or write a card like 5=1")


def _parse_tokens(text: str, numbers_are_cards: bool) -> Removals:
    text = re.sub(_LINE_NUMBER, "", normalized(text))
    _refuse_punctuation(text)
    _refuse_counts_in_words(text)
    _refuse_hyphens(text)
    tokens = split_labelled(text)
    bare = [label for label, count in tokens if count is None and _number(label)]
    suited = sum(bool((card := card_named(label)) and card.suit) for label, _ in tokens)
    if bare and 2 * suited > len(tokens) and not numbers_are_cards:
        raise NumberOrCard(
            f"{quoted(bare[0])} stands among cards with suits, so it could be a row's number or "
            f"the total of a hand; delete it, or write {bare[0]}=1 if it is a card"
        )
    return [
        (parse_single(label), 1) if count is None else _with_count(parse_card(label), count)
        for label, count in tokens
    ]


def _refuse_punctuation(text: str) -> None:
    refuse_number_in_brackets(text)
    if text.count(")") > text.count("("):
        raise BaccaratError("a number like 2) must begin its line; put each on a line of its own")
    # Among plain counts, as in `A: 4, K = 3`, these signs can mean nothing else.
    sign = re.search(r"\w{0,20}( ?: ?| = ?|= )\w{0,20}", text)
    is_time_or_score = re.search(r"(?<!\w)\d+:\d", text)
    if sign and (is_time_or_score or any(count is None for _, count in split_labelled(text))):
        raise BaccaratError(
            f"{quoted(sign[0])} could be a count, or else a total, a time or a line's number; "
            "write a count like 5=12 with no spaces, and number a line like 1)"
        )


def _refuse_counts_in_words(text: str) -> None:
    for found in re.finditer(_COUNT_IN_WORDS, text):
        count, name = found[1] or found[3], found[2] or found[4]
        if card := card_named(name):
            counted = card.rank if re.fullmatch(LIKE_A_PLURAL, name) else card
            number = count if count.isdecimal() else _in_digits(count)
            raise BaccaratError(
                f"{quoted(found[0].replace('_of_', ' of '))} could be a count or two cards; "
                f"write {counted}={number}, or put a comma between two cards"
            )


def _in_digits(word: str) -> int:
    card = card_named(word)
    return RANKS.index(card.rank) + 1 if card else 1


def _refuse_hyphens(text: str) -> None:
    chains = re.findall(r"[^\s,;|\[\](){}\"'=]+", re.sub(" ?- ?", "-", text))
    chains = [chain for chain in chains if "-" in chain.strip("-")]
    for chain in chains:
        if re.fullmatch(_SCORE_OR_DATE, chain):
            raise BaccaratError(
                f"{quoted(chain)} could be cards, or else a range, a score or a date; "
                "write out each card, with spaces between"
            )
    if chains and all(map(_could_be_range, chains)):
        raise BaccaratError(
            f"{quoted(chains[0])} could be a range or two cards; "
            "write out each card, with spaces between, or 0 for any ten"
        )


def _could_be_range(chain: str) -> bool:
    low, high, *others = map(card_named, chain.strip("-").split("-"))
    if others or not (low and high) or low.suit != high.suit:
        return False
    return high.rank == "A" or RANKS.find(low.rank) < RANKS.find(high.rank)


def _with_count(card: Card, count: Number) -> tuple[Card, int | None]:
    with located(str(card)):
        return card, None if str(count).lower() == "all" else parse_count(count)


def _counted(removals: Iterable[tuple[Card, int | None]]) -> CountedCards:
    counted = []
    for card, count in removals:
        if count is None:
            raise BaccaratError(
                f"'{card}=all' works only with `remove`; give a count, like {card}=4"
            )
        counted.append((card, count))
    return counted
