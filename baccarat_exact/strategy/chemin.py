"""This module solves chemin de fer, in which Player may draw or stand on 5."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress, product
from operator import mul
from typing import cast

from ..arguments import as_whole
from ..bets.bet import after_commission
from ..errors import BaccaratError, located, one_of
from ..game.cards import BY_VALUE, format_cards
from ..game.shoe import Shoe
from ..inputs import Decks, ShoeLike, as_shoe
from ..output.model import (
    DEFAULT_LAYOUT,
    Block,
    Column,
    Document,
    Layout,
    Table,
    cells_of,
    number,
    percent,
)
from ..output.result import Result
from ..progress import Progress, silent
from ..quantities import Number, parse_chance, parse_commission, percent_text, plain
from ..surd import Real
from .bank import Seat, bank_life, cover_stakes, parse_bank, seats_table
from .checker import check_banker, check_equilibrium
from .deals import FIVES, count_deals
from .decisions import (
    DRAWS,
    Decision,
    chemin_chart,
    decisions,
    mixed_decisions_view,
    proof_text,
    strategy_table,
)
from .game import BANKER_RULES, GAINS, MODELS, STAND, STOOD, Game, forced_action, result_chances
from .solver import Solver, independent

SIX_DECKS = Shoe.of_decks(6)

EVS = [Column("", "Expected value"), number("", "Per coup"), number("", "Per decided coup")]
CHANCES = [
    percent("draw_on_five", "Player draws on 5"),
    percent("player_wins", "Player wins"),
    percent("tie", "Tie"),
    percent("banker_wins", "Banker wins"),
    number("habit_cost", "Cost of the habit to Player, per coup"),
]
LIFE = [
    percent("bank_survives", "The bank survives to be withdrawn"),
    number("bank_ev", "Its holder's expected gain", 4),
    number("bank_coups", "Its expected length, in coups", 4),
]
FIVE = [Column("player_cards", "Player's 5"), DRAWS]
SIGHT = [Column("player_third", "Player's\nthird card")]


@dataclass(frozen=True, kw_only=True, repr=False)
class Chemin(Result):
    """This is what `chemin` returns: both sides' strategies and their gains on a stake of 1."""

    draw_on_five: Fraction
    """This is the chance that Player draws when his total is 5."""
    draw_on_cards: dict[str, Fraction]
    """This is the chance that he draws on each pair of cards that makes 5, such as "A 4"."""
    banker_strategy: tuple[Decision, ...]
    player_wins: Fraction
    tie: Fraction
    banker_wins: Fraction
    player_ev: Fraction
    banker_ev: Fraction
    habit_cost: Fraction | None
    """If `draw_on_five` was given, this is what it costs Player compared with the best play."""
    seats: tuple[Seat, ...]
    bank_survives: Fraction | None = None
    """With `withdraw_after`, this is the chance that the bank is withdrawn and not broken."""
    bank_ev: Fraction | None = None
    """This is what the bank's holder can expect to gain over its life, after commission."""
    bank_coups: Fraction | None = None
    """This is the expected number of coups that the bank lasts, ties included."""
    assumptions: dict[str, str] = field(compare=False)
    """This describes the game that was solved, in words."""
    shoe: Shoe = field(compare=False)

    @property
    def house_ev(self) -> Fraction:
        return -self.player_ev - self.banker_ev

    def resolved(self, ev: Fraction) -> Fraction | None:
        """Convert `ev`, an expected value per coup, to an expected value per untied coup.

        Return None if every coup is a tie.
        """
        return ev / (1 - self.tie) if self.tie != 1 else None

    def document(self, layout: Layout = DEFAULT_LAYOUT) -> Document:
        sides = {"player": self.player_ev, "banker": self.banker_ev, "house": self.house_ev}
        values = {
            number(f"{side}_ev", f"{side.title()}, per coup"): ev for side, ev in sides.items()
        }
        decided = {
            number(f"{side}_ev_resolved", f"{side.title()}, per decided coup"): self.resolved(ev)
            for side, ev in sides.items()
        }
        chances = cells_of(self, CHANCES)
        life = {} if self.bank_survives is None else cells_of(self, LIFE)
        fives = Table("fives", FIVE, list(self.draw_on_cards.items()))
        seats = seats_table(self.seats)
        evs = zip(("Player", "Bank", "House"), values.values(), decided.values(), strict=True)
        view: list[Block] = [Table("", EVS, list(evs)), Table.of("", chances, upright=True)]
        if life:
            view.append(Table.of("", life, title="The life of the bank", upright=True))
            view.append("Each coup is dealt afresh from this shoe, so coups are independent.")
        view += [
            *([fives] if len(set(self.draw_on_cards.values())) > 1 else []),
            chemin_chart(self.banker_strategy),
            "D draws, S stands, M mixes, * departs from the tableau, - cannot happen.",
            *mixed_decisions_view(self.banker_strategy, SIGHT),
            *([seats] if self.seats else []),
            proof_text(self.habit_cost is not None),
        ]
        value = Table.of("value", values | decided | chances | life, upright=True)
        tables = [value, strategy_table(self.banker_strategy, SIGHT), fives, seats]
        return Document("Chemin de fer", self.shoe, self.assumptions, tables, view)


