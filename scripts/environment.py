"""Sets up .venv for `start` and `test`. Standard library only: nothing is installed yet."""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_STAMP = VENV / "cribwidget-installed.txt"
_OLDEST = (3, 11)


def prepare(*, dev: bool = False) -> None:
    """Install the checkout in .venv, unless that was done since pyproject.toml last changed."""
    # With the path, because an editable install does not survive a move of the checkout.
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted, full = f"{state} {'dev' if dev else 'play'}", f"{state} dev"
    usable = works(PYTHON, "-c", "")
    if usable and _STAMP.is_file() and _STAMP.read_text(encoding="utf-8") in (wanted, full):
        return
    say("Setting up .venv. The first time, this takes a minute or two.")
    uv = shutil.which("uv")
    uv = uv if uv and works(uv, "--version") else None
    if not usable:
        _create(uv)
    project = ".[dev]" if dev else "."
    if uv:
        _step("Installing", uv, "pip", "install", "--python", PYTHON, "--editable", project)
    else:
        if not works(PYTHON, "-m", "pip", "--version"):
            _step("Installing pip", PYTHON, "-m", "ensurepip")
        _step("Installing", PYTHON, "-m", "pip", "install", "--editable", project)
    _STAMP.write_text(wanted, encoding="utf-8")


def _create(uv: str | None) -> None:
    if sys.version_info < _OLDEST:
        sys.exit(f"cribwidget needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if (VENV / "pyvenv.cfg").is_file():  # its Python has gone
        shutil.rmtree(VENV)
    if uv:
        _step("Creating .venv", uv, "venv", "--python", sys.executable, VENV)
    else:
        _step("Creating .venv", sys.executable, "-m", "venv", VENV)


def _step(what: str, *command: str | Path) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"{what} failed: the reason is above. Mend that and run this again.")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(*arguments: str) -> NoReturn:
    """Give this process over to .venv's Python, as if the environment had been activated."""
    os.environ["VIRTUAL_ENV"] = str(VENV)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C is for the child, which shares this console.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
