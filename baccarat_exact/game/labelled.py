"""Many shoes, each with the labels of its row."""

from collections.abc import Iterator

from ..output.stream import Stream
from .shoe import Shoe

Labelled = tuple[dict[str, str], Shoe]


class LabelledShoes(Stream[Labelled]):
    """Shoes, each after its labels, and the name of the file that they come from."""

    def __init__(
        self,
        source: Iterator[Labelled],
        name: str = "the input",
        stated: dict[str, list[str]] | None = None,
    ) -> None:
        super().__init__(source)
        self.name = name
        self.stated = stated
        """What the file's titles say, once it is open. None if there is no file."""
