"""This module parses bet conditions, such as "banker.wins and margin == 1".

A condition uses Python syntax, but is never executed as Python code.
"""

import ast
import re
import warnings
from collections import defaultdict
from functools import lru_cache
from typing import NoReturn, cast

from ..engine.places import ANYWHERE, Place
from ..errors import BaccaratError, note, quoted, suggestion
from ..game.cards import COLORS, DECK, Card, card_named, suit_named
from .facts import (
    CardFact,
    card_fact,
    fact_of_card,
    longest_run,
    possible_values,
    trait,
    trait_named,
)
from .terms import Answer, Expression, term
from .vocabulary import (
    CARD_WORDS,
    CARDS,
    COLOR,
    FOUR,
    HAND,
    NUMBER,
    ONE_CARD,
    RANGES,
    RANK,
    SUIT,
    TEST,
    TEXT,
    USAGE,
    Parsed,
    coup_words,
    groups,
    hand_words,
    rank_order,
    same_rank,
    straight,
)

MAX_LENGTH = 10_000
MAX_NESTING = 60
MAX_CASES = 500
"""A comparison with more cases than this is not checked for being always true or always false."""

_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_FLUSH = "write a three-card flush as player.most(suit) == 3"
_OPENING = "write a pattern like opening.most(rank), or player.opening for a two-card total"
_HINTS = {
    RANK: 'a rank is one of "A", "2" ... "9", "T", "J", "Q", "K"',
    SUIT: 'a suit is one of "S", "H", "D", "C"',
    COLOR: 'a color is "red" or "black"',
}
_VALUE_OVER_9 = re.compile(r"(?i)\.value (\S+ \d\d+|> 9)$|^\d\d+ \S+ \S+\.value$")
"""This matches a comparison that seems to take a ten's value to be 10, or a king's 13."""
_PUNCTUATION = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u2212", '"""\'\'-')


def parse_condition(text: str) -> Expression:
    """Parse a condition, such as "banker.wins and margin == 1"."""
    parser = _parsed(text)
    return parser.convert(parser.root, parser.result, TEST)


def check_condition(text: str, is_stored: bool = True) -> Expression:
    """Parse a bet condition, and warn of each comparison that is always true or always false.

    Comparing a card's value with 10 or more is probably a mistake, because tens have the value 0.
    Such a comparison raises an error if `is_stored` is false. If `is_stored` is true, the condition
    belongs to a saved bet, which must always load, so the comparison only causes a warning.
    """
    condition = parse_condition(text)
    _parsed(text).report_fixed_comparisons(is_stored)
    return condition


def parse_quantity(text: str) -> Parsed:
    """Parse an expression that describes a coup, such as "margin" or "player.pair".

    Unlike a bet's condition, the expression may evaluate to a number, rank, suit or color.
    """
    parser = _parsed(text)
    if parser.result.kind not in (TEST, *_HINTS):
        parser.convert(parser.root, parser.result, NUMBER)
    parser.report_fixed_comparisons(is_stored=False)
    return parser.result


def split_quantities(text: str) -> list[str]:
    """Split a list such as "margin, sets(rank, 2)" at the commas that are outside brackets."""
    source, root = _syntax_tree(text)
    return [_text_of(node, source) for node in getattr(root, "elts", [root])]


def check_tens(text: str, tens: str | None) -> None:
    """Raise an error if the condition `text` uses the rank "T" and `tens` is "value".

    With `tens="value"`, T in a list of cards means any ten-valued card. In a condition, T always
    means a ten and never a jack, queen or king, so the two meanings would conflict.
    """
    if tens == "value" and any(_parsed(each).names_ten for each in split_quantities(text)):
        raise BaccaratError(
            '`tens="value"` does not apply in a condition, where "T" is always the rank; write '
            ".value == 0 for any ten-valued card, or leave out `tens` for the rank"
        )


