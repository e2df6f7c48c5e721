"""The options that say which shoe."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ..bets.catalogue import BUILT_IN, MAIN_BETS
from ..errors import BaccaratError, located, note, quoted
from ..game.cards import parse_counts
from ..game.rules import PUNTO_BANCO, Hands
from ..game.shoe import Shoe, decks_in, note_tens
from ..inputs import as_hands
from ..quantities import Number
from ..ranges import counts_in
from .options import FILE, Command, Decorator, bundle, choice, given, option, option_group

if TYPE_CHECKING:
    from ..files.table import Reading

SOURCES = ("decks", "counts", "shoe_file", "cards_file")
CHANGES = ("remove", "remove_file", "add", "replace")

tens_option = option(
    "--tens",
    type=choice("rank", "value"),
    help="Whether T and 10 mean the rank or any ten-valued card.",
)

sheet_option = option("--sheet", metavar="NAME", help="The sheet to read, in a workbook.")


_column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=NAME",
    help="Which column of a file has a role, such as count=Left. NAME is a heading, a column's "
    "number from 1, or nothing if no column has the role.",
)
_hidden_rows_option = option(
    "--hidden-rows", type=choice("read", "skip"), help="What to do with a workbook's hidden rows."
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


reading_options = option_group(
    "reading", _parse_reading, _column_option, sheet_option, _hidden_rows_option
)


def reading() -> "Reading":
    """Return the options for reading the command's own table, such as its log or its ledger."""
    options = click.get_current_context().params
    return _parse_reading(options["columns"], options["sheet"], options["hidden_rows"])


def sheet() -> str | None:
    """The setting of --sheet, for a table that the command reads itself."""
    setting: str | None = click.get_current_context().params["sheet"]
    return setting


def tens() -> str | None:
    """The setting of --tens, for cards that the command reads itself."""
    setting: str | None = click.get_current_context().params["tens"]
    return setting


class Recipe(NamedTuple):
    """How the shoes are made: one for each number of decks, and then what is done to each."""

    starts: list[Shoe]
    changes: list[Callable[[Shoe], Shoe]]

    def shoes(self) -> list[Shoe]:
        return list(map(self._changed, self.starts))

    def shoe(self, decks: Number | None = None) -> Shoe:
        if len(self.starts) > 1:
            raise BaccaratError(
                "--decks is one number here; to set several side by side, "
                "use 'compare --vary decks=1..8'"
            )
        return self._changed(self.starts[0] if decks is None else Shoe.of_decks(decks))

    def _changed(self, shoe: Shoe) -> Shoe:
        for change in self.changes:
            shoe = change(shoe)
        return shoe


