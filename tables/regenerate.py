"""Write every table in this folder. `make tables` runs it, and a test fails if one is stale."""

from pathlib import Path

from baccarat_exact.cli.main import cli

COMMANDS = {
    **{f"odds-{decks}-deck": f"odds --decks {decks}" for decks in (1, 6, 8)},
    **{f"outcomes-{decks}-deck": f"table outcomes --decks {decks}" for decks in (1, 6, 8)},
    **{f"totals-{decks}-deck": f"table totals --decks {decks}" for decks in (1, 6, 8)},
    "edge-by-decks": "table decks",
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


def regenerate(folder):
    for name, command in COMMANDS.items():
        for ending in ("md", "csv"):
            cli([*command.split(), "-o", str(folder / f"{name}.{ending}")])


if __name__ == "__main__":
    regenerate(Path(__file__).parent)