def _syntax_tree(text: str) -> tuple[str, ast.expr]:
    """Parse a condition as Python, and return (the normalized text, its syntax tree).

    Normalizing collapses whitespace, and replaces curly quotes and minus signs with ASCII.
    """
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"the condition is too long; the limit is {MAX_LENGTH:,} characters")
    source = " ".join(text.translate(_PUNCTUATION).split())
    if not source:
        raise BaccaratError('the condition is empty; write one like "banker.wins"')
    if "#" in source:
        raise BaccaratError("'#' cannot stand in a condition; put the comment outside the quotes")
    try:
        with warnings.catch_warnings(action="ignore"):
            # Only ASCII letters are lowered, so that positions in the text stay the same.
            return source, ast.parse(source.encode().lower().decode(), mode="eval").body
    except (RecursionError, MemoryError):
        _too_deep()
    except SyntaxError as error:
        if "too many nested" in error.msg:
            _too_deep()
        raise _syntax_error(source, error.offset) from None
    except ValueError:
        raise _syntax_error(source, None) from None


def _text_of(node: ast.expr, source: str) -> str:
    return source.encode()[node.col_offset : node.end_col_offset].decode()


def _too_deep() -> NoReturn:
    raise BaccaratError(f"the condition nests too deeply; the limit is {MAX_NESTING} levels")


def _syntax_error(source: str, offset: int | None) -> BaccaratError:
    rest = source[offset - 1 :].split() if offset else []
    word = rest[0] if rest else source.split()[-1]
    fixes = {"=": "==", "=>": ">=", "=<": "<=", "<>": "!=", "&&": "and", "&": "and", "|": "or"}
    fixes |= {"||": "or", "!": "not"}
    fix = next((fixes[sign] for sign in (word[:2], word[:1]) if sign in fixes), None)
    if spaced := re.search(r"(?i)\b(player|banker) (\w+)", source):
        fix = fix or (f"{spaced[1]}.{spaced[2]}" if spaced[2].lower() in hand_words(0) else None)
    advice = f"did you mean {fix!r}?" if fix else "check its operators, brackets and quotes"
    return BaccaratError(f"cannot read the condition at {quoted(word)}; {advice}")


