"""This module defines the options that choose the shoe and control how files are read."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ..arguments import counts_in
from ..errors import BaccaratError, located, quoted
from ..game.cards import parse_counts, settle_labels
from ..game.rules import Hands
from ..game.shoe import Shoe
from ..inputs import as_hands, is_file
from ..quantities import Number
from .options import FILE, Decorator, choice, given, option, option_group

if TYPE_CHECKING:  # The readers are imported only when there is a file, so `odds` starts quickly.
    from ..files.table import Reading

SOURCES = ("decks", "counts", "shoe_file", "cards_file")
CHANGES = ("remove", "remove_file", "add", "replace")
_OWN_FILES = ("file", "ledger")
_SHOE_ROLES = ("count", "dealt")
"""If a command reads both a shoe file and another file, these --column roles are the shoe's."""

tens_option = option(
    "--tens",
    type=choice("rank", "value"),
    help="Whether T and 10 mean the rank or any ten-valued card.",
)

_READING_OPTIONS = (
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="ROLE=NAME",
        help="Which column of a file has a role, as in count=Left. NAME is a heading, a column's "
        "number from 1, or nothing if no column has the role.",
    ),
    option("--sheet", metavar="NAME", help="The sheet to read, in a workbook."),
    option(
        "--hidden-rows",
        type=choice("read", "skip"),
        help="Whether the hidden rows of a workbook count.",
    ),
)


def _parse_reading(
    columns: tuple[str, ...], sheet: str | None, hidden_rows: str | None
) -> "Reading":
    chosen: dict[str, str] = {}
    for column in columns:
        role, equals, name = column.partition("=")
        if not equals or chosen.setdefault(role.strip().lower(), name.strip()) != name.strip():
            raise BaccaratError(
                f"--column: cannot use {quoted(column)}; give each role once, as in count=Left"
            )
    return {"columns": chosen, "sheet": sheet, "hidden_rows": hidden_rows}


reading_options = option_group("reading", _parse_reading, *_READING_OPTIONS)
"""This decorator adds --column, --sheet and --hidden-rows, and passes them as `reading`."""


def reading(for_shoe: bool = False) -> "Reading":
    """Return the values of --column, --sheet and --hidden-rows, as arguments for a file reader.

    `for_shoe` is true for a file that describes the shoe, and false for a log or other input.
    """
    options = click.get_current_context().params
    chosen = _parse_reading(options["columns"], options["sheet"], options["hidden_rows"])
    if _reads_shoe_file() and given(*_OWN_FILES):
        from ..files.stated import setting_named

        chosen["columns"] = {
            role: name
            for role, name in (chosen["columns"] or {}).items()
            if (role in _SHOE_ROLES) == for_shoe or (setting_named(role) and not name)
        }
    return chosen


def tens() -> str | None:
    """Return the value of --tens, which says whether T is a "rank" or a "value", or None."""
    setting: str | None = click.get_current_context().params["tens"]
    return setting


class Recipe(NamedTuple):
    """This holds one or more starting shoes, and changes such as --remove to apply to each."""

    starts: list[Shoe]
    changes: list[Callable[[Shoe], Shoe]]

    def shoes(self) -> list[Shoe]:
        return list(map(self._changed, self.starts))

    def shoe(self, decks: Number | None = None) -> Shoe:
        """Return the starting shoe, or a full one of `decks`, after changes such as --remove."""
        if len(self.starts) > 1:
            raise BaccaratError(
                "--decks is one number here; to set several side by side, "
                "use 'compare --vary decks=1..8'"
            )
        return self._changed(self.starts[0] if decks is None else Shoe.of_decks(decks))

    def _changed(self, shoe: Shoe) -> Shoe:
        for change in self.changes:
            shoe = change(shoe)
        if shoe.stated:  # Its payouts and rules are checked when the bets are chosen.
            from ..files.stated import check_settings

            check_settings(shoe.stated, shoe)
        return shoe


def shoe_options(default_decks: int = 8) -> Decorator:
    """Return a decorator that adds options such as --decks and --remove to a command.

    The command receives the resulting shoe as its `shoe` argument.
    """
    return option_group("shoe", lambda **values: _recipe(**values).shoe(), *_options(default_decks))


def recipe_options(several: bool = False) -> Decorator:
    """Return a decorator that adds options such as --decks and --remove to a command.

    The command receives a `Recipe`, which holds the starting shoes and the changes still to be
    applied. Set `several` to allow more than one starting shoe, as in --decks 1,6,8.
    """
    return option_group("recipe", _recipe, *_options(8, several))


