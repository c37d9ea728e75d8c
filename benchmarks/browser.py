"""How quickly the table answers a click, beside a bare anywidget counter in the same page.

Plays ten games against Hard, with saving on. Run it as `python -m benchmarks.browser`.
"""

import tempfile
from pathlib import Path
from statistics import median, quantiles

from tests.browser.lab import Lab, chromium

GAMES = 10
CELLS = (
    "import cribwidget as cw\ncw.play('hard', seed=1)",
    '''
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
      const button = Object.assign(document.createElement("button"), { id: "counter" });
      button.onclick = () => model.send({});
      model.on("change:count", () => { button.textContent = model.get("count"); });
      el.append(button);
    } }"""
    count = traitlets.Int().tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "count", counter.count + 1))
counter
''',
)


def main() -> None:
    play_a_game = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        lab.open(page, lab.write(*CELLS)).run_all()
        page.wait_for_selector("#counter", state="attached")
        page.wait_for_selector(".cw-table")
        page.add_script_tag(content=play_a_game, type="module")
        page.wait_for_function("globalThis.playGame !== undefined")
        devtools = page.context.new_cdp_session(page)
        clicks = []
        print("game  clicks  median bytes  most bytes  table's nodes  page's nodes  listeners")
        for game in range(1, GAMES + 1):
            played = page.evaluate("playGame()")
            clicks += played
            devtools.send("HeapProfiler.collectGarbage")
            counted = devtools.send("Memory.getDOMCounters")
            sizes = [click["bytes"] for click in played]
            print(
                f"{game:4}  {len(played):6}  {median(sizes):12,.0f}  {max(sizes):10,}  "
                f"{page.locator('.cw-table *').count():13,}  {counted['nodes']:12,}  "
                f"{counted['jsEventListeners']:9,}"
            )

    bare = median(click["counter"] for click in clicks)
    print(f"\nFrom click to the kernel's answer. Bare counter: median {bare:.1f} ms")
    moves = [click for click in clicks if click["move"]]
    for name, some in (("Every click", clicks), ("Discards and plays", moves)):
        times = [click["table"] for click in some]
        print(
            f"{name} ({len(some)}): median {median(times):.1f} ms, {median(times) / bare:.2f}× "
            f"the counter; 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"
        )
    shown = sum(click["shownAtOnce"] for click in clicks)
    print(
        f"Drawn before the click's handler returned: {shown} of {len(clicks)}; "
        f"the handler's median is {median(click['handler'] for click in clicks):.1f} ms"
    )


if __name__ == "__main__":
    main()
