"""A visitor uses the calculator in a real browser."""

import csv
import json
import os
import shlex
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from benchmarks.chromium import chromium, missing
from support.terminal import Terminal

HERE = Path(__file__).parents[1] / "pages"
PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1366, "height": 650}
FEW = "--bet banker,player,tie,dragon-7,player-pair,perfect-pair,big"
QUICK = "--bet small,majestic-match-player"
"""These bets need suits and have short polynomials, for tests that are not about the figures."""
PAGES = {
    "six": "--bet banker,tie,perfect-pair --decks 6 --commission 4% --tie-pays 9",
    "own": f"--bet banker,tie,player-pair --bet-file {shlex.quote(str(HERE / 'house.toml'))} "
    "--counts A=9,2=7,5=12,6=8,7=3,8=9,9=9,T=8,J=6,K=9 --remove 0",
    "replaced": f"--bet banker,tie --bet-file {shlex.quote(str(HERE / 'other-banker.toml'))}",
}
"""These options made the pages whose released links and kept shoes the tests open."""

# Playwright's own locators take several times as long, as they wait for frames.
NAMED = """(name) => {
    const control = [...document.querySelectorAll("button, input, textarea")].find(
        (each) => (each.ariaLabel ?? (each.labels[0] ?? each).textContent) === name);
    control.focus();
    return control;
}"""
# It clicks whatever is on top at a control's middle, as a finger would.
TAP = f"""(names) => names.forEach((name) => {{
    const {{ x, y, width, height }} = ({NAMED})(name).getBoundingClientRect();
    document.elementFromPoint(x + width / 2, y + height / 2).click();
}})"""


@contextmanager
def browsing():
    if reason := missing():
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up(f"the pages are not tested in a browser, as {reason}")
    with chromium() as browser:
        # A context is as slow to start as the browser, so all tabs share one.
        permissions = ["clipboard-read", "clipboard-write"]
        yield browser.new_context(viewport=PHONE, has_touch=True, permissions=permissions)


@contextmanager
def serving(file):
    handler = partial(SimpleHTTPRequestHandler, directory=file.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{file.name}"
        finally:
            server.shutdown()


def evs(options):
    """Return the expected value of each bet, as the command gives it."""
    rows = json.loads(Terminal()(f"odds {options} --format json"))["rows"]
    return {row["bet"]: Fraction(row["ev_exact"]) for row in rows}


class Visitor:
    def __init__(self, browser):
        page = browser.new_page()
        self.page, self.faults = page, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("request", self._requested)

    def _requested(self, request):
        if not request.is_navigation_request():
            self.faults.append(request.url)

    def open(self, file, fragment=""):
        """Load the page, or follow a link within it if it is open."""
        if self.page.url.partition("#")[0] == file.as_uri():
            self.follow(fragment)
        else:
            self.page.goto(f"{file.as_uri()}#{fragment}")
        return self

    def reopen(self, fragment=""):
        """Open the page as a new tab would, which knows only what the device has kept."""
        self.page.evaluate(
            """(fragment) => {
                sessionStorage.clear();
                history.replaceState(null, "", `#${fragment}`);
            }""",
            fragment,
        )
        self.page.reload()

    def follow(self, fragment):
        self.page.evaluate(
            """(fragment) => new Promise((done) => {
                if (location.hash.slice(1) === fragment) history.replaceState(null, "", "#other");
                addEventListener("hashchange", () => done(), { once: true });
                location.hash = fragment;
            })""",
            fragment,
        )

    def tap(self, *names):
        self.page.evaluate(TAP, list(names))

    def type(self, label, text):
        self.page.evaluate(f"(name) => ({NAMED})(name).select()", label)
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def deal(self, cards):
        self.type("Tap each card as it falls, or type or paste a list.", cards)

    def choose_decks(self, decks):
        self.page.get_by_label("Decks").select_option(decks)

    def row(self, bet):
        return self.page.locator("#bets > tbody", has=self.page.locator(f'[data-bet="{bet}"]'))

    def unfold(self, bet):
        """Open a bet's return table."""
        for opener in self.row(bet).get_by_role("button", expanded=False).all():
            opener.tap()
        return self.row(bet)

    def copied(self, what):
        self.tap(f"Copy {what}")
        self.page.get_by_text(f"The {what} is copied.").wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def downloaded(self):
        with self.page.expect_download() as download:
            self.tap("Download CSV")
        return download.value.path().read_text(encoding="utf-8")

    def assert_exports_agree(self):
        """The copied command writes the downloaded file, which holds the figures on the page."""
        program, line = self.copied("command").split(" ", 1)
        assert program == "baccarat-exact"
        text = self.downloaded()
        assert text == Terminal()(f"{line} --format csv")
        rows = csv.DictReader(text.splitlines())
        assert list(self.evs.values()) == [Fraction(row["ev_exact"]) for row in rows]

    def is_in_sight(self, locator):
        """Return whether an element's middle is on the screen, with nothing over it."""
        return locator.evaluate("""(element) => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    def text(self, selector):
        return self.page.evaluate("(part) => document.querySelector(part).textContent", selector)

    def settle(self):
        """Wait until every bet and the verdict are up to date."""
        self.page.evaluate("""async () => {
            while (document.querySelector("#verdict[aria-busy]")) {
                await new Promise((done) => setTimeout(done));
            }
        }""")

    def chart(self):
        return self.page.wait_for_selector("#chart[aria-busy=false]")

    @property
    def evs(self):
        """Return the expected value of each bet that has one, as other scripts would read it."""
        self.settle()
        pairs = self.page.evaluate("""[...document.querySelectorAll("[data-bet]")].map(
            ({ dataset }) => [dataset.bet, dataset.evExact])""")
        assert all(str(Fraction(ev)) == ev for _, ev in pairs if ev)
        return {name: Fraction(ev) for name, ev in pairs if ev}

    @property
    def fragment(self):
        return self.page.evaluate("location.hash.slice(1)")

    @property
    def dealt(self):
        return self.fragment.partition("dealt=")[2]

    @property
    def verdict(self):
        self.settle()
        return self.text("#verdict")

    @property
    def other_shoes(self):
        """Return the number of cards dealt in each shoe that is listed, newest first."""
        listed = self.page.evaluate(
            '[...document.querySelectorAll("#kept:not([hidden]) b")].map((b) => b.textContent)'
        )
        return [int(text.split()[0]) for text in listed]

    @property
    def notice(self):
        return self.text("#notice")

    @property
    def message(self):
        return self.text("[role=alert]")
