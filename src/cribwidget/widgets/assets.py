"""Serves `js/` to anywidget, which takes one module, without a build."""

import json
import posixpath
import re
from functools import cache

from cribwidget import bundled

_IMPORT = re.compile(r'^(?:import|export|\})[^"\n]*"(\.{1,2}/[^"]+\.js)";$', re.MULTILINE)

# The page turns each module into a blob, leaves first, and points imports at those blobs.
_LINKER = """
const urls = {};
for (const [path, source] of %s) {
  const linked = source.replace(/"cribwidget:([^"]+)"/g, (_, name) => `"${urls[name]}"`);
  urls[path] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
}
const [host, entry] = await Promise.all(%s.map((path) => import(urls[path])));
for (const url of Object.values(urls)) URL.revokeObjectURL(url);
export default host.widget(entry.mount);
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
