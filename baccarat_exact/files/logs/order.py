"""What a single column of cards holds: one long sequence, or coups in one order or the other."""

from ...errors import BaccaratError
from ...game.cards import ANY_TEN, Card
from ..log_options import ORDERS, LogOptions
from .refusals import zero_for_no_card
from .sample import Sample


def is_sequence(sample: Sample, options: LogOptions, has_header: bool) -> bool:
    """Whether the cards run on from record to record, rather than fill a coup in each."""
    if options.order == "hands":
        return False
    sizes = list(map(len, _cards(sample)))
    if options.burn or 2 * sum(3 <= size <= 6 for size in sizes) <= len(sizes):
        return True
    if options.order or sample.roles.keys() & {"winner", "hand"}:
        return False
    dealt, by_hand = (sample.tried(order).fitting for order in ORDERS)
    # Lines of one length may be a long sequence, wrapped, and fit a coup by chance.
    enough = len(sizes) if len(set(sizes[:-1])) <= 1 else 3 * len(sizes) / 4
    if not has_header and by_hand > max(dealt, 1) and by_hand >= enough:
        raise BaccaratError(
            "each line could be a coup with Player's hand first, or the cards could run on as "
            'dealt; say `order="hands"`, or else put all the cards on one line'
        )
    return max(dealt, by_hand) < max(enough, 2 if has_header else 4)


def settled_order(sample: Sample) -> str:
    dealt, by_hand = map(sample.tried, ORDERS)
    best, lead = max(dealt.fitting, by_hand.fitting), abs(dealt.fitting - by_hand.fitting)
    is_faultless = best == len(dealt.coups)
    if not is_faultless and _is_padded_with_zeros(sample):
        raise zero_for_no_card()
    # Where some coups are faulty, a lead of one could be another typing error.
    if lead >= (1 if is_faultless else 2) or not best or dealt.coups == by_hand.coups:
        return "hands" if by_hand.fitting > dealt.fitting else "dealt"
    raise BaccaratError(
        "a coup's cards could be in the order dealt, or Player's hand and then Banker's; "
        'say `order="dealt"` or `order="hands"`'
    )


def _cards(sample: Sample) -> list[tuple[Card, ...]]:
    return [sample.cells.read_or_none(row.cards[0]) or () for row in sample.records if row.cards]


def _is_padded_with_zeros(sample: Sample) -> bool:
    coups = _cards(sample)
    is_padded = all(len(cards) == 6 for cards in coups) and not sample.cells.filler
    return is_padded and 2 * sum(ANY_TEN in cards[2:] for cards in coups) > len(coups)
