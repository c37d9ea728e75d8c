"""Retakes the README's picture in real JupyterLab. Run it as `python -m scripts.screenshot`."""

import tempfile
from pathlib import Path

from tests.browser.lab import Lab, chromium
from tests.browser.table import TablePage

PICTURE = Path(__file__).parents[1] / "docs" / "table.png"
CELL = """
import cribwidget as cw
deal = cw.Deal(dealer="5H 6C 7D JS QH TD", pone="KD 8S 9C 4H 2C QS", starter="5S")
table = cw.play("hard", game=cw.Game(seed=3, dealer=0, scores=(64, 71), deals=[deal]))
table.discard("TD QH")
table
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1360, "height": 900}, device_scale_factor=1.5)
        lab.open(page, lab.write(CELL)).run_all()
        table = TablePage(page)
        table.play_until("show")
        table.step()
        table.root.locator('.cw-combo[data-kind="run"]').first.hover()
        page.wait_for_timeout(1000)
        table.root.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
