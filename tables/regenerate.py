"""Write every table in this folder. `make tables` runs it, and a test fails if one is stale."""

from itertools import product
from pathlib import Path

import baccarat_exact as be
from baccarat_exact.cli.main import cli
from baccarat_exact.output.files import write
from baccarat_exact.output.model import Column, Kind, Style, Table
from baccarat_exact.sessions.histogram import chance_text
from baccarat_exact.sessions.ladders import SYSTEMS
from baccarat_exact.sessions.summary import FIGURES

CALCULATOR = "banker,player,tie,dragon-7,panda-8,lucky-6,player-pair,banker-pair,perfect-pair"


def write_results(folder):
    def save(name, result, **layout):
        for ending in ("md", "csv"):
            be.export(result, folder / f"{name}.{ending}", **layout)

    for decks in (1, 6, 8):
        save(f"odds-{decks}-deck", be.odds(decks=decks))
        save(f"outcomes-{decks}-deck", be.outcomes(decks))
        save(f"totals-{decks}-deck", be.totals(decks))
    save("edge-by-decks", be.odds_by_decks())
    save("win-and-edge-by-decks", be.compare(vary="decks=1..8,inf"), fields="win,house_edge")
    save("catalogue-8-deck", be.odds("all"))
    save("formulas", [be.formula(bet) for bet in be.catalogue()])

    save("lead-8-deck", be.explain())
    save("choices-8-deck", be.explain(), show="choices")
    save("deals-6-card", be.explain("T=3,5=3"), show="deals")
    save("by-openings-8-deck", be.odds(by="player.opening,banker.opening"))
    save("by-third-card-8-deck", be.odds(by="player.cards[2].value"))

    for model in ("totals", "banker-cards", "both-cards"):
        save(f"chemin-6-deck-{model}", be.chemin(model=model))
    for model, solution in product(("totals", "banker-cards"), ("correlated", "nash")):
        save(f"banque-6-deck-{model}-{solution}", be.banque(model=model, solution=solution))


def systems_document(sessions):
    """Put sessions that differ only in their system side by side, without their long fractions."""
    names = ["ahead", "goal", "ruin", "coups", "wagered", "ev", "sd", "house_edge"]
    known = {each.name: each._replace(kind=Kind.DECIMAL, digits=2) for each in FIGURES}
    rows = [[each.options.system, *(getattr(each, name) for name in names)] for each in sessions]
    table = Table("systems", [Column("system", "System"), *map(known.get, names)], rows)
    chances = [
        [name, *(chance_text(each, digits=2) for each in row[:3]), *row[3:]] for name, *row in rows
    ]
    first, view = sessions[0].document(), table._replace(rows=chances)
    assumed = first.assumptions | {"system": ""}
    return first._replace(assumptions=assumed, tables=[table], view=[view])


def regenerate(folder):
    write_results(folder)
    cli(["calculator", "--bet", CALCULATOR, "-o", str(folder / "calculator.html")])
    limits = {"bankroll": 500, "goal": 200, "table_max": 250}
    systems = systems_document([be.session("player=10", system=each, **limits) for each in SYSTEMS])
    for ending, format in (("md", "markdown"), ("csv", "csv")):
        with open(folder / f"systems-8-deck.{ending}", "wb") as file:
            write(systems, format, Style(), file)


if __name__ == "__main__":
    regenerate(Path(__file__).parent)
