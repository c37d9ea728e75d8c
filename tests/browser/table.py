"""Plays at a table in a page, as a person would."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

USABLE = '[aria-disabled="false"]'


class TablePage:
    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".cw-table").nth(index)
        self.root.wait_for()
        self.primary = self.root.locator(".cw-primary")
        self.line = self.root.locator(".cw-line")
        self.usable_cards = self.root.locator(f".cw-hand button{USABLE}")

    @property
    def phase(self):
        return self.root.get_attribute("data-phase")

    @property
    def scores(self):
        return tuple(map(int, self.root.locator(".cw-player-score").all_inner_texts()))

    def card(self, code):
        return self.root.locator(f'.cw-hand button[data-card="{code}"]')

    def cards(self, within=".cw-hand"):
        return self.root.locator(f"{within} [data-card]").evaluate_all(
            "(cards) => cards.map((card) => card.dataset.card)"
        )

    def settle(self):
        """Hurry every animation until the table waits for its player."""
        try:
            self._hurry()
        except Exception as error:
            error.add_note(f"The table reads: {self.root.inner_text()}")
            raise

    def _hurry(self):
        self.page.wait_for_function(
            """(root) => {
              if (root.dataset.busy === "true") root.querySelector(".cw-board").click();
              return root.dataset.busy === "false";
            }""",
            arg=self.root.element_handle(),
        )

    def press(self):
        expect(self.primary).to_have_attribute("aria-disabled", "false")
        self.primary.click()

    def step(self):
        """Make the next move, with the first cards that can be chosen."""
        self.settle()
        if not self.usable_cards.count():
            self.press()
        elif self.phase == "discard":
            for index in (0, 1):
                self.usable_cards.nth(index).click()
            self.press()
        else:
            self.usable_cards.first.click()
        self.settle()

    def play_until(self, phase):
        for _ in range(400):
            self.settle()
            if self.phase == phase:
                return
            self.step()
        raise AssertionError(f"The table never reached {phase!r}")


def axe_violations(page, selector=".cw-root"):
    """What axe-core finds wrong inside our widgets."""
    found = Axe().run(page, context=selector).response["violations"]
    return [(each["id"], [node["html"][:160] for node in each["nodes"]]) for each in found]
