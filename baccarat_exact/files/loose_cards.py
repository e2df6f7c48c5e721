"""Cards written as loose text, where a number may be a card, a count or a line's number."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..errors import BaccaratError, note
from ..game.cards import card_named, suit_named
from ..game.mentions import Mentions
from .headings import is_lettered, role_of
from .rows import Row, is_comment, is_number, word

Line = tuple[int, str]
"""A row's number and its text."""

_MARKED = re.compile(r"(?i)(hand|coup|round|game) ?#?\d+\b[.:)]?|\d+(\)|\.(?!\d)\)?)")
"""A line's number that could be nothing else: `1)`, `1.` or `Hand 1:`."""

_TIME = re.compile(r"[012]?\d:[0-5]\d\b")
_DATE = re.compile(r"\d\d?([-/])\d\d?\1\d\d")
_LEADING = re.compile(r"[(\[]?(\d{1,9})(?:\.0)?[)\]]?(?:[\s,;|:\-\u2013]+|$)")


def card_texts(rows: Iterable[Row]) -> Iterator[Line]:
    """The text of each row, without the title, comments and marked line numbers."""
    started, titles = False, Mentions()
    for number, cells in rows:
        text = " ".join(cells).strip()
        if marked := _MARKED.match(text):
            text = text[marked.end() :]
        text = re.split(r"#(?![A-Z/0]+[!?]|N/A)", text)[0].strip()
        if text and not started and _is_title(text):
            titles.add(number)
        elif text:
            if not started:
                _note_titles(titles)
            started = True
            yield number, text
    if not started:
        _note_titles(titles)


def _note_titles(titles: Mentions) -> None:
    if titles:
        note(f"{titles.as_rows()} {'is' if titles.count == 1 else 'are'} taken as a title")


def _is_title(text: str) -> bool:
    tokens = re.findall(r"\w+", text)
    others = [token for token in tokens if not (card_named(token) or suit_named(token))]
    words = [token for token in others if token.upper().strip("BPT")]  # unlike a run of results
    has_prose = any(token.isalpha() and len(token) > 3 for token in words)
    return has_prose and 2 * len(others) >= len(tokens)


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
    found = [_LEADING.match(text) for _, text in lines]
    leading = [match for match in found if match]
    if not leading or len(leading) < len(lines):
        return lines
    numbers, rests = [int(match[1]) for match in leading], [m.string[m.end() :] for m in leading]
    tokens = [tokens_of(rest) for rest in rests]
    if not all(tokens) or all(m[1] == each[0] for m, each in zip(leading, tokens, strict=True)):
        return lines  # a card to a line, or a rank to a line
    has_colons = all(":" in match[0] for match in leading)
    if has_colons and all(is_number(each[0]) and _are_counts(each[1:]) for each in tokens):
        return lines  # "5: 12" is twelve fives.
    steps = [after - before for before, after in pairwise(numbers)]
    counts_up = set(steps) == {1} and (numbers[0] == 1 or len(numbers) > 2)
    is_numbered = counts_up and numbers[0] == 1
    if not is_numbered and all(_TIME.match(text) for _, text in lines):
        raise BaccaratError(
            "each line could begin with a time, a count or the line's number; "
            "delete the times, write counts like 5=12, or number lines like 1)"
        )
    cards = [token for each in tokens for token in each]
    is_unlike = are_not_cards([match[1] for match in leading], cards)
    in_step = sum(step == 1 for step in steps)
    rises = counts_up or (in_step and min(steps) > 0 and max(map(len, tokens)) > 1)
    if has_colons or (counts_up and len(numbers) > 4) or (rises and is_unlike):
        note("the number that begins each line is taken as the line's number, not as a card")
        return [(number, rest) for (number, _), rest in zip(lines, rests, strict=True)]
    # The lines may be numbered with gaps, or by a shoe's number and then a hand's.
    seconds, hands = [each[0] for each in tokens], [str(n + 1) for n in range(len(lines))]
    has_runs = in_step > max(2, len(steps) // 2) or (set(steps) == {0} and seconds == hands)
    if counts_up or has_runs or (steps and is_unlike and any(map(is_lettered, cards))):
        raise BaccaratError(
            "the number that begins each line could be a card, a count or the line's number; "
            'for cards say `count_column="none"`, for counts `count_column="1"`, '
            "and number lines like 1)"
        )
    return lines


def _are_counts(tokens: list[str]) -> bool:
    return not tokens or any(re.search("[=:]", token) for token in tokens)
