"""This module explains why Banker wins more often than Player.

If Banker drew as Player does, the two hands would win equally often. So Banker's lead is the sum of
what he gains in each situation where his drawing rule differs from Player's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..bets.distribution import distribution
from ..bets.facts import fact_of_card
from ..bets.tables import COMBINATIONS, PROBABILITY, assumptions
from ..bets.terms import term
from ..engine.places import Place
from ..errors import BaccaratError, located, one_of
from ..game.cards import BY_VALUE, format_cards
from ..game.play import total, winner
from ..game.rules import NO_CARDS, PUNTO_BANCO, SIDES, Hands, Rules, printed_cards
from ..game.shoe import EIGHT_DECKS, Shoe
from ..inputs import Decks, RulesLike, ShoeLike, as_shoe_and_rules
from ..output.model import DEFAULT_LAYOUT, Block, Column, Document, Kind, Layout, Table, percent
from ..output.result import Result
from ..quantities import rounded
from .grouping import REACHED
from .outcomes import outcomes
from .positions import Position, drawing_on, positions

TABLES = {
    "lead": "Where the gap between Banker and Player comes from",
    "choices": "Banker's choices",
    "deals": "Every distinct coup",
}
MAX_COUPS = 2_000

POSITION = [
    Column("banker_total", "Banker's\ntotal", Kind.INTEGER),
    Column("player_third", "Player's\nthird card", Kind.INTEGER),
    Column("rule", "Rule"),
    REACHED,
]
CHOICES = [
    percent("if_draws", "Lead if\nhe draws"),
    percent("if_stands", "Lead if\nhe stands"),
    Column("best", "Best"),
]


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation(Result):
    """This shows how much each of Banker's drawing rules adds to his advantage over Player."""

    lead: Fraction
    """This is Banker's chance to win minus Player's: `head_start` plus each position's `gain`."""
    head_start: Fraction
    """This is `lead` if Banker drew as Player does. It is 0 unless the rules fix a first card."""
    positions: list[Position]
    shoe: Shoe
    rules: Rules

    def deals(self) -> dict[Hands, int]:
        """Map each possible (Player's cards, Banker's cards) to its number of deals.

        Cards of the same value are treated as identical. Raise an error if the shoe has too many
        distinct coups to list.
        """
        for size in (2, 3):  # There are fewer openings than coups, so they show a large shoe soon.
            cards = [fact_of_card(Place(s, turn), "value") for s in SIDES for turn in range(size)]
            found = distribution(term("each", *cards), self.shoe, self.rules)
            if len(found) > MAX_COUPS:
                raise BaccaratError(
                    f"this shoe has more than {MAX_COUPS:,} distinct coups, too many to list; "
                    'try a smaller one, such as `counts="T=3,5=3"`'
                )
        return dict(sorted((_hands(values), deals) for values, deals in found.items()))

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        with located("`show`"):
            show = one_of(layout.show or "lead", TABLES, "table")
        lay_out = {"lead": self._lead, "choices": self._choices, "deals": self._deals}[show]
        table, view = lay_out()
        return Document(TABLES[show], self.shoe, assumptions(self.rules), [table], view)

    def _lead(self) -> tuple[Table, list[Block]]:
        departures = [each for each in self.positions if each.departs]
        table, view = _tables("lead", departures, [percent("gain", "Gain")])
        printed = []
        if printed_cards(self.rules) != NO_CARDS:
            printed.append([None, None, "printed card", None, self.head_start])
        table = table._replace(rows=[*table.rows, *printed])
        view = view._replace(rows=[*view.rows, *printed, ["Total", None, None, None, self.lead]])
        if not departures:
            return table, [f"{self._who_leads()} Banker does draw just as Player does.", view]
        method = (
            f"Banker's rule departs from Player's in {len(departures)} of the 88 positions. Each "
            "gain is what one departure adds to Banker's chance of winning less Player's."
        )
        method += _note_on_unreached(departures)
        return table, [self._who_leads(), method, view, self._best_and_worst_rules()]

    def _who_leads(self) -> str:
        banker, player = _chances_to_win(self.shoe, self.rules)
        leader = "Banker" if self.lead > 0 else "Player"
        verdict = f"{leader} leads by {_percent(abs(self.lead))}" if self.lead else "neither leads"
        text = f"Banker wins {_percent(banker)} of coups and Player {_percent(player)}, "
        text += f"so {verdict}. If Banker drew as Player does, "
        as_player = drawing_on(self.rules.player_draws_on, self.rules)
        banker, player = _chances_to_win(self.shoe, as_player)
        if banker == player:
            return text + f"each hand would win {_percent(banker)}."
        return text + (
            f"he would win {_percent(banker)} and Player {_percent(player)}, "
            "because a printed card makes the hands differ from the start."
        )

    def _best_and_worst_rules(self) -> str:
        best = max(self.positions, key=lambda each: each.gain)
        text = "No departure gains anything."
        if best.gain > 0:
            is_part = best.gain <= self.lead
            share = f", or {_percent(best.gain / self.lead, 1)} of the lead" if is_part else ""
            text = f"No rule gains more than {_in_words(best)}: {_percent(best.gain)}{share}."
        losses = [each for each in self.positions if each.gain < 0]
        if not losses:
            return text
        worst = _in_words(min(losses, key=lambda each: each.gain))
        if len(losses) == 1:
            return f"{text} The only loss comes from {worst}."
        return f"{text} There are {len(losses)} losses, and none is larger than that from {worst}."

    def _choices(self) -> tuple[Table, list[Block]]:
        table, view = _tables("choices", self.positions, CHOICES)
        reached = [each for each in self.positions if each.reached]
        mistakes = [each for each in reached if each.best not in (each.rule, "either")]
        marked = [
            [*row, f"{best} *" if each in mistakes else best]
            for each, (*row, best) in zip(reached, view.rows, strict=True)
        ]
        verdict = "No other play would give Banker a larger lead in any position."
        if mistakes:
            listed = "; ".join(map(_in_words, mistakes))
            verdict = f"A star marks each rule that is not his best play for the lead: {listed}."
        method = "A lead is Banker's chance of winning less Player's, once the position is reached."
        method += _note_on_unreached(self.positions)
        return table, [method, verdict, view._replace(rows=marked)]

    def _deals(self) -> tuple[Table, list[Block]]:
        found = self.deals()
        every = sum(found.values())
        columns = [Column(name, name.title()) for name in ("player", "banker", "winner")]
        rows = [
            [*map(format_cards, hands), winner(*map(total, hands)), deals, Fraction(deals, every)]
            for hands, deals in found.items()
        ]
        table = Table("deals", [*columns, COMBINATIONS, PROBABILITY], rows)
        wins = outcomes(self.shoe, rules=self.rules)
        banker, player, tie = (each.combinations for each in wins.values())
        summary = (
            f"Of these {every:,} deals, Banker wins {banker:,}, Player wins {player:,} and {tie:,} "
            "are ties. Each hand's cards are in the order dealt, and 0 is any ten-valued card."
        )
        return table, [table, summary]


