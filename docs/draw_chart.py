"""Draw the README's chart, as the report does."""

from pathlib import Path

from baccarat_exact import count
from baccarat_exact.pages.report.charts import count_chart

count_chart(count("dragon-7")).save(Path(__file__).with_name("dragon-7-by-count.svg"))
