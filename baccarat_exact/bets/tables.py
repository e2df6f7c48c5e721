"""This module holds the columns and headings that the tables of bets share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..errors import BaccaratError, one_of
from ..game.cards import format_cards
from ..game.rules import NO_CARDS, SIDE_NAMES, Hands, Rules, printed_cards, rules_name
from ..output.model import Abridged, Column, Kind, number, percent
from ..quantities import split_list
from .bet import Bet, payouts
from .catalogue import BUILT_IN

BET = Column("bet", "Bet")
DECKS = Column("decks", "Decks", Kind.INTEGER)
CARDS = Column("cards", "Cards", Kind.INTEGER)
PAYOUTS = Column("payouts", "Pays")
COMBINATIONS = Column("combinations", "Combinations", Kind.COUNT)
PROBABILITY = percent("probability", "Probability")
EV = number("ev", "Expected\nvalue")
EXACT_EV = Column("", "Expected value,\nexactly", Kind.FRACTION)
HOUSE_EDGE = percent("house_edge", "House\nedge")
SD = Column("sd", "Standard\ndeviation", Kind.DECIMAL, digits=4)

HIT_FREQUENCY = percent("hit_frequency", "Hit\nfrequency")
ONE_IN = number("one_in", "True odds:\n1 in", 2)
METHOD = Column("method", "Method")
METHOD_AND_BOUND = [METHOD, Column("error_bound", "Error bound", Kind.DECIMAL)]
EARNED_BY_COUP = [
    percent("bet_frequency", "Bet\nfrequency"),
    percent("average_edge", "Average\nedge"),
    number("units_per_100", "Units per\n100 coups", 4),
]

FIGURES = {
    column.name: column
    for column in (
        percent("win", "Win"),
        percent("push", "Push"),
        percent("lose", "Lose"),
        EV,
        HOUSE_EDGE,
        percent("house_edge_resolved", "Edge, no\npushes"),
        number("variance", "Variance", 4),
        SD,
        number("fair_pays", "Fair payout\n(to 1)", 4),
        percent("fair_commission", "Break-even\ncommission"),
        percent("rtp", "Return to\nplayer"),
    )
}

SUPER_6 = (
    "super-6 is the side bet that Banker wins with 6. The no-commission game that often has the "
    "same name, where a Banker win with 6 pays half, is banker-no-commission."
)
MAX_PAYTABLES_SHOWN = 6
"""Above a table of more bets than this, readers see only the payouts that were changed."""


def parse_fields(fields: Iterable[str]) -> list[str]:
    """Parse column names such as "win, house-edge" or "all", and return them in table order."""
    names = split_list(" ".join(fields).lower().replace("-", "_"))
    chosen = [one_of(name, [*FIGURES, "all"], "field") for name in names]
    return [name for name in FIGURES if name in chosen or "all" in chosen]


def extra_fields(fields: Iterable[str]) -> list[str]:
    """Parse column names such as "win, ev", and return all but `ev`, which is always shown."""
    return [name for name in parse_fields(fields) if name != "ev"]


def bet_name(bet: Bet) -> str:
    return bet.title or bet.name


def assumptions(
    rules: Rules, bets: Sequence[Bet] = (), shown: Hands = NO_CARDS, given: str | None = None
) -> dict[str, str]:
    """Describe the rules, payouts and known cards, for the heading above a table."""
    lines = {"rules": rules_name(rules)}
    if bets:
        lines["pays"] = _paytables(bets)
    held = zip(SIDE_NAMES, printed_cards(rules), shown, strict=True)
    hands = [f"{name.title()} {format_cards(felt + cards)}" for name, felt, cards in held if cards]
    lines |= {"dealt_so_far": ", ".join(hands)} if hands else {}
    return lines | ({"given": " ".join(given.split())} if given else {})


def common_assumptions(settings: Iterable[dict[str, str]]) -> dict[str, str]:
    """Return the description of rules and payouts that several results have in common.

    `settings` holds one description for each result. Raise an error unless they are all equal.
    """
    first, *others = settings
    if any(other != first for other in others):
        raise BaccaratError("these results differ in their bets or rules; export each one alone")
    return first


def _paytables(bets: Sequence[Bet]) -> str:
    """Describe the bets' payouts in one string.

    For a long list of bets, the string also has a `brief` attribute, which lists only the bets that
    differ from the built-in paytables.
    """
    if len(bets) == 1:
        return payouts(bets[0])
    parts = {bet: f"{bet.name} {payouts(bet)}" for bet in bets}
    usual = [
        bet for bet in bets if bet.name in BUILT_IN and payouts(bet) == payouts(BUILT_IN[bet.name])
    ]
    text = Abridged("; ".join(parts.values()))
    if len(bets) <= MAX_PAYTABLES_SHOWN or not usual:
        return str(text)
    changed = [part for bet, part in parts.items() if bet not in usual]
    text.brief = "; ".join([*changed, "the others as built in" if changed else "as built in"])
    return text


def one_in(chance: Fraction) -> Fraction | None:
    """Return the N for which `chance` is "1 in N", or None if `chance` is zero."""
    return 1 / chance if chance else None


def with_labels(labels: Iterable[str], columns: list[Column]) -> list[Column]:
    """Return `columns` preceded by one new column for each heading in `labels`.

    The headings come from the user's input. A heading that clashes with another column's name gets
    a prefix, so `ev` becomes `input_ev`.
    """
    taken = {column.name + ending for column in columns for ending in ("", "_exact")}
    carried = []
    for label in labels:
        name = label
        while name in taken:
            name = f"input_{name}"
        taken.add(name)
        carried.append(Column(name, name))
    return carried + columns
