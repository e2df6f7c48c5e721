"""This module defines the words that bet conditions use, such as `tie` and `player.total`."""

from functools import cache
from typing import NamedTuple

from ..engine.places import ANYWHERE, FIRST_FOUR, Place
from ..errors import BaccaratError, quoted, suggestion
from ..game.cards import BY_RANK, RANKS
from ..game.rules import NATURAL, SIDE_NAMES
from .facts import (
    SIZE,
    TOTAL,
    CardFact,
    card_fact,
    fact_of_card,
    group_sizes,
    longest_run,
    trait_named,
)
from .terms import Expression, term

NUMBER, TEST, RANK, SUIT, COLOR, TEXT = "number", "test", "rank", "suit", "color", "text"
HAND, CARDS, ONE_CARD, FOUR = "hand", "list of cards", "card", "set of four cards"

CARD_WORDS = {"value": NUMBER, "rank": RANK, "suit": SUIT, "color": COLOR}
USAGE = {
    "count": 'count(card.color == "red")',
    "most": "most(rank)",
    "sets": "sets(rank, 2)",
}
MEANINGS = {
    "size": "a hand's number of cards",
    "opening": "the total of a hand's first two cards or, with no hand, the first four cards",
    "margin": "the gap between the final totals",
    "pair": "whether a hand's first two cards share a rank",
    "suited": "whether a hand's first two cards share a suit",
    "count": "how many cards pass a test",
    "most": "the size of the largest group of cards that are alike",
    "sets": "how many groups of alike cards have at least that size",
    "straight": "the length of the longest run of ranks; the ace is high or low, not both",
}
"""A report gives these definitions for the less obvious words in a bet's conditions."""
RANGES = {
    "value": "values run from 0 to 9, and tens and faces are 0",
    "total": "a total runs from 0 to 9",
    "size": "a hand has 2 or 3 cards",
    ".rank": "ranks run from the ace up to the king",
}
"""Each hint is shown when a comparison that has its word is always true or always false."""


class Parsed(NamedTuple):
    """This is a parsed part of a bet's condition, with its type, such as "number" or "hand"."""

    kind: str
    expression: Expression = None
    place: Place = ANYWHERE
    """For a hand or a card, this says which one it is."""


def coup_words() -> dict[str, Parsed]:
    """Return the meaning of each word that can stand alone in a bet's condition, such as `tie`."""
    return {
        **{name: Parsed(HAND, place=Place(side)) for side, name in enumerate(SIDE_NAMES)},
        "opening": Parsed(FOUR, place=FIRST_FOUR),
        "tie": Parsed(TEST, term("==", *TOTAL)),
        "margin": Parsed(NUMBER, term("abs", term("+", TOTAL[0], term("negative", TOTAL[1])))),
        "straight": straight(ANYWHERE),
        "true": Parsed(TEST, True),
        "false": Parsed(TEST, False),
    }


@cache
def hand_words(side: int) -> dict[str, Parsed]:
    """Return the meaning of each word that can follow `player.` or `banker.` in a condition."""

    def card(turn: int, word: str) -> CardFact:
        return fact_of_card(Place(side, turn), word)

    total, size = TOTAL[side], SIZE[side]
    third_card = term("negative", term("or zero", card(2, "value")))
    return {
        "total": Parsed(NUMBER, total),
        "opening": Parsed(NUMBER, term("%", term("+", total, third_card), 10)),
        "size": Parsed(NUMBER, size),
        "natural": Parsed(TEST, term("and", term("==", size, 2), term(">=", total, NATURAL))),
        "wins": Parsed(TEST, term(">", total, TOTAL[1 - side])),
        "pair": Parsed(TEST, same_rank(card(0, "rank"), card(1, "rank"))[0]),
        "suited": Parsed(TEST, term("==", card(0, "suit"), card(1, "suit"))),
        "straight": straight(Place(side)),
        "cards": Parsed(CARDS, place=Place(side)),
    }


def straight(place: Place) -> Parsed:
    return Parsed(NUMBER, card_fact(place, trait_named("rank"), longest_run))


def same_rank(left: Expression, right: Expression) -> tuple[Expression, Expression]:
    """Return expressions for `left == right` and `left != right`, where both sides are ranks.

    Both are false if either card was not dealt.
    """
    # Ranks are compared only for two ten-valued cards. Far more coups then merge, and a bet that
    # names only the ranks ace to nine needs no ranks in the shoe.
    value_of = {card.rank: card.value for card in BY_RANK}
    values = [
        fact_of_card(rank.place, "value") if isinstance(rank, CardFact) else value_of[str(rank)]
        for rank in (left, right)
    ]
    tens = term("and", *(term("==", value, 0) for value in values))
    return (
        term("and", term("==", *values), term("or", term("not", tens), term("==", left, right))),
        term("or", term("!=", *values), term("and", tens, term("!=", left, right))),
    )


def rank_order(rank: Expression) -> Expression:
    """Return an expression for a rank as a number, from 0 for the ace to 12 for the king."""
    if isinstance(rank, CardFact):
        return fact_of_card(rank.place, "order")
    return RANKS.index(str(rank))


def groups(place: Place, word: str) -> Expression:
    """Return an expression for the sizes of the groups of matching cards in `place`.

    `word` is the property to match: "value", "rank", "suit" or "color". Grouped by rank, the cards
    K K 5 give (1, 2).
    """
    if word not in CARD_WORDS:
        raise BaccaratError(f"a card has no {quoted(word)}; {suggestion(word, CARD_WORDS)}")
    return card_fact(place, trait_named(word), group_sizes)
