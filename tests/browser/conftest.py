from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, chromium

expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def new_page(browser):
    """Opens a 1280×720 page; options are those of Playwright's `new_context`."""
    contexts = []

    def new_page(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        )
        contexts[-1].set_default_timeout(60_000)
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()


@pytest.fixture
def notebook(lab, new_page, home):
    """Runs cells in a new notebook, in which `cw` is imported and the data folder is `home`."""
    opened = []

    def notebook(*cells, **options):
        setup = f"import os, cribwidget as cw; os.environ['CRIBWIDGET_HOME'] = {str(home)!r}"
        opened.append(lab.open(new_page(**options), lab.write(setup, *cells)))
        opened[-1].run_all()
        return opened[-1]

    yield notebook
    lab.stop_kernels()
    assert [error for book in opened for error in book.errors] == []
