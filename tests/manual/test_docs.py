"""The manual's code runs, and what it lists is what the product has."""

import re

import pytest
from support import ROOT

from guesslab._corpus.layout import WORD_NAMES
from guesslab._pipeline.config import Config, make_plan


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.default_run
def test_the_python_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for example in re.findall(r"```python\n(.*?)```", page("python.md") + page("../README.md"), re.DOTALL):
        exec(example, {})
    assert "1939" in capsys.readouterr().out


def test_the_rule_graph_is_the_real_one():
    drawn = set()
    for line in re.findall(r"^  (\w.* --> .*)$", page("workflow.md"), re.MULTILINE):
        groups = [group.split(" & ") for group in line.split(" --> ")]
        drawn |= {(a, b) for index, group in enumerate(groups[1:]) for a in groups[index] for b in group}
    tasks = make_plan(Config()).tasks.values()
    assert drawn == {(s.split("/")[0], t.recipe.step) for t in tasks for s in [*t.recipe.inputs.values(), *t.after]}


def test_header_names_are_documented_and_links_lead_somewhere():
    assert set(re.findall(r"\w+", page("cleaning.md"))) >= WORD_NAMES
    for file in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', file.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = file.parent / name if name else file
            assert target.exists(), f"{file.name} links to {name}"
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
            assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings], (file, anchor)
