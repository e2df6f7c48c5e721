"""The calculator in Chromium, on a phone's screen, against the command."""

import json
import random
import shlex
from fractions import Fraction
from pathlib import Path
from urllib.parse import quote

import pytest

from baccarat_exact import Shoe, paytable
from baccarat_exact.game.cards import DECK
from support.calculator_visitor import PHONE, visiting
from support.terminal import Terminal

MARKUP = "</script><img src=x onerror=alert(1)><!-- $data"
FORMULA = '=1+1,"it\'s" $(touch made) `touch made`'
FEW = "--bet banker,player,tie,dragon-7,player-pair,perfect-pair,big"


@pytest.fixture(scope="module")
def someone():
    with visiting() as visitor:
        yield visitor


@pytest.fixture
def visitor(someone):
    someone.faults.clear()
    yield someone
    assert not someone.faults


@pytest.fixture(scope="module")
def made(tmp_path_factory, someone):
    """The page that these options make."""
    pages = {}

    def make(options):
        if options not in pages:
            pages[options] = tmp_path_factory.mktemp("calculator") / "page.html"
            Terminal()(f"calculator {options} -o {shlex.quote(str(pages[options]))}")
        return pages[options]

    return make


@pytest.fixture
def at(visitor, made):
    """A visitor at a new shoe, on a page with bets on values, ranks and suits."""
    return visitor.open(made(FEW))


def evs(options):
    rows = json.loads(Terminal()(f"odds {options} --format json"))["rows"]
    return {row["bet"]: Fraction(row["ev_exact"]) for row in rows}


def assert_exports_agree(visitor):
    """The copied command writes the downloaded file, which holds the figures on the page."""
    program, line = visitor.copied("command").split(" ", 1)
    assert program == "baccarat-exact"
    assert visitor.downloaded() == Terminal()(f"{line} --format csv")
    assert visitor.evs == evs(line.removeprefix("odds"))


@pytest.mark.parametrize(("decks", "left", "vague"), [(8, 120, 0), (6, 60, 0.4), (1, 7, 0.3)])
def test_every_bet_equals_the_command_on_a_depleted_shoe(visitor, made, decks, left, vague):
    chance = random.Random(decks)

    def seen(card):
        if chance.random() >= vague:
            return str(card)
        return "0" if card.value == 0 and chance.random() < 0.5 else card.rank

    dealt = ",".join(map(seen, chance.sample(DECK * decks, 52 * decks - left)))
    visitor.open(made("--bet all"), f"decks={decks}&chart=&dealt={dealt}")
    assert visitor.evs == evs(f"--bet all --decks {decks} --remove {dealt}")
    assert_exports_agree(visitor)


def test_tapping_typing_undoing_and_a_new_shoe(at):
    assert not at.page.get_by_role("button", name="hearts").is_enabled()
    at.tap("5", "king", "9", "hearts", "Any ten")
    assert at.fragment == "dealt=5,K,9H,0"
    assert at.evs == evs(f"{FEW} --remove 5,K,9h,0")
    at.deal("10♠; ace of clubs\n[♦q, 13] 2=2")
    pasted = "dealt=5,K,9H,0,TS,AC,QD,K,2,2"
    assert at.fragment == pasted
    at.tap("New shoe")
    assert at.evs == evs(FEW)
    at.page.reload()
    at.tap("Undo")
    assert at.fragment == pasted
    at.tap("Undo", "Undo", "Undo")
    assert at.fragment == "dealt=5,K"
    at.follow("dealt=2,3,4h")
    at.tap("Undo")
    assert at.fragment == "dealt=2,3"


def test_settings_reach_the_link_the_csv_and_the_command(at):
    at.choose_decks("6")
    at.deal("5 5 K")
    at.type("fives left", "10")
    at.type("ten-valued cards left", "80")
    at.page.get_by_text("Cards left by suit").tap()
    at.type("nines of hearts left", "9")
    at.type("Commission, %", "2,5")
    at.unfold("tie")
    at.type("Payout of Tie: Tie", "10 for 1")
    expected = evs(
        f"{FEW} --decks 6 --add 9h=3 --remove '5=14 K 0=15' --commission 2.5% --tie-pays 9"
    )
    assert at.evs == expected
    assert_exports_agree(at)
    link = at.copied("link")
    at.page.reload()
    assert at.evs == expected
    at.tap("Restore payouts", "New shoe")
    assert at.fragment == "decks=6&dealt="
    at.follow(link.partition("#")[2])
    assert at.evs == expected


