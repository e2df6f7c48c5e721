"""Cards in any order, as people type them. A number among them need not be a card."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ..errors import BaccaratError, note, quoted
from .cards import (
    RANKS,
    Card,
    Cards,
    Counts,
    Tally,
    card_named,
    counted,
    parse_card,
    parse_cards,
    parse_labelled,
    split_labelled,
)

Doubt = tuple[int, str]
"""The index of a line, and the two things that it could mean."""

_Token = tuple[str, Card | None]

_IN_BRACKETS = r"[(\[{] ?['\"]?(\w{1,3})['\"]? ?[)\]}]"
_NAME = r"[a-z]{3,}(?: of [a-z]+)?"
_ONE = rf"(?i)(?<![\w=])(1|one|an?) ({_NAME})\b(?! ?[=:])"
_PAIRS = (
    rf"\b(?P<count>\d+) (?P<card>(?i:{_NAME})|(?:\d\d?|[ATJQK])s)",  # 3 five, 2 Ks
    r"(?i)\b(?P<card>[a-z]{3,}s|\w\w?'s) (?P<count>\d+)",  # kings 3
    r"(?i)\b(?P<count>two|three|four|five|six|seven|eight|nine) (?P<card>\w\w?)\b",  # two K
)


def parse_tally(cards: Cards | Counts) -> Tally:
    """Read cards in any order, where `5=12` is twelve fives."""
    if isinstance(cards, str):
        for _, doubt in doubts(cards.splitlines()):
            raise BaccaratError(doubt)
        return tally_of_text(cards)
    if isinstance(cards, Mapping):
        return counted((parse_card(label), count) for label, count in cards.items())
    return [(card, 1) for card in parse_cards(cards)]


def tally_of_text(text: str) -> Tally:
    """For text that `doubts` has seen."""
    return counted((card, 1 if count is None else count) for card, count in parse_labelled(text))


def doubts(lines: Sequence[str]) -> Iterator[Doubt]:
    """Where a number could be a total, a count or the end of a range. All lines bear on each."""
    lines = [" ".join(line.split()) for line in lines]
    if any(lines):
        yield from list(in_brackets(lines)) or _totals(_without_counts(lines))
        yield from _counts_in_words(lines)
        yield from list(_ranges(lines)) or _scores(lines)


def in_brackets(lines: Sequence[str]) -> Iterator[Doubt]:
    """Like `5H KD (5)`, unless each card has its own brackets."""
    if any(re.search(r"\w", re.sub(_IN_BRACKETS, "", line)) for line in lines):
        for index, line in enumerate(lines):
            if found := [each for each in re.finditer(_IN_BRACKETS, line) if each[1].isdecimal()]:
                yield (
                    index,
                    f"{quoted(found[0][0])} could be a card, or else a total or a count; drop "
                    "the brackets of a card, delete a total, and write a count like 5=12",
                )


def _without_counts(lines: Sequence[str]) -> list[str]:
    """`5C=2` is how a count is written, so it only gets a note where it could be a total."""
    bare = [re.sub(r"(?<!\w)\w+=\d+", "count", line) for line in lines]
    if bare != lines and any(_totals(lines)):
        note("a number joined to a card by = is read as its count, not as the total of a hand")
    return bare


def _totals(lines: Sequence[str]) -> Iterator[Doubt]:
    """Numbers that are the totals of the hands before them, too often for chance."""
    rows = [(index, tokens) for index, line in enumerate(lines) if (tokens := _tokens(line))]
    bare = sum(not (card and card.suit) for _, tokens in rows for _, card in tokens)
    found = [(index, text) for index, tokens in rows for text in _totals_among_suits(tokens)]
    if 2 * len(found) <= bare:
        is_telling = len(rows) > 2 or any(re.search(" [=:] ", line) for line in lines)
        is_scored = is_telling and all(_are_hands_with_totals(tokens) for _, tokens in rows)
        found = [(index, tokens[-1][0]) for index, tokens in rows if is_scored]
    for index, text in dict(found).items():
        yield (
            index,
            f"{quoted(text)} could be the total of the hand before it, or stand for cards; "
            "delete a total, and put cards first or on a line of their own",
        )


def _tokens(line: str) -> list[_Token]:
    """What follows a colon or an equals sign is taken apart too, as it may be a total."""
    try:
        pairs = split_labelled(line)
    except BaccaratError:
        return []  # It is refused when it is read.
    return [(text, card_named(text)) for pair in pairs for text in pair if text]


def _is_total(text: str, hand: list[_Token]) -> bool:
    values = [card.value for _, card in hand if card]
    return len(values) == len(hand) > 1 and text == str(sum(values) % 10)


def _totals_among_suits(tokens: list[_Token]) -> Iterator[str]:
    """The bare numbers that total the first or the last hand in the suited cards before them."""
    start = end = 0
    for at, (text, card) in enumerate(tokens):
        if card and card.suit:
            start, end = start if end == at else at, at + 1
        elif end - start <= 6:
            run = tokens[start:end]
            if any(_is_total(text, hand) for hand in (run[:2], run[:3], run[-2:], run[-3:])):
                yield text


def _are_hands_with_totals(tokens: list[_Token]) -> bool:
    return len(tokens) <= 8 and any(
        _is_total(tokens[size][0], tokens[:size])
        and (len(tokens) == size + 1 or _are_hands_with_totals(tokens[size + 1 :]))
        for size in (2, 3)
        if size < len(tokens)
    )


def _scores(lines: Sequence[str]) -> Iterator[Doubt]:
    """Like `8-7` after a coup's cards that come to that, on their line or on the next."""
    for index, (above, line) in enumerate(pairwise(["", *lines])):
        if score := re.search(r"(?<!\S)(\d) ?[-\u2013] ?(\d)$", line):
            coup = line[: score.start()] or above
            cards, total = _tokens(coup), (int(score[1]) + int(score[2])) % 10
            if 4 <= len(cards) <= 6 and "-" not in coup and _is_total(str(total), cards):
                fix = "delete a score, and part cards with spaces"
                yield index, f"{quoted(score[0])} could be a score or two cards; {fix}"