def shoe_options(usual_decks: int = 8) -> Decorator:
    """Passes the command one `shoe`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(recipe: Recipe, **values: Any) -> Any:
            return command(shoe=recipe.shoe(), **values)

        return recipe_options(usual_decks)(run)

    return decorate


def recipe_options(usual_decks: int = 8, several: bool = False) -> Decorator:
    decks_help = "Full decks, or inf" + ("; 1,6,8 or 1-8 gives each in turn." if several else ".")
    return bundle(
        "recipe",
        _recipe,
        option("-d", "--decks", default=str(usual_decks), metavar="N", help=decks_help),
        option("--counts", metavar="COUNTS", help='The shoe by its counts: "A=4,2=3,T=16".'),
        option(
            "--shoe",
            "shoe_file",
            type=FILE,
            metavar="FILE",
            help="The shoe from a table of counts.",
        ),
        option(
            "--cards",
            "cards_file",
            type=FILE,
            metavar="FILE",
            help="The shoe from a list of its cards.",
        ),
        click.option(
            "--remove", multiple=True, metavar="CARDS", help='Take cards out: "5 5 K 9h" or "5=12".'
        ),
        click.option(
            "--remove-file",
            multiple=True,
            type=FILE,
            metavar="FILE",
            help="Take out the cards in a file.",
        ),
        click.option("--add", multiple=True, metavar="CARDS", help='Put cards in: "9=4".'),
        click.option(
            "--set",
            "replace",
            multiple=True,
            metavar="COUNTS",
            help='Replace some counts: "5=10,6=0".',
        ),
        tens_option,
        _column_option,
        sheet_option,
        _hidden_rows_option,
        option(
            "--count-column",
            metavar="NAME",
            help="Which column of a file has the counts: its heading or number, or none.",
        ),
    )


def _recipe(
    decks: str,
    counts: str | None,
    shoe_file: str | None,
    cards_file: str | None,
    remove: tuple[str, ...],
    remove_file: tuple[str, ...],
    add: tuple[str, ...],
    replace: tuple[str, ...],
    tens: str | None,
    sheet: str | None,
    count_column: str | None,
    hidden_rows: str | None,
    columns: tuple[str, ...] = (),
) -> Recipe:
    if len(sources := given(*SOURCES)) > 1:
        raise BaccaratError(f"{sources[0]} and {sources[1]} each give the whole shoe; keep one")
    # Only a shoe that needs the readers waits for them to load.
    if (counts, shoe_file, cards_file) != (None, None, None) or remove_file:
        from ..files.card_lists import cards_at
        from ..files.shoes import shoe_at, shoe_of_tally
    elif count_column is not None:
        raise BaccaratError("--count-column is for --shoe, --cards or --remove-file; leave it out")
    elif sheet is not None and not given("file"):
        raise BaccaratError("--sheet is for a workbook, and none is given; leave it out")
    if counts is not None:
        with located("--counts"):
            shoes = [shoe_of_tally(parse_counts(counts, whole=True), tens)]
    elif shoe_file is not None:
        shoes = [shoe_at(shoe_file, tens, sheet, count_column, _assumed())]
    elif cards_file is not None:
        cards = cards_at(cards_file, sheet, count_column, _assumed())
        shoes = [Shoe.of_cards(cards, tens=tens)]
    else:
        with located("--decks"):
            shoes = _of_decks(decks)
    with located("--set"):
        settings = parse_counts(" ".join(replace)) if replace else []
    note_tens([card for card, _ in settings], tens, "--set")
    listed = [
        f"{card}={count}"
        for file in remove_file
        for card, count in cards_at(file, sheet, count_column, _assumed(shoes), gone=True).items()
    ]
    removed_by = " and ".join([*given("remove"), *remove_file])

    def change(shoe: Shoe) -> Shoe:
        if settings:
            with located("--set"):
                shoe = shoe.set(" ".join(f"{card}={n}" for card, n in settings), tens=tens)
        with located("--add"):
            shoe = shoe.add("\n".join(add), tens=tens)
        with located(removed_by):
            return shoe.remove("\n".join([*remove, *listed]), tens=tens)

    return Recipe(shoes, [change])


def _assumed(shoes: Sequence[Shoe] = ()) -> dict[str, list[str]]:
    """What the options plainly say, for a file that states settings too."""
    from ..files.settings import assumed_of

    options, bets = click.get_current_context().params, []
    if "commission" in options and not given("bet_file", "pays", "vary"):
        commission, tie_pays = options["commission"], options.get("tie_pays")
        banker, player, tie = (BUILT_IN[name] for name in MAIN_BETS)
        banker = banker if commission is None else banker.with_commission(commission)
        bets = [banker, player, tie.paying(tie_pays) if tie_pays else tie]
    assumed = assumed_of(bets, PUNTO_BANCO)
    if given("rules"):
        del assumed["rules"]
    if options.get("meter") is not None:
        assumed["meter"] = [str(options["meter"])]
    if shoes and not given(*SOURCES[1:], "vary"):
        assumed["decks"] = [str(decks_in(shoe)) for shoe in shoes]
    return assumed


def _of_decks(decks: str) -> list[Shoe]:
    if re.fullmatch(r"\s*[1-9]\d{0,2}(,\d{3})+\s*", decks):
        shoe = Shoe.of_decks(decks)
        note(f"--decks {decks} was read as one number; for a list, put a space after the comma")
        return [shoe]
    return [Shoe.of_decks(each) for each in counts_in(decks)]


def _shown(player: str | None, banker: str | None) -> Hands:
    return as_hands(player or "", banker or "", tens())


mid_coup_options = bundle(
    "shown",
    _shown,
    option("--player", metavar="CARDS", help="Player's first cards, for odds in mid-coup."),
    option("--banker", metavar="CARDS", help="Banker's first cards, likewise."),
)
