import gc
import os
import shutil
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from support.samples import ROOT
from support.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Both as the command does.
gc.set_threshold(100_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SLOW = (
    "test_games",
    "test_tables",
    "test_browser",
    "test_calculator_agreement",
    "test_compiled",
    "test_docs",
)


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: item.path.stem not in SLOW)


@pytest.fixture
def run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return Terminal()


@pytest.fixture(autouse=True, scope="session")
def banque_counts_each_shoe_once():
    """Dozens of tests solve it on the same few shoes, and counting is most of the work."""
    from baccarat_exact.strategy.deals import count_deals  # NumPy must find its setting first.

    counted = {}

    def once(shoe, hands, habits, banker_knows_cards, progress):
        key = shoe, hands, str(habits), banker_knows_cards
        if key not in counted:
            counted[key] = count_deals(shoe, hands, habits, banker_knows_cards, progress)
        return counted[key]

    with patch("baccarat_exact.strategy.banque.count_deals", once):
        yield
