"""The table reader gives the same rows from any source, in any encoding, and as they arrive."""

import gc
import io
import os
import warnings
from itertools import count, islice

import pytest

from baccarat_exact import BaccaratError, BaccaratNote, read_bets, read_cards, read_rules, read_shoe
from baccarat_exact.files import json_rows
from baccarat_exact.files.header import TableKind
from baccarat_exact.files.opening import open_file
from baccarat_exact.files.table import open_table
from support.samples import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")

WAGERS = TableKind(
    roles={"bet": "bet", "stake": ("stake", "amount"), "shoe": "shoe|靴号|靴號"},
    is_header=lambda cells, roles: {"bet", "stake"} <= roles,
    is_live=True,
)


def wagers(text, **columns):
    with open_table(io.StringIO(text), WAGERS, columns=columns) as table:
        return [(cells[table.columns["bet"]], cells[table.columns["stake"]]) for _, cells in table]


def decoded(data):
    with open_file(io.BytesIO(data)) as file:
        return "".join(file)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (
            "My bet\n\nBET;Stake ($)\ntie;5\n---\n# break\nBet;stake ($)\nbanker; 7\nTotal;12",
            {},
        ),
        ("amount,bet,stake\n0,tie,5\n0,banker,7,,", {}),
        ("bet,stake,risk\ntie,0,5\nbanker,0,7", {"stake": "RISK"}),
        ("bet,stake,risk\ntie,0,5\nbanker,0,7", {"stake": 3}),
        ("Monday\n5,tie\n7,banker", {"bet": 2, "stake": "1"}),
        ("what,risk\ntie,5\nbanker,7", {"bet": 1, "stake": 2}),
        ("tie 5\nbanker 7", {"bet": 1, "stake": 2}),
        ('{"bet": "tie", "stake": 5}\n\n{"stake": 7, "bet": "banker"}', {}),
        ('{"x": {"y": 1}, "all": [{"bet": "tie", "stake": 5}, {"bet": "banker", "stake": 7}]}', {}),
        ('[{"my": {"bet": "tie", "stake": 5}}, {"my": {"bet": "banker", "stake": 7}}]', {}),
        (
            '[{"bet": "tie", "games": [{"stake": 5}]}, {"games": [{"bet": "banker", "stake": 7}]}]',
            {},
        ),
        ('bet,more\ntie,"{""stake"": 5}"\nbanker,"{""stake"": 7}"', {}),
    ],
)
def test_columns_are_found_by_heading_or_number(text, columns):
    assert wagers(text, **columns) == [("tie", "5"), ("banker", "7")]


def test_two_columns_with_one_heading_are_offered_by_number():
    with pytest.raises(BaccaratError, match=r'"stake": 2.* or .*"stake": 3'):
        wagers("bet,stake,Stake\ntie,5,7")


def test_many_rows_that_are_left_out_get_few_notes():
    with pytest.warns(BaccaratNote) as notes:
        assert wagers("bet,stake\n" + "# break\n" * 25) == []
    assert [str(note.message) for note in notes][10:] == [
        "15 more rows that hold no data are left out"
    ]


def test_any_label_stays_in_its_cell():
    labels = ["a\u2028b", "c\vd\x85e", "f," * 100_000]
    text = f'bet,stake\n{labels[0]},4\n{labels[1]},4\n"{labels[2]}",4'
    assert [bet for bet, _ in wagers(text)] == labels


def test_a_late_key_is_refused_only_if_it_has_a_role(monkeypatch):
    monkeypatch.setattr(json_rows, "HEADER_RECORDS", 1)
    first = '{"bet": "tie", "stake": 5}\n'
    with pytest.warns(BaccaratNote, match="'luck' first appears in row 2"):
        assert len(wagers(first + '{"bet": "tie", "stake": 5, "luck": 1}')) == 2
    with pytest.raises(BaccaratError, match="row 2 has the new key 'shoe'"):
        wagers(first + '{"bet": "tie", "stake": 5, "shoe": 2}')


@pytest.mark.parametrize(
    ("first", "line"), [("bet,stake\n", "tie,5\n"), ("", '{"bet":1,"stake":5}\n')]
)
def test_a_long_file_is_not_read_ahead(first, line):
    class Endless:
        reads = count()

        def read(self, size):
            done = next(self.reads)
            assert done < 20
            return ("" if done else first) + line * 1000

    with open_table(Endless(), WAGERS) as table:
        assert len(list(islice(table, 6000))) == 6000


def test_rows_come_from_a_pipe_as_they_arrive():
    out, into = os.pipe()
    os.write(into, b"bet;stake\r\n")
    with open(out, "rb") as pipe, open_table(pipe, WAGERS) as table:
        rows = iter(table)
        assert table.is_paused()
        os.write(into, b"tie;2\r\n\ntie;")
        assert (table.is_paused(), next(rows), table.is_paused()) == (
            False,
            (2, ["tie", "2"]),
            True,
        )
        os.write(into, b"4\n")
        assert (table.is_paused(), next(rows)) == (False, (4, ["tie", "4"]))
        os.close(into)
        assert (table.is_paused(), list(rows)) == (False, [])


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("text", ["card\n5♠\nK♥\n", "5 5 K 9\n", "靴号,闲家,庄家\n1,9 K,2 2\n"])
def test_unicode(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *((words, "gbk") for words in ("靴号", "靴号,闲家,庄家", "牌,数量")),
        *((words, "cp950") for words in ("靴號", "靴號,閒家,莊家", "牌,數量")),
        *((words, "cp1252") for words in ("Größe", "Comisión,Año", "Zählung König", "€", "beté")),
    ],
)
def test_a_few_words_in_an_encoding_that_excel_saves(words, encoding):
    text = f"{words},bet,stake\r\n" + "1,tie,5\r\n" * 3
    with open_table(io.BytesIO(text.encode(encoding)), WAGERS) as table:
        assert table.header[:-2] == words.split(",")


def test_an_accent_does_not_swallow_a_separator():
    assert decoded("name|card\nZoë|9C\n".encode("cp1252")) == "name|card\nZoë|9C\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [0, 2**16 - 1, 2**17])
def test_an_accent_at_any_place(before, encoding):
    text = "\n" * before + "é, €5\n"
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [b"5H 5C KD\0\0", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "5♠\n".encode() * 20_000 + b"\xff\n"],
    ids=len,
)
def test_other_bytes_are_refused(data):
    with pytest.raises(BaccaratError, match="not text in a known encoding"):
        decoded(data)


@pytest.mark.parametrize(
    ("read", "name"),
    [
        (read_shoe, "shoe.csv"),
        (read_cards, "dealt.txt"),
        (read_bets, "red-eight.toml"),
        (read_rules, "seven-up.toml"),
    ],
)
def test_a_stream_is_read_like_its_file_and_only_the_file_is_closed(read, name):
    path = ROOT / "examples" / name
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ResourceWarning)
        expected = read(path)
        gc.collect(0)
    assert not caught
    with open(path, "rb") as binary, open(path, encoding="utf-8") as written:
        assert read(binary) == read(written) == expected
        assert not binary.closed
        assert not written.closed
    with pytest.raises(BaccaratError, match="closed"):
        read(binary)
