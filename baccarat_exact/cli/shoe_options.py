"""The options that say which shoe."""

from contextlib import suppress
from functools import wraps
from typing import Any

import click

from ..errors import BaccaratError, located, note
from ..game.cards import Card, parse_counts, settle_tens
from ..game.rules import Hands
from ..game.shoe import Shoe
from ..inputs import as_hands
from ..quantities import split_list
from .options import FILE, Command, Decorator, bundle, choice, given, option

SOURCES = ("decks", "counts", "shoe_file", "cards_file")
CHANGES = ("remove", "remove_file", "add", "replace")

tens_option = option(
    "--tens",
    type=choice("rank", "value"),
    help="Whether T and 10 mean the rank or any ten-valued card.",
)

sheet_option = option("--sheet", metavar="NAME", help="The sheet to read, in a workbook.")


def sheet() -> str | None:
    """The setting of --sheet, for a table that the command reads itself."""
    setting: str | None = click.get_current_context().params["sheet"]
    return setting


def tens() -> str | None:
    """The setting of --tens, for cards that the command reads itself."""
    setting: str | None = click.get_current_context().params["tens"]
    return setting


def shoe_options(usual_decks: int = 8) -> Decorator:
    """Passes the command one `shoe`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(given_shoes: list[Shoe], **values: Any) -> Any:
            if len(given_shoes) > 1:
                raise BaccaratError("--decks: this command takes one shoe; give one number")
            return command(shoe=given_shoes[0], **values)

        return _options("given_shoes", usual_decks, "Full decks, or inf.")(run)

    return decorate


def shoes_options() -> Decorator:
    """Passes the command a list of `shoes`, one for each number of decks."""
    return _options("shoes", 8, "Full decks, or inf; 1,6,8 gives each in turn.")


def _options(name: str, usual_decks: int, decks_help: str) -> Decorator:
    return bundle(
        name,
        _shoes,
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
        sheet_option,
        option(
            "--count-column",
            metavar="NAME",
            help="Which column of a file has the counts: its heading or number, or none.",
        ),
    )


def _shoes(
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
) -> list[Shoe]:
    if len(sources := given(*SOURCES)) > 1:
        raise BaccaratError(f"{sources[0]} and {sources[1]} each give the whole shoe; keep one")
    # Only a shoe that needs the readers waits for them to load.
    if (counts, shoe_file, cards_file) != (None, None, None) or remove_file:
        from ..files.card_lists import read_cards
        from ..files.shoes import read_shoe, shoe_of_tally
    elif count_column is not None:
        raise BaccaratError("--count-column is for --shoe, --cards or --remove-file; leave it out")
    elif sheet is not None and not given("file"):
        raise BaccaratError("--sheet is for a workbook, and none is given; leave it out")
    if counts is not None:
        with located("--counts"):
            shoes = [shoe_of_tally(parse_counts(counts, whole=True), tens)]
    elif shoe_file is not None:
        shoes = [read_shoe(shoe_file, tens=tens, sheet=sheet, count_column=count_column)]
    elif cards_file is not None:
        cards = read_cards(cards_file, sheet=sheet, count_column=count_column)
        shoes = [Shoe.of_cards(cards, tens=tens)]
    else:
        with located("--decks"):
            shoes = _of_decks(decks)
    if replace:
        with located("--set"):
            settings = parse_counts(" ".join(replace))
            text = " ".join(f"{card}={count}" for card, count in settings)
            shoes = [shoe.set(text, tens=tens) for shoe in shoes]
            _note_tens([card for card, _ in settings], tens)
    with located("--add"):
        shoes = [shoe.add(" ".join(add), tens=tens) for shoe in shoes]
    listed = [
        f"{card}={count}"
        for file in remove_file
        for card, count in read_cards(file, sheet=sheet, count_column=count_column).items()
    ]
    with located(" and ".join([*given("remove"), *remove_file])):
        return [shoe.remove(" ".join([*remove, *listed]), tens=tens) for shoe in shoes]


def _of_decks(decks: str) -> list[Shoe]:
    with suppress(BaccaratError):
        return [Shoe.of_decks(decks)]  # One number can hold a comma too, as 1,024 does.
    return [Shoe.of_decks(each) for each in split_list(decks) or [decks]]


def _note_tens(labels: list[Card], tens: str | None) -> None:
    if tens is None and settle_tens(labels, None) != labels:
        note("--set takes T as all ten-valued cards; for the rank alone, say --tens rank")


def _shown(player: str | None, banker: str | None) -> Hands:
    return as_hands(player or "", banker or "", tens())


mid_coup_options = bundle(
    "shown",
    _shown,
    option("--player", metavar="CARDS", help="Player's first cards, for odds in mid-coup."),
    option("--banker", metavar="CARDS", help="Banker's first cards, likewise."),
)
