"""This module groups coups by one or two quantities, such as Player's total, for `--by`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from ..bets.bet import Bet
from ..bets.conditions import parse_quantity, split_quantities
from ..bets.distribution import Distribution, distribution
from ..bets.facts import possible_values
from ..bets.odds import Odds, fee_remarks, odds_table
from ..bets.questions import LEFT_OUT, award_question, award_weights, only_when, require_possible
from ..bets.tables import assumptions, extra_fields
from ..bets.terms import Expression, Term, term
from ..bets.vocabulary import NUMBER, TEST
from ..errors import BaccaratError, located, quoted
from ..game.cards import RANKS, SUITS
from ..game.rules import Hands, Rules
from ..game.shoe import Shoe
from ..output.model import DEFAULT_LAYOUT, Column, Document, Kind, Layout, Style, Table, percent
from ..output.result import ResultDict, not_empty
from ..quantities import rounded

MAX_VALUES = 100
CELL_WIDTH = 5
"""Ten cells of this width fit in 80 characters, with their gaps and the row's label."""
REACHED = percent("reached", "Reached")

By = str | Sequence[str]
"""This names one or two things to group coups by, like "margin" or "player.total,banker.total"."""


@dataclass(frozen=True)
class Grouping:
    """This says how to group a shoe's coups: by one or two `quantities`, such as "margin".

    Only the coups that start with the cards `shown` and meet the condition `given` are counted.
    """

    quantities: tuple[str, ...]
    shoe: Shoe
    rules: Rules
    shown: Hands
    given: str | None

    def question(self, question: Expression) -> Expression:
        """Combine the grouping quantities and the expression `question` into a single expression.

        For each coup, the new expression evaluates to a tuple: the values of the quantities,
        followed by the value of `question`.
        """
        with located("`by`"):
            quantities = [_expression(each) for each in self.quantities]
        return only_when(self.given, term("each", *quantities, question))

    def count(self, question: Expression, name: str) -> dict[Any, Distribution[Any]]:
        """Count the deals in each group of coups, by the value of the expression `question`.

        The result is {group: {value: number of deals}}. For example, grouping by margin with the
        question "tie" gives {0: {True: ...}, 1: {False: ...}, ...}. When grouping by two
        quantities, each group's key is a pair. `name` identifies the question in error messages.
        """
        question = self.question(question)
        found = distribution(question, self.shoe, self.rules, self.shown, f"{name} with `by`")
        require_possible(self.given, found)
        groups: dict[tuple[Any, ...], Distribution[Any]] = defaultdict(Distribution)
        columns = self.columns()
        for answers in found.keys() - {LEFT_OUT}:
            groups[tuple(map(_as_column_type, answers, columns))][answers[-1]] = found[answers]
        ordered = sorted(groups, key=lambda values: list(map(_order, values)))
        return {values if len(values) > 1 else values[0]: groups[values] for values in ordered}

    def columns(self) -> list[Column]:
        kinds = {NUMBER: Kind.INTEGER, TEST: Kind.FLAG}
        return [
            Column(each, each, kinds.get(parse_quantity(each).kind, Kind.TEXT))
            for each in self.quantities
        ]


def parse_by(by: By) -> tuple[str, ...]:
    """Split a `by` argument such as "player.total,banker.total" into its one or two parts."""
    text = by if isinstance(by, str) else ", ".join(by)
    with located("`by`"):
        quantities = tuple(split_quantities(text)) if text.strip() else ()
        if len(quantities) not in (1, 2) or len({*map(str.lower, quantities)}) < len(quantities):
            raise BaccaratError(
                "give one quantity or two different ones, like player.opening,banker.opening"
            )
    return quantities


def _expression(text: str) -> Expression:
    """Parse a quantity to group coups by, such as "margin".

    Raise an error if the quantity is constant or has too many possible values.
    """
    quantity = parse_quantity(text)
    if not isinstance(quantity.expression, Term):
        raise BaccaratError(f"{quoted(text)} is the same in every coup; give one like margin")
    if quantity.kind == NUMBER:
        values = possible_values(quantity.expression, limit=10 * MAX_VALUES)
        if values is None or len(values) > MAX_VALUES:
            raise BaccaratError(
                f"{quoted(text)} has too many values; give a simpler one, with {MAX_VALUES} at most"
            )
    return quantity.expression


def _as_column_type(value: Any, column: Column) -> Any:
    # Cached expressions do not tell True from 1.
    if value is None or column.kind is Kind.TEXT:
        return value
    return bool(value) if column.kind is Kind.FLAG else int(value)


