"""The calculator never loses a shoe, and never changes a card that was not meant."""

import json
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support.calculator_visitor import PAGES, QUICK, Visitor, evs, serving

LONG_SHOE = "2=20 3=20 K=6"
RELEASED = json.loads(Path(__file__).with_name("released-shoes.json").read_text(encoding="utf-8"))
"""Version 1 stored these keys and values, and its pages showed these expected values."""


@pytest.fixture
def at(visitor, made):
    """Return a visitor at a new shoe, on a device that has kept no others."""
    visitor.open(made(QUICK)).page.evaluate("localStorage.clear()")
    return visitor


def test_tapping_typing_undoing_and_a_new_shoe(at):
    assert not at.page.get_by_role("button", name="hearts").is_enabled()
    at.page.tap("[aria-label='5']")
    at.tap("king", "9", "hearts", "spades", "Any ten")
    assert at.dealt == "5,K,9S,0"
    assert at.page.locator("#dealt li").last.inner_text() == "Any ten"
    assert at.evs == evs(f"{QUICK} --remove 5,K,9s,0")
    at.deal("10♠; ace of clubs\n[♦q-3h], 13 2=2")
    at.tap("clubs", "Undo")
    pasted = "5,K,9S,0,TS,AC,QD,3H,K,2,2"
    assert at.dealt == pasted
    at.tap("New shoe", "New shoe")
    assert (at.dealt, "Undo brings the old one back" in at.notice) == ("", True)
    at.page.reload()
    at.tap("Undo")
    assert at.dealt == pasted
    at.tap("Undo", "Undo", "Undo")
    assert at.dealt == "5,K"
    at.tap("Redo")
    assert at.dealt == "5,K,9S"
    at.tap("4")
    assert not at.page.get_by_role("button", name="Redo").is_enabled()
    assert at.other_shoes == []


def test_a_shoe_outlives_a_new_shoe_a_hasty_tap_and_an_old_bookmark(at):
    at.deal(LONG_SHOE)
    whole = at.dealt
    at.tap("New shoe")
    at.reopen()
    assert "with 46 cards dealt" in at.text("#offer")
    at.tap("5")
    at.reopen("dealt=2,2")
    assert at.page.locator("#offer").is_hidden()
    at.tap("9")
    at.reopen()
    assert at.other_shoes == [3, 1, 46]
    at.tap("Shoes", "Resume the shoe with 46 cards dealt")
    assert at.dealt == whole
    at.tap("Undo")
    assert at.dealt == whole.removesuffix(",K")
    at.reopen()
    assert at.other_shoes == [45, 3, 1]
    at.follow("dealt=7,7")
    at.tap("Resume")
    assert (at.dealt, at.other_shoes) == (whole.removesuffix(",K"), [2, 3, 1])


def test_two_tabs_that_resume_one_shoe_each_keep_their_own(at, browser, made):
    at.deal(LONG_SHOE)
    other = Visitor(browser).open(made(QUICK))
    other.tap("Resume")
    at.deal("4 4 4")
    other.page.wait_for_selector("#kept li", state="attached")
    other.tap("9")
    other.reopen()
    assert (other.other_shoes, other.faults) == ([47, 49], [])
    other.page.close()


def test_the_last_twenty_shoes_are_kept(at):
    at.page.evaluate("""() => {
        for (let cards = 1; cards <= 22; cards++) {
            document.querySelector("#typed").value = `0=${cards}`;
            document.querySelector("#entry").requestSubmit();
            document.querySelector("#new-shoe").click();
        }
    }""")
    assert at.other_shoes == list(range(22, 2, -1))


@pytest.mark.parametrize("name", RELEASED)
def test_the_shoe_that_version_1_kept_opens_whole(visitor, made, name):
    file, kept = made(PAGES[name]), RELEASED[name]
    key = kept["key"].format(path=urlsplit(file.as_uri()).path)
    # All pages in files share one storage.
    visitor.open(made(QUICK))
    visitor.page.evaluate("(kept) => localStorage.setItem(...kept)", [key, kept["value"]])
    visitor.open(file)
    visitor.tap("5", "Resume")
    assert {bet: str(ev) for bet, ev in visitor.evs.items()} == kept["evs"]
    assert visitor.dealt == kept["value"].partition("dealt=")[2]


