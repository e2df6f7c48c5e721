"""The command as a process: pipes, signals and workers."""

import errno
import os
import signal
import subprocess
import sys
import time

import pytest

from baccarat_exact.cli import output_options
from baccarat_exact.counting.workers import executor_for
from support.terminal import COMMAND

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

INTERRUPTED_WORKBOOK = """
import signal, sys
from openpyxl.worksheet._writer import WorksheetWriter
from baccarat_exact.__main__ import main

def interrupted(*_):
    try:
        signal.raise_signal(signal.SIGINT)
    except:  # as in openpyxl's descriptors
        raise TypeError

signal.signal(signal.SIGINT, signal.default_int_handler)
WorksheetWriter.write_row = interrupted
sys.argv[1:] = ["odds", "-o", sys.argv[1]]
main()
"""


@pytest.mark.parametrize("format", ["table", "xlsx"])
def test_a_closed_pipe_is_quiet(format):
    reader, writer = os.pipe()
    os.close(reader)
    line = [*COMMAND, "odds", "--format", format]
    done = subprocess.run(line, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_ctrl_c_in_a_workbook_is_quiet(tmp_path):
    line = [sys.executable, "-c", INTERRUPTED_WORKBOOK, tmp_path / "out.xlsx"]
    done = subprocess.run(line, capture_output=True)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (130, b"", [])


@needs_signals
@pytest.mark.parametrize(("name", "send"), [("SIGINT", "killpg"), ("SIGTERM", "kill")])
def test_a_signal_stops_the_workers_and_leaves_no_file(tmp_path, name, send):
    number = getattr(signal, name)
    job = ["perfect-play", "tie", "--cards-left", "26", "--jobs", "2", "-o", tmp_path / "out.csv"]
    with subprocess.Popen(
        [*COMMAND, *job],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        assert b"Weighing" in process.stderr.readline()
        time.sleep(0.7)
        getattr(os, send)(process.pid, number)
        # The workers hold this pipe too, so it ends only when they have gone.
        assert process.stderr.read().strip() == b"Stopped."
    assert (process.returncode, list(tmp_path.iterdir())) == (128 + number, [])


@needs_signals
def test_a_hangup_leaves_no_file(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "batch", "-", "-o", tmp_path / "out.csv"],
        stdin=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        while not any(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.05)
        process.send_signal(signal.SIGHUP)
        assert (process.wait(), list(tmp_path.iterdir())) == (129, [])


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    from concurrent.futures import ProcessPoolExecutor

    asked = []
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda _, jobs, **__: asked.append(jobs))
    monkeypatch.setattr(ProcessPoolExecutor, "shutdown", lambda _, **__: None)
    monkeypatch.setattr(sys, "platform", "win32")
    with executor_for(100, None):
        assert asked == [61]


def test_a_closed_pipe_is_quiet_on_windows(run, monkeypatch):
    def closed(*_):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(output_options, "write", closed)
    monkeypatch.setattr(os, "dup2", lambda *_: None)
    result = run.result("odds")
    assert (result.exit_code, result.stderr) == (1, "")
