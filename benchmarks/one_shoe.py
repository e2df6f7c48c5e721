"""These benchmarks time whole commands from a cold start, and the recursion against icepool."""

import shlex
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

from measure import command, quickest, show, starts

import baccarat_exact as baccarat
from baccarat_exact.bets.questions import detail_of_bet
from baccarat_exact.engine.recursion import count_scores
from baccarat_exact.game.cards import DECK, Detail
from baccarat_exact.game.play import winner

EXAMPLES = Path(__file__).parent.parent / "examples"


def show_starts(line, at_most, work=None, repeats=3, megabytes=500):
    """Time a command line. `work` describes it, if the line is too long to show."""
    figure, run = starts(*shlex.split(line), repeats=repeats)
    show(work or f"`{line}`", figure, "starts", at_most, run=run, megabytes=megabytes)


def _quoted(path):
    return shlex.quote(str(path))


def odds(folder):
    show_starts("odds", 1.5, repeats=15, megabytes=100)
    show_starts("odds --decks 10000", 2, repeats=15, megabytes=100)
    show_starts("odds all", 10)
    show_starts("odds --by player.opening,banker.opening", 5)
    first_cards = "player.cards[0].value,banker.cards[0].value"
    show_starts(f"odds banker --by {first_cards}", 5, "`odds banker --by` both first cards")
    storm = _quoted(EXAMPLES / "storm.toml")
    show_starts(f"odds storm-tie --bet-file {storm}", 30, "Tie with multiplier cards")


def slowest_bets(folder):
    dealt = " ".join(map(str, Random(1).sample(DECK * 8, 150)))
    bets = baccarat.catalogue()
    on_values = [name for name, bet in bets.items() if detail_of_bet(bet) == Detail.VALUE]
    name = max(on_values, key=lambda name: command("odds", name))
    show_starts(f"odds {name}", 5, f"The slowest bet on values, {name}")
    others = bets.keys() - on_values
    name = max(others, key=lambda name: command("odds", name, "--remove", dealt))
    work = f"The slowest on ranks or suits, {name}, with 150 cards gone"
    show_starts(f"odds {name} --remove '{dealt}'", 25, work)


def icepool(folder):
    import in_icepool

    def ours():
        # The public functions would remember their last results, so this calls the recursion.
        scores = count_scores(baccarat.Shoe.of_decks(8).values, baccarat.Rules(), infinite=False)
        deals = Counter()
        for (_, player, _, banker), ways in scores.items():
            deals[winner(player, banker)] += ways
        return {name: Fraction(ways, deals.total()) for name, ways in deals.items()}

    assert in_icepool.outcomes() == ours()
    ratio = quickest(in_icepool.outcomes, 2) / quickest(ours, 9)
    show("The recursion's speed against icepool's, eight decks", ratio, "times", at_least=15)


def views(folder):
    show_starts("explain", 5)
    flushes = "player.most(suit) == 3 and banker.most(suit) == 3"
    show_starts(f"chance '{flushes}'", 15, "`chance` of a flush in each hand")
    show_starts("formula all", 50)
    show_starts(f"report super-tie -o {_quoted(folder / 'report.html')}", 50, "`report super-tie`")
    show_starts("peek --see 1-4 --group '6 7 8 9'", 20, "`peek` at four sorted cards")


def compare(folder):
    show_starts("compare --vary 5=32..0", 6, "33 counts of fives")
    show_starts("compare --vary 5=0..99 --vary 6=0..99", 60, "10,000 shoes")
    show_starts("compare --vary commission=0.001%..10%:0.001%", 60, "10,000 commissions")


def games(folder):
    for game, models, at_most in (
        ("chemin", ["totals", "banker-cards", "both-cards"], 8),
        ("banque", ["totals", "banker-cards"], 40),
    ):
        model = max(models, key=lambda model: command(game, "--model", model))
        show_starts(f"{game} --model {model}", at_most, f"`{game}`, in its slowest model")


def sessions(folder):
    martingale = "--system martingale"
    for work, options, at_most in (
        ("A million flat coups on Banker", "--coups 1000000", 20),
        ("10,000 with a bankroll and a goal", "--coups 10000 --bankroll 100 --goal 100", 20),
        (
            "80 of martingale with limits",
            f"{martingale} --bankroll 50 --goal 20 --table-max 25",
            20,
        ),
        ("80 of martingale with none", martingale, 20),
        ("400 of martingale with none", f"banker=10 {martingale} --coups 400", 50),
    ):
        show_starts(f"session {options}", at_most, work, megabytes=300)
    random, ledger = Random(1), folder / "ledger.csv"
    for kind, sizes in {"round": range(100, 5001, 100), "odd": range(101, 5000, 99)}.items():
        bets = random.choices(["banker", "player", "tie"], k=5000)
        ledger.write_text("bet,stake\n" + "".join(f"{x},{random.choice(sizes)}\n" for x in bets))
        work = f"A ledger of 5,000 wagers of 50 {kind} sizes"
        show_starts(f"session --ledger {_quoted(ledger)}", 30, work)


def streaks(folder):
    show_starts("streaks", 5)
    show_starts("streaks --after banker", 40)
