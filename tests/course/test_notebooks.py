"""The committed lessons are fit to validate, and validating them can fail."""

import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest

from tests.course.lessons import LESSONS, ROOT, lesson

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def code_cells(book):
    return [cell for cell in book.cells if cell.cell_type == "code"]


def test_the_map_lists_the_twelve_lessons():
    assert [path.name[:2] for path in LESSONS] == [f"{number:02}" for number in range(12)]
    start = "".join(cell.source for cell in lesson(0).cells)
    assert all(f"]({path.name})" in start for path in LESSONS[1:])


@each_lesson
def test_nothing_is_hidden_from_nbval_or_tied_to_a_machine(path):
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"nbval[-_]|PYTEST_VALIDATE|raises-exception", text, re.IGNORECASE)
    assert "vnd.jupyter.widget" not in text
    assert not re.search(r"/(home|Users|tmp|work|root|usr)/|[A-Z]:\\\\|\b0x[0-9a-f]{8}", text)
    cells = code_cells(nbformat.read(path, as_version=4))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


@each_lesson
def test_links_lead_somewhere_and_each_lesson_leads_on(path):
    book = nbformat.read(path, as_version=4)
    prose = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    links = set(re.findall(r"\]\(([^):#]+)\)", prose))
    assert all((path.parent / link).exists() for link in links)
    assert {later.name for later in LESSONS[LESSONS.index(path) + 1 :][:1]} <= links


def test_a_broken_rule_or_a_changed_picture_fails_a_lesson(tmp_path):
    package = tmp_path / "cribwidget"
    shutil.copytree(ROOT / "src" / "cribwidget", package, ignore=shutil.ignore_patterns("*.npz"))
    shutil.copytree(ROOT / "js", package / "js")
    scoring = package / "engine" / "scoring.py"
    rule, source = "if count in (15, MAX_COUNT):", scoring.read_text(encoding="utf-8")
    assert rule in source
    scoring.write_text(source.replace(rule, "if count == MAX_COUNT:"), encoding="utf-8")

    book = lesson(5)
    cells = code_cells(book)
    table, drill = (
        next(place for place, cell in enumerate(cells) if words in cell.source)
        for words in ('table.play("3♠")', "hands=[squeeze]")
    )
    picture = cells[drill].outputs[0].data
    picture["text/html"] = picture["text/html"].replace("4♣", "5♣")
    nbformat.write(book, tmp_path / "lesson.ipynb")

    subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--junitxml=found.xml"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
    )
    cases = list(ElementTree.parse(tmp_path / "found.xml").iter("testcase"))
    assert len(cases) == len(cells)
    failed = [place for place, case in enumerate(cases) if case.find("failure") is not None]
    assert failed == [table, drill]
