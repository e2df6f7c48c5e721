"""Results in Python: exported as the commands write them, as rows, in a notebook and as charts."""

import copy
import io
import json
import pickle
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import repeat
from pathlib import Path
from xml.etree import ElementTree

import pytest

import baccarat_exact as be
from baccarat_exact import BaccaratError, Shoe, batch, chart, export, odds, replay
from baccarat_exact.cli.commands import COMMANDS
from baccarat_exact.output.files import FORMATS
from support.samples import ROOT

SHOES, LOG = "examples/compositions.csv", "examples/hand-log.csv"
PROGRESSIVE = "examples/dragon-dragon.toml"


def progressive():
    (bet,) = be.read_bets(ROOT / PROGRESSIVE).values()
    return bet


CALLS = {
    "odds": odds,
    "odds tie --player 4": lambda: odds("tie", player=4),
    "odds --decks 1,6": lambda: [odds(1), odds(6)],
    "bets": be.catalogue,
    "table outcomes": be.outcomes,
    "table totals": be.totals,
    "compare --vary 5=32..0:8": lambda: be.compare(vary="5=32..0:8"),
    "table decks --decks 2": lambda: be.odds_by_decks(2),
    "table tableau": be.Rules,
    "paytable lucky-6": lambda: be.paytable("lucky-6"),
    f"paytable --bet-file {PROGRESSIVE}": lambda: be.paytable(progressive()),
    "price tie --edge 5%": lambda: be.price("tie", "5%"),
    "price lucky-6 --edge 9% --line all": lambda: be.price_paytable("lucky-6", "9%"),
    "formula player-pair": lambda: be.formula("player-pair"),
    "explain": be.explain,
    "odds tie --by margin": lambda: odds("tie", by="margin"),
    "chance --by margin": lambda: be.chance(by="margin"),
    "chance tie": lambda: be.chance("tie"),
    f"batch {SHOES}": lambda: batch(SHOES),
    f"replay {LOG}": lambda: replay(LOG),
    "removal tie": lambda: be.removal("tie"),
    "count tie --cards-left 6": lambda: be.count("tie", cards_left=6),
    "count tie player --cards-left 6": lambda: be.rank_bets("tie,player", cards_left=6),
    "perfect-play tie --cards-left 6": lambda: be.perfect_play("tie", cards_left=6),
    "peek --see 1": lambda: be.peek([1]),
    "session --coups 9": lambda: be.session(coups=9),
    "streaks --coups 9": lambda: be.streaks(coups=9),
    "streaks --after tie --decks inf": lambda: be.second_coup("tie", "inf"),
    "streaks examples/results.txt": lambda: be.logged_streaks(
        be.read_results("examples/results.txt", shoe_per="line")
    ),
    "chemin --decks inf": lambda: be.chemin("inf"),
    "banque --decks inf": lambda: be.banque("inf"),
}
STREAMS = [f"batch {SHOES}", f"replay {LOG}"]
RESULTS = [line for line in CALLS if line != "odds --decks 1,6"]


@cache
def kept(line):
    return CALLS[line]()


def result_of(line):
    return CALLS[line]() if line in STREAMS else kept(line)


def exported(result, **options):
    export(result, out := io.BytesIO(), **options)
    return out.getvalue()


def test_every_command_with_a_table_is_tried():
    assert {line.split()[0] for line in CALLS} == set(COMMANDS) - {"report", "calculator"}


@pytest.mark.parametrize("line", CALLS)
def test_export_writes_what_the_command_writes(run, line):
    assert exported(result_of(line), format="json").decode() == run(f"{line} --format json")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("line", "flags", "options"),
    [
        ("odds", "--fields sd,win --sort -sd", {"fields": ["sd", "win"], "sort": "-sd"}),
        ("paytable lucky-6", "--exact --digits 3", {"exact": True, "digits": 3}),
        ("session --coups 9", "--show distribution", {"show": "distribution"}),
        (f"replay {LOG}", "--show summary", {"show": "summary"}),
    ],
)
def test_every_format_and_option(run, line, flags, options, format):
    run(f"{line} {flags} --format {format} -o theirs")
    export(result_of(line), "ours", format=format, **options)
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()