def test_a_card_put_in_without_its_suit_stops_only_the_bets_on_suits(at):
    at.type("nines left", "40")
    assert at.evs == evs(f"{FEW.replace(',perfect-pair', '')} --add 9=8")
    assert "Needs suits" in at.row("perfect-pair").inner_text()
    assert at.page.locator("#suits").is_hidden()
    assert_exports_agree(at)


def test_an_infinite_shoe(at):
    at.choose_decks("inf")
    at.tap("5")
    assert "infinite shoe" in at.message
    assert at.evs == evs(f"{FEW} --decks inf")
    assert_exports_agree(at)


def test_a_favourable_bet_stands_out_and_opens_to_its_return_table(at):
    at.follow("dealt=8:20,9:20")
    assert at.page.locator(".mark:visible").count() == sum(ev > 0 for ev in at.evs.values()) > 0
    assert "favours bettor" in at.row("dragon-7").inner_text()
    assert at.page.inner_text("#verdict").startswith("Favours the bettor: Dragon 7 +")
    row, lines = at.unfold("banker"), paytable("banker", Shoe.of_decks(8).remove("8=20 9=20"))
    assert row.locator(".ev-exact").inner_text() == str(at.evs["banker"])
    for column, cells in {
        "deals": [f"{line.combinations:,}" for line in lines],
        "chance": [f"{float(line.probability):.4%}" for line in lines],
    }.items():
        assert row.locator(f".returns > tbody .{column}").all_text_contents() == cells


def test_the_chart_follows_the_chosen_bets_through_the_shoe(at):
    at.follow("chart=tie&dealt=8,8,9")
    at.page.get_by_label("Chart Dragon 7").tap()
    at.tap("Undo", "4")
    edges = [evs(f"--bet dragon-7 --remove '{dealt}'") for dealt in ("", "8", "8 8", "8 8 4")]
    edges = [100 * float(each["dragon-7"]) for each in edges]
    spoken = f"Dragon 7 ranged from {min(edges):.2f}% to {max(edges):.2f}%."
    assert spoken in at.chart().get_attribute("aria-label").replace("\N{MINUS SIGN}", "-")
    _, curve = at.chart().query_selector_all("polyline")
    depths = [float(point.split(",")[1]) for point in curve.get_attribute("points").split()]
    assert sorted(range(4), key=depths.__getitem__) == sorted(range(4), key=lambda n: -edges[n])
    at.follow("chart=banker,player,tie,dragon-7,player-pair,perfect-pair")
    at.page.get_by_label("Chart Big").tap()
    assert "holds 6 bets" in at.message
    assert not at.page.get_by_label("Chart Big").is_checked()


def test_an_impossible_entry_gets_a_message_and_changes_nothing(at):
    at.follow("dealt=5:32,7h:8")
    at.unfold("tie")
    before = at.fragment, at.evs
    for entry, cause in [
        (lambda: at.tap("5"), "too many fives: the shoe had only 32"),
        (lambda: at.deal("2 7h"), "too many sevens of hearts"),
        (lambda: at.deal("0=128 A=32 2=32 3=32 4=32 6=32 7=24 8=32 9=27"), "leave 5 cards"),
        (lambda: at.deal("2 fives"), "“fives” is not a card"),
        (lambda: at.deal("2=999999999"), "up to 10,000 cards"),
        (lambda: at.choose_decks("1"), "too many fives"),
        (lambda: at.type("twos left", "-1"), "not a count"),
        (lambda: at.type("twos left", "9999999999"), "at most 1,000,000,000 cards"),
        (lambda: at.type("Commission, %", "101"), "not a commission"),
        (lambda: at.type("Payout of Tie: Tie", "8 to 0"), "not a payout"),
    ]:
        entry()
        assert cause in at.message
        assert (at.fragment, at.evs) == before
    assert at.page.get_by_label("twos left").input_value() == "32"
    for link in [
        "dealt=5,X",
        "dealt=5%2",
        "dealt=5:33",
        "dealt=5&dealt=6",
        "dealt",
        "decks=0",
        "decks=inf&dealt=5",
        "pays=nothing:1:9",
        "pays=tie:2:9",
        "chart=constructor",
        "commission=x",
        "__proto__=1",
    ]:
        at.follow(link)
        assert at.message.startswith("The link is damaged"), link
        assert (at.fragment, at.evs) == before
    at.tap("2")
    assert at.message == ""


