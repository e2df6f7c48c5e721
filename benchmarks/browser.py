"""The calculator with every bet, in Chromium. Its targets are what a visitor waits, not ratios."""

import random
from statistics import median

from chromium import chromium, missing
from measure import command, heading, show

from baccarat_exact.game.cards import DECK

# Each time runs until the frame that shows the new figures has been drawn.
_DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_READY = f"""
addEventListener("DOMContentLoaded", () => {{
    window.ready = {_DRAWN}.then(() => performance.now());
}});
addEventListener("click", (event) => {{
    window.updated = {_DRAWN}.then(() => performance.now() - event.timeStamp);
}});
"""


def browser(folder):
    if reason := missing():
        heading(f"The calculator's targets are skipped, as {reason}.")
        return
    heading("The calculator with every bet, on a phone's screen")
    file = folder / "calculator.html"
    command("calculator", "--bet", "all", "-o", file)
    show("size in MB", file.stat().st_size / 1e6, at_most=2)
    # Cards without their suits or ranks are averaged over, which makes the longest numbers.
    cards = [card.rank for card in random.Random(1).sample(DECK * 8, 300)]
    with chromium() as program:
        for name, dealt in {"a new shoe": [], "300 cards in": [*cards[1:], "0"]}.items():
            address = f"{file.as_uri()}#dealt={','.join(dealt)}"
            ready, taps = zip(*(_visit(program, address) for _ in range(3)), strict=True)
            show(f"ms until ready, {name}", median(ready), at_most=1_000)
            show(f"ms for the slowest of 13 taps, {name}", median(taps), at_most=100)


def _visit(program, address):
    with program.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.add_init_script(_READY)
        page.goto(address)
        ready, taps = page.evaluate("ready"), []
        for key in page.locator("#ranks button").all()[:13]:
            box = key.bounding_box()
            # A quick hand's pace, which also keeps Playwright's own work out of the time.
            page.wait_for_timeout(200)
            page.mouse.click(box["x"] + 10, box["y"] + 10)
            taps.append(page.evaluate("updated"))
        assert not page.inner_text("#message")
    return ready, max(taps)
