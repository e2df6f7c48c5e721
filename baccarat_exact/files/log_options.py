"""What a user can say about a log that the log itself does not."""

from collections.abc import Mapping
from typing import NamedTuple

from ..game.rules import PUNTO_BANCO, Rules

ORDERS = ("dealt", "hands")


class LogOptions(NamedTuple):
    """The arguments of `read_log`."""

    columns: Mapping[str, str] | None = None
    burn: bool = False
    rules: Rules = PUNTO_BANCO
    order: str | None = None
    no_card: str | None = None
    sheet: str | None = None


AS_FOUND = LogOptions()