def test_the_keyboard_alone_reaches_everything_and_a_screen_reader_is_told(at):
    at.page.reload()
    at.page.keyboard.type("9h k\n")
    for key in ["Tab"] * 4 + ["Enter"]:
        at.page.keyboard.press(key)
    assert at.fragment == "dealt=9H,K,A"
    assert at.page.text_content("#news").startswith("Dealt ace. 413 cards left. No bet favours")
    for _ in range(60):
        at.page.keyboard.press("Tab")
        name, is_in_sight = at.page.evaluate("""() => {
            const focused = document.activeElement;
            const { x, y, width, height } = focused.getBoundingClientRect();
            const top = document.elementFromPoint(x + width / 2, y + height / 2);
            return [focused.id, focused.contains(top)];
        }""")
        assert is_in_sight
        if name == "copy-command":
            break
    assert name == "copy-command"
    at.unfold("banker")
    tree = at.page.context.new_cdp_session(at.page).send("Accessibility.getFullAXTree")["nodes"]
    roles = ("button", "textbox", "checkbox", "combobox", "image", "table")
    names = [node["name"]["value"] for node in tree if node["role"]["value"] in roles]
    assert len(names) > 50
    assert all(names)


def test_it_fits_a_phone_and_a_desk_in_light_and_dark(at):
    at.unfold("perfect-pair")
    at.follow("dealt=A,2,3,4,5,6,7,8:20,9:20,0")
    at.page.get_by_text("Copy command").scroll_into_view_if_needed()
    for key in at.page.eval_on_selector_all(
        "#pad button", "(all) => all.map((key) => key.getBoundingClientRect().toJSON())"
    ):
        assert min(key["width"], key["height"]) >= 44
        assert PHONE["height"] / 2 < key["top"] < key["bottom"] <= PHONE["height"]
    papers = set()
    for scheme, size in [("dark", {"width": 1280, "height": 800}), ("light", PHONE)]:
        at.page.emulate_media(color_scheme=scheme)
        at.page.set_viewport_size(size)
        assert at.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        papers.add(at.page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
    assert len(papers) == 2


def test_own_bets_rules_and_shoe_and_text_that_stays_text(visitor, made, run):
    Path("my bets.toml").write_text(
        f"""
        [[bet]]
        name = '''{FORMULA} '''
        title = '{MARKUP}'
        line = [
            {{event = '{MARKUP}', when = "tie and banker.total == 7", pays = "10% of meter"}},
            {{event = "Any pair", when = "banker.pair", pays = "3 for 2", commission = true}},
        ]
        [[bet]]
        name = "tie"
        line = [{{when = "tie", pays = 9}}]
        """
    )
    options = (
        "--bet-file 'my bets.toml' --rules examples/seven-up.toml --shoe examples/shoe.csv "
        "--remove 0 --meter 250 --commission 1/30 --tie-pays 8"
    )
    visitor.open(made(options), f"dealt={quote(MARKUP)}")
    assert "“</script><img” is not a card" in visitor.message
    assert visitor.evs == evs(options)
    assert visitor.page.locator("#suits").is_hidden()
    visitor.page.get_by_role("button", name=MARKUP).tap()
    visitor.type(f"Payout of {MARKUP}: Any pair", "2:1")
    visitor.tap("king")
    visitor.page.reload()
    assert visitor.evs == evs(f"{options} --remove K --pays {shlex.quote(f'{FORMULA}:2=2')}")
    assert visitor.page.locator("img").count() == 0
    assert visitor.downloaded().splitlines()[1].startswith("\"'=1+1")
    assert_exports_agree(visitor)
    assert f"--bet {shlex.quote(FORMULA)}" in visitor.copied("command")
