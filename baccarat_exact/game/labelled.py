"""This module streams the shoes of a batch, each with labels such as its name."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, repeat
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from ..output.stream import Stream
from .cards import Detail
from .shoe import Shoe, of_kinds

if TYPE_CHECKING:
    from numpy.typing import NDArray

SHOES_AT_ONCE = 3072

Labelled = tuple[dict[str, str], Shoe]


@dataclass(eq=False)
class ShoeBlock:
    """This holds consecutive shoes of a batch, with their labels stored column by column."""

    labels: Mapping[str, Sequence[str]]
    rows: "list[Shoe] | NDArray[Any]"
    """A file's shoes stay an array of counts at this `detail`, as a `Shoe` is slow to make."""
    detail: Detail = Detail.VALUE
    check_settings: Callable[..., None] = lambda *game: None
    """This checks the settings that their file states. It takes None, the bets and the rules."""

    @cached_property
    def shoes(self) -> list[Shoe]:
        if isinstance(self.rows, list):
            return self.rows
        return [of_kinds(self.detail, tuple(counts)) for counts in self.rows.tolist()]


class LabelledShoes(Stream[Labelled]):
    """This stream yields a (labels, shoe) pair for each row of a batch.

    Its `source` attribute yields the same rows as (`ShoeBlock`, index in the block) pairs, so that
    a caller can process a whole block at once.
    """

    def __init__(self, blocks: Iterable[ShoeBlock], name: str = "the input") -> None:
        rows = (zip(repeat(block), range(len(block.rows))) for block in blocks)
        super().__init__(chain.from_iterable(rows))
        self.name = name

    def __next__(self) -> Labelled:
        block, row = next(self.source)
        return {name: column[row] for name, column in block.labels.items()}, block.shoes[row]

    def first_shoe(self) -> Shoe | None:
        """Return the next shoe without using it up, or None if there is none."""
        return next((block.shoes[0] for block in in_blocks(self.ahead(1))), None)


def in_blocks(source: Iterable[tuple[ShoeBlock, int]]) -> Iterator[ShoeBlock]:
    """Regroup consecutive (block, row index) pairs into blocks that hold only those rows."""
    for block, items in groupby(source, itemgetter(0)):
        (_, first), *others = items
        rows = slice(first, first + 1 + len(others))
        labels = {name: column[rows] for name, column in block.labels.items()}
        yield ShoeBlock(labels, block.rows[rows], block.detail, block.check_settings)
