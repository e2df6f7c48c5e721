"""Bytes become the right text, however short the file and however late its first accent."""

import io

import pytest

from baccarat_exact import BaccaratError, read_cards
from baccarat_exact.files.text import open_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


def decoded(data):
    with open_text(io.BytesIO(data)) as text:
        return "".join(text)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["5♠ K♥\n", "5\N{EN DASH}K\n", "靴号,闲家,庄家\n1,9 K,2 2\n"])
def test_short_files(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["card\n5♠\nK♥\n", "5 5 K 9\n", "靴号,闲家,庄家\n1,9 K,2 2\n"])
def test_utf_16_without_a_mark(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [0, 2**16 - 1, 2**17])
def test_an_accent_at_any_place(before, encoding):
    text = "\n" * before + "é, €5\n"
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"5H 5C KD\0\0", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff"])
def test_other_bytes_are_refused(data):
    with pytest.raises(BaccaratError, match="not a text file"):
        read_cards(io.BytesIO(data))
