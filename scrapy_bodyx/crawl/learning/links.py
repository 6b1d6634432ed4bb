"""The links of a host that could lead to more samples."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from urllib.parse import urldefrag, urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS
from w3lib.url import safe_url_string

from scrapy_bodyx.indexes.index import Index
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.urls import host_of, url_shape

MAX_LINKS_READ = 1_000  # of one page
MAX_LINKS = 120  # kept for one host
MAX_URL_CHARS = 500
_FILE_ENDINGS = tuple(f".{extension}" for extension in IGNORED_EXTENSIONS)


@dataclass(slots=True)
class Links:
    """Each link has the number of the index that lists it, or 0 if it is no index's entry."""

    lists: dict[str, int] = field(default_factory=dict)
    visited: dict[str, None] = field(default_factory=dict)

    def __len__(self) -> int:
        return 1 + len(self.lists) + len(self.visited)

    def note(self, document: Document, wanted: Iterable[str], index: Index | None) -> None:
        """Add a page's links. `wanted` are URLs that the spider has asked for, or samples."""
        host, found, unfollowed = host_of(document.url), {}, set()
        for anchor in islice(document.root.iter("a"), MAX_LINKS_READ):
            url = _page_url(document.resolve(anchor.get("href")), host)
            if "nofollow" in anchor.get("rel", ""):
                unfollowed.add(url)
            elif url:
                found[url] = self.lists.get(url, 0)
        for entry in index.entries[:MAX_LINKS_READ] if index else ():
            if (url := _page_url(entry.url, host)) and url not in unfollowed:
                found[url] = hash(document.url)
        self.lists |= found
        if len(self.lists) > MAX_LINKS:
            wanted = list(wanted)
            keep = [*self.best(wanted), *self.lists]
            anchors = [url for url in wanted if url in self.lists][: MAX_LINKS // 4]
            self.lists = {
                url: self.lists[url] for url in islice(dict.fromkeys(anchors + keep), MAX_LINKS)
            }

    def visit(self, url: str) -> None:
        self.visited[url] = None
        if len(self.visited) > MAX_LINKS:
            del self.visited[next(iter(self.visited))]

    def best(self, samples: list[str]) -> list[str]:
        """Unvisited links: first those listed with a sample, then those shaped like them."""
        lists = {self.lists.get(url) for url in samples} - {0}
        shapes = set(map(url_shape, samples))
        ranks = {
            url: (number in lists, url_shape(url) in shapes)
            for url, number in self.lists.items()
            if url not in self.visited and url not in samples
        }
        return sorted(
            (url for url in ranks if any(ranks[url])), key=ranks.__getitem__, reverse=True
        )


def _page_url(url: str | None, host: str) -> str | None:
    if not url or len(url) > MAX_URL_CHARS or not url.startswith("http") or host_of(url) != host:
        return None
    if urlsplit(url).path.lower().endswith(_FILE_ENDINGS):
        return None
    url = urldefrag(url).url
    return url if url.isascii() and " " not in url else safe_url_string(url)
