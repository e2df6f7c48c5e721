"""Who won each coup of a log, shoe by shoe, whether or not the log has cards."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...errors import BaccaratError, note, one_of, without_notes
from ...game.checks import CheckedCoup, follow
from ...game.logged import SHOE_PER, UNKNOWN, Awaited, Gap, ShoeResults
from ...game.mentions import Faults
from ...game.shoe import Shoe
from ..log_options import LogOptions
from ..logs import has_cards, log_in
from ..logs.cells import marks_shoe
from ..logs.headings import CARD_ROLES, chosen_roles
from ..logs.refusals import NoCardColumns, ResultsOnly, refuse_tallies
from ..logs.settings import LogSettings, assumed_of_log
from ..rows import Row, is_comment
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
    chosen, assumed = chosen_roles(options.columns), assumed_of_log(shoe, options.rules)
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
            log = log_in(table, options, has_labels=False)
            log.assumed.update(assumed)
            faults = Faults("coup", skip_faults, ", but for any winner that is stated")
            yield from _trimmed(_by_shoe(_winners(follow(log, shoe, options.rules, tens, faults))))
            return
        _refuse_unused(
            "a log without cards", burn=options.burn, order=options.order, no_card=options.no_card
        )
        settings, faults = LogSettings(assumed, options), Faults("row", skip_faults)
        settings.check(table.stated)
        table = _parted_by_spaces(table, chosen)
        if header := results_header(table.sample, chosen):
            _refuse_unused("a log with a column of results", shoe_per=shoe_per)
            rows = settings.checked(table, header, table.sample)
            yield from _trimmed(_by_shoe(results_under(header, table.sample, rows, chosen, faults)))
        else:
            refuse_tallies(table.sample)
            yield from _trimmed(shoes_in_lines(table, shoe_per, faults))
        faults.finish()


def _trimmed(shoes: Iterable[ShoeResults]) -> Iterator[ShoeResults]:
    """One "unknown" stands wherever coups were lost between two others."""
    gaps = 0
    for name, winners in shoes:
        steps = pairwise([*winners, UNKNOWN])
        kept = [winner for winner, after in steps if winner != UNKNOWN or after != UNKNOWN]
        if kept := kept[1:] if kept[:1] == [UNKNOWN] else kept:
            gaps += kept.count(UNKNOWN)
            yield ShoeResults(name, kept)
    if gaps:
        places = "1 place" if gaps == 1 else f"{gaps:,} places"
        note(f"a coup is missing or has no result in {places}, and any run is ended there")


def _winners(followed: Iterable[object]) -> Iterator[tuple[str, str, str]]:
    for each in followed:
        if isinstance(each, Gap):
            yield each
        elif isinstance(each, CheckedCoup) and not isinstance(each.logged, Awaited):
            coup = each.logged
            yield coup.table, coup.shoe, each.score.winner if each.score else coup.winner or UNKNOWN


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

    def parted(row: Row) -> Row:
        text = " ".join(row[1])
        return row[0], [text] if marks_shoe(row[1]) and is_comment(text) else text.split()

    header = results_header(list(map(parted, table.sample)), chosen)
    return table if header is None or len(header.roles) < 2 else OpenTable(map(parted, table))


def _refuse_unused(kind: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise BaccaratError(f"`{name}` does not apply to {kind}; leave it out")


def _by_shoe(results: Iterable[tuple[str, str, str]]) -> Iterator[ShoeResults]:
    """From each coup's table, shoe and winner. Each table has its own shoe going."""
    going: dict[str, tuple[str, list[str]]] = {}

    def finished(table: str) -> ShoeResults:
        name, winners = going.pop(table)
        return ShoeResults(f"{table}: {name}" if table and name else table or name, winners)

    for table, name, winner in results:
        if table in going and going[table][0] != name:
            yield finished(table)
        going.setdefault(table, (name, []))[1].append(winner)
    yield from map(finished, list(going))
