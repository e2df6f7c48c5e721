"""These tests check that users' text stays text in CSV, and that fractions can be left out."""

import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact.output.fields import fields_of
from baccarat_exact.output.for_programs import write_csv, write_json
from baccarat_exact.output.model import Column, Document, Style, Table, number, percent

SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"


def document_of(columns, row):
    return Document("Title", "a shoe", {}, [Table("rows", columns, [row])], shoe_column=False)


def written(document, write=write_csv, **style):
    write(document, Style(**style), out := io.StringIO())
    return out.getvalue()


def as_heading_and_label(text):
    return written(document_of([Column("id", ""), Column(text, "")], ["x", text]))


@pytest.mark.parametrize(
    ("text", "guarded"),
    [
        ("=1+2", "'=1+2"),
        ("  @x", "'  @x"),
        ("\uff1d1+2", "'\uff1d1+2"),
        ("\u3000\uff0b1", "'\u3000\uff0b1"),
        ("x;=1+2;y", "x;'=1+2;y"),
        ("x\t-1+2\t@y", "x\t'-1+2\t'@y"),
        ("x\r\n=1+2", "x\r\n'=1+2"),
        ('x; "=1+2"', 'x;\' "=1+2"'),
        ("-5", "-5"),
        ("+1,5%", "+1,5%"),
        ("a-b; c=d, -e", "a-b; c=d, -e"),
    ],
)
def test_a_formula_gets_an_apostrophe_and_other_text_is_unchanged(text, guarded):
    rows = csv.reader(io.StringIO(as_heading_and_label(text), newline=""))
    assert list(rows) == [["id", guarded], ["x", guarded]]


@settings(max_examples=60)
@given(st.text(SIGNS + ',;\t\r\n "a', min_size=1, max_size=8))
def test_no_separator_uncovers_a_formula(text):
    for separator in ",;\t":
        lines = io.StringIO(as_heading_and_label(text), newline="")
        for row in csv.reader(lines, delimiter=separator):
            assert not any(re.match(rf'[\s"]*[{re.escape(SIGNS)}]', cell) for cell in row)


def test_the_exact_fields_can_be_left_out():
    document = document_of([number("ev", "")], [(-1, 4)])
    assert written(document) == written(document, exact=True) == "ev,ev_exact\n-0.25,-1/4\n"
    assert written(document, exact=False) == "ev\n-0.25\n"
    assert json.loads(written(document, write_json, exact=False))["rows"] == [{"ev": -0.25}]


def test_only_the_decimal_of_a_percentage_is_marked_as_one():
    document = document_of([percent("win", ""), number("ev", "")], [1, 1])
    fields = fields_of(document.tables[0], document, None)
    assert [field.name for field in fields if field.percent] == ["win"]
