"""Every public function explains itself with an example that runs."""

import ast
import doctest
import inspect

import pytest

import baccarat_exact
from support.samples import ROOT

PUBLIC = {name: getattr(baccarat_exact, name) for name in baccarat_exact.__all__}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_examples_of_a_public_name_run(run, name):
    tests = doctest.DocTestFinder().find(PUBLIC[name], name, extraglobs=PUBLIC)
    results = [doctest.DocTestRunner().run(test) for test in tests]
    assert sum(each.failed for each in results) == 0
    assert any(each.attempted for each in results) or not inspect.isfunction(PUBLIC[name])


def test_every_docstring_begins_with_a_whole_sentence():
    unfinished = []
    for path in (ROOT / "baccarat_exact").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            text = getattr(node.value, "value", None) if isinstance(node, ast.Expr) else None
            if isinstance(text, str) and not text.split("\n\n")[0].rstrip('") \n').endswith("."):
                unfinished.append((path.name, text[:40]))
    assert unfinished == []
