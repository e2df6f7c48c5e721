"""Write every table in this folder. `make tables` runs it, and a test fails if one is stale."""

from pathlib import Path

from baccarat_exact import session
from baccarat_exact.cli.main import cli
from baccarat_exact.output.files import write
from baccarat_exact.output.model import Column, Kind, Style, Table
from baccarat_exact.sessions.figures import FIGURES
from baccarat_exact.sessions.histogram import chance_text
from baccarat_exact.sessions.ladders import SYSTEMS

COMMANDS = {
    **{f"odds-{decks}-deck": f"odds --decks {decks}" for decks in (1, 6, 8)},
    **{f"outcomes-{decks}-deck": f"table outcomes --decks {decks}" for decks in (1, 6, 8)},
    **{f"totals-{decks}-deck": f"table totals --decks {decks}" for decks in (1, 6, 8)},
    "edge-by-decks": "table decks",
    "win-and-edge-by-decks": "compare --vary decks=1..8,inf --fields win,house_edge",
    "catalogue-8-deck": "odds --bet all",
    "formulas": "formula all",
    **{
        f"chemin-6-deck-{model}": f"chemin --model {model}"
        for model in ("totals", "banker-cards", "both-cards")
    },
    **{
        f"banque-6-deck-{model}-{solution}": f"banque --model {model} --solution {solution}"
        for model in ("totals", "banker-cards")
        for solution in ("correlated", "nash")
    },
}
CALCULATOR = "banker,player,tie,dragon-7,panda-8,lucky-6,player-pair,banker-pair,perfect-pair"


def systems_document(sessions):
    """Sessions that differ only in their system, side by side and without their long fractions."""
    names = ["ahead", "goal", "ruin", "coups", "wagered", "ev", "sd", "house_edge"]
    known = {each.name: each._replace(kind=Kind.DECIMAL, digits=2) for each in FIGURES}
    rows = [[each.terms.system, *(getattr(each, name) for name in names)] for each in sessions]
    table = Table("systems", [Column("system", "System"), *map(known.get, names)], rows)
    chances = [
        [name, *(chance_text(each, digits=2) for each in row[:3]), *row[3:]] for name, *row in rows
    ]
    first, view = sessions[0].document(), table._replace(rows=chances)
    assumed = first.assumptions | {"system": ""}
    return first._replace(assumptions=assumed, tables=[table], view=[view])


def regenerate(folder):
    for name, command in COMMANDS.items():
        for ending in ("md", "csv"):
            cli([*command.split(), "-o", str(folder / f"{name}.{ending}")])
    cli(["calculator", "--bet", CALCULATOR, "-o", str(folder / "calculator.html")])
    limits = {"bankroll": 500, "goal": 200, "table_max": 250}
    systems = systems_document([session("player=10", system=each, **limits) for each in SYSTEMS])
    for ending, format in (("md", "markdown"), ("csv", "csv")):
        with open(folder / f"systems-8-deck.{ending}", "wb") as file:
            write(systems, format, Style(), file)


if __name__ == "__main__":
    regenerate(Path(__file__).parent)
