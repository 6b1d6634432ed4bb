"""`bodyx sites` and `bodyx sites forget`."""

from collections.abc import Iterator

from scrapy_bodyx.cli.project import existing_store
from scrapy_bodyx.cli.stored import StoredSite, load_sites
from scrapy_bodyx.cli.terminal import print_table
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.hosts import host_named
from scrapy_bodyx.storage.store import Store


def print_sites(spider: str | None, sets: list[str]) -> None:
    rows = [row for site in load_sites(existing_store(sets), spider=spider) for row in _rows(site)]
    if rows:
        print_table(["site", "spider", "status", "samples", "confidence", "XPath"], rows)
    else:
        print("The store has no sites yet.")


def forget_site(host: str, spider: str | None, sets: list[str]) -> None:
    if url := existing_store(sets):
        with Store(url) as store:
            if store.forget(host_named(host), spider):
                print(f"Forgot {host_named(host)}.")
                return
    raise unknown_site(host)


def unknown_site(host: str) -> BodyxError:
    return BodyxError(f"the store has no site {host_named(host)}; `bodyx sites` lists those it has")


def _rows(site: StoredSite) -> Iterator[list[str]]:
    about = [site.host, site.spider, site.status]
    for t in (s.template for s in site.templates if s.state == site.templates[0].state):
        yield [*about, str(t.agreement.pages), f"{t.confidence:.2f}", t.body]
    if not site.templates:
        yield [*about, "0", "-", "-"]
