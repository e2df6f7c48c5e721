"""Who won each coup of a log, shoe by shoe, whether or not the log has cards."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise

from ...errors import BaccaratError, note, without_notes
from ...game.cards import Detail
from ...game.checks import follow
from ...game.logged import UNKNOWN, Log, Pause, ReadCoup, ShoeResults
from ...game.mentions import Faults
from ...game.shoe import Shoe
from ..logs import has_cards, log_in
from ..logs.cells import marks_shoe
from ..logs.layout import Layout, LogOptions
from ..logs.refusals import NoCards, refuse_unused
from ..logs.settings import LogSettings, assumed_of_log
from ..rows import Row, is_comment
from ..tables import OpenTable, open_table
from ..text import Source
from .columns import ResultRows, results_header
from .lines import has_results, shoes_in_lines


def results_at(
    source: Source,
    shoe: Shoe,
    options: LogOptions,
    shoe_per: str | None,
    skip_faults: bool,
    tens: str | None,
) -> Iterator[ShoeResults]:
    options = options._replace(has_labels=False)
    chosen, assumed = options.chosen, assumed_of_log(shoe, options.rules)

    def fits(sample: list[Row]) -> bool:
        try:
            header = results_header(sample, chosen)
        except BaccaratError:
            return True  # A header that is in doubt is refused later, by name.
        return bool(header) or has_cards(sample, options) or has_results(sample)

    with open_table(source, fits, spaces=False, sheet=options.sheet) as table:
        if _is_results_only(table.sample, options, fits(table.sample)):
            unused = {"burn": options.burn, "order": options.order, "no_card": options.no_card}
            refuse_unused("a log without cards", **unused)
            LogSettings(assumed, options.waived).check(table.stated)
            table = _parted_by_spaces(table, chosen)
            if not (header := results_header(table.sample, chosen)):
                yield from _trimmed(shoes_in_lines(table, shoe_per, Faults("row", skip_faults)))
                return
            reader = ResultRows(Layout(table.sample, options, header))
            log, detail = Log(partial(reader.entries, table)), None
        else:
            log, detail = log_in(table, options), Detail.VALUE
        refuse_unused("a log of cards, or with a column of results", shoe_per=shoe_per)
        log.assumed.update(assumed)
        faults = Faults("coup", skip_faults, ", but for any winner that is still known")
        yield from _trimmed(_by_shoe(follow(log, shoe, options.rules, tens, faults, detail)))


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


def _is_results_only(sample: list[Row], options: LogOptions, fits: bool) -> bool:
    if has_cards(sample, options):
        return False
    try:
        with without_notes():  # These rows are read again, with notes.
            return not list(log_in(OpenTable(iter(sample)), options))
    except BaccaratError as error:
        return fits or isinstance(error, NoCards) or not sample


def _parted_by_spaces(table: OpenTable, chosen: Mapping[str, str]) -> OpenTable:
    """Spaces part the cells too, if that shows a header such as `shoe hand result`."""
    if any(len(cells) > 1 for _, cells in table.sample):
        return table

    def parted(row: Row) -> Row:
        text = " ".join(row[1])
        return row[0], [text] if marks_shoe(row[1]) and is_comment(text) else text.split()

    header = results_header(list(map(parted, table.sample)), chosen)
    if header is None or len(header.roles) < 2:
        return table
    return OpenTable(map(parted, table), holes=table.holes)


def _by_shoe(coups: Iterable[ReadCoup | Pause]) -> Iterator[ShoeResults]:
    """Each table has its own shoe going."""
    going: dict[str, tuple[str, list[str]]] = {}

    def finished(table: str) -> ShoeResults:
        name, winners = going.pop(table)
        return ShoeResults(f"{table}: {name}" if table and name else table or name, winners)

    for coup in coups:
        if isinstance(coup, Pause) or coup.is_awaited or coup.is_repeat:
            continue
        if coup.table in going and going[coup.table][0] != coup.shoe:
            yield finished(coup.table)
        _, winners = going.setdefault(coup.table, (coup.shoe, []))
        if coup.follows_gap:
            winners.append(UNKNOWN)
        winners.append(coup.winner or UNKNOWN)
    yield from map(finished, list(going))
