import shutil
from pathlib import Path

import pytest

from cribwidget.storage import home, progress


def answer(topic, marks):
    for mark in marks:
        assert progress.note(topic, mark == "+") is None


@pytest.mark.parametrize(
    ("marks", "standing"),
    [
        ("++++", "begun"),
        ("++++-", "sound"),
        ("+++--", "weak"),
        ("-" * 12 + "+" * 8, "sound"),
        ("+" * 20 + "---", "weak"),
    ],
)
def test_a_topic_is_judged_on_its_latest_ten_answers(marks, standing):
    answer("runs", marks)
    topic = progress.load().topics["runs"]
    assert topic.standing == standing
    assert (topic.right, topic.wrong) == (marks.count("+"), marks.count("-"))


def test_weak_topics_come_weakest_first():
    for topic, marks in {"fifteens": "+-", "pairs": "++", "runs": "--+"}.items():
        answer(topic, marks)
    assert progress.load().weak() == ["runs", "fifteens"]


def test_the_frozen_sample_adds_to_this_kernels_answers_and_a_damaged_file_is_named():
    answer("runs", "+")
    folder = home.folder() / "progress"
    shutil.copy(Path(__file__).parents[1] / "samples" / "progress-v1.json", folder)
    (folder / "torn.json").write_bytes(b'{"format"')
    found = progress.load()
    assert [right for _, right in found.topics["runs"].recent] == [False, True, False, True]
    assert found.topics["fifteens"].right == 2
    assert ["torn.json" in each for each in found.problems] == [True]


def test_a_folder_that_cannot_be_made_gives_a_warning(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CRIBWIDGET_HOME", str(tmp_path / "file"))
    assert "could not be saved" in progress.note("runs", True)
    assert progress.load().topics == {}
