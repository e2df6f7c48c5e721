"""Cards written as loose text, where a number may be a card, a count or a line's number."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from operator import itemgetter

from ..errors import BaccaratError, note
from ..game.cards import ANY_TEN, BROKEN, card_named, suit_named
from ..game.mentions import Mentions
from .headings import is_lettered, role_of
from .rows import Row, RowKind, classify, is_comment, is_number, without_comment, word

Line = tuple[int, str]
"""A row's number and its text."""

_MARKED = re.compile(r"(?i)(hand|coup|round|game) ?#?\d+\b[.:)]?|\d+(\)|\.(?!\d)\)?)")
"""A line's number that could be nothing else: `1)`, `1.` or `Hand 1:`."""

_TIME = re.compile(r"[012]?\d:[0-5]\d\b")
_DATE = re.compile(r"\d\d?([-/])\d\d?\1\d\d")
_LEADING = re.compile(r"[(\[]?(\d{1,9})(?:\.0)?[)\]]?(?:[\s,;|:\-\u2013]+|$)")


class CountsOrCards(BaccaratError):
    """A doubt that `count_column` settles."""


def counts_or_cards(doubt: str, column: str) -> CountsOrCards:
    return CountsOrCards(
        f'{doubt}; say `count_column="{column}"` for counts, or `count_column="none"` for cards'
    )


def card_texts(rows: Iterable[Row]) -> Iterator[Line]:
    """The text of each row, without the title, comments and marked line numbers."""
    lines, titles, first = filter(itemgetter(1), map(_line, rows)), Mentions(), []
    for number, text in lines:
        if not _is_prose(text) or classify([text], lambda _: False) is RowKind.DATA:
            first.append((number, text))
            break
        titles.add(number)
    if titles:
        note(f"{titles.as_rows()} {'is' if titles.count == 1 else 'are'} taken as a title")
    yield from chain(first, lines)


def _line(row: Row) -> Line:
    text = " ".join(row[1]).strip()
    marked = _MARKED.match(text)
    if (numbered := re.match(r"#\d+\b", text)) and not _is_prose(rest := text[numbered.end() :]):
        return row[0], f"{numbered[0]} {without_comment(rest)}"  # It may be no comment.
    return row[0], without_comment(text[marked.end() if marked else 0 :])


def _is_prose(text: str) -> bool:
    tokens = re.findall(r"\w+", text)
    others = [token for token in tokens if not (card_named(token) or suit_named(token))]
    words = [token for token in others if token.upper().strip("BPT")]  # unlike a run of results
    has_prose = any(token.isalpha() and len(token) > 3 for token in words)
    return has_prose and 2 * len(others) >= len(tokens) and not re.search(BROKEN, text)


def is_title_or_cards(cells: list[str]) -> bool:
    """Whether a row with the word "card" in it is no header, like "Cards, table 5"."""
    is_title = word(cells[0]) == "cards" and not all(role_of(cell) for cell in cells if cell)
    return is_title or any(map(card_named, cells)) or is_comment(next(filter(None, cells)))


def refuse_date(lines: list[Line]) -> None:
    """A first line like 3-5-12 is three cards only if other lines are written that way too."""
    date = _DATE.fullmatch(lines[0][1]) if len(lines) > 1 else None
    if date and not any(date[1] in text for _, text in lines[1:]):
        raise BaccaratError(
            f"row {lines[0][0]} could be a date or three cards; delete it, or part them with spaces"
        )


def numbers_columns(lines: list[Line]) -> bool:
    """Whether the first line is like 0,1,2,3, as pandas heads columns that have no names."""
    numbers = tokens_of(lines[0][1]) if len(lines) > 1 and lines[0][1] != lines[1][1] else []
    start = 1 if numbers[:1] == ["1"] and numbers[1:] else 0
    if not numbers or numbers != [str(start + at) for at in range(len(numbers))]:
        return False
    tokens = [token for _, text in lines[1:] for token in tokens_of(text)]
    cards = list(filter(None, map(card_named, tokens)))
    if len(cards) > 1 and all(card.suit for card in cards):
        note(f"row {lines[0][0]} is taken to number the columns")
        return True
    has_no_zeros = ANY_TEN not in cards and any(card.value == 0 for card in cards)
    if are_not_cards(numbers, tokens) or (start == 0 and (numbers[1:] or has_no_zeros)):
        raise BaccaratError(
            f"row {lines[0][0]} could be cards, or number the columns; delete it and any row "
            'numbers, or for cards say `count_column="none"`'
        )
    return False