def test_a_reload_shows_the_last_card_though_the_address_fell_behind(at):
    at.tap("2")
    at.page.evaluate("history.replaceState = () => {}; 0")  # A throttled browser does just this.
    at.tap("3", "4")
    assert at.dealt == "2"
    at.page.reload()
    assert (at.dealt, at.other_shoes) == ("2,3,4", [])


def test_dealing_goes_on_when_the_address_and_the_storage_refuse(at, made):
    with serving(made(QUICK)) as address:
        at.page.goto(address)
    at.page.evaluate("""() => {
        Storage.prototype.setItem = history.replaceState = () => { throw new DOMException(); };
    }""")
    at.deal("5 K")
    assert at.page.input_value("#typed") == ""
    assert (at.dealt, at.copied("link")[-10:]) == ("", "&dealt=5,K")
    at.page.evaluate("delete history.replaceState")
    at.page.wait_for_url("**dealt=5,K")


def test_it_deals_in_a_frame_that_has_no_address_and_no_storage(visitor, made):
    visitor.page.goto("about:blank")
    page = escape(made(QUICK).read_text(encoding="utf-8"))
    visitor.page.set_content(f'<iframe sandbox="allow-scripts allow-forms" srcdoc="{page}">')
    frame = visitor.page.frame_locator("iframe")
    frame.locator("#typed").fill("5 K")
    frame.locator("#typed").press("Enter")
    assert frame.locator("#left").inner_text() == "414 cards left"
    assert frame.locator("#typed").input_value() == ""


def test_a_correction_lasts_until_it_is_done_and_is_undone_as_one_entry(at):
    at.follow("dealt=Jh,2")
    at.tap("Card 1, jack of hearts", "8")
    assert at.dealt == "8H,2"
    at.tap("diamonds", "Chart Small", "9")
    at.type("twos left", "31")
    at.tap("Done", "spades", "4")
    assert at.dealt == "9D,2,4"
    at.tap("Undo", "Undo")
    assert at.dealt == "JH,2"
    at.tap("Card 1, jack of hearts", "diamonds", "9", "Cancel", "4")
    assert at.dealt == "JH,2,4"
    at.tap("Card 2, two", "7", "Undo")
    assert at.dealt == "JH,2,4"
    at.tap("Undo")
    assert at.dealt == "JH,2"


def test_a_correction_may_pass_through_a_card_that_is_gone_but_not_end_on_one(at):
    at.follow("decks=1&dealt=Jd,Jh")
    at.tap("Card 2, jack of hearts", "diamonds", "Done")
    assert (at.dealt, "too many jacks of diamonds" in at.message) == ("JD,JH", True)
    at.tap("9", "Done")
    assert (at.dealt, at.message) == ("JD,9D", "")


def test_missed_cards_are_inserted_and_any_card_is_deleted_or_typed_over(at):
    at.follow("dealt=2h,3h,4h,5:32")
    at.page.tap("#whole-list")
    assert at.page.get_by_role("radio").count() == 35
    at.tap("Card 2, three of hearts", "Insert before", "7", "clubs", "king", "5", "hearts", "Done")
    at.tap("Card 1, two of hearts", "Delete")
    at.tap("Card 4, four of hearts")
    at.deal("6S 8S")
    at.tap("Card 1, seven of clubs", "ace")
    at.page.keyboard.press("Escape")
    at.tap("9")
    assert at.dealt == f"7C,K,3H,6S,8S,{'5,' * 32}9"
    at.page.tap("#whole-list")


def test_the_suit_of_a_refused_card_changes_nothing(at):
    at.follow("dealt=5:32")
    at.tap("king", "spades", "5", "hearts")
    assert (at.dealt[-4:], "too many fives" in at.message) == ("5,KS", True)
    at.tap("9", "Undo", "hearts")
    assert at.dealt[-4:] == "5,KS"
