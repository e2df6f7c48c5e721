"""Take the README's picture of the calculator: `python -m docs.take_screenshot`."""

import random
from pathlib import Path

from baccarat_exact.game.cards import DECK
from benchmarks.chromium import chromium

DOCS = Path(__file__).resolve().parent
PAGE = DOCS.parent / "tables" / "calculator.html"

dealt = ",".join(map(str, random.Random(21).sample(DECK * 8, 290)))
with chromium() as browser:
    page = browser.new_page(viewport={"width": 1040, "height": 790})
    page.goto(f"{PAGE.as_uri()}#chart=banker,dragon-7,panda-8&dealt={dealt}")
    page.wait_for_selector("#chart[aria-busy=false]")
    page.screenshot(path=DOCS / "calculator.png")
