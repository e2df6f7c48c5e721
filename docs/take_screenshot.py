"""Take the manual's picture of the calculator: `python -m docs.take_screenshot`."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat_exact import calculator
from baccarat_exact.game.cards import DECK
from benchmarks.chromium import chromium

BETS = "banker,player,tie,dragon-7,panda-8,lucky-6,player-pair,banker-pair,perfect-pair"

dealt = ",".join(map(str, random.Random(21).sample(DECK * 8, 290)))
with TemporaryDirectory() as folder, chromium() as browser:
    file = Path(folder, "calculator.html")
    file.write_text(calculator(BETS.split(",")), encoding="utf-8")
    page = browser.new_page(viewport={"width": 1040, "height": 790})
    page.goto(f"{file.as_uri()}#chart=banker,dragon-7,panda-8&dealt={dealt}")
    page.wait_for_selector("#chart[aria-busy=false]")
    page.screenshot(path=Path(__file__).with_name("calculator.png"))