def chemin(
    shoe: ShoeLike = SIX_DECKS,
    *,
    decks: Decks = None,
    model: str = "totals",
    banker_rule: str = "free",
    commission: Number = "2.5%",
    commission_on: str = "banker",
    draw_on_five: Number | None = None,
    bank: Number | None = None,
    stakes: str | Iterable[Number] | None = None,
    withdraw_after: int | None = None,
    cover: Number | None = None,
    progress: Progress = silent,
) -> Chemin:
    """Find the best play for each side in chemin de fer, and its expected value.

    The cards come from `shoe`, or from a number of full `decks`. `model` selects which sides may
    base decisions on their two individual cards rather than just the total: "totals" (neither
    side), "banker-cards" or "both-cards". `banker_rule` limits Banker's choices: "free", "modern",
    "like-player" or "tableau". `commission` is taken from Banker's wins, or from both sides' wins
    if `commission_on` is "winner". `draw_on_five` fixes Player's chance to draw on 5, and Banker
    then plays his best reply. `progress` is called with the number of steps done and the total
    number.

    Given `bank` and `stakes` (each stake an amount or "banco"), the result also shows how much of
    each stake is covered. Given `bank` and `withdraw_after`, the result also has statistics for a
    bank that is withdrawn after that many wins. The punters are assumed to stake the whole bank in
    every coup, or `cover` if that is less.

    >>> round(float(chemin(decks=6).draw_on_five), 6)
    0.820129
    """
    shoe = as_shoe(shoe, decks, SIX_DECKS)
    withdraw_after = as_whole("withdraw_after", withdraw_after, None)
    with located("`commission`"):
        rate = parse_commission(commission)
    taxes_player = one_of(commission_on, ("banker", "winner"), "side") == "winner"
    kept = after_commission(1, rate)
    player_keeps = kept if taxes_player else Fraction(1)
    with located("`draw_on_five`"):
        habit = None if draw_on_five is None else parse_chance(draw_on_five)
    if (bank is None) != (stakes is None and withdraw_after is None):
        raise BaccaratError("`bank` and either `stakes` or `withdraw_after` go together; give both")
    if cover is not None and withdraw_after is None:
        raise BaccaratError("`cover` applies over many coups; give `bank` and `withdraw_after`")
    held = (
        None if bank is None or withdraw_after is None else parse_bank(bank, cover, withdraw_after)
    )
    game = chemin_game(shoe, model, banker_rule, kept, player_keeps, progress)
    solver, arises = Solver(game), _deals_by_choice(game)
    mix, draws = solver.equilibrium()
    chances = _chances_to_draw(mix, arises)
    mix = independent(*chances)
    check_equilibrium(game, mix, draws)
    win, tie, lose = cast(list[Fraction], result_chances(game.deals, mix, draws))
    best_ev = win * player_keeps - lose
    if habit is not None:
        chances = [habit] * len(chances)
        mix = independent(*chances)
        draws = solver.best_reply(mix)
        check_banker(game, mix, draws)
        win, tie, lose = cast(list[Fraction], result_chances(game.deals, mix, draws))
    player_ev = win * player_keeps - lose
    on_five = Fraction(sum(map(mul, chances, arises)), sum(arises)) if any(arises) else chances[0]
    seats = [] if bank is None or stakes is None else cover_stakes(bank, stakes, player_ev)
    whose = "either side's" if taxes_player else "the bank's"
    return Chemin(
        draw_on_five=on_five,
        draw_on_cards={
            format_cards(BY_VALUE[value] for value in pair): chances[index % len(chances)]
            for index, pair in enumerate(FIVES)
        },
        banker_strategy=decisions(game, draws),
        player_wins=win,
        tie=tie,
        banker_wins=lose,
        player_ev=player_ev,
        banker_ev=lose * kept - win,
        habit_cost=None if habit is None else best_ev - player_ev,
        seats=tuple(seats),
        **(bank_life(held, lose, win, kept) if held else {}),
        shoe=shoe,
        assumptions={
            "model": model,
            "banker_rule": banker_rule,
            "commission": f"{percent_text(rate)} of {whose} wins",
            "solution": "equilibrium"
            if habit is None
            else f"best reply to drawing on 5 with chance {plain(habit)}",
            **({"bank": held.in_words()} if held else {}),
        },
    )


