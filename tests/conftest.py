import csv
import gc
import io
import os
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from baccarat_exact.cli.main import cli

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

ROOT = Path(__file__).parent.parent
SLOW = ("test_strategy", "test_tables", "test_calculator_browser", "test_compiled", "test_docs")


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: item.path.stem not in SLOW)


def figures(name):
    with open(ROOT / "tests" / "figures" / f"{name}.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class Terminal:
    """Runs commands in a folder of their own, which holds a copy of the examples."""

    def result(self, line, **settings):
        return CliRunner().invoke(
            cli, shlex.split(line), catch_exceptions=False, prog_name="baccarat-exact", **settings
        )

    def __call__(self, line, **settings):
        result = self.result(line, **settings)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def rows(self, line, **settings):
        return list(csv.DictReader(io.StringIO(self(f"{line} --format csv", **settings))))

    def refusal(self, line, **settings):
        result = self.result(line, **settings)
        assert result.exit_code == 2, result.output
        *notes, error = result.stderr.splitlines()
        assert all(note.startswith("Note: ") for note in notes)
        assert error.startswith("Error: ")
        return error


@pytest.fixture
def run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return Terminal()
