"""These tests use the calculator and the report in Chromium, on a phone and on a laptop."""

import pytest

from baccarat_exact import Shoe, paytable, report
from support.calculator_visitor import FEW, LAPTOP, PHONE, evs

BROKEN_WORDS = r"""() => [...document.querySelectorAll("h1, .title, .edge, #bets > thead th")]
    .flatMap((name) => [...name.textContent.matchAll(/[^\s-]+/g)].filter((word) => {
        const range = new Range();
        range.setStart(name.firstChild, word.index);
        range.setEnd(name.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""
CUT_OFF = """() => [...document.querySelectorAll("html, .bar, .pays, .known, .returns input")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.value ?? each.textContent.slice(0, 50))"""
# Each look at the clock takes 8 ms, so the page must pause after a few bets on any machine.
TAP_ON_A_SLOW_PHONE = """() => {
    let now = 0;
    performance.now = () => (now += 8);
    document.querySelector("[aria-label=ace]").click();
    delete performance.now;
    const filled = [...document.querySelectorAll("[data-bet]:not([data-ev-exact=''])")];
    return [document.querySelector("#dealt").textContent.trim(), filled.map((e) => e.dataset.bet)];
}"""


@pytest.fixture
def at(visitor, made):
    """Return a visitor at a new shoe, on a page with bets on values, ranks and suits."""
    return visitor.open(made(FEW), "chart=")


@pytest.fixture
def on_laptop(at):
    at.page.set_viewport_size(LAPTOP)
    yield at
    at.page.set_viewport_size(PHONE)


def test_settings_reach_the_link_the_csv_and_the_command(at):
    at.choose_decks("6")
    at.deal("5 5 K")
    at.type("fives left", "10")
    at.type("ten-valued cards left", "80")
    at.page.get_by_text("Cards left by suit").tap()
    at.type("nines of hearts left", "9")
    at.type("Commission, %", "2.5")
    at.type("Tie pays", "10 for 1")
    expected = evs(
        f"{FEW} --decks 6 --add 9h=3 --remove '5=14 K 0=15' --commission 2.5% --tie-pays 9"
    )
    assert at.evs == expected
    at.assert_exports_agree()
    link = at.copied("link")
    at.page.reload()
    assert at.evs == expected
    at.tap("Restore payouts", "New shoe")
    assert at.evs == evs(f"{FEW} --decks 6")
    at.follow(link.partition("#")[2])
    assert at.evs == expected
    at.choose_decks("7")
    at.choose_decks("8")
    assert "cleared the counts that you edited" in at.notice
    at.tap("Undo")
    assert (at.evs, at.notice) == (expected, "")


def test_a_payout_under_1_never_pays_the_commission_twice_unawares(at):
    at.unfold("banker")
    at.type("Payout of Banker: Banker wins", "0.95")
    assert "after the commission, or before it" in at.message
    at.type("Commission, %", "0")
    at.type("Payout of Banker: Banker wins", "0.95")
    assert at.evs == evs(FEW)
    at.type("Commission, %", "5")
    at.assert_exports_agree()


def test_an_edit_is_taken_before_a_click_and_escape_cancels_it(at):
    field = at.page.get_by_label("Commission, %")
    at.copied("command")
    at.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    for rate, copied in [("4", "4%"), ("0.5%", "0.5%"), ("0.04", "0.5%")]:
        field.fill(rate)
        at.page.get_by_role("button", name="Copy command").click()
        assert at.page.evaluate("navigator.clipboard.readText()").endswith(f"commission {copied}")
    assert at.message.startswith("Is “0.04” 4% or 0.04%?")
    field.fill("9")
    field.press("Escape")
    field.press("Tab")
    assert (field.input_value(), at.message) == ("0.5%", "")


def test_the_keys_claim_no_more_tens_than_there_can_be(at):
    for dealt, left in [("K", "31"), ("0", "≤32"), ("0:100", "≤28"), ("0:128", "0")]:
        at.follow(f"chart=&dealt={dealt}")
        assert at.page.get_attribute("[aria-label=king]", "data-left") == left


def test_a_card_put_in_without_its_suit_stops_only_the_bets_on_suits(at):
    at.type("nines left", "40")
    assert at.evs == evs(f"{FEW.replace(',perfect-pair', '')} --add 9=8")
    assert "Needs suits" in at.row("perfect-pair").inner_text()
    assert at.verdict.startswith("1 bet now has no odds, as suits are unknown.")
    assert at.page.locator("#suits").is_hidden()
    at.assert_exports_agree()


def test_an_infinite_shoe(at):
    at.choose_decks("inf")
    at.tap("5")
    assert "infinite shoe" in at.message
    assert at.evs == evs(f"{FEW} --decks inf")
    at.assert_exports_agree()


def test_a_favourable_bet_stands_out_and_opens_to_its_return_table(at):
    at.follow("chart=&dealt=8:20,9:20")
    at.settle()
    assert at.page.locator(".mark:visible").count() == sum(ev > 0 for ev in at.evs.values()) > 0
    assert "favours bettor" in at.row("dragon-7").inner_text()
    assert at.verdict.startswith("Favours the bettor: Dragon 7 +")
    at.page.get_by_text("Copy command").scroll_into_view_if_needed()
    at.page.tap("#verdict")
    assert at.is_in_sight(at.row("dragon-7").locator(".edge"))
    at.tap("Chart")
    assert at.is_in_sight(at.page.locator("#legend li", has_text="Dragon 7"))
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
    at.follow("chart=&dealt=5:32,7h:8")
    at.unfold("tie")
    before = at.fragment, at.evs
    for entry, cause in [
        (lambda: at.tap("5"), "too many fives: the shoe had only 32"),
        (lambda: at.deal("2 7h"), "too many sevens of hearts"),
        (lambda: at.deal("0=128 A=32 2=32 3=32 4=32 6=32 7=24 8=32 9=27"), "leave 5 cards"),
        (lambda: at.deal("2 fives"), "“2 fives” could be a count"),
        (lambda: at.deal("2 X"), "“X” is an unknown card"),
        (lambda: at.deal("1\t5H\t5C\tKD\t9S\n2\t2H\t3C\t4D\t8S"), "number the lines"),
        (lambda: at.deal("2=0"), "deals no twos"),
        (lambda: at.deal("2=999999999"), "up to 10,000 cards"),
        (lambda: at.choose_decks("1"), "too many fives"),
        (lambda: at.type("twos left", "-1"), "is negative"),
        (lambda: at.type("twos left", "9999999999"), "at most 1,000,000,000 cards"),
        (lambda: at.type("Commission, %", "101"), "not a commission"),
        (lambda: at.type("Payout of Tie: Tie", "8 to 0"), "not a payout"),
        (lambda: at.type("Tie pays", "8-9"), "could be a range"),
        (lambda: at.type("Tie pays", "8,9"), "a decimal or a list"),
    ]:
        entry()
        assert cause in at.message
        assert (at.fragment, at.evs) == before
    assert at.page.get_by_label("twos left").input_value() == "32"
    at.follow("dealt=5,X")
    assert at.message.startswith("The link is damaged")
    assert (at.fragment, at.evs) == before
    at.follow("chart=constructor")
    assert (at.message, "“constructor”, a bet that this page lacks" in at.notice) == ("", True)


def test_the_keyboard_alone_reaches_everything_and_a_screen_reader_is_told(at):
    at.page.evaluate("localStorage.clear()")
    at.reopen()
    at.page.keyboard.type("9h k\n")
    for key in ["Tab"] * 9 + ["Enter"]:
        at.page.keyboard.press(key)
    assert at.dealt == "9H,K,A"
    at.settle()
    assert at.page.text_content("#announcement").startswith(
        "Dealt ace. 413 cards left. No bet favours"
    )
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
    at.page.get_by_role("button", name="Settings").press("Enter")
    assert at.page.evaluate("document.activeElement.id") == "decks"
    at.unfold("banker")
    tree = at.page.context.new_cdp_session(at.page).send("Accessibility.getFullAXTree")["nodes"]
    roles = ("button", "textbox", "checkbox", "radio", "combobox", "image", "table")
    names = [node["name"]["value"] for node in tree if node["role"]["value"] in roles]
    assert len(names) > 50
    assert all(names)


def test_it_fits_a_phone_and_a_desk_in_light_and_dark(at):
    at.unfold("perfect-pair")
    at.follow("chart=&dealt=A,2,3,4,5,6,7,8:20,9:20,0")
    at.page.get_by_text("Copy command").scroll_into_view_if_needed()
    for key in at.page.eval_on_selector_all(
        "#pad button:visible", "(all) => all.map((key) => key.getBoundingClientRect().toJSON())"
    ):
        assert min(key["width"], key["height"]) >= 44
        assert PHONE["height"] / 2 < key["top"] < key["bottom"] <= PHONE["height"]
    papers = set()
    for scheme, width, height in [("dark", 1280, 800), ("dark", 740, 340), ("light", 360, 640)]:
        at.page.emulate_media(color_scheme=scheme)
        at.page.set_viewport_size({"width": width, "height": height})
        assert at.page.evaluate("document.documentElement.scrollWidth") <= width
        papers.add(at.page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
        at.page.evaluate("scrollTo(0, 0)")
        for part in ("#verdict", "[data-bet=banker]", "[aria-label=clubs].key"):
            assert at.is_in_sight(at.page.locator(part)), (part, width)
    assert len(papers) == 2


@pytest.mark.parametrize("size", [100, 115, 150])
def test_a_phone_cuts_nothing_off_and_breaks_no_word_even_in_large_type(visitor, made, size):
    page = visitor.open(made("--bet all"), "chart=").page
    visitor.tap("5")
    visitor.reopen("chart=")  # The page now offers the last shoe, and has a Shoes button.
    visitor.follow("chart=&pays=tie:1:12.345678%20for%201&dealt=K")
    visitor.unfold("tie")
    page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")
    assert page.evaluate(BROKEN_WORDS) == []
    assert page.evaluate(CUT_OFF) == []
    assert visitor.row("tie").locator(".deals:visible").count() == 4
    assert visitor.is_in_sight(page.locator("#dealt li"))
    page.evaluate("document.documentElement.style.fontSize = ''")


def test_a_tap_shows_the_card_and_the_bets_on_the_screen_before_the_others(visitor, made):
    visitor.open(made("--bet all"), "chart=")
    visitor.row("tie-5").evaluate("""(row) => new Promise((done) => {
        row.scrollIntoView();
        requestAnimationFrame(() => requestAnimationFrame(done));
    })""")
    card, first = visitor.page.evaluate(TAP_ON_A_SLOW_PHONE)
    assert card == "A"
    assert 0 < len(first) < 5
    assert all(name.startswith("tie-") for name in first)
    assert visitor.evs == evs("--bet all --remove A")


def test_the_row_of_cards_follows_new_cards_after_it_was_scrolled(at):
    at.follow("chart=&dealt=2:30,3:30")
    for _ in ("row", "whole list"):
        at.page.eval_on_selector("#dealt", "(list) => list.scrollTo(-1000, -1000)")
        assert not at.is_in_sight(at.page.locator("#dealt li").last)
        at.tap("9")
        assert at.is_in_sight(at.page.locator("#dealt li").last)
        at.page.tap("#whole-list")


def test_messages_stay_on_a_laptops_screen_with_the_list_open(on_laptop):
    at = on_laptop
    at.follow("dealt=5:32,K:30&chart=unknown")
    at.page.tap("#whole-list")
    at.page.evaluate("scrollTo(0, 0)")
    at.tap("Card 62, king", "5")
    for part in ("#message", "#notice", "#done", "[aria-label=clubs].key"):
        assert at.is_in_sight(at.page.locator(part)), part
    at.page.tap("#whole-list")


def test_the_default_chart_parts_banker_from_player_and_no_label_is_clipped(at):
    at.follow("dealt=4,4,6")
    banker, player = (
        float(each.get_attribute("cy")) for each in at.chart().query_selector_all("circle")
    )
    assert player - banker > 30
    at.follow("counts=0:30,5:6&dealt=5:6&chart=tie")
    chart, labels = at.chart().bounding_box(), at.chart().query_selector_all(".level")
    assert labels[-1].text_content() == "+800%"
    assert min(label.bounding_box()["x"] for label in labels) >= chart["x"]


def test_the_report_loses_no_digit_on_a_phone_or_on_paper(visitor):
    page, text_on_a4 = visitor.page, 672
    page.goto("about:blank")
    sections = "rules,wager,returns,removal"
    for style in ({}, {"exact": True, "digits": 12}):
        page.set_content(report("lucky-6", sections=sections, **style))
        for media, width in [("print", text_on_a4), ("screen", PHONE["width"])]:
            page.emulate_media(media=media)
            page.set_viewport_size({**PHONE, "width": width})
            ends = page.eval_on_selector_all(
                "td, img",
                "(all) => all.map((each) => each.getBoundingClientRect().x + each.scrollWidth)",
            )
            assert max(ends) <= width + 1, (style, media)
    shown, drawn = page.eval_on_selector("img", "(chart) => [chart.width, chart.naturalWidth]")
    assert shown > 0.85 * drawn
