"""A site's recent crawls as stacked bars, in a few SVG paths."""

from collections import defaultdict

from scrapy_bodyx.storage.health import Health

BARS, STEP, WIDTH, HEIGHT = 14, 7, 5, 24
STUB = 2  # the least height that shows


def chart_paths(crawls: list[Health]) -> dict[str, str]:
    """Each kind's path. The last crawl is at the right."""
    recent = crawls[-BARS:]
    tallest = max([1, *(crawl.items for crawl in recent)])
    paths: dict[str, str] = defaultdict(str)
    for slot, crawl in enumerate(recent, start=BARS - len(recent)):
        base = HEIGHT
        for kind, count in _stack(crawl).items():
            height = min(base, max(STUB, round((HEIGHT - STUB) * count / tallest)))
            paths[kind] += f"M{slot * STEP} {base}v-{height}h{WIDTH}v{height}z"
            base -= height
    return dict(paths)


def _stack(crawl: Health) -> dict[str, int]:
    """A crawl with no items is a stub, which is red if it should have had some."""
    counts = {"site": crawl.site, "search": crawl.search, "none": crawl.none}
    stub = "none" if crawl.silent or crawl.problem else "idle"
    return {kind: count for kind, count in counts.items() if count} or {stub: 0}
