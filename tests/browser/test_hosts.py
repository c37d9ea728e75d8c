"""A deal in hosts other than JupyterLab. They need the `hosts` extra, which CI leaves out."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, free_port, wait_for
from tests.browser.table import TablePage

CELL = "import cribwidget as cw\ncw.play('normal', seed=4)"
MARIMO = """
import marimo

app = marimo.App()

@app.cell
def _():
    import cribwidget as cw
    cw.play("normal", seed=4)
"""


@contextmanager
def serving(*command):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    with subprocess.Popen([sys.executable, "-m", *command, f"--port={port}"]) as process:
        try:
            wait_for(url, process)
            yield url
        finally:
            process.terminate()


def play_a_deal(page, picture):
    table = TablePage(page)
    table.play_until("show")
    expect(table.root.locator(".cw-panel-title")).to_contain_text("hand")
    assert table.root.bounding_box()["height"] > 500  # the styles arrived too
    page.screenshot(path=picture)
    table.play_until("discard")
    assert len(table.cards()) == 6
    assert sum(table.scores) > 0


def test_notebook_7(tmp_path, new_page):
    pytest.importorskip("notebook")
    with Lab(tmp_path, [sys.executable, "-m", "notebook"]) as server:
        page = new_page()
        page.goto(f"{server.url}/notebooks/{server.write(CELL)}?token={server.token}")
        page.wait_for_selector(
            '.jp-Notebook-ExecutionIndicator[data-status="idle"]', state="attached"
        )
        page.locator(".cm-content").first.click()
        page.keyboard.press("Control+Enter")
        play_a_deal(page, tmp_path / "notebook.png")


def test_voila(tmp_path, new_page):
    pytest.importorskip("voila")
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    nbformat.write(book, tmp_path / "game.ipynb")
    with serving("voila", tmp_path / "game.ipynb", "--no-browser", "--Voila.ip=127.0.0.1") as url:
        page = new_page()
        page.goto(url)
        play_a_deal(page, tmp_path / "voila.png")


def test_marimo(tmp_path, new_page, monkeypatch):
    pytest.importorskip("marimo")
    monkeypatch.setenv("MARIMO_SERVER_SKIP_UPDATE_CHECK", "1")
    (tmp_path / "game.py").write_text(MARIMO, encoding="utf-8")
    with serving("marimo", "run", tmp_path / "game.py", "--headless", "--no-token") as url:
        page = new_page()
        page.goto(url)
        play_a_deal(page, tmp_path / "marimo.png")


def test_a_lesson_exported_by_nbconvert_shows_its_cards(tmp_path, new_page):
    from nbconvert import HTMLExporter

    lesson = Path(__file__).parents[2] / "notebooks" / "03-the-whole-hand.ipynb"
    page = new_page()
    page.set_content(HTMLExporter().from_filename(lesson)[0])
    page.screenshot(path=tmp_path / "nbconvert.png", full_page=True)
    outputs = page.locator(".jp-OutputArea-output").all_inner_texts()
    assert all(text.strip() for text in outputs)
    assert sum("♥" in text for text in outputs) > 5