def _options(default_decks: int, several: bool = False) -> tuple[Decorator, ...]:
    decks_help = "Full decks, or inf" + ("; 1,6,8 or 1-8 gives each in turn." if several else ".")
    file: dict[str, Any] = {"type": FILE, "metavar": "FILE"}
    cards: dict[str, Any] = {"multiple": True, "metavar": "CARDS"}
    return (
        option("-d", "--decks", default=default_decks, metavar="N", help=decks_help),
        option("--counts", metavar="COUNTS", help='The shoe by its counts: "A=4,2=3,T=16".'),
        option("--shoe", "shoe_file", **file, help="The shoe from a table of counts."),
        option(
            "--cards",
            "cards_file",
            type=FILE,
            metavar="FILE|CARDS",
            help='The shoe by its cards, listed in a file or typed: "A A 2 K".',
        ),
        click.option("--remove", **cards, help='Take cards out: "5 5 K 9h", "5=12" or "5=all".'),
        click.option("--remove-file", multiple=True, **file, help="Take out the cards in a file."),
        click.option("--add", **cards, help='Put cards in: "9=4".'),
        click.option(
            "--set",
            "replace",
            multiple=True,
            metavar="COUNTS",
            help='Replace some counts: "5=10,6=0".',
        ),
        tens_option,
        *_READING_OPTIONS,
    )


def _recipe(
    remove: tuple[str, ...],
    remove_file: tuple[str, ...],
    add: tuple[str, ...],
    replace: tuple[str, ...],
    tens: str | None,
    **others: Any,
) -> Recipe:
    if len(sources := given(*SOURCES)) > 1:
        raise BaccaratError(f"{sources[0]} and {sources[1]} each give the whole shoe; keep one")
    flags = given("columns", "sheet", "hidden_rows")
    if flags and not (_reads_shoe_file() or given(*_OWN_FILES, "cases")):
        raise BaccaratError(f"{flags[0]} says how to read a file, and none is given; leave it out")
    starts = _starting_shoes(tens, **{name: others[name] for name in SOURCES})
    listed = []
    for file in remove_file:
        from ..files.card_lists import read_card_list

        shared = others["shoe_file"] is not None  # The columns may be those of the shoe's file.
        listed.append(
            read_card_list(file, reading(for_shoe=True), to_remove=True, shares_columns=shared)
        )
    removed_by = " and ".join([*given("remove"), *remove_file])

    def change(shoe: Shoe) -> Shoe:
        if replace:
            with located("--set"):
                shoe = shoe.set(" ".join(replace), tens=tens)
        for cards in add:
            with located("--add"):
                shoe = shoe.add(cards, tens=tens)
        if remove or listed:
            with located(removed_by):
                shoe = shoe.remove(*remove, *listed, tens=tens)
        return shoe

    return Recipe(starts, [change])


def _starting_shoes(
    tens: str | None, decks: str, counts: str | None, shoe_file: str | None, cards_file: str | None
) -> list[Shoe]:
    if counts is not None:
        from ..files.card_labels import note_unnamed

        with located("--counts"):
            note_unnamed(
                settle_labels([card for card, _ in parse_counts(counts, whole=True)], tens)
            )
            return [Shoe.of_counts(counts, tens=tens)]
    if shoe_file is not None:
        from ..files.shoes import read_shoe

        return [read_shoe(shoe_file, tens=tens, **reading(for_shoe=True))]
    if cards_file is not None and _looks_like_file(cards_file):
        from ..files.card_lists import read_cards

        return [Shoe.of_cards(read_cards(cards_file, **reading(for_shoe=True)), tens=tens)]
    if cards_file is not None:
        with located("--cards names no file, and as cards"):
            return [Shoe.of_cards(cards_file, tens=tens)]
    with located("--decks"):
        return [Shoe.of_decks(each) for each in counts_in(decks)]


def _reads_shoe_file() -> bool:
    cards_file = click.get_current_context().params.get("cards_file")
    return bool(given("shoe_file", "remove_file") or (cards_file and _looks_like_file(cards_file)))


def _looks_like_file(text: str) -> bool:
    return text == "-" or os.path.exists(text) or is_file(text)  # Its name may be misspelled.


def _parse_hands(player: str | None, banker: str | None) -> Hands:
    return as_hands(player or "", banker or "", tens())


mid_coup_options = option_group(
    "shown",
    _parse_hands,
    option("--player", metavar="CARDS", help="Player's first cards, for odds in mid-coup."),
    option("--banker", metavar="CARDS", help="Banker's first cards, for odds in mid-coup."),
)
