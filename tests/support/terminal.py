"""The command line, as a user meets it."""

import csv
import io
import shlex
import sys

from click.testing import CliRunner

from baccarat_exact.cli.main import cli
from baccarat_exact.output.files import files_read

COMMAND = [sys.executable, "-m", "baccarat_exact"]


class Terminal:
    """Runs commands in a folder of their own, which holds a copy of the examples."""

    def result(self, line, **settings):
        files_read.clear()  # A real command has a process of its own.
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