def tokens_of(text: str) -> list[str]:
    return re.findall(r"""(?:[^\s,;|\[\](){}"']|(?<=\w)'(?=s\b))+""", re.sub(" of ", "_of_", text))


def are_not_cards(numbers: list[str], cards: list[str]) -> bool:
    """Whether the way that these cards are written rules out these numbers as more cards.

    Beside K nobody writes a queen as 12, nor an ace as 1 beside A, nor a bare 5 among suits.
    """
    numbered = list(map(card_named, numbers))
    named = [card for card in map(card_named, cards) if card]
    letters = {card.rank for text in cards if (card := card_named(text)) and text[:1].isalpha()}
    ranks = {card.rank for card in numbered if card}
    return bool(
        None in numbered
        or (len(named) > 1 and all(card.suit for card in named))
        or (ranks & {"J", "Q", "K"} and letters)
        or "A" in ranks & letters
    )


def unnumbered(lines: list[Line]) -> list[Line]:
    """Without the bare numbers that count the lines, if every line begins with one."""
    leading = [match for _, text in lines if (match := _LEADING.match(text))]
    rests = [match.string[match.end() :] for match in leading]
    tokens, firsts = list(map(tokens_of, rests)), [match[1] for match in leading]
    if len(leading) < len(lines) or not all(tokens) or firsts == [each[0] for each in tokens]:
        return lines  # a card to a line, or a rank to a line
    has_colons = all(":" in match[0] for match in leading)
    if has_colons and all(map(_are_counts, tokens)):
        return lines  # "5: 12" is twelve fives.
    from_one = list(map(int, firsts)) == list(range(1, len(lines) + 1)) and len(lines) > 1
    if not from_one and all(_TIME.match(text) for _, text in lines):
        raise BaccaratError(
            "each line could begin with a time, a count or the line's number; "
            "delete the times, write counts like 5=12, or number lines like 1)"
        )
    if has_colons or _number_lines(firsts, tokens):
        note("the number that begins each line is taken as the line's number, not as a card")
        return [(number, rest) for (number, _), rest in zip(lines, rests, strict=True)]
    return lines


def _number_lines(firsts: list[str], tokens: list[list[str]]) -> bool:
    """Whether the first numbers of some lines count them. `tokens` are what follows each."""
    steps = [int(after) - int(before) for before, after in pairwise(firsts)]
    counts_up = set(steps) == {1} and (int(firsts[0]) == 1 or len(firsts) > 2)
    cards = list(chain.from_iterable(tokens))
    is_unlike, in_step = are_not_cards(firsts, cards), steps.count(1)
    rises = counts_up or (in_step and min(steps) > 0 and max(map(len, tokens)) > 1)
    if (counts_up and len(firsts) > 4) or (rises and is_unlike):
        return True
    # The lines may be numbered with gaps, or by a shoe's number and then a hand's.
    has_hands = all(each[0] == str(hand) for hand, each in enumerate(tokens, 1))
    has_runs = in_step > max(2, len(steps) // 2) or (set(steps) == {0} and has_hands)
    if counts_up or has_runs or (steps and is_unlike and any(map(is_lettered, cards))):
        doubt = "the number that begins each line could be a card, a count or the line's number"
        raise counts_or_cards(f"{doubt}; number lines like 1)", "1")
    return False


def _are_counts(tokens: list[str]) -> bool:
    first, *others = tokens
    return is_number(first) and (not others or any(re.search("[=:]", each) for each in others))
