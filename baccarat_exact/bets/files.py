"""Writing a bet file."""

import json
import re

from ..quantities import percent_text, plain
from .bet import STANDARD_COMMISSION, is_progressive, written_payout
from .catalogue import BetLike, find_bet

_WORDS_OF_FORMAT_2 = r"(?i)\bstraight\b|\.\s*(count|most|sets)\b"


def definition(bet: BetLike) -> str:
    """The text of a bet file that defines this bet."""
    bet = find_bet(bet)
    settings = {}
    if bet.commission != STANDARD_COMMISSION and any(line.commission for line in bet.lines):
        settings["commission"] = percent_text(bet.commission)
    if bet.meter is not None:
        settings["meter"] = plain(bet.meter)
    # Format 1 wherever it will do, so that the first release can open the file.
    has_new_words = any(re.search(_WORDS_OF_FORMAT_2, line.when) for line in bet.lines)
    blocks = [f"format = {2 if settings or has_new_words or is_progressive(bet) else 1}"]
    blocks.append(_block("bet", name=bet.name, title=bet.title, **settings))
    for line in bet.lines:
        fields = {"event": line.event, "when": line.when, "pays": written_payout(line)}
        blocks.append(_block("bet.line", **fields, commission=line.commission))
    return "\n\n".join(blocks) + "\n"


def _block(heading: str, **fields: str | bool) -> str:
    def literal(value: str | bool) -> str:
        if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
            return f"'{value}'"
        return json.dumps(value, ensure_ascii=False)

    pairs = [f"{key} = {literal(value)}" for key, value in fields.items() if value]
    return "\n".join([f"[[{heading}]]", *pairs])
