"""The HTML report."""

import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
from test_cli import AWKWARD

from baccarat_exact import BaccaratError, Shoe, totals
from baccarat_exact.present.report.charts import totals_chart

NOTEBOOK = """
import os, sys
from baccarat_exact.present.report.drawing import Chart
chart = Chart()
with chart.drawing("across", "up") as axes:
    axes.plot([1, 3])
sys.stdout.buffer.write(chart.image("svg"))
import matplotlib
assert matplotlib.rcParams["text.usetex"] and os.environ["MPLBACKEND"]
"""


def test_its_figures_are_those_of_the_commands(run):
    page = run("report dragon-7 --decks 2")
    for command in ("paytable", "removal", "count", "count --show cut-cards"):
        figures = re.findall(r"-?\d[\d,.]{4,}%?(?<![.,])", run(f"{command} dragon-7 --decks 2"))
        assert len(figures) > 4
        assert [figure for figure in figures if figure not in page] == []
    assert "baccarat-exact report dragon-7 --decks 2" in page
    assert page.count('src="data:image/svg+xml') == 4
    assert not re.search(r'<script|<link|(src|href)="(?!data:|#)', page)


def test_a_section_that_does_not_apply_says_why(run):
    assert "does not apply: perfect-pair depends on suits" in run("report perfect-pair --decks 1")
    assert "does not apply: an infinite shoe never changes" in run("report tie --decks inf")


def test_names_stay_text(run):
    Path("bet.toml").write_text(AWKWARD, encoding="utf-8")
    page = run("report --bet-file bet.toml --decks inf")
    assert "<b>" not in page
    assert "<b>50% & $1_{x}" in unescape(page)


def test_charts_neither_obey_nor_change_the_users_settings(tmp_path):
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\naxes.facecolor: ff0001")
    user = {"MPLBACKEND": "inline", "MATPLOTLIBRC": str(tmp_path)}
    svg = subprocess.check_output([sys.executable, "-c", NOTEBOOK], env=os.environ | user)
    assert b"DejaVuSans" in svg
    assert b"ff0001" not in svg


def test_a_chart_is_saved_by_its_ending(tmp_path):
    chart = totals_chart(totals(Shoe.of_decks(1)))
    chart.save(tmp_path / "totals.PNG")
    assert (tmp_path / "totals.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(BaccaratError, match="SVG or PNG"):
        chart.save(tmp_path / "totals.jpg")


def test_without_its_extra_it_names_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "jinja2", None)
    assert 'pip install "baccarat-exact[report]"' in run.refusal("report tie -o report.html")
    assert not Path("report.html").exists()
