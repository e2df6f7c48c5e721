"""The odds of bets, and the columns and headings that every table of them shares."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ..errors import BaccaratError, one_of
from ..game.cards import spelled
from ..game.rules import NO_CARDS, SIDE_NAMES, Hands, Rules, printed_cards
from ..game.tableau import rules_name
from ..output.model import Block, Column, Document, Kind, Table, Wordy, number, percent
from ..quantities import rounded, split_list
from ..surd import sqrt
from .bet import Bet, payouts
from .catalogue import BUILT_IN, MAIN_BETS
from .odds import Odds, OddsByBet

BET = Column("bet", "Bet")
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
PAYTABLES_SPELT = 6
ROOM_FOR_FRACTIONS = {("win", "push", "lose", "house_edge"): 36, ("win", "push", "house_edge"): 46}
"""What these figures leave of 80 columns for a bet's name and its exact expected value."""


def parse_fields(fields: str | Iterable[str]) -> list[str]:
    """The figures that these words name, in their usual order. The expected value is a given."""
    text = fields if isinstance(fields, str) else " ".join(fields)
    names = split_list(text.lower().replace("-", "_"))
    chosen = [one_of(name, [*FIGURES, "all"], "field") for name in names]
    return [name for name in FIGURES if name != "ev" and (name in chosen or "all" in chosen)]


def figures(found: Odds, names: Iterable[str] = FIGURES) -> list[Any]:
    # The root is kept exact, so that any number of digits comes out right.
    return [sqrt(found.variance) if name == "sd" else getattr(found, name) for name in names]


def bet_name(bet: Bet) -> str:
    return bet.title or bet.name


def assumptions(rules: Rules, bets: Sequence[Bet] = (), shown: Hands = NO_CARDS) -> dict[str, str]:
    lines = {"rules": rules_name(rules)}
    if bets:
        lines["pays"] = _paytables(bets)
    held = zip(SIDE_NAMES, printed_cards(rules), shown, strict=True)
    hands = [f"{name.title()} {spelled(felt + cards)}" for name, felt, cards in held if cards]
    return lines | ({"dealt_so_far": ", ".join(hands)} if hands else {})


def the_same(settings: Iterable[dict[str, str]]) -> dict[str, str]:
    """The assumptions of several results that are to stand under one heading."""
    first, *others = settings
    if any(other != first for other in others):
        raise BaccaratError("these results differ in their bets or rules; export each one alone")
    return first


def _paytables(bets: Sequence[Bet]) -> str:
    """Of a long list, readers get only those that are not as the catalogue has them."""
    if len(bets) == 1:
        return payouts(bets[0])
    parts = {bet: f"{bet.name} {payouts(bet)}" for bet in bets}
    usual = [
        bet for bet in bets if bet.name in BUILT_IN and payouts(bet) == payouts(BUILT_IN[bet.name])
    ]
    text = Wordy("; ".join(parts.values()))
    if len(bets) <= PAYTABLES_SPELT or not usual:
        return str(text)
    changed = [part for bet, part in parts.items() if bet not in usual]
    text.brief = "; ".join([*changed, "the others as built in" if changed else "as built in"])
    return text


def odds_document(found: OddsByBet, fields: Sequence[str] | None = None) -> Document:
    """With `fields`, programs and readers both get just the expected value and those figures."""
    listed = list(found.values())
    table = _odds_table(listed, fields)
    view = _usual_view(table, listed) if fields is None else [table]
    facts = assumptions(found.rules, [each.bet for each in listed], found.shown)
    remarks = favourable(listed)
    if "super-6" in found and "banker-no-commission" not in found:
        remarks.append(SUPER_6)
    return Document("Baccarat odds", found.shoe, facts, [table], [*view, *remarks])


def bet_document(found: Odds, fields: Sequence[str] | None = None) -> Document:
    """One bet alone, which does not know its shoe."""
    table = _odds_table([found], fields)
    view = [table._replace(upright=True)]
    return Document(f"Odds of {bet_name(found.bet)}", "", {}, [table], view, shoe_column=False)


def shoes_document(found: Sequence[OddsByBet], fields: Sequence[str] | None = None) -> Document:
    """The same bets on several shoes, with a row for each shoe and bet."""
    if len(found) == 1:
        return odds_document(found[0], fields)
    facts = the_same(
        assumptions(each.rules, [odds.bet for odds in each.values()], each.shown) for each in found
    )
    rows = []
    for each in found:
        table = _odds_table(each.values(), fields)
        rows += [[*row, str(each.shoe)] for row in table.rows]
    table = Table("odds", [*table.columns, Column("shoe", "Shoe")], rows)
    brief = table._replace(rows=[[*row, shoe.partition(" (")[0]] for *row, shoe in rows])
    names = ["win", "push", "house_edge"] if fields is None else ["ev", *fields]
    view = [brief.view("shoe", "bet", *names)]
    return Document("Baccarat odds", "as each row says", facts, [table], view, shoe_column=False)


def _odds_table(found: Iterable[Odds], fields: Sequence[str] | None) -> Table:
    rows = [[each.bet.name, *figures(each), payouts(each.bet)] for each in found]
    table = Table("odds", [BET, *FIGURES.values(), PAYOUTS], rows)
    if fields is not None:
        return table.view("bet", "ev", *fields)
    # The return to player stands last, so that every earlier field keeps its place.
    return table.view("bet", *(name for name in FIGURES if name != "rtp"), "payouts", "rtp")


def _usual_view(table: Table, found: Sequence[Odds]) -> list[Block]:
    """One table. It ends in the exact expected values where they fit, and else in the spread."""
    width = max(len(each.bet.name) for each in found) + max(len(str(each.ev)) for each in found)
    for names, room in ROOM_FOR_FRACTIONS.items():
        if width <= room:
            view = table.view("bet", *names, "ev")
            return [view._replace(columns=[*view.columns[:-1], EXACT_EV])]
    view = table.view("bet", "win", "push", "lose", "house_edge", "sd")
    main = [f"{each.bet.name} {each.ev}" for each in found if each.bet.name in MAIN_BETS]
    return [view, f"Expected value, exactly: {'; '.join(main)}."] if main else [view]


def overview(found: Iterable[Odds]) -> Table:
    """What a regulator asks of each wager, on one line."""
    names = ["rtp", "house_edge", "variance", "sd"]
    columns = [BET, PAYOUTS, HIT_FREQUENCY, ONE_IN, *(FIGURES[name] for name in names)]
    rows = [
        [
            bet_name(each.bet),
            payouts(each.bet),
            each.win,
            one_in(each.win),
            *figures(each, names),
        ]
        for each in found
    ]
    return Table("overview", columns, rows)


def one_in(chance: Fraction) -> Fraction | None:
    return 1 / chance if chance else None


def favourable(found: Iterable[Odds]) -> list[str]:
    edges = [f"{each.bet.name} by {rounded(100 * each.ev, 4)}%" for each in found if each.ev > 0]
    return [f"Favours the bettor: {', '.join(edges)}."] if edges else []
