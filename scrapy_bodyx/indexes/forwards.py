"""Pages that only send the browser on, by a script or a meta refresh."""

import re
from collections.abc import Iterator

from scrapy_bodyx.indexes.link_targets import LinkTargets
from scrapy_bodyx.indexes.scripts import (
    evaluate,
    navigations,
    run_at_once,
    variables,
    without_comments,
)
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.tags import UNSHOWN_TAGS

MAX_FORWARD_CHARS = 200  # of "Redirecting…"
MAX_FORWARD_SECONDS = 30  # a page that waits longer is there to be read
_REFRESH = re.compile(r"""\s*(\d{1,6})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.I)


def forward_target(document: Document) -> str | None:
    """Where a page with next to no text sends the browser, which may be another site."""
    if not _is_bare(document):
        return None
    targets = LinkTargets(document)
    urls = map(document.resolve, [*_refreshes(document), *_script_targets(targets)])
    return next((url for url in urls if url and not targets.is_own(url)), None)


def _is_bare(document: Document) -> bool:
    chars = 0
    for element in document.root.iter():
        is_shown = isinstance(element.tag, str) and element.tag not in UNSHOWN_TAGS
        chars += len((element.text or "").strip()) * is_shown + len((element.tail or "").strip())
        if chars > MAX_FORWARD_CHARS:
            return False
    return True


def _refreshes(document: Document) -> Iterator[str]:
    for meta in document.root.iter("meta"):
        is_refresh = meta.get("http-equiv", "").lower() == "refresh"
        match = _REFRESH.match(meta.get("content", ""))
        if is_refresh and match and int(match[1]) <= MAX_FORWARD_SECONDS:
            yield match[2]


def _script_targets(targets: LinkTargets) -> Iterator[str | None]:
    """The last comes first, since a branch for phones comes before the ordinary page."""
    onload = [body.get("onload", "") for body in targets.document.root.iter("body")]
    for code in map(without_comments, [*targets.scripts.sources, *onload]):
        known, running = variables(code, {}), run_at_once(code, " ".join(onload))
        yield from (evaluate(expression, known) for expression in reversed(navigations(running)))
