"""The charts: what each one says, and that users' text and settings cannot spoil it."""

import io
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

from baccarat_exact import (
    BaccaratError,
    BaccaratNote,
    Bet,
    Line,
    chart,
    count,
    explain,
    odds,
    removal,
    session,
    totals,
)
from baccarat_exact.sessions.histogram import bands

NOTEBOOK = """
import os, sys
from baccarat_exact import chart, session
sys.stdout.buffer.write(chart(session(coups=2)).image("svg"))
import matplotlib
assert matplotlib.rcParams["text.usetex"] and os.environ["MPLBACKEND"]
assert not [name for name in sys.modules if ".counting" in name or ".comparing" in name]
"""


def words_in(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return " ".join(" ".join(text.text or "" for text in texts).split())


@pytest.mark.parametrize(
    ("line", "words"),
    {
        "compare banker player --vary 5=4,0": ["House edge of Banker and Player", "%"],
        "table totals": ["pair of final totals", "percent"],
        "explain": ["Banker's rules", "Player stood", "percent of all coups"],
        "removal tie": ["Effects of removal on Tie", "Change in expected value"],
        "removal tie player-pair": ["Tie", "Player Pair", "Change in expected value"],
        "count tie --running": ["Tie: the edge at each running count", "edge (approximate)"],
        "count tie --cut-cards 14,20": ["Tie: what counting earns", "Units won per shoe"],
        "count tie player-pair --simulate 2": ["Tie", "Player Pair *", "2 shoes, seed 0"],
        "session tie=5 --coups 9": ["A session of 9 coups", "5 on tie", "Expected result"],
    }.items(),
)
def test_a_chart_has_its_title_bet_shoe_and_units(run, line, words):
    run(f"{line} --decks 1 --chart chart.svg")
    found = words_in(Path("chart.svg").read_bytes())
    assert [each for each in [*words, "Shoe: ", "1 deck (52 cards)"] if each not in found] == []


def test_the_bars_are_the_figures():
    effects = removal("tie", 1)
    (axes,) = chart(effects)._figure.axes
    assert [bar.get_height() for bar in axes.patches] == list(map(float, effects.values()))


def test_the_tableau_marks_every_rule_and_is_shaded_by_its_gain():
    found = explain()
    (axes,) = chart(found)._figure.axes
    cells = {text.get_position(): text.get_text() for text in axes.texts}
    assert len(cells) == 88
    assert (cells[0, 5], cells[6, 6][0], cells[10, 5], cells[10, 6]) == (
        "S\n+0.5653",
        "D",
        "D",
        "S",
    )
    assert len(axes.patches) == 13
    assert axes.collections[0].get_array().sum() == pytest.approx(100 * found.lead)


@pytest.mark.parametrize("observed", [-3, 500])
def test_an_observed_result_is_marked_even_beyond_the_bars(observed):
    (axes,) = chart(session("player", coups=9, observed=observed))._figure.axes
    (line,) = (each for each in axes.lines if each.get_label().startswith("Observed"))
    low, high = axes.get_xlim()
    assert low < line.get_xdata()[0] == observed < high


def test_users_text_stays_text_and_inside_the_picture():
    title = "<b>$5 & $1_{x}</b> 龙七\x00 " + "a very long name " * 9
    bet = Bet(name="x", title=title, lines=Line(when="tie", pays=8))
    drawn = chart(removal(bet, 1))
    assert "<b>$5 & $1_{x}</b> 龙七 a very" in words_in(drawn.image("svg", 4.1))
    with pytest.warns(BaccaratNote, match="save the chart as SVG"):
        pixels = imread(io.BytesIO(drawn.image("png", 4.1)))
    assert pixels[:, -4:].min() == 1  # The right margin is white.


def test_what_has_no_chart_is_refused(run):
    with pytest.raises(BaccaratError, match="this result has no chart"):
        chart(odds())
    with pytest.raises(BaccaratError, match="only one chart"):
        chart(totals(1), "counts")
    with pytest.raises(BaccaratError, match="leave out `cards_left`"):
        chart(count("tie", 1, cards_left=6), "cut-cards")


def test_a_chart_imports_little_and_neither_obeys_nor_changes_the_users_settings(tmp_path):
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\naxes.facecolor: ff0001")
    user = {"MPLBACKEND": "inline", "MATPLOTLIBRC": str(tmp_path)}
    svg = subprocess.check_output([sys.executable, "-c", NOTEBOOK], env=os.environ | user)
    assert "A session of 2 coups" in words_in(svg)
    assert b"ff0001" not in svg


def test_a_chart_is_saved_by_its_ending(tmp_path):
    drawn = chart(removal("tie", 1))
    drawn.save(tmp_path / "tie.PNG")
    assert (tmp_path / "tie.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(BaccaratError, match="SVG or PNG"):
        drawn.save(tmp_path / "tie.jpg")


def test_no_bar_of_a_session_falls_between_two_clusters_of_results():
    results = session({"banker": 25}).results
    chances = [band.chance for band in bands(results, 70, Fraction(1, 1000), Fraction(25))[1:-1]]
    peak = chances.index(max(chances))
    assert chances[:peak] == sorted(chances[:peak])
    assert chances[peak:] == sorted(chances[peak:], reverse=True)
