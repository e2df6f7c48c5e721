"""What the writers make of awkward labels and of long, wide and live tables."""

import csv
import io
import json
import shutil
import subprocess
from fractions import Fraction

import pandas as pd
import pytest
from openpyxl import load_workbook

from baccarat_exact import BaccaratError
from baccarat_exact.output.files import write
from baccarat_exact.output.latex import _IN_EVERY_LATEX
from baccarat_exact.output.model import Column, Document, Style, Table, number

LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
QUOTED = ['"a"', "'b'", "``c''", "d---e--f", "g,,h", "!`i?`", "<<j>>"]


def document(rows, columns=None, **settings):
    columns = columns or [Column("label", "Label"), number("ev", "Expected\nvalue")]
    table = Table("odds", columns, rows)
    return Document("Odds", "any", {}, [table], shoe_column=False, **settings)


def written(document, format):
    out = io.BytesIO()
    write(document, format, Style(), out)
    return out.getvalue() if format == "xlsx" else out.getvalue().decode()


def test_no_label_splits_its_row():
    labels = [f"a{sign}b" for sign in LINE_ENDS]
    awkward, plain = (document([[each, 1] for each in row]) for row in (labels, ["a b"] * 10))
    for format in ("table", "markdown", "latex"):
        assert written(awkward, format) == written(plain, format)
    lines = written(awkward, "csv").splitlines(keepends=True)
    assert [row["label"] for row in csv.DictReader(lines)] == labels
    text = written(awkward, "json")
    assert len(text.splitlines()) == len(written(plain, "json").splitlines())
    assert [row["label"] for row in json.loads(text)["rows"]] == labels
    sheet = load_workbook(io.BytesIO(written(awkward, "xlsx"))).active
    assert [cell.value for cell in sheet["A"]] == ["label", *["a b"] * 10]


@pytest.mark.parametrize("format", ["table", "csv", "json"])
@pytest.mark.parametrize("last", [[], [["b", None]]])
def test_a_bare_ratio_is_written_as_its_fraction(format, last):
    ratios = [(-3, 2), (0, 1), (2, 1), (3, 11), (1, 10**9)]
    bare = document([["a", ratio] for ratio in ratios] + last)
    made = document([["a", Fraction(*ratio)] for ratio in ratios] + last)
    assert written(bare, format) == written(made, format)
    assert "a,1e-09,1/1000000000\n" in written(bare, "csv")
    assert "a,2.0,2\na,0.2727272727272727,3/11\n" in written(bare, "csv")


def test_a_sheet_too_wide_for_excel_is_refused():
    with pytest.raises(BaccaratError, match="16,384 columns"):
        written(document([], [Column(str(at), "") for at in range(16_385)]), "xlsx")


def test_a_workbook_shows_chances_as_percentages_that_stay_numbers(run):
    run("odds -o odds.xlsx")
    sheet = load_workbook("odds.xlsx")["odds"]
    cells = {heading.value: cell for heading, cell in zip(sheet[1], sheet[2], strict=True)}
    for name in ("win", "house_edge", "rtp"):
        assert (cells[name].data_type, cells[name].number_format) == ("n", "0.0000%")
    assert round(cells["house_edge"].value, 6) == 0.010579
    assert cells["variance"].number_format == "General"
    assert sheet.freeze_panes == "A2"
    width = sheet.column_dimensions[cells["ev_exact"].column_letter].width
    assert len(cells["ev_exact"].value) < width < 40


def typeset(folder, program, body):
    """Return LaTeX's log, and the words of the PDF, or None if it failed."""
    page = rf"\documentclass[12pt]{{article}}\begin{{document}}{body}\end{{document}}"
    (folder / "page.tex").write_text(page, encoding="utf-8")
    done = subprocess.run([program, "-halt-on-error", "page.tex"], cwd=folder, capture_output=True)
    if done.returncode:
        return done.stdout, None
    text = subprocess.check_output(["pdftotext", "-layout", "page.pdf", "-"], cwd=folder)
    return done.stdout, text.decode().replace(" ", "").split()


def test_a_latex_fragment_says_what_it_needs():
    plain, chinese = (written(document([[label, 1]]), "latex") for label in ("«é♤»", "贵宾"))
    assert "needs no packages" in plain
    assert "needs LuaLaTeX or XeLaTeX" in chinese
    assert "has these characters: 宾贵\n" in chinese


@pytest.mark.skipif(not shutil.which("lualatex"), reason="needs LuaLaTeX")
def test_lualatex_never_drops_a_label_in_silence(tmp_path):
    log, words = typeset(tmp_path, "lualatex", written(document([["贵宾", 1]]), "latex"))
    assert (words, b"Missing character" in log) == (None, True)


@pytest.mark.skipif(not all(map(shutil.which, ["pdflatex", "pdftotext"])), reason="needs LaTeX")
def test_latex_keeps_every_row_and_label_when_typeset(tmp_path):
    labels = [*QUOTED, *(f"row{at}" for at in range(150))]
    signs = [[sign, None] for sign in (*_IN_EVERY_LATEX, "«VIP»", "♤♡♢♧")]
    tables = [document([[label, None] for label in labels]), document([]), document(signs)]
    log, words = typeset(tmp_path, "pdflatex", "".join(written(each, "latex") for each in tables))
    assert b"Overfull" not in log
    assert b"Missing character" not in log
    assert [label for label in labels if label not in words] == []
    assert any("VIP" in word for word in words)


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_a_live_row_is_out_before_the_next_is_made(format):
    out = io.BytesIO()

    def rows():
        for label in ("first", "second"):
            yield [label, Fraction(1, 4)]
            last = out.getvalue().decode().splitlines(keepends=True)[-1]
            assert (label in last, "0.25" in last, last[-1]) == (True, True, "\n")

    write(document(rows(), live=True), format, Style(), out)
    assert b"second" in out.getvalue()
    if format == "json":
        assert len(json.loads(out.getvalue())["rows"]) == 2


def test_only_zero_is_shown_as_zero():
    values = [0, Fraction(-12, 10**8), Fraction(1, 3 * 10**400), -1e-17, Fraction(1, 10**6)]
    lines = written(document([["a", value] for value in values]), "table").splitlines()
    shown = ["0.000000", "-1.2e-7", "3.3e-401", "0.000000", "0.000001"]
    assert [line.split()[-1] for line in lines[-5:]] == shown


def test_long_words_wrap_before_a_table_is_split():
    wide = document([["word " * 16, 1]])
    text = written(wide._replace(view=wide.tables), "table")
    assert (text.count("Label"), text.count("word")) == (1, 16)
    assert max(map(len, text.splitlines())) <= 80


def test_pandas_reads_the_smallest_chances(run):
    text = run("session banker=10 --coups 60 --show distribution --format csv")
    chances = pd.read_csv(io.StringIO(text))["probability"]
    assert 0 < chances.min() < 1e-30


def test_a_workbook_keeps_every_digit_that_was_asked_for(run):
    assert "keeps 15 digits" in run.result("odds --digits 30 -o odds.xlsx").stderr
    cell = load_workbook("odds.xlsx")["odds"]["B2"]
    assert cell.value == run.rows("odds --digits 30")[0]["win"]
    assert not run.result("odds --digits 12 -o odds.xlsx").stderr
    assert load_workbook("odds.xlsx")["odds"]["B2"].value == 0.458597422633


def test_a_file_that_another_program_holds(run, monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr("os.replace", held)
    assert "has it open, close it" in run.refusal("odds -o odds.xlsx")