def explain(
    shoe: ShoeLike = EIGHT_DECKS, *, decks: Decks = None, rules: RulesLike = PUNTO_BANCO
) -> Explanation:
    """Find how much more often Banker wins than Player, and which drawing rules cause the gap.

    `shoe` or `decks` gives the shoe, and `rules` gives the drawing rules. Printing the result shows
    the contribution of each rule. Calling `rows("choices")` on the result compares drawing with
    standing, and `rows("deals")` lists every coup of a small shoe.

    >>> found = explain(decks=8)
    >>> found.lead
    Fraction(241149546272, 19524993263685)
    >>> best = max(found.positions, key=lambda position: position.gain)
    >>> best.rule, best.banker_total, best.player_third
    ('stand', 5, 0)
    """
    shoe, rules = as_shoe_and_rules(shoe, decks, rules)
    banker, player = _chances_to_win(shoe, rules)
    found = positions(shoe, rules)
    return Explanation(
        lead=banker - player,
        head_start=banker - player - sum(each.gain for each in found),
        positions=found,
        shoe=shoe,
        rules=rules,
    )


def _chances_to_win(shoe: Shoe, rules: Rules) -> tuple[Fraction, Fraction]:
    found = outcomes(shoe, rules=rules)
    return found["banker"].probability, found["player"].probability


def _hands(values: Sequence[int | None]) -> Hands:
    """Convert six card values to the pair (Player's cards, Banker's cards).

    The first three values are Player's. None stands for a card that was not dealt.
    """
    player, banker = (
        tuple(BY_VALUE[value] for value in hand if value is not None)
        for hand in (values[:3], values[3:])
    )
    return player, banker


def _tables(name: str, listed: list[Position], figures: list[Column]) -> tuple[Table, Table]:
    """Tabulate Banker's drawing situations, and return (table to export, table to print).

    Each position in `listed` becomes a row that ends with the columns in `figures`. The printed
    table omits positions that cannot occur.
    """
    columns = [*POSITION, *figures]
    rows = [[getattr(each, column.name) for column in columns] for each in listed]
    shown = [
        [banker, "stood" if third is None else third, rule, reached, *rest]
        for banker, third, rule, reached, *rest in rows
        if reached
    ]
    return Table(name, columns, rows), Table(name, columns, shown)


def _note_on_unreached(listed: list[Position]) -> str:
    count = sum(not each.reached for each in listed)
    return f" The table leaves out the {count} that cannot occur here." if count else ""


def _in_words(position: Position) -> str:
    action, third = f"{position.rule}ing on {position.banker_total}", position.player_third
    if third is None:
        return f"{action} when Player stood"
    names = {0: "a ten-valued card", 1: "an ace", 8: "an 8"}
    return f"{action} against {names.get(third, f'a {third}')}"


def _percent(chance: Fraction, digits: int = 4) -> str:
    """Format a chance as a percentage, with more digits if it would otherwise look like 0."""
    while chance and not float(rounded(100 * chance, digits)):
        digits += 1
    return f"{rounded(100 * chance, digits)}%"
