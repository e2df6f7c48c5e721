"""This times the calculator with every bet in Chromium. Its targets are times, and not ratios."""

import random
from statistics import median

from chromium import chromium, missing
from measure import command, heading, show

from baccarat_exact.game.cards import DECK

# Each time runs until the frame that shows the new figures has been drawn. The bets on the screen
# come first, and the verdict comes after all the others.
_TIMERS = """
const isOnScreen = (element) => element.getBoundingClientRect().top < innerHeight;
const drawn = async (selector) => {
    let isBusy = true;
    while (isBusy) {
        await new Promise(requestAnimationFrame);
        isBusy = [...document.querySelectorAll(`${selector}[aria-busy]`)].some(isOnScreen);
    }
    await new Promise((done) => setTimeout(done));
    return performance.now();
};
addEventListener("DOMContentLoaded", () => {
    window.ready = drawn("tbody");
});
addEventListener("click", ({ timeStamp }) => {
    const times = ["tbody", "#verdict"].map(async (part) => (await drawn(part)) - timeStamp);
    window.updated = Promise.all(times);
});
"""


def browser(folder):
    if reason := missing():
        heading(f"The calculator's targets are skipped, as {reason}.")
        return
    file = folder / "calculator.html"
    command("calculator", "--bet", "all", "-o", file)
    show("The page's size, with every bet", file.stat().st_size / 1e6, "MB", at_most=2)
    # Cards without their suits or ranks are averaged over, which makes the longest numbers.
    cards = [card.rank for card in random.Random(1).sample(DECK * 8, 300)]
    with chromium() as program:
        for name, dealt in {"a new shoe": [], "300 cards in": [*cards[1:], "0"]}.items():
            address = f"{file.as_uri()}#dealt={','.join(dealt)}"
            visits = [_visit(program, address) for _ in range(3)]
            ready, on_screen, verdict = map(median, zip(*visits, strict=True))
            show(f"Until the page is ready, {name}", ready, "ms", at_most=1_000)
            show(f"From a tap to the bets on the screen, {name}", on_screen, "ms", at_most=100)
            show(f"From a tap to every bet and the verdict, {name}", verdict, "ms", at_most=100)


def _visit(program, address):
    """Return the time until the page is ready, and both times of the slowest of 13 taps."""
    with program.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.add_init_script(_TIMERS)
        page.goto(address)
        ready, taps = page.evaluate("ready"), []
        for key in page.locator("#ranks button").all()[:13]:
            box = key.bounding_box()
            # This is a quick hand's pace, which also keeps Playwright's own work out of the time.
            page.wait_for_timeout(200)
            page.mouse.click(box["x"] + 10, box["y"] + 10)
            taps.append(page.evaluate("updated"))
        assert not page.inner_text("#message")
    return ready, *map(max, zip(*taps, strict=True))
