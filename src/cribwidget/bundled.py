"""Finds the folders that ship beside the code."""

from pathlib import Path
from typing import Literal


def folder(name: Literal["js", "notebooks"]) -> Path:
    """Inside the package once it is installed, and at the top of a checkout until then."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parents[1] / name
