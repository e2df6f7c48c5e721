"""The tables that ship with the project."""

import csv
import runpy

import pytest
import sympy
from conftest import ROOT

from baccarat_exact import Shoe, catalogue, odds

FOLDER = ROOT / "tables"


def test_the_tables_are_fresh(tmp_path):
    runpy.run_path(FOLDER / "regenerate.py")["regenerate"](tmp_path)

    def contents(folder):
        files = (file for file in folder.iterdir() if file.suffix in (".csv", ".md"))
        return {file.name: file.read_text(encoding="utf-8") for file in files}

    assert contents(FOLDER) == contents(tmp_path), "run 'make tables'"


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_each_formula_equals_the_odds(decks):
    with open(FOLDER / "formulas.csv", newline="", encoding="utf-8") as file:
        formulas = {row["bet"]: sympy.sympify(row["ev_exact"]) for row in csv.DictReader(file)}
    expected = {name: found.ev for name, found in odds(Shoe.of_decks(decks), catalogue()).items()}
    assert {name: ev.subs("d", decks) for name, ev in formulas.items()} == expected
