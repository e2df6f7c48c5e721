"""Every example in the README, the docs and the help."""

import doctest
import re
from pathlib import Path

import pytest
from conftest import ROOT

from baccarat_exact import Rules, parse_rules
from baccarat_exact.cli.commands import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


TRANSCRIPTS = [
    pytest.param(command, output, id=command[:60])
    for page in PAGES
    for block in blocks(page, "console")
    for command, output in re.findall(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", block, re.M)
]


@pytest.mark.parametrize(("command", "expected"), TRANSCRIPTS)
def test_commands_print_what_the_docs_show(run, command, expected):
    program, line = command.split(" ", 1)
    found = Path(line).read_text(encoding="utf-8") if program == "cat" else run(line)
    assert doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS), found


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(run, page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_rules_file_in_the_docs_is_punto_banco_with_a_printed_card():
    (text,) = (block for page in PAGES for block in blocks(page, "toml"))
    assert parse_rules(text) == parse_rules("player.first_card = 7") != Rules()


def test_shell_examples_are_make_targets_or_completion(run):
    for line in (
        line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()
    ):
        if line.startswith("make"):  # .ci/run runs these.
            assert " ".join(line.split()[:2]) in (ROOT / ".ci/run").read_text()
        else:
            assert "complete " in run("", env=dict(re.findall(r"(_\w+)=(\w+)", line)))


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_run(run, command):
    examples = re.findall(r"^    baccarat-exact (.*)", run(f"{command} --help"), re.M)
    assert examples
    for example in examples:
        assert run(example) or Path(example.split()[-1]).stat().st_size


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
