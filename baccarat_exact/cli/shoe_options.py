"""The options that say which shoe."""

import click

from ..analysis.odds import shown_cards
from ..errors import BaccaratError, located, note
from ..game.cards import parse_counts, settle_tens
from ..game.rules import Hands
from ..game.shoe import Shoe
from .options import FILE, Decorator, bundle, choice, given, option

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
    return bundle(
        "shoe",
        _shoe,
        option("--decks", default=str(usual_decks), metavar="N", help="Full decks, or inf."),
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
    )


def _shoe(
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
) -> Shoe:
    if len(sources := given(*SOURCES)) > 1:
        raise BaccaratError(f"{sources[0]} and {sources[1]} each give the whole shoe; keep one")
    # Only a shoe that needs the readers waits for them to load.
    if (counts, shoe_file, cards_file) != (None, None, None) or remove_file:
        from ..files.card_lists import read_cards
        from ..files.shoes import read_shoe, shoe_of_tally
    if counts is not None:
        with located("--counts"):
            shoe = shoe_of_tally(parse_counts(counts), tens)
    elif shoe_file is not None:
        shoe = read_shoe(shoe_file, tens=tens)
    elif cards_file is not None:
        shoe = Shoe.of_cards(read_cards(cards_file), tens=tens)
    else:
        with located("--decks"):
            shoe = Shoe.of_decks(decks)
    if replace:
        with located("--set"):
            shoe = shoe.set(" ".join(replace), tens=tens)
            _note_tens(" ".join(replace), tens)
    with located("--add"):
        shoe = shoe.add(" ".join(add), tens=tens)
    listed = [f"{card}={count}" for file in remove_file for card, count in read_cards(file).items()]
    with located(" and ".join([*given("remove"), *remove_file])):
        return shoe.remove(" ".join([*remove, *listed]), tens=tens)


def _note_tens(counts: str, tens: str | None) -> None:
    labels = [card for card, _ in parse_counts(counts)]
    if tens is None and settle_tens(labels, None) != labels:
        note("--set takes T as all ten-valued cards; for the rank alone, say --tens rank")


def _shown(player: str | None, banker: str | None) -> Hands:
    return shown_cards(player or "", banker or "", tens())


mid_coup_options = bundle(
    "shown",
    _shown,
    option("--player", metavar="CARDS", help="Player's first cards, for odds in mid-coup."),
    option("--banker", metavar="CARDS", help="Banker's first cards, likewise."),
)
