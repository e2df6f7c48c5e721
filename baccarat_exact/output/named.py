"""This module joins several named results, such as the odds on two shoes, into one table."""

from typing import Any

from ..errors import BaccaratError
from .model import DEFAULT_LAYOUT, Block, Column, Document, Layout, Table
from .result import Result, ResultDict, lay_out

DIFFERS = "as each case says"


class Named(ResultDict[Any, Result]):
    """This dict of results exports as one table, with each result's key in the column `case`."""

    def __init__(self, results: Any) -> None:
        super().__init__(results)
        self.takes_fields = all(result.takes_fields for result in self.values())

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        documents = {
            str(name): lay_out(result, layout.style, layout.show, fields=layout.fields)
            for name, result in self.items()
        }
        first = next(iter(documents.values()))
        settings = {name: {"shoe": str(x.shoe), **x.assumptions} for name, x in documents.items()}
        shared, own = split_settings(settings)
        view: list[Block] = []
        for name, document in documents.items():
            heading = own[name] if own[name].startswith(f"{name} (") else f"{name}: {own[name]}"
            view += [heading.removesuffix(": "), *(document.view or document.tables)]
        tables = [_concatenated(documents, table) for table in first.tables]
        return Document(first.title, shared.pop("shoe"), shared, tables, view, False)


def split_settings(settings: dict[str, dict[str, str]]) -> tuple[dict[str, str], dict[str, str]]:
    """Separate the settings that several results share from the settings that differ.

    `settings` maps each result's name to its settings, like {"Six": {"shoe": "6 decks", "rules":
    "punto banco"}, "Eight": {...}}. Return two dicts. The first maps each setting to its shared
    text, or to a placeholder if the results differ. The second maps each result's name to a
    description of its differing settings.
    """
    first, *others = settings.values()
    same = {key: text for key, text in first.items() if all(x.get(key) == text for x in others)}
    own = {
        name: "; ".join(text for key, text in setting.items() if key not in same)
        for name, setting in settings.items()
    }
    return {key: same.get(key, DIFFERS) for key in first}, own


def _concatenated(documents: dict[str, Document], like: Table) -> Table:
    names, rows = [column.name for column in like.columns], []
    for name, document in documents.items():
        table = next((each for each in document.tables if each.name == like.name), None)
        if table is None or [column.name for column in table.columns] != names:
            raise BaccaratError("these results differ in their fields; export each one alone")
        shoe = [] if "shoe" in names else [str(document.shoe)]
        rows += [[*row, *shoe, name] for row in table.rows]
    added = [*(["shoe"] if shoe else []), "result" if "case" in names else "case"]
    return Table(like.name, [*like.columns, *(Column(each, each.title()) for each in added)], rows)
