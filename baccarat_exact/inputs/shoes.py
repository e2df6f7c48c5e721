"""What a public function accepts as many shoes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import repeat
from operator import itemgetter
from typing import Any

from ..arguments import Source, shown, unfit
from ..errors import BaccaratError
from ..game.cards import Counts
from ..game.frames import is_frame, is_series
from ..game.labelled import Labelled, LabelledShoes
from ..game.shoe import Shoe
from . import as_shoe, is_file

Shoes = Iterable[Shoe | Labelled | Counts] | Shoe | Counts | Source

_WANTED = "a file, or shoes such as Shoe.of_decks(8) or labelled counts"


def as_labelled_shoes(shoes: Any) -> LabelledShoes:
    """A collection is checked at once, and a stream as it is read."""
    if is_file(shoes) or (isinstance(shoes, str) and "=" not in shoes):
        from ..files.compositions import read_shoes

        return read_shoes(shoes)
    if isinstance(shoes, LabelledShoes):
        return shoes
    if is_frame(shoes):
        label = None if hasattr(shoes.index, "start") else str(shoes.index.name or "label")
        shoes = [({label: str(at)} if label else {}, as_shoe(row)) for at, row in shoes.iterrows()]
    if isinstance(shoes, Shoe | Mapping | str):
        shoes = [shoes]
    if isinstance(shoes, list) and set(map(type, shoes)) == {Shoe}:
        return LabelledShoes(zip(repeat({}), shoes.copy()))
    if not isinstance(shoes, Iterable) or isinstance(shoes, bytes | bytearray):
        raise unfit("shoes", shoes, _WANTED)
    each = map(_labelled, shoes)
    return LabelledShoes(iter(list(each)) if isinstance(shoes, Collection) else each)


def as_shoes(shoes: Shoes) -> Iterator[Shoe]:
    return map(itemgetter(1), as_labelled_shoes(shoes).source)


def _labelled(item: object) -> Labelled:
    if isinstance(item, Shoe):
        return {}, item
    if isinstance(item, tuple) and item and isinstance(item[-1], Shoe):
        return item[0] if isinstance(item[0], dict) else {}, item[-1]
    # Bare numbers could be decks, or the counts of a single shoe.
    if isinstance(item, Mapping) or is_series(item) or (isinstance(item, str) and "=" in item):
        return {}, as_shoe(item)
    raise BaccaratError(f"`shoes` cannot hold {shown(item)}; give {_WANTED}")
