"""Reading a bet's condition into a term. Python's parser is used; nothing is ever executed."""

import ast
import re
import warnings
from collections import defaultdict
from functools import lru_cache
from typing import NoReturn, cast

from ..engine.places import ANYWHERE, Place
from ..errors import BaccaratError, note, quoted, suggestion
from ..game.cards import COLORS, DECK, Card, card_named, suit_named
from .facts import CardFact, card_fact, fact_of_card, longest_run, trait, trait_named
from .slips import outcomes, slip
from .terms import Answer, Expression, term
from .vocabulary import (
    CARD_WORDS,
    CARDS,
    COLOR,
    FOUR,
    HAND,
    NUMBER,
    ONE_CARD,
    RANK,
    SUIT,
    TEST,
    TEXT,
    USAGE,
    Typed,
    coup_words,
    groups,
    hand_words,
    rank_order,
    same_rank,
    straight,
)

MAX_LENGTH = 10_000
MAX_NESTING = 60

_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_FLUSH = "write a three-card flush as player.most(suit) == 3"
_OPENING = "write a pattern like opening.most(rank), or player.opening for a two-card total"
_HINTS = {
    RANK: 'a rank is one of "A", "2" ... "9", "T", "J", "Q", "K"',
    SUIT: 'a suit is one of "S", "H", "D", "C"',
    COLOR: 'a color is "red" or "black"',
}
_PUNCTUATION = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u2212", '"""\'\'-')


def parse_condition(text: str) -> Expression:
    return _read(text)[0]


def check_condition(text: str) -> Expression:
    """The same for a user's words, with a note on each comparison that is likely a slip."""
    for comparison, can_be in _read(text)[1].outcomes.items():
        # "cards[2].value >= 0" is a fair way to ask whether that card was dealt.
        if can_be == {False} or (can_be == {True} and ">=" not in comparison):
            note(slip(comparison, can_be))
    return parse_condition(text)


def format_needed(text: str) -> int:
    """The first format of bet files that had all of this condition's words."""
    return max(_read(text)[1].formats)


@lru_cache(maxsize=512)
def _read(text: str) -> tuple[Expression, "_Reader"]:
    if len(text) > MAX_LENGTH:
        raise BaccaratError(f"the condition is too long; the limit is {MAX_LENGTH:,} characters")
    source = " ".join(text.translate(_PUNCTUATION).split())
    if not source:
        raise BaccaratError('the condition is empty; write one like "banker.wins"')
    if "#" in source:
        raise BaccaratError("'#' cannot stand in a condition; put the comment outside the quotes")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(
                source.encode().lower().decode(), mode="eval"
            )  # ASCII only: nothing moves
    except (RecursionError, MemoryError):
        _too_deep()
    except SyntaxError as error:
        if "too many nested" in error.msg:
            _too_deep()
        raise _syntax_error(source, error.offset) from None
    except ValueError:
        raise _syntax_error(source, None) from None
    reader = _Reader(source)
    return reader.read(tree.body, TEST), reader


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


