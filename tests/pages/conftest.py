import shlex

import pytest

from support.calculator_visitor import Visitor, browsing
from support.terminal import Terminal


@pytest.fixture(scope="module")
def browser():
    with browsing() as found:
        yield found


@pytest.fixture(scope="module")
def someone(browser):
    return Visitor(browser)


@pytest.fixture
def visitor(someone):
    someone.faults.clear()
    yield someone
    assert not someone.faults


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    """Return a function that makes a calculator with some options, once for all tests."""
    pages = {}

    def make(options):
        if options not in pages:
            pages[options] = tmp_path_factory.mktemp("calculator") / "page.html"
            Terminal()(f"calculator {options} -o {shlex.quote(str(pages[options]))}")
        return pages[options]

    return make
