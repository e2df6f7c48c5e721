"""The chance of a condition."""

from ..bets.tables import COMBINATIONS, ONE_IN, PROBABILITY, assumptions, one_in
from ..output.model import Column, Document, Kind, Table, percent
from .chance import ConditionChance


def chance_document(found: ConditionChance) -> Document:
    asked = {"condition": found.condition, "given": found.given or ""}
    asked = {name: " ".join(text.split()) for name, text in asked.items()}
    figures = {
        PROBABILITY: found.probability,
        ONE_IN: one_in(found.probability),
        COMBINATIONS: found.combinations,
        Column("out_of", "Out of", Kind.COUNT): found.out_of,
        percent("given_probability", "Chance of what is given"): (
            found.given_probability if found.given else None
        ),
    }
    columns = [*(Column(name, name.title()) for name in asked), *figures]
    table = Table("chance", columns, [[*asked.values(), *figures.values()]])
    view = table.view(*(column.name for column in figures), upright=True)
    lines = assumptions(found.rules, shown=found.shown) | asked
    exactly = f"The probability is exactly {found.probability}."
    return Document("The chance of a condition", found.shoe, lines, [table], [view, exactly])
