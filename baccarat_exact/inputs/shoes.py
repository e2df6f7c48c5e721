"""This module converts the `shoes` argument of `batch`, which may be a file or a collection."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby, islice
from typing import Any

from ..arguments import Source, shown
from ..errors import BaccaratError
from ..game.cards import Counts
from ..game.labelled import SHOES_AT_ONCE, Labelled, LabelledShoes, ShoeBlock
from ..game.shoe import Shoe
from . import as_shoe, is_file

Shoes = Iterable[Shoe | Labelled | Counts] | Shoe | Counts | Source


def as_labelled_shoes(
    shoes: Any, least: int = 0, tens: str | None = None, **reading: Any
) -> LabelledShoes:
    """Return a stream of (labels, shoe) pairs, and refuse a shoe with fewer than `least` cards."""
    if is_file(shoes) or (isinstance(shoes, str) and "=" not in shoes):
        from ..files.batches import read_shoes

        return read_shoes(shoes, tens=tens, least=least, **reading)
    reading["tens"] = tens if isinstance(shoes, LabelledShoes) else None
    for name in filter(reading.get, reading):
        raise BaccaratError(f"`{name}` is for reading a file, and none is read here; leave it out")
    if isinstance(shoes, LabelledShoes):
        iter(shoes)  # This refuses a stream that is used up.
        return shoes
    if isinstance(shoes, Mapping | str) or not isinstance(shoes, Iterable):
        shoes = [shoes]
    blocks = _blocks(_labelled(each, tens) for each in shoes)
    return LabelledShoes(list(blocks) if isinstance(shoes, Collection) else blocks)


def _blocks(shoes: Iterable[Labelled]) -> Iterator[ShoeBlock]:
    for names, alike in groupby(shoes, lambda each: each[0].keys()):
        while rows := list(islice(alike, SHOES_AT_ONCE)):
            labels = {name: [labels[name] for labels, _ in rows] for name in names}
            yield ShoeBlock(labels, [shoe for _, shoe in rows])


def _labelled(item: object, tens: str | None) -> Labelled:
    if isinstance(item, Shoe):
        return {}, item
    if isinstance(item, tuple) and item and isinstance(item[-1], Shoe):
        return item[0] if isinstance(item[0], dict) else {}, item[-1]
    # Bare numbers could be decks, or the counts of a single shoe.
    if isinstance(item, Mapping) or (isinstance(item, str) and "=" in item):
        return {}, as_shoe(item, tens=tens)
    raise BaccaratError(
        f"`shoes` cannot hold {shown(item)}; "
        "give a file, or shoes such as Shoe.of_decks(8) or labelled counts"
    )
