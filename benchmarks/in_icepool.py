"""The eight-deck outcomes in icepool, a general dice and cards library, for comparison."""

from fractions import Fraction

import icepool

from baccarat_exact import Rules

RULES = Rules()


def outcomes(decks=8):
    """Deal the two opening hands with icepool, then the third cards from what is left."""
    counts = {0: 16 * decks} | dict.fromkeys(range(1, 10), 4 * decks)

    def drawn(*gone):
        return icepool.Die({value: count - gone.count(value) for value, count in counts.items()})

    def result(player, banker):
        return "banker" if banker > player else "player" if player > banker else "tie"

    def banker_plays(player, banker, third, gone):
        if not RULES.banker_draws(banker, third):
            return result(player, banker)
        return drawn(*gone).map(lambda card: result(player, (banker + card) % 10))

    def play(player_cards, banker_cards):
        player, banker = sum(player_cards) % 10, sum(banker_cards) % 10
        gone = (*player_cards, *banker_cards)
        if max(player, banker) >= 8:
            return result(player, banker)
        if not RULES.player_draws(player):
            return banker_plays(player, banker, None, gone)
        return drawn(*gone).map(
            lambda card: banker_plays((player + card) % 10, banker, card, (*gone, card))
        )

    @icepool.multiset_function
    def openings(hands):
        return hands[0].expand(), hands[1].expand()

    die = openings(icepool.Deck(counts).deal((2, 2))).map(play, star=True)
    return {name: Fraction(ways, die.denominator()) for name, ways in die.items()}
