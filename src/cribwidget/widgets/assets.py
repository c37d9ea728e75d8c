"""Serves `js/` to anywidget, which takes one module, without a build."""

import json
import posixpath
import re
from functools import cache

from cribwidget import bundled

_IMPORT = re.compile(r'^(?:import|export|\})[^"\n]*"(\.{1,2}/[^"]+\.js)";$', re.MULTILINE)

# The page turns each module into a blob, leaves first, and points imports at those blobs. Widgets
# share blobs, so a lesson loads each module once. That waits for `render`, because anywidget
# stops passing messages to a widget whose own module took over two seconds to load.
_LINKER = """
const modules = %s;
export default {
  async render(view) {
    const blobs = (globalThis[Symbol.for("cribwidget")] ??= new Map());
    const urls = {};
    for (const [path, source] of modules) {
      const text = source.replace(/"cribwidget:([^"]+)"/g, (_, name) => `"${urls[name]}"`);
      if (!blobs.has(text)) {
        blobs.set(text, URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
      }
      urls[path] = blobs.get(text);
    }
    const [host, entry] = await Promise.all(%s.map((path) => import(urls[path])));
    return host.render(entry.mount, view);
  },
};
"""


@cache
def module(entry: str) -> str:
    """One module that shows `mount`, from the file `entry` under `js/`, as a widget."""
    sources: dict[str, str] = {}

    def add(path: str) -> None:
        def link(found: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[1]))
            add(target)
            return found[0].replace(found[1], f"cribwidget:{target}")

        if path not in sources:
            text = (bundled.folder("js") / path).read_text(encoding="utf-8")
            sources[path] = _IMPORT.sub(link, text)

    roots = ["hosts/anywidget.js", entry]
    for root in roots:
        add(root)
    return _LINKER % (json.dumps(list(sources.items())), json.dumps(roots))