def _counts_in_words(lines: Sequence[str]) -> Iterator[Doubt]:
    """Like `1 king` anywhere, and like `3 five` or `kings 3` if nothing is written otherwise."""
    found = [
        (index, each[0], each[2], "1")
        for index, line in enumerate(lines)
        for each in re.finditer(_ONE, line)
    ]
    for pair in _PAIRS:
        pattern = re.compile(pair)
        if not any(pattern.sub("", line).strip(" ,;") for line in lines):
            found += [
                (index, each[0], each["card"], each["count"])
                for index, line in enumerate(lines)
                for each in pattern.finditer(line)
            ]
    for index, text, name, count in dict.fromkeys(found):
        if card := card_named(name):
            number = count if count.isdecimal() else str(card_named(count))
            each = card_named(name.removesuffix("s")) or card  # Ks is the kings, or one spade.
            yield index, count_or_cards(text, f"{each}={number}", f"{number} {card}")


def _ranges(lines: Sequence[str]) -> Iterator[Doubt]:
    """Like `10-K`, unless hyphens elsewhere show that they only part cards."""
    chains = [
        (index, chain)
        for index, line in enumerate(lines)
        for chain in re.findall(r"\b\w+(?: ?[-\u2013] ?\w+)+", line)
    ]
    if all(_could_be_range(chain) for _, chain in chains):
        for index, chain in chains:
            yield (
                index,
                f"{quoted(chain)} could be a range or two cards; "
                "write out each card, with spaces between, or 0 for any ten",
            )


def _could_be_range(chain: str) -> bool:
    low, high, *others = map(card_named, re.findall(r"\w+", chain))
    if others or not (low and high) or low.suit != high.suit:
        return False
    ace_high = RANKS[1:] + "A"
    return any(order.find(high.rank) - order.find(low.rank) > 1 for order in (RANKS, ace_high))


def count_or_cards(text: str, as_count: str, as_cards: str) -> str:
    return f"{quoted(text)} could be a count or two cards; write {as_count}, or {as_cards}"