def _order(value: Any) -> tuple[bool, Any]:
    """Return a sort key that puts ranks and suits in their usual order, and None last."""
    if isinstance(value, str):
        return False, [*RANKS, *SUITS, "black", "red"].index(value)
    return value is None, value


def chances_of(groups: Mapping[Any, Distribution[Any]]) -> dict[Any, Fraction]:
    """Return the probability of each group of coups: its number of deals divided by the total."""
    deals = sum(group.total() for group in groups.values())
    return {key: Fraction(group.total(), deals) for key, group in groups.items()}


def as_tuple(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def label(value: Any) -> str:
    """Format a value as a row or column heading: True is "yes", False "no" and None "none"."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def labelled(table: Table) -> Table:
    """Return the table with its first column converted to text, so that None prints as "none"."""
    return table._replace(rows=[[label(first), *rest] for first, *rest in table.rows])


def grid(
    cells: Mapping[tuple[Any, Any], Any], figure: Column, names: Iterable[str], style: Style
) -> Table:
    """Return a two-way table of `cells`, which maps (row value, column value) to a number.

    `figure` supplies the title and the number format. `names` holds the names of the row axis and
    the column axis. Numbers are rounded to at most two decimals, unless `style` specifies a number
    of digits or exact fractions.
    """
    down, across = (sorted(set(values), key=_order) for values in zip(*cells, strict=True))
    title, (first, second) = figure.heading.replace("\n", " "), names
    if style.digits is None and not style.exact:
        scale, title = (100, f"{title}, in %") if figure.percent else (1, title)
        cells = _shortened({key: each * scale for key, each in cells.items() if each is not None})
    columns = [figure._replace(name="", heading=label(value)) for value in across]
    rows = [[label(row), *(cells.get((row, column)) for column in across)] for row in down]
    title += f": {first} down, {second} across"
    return Table("", [Column("", ""), *columns], rows, title)


def _shortened(cells: Mapping[Any, Any]) -> dict[Any, str]:
    """Format numbers with two decimals, or with fewer if any would be wider than `CELL_WIDTH`."""
    parts = {key: Fraction(float(each)) for key, each in cells.items() if float(each) % 1}
    for digits in (2, 1, 0):
        texts = {key: rounded(each, digits) for key, each in parts.items()}
        if all(len(text) <= CELL_WIDTH for text in texts.values()):
            break
    tiny = {key: "~0" for key, text in texts.items() if not float(text)}
    return {key: f"{float(each):.0f}" for key, each in cells.items()} | texts | tiny


class OddsByValue(ResultDict[Any, dict[str, Odds]]):
    """This dict holds the odds of some bets within each group of coups.

    Coups are grouped by a quantity such as the winning margin, whose values are the keys. The
    attribute `reached` maps each key to the probability that a coup falls in that group.
    """

    takes_fields = True

    def __init__(self, bets: Sequence[Bet], grouping: Grouping) -> None:
        super().__init__()
        self.bets, self.grouping = bets, grouping
        self.reached: dict[Any, Fraction] = {}
        for bet in bets:
            groups = grouping.count(award_question(bet), bet.name)
            self.reached = chances_of(groups)
            for key, answers in groups.items():
                self.setdefault(key, {})[bet.name] = Odds(bet, award_weights(bet, answers))

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        not_empty(self)
        by, rows = self.grouping, []
        for key, by_bet in self.items():
            figures = odds_table(by_bet.values(), layout.fields)
            rows += [[*as_tuple(key), self.reached[key], *row] for row in figures.rows]
        table = Table("odds", [*by.columns(), REACHED, *figures.columns], rows)
        extra = extra_fields(layout.fields or [])
        if len(by.quantities) == 2:
            names = product(self.bets, ["ev", *extra])
            view = [self._grid(table, bet.name, name, layout.style) for bet, name in names]
        else:
            shown = ["win", "push", "ev"] if layout.fields is None else ["ev", *extra]
            view = [labelled(table.view(*by.quantities, "bet", "reached", *shown))]
        facts = assumptions(by.rules, self.bets, by.shown, by.given)
        title = f"Baccarat odds by {' and '.join(by.quantities)}"
        return Document(title, by.shoe, facts, [table], [*view, *fee_remarks(self.bets)])

    def _grid(self, table: Table, bet: str, field: str, style: Style) -> Table:
        part = table.view("bet", *self.grouping.quantities, field)
        cells = {(down, across): cell for name, down, across, cell in part.rows if name == bet}
        figure = part.columns[-1]
        is_share = figure.percent or field == "ev"
        figure = figure._replace(heading=f"{figure.heading} of {bet}", percent=is_share)
        return grid(cells, figure, self.grouping.quantities, style)
