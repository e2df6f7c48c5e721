"""The recursion: every way that a coup can fall from a shoe, counted in integers.

`play` deals one card to every table that needs one, and then calls itself. Deals that leave the
table looking the same go on together, which is what keeps the work small.

For Banker, Player and Tie no card is `known` and the `watch` sees nothing, so on a first reading
you can pass over both.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache, lru_cache

from ..game.cards import ANY_TEN, Card
from ..game.play import next_side
from ..game.rules import SIDES, Hands, Rules, printed_cards
from ..game.shoe import Shoe
from ..progress import with_progress
from .multiset import NOTHING
from .stock import Deals, Stock, add_to
from .table import LAST, PLACES, Place, Table, Watch, laid

Coups = dict[Table, Deals]
Known = dict[Place, Card]
"""Cards that are already out of the shoe, and come to their places for certain."""

EMPTY_TABLE: Coups = {Table(): {NOTHING: 1}}


def play(tables: Coups, stock: Stock, rules: Rules, known: Known, watch: Watch) -> Coups:
    """Every finished coup that these tables lead to, with the deals that give it."""
    finished: Coups = defaultdict(dict)
    after: Coups = defaultdict(dict)
    for table, deals in with_progress(tables.items()):
        side = next_side(rules, table.player, table.banker)
        if side is None:
            add_to(finished[table.finished()], deals)
            continue
        place = Place(side, table.hand(side).size)
        if place in known:
            add_to(after[table.given(known[place], place, watch)], deals)
        else:
            for card, with_card in stock.draw(deals, forget=place == LAST and not watch.itemised):
                add_to(after[table.given(card, place, watch)], with_card)
    return finished | play(after, stock, rules, known, watch) if after else finished


@lru_cache(maxsize=4)  # Most bets watch the same things, and share one result. It can be large.
def count_coups(shoe: Shoe, rules: Rules, watch: Watch, held: Hands) -> Coups:
    """The ordered six-card deals that give each coup. `held` is each hand's first cards, if known.

    A shorter coup counts once for every way that the cards after it could lie, so that all
    coups are counted out of the same number of deals.
    """
    stock, (rules, known) = Stock(shoe.values, shoe.infinite), _start(rules, watch, held)

    @cache
    def unused(*sizes: int) -> int:
        drawn = sum(Place(side, turn) not in known for side in SIDES for turn in range(sizes[side]))
        return stock.any_cards(gone=drawn, more=6 - sum(map(len, held)) - drawn)

    coups: Coups = {}
    for table, deals in play(EMPTY_TABLE, stock, rules, known, watch).items():
        if table.has_room_for(held):
            deals = deals if watch.itemised else {NOTHING: sum(deals.values())}
            times = unused(table.player.size, table.banker.size)
            coups[table] = {gone: ways * times for gone, ways in deals.items()}
    return coups


@lru_cache(maxsize=4)
def list_coups(rules: Rules, watch: Watch) -> Coups:
    """The same for every shoe at once: in how many orders each multiset of values gives a coup."""
    one_of_each, start = Stock((1,) * 10, infinite=True), _start(rules, watch, printed_cards(rules))
    return play(EMPTY_TABLE, one_of_each, *start, watch._replace(itemised=True))


def _start(rules: Rules, watch: Watch, held: Hands) -> tuple[Rules, Known]:
    """The rules to play by, and the known cards.

    Player Pair looks at two cards and at nothing else. For such a bet the coup need not be played
    out, and the other cards need not be drawn: any will do, so stand-ins take their places.
    """
    known = {place: card for side in SIDES for card, place in laid(side, held[side])}
    if watch.plays_out:
        return rules, known
    stand_ins = {place: ANY_TEN for place in PLACES if place not in watch.places}
    return replace(
        rules, player_draws_on=frozenset(), banker_draws_on=frozenset()
    ), stand_ins | known