def chemin_game(
    shoe: Shoe,
    model: str,
    banker_rule: str,
    banker_keeps: Fraction,
    player_keeps: Fraction,
    progress: Progress = silent,
) -> Game:
    """Return chemin de fer as a `Game` to solve: its counts of deals, house rules and payoffs."""
    one_of(model, MODELS, "model")
    one_of(banker_rule, BANKER_RULES, "rule for Banker")
    # A plan says whether Player draws on each kind of 5 that he can tell apart. Plans are numbered
    # in binary, with a 1 for each draw.
    choices = [[pair] for pair in FIVES] if model == "both-cards" else [FIVES]
    habits = [
        [pair for pairs in compress(choices, plan) for pair in pairs]
        for plan in product((False, True), repeat=len(choices))
    ]
    deals = count_deals(shoe, 1, habits, model != "totals", progress)
    return Game(
        deals,
        [forced_action(banker_rule, case.total, case.sees[0]) for case in deals.cases],
        player_gains=GAINS * [player_keeps.numerator, 0, player_keeps.denominator],
        banker_gains=-GAINS * [banker_keeps.denominator, 0, banker_keeps.numerator],
    )


def _deals_by_choice(game: Game) -> list[int]:
    """Count the deals in which Player has a total of 5 and may choose whether to draw.

    If Player decides by his total alone, the list has a single count. If he may use his cards, the
    list has a count for each pair of cards that totals 5.
    """
    choices = len(game.deals.settled).bit_length() - 1
    stood = [case.sees == (STOOD,) for case in game.deals.cases]
    standing = game.deals.ways[stood, STAND].sum(axis=(0, 2))
    # Compare the plan that never draws with each plan that draws on just one kind.
    return [standing[0] - standing[1 << choice] for choice in reversed(range(choices))]


def _chances_to_draw(mix: list[Real], arises: list[int]) -> list[Fraction]:
    """Return Player's chance to draw under the mixed strategy `mix`, for each kind of 5 he holds.

    `arises` gives the number of deals for each kind of 5 that Player can distinguish. A kind that
    is never dealt gets a chance of 1.
    """
    plans = product((False, True), repeat=len(arises))
    return [
        cast(Fraction, sum(compress(mix, drawn), Fraction(0))) if deals else Fraction(1)
        for drawn, deals in zip(zip(*plans, strict=True), arises, strict=True)
    ]
