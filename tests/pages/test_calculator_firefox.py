"""This tries the calculator in Firefox, from a file and from a server, if it is installed."""

import random

import pytest

from support import calculator_sessions as sessions
from support.calculator_visitor import FEW, serving
from support.firefox import PROGRAM, firefox

ENTER, ESCAPE, BACKSPACE = "\ue007", "\ue00c", "\ue003"


@pytest.mark.skipif(not PROGRAM, reason="there is no firefox on PATH")
def test_a_shoe_is_dealt_corrected_resumed_and_copied(made, run, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as tab, serving(made(FEW)) as served:
        for address in (made(FEW).as_uri(), served):
            tab.goto(address)
            tab.type(f"5 k 9h{ENTER}")
            for control in (
                "#dealt input",
                "[aria-label=queen]",
                "[aria-label=clubs].key",
                "#done",
            ):
                tab.click(control)
            tab.goto("about:blank")
            tab.goto(address)
            tab.click("#resume")
            tab.click("#commission")
            tab.type(f"7{ESCAPE}{BACKSPACE}4")
            tab.click("#copy-command")
            assert tab.evaluate("location.hash").endswith("commission=4&pays=usual&dealt=QC,K,9H")
        for end in sessions.run(tab.evaluate, sessions.walks(random.Random(3), 3)):
            assert end["csv"] == run(f"{end['command'].split(' ', 1)[1]} --format csv")
