import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the developer's own matches and settings."""
    folder = tmp_path / "cribwidget home"
    monkeypatch.setenv("CRIBWIDGET_HOME", str(folder))
    return folder