class _Parser:
    """This parses one bet condition into an expression, checking its words and their types."""

    def __init__(self, text: str) -> None:
        self.source, self.root = _syntax_tree(text)
        self.depth, self.names_ten = 0, False
        self.card: Card | None = None
        """Inside count(), this is set to each card of the deck in turn."""
        self.outcomes: dict[str, set[Expression]] = defaultdict(set)
        """This maps the text of each comparison to its possible results: True, False or both."""
        self.result = self.visit(self.root)

    def report_fixed_comparisons(self, is_stored: bool) -> None:
        """Warn of each comparison in the condition that is always true or always false.

        Unless `is_stored` is true, comparing a card's value with 10 or more raises an error
        instead.
        """
        for comparison, outcomes in self.outcomes.items():
            # "cards[2].value >= 0" is a fair way to ask whether that card was dealt.
            if len(outcomes) != 1 or (True in outcomes and ">=" in comparison):
                continue
            verdict = "always holds" if True in outcomes else "can never hold"
            hints = (hint for word, hint in RANGES.items() if word in comparison.lower())
            message = f"the comparison {comparison} {verdict}; {next(hints, 'check its numbers')}"
            if _VALUE_OVER_9.search(comparison) and not is_stored:
                raise BaccaratError(message)
            note(message)

    def refuse(self, node: ast.expr, reason: str) -> NoReturn:
        raise BaccaratError(f"{quoted(self.words(node))} {reason}")

    def words(self, node: ast.expr) -> str:
        return _text_of(node, self.source)

    def parse(self, node: ast.expr, kind: str) -> Expression:
        return self.convert(node, self.visit(node), kind)

    def place(self, node: ast.expr, kind: str) -> Place:
        found = self.visit(node)
        self.convert(node, found, kind)
        return found.place

    def convert(self, node: ast.expr, found: Parsed, kind: str) -> Expression:
        """Return the expression in `found`, the result of parsing `node`, as the type `kind`.

        A literal such as "K" is converted to a rank, suit or color. Any other mismatch of types
        raises an error.
        """
        if found.kind == kind:
            return found.expression
        if kind in _HINTS and isinstance(node, ast.Constant):
            word = str(node.value)
            card = card_named(word)
            meanings = {
                RANK: card.rank if card and not card.suit else None,
                SUIT: suit_named(word),
                COLOR: word if word in COLORS.values() else None,
            }
            self.names_ten |= meanings[kind] == "T"
            return meanings[kind] or self.refuse(node, f"is not a {kind}; {_HINTS[kind]}")
        advice = {
            HAND: "add a word such as .total or .wins",
            FOUR: _OPENING,
            CARDS: "pick one, as in cards[0].value",
            ONE_CARD: "add .value, .rank, .suit or .color",
            TEXT: 'compare it with a rank, suit or color, as in .suit in ["H", "D"]',
        }.get(found.kind, "compare it with something" if kind == TEST else "use like with like")
        if isinstance(found.expression, CardFact) and found.expression.measure is longest_run:
            advice = "it is the length of a run, so three in a row is player.straight == 3"
        self.refuse(node, f"is a {found.kind} where a {kind} is needed; {advice}")

    def visit(self, node: ast.expr) -> Parsed:
        self.depth += 1
        if self.depth > MAX_NESTING:
            _too_deep()
        found = self.parse_node(node)
        self.depth -= 1
        return found

    def parse_node(self, node: ast.expr) -> Parsed:
        match node:
            case ast.Constant(str(text)):
                return Parsed(TEXT, text)
            case ast.Constant(int(number)):
                return Parsed(NUMBER, number)
            case ast.Name(word):
                return self.name(word)
            case ast.Attribute(owner, word):
                return self.attribute(owner, word)
            case ast.Subscript():
                return Parsed(ONE_CARD, place=self.place_of_card(node))
            case ast.BoolOp(operator, parts):
                name = "and" if isinstance(operator, ast.And) else "or"
                return Parsed(TEST, term(name, *(self.parse(part, TEST) for part in parts)))
            case ast.UnaryOp(ast.Not(), operand):
                return Parsed(TEST, term("not", self.parse(operand, TEST)))
            case ast.UnaryOp(ast.USub(), operand):
                return Parsed(NUMBER, term("negative", self.parse(operand, NUMBER)))
            case ast.BinOp(_, ast.Add() | ast.Sub(), _):
                return Parsed(NUMBER, self.sum(node))
            case ast.BinOp(left, ast.Mod(), right):
                modulus = self.parse(right, NUMBER)
                if not isinstance(modulus, int) or modulus < 1:
                    self.refuse(right, "cannot follow %; use a fixed number from 1 up")
                return Parsed(NUMBER, term("%", self.parse(left, NUMBER), modulus))
            case ast.Compare(left, operators, rights):
                links = zip([left, *rights], operators, rights, strict=False)
                return Parsed(TEST, term("and", *(self.compare(*link) for link in links)))
            case ast.Call(ast.Name(word), arguments, []):
                return Parsed(NUMBER, self.call(node, word, arguments, ANYWHERE))
            case ast.Call(ast.Attribute(ast.Name() as hand, word), arguments, []):
                return Parsed(NUMBER, self.call(node, word, arguments, self.pattern_place(hand)))
        self.refuse(
            node, "is not part of a condition; use whole numbers, and, or, not, ==, <, in, +, -, %"
        )

    def pattern_place(self, node: ast.expr) -> Place:
        """Return the card positions that `node` names, such as `player` in `player.most(suit)`."""
        kind = FOUR if self.visit(node).kind == FOUR else HAND
        return self.place(node, kind)

    def place_of_card(self, node: ast.Subscript) -> Place:
        side, turn = self.place(node.value, CARDS).side, self.parse(node.slice, NUMBER)
        if not isinstance(turn, int) or turn not in (0, 1, 2):
            self.refuse(node, "is no card; a hand has cards[0], cards[1] and cards[2]")
        return Place(side, turn)

    def name(self, word: str) -> Parsed:
        if self.card:
            if word != "card":
                raise BaccaratError(
                    f"{quoted(word)} cannot stand inside count(); test the word card there, "
                    f"as in {USAGE['count']}"
                )
            return Parsed(ONE_CARD)
        words = coup_words()
        if word in words:
            return words[word]
        if word in COLORS.values() or card_named(word) or suit_named(word):
            advice = """put a rank, suit or color in quotes, as in 'player.cards[0].rank == "K"'"""
        elif word in hand_words(0):
            advice = f"did you mean 'player.{word}' or 'banker.{word}'?"
        elif word == "flush":
            advice = _FLUSH
        elif word in USAGE:
            advice = f"write it like {USAGE[word]}"
        else:
            advice = suggestion(word, words)
        raise BaccaratError(f"unknown word {quoted(word)}; {advice}")

    def attribute(self, owner: ast.expr, word: str) -> Parsed:
        kind, _, place = self.visit(owner)
        if word == "straight" and kind in (HAND, FOUR):
            return straight(self.pattern_place(owner))
        if kind not in (HAND, ONE_CARD):
            advice = _OPENING if kind == FOUR else "use a hand or a card"
            self.refuse(owner, f"is a {kind}, which has no {quoted(word)}; {advice}")
        words = hand_words(place.side) if kind == HAND else CARD_WORDS
        if kind == HAND and word in USAGE:
            raise BaccaratError(f"{word} needs arguments; write it like player.{USAGE[word]}")
        if word not in words:
            advice = _FLUSH if word == "flush" else suggestion(word, words)
            raise BaccaratError(f"a {kind} has no {quoted(word)}; {advice}")
        if kind == HAND:
            return hand_words(place.side)[word]
        known = trait_named(word).of[self.card] if self.card else fact_of_card(place, word)
        return Parsed(CARD_WORDS[word], known)

    def sum(self, node: ast.expr) -> Expression:
        parts = []
        while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            part = self.parse(node.right, NUMBER)
            parts.append(part if isinstance(node.op, ast.Add) else term("negative", part))
            node = node.left
        return term("+", self.parse(node, NUMBER), *parts)

    def compare(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Expression:
        if isinstance(operator, ast.In | ast.NotIn):
            if not isinstance(right, ast.List | ast.Tuple | ast.Set) or not right.elts:
                self.refuse(right, "cannot follow 'in'; use a list such as [6, 7]")
            join, test = ("or", ast.Eq()) if isinstance(operator, ast.In) else ("and", ast.NotEq())
            return term(join, *(self.compare(left, test, choice) for choice in right.elts))
        if type(operator) not in _SIGNS:
            self.refuse(left, "is compared with 'is'; did you mean '=='?")
        sign = _SIGNS[type(operator)]
        first, second = self.visit(left), self.visit(right)
        kind = second.kind if isinstance(left, ast.Constant) else first.kind
        if kind not in (NUMBER, TEST, *_HINTS):
            kind = NUMBER
        sides = self.convert(left, first, kind), self.convert(right, second, kind)
        if sign in ("==", "!=") and kind != NUMBER:
            return same_rank(*sides)[sign == "!="] if kind == RANK else term(sign, *sides)
        if kind == RANK:
            sides = rank_order(sides[0]), rank_order(sides[1])
        elif kind != NUMBER:
            self.refuse(left, f"is a {kind}, which has no order; use ==, != or in")
        comparison = term(sign, *sides)
        outcomes = possible_values(comparison, MAX_CASES) or {True, False}
        self.outcomes[f"{self.words(left)} {sign} {self.words(right)}"] |= outcomes
        return comparison

    def call(
        self, node: ast.expr, word: str, arguments: list[ast.expr], place: Place
    ) -> Expression:
        if word not in USAGE:
            raise BaccaratError(f"unknown function {quoted(word)}; {suggestion(word, USAGE)}")
        if self.card:
            self.refuse(node, "cannot stand inside count(); use the functions side by side")
        match word, arguments:
            case "count", [test]:
                return card_fact(place, trait(tuple(self.passes(card, test) for card in DECK)), sum)
            case "most", [ast.Name(shared)]:
                return term("most", groups(place, shared))
            case "sets", [ast.Name(shared), ast.Constant(int(size))] if size >= 1:
                return term("sets", groups(place, shared), size)
        usage = f"{USAGE[word]}, or player.{USAGE[word]} for one hand"
        self.refuse(node, f"has the wrong arguments; write it like {usage}")

    def passes(self, card: Card, test: ast.expr) -> Answer:
        """Return whether a card meets the test in a call like `count(card.color == "red")`."""
        self.card = card
        answer, self.card = self.parse(test, TEST), None
        return cast(Answer, answer)


_parsed = lru_cache(maxsize=512)(_Parser)
