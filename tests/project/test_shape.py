"""What keeps the package easy to find one's way in, beyond what ruff and import-linter see."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from support.samples import ROOT


def modules(folder):
    for path in (ROOT / folder).rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        name, package = ".".join(parts).removesuffix(".__init__"), ".".join(parts[:-1])
        yield name, package, ast.parse(path.read_text(encoding="utf-8"))


def imported(package, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{each.name}" for each in node.names))


def test_no_cycle_runs_through_a_package_or_a_lazy_import():
    graph = {name: set(imported(*rest)) - {name} for name, *rest in modules("baccarat_exact")}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("baccarat_exact.engine.recursion") < order.index("baccarat_exact.cli.odds")


def test_no_two_classes_share_a_name():
    nodes = (node for *_, tree in modules("baccarat_exact") for node in ast.walk(tree))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_test_imports_another():
    names = [name for _, *rest in modules("tests") for name in imported(*rest)]
    assert [name for name in names if "test_" in name or "conftest" in name] == []
