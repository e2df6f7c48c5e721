"""The recursion: every way that a coup can fall from a shoe, counted in integers.

`play` deals one card to every table that needs one, and then calls itself. Deals that leave the
table looking the same go on together, which is what keeps the work small.
"""

from collections import defaultdict
from functools import lru_cache

from ..game.cards import ANY_TEN, Card
from ..game.play import next_side
from ..game.rules import SIDES, Hands, Rules, nobody_draws, printed_cards
from ..game.shoe import Shoe
from ..progress import watched
from .multiset import NO_CARDS
from .stock import Deals, Stock, add_to
from .table import LAST, PLACES, Place, Table, Watch, laid

Coups = dict[Table, Deals]


def play(
    tables: Coups, stock: Stock, rules: Rules, watch: Watch, known: dict[Place, Card]
) -> Coups:
    """Every finished coup that these tables lead to, with the deals that give it.

    The `known` cards are already out of the shoe, and come to their places for certain.
    """
    finished: Coups = defaultdict(dict)
    after: Coups = defaultdict(dict)
    for table, deals in watched(tables.items()):
        side = next_side(rules, table.player, table.banker)
        if side is None:
            add_to(finished[table.finished()], deals)
            continue
        place = Place(side, table.hand(side).size)
        if place in known:
            add_to(after[table.given(known[place], place, watch)], deals)
        else:
            for card, drawn in stock.draw(deals, forget=place == LAST and not watch.itemised):
                add_to(after[table.given(card, place, watch, is_drawn=True)], drawn)
    return finished | play(after, stock, rules, watch, known) if after else finished


def deal_coups(shoe: Shoe, rules: Rules, watch: Watch, held: Hands) -> Coups:
    """The ordered six-card deals that give each coup.

    A shorter coup counts once for every way that the cards after it could lie, so that all
    coups are counted out of the same number of deals. `held` is each hand's first cards, if known.
    """
    stock, to_deal = Stock(shoe.values, shoe.infinite), 6 - sum(map(len, held))
    unused = [stock.any_cards(drawn, to_deal - drawn) for drawn in range(to_deal + 1)]
    coups: Coups = {}
    for table, deals in _from_the_start(stock, rules, watch, held).items():
        if table.has_room_for(held):
            deals = deals if watch.itemised else {NO_CARDS: sum(deals.values())}
            coups[table] = {gone: ways * unused[table.drawn] for gone, ways in deals.items()}
    return coups


def list_coups(rules: Rules, watch: Watch) -> Coups:
    """The same for every shoe at once: in how many orders each multiset of values gives a coup."""
    one_of_each = Stock((1,) * 10, infinite=True)
    return _from_the_start(one_of_each, rules, watch._replace(itemised=True), printed_cards(rules))


def _from_the_start(stock: Stock, rules: Rules, watch: Watch, held: Hands) -> Coups:
    known = {place: card for side in SIDES for card, place in laid(side, held[side])}
    if not watch.totals:
        # Any card will do where nobody looks, so a stand-in lies there and none is drawn.
        unwatched = (place for place in PLACES if place not in watch.places)
        rules, known = nobody_draws(rules), dict.fromkeys(unwatched, ANY_TEN) | known
    return play({Table(): {NO_CARDS: 1}}, stock, rules, watch, known)


# Most bets watch the same things, and so share one result. Only a few are kept: they can be large.
count_coups = lru_cache(maxsize=4)(deal_coups)
listed_coups = lru_cache(maxsize=4)(list_coups)
