"""This module compares drawing with standing, in each cell of Banker's drawing table."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from ..bets.conditions import parse_quantity
from ..bets.distribution import distribution
from ..bets.questions import LEFT_OUT, only_when
from ..bets.terms import term
from ..game.cards import VALUES
from ..game.rules import DRAWING_TOTALS, Rules
from ..game.shoe import Shoe


@dataclass(frozen=True, kw_only=True)
class Position:
    """This is one cell of Banker's drawing table: his two-card total and Player's third card.

    It records P(Banker wins) - P(Player wins) in that situation, both when Banker draws and when he
    stands.
    """

    banker_total: int
    player_third: int | None
    """This is the value of Player's third card, or None if Player stood."""
    rule: str
    """This is what Banker must do: "draw" or "stand"."""
    departs: bool
    """This is true if Player must do the opposite on the same total."""
    reached: Fraction
    """This is the chance that a coup has this total and third card, and no natural."""
    if_draws: Fraction | None
    """This is P(Banker wins) - P(Player wins) if he draws, or None if this cannot occur."""
    if_stands: Fraction | None
    """This is P(Banker wins) - P(Player wins) if he stands, or None if this cannot occur."""

    @property
    def gain(self) -> Fraction:
        """This is how much Banker's rule for this situation adds to his advantage over Player.

        The advantage is P(Banker wins) - P(Player wins). The baseline is a Banker who follows
        Player's drawing rule, so the gain is 0 wherever the two rules agree.
        """
        if not self.departs or self.if_draws is None or self.if_stands is None:
            return Fraction(0)
        by_drawing = self.reached * (self.if_draws - self.if_stands)
        return by_drawing if self.rule == "draw" else -by_drawing

    @property
    def best(self) -> str | None:
        """This is the better play for Banker: "draw", "stand" or "either".

        It is None if this situation cannot occur.
        """
        if self.if_draws is None or self.if_stands is None:
            return None
        if self.if_draws == self.if_stands:
            return "either"
        return "draw" if self.if_draws > self.if_stands else "stand"


def drawing_on(totals: frozenset[int], rules: Rules) -> Rules:
    """Return a copy of `rules` in which Banker draws on `totals`, regardless of Player's cards."""
    against = tuple(frozenset(VALUES if total in totals else ()) for total in DRAWING_TOTALS)
    return replace(rules, banker_draws_on=totals, banker_draws_against=against)


def positions(shoe: Shoe, rules: Rules) -> list[Position]:
    """Compare drawing with standing, in every situation in which Banker might draw.

    The result has a `Position` for each combination of Banker's two-card total (0 to 7) and the
    value of Player's third card (None if Player stood).
    """
    # Let Banker always draw. His opening total then shows how standing would have ended too.
    words = "banker.opening", "player.cards[2].value", "player.total", "banker.total"
    question = term("each", *(parse_quantity(each).expression for each in words))
    question = only_when("not (player.natural or banker.natural)", question)
    found = distribution(question, shoe, drawing_on(frozenset(DRAWING_TOTALS), rules))

    reached, if_draws, if_stands = (Counter[tuple[int, int | None]]() for _ in range(3))
    for answer in found.keys() - {LEFT_OUT}:
        (opening, third, player, banker), deals = answer, found[answer]
        reached[opening, third] += deals
        if_draws[opening, third] += deals * _sign(banker - player)
        if_stands[opening, third] += deals * _sign(opening - player)

    def position(total: int, third: int | None) -> Position:
        deals, draws = reached[total, third], rules.banker_draws(total, third)
        return Position(
            banker_total=total,
            player_third=third,
            rule="draw" if draws else "stand",
            departs=draws != rules.player_draws(total),
            reached=Fraction(deals, found.total()),
            if_draws=Fraction(if_draws[total, third], deals) if deals else None,
            if_stands=Fraction(if_stands[total, third], deals) if deals else None,
        )

    return [position(total, third) for total, third in product(DRAWING_TOTALS, [*VALUES, None])]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
