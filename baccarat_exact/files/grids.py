"""Counts in a grid: suits across and ranks down, or the other way round."""

from ..errors import quoted
from ..game.cards import card_named, suit_named
from .columns import suited
from .headings import role_of
from .readings import LabelledCount, Reading
from .rows import Row, names_total


def grid_reading(rows: list[Row]) -> Reading | None:
    """Until it has a label, each cell stands as a total."""
    across = [[LabelledCount(number, "total", cell) for cell in cells] for number, cells in rows]
    down = [list(column) for column in zip(*across, strict=True)]
    for lines in (across, down):
        for start, header in enumerate(lines):
            suits = {at: suit for at, cell in enumerate(header) if (suit := suit_named(cell.text))}
            if not len(set(suits.values())) == len(suits) > 1:
                continue
            totals = [at for at, cell in enumerate(header) if names_total(cell.text)]
            others = sorted(set(range(len(header))) - {*suits, *totals})
            above = lines[:start]
            # Turned on its side, a short list of rank, suit and count has such a header too.
            is_list = lines is down and any(card_named(line[min(suits)].text) for line in above)
            if is_list or not others:
                continue
            ranks = next((at for at in others if role_of(header[at].text) == "card"), others[0])
            reading = _reading(lines[start + 1 :], ranks, suits, totals)
            unused = [line[0] for line in above] + [header[at] for at in others if at != ranks]
            reading.stated = {line[0].text: [x.text for x in line[1:2]] for line in above}
            reading.stated |= {
                header[at].text: [x[at].text for x in lines[start + 1 :]]
                for at in others
                if at != ranks
            }
            reading.heading = header[ranks].text
            if unused:
                names = ", ".join(quoted(cell.text) for cell in unused)
                reading.notes.append(f"rows or columns that are not used: {names}")
            return reading
    return None


def _reading(
    lines: list[list[LabelledCount]], ranks: int, suits: dict[int, str], totals: list[int]
) -> Reading:
    reading = Reading()
    by_suit: dict[int, list[LabelledCount]] = {at: [] for at in suits}
    for line in lines:
        row, _, rank = line[ranks]
        if names_total(rank):
            reading.totals += [(line[at], by_suit[at]) for at in suits]
            reading.totals += [(line[at], reading.entries) for at in totals]
            continue
        for at, suit in suits.items():
            by_suit[at].append(line[at]._replace(label=suited(row, rank, suit)))
        of_rank = [entries[-1] for entries in by_suit.values()]
        reading.entries += of_rank
        reading.totals += [(line[at], of_rank) for at in totals]
    return reading
