"""How the table moves, and what each setting does to the page."""

from playwright.sync_api import expect

from tests.browser.table import TablePage

# You hold 29 as pone.
TABLE = """
deal = cw.Deal(pone="5H 5C 5S JD 2C 4C", dealer="KH KD 9S 8S 6H 3H", starter="5D")
table = cw.play("easy", game=cw.Game(seed=1, dealer=1, deals=[deal]))
table
"""
TO_THE_SHOW = """
table.discard("2C 4C")
while table.view.phase == "play":
    table.play(table.view.legal[0])
if table.phase == "play":
    table.advance()
"""
SPY = """() => {
  window.spied = { animated: new Set(), lines: [], delays: [], notes: 0 };
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, options) {
    if (this.closest(".cw-root")) {
      for (const frame of frames) for (const key in frame) spied.animated.add(key);
      spied.delays.push(options.duration);
    }
    return animate.call(this, frames, options);
  };
  const { start } = AudioScheduledSourceNode.prototype;
  for (const kind of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    kind.prototype.start = function (at) { spied.notes++; start.call(this, at); };
  }
  const line = document.querySelector(".cw-line");
  new MutationObserver(() => spied.lines.push(line.textContent)).observe(line, { childList: true });
}"""


def opened(notebook, **options):
    book = notebook(TABLE, **options)
    table = TablePage(book.page)
    book.page.evaluate(SPY)
    return book, table


def discard(table):
    table.card("2C").click()
    table.card("4C").click()
    table.press()


def test_a_tap_hurries_but_never_moves_or_skips_a_count(notebook):
    book, table = opened(notebook)
    book.python("cw.settings(pace='relaxed')")
    discard(table)
    expect(table.line).to_contain_text("You put")
    table.card("5H").click(force=True)
    assert table.root.get_attribute("data-busy") == "false"
    assert (
        table.root.evaluate(
            "(root) => root.querySelector('.cw-starter > *').getAnimations().length"
        )
        == 0
    )
    assert book.python("print(len(table.view.hand))") == "4"

    book.python(TO_THE_SHOW.replace('table.discard("2C 4C")', ""))
    expect(table.root.locator('.cw-combo[data-current="true"]')).to_be_visible()
    assert table.root.locator('.cw-felt [data-lit="true"]').count() in (2, 3)
    table.primary.click(force=True)
    assert table.root.locator(".cw-combo:visible").count() == 15
    assert table.root.locator(".cw-panel-total").inner_text() == "29"
    assert book.python("print(table.state['scene']['panel']['title'])") == "Your hand"
    table.root.locator('.cw-combo[data-kind="nobs"]').hover()
    expect(table.root.locator('.cw-felt [data-lit="true"]')).to_have_attribute("data-card", "JD")
    assert book.page.evaluate("[...spied.animated].sort()") == ["opacity", "transform"]


def test_with_reduced_motion_nothing_moves_and_every_step_is_shown(notebook):
    book, table = opened(notebook, reduced_motion="reduce")
    discard(table)
    expect(table.line).to_contain_text("Choose a card")
    table.card("5H").click()
    expect(table.root.locator(".cw-middle > *")).to_have_count(2)
    expect(table.root).to_have_attribute("data-busy", "false")
    lines = " | ".join(book.page.evaluate("spied.lines"))
    for step in ("You put 2♣ 4♣", "the starter is 5♦", "You lead 5♥", "Easy plays"):
        assert step in lines
    assert book.page.evaluate("spied.animated.size") == 0


def test_a_hidden_tab_catches_up(notebook):
    book, table = opened(notebook)
    book.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    book.python(TO_THE_SHOW)
    expect(table.root).to_have_attribute("data-phase", "show")
    assert table.root.get_attribute("data-busy") == "false"
    assert table.root.locator(".cw-panel-total").inner_text() == "29"


def test_a_click_shows_before_the_kernel_answers(notebook):
    book, table = opened(notebook)
    table.step()
    in_the_same_frame = table.usable_cards.first.evaluate(
        """(card) => {
          card.click();
          const laid = document.querySelector(".cw-middle > :last-child");
          return laid.dataset.card === card.dataset.card;
        }"""
    )
    assert in_the_same_frame
    assert book.errors == []


def test_the_deal_button_goes_down_before_the_kernel_answers(notebook):
    table = TablePage(notebook("cw.play(seed=1)").page)
    assert table.primary.evaluate("(deal) => { deal.click(); return deal.ariaDisabled; }") == "true"
    table.settle()
    assert table.usable_cards.count() == 6


def test_each_setting_applies_at_once(notebook):
    book, table = opened(notebook)

    def style(selector, name):
        return table.root.locator(selector).first.evaluate(f"(n) => getComputedStyle(n).{name}")

    def change(attribute, value, code):
        book.python(f"cw.settings({code})")
        expect(table.root).to_have_attribute(attribute, value)

    def suit_colours():
        return len({style(f'.cw-hand [data-suit="{suit}"]', "color") for suit in "CDHS"})

    assert suit_colours() == 2
    change("data-four-colour", "true", "four_colour=True")
    assert suit_colours() == 4

    assert style(".cw-play", "backgroundImage") != "none"
    change("data-flat", "true", "flat=True")
    assert style(".cw-play", "backgroundImage") == style(".cw-card > svg", "boxShadow") == "none"
    expect(table.root.locator(".cw-grain")).to_be_hidden()

    light = style(".cw-log", "backgroundColor")
    book.theme("Dark")
    dark = style(".cw-log", "backgroundColor")
    change("data-theme", "light", "theme='light'")
    chosen = style(".cw-log", "backgroundColor")
    book.theme("Light")
    assert chosen == light != dark
    change("data-theme", "dark", "theme='dark'")
    assert style(".cw-log", "backgroundColor") == dark

    table.step()
    normal = book.page.evaluate("spied.delays.splice(0)[0]")
    assert book.page.evaluate("spied.notes") == 0
    change("data-theme", "auto", "theme='auto', pace='fast', sound=True")
    table.step()
    assert book.page.evaluate("spied.delays[0]") < normal / 2
    assert book.page.evaluate("spied.notes") > 0
