from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def lesson(number):
    (path,) = (path for path in LESSONS if path.name.startswith(f"{number:02}"))
    return nbformat.read(path, as_version=4)
