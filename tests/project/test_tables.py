"""The tables that ship with the project."""

import csv
import re
import runpy
from fractions import Fraction

import pytest
import sympy

from baccarat_exact import catalogue
from support import oracle
from support.samples import ROOT, figures

FOLDER = ROOT / "tables"


def test_the_tables_are_fresh(tmp_path):
    runpy.run_path(FOLDER / "regenerate.py")["regenerate"](tmp_path)

    def contents(folder):
        files = (file for file in folder.iterdir() if file.suffix in (".csv", ".md", ".html"))
        return {file.name: file.read_text(encoding="utf-8") for file in files}

    assert contents(FOLDER) == contents(tmp_path), "run 'make tables'"


@pytest.fixture(scope="module")
def formulas():
    """On eight decks, which is not one of the sizes that a formula is fitted to."""
    with open(FOLDER / "formulas.csv", newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file)
        return {row["bet"]: sympy.sympify(row["ev_exact"]).subs("d", 8) for row in rows}


def test_each_formula_gives_the_independent_figure(formulas):
    assert formulas == {row["bet"]: Fraction(row["computed_ev"]) for row in figures("bets")}


def test_the_formulas_on_values_and_ranks_equal_the_plain_dealer(formulas):
    def look(player, banker):
        cards = player + banker
        totals = oracle.total(player), oracle.total(banker), len(player), len(banker)
        pairs = player[0] == player[1], banker[0] == banker[1], player[0] == banker[0]
        return totals, pairs, *sorted(map(cards.count, cards)), {*cards}.isdisjoint("6789")

    bets = [bet for bet in catalogue().values() if not re.search("suit|color", str(bet.lines))]
    deals = oracle.line_deals(bets, oracle.full_shoe(8, look))
    assert len(bets) == 40
    for bet in bets:
        assert formulas[bet.name] == oracle.mean_gain(bet, deals[bet.name]), bet.name
