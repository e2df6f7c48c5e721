"""Draw the charts of the README and the manual."""

from pathlib import Path

from baccarat_exact import chart, compare, count, explain

DOCS = Path(__file__).parent

chart(compare(["banker", "player"], vary="5=32..0")).save(DOCS / "fives.svg")
chart(count("dragon-7")).save(DOCS / "dragon-7-by-count.svg")
chart(explain()).save(DOCS / "why-banker-wins.svg")
