"""Who won each coup of a log, shoe by shoe, whether or not the log has cards."""

from collections.abc import Iterable, Iterator

from ...errors import BaccaratError, note, one_of, without_notes
from ...game.checks import CheckedCoup, follow
from ...game.logged import SHOE_PER, Awaited, ShoeResults
from ...game.mentions import Faults
from ...game.shoe import Shoe
from ..log_options import LogOptions
from ..logs import has_cards, log_in
from ..logs.headings import CARD_ROLES, chosen_roles
from ..logs.refusals import NoCardColumns, ResultsOnly
from ..rows import Row
from ..tables import OpenTable, open_table
from ..text import Source
from .columns import results_header, results_under
from .lines import has_results, shoes_in_lines


def results_at(
    source: Source,
    shoe: Shoe,
    options: LogOptions,
    shoe_per: str | None,
    skip_faults: bool,
    tens: str | None,
) -> Iterator[ShoeResults]:
    chosen, faults = chosen_roles(options.columns), Faults("row", skip_faults)
    if shoe_per is not None:
        one_of(shoe_per, SHOE_PER, "layout of shoes")

    def fits(sample: list[Row]) -> bool:
        try:
            header = results_header(sample, chosen)
        except BaccaratError:
            return True  # A header that is in doubt is refused later, by name.
        return bool(header) or has_cards(sample, options) or has_results(sample)

    with open_table(source, fits, spaces=False, sheet=options.sheet) as table:
        if not _is_results_only(table.sample, options, fits(table.sample)):
            _refuse_unused("a log of cards", shoe_per=shoe_per)
            coups = follow(log_in(table, options), shoe, options.rules, tens, skip_faults, False)
            yield from _by_shoe(
                (each.logged.table, each.logged.shoe, each.winner)
                for each in coups
                if isinstance(each, CheckedCoup) and not isinstance(each.logged, Awaited)
            )
            return
        _refuse_unused(
            "a log without cards", burn=options.burn, order=options.order, no_card=options.no_card
        )
        table = _parted_by_spaces(table, chosen)
        if header := results_header(table.sample, chosen):
            _refuse_unused("a log with a column of results", shoe_per=shoe_per)
            yield from _by_shoe(results_under(header, table, "winner" in chosen, faults))
        else:
            yield from shoes_in_lines(table, shoe_per, faults)
        faults.finish("so a run may go on past a missing coup")


def _is_results_only(sample: list[Row], options: LogOptions, fits: bool) -> bool:
    if has_cards(sample, options):
        return False
    try:
        with without_notes():  # These rows are read again, with notes.
            return not list(log_in(OpenTable(iter(sample)), options))
    except BaccaratError as error:
        names_cards = chosen_roles(options.columns).keys() & CARD_ROLES
        has_no_cards = isinstance(error, NoCardColumns) and not names_cards
        return fits or has_no_cards or isinstance(error, ResultsOnly) or not sample


def _parted_by_spaces(table: OpenTable, chosen: dict[str, str]) -> OpenTable:
    """Spaces part the cells too, if that shows a header such as `shoe hand result`."""
    if any(len(cells) > 1 for _, cells in table.sample):
        return table
    header = results_header([(number, cells[0].split()) for number, cells in table.sample], chosen)
    if header is None or len(header.roles) < 2:
        return table
    return OpenTable(((number, " ".join(cells).split()) for number, cells in table))


def _refuse_unused(kind: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise BaccaratError(f"`{name}` does not apply to {kind}; leave it out")


def _by_shoe(results: Iterable[tuple[str, str, str]]) -> Iterator[ShoeResults]:
    """From each coup's table, shoe and winner. Each table has its own shoe going."""
    going: dict[str, tuple[str, list[str]]] = {}
    unknown = 0

    def finished(table: str) -> ShoeResults:
        name, winners = going.pop(table)
        return ShoeResults(f"{table}: {name}" if table and name else table or name, winners)

    for table, name, winner in results:
        if table in going and going[table][0] != name:
            yield finished(table)
        if winner:
            going.setdefault(table, (name, []))[1].append(winner)
        else:
            unknown += 1
    yield from map(finished, list(going))
    if unknown:
        note(f"coups with no cards or winner are left out ({unknown:,}); a run goes on past them")
