"""Runs notebooks from top to bottom, and saves the outputs that nbval will compare with.

python scripts/refresh_notebooks.py                    the whole course
python scripts/refresh_notebooks.py 03 my-lesson.ipynb a lesson by number, or any notebook
"""

import hashlib
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import click
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

COURSE = Path(__file__).resolve().parents[1] / "notebooks"
# A saved reference to a widget shows "model not found" under any later kernel.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refreshed(path: Path) -> str:
    """The notebook with fresh outputs, and nothing in it that tells of this run or machine."""
    book: Any = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    book.metadata, book.nbformat_minor = nbformat.from_dict(METADATA), 5  # type: ignore[no-untyped-call]
    with tempfile.TemporaryDirectory() as home:
        client = NotebookClient(
            book,
            timeout=300,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--log-level=ERROR"],
            resources={"metadata": {"path": str(path.parent)}},
        )
        client.execute(env={**os.environ, "CRIBWIDGET_HOME": home})
    book.metadata = METADATA
    seen: Counter[str] = Counter()
    for cell in book.cells:
        # From the text, so that adding a cell leaves the other cells' ids alone.
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        cell.metadata = {key: cell.metadata[key] for key in {"jupyter", "tags"} & {*cell.metadata}}
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return f"{nbformat.writes(book)}\n"  # type: ignore[no-untyped-call]


def named(name: str) -> list[Path]:
    found = [Path(name)] if Path(name).is_file() else sorted(COURSE.glob(f"{name}*.ipynb"))
    if not found:
        raise click.ClickException(f"There is no notebook or lesson {name!r}.")
    return found


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
def main(names: tuple[str, ...]) -> None:
    # Jupyter's own kernel starts "python", which must be the one that has cribwidget.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for path in [path for name in names or ("",) for path in named(name)]:
        try:
            text = refreshed(path)
        except CellExecutionError as error:
            raise click.ClickException(f"{path.name} is left as it was.\n{error}") from None
        changed = text != path.read_text(encoding="utf-8")
        if changed:
            path.write_text(text, encoding="utf-8", newline="\n")
        click.echo(f"{path.name}: {'refreshed' if changed else 'unchanged'}")


if __name__ == "__main__":
    main()