class _Reader:
    """Turns a syntax tree into terms, checking that every word and type makes sense."""

    def __init__(self, source: str) -> None:
        self.source, self.depth, self.formats = source, 0, {1}
        self.card: Card | None = None
        """Inside count(), each card of the deck in turn."""
        self.outcomes: dict[str, set[Expression]] = defaultdict(set)
        """What each comparison can come to."""

    def refuse(self, node: ast.expr, reason: str) -> NoReturn:
        raise BaccaratError(f"{quoted(self.words(node))} {reason}")

    def words(self, node: ast.expr) -> str:
        return self.source.encode()[node.col_offset : node.end_col_offset].decode()

    def read(self, node: ast.expr, kind: str) -> Expression:
        return self.convert(node, self.visit(node), kind)

    def place(self, node: ast.expr, kind: str) -> Place:
        found = self.visit(node)
        self.convert(node, found, kind)
        return found.place

    def convert(self, node: ast.expr, found: Typed, kind: str) -> Expression:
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

    def visit(self, node: ast.expr) -> Typed:
        self.depth += 1
        if self.depth > MAX_NESTING:
            _too_deep()
        found = self.meaning(node)
        self.depth -= 1
        return found

    def meaning(self, node: ast.expr) -> Typed:
        match node:
            case ast.Constant(str(text)):
                return Typed(TEXT, text)
            case ast.Constant(int(number)):
                return Typed(NUMBER, number)
            case ast.Name(word):
                return self.name(word)
            case ast.Attribute(owner, word):
                return self.attribute(owner, word)
            case ast.Subscript():
                return Typed(ONE_CARD, place=self.place_of_card(node))
            case ast.BoolOp(operator, parts):
                name = "and" if isinstance(operator, ast.And) else "or"
                return Typed(TEST, term(name, *(self.read(part, TEST) for part in parts)))
            case ast.UnaryOp(ast.Not(), operand):
                return Typed(TEST, term("not", self.read(operand, TEST)))
            case ast.UnaryOp(ast.USub(), operand):
                return Typed(NUMBER, term("negative", self.read(operand, NUMBER)))
            case ast.BinOp(_, ast.Add() | ast.Sub(), _):
                return Typed(NUMBER, self.sum(node))
            case ast.BinOp(left, ast.Mod(), right):
                modulus = self.read(right, NUMBER)
                if not isinstance(modulus, int) or modulus < 1:
                    self.refuse(right, "cannot follow %; use a fixed number from 1 up")
                return Typed(NUMBER, term("%", self.read(left, NUMBER), modulus))
            case ast.Compare(left, operators, rights):
                links = zip([left, *rights], operators, rights, strict=False)
                return Typed(TEST, term("and", *(self.compare(*link) for link in links)))
            case ast.Call(ast.Name(word), arguments, []):
                return Typed(NUMBER, self.call(node, word, arguments, ANYWHERE))
            case ast.Call(ast.Attribute(ast.Name() as hand, word), arguments, []):
                return Typed(NUMBER, self.call(node, word, arguments, self.some_cards(hand)))
        self.refuse(
            node, "is not part of a condition; use whole numbers, and, or, not, ==, <, in, +, -, %"
        )

    def some_cards(self, node: ast.expr) -> Place:
        """The hand, or the first four cards, that a pattern is to be sought in."""
        kind = FOUR if self.visit(node).kind == FOUR else HAND
        self.formats.add(3 if kind == FOUR else 2)
        return self.place(node, kind)

    def place_of_card(self, node: ast.Subscript) -> Place:
        side, turn = self.place(node.value, CARDS).side, self.read(node.slice, NUMBER)
        if not isinstance(turn, int) or turn not in (0, 1, 2):
            self.refuse(node, "is no card; a hand has cards[0], cards[1] and cards[2]")
        return Place(side, turn)

    def name(self, word: str) -> Typed:
        if self.card:
            if word != "card":
                raise BaccaratError(
                    f"{quoted(word)} cannot stand inside count(); test the word card there, "
                    f"as in {USAGE['count']}"
                )
            return Typed(ONE_CARD)
        words = coup_words()
        self.formats.add(2 if word == "straight" else 1)
        if word in words:
            return words[word]
        if word in COLORS.values() or card_named(word) or suit_named(word):
            advice = "put a rank, suit or color in quotes"
        elif word in hand_words(0):
            advice = f"did you mean 'player.{word}' or 'banker.{word}'?"
        elif word == "flush":
            advice = _FLUSH
        elif word in USAGE:
            advice = f"write it like {USAGE[word]}"
        else:
            advice = suggestion(word, words)
        raise BaccaratError(f"unknown word {quoted(word)}; {advice}")

    def attribute(self, owner: ast.expr, word: str) -> Typed:
        kind, _, place = self.visit(owner)
        if word == "straight" and kind in (HAND, FOUR):
            return straight(self.some_cards(owner))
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
        return Typed(CARD_WORDS[word], known)

    def sum(self, node: ast.expr) -> Expression:
        parts = []
        while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            part = self.read(node.right, NUMBER)
            parts.append(part if isinstance(node.op, ast.Add) else term("negative", part))
            node = node.left
        return term("+", self.read(node, NUMBER), *parts)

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
            self.formats.add(3)
            sides = rank_order(sides[0]), rank_order(sides[1])
        elif kind != NUMBER:
            self.refuse(left, f"is a {kind}, which has no order; use ==, != or in")
        comparison = term(sign, *sides)
        self.outcomes[f"{self.words(left)} {sign} {self.words(right)}"] |= outcomes(comparison)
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
        self.card = card
        answer, self.card = self.read(test, TEST), None
        return cast(Answer, answer)
