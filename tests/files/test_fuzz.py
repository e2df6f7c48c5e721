"""Whatever a parser is given, it yields a result or our own one-line error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_exact import (
    BaccaratError,
    Shoe,
    parse_bets,
    parse_rules,
    read_cards,
    read_log,
    read_shoe,
    read_shoes,
    replay,
)
from baccarat_exact.bets.conditions import parse_condition
from baccarat_exact.counting.tags import parse_tags
from baccarat_exact.quantities import parse_commission, parse_count, parse_number, parse_payout
from support.samples import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::baccarat_exact.BaccaratNote")
often = settings(max_examples=150)


def soup(words):
    piece = (
        st.sampled_from(words.split("~")) | st.sampled_from(words.split("~")) | st.text(max_size=2)
    )
    return st.lists(piece, max_size=25).map("".join)


@st.composite
def damaged(draw, texts, pieces):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(pieces)[:6] + text[start + draw(st.integers(0, 6)) :]
    return text


def examples(*names):
    return [(ROOT / name).read_text(encoding="utf-8") for name in names]


def survives(parse, source):
    try:
        return parse(source) is not None
    except BaccaratError as error:
        return bool(error.message) and "\n" not in "".join([error.message, *error.faults])


NUMBERS = soup("0~1~5~000~.~,~/~%~e~-~+~ ~:~to~for~push~²~٣")
CARDS = soup("A~10~T~k~0~5~13~s~H~♠~ ~,~-~=~:~[~]~ of ~ace~2.0~\n")
CELLS = soup(
    ',~,~;~\t~\n~\n~"~A~5~T~4~32~S~H~rank~count~suit~card~total~p1~winner~#~{~}~[~]~:~\0~ '
)
CONDITIONS = soup(
    "player~banker~card~.total~.cards~[0]~[2]~.rank~.suit~.color~.value~.wins~tie~margin"
    "~ and ~ or ~not "
    "~ in ~==~<~+~-~%~(~)~[~]~,~1~0~'K'~'red'~count(~most(~sets(~rank~None~1.5~ is ~*"
)
TOML = soup('[[bet]]~[[bet.line]]~name~when~pays~=~"~\n~[~]~{~}~1~.~true~0x1~2026-01-01')


@often
@given(NUMBERS)
def test_numbers(text):
    assert all(
        survives(parse, text)
        for parse in (parse_number, parse_count, parse_payout, parse_commission)
    )


@often
@given(CARDS)
def test_cards(text):
    shoe = Shoe.of_decks(1)
    for parse in (Shoe.of_cards, Shoe.of_counts, shoe.remove, shoe.add, shoe.set):
        assert survives(lambda text, parse=parse: str(parse(text)), text)
    assert survives(lambda text: parse_tags(text, None), text)


@often
@given(CONDITIONS)
def test_conditions(text):
    assert survives(parse_condition, text)


@often
@given(
    damaged(examples("tests/format-1/bets.toml", "tests/format-1/rules.toml"), TOML | CONDITIONS)
)
def test_bet_and_rules_files(text):
    assert survives(parse_bets, text)
    assert survives(parse_rules, text)


TABLES = examples(
    *(f"examples/{name}.csv" for name in ("shoe", "shoe-by-suit", "compositions", "hand-log"))
)
TABLES += [
    '{"counts": {"A": {"S": 1, "H": 2}}}',
    '[{"p1": 9, "p2": 0, "b1": [2], "b2": 2}]',
    "9 9 T T",
]


@settings(max_examples=150)
@given(data=(CELLS | damaged(TABLES, CELLS)).map(str.encode) | st.binary(max_size=20))
def test_tables_and_logs(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(data)
    assert survives(read_shoe, path)
    assert survives(read_cards, path)
    assert survives(lambda path: list(read_shoes(path)), path)
    assert survives(lambda path: list(replay(read_log(path), bets="tie")), path)