def test_a_workbook_does_not_carry_the_time():
    book = zipfile.ZipFile(io.BytesIO(exported(odds(), format="xlsx")))
    assert {part.date_time[0] for part in book.infolist()} == {1980}
    assert book.read("docProps/core.xml").count(b"1980-01-01") == 2


def test_a_path_or_an_open_file(run):
    export(odds(), Path("a.csv"))
    with open("b.csv", "w", newline="", encoding="utf-8") as file:
        export(odds(), file)
    export(odds(), text := io.StringIO(), format="csv")
    assert Path("a.csv").read_text() == Path("b.csv").read_text() == text.getvalue()
    assert text.getvalue() == run("odds --format csv")


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    (path := tmp_path / "odds.csv").write_text("precious")
    with pytest.raises(BaccaratError, match="`shoes` cannot hold 4"):
        export(batch(iter([*[Shoe.of_decks(1)] * 4000, 4]), "tie"), path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: exported({"a": 1}), "give what a function such as odds"),
        (lambda: exported(odds(), format="cvs"), "did you mean 'csv'"),
        (lambda: exported(be.outcomes(), fields="sd"), "`fields` is for odds"),
        (lambda: exported([odds(), odds("tie")]), "differ in their bets"),
        (lambda: export(odds(), io.StringIO(), format="xlsx"), "xlsx is not text"),
        (lambda: be.session(coups=2).rows("x"), "session, percentiles, distribution"),
        (lambda: batch([({"a": "1"}, Shoe.of_decks(1)), Shoe.of_decks(1)]).rows(), "labels"),
        (lambda: be.price(progressive(), "5%", line=len(progressive().lines)), "meter"),
        (lambda: chart(odds()), "this result has no chart"),
        (lambda: chart(kept("count tie --cards-left 6"), "cut-cards"), "over whole shoes"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(BaccaratError, match=words):
        call()


@pytest.mark.parametrize("line", RESULTS)
def test_rows_are_those_of_the_command(run, line):
    written = json.loads(exported(result_of(line), format="json"))["rows"]
    for ours, theirs in zip(result_of(line).rows(), written, strict=True):
        assert list(ours) == list(theirs)
        for name, cell in ours.items():
            assert theirs[name] in (cell, str(cell) if type(cell) is int else cell)
            assert type(cell) is float or type(theirs[name]) is not float


@pytest.mark.parametrize("line", RESULTS)
def test_every_result_is_brief_and_shows_as_a_table(run, line):
    result = result_of(line)
    assert len(repr(result)) < 450
    assert ElementTree.fromstring(result._repr_html_().replace("<br>", " ")).findall(".//td")
    assert f"{result}\n" == exported(result).decode()


@pytest.mark.parametrize("line", [line for line in RESULTS if line not in STREAMS])
def test_results_pickle_and_copy_with_their_setting(run, line):
    result = result_of(line)
    for twin in (pickle.loads(pickle.dumps(result)), copy.copy(result), copy.deepcopy(result)):
        assert str(twin) == str(result)
    if isinstance(result, dict | list):
        assert str(result.copy()) == str(result)


def test_results_are_dicts_lists_and_iterators():
    found, rows = odds(), be.paytable("tie")
    assert isinstance(found, dict)
    assert found == dict(found) == next(batch([Shoe.of_decks(8)]))
    assert isinstance(rows, list)
    assert rows == list(rows)
    assert isinstance(batch([]), Iterator)


def test_one_bet_and_compiled_bets():
    assert be.compile_bets("tie").odds(Shoe.of_decks(8)).rows() == odds("tie").rows()
    (row,) = odds()["tie"].rows()
    assert row.items() < odds("tie").rows()[0].items()
    assert "14.3596%" in odds()["tie"]._repr_html_()


def test_the_summary_of_a_replay(run):
    assert be.replay_summary(replay(LOG)).rows() == replay(LOG).rows("summary")


def test_a_result_with_nothing_in_it_still_prints():
    assert list(batch([Shoe.of_decks(1)], [])) == []
    for empty in (odds(bets=[]), be.odds_by_decks([]), be.rank_bets([]), batch([])):
        assert (str(empty), empty._repr_html_()) == (repr(empty), None)


def test_a_dash_is_standard_output(run, capsys):
    export(odds(), "-")
    assert capsys.readouterr().out == run("odds")


def test_the_earnings_of_a_count_are_not_called_perfect_play():
    assert str(kept("count tie --cards-left 6").earnings).startswith("Counting")
    assert str(kept("perfect-play tie --cards-left 6")).startswith("Perfect play")


def test_a_prize_from_an_unknown_meter_has_no_figure():
    pays = [row.pays for row in be.paytable(progressive())]
    shares = [line.meter_share for line in progressive().lines]
    assert [each is None for each in pays] == [*map(bool, shares), False]


def test_a_fraction_of_any_length():
    long = replace(kept("chemin --decks inf"), tie=Fraction(10**5000 + 1, 10**5001))
    assert "tie=~0.1," in repr(long)
    assert len(long.rows()[0]["tie_exact"]) > 10_000
    assert "10.0000%" in long._repr_html_()
    assert "either=~0.1," in repr(replace(kept("streaks --coups 9").by_length[1], either=long.tie))


def test_users_text_stays_text():
    bet = replace(be.catalogue()["tie"], title="<script>$1 & $2")
    labelled = batch([({"<i>": "<b>"}, Shoe.of_decks(1))])
    page = be.paytable(bet)._repr_html_() + labelled._repr_html_()
    assert all(f"&lt;{tag}&gt;" in page and f"<{tag}>" not in page for tag in ("script", "i", "b"))


def test_showing_a_stream_does_not_use_it_up():
    assert "first rows" in batch(repeat(Shoe.of_decks(1)), "tie")._repr_html_()
    shoes = [Shoe.of_decks(decks) for decks in range(1, 15)]
    stream = batch(iter(shoes), "tie")
    assert str(stream) == str(stream)
    assert next(stream) == odds(1, "tie")
    assert [row["cards"] for row in stream.rows()] == [shoe.size for shoe in shoes[1:]]
    with pytest.raises(BaccaratError, match="used up"):
        stream.rows()


def test_a_stream_that_is_used_up_is_refused(run):
    stream = replay(LOG)
    assert len(stream.rows()) == 18
    for use in (be.replay_summary, list):
        with pytest.raises(BaccaratError, match="used up"):
            use(stream)


def test_showing_a_stream_does_not_lose_its_fault():
    stream = replay(io.StringIO("player,banker\n9 K,8 K\n9 K 5,8 K\n"))
    for use in (str, list):
        with pytest.raises(BaccaratError, match="row 3"):
            use(stream)


def test_charts(tmp_path):
    pytest.importorskip("matplotlib")
    counted = be.count("dragon-7", 1, cut_cards=[14, 26])
    for drawn, label in [
        (chart(kept("table totals")), "final total"),
        (chart(kept("removal tie")), "Card removed"),
        (chart(counted), "True count"),
        (chart(counted, "cut-cards"), "behind the cut card"),
        (chart(kept("session --coups 9")), "Expected result"),
    ]:
        assert label in drawn._repr_svg_()
    drawn.save(tmp_path / "session.png")
    assert (tmp_path / "session.png").read_bytes().startswith(b"\x89PNG")


def test_a_dict_of_results_keeps_its_keys():
    text = io.StringIO()
    export({"usual": odds("banker"), 4: odds("banker", commission="4%")}, text, format="csv")
    header, usual, cheap = text.getvalue().splitlines()
    assert header.endswith(",shoe,case")
    assert usual.endswith("8 decks (416 cards),usual")
    assert cheap.endswith(",4")
    assert "less 4%" in cheap


def test_odds_takes_the_options_for_payouts(run):
    found = odds(["banker", "tie", "lucky-6"], commission="4%", tie_pays=9, pays={"lucky-6:1": 23})
    rows = run.rows("odds banker tie lucky-6 --commission 4% --tie-pays 9 --pays lucky-6:1=23")
    assert [str(each.ev) for each in found.values()] == [row["ev_exact"] for row in rows]
    assert found["tie"].bet.lines[0].pays == 9
