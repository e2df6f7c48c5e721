"""Chemin de fer: Player chooses on 5, and Banker as far as the house lets him."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress, product
from operator import mul
from typing import cast

from ..arguments import as_number, as_progress, as_text, as_whole
from ..bets.bet import after_commission
from ..errors import BaccaratError, located, one_of
from ..game.cards import BY_VALUE, spelled
from ..game.shoe import Shoe
from ..inputs import Decks, ShoeLike, as_shoe
from ..output.model import (
    AS_USUAL,
    Asked,
    Block,
    Column,
    Document,
    Table,
    cells_of,
    number,
    percent,
)
from ..output.result import Result, known
from ..progress import Progress, silent
from ..quantities import Number, parse_chance, parse_commission, percent_text, plain
from .bank import Seat, bank_of, life_of, seat_punters, seats_table
from .checker import check_banker, check_equilibrium
from .deals import FIVES, count_deals
from .decisions import (
    DRAWS,
    Decision,
    chemin_chart,
    decisions,
    proof,
    strategy_table,
    where_he_mixes,
)
from .game import BANKER_RULES, GAINS, MODELS, STAND, STOOD, Game, imposed, result_chances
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
    """A proven solution. Expected values are per coup, for a stake of 1."""

    draw_on_five: Fraction
    """How often Player draws on 5."""
    draw_on_cards: dict[str, Fraction]
    """The same for each pair of values that makes 5, such as "A 4"."""
    banker_strategy: tuple[Decision, ...]
    player_wins: Fraction
    tie: Fraction
    banker_wins: Fraction
    player_ev: Fraction
    banker_ev: Fraction
    habit_cost: Fraction | None
    """What a given habit loses Player, compared with the equilibrium."""
    seats: tuple[Seat, ...]
    bank_survives: Fraction | None = None
    """With `withdraw_after`, the chance that the bank is withdrawn before it is broken."""
    bank_ev: Fraction | None = None
    """What its holder can expect to gain over its whole life, after commission."""
    bank_coups: Fraction | None = None
    """How many coups it can be expected to last, ties included."""
    assumptions: dict[str, str] = field(default_factory=dict, compare=False)
    """The game that was solved, in words."""
    shoe: Shoe | None = field(default=None, compare=False)

    @property
    def house_ev(self) -> Fraction:
        return -self.player_ev - self.banker_ev

    def resolved(self, ev: Fraction) -> Fraction | None:
        """An expected value per decided coup, as ties are dealt again. None if all are ties."""
        return ev / (1 - self.tie) if self.tie != 1 else None

    def document(self, asked: Asked = AS_USUAL) -> Document:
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
            *where_he_mixes(self.banker_strategy, SIGHT),
            *([seats] if self.seats else []),
            proof(self.habit_cost is not None),
        ]
        value = Table.of("value", values | decided | chances | life, upright=True)
        tables = [value, strategy_table(self.banker_strategy, SIGHT), fives, seats]
        return Document("Chemin de fer", known(self.shoe), self.assumptions, tables, view)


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
    """An exact equilibrium, or with `draw_on_five` Banker's best reply to that habit.

    With `bank` and `stakes` (each an amount or "banco"), the result also has a row for each seat.
    With `bank` and `withdraw_after`, it has the life of a bank that is withdrawn after so many
    wins. In each coup the punters then stake the whole bank, or `cover` if that is less.
    """
    shoe, progress = as_shoe(shoe, decks, SIX_DECKS), as_progress(progress)
    model = as_text("model", model, "totals")
    banker_rule = as_text("banker_rule", banker_rule, "free")
    commission = as_number("commission", commission, "2.5%")
    commission_on = as_text("commission_on", commission_on, "banker")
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
        raise BaccaratError("`cover` is for the life of a bank; give `bank` and `withdraw_after`")
    held = None if bank is None or withdraw_after is None else bank_of(bank, cover, withdraw_after)
    game = chemin_game(shoe, model, banker_rule, kept, player_keeps, progress)
    choices = len(game.deals.settled).bit_length() - 1
    plans = list(product((False, True), repeat=choices))

    # How often each choice arises: the deals that stop standing when only it is drawn on.
    stood = [case.sees == (STOOD,) for case in game.deals.cases]
    standing = game.deals.ways[stood, STAND].sum(axis=(0, 2))
    arises = [standing[0] - standing[1 << choice] for choice in reversed(range(choices))]

    solver = Solver(game)
    mix, draws = solver.equilibrium()
    chances = [
        cast(Fraction, sum(compress(mix, drawn), Fraction(0))) if deals else Fraction(1)
        for drawn, deals in zip(zip(*plans, strict=True), arises, strict=True)
    ]
    mix = independent(*chances)
    check_equilibrium(game, mix, draws)
    win, tie, lose = cast(list[Fraction], result_chances(game.deals, mix, draws))
    best_ev = win * player_keeps - lose
    if habit is not None:
        chances = [habit] * choices
        mix = independent(*chances)
        draws = solver.best_reply(mix)
        check_banker(game, mix, draws)
        win, tie, lose = cast(list[Fraction], result_chances(game.deals, mix, draws))
    player_ev = win * player_keeps - lose
    whose = "either side's" if taxes_player else "the bank's"
    return Chemin(
        draw_on_five=Fraction(sum(map(mul, chances, arises)), sum(arises))
        if any(arises)
        else chances[0],
        draw_on_cards={
            spelled(BY_VALUE[value] for value in pair): chances[index % choices]
            for index, pair in enumerate(FIVES)
        },
        banker_strategy=decisions(game, draws),
        player_wins=win,
        tie=tie,
        banker_wins=lose,
        player_ev=player_ev,
        banker_ev=lose * kept - win,
        habit_cost=None if habit is None else best_ev - player_ev,
        seats=()
        if bank is None or stakes is None
        else tuple(seat_punters(bank, stakes, player_ev)),
        **(life_of(held, lose, win, kept) if held else {}),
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
    """Player's plans say of each 5 that he can tell apart whether he draws, in binary order."""
    one_of(model, MODELS, "model")
    one_of(banker_rule, BANKER_RULES, "rule for Banker")
    choices = [[pair] for pair in FIVES] if model == "both-cards" else [FIVES]
    habits = [
        [pair for pairs in compress(choices, plan) for pair in pairs]
        for plan in product((False, True), repeat=len(choices))
    ]
    deals = count_deals(shoe, 1, habits, model != "totals", progress)
    return Game(
        deals,
        [imposed(banker_rule, case.total, case.sees[0]) for case in deals.cases],
        player_gains=GAINS * [player_keeps.numerator, 0, player_keeps.denominator],
        banker_gains=-GAINS * [banker_keeps.denominator, 0, banker_keeps.numerator],
    )
