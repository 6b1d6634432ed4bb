"""`bodyx sites` and `bodyx sites forget`."""

import sys
from collections.abc import Iterator

from scrapy_bodyx.cli.project import existing_store, load_settings
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.output.terminal import plain, print_table, warn
from scrapy_bodyx.report.review import Review, Verdict, review
from scrapy_bodyx.storage.store import Store
from scrapy_bodyx.urls import host_named


def print_sites(spider: str | None, sets: list[str]) -> None:
    """Standard output has the table alone, since scripts read it."""
    say = Phrases("en")
    with review(spider, load_settings(sets), existing_store(sets), say) as found:
        rows = [row for verdict in found.verdicts for row in _rows(verdict)]
    if not rows:
        print("The store has no sites yet.", flush=True)
        warn(" ".join(found.emptiness(say)))
        return
    print_table(["site", "spider", "status", "samples", "confidence", "XPath"], rows)
    for line in _advice(found, say):
        print(plain(line), file=sys.stderr)


def forget_site(host: str, spider: str | None, sets: list[str]) -> None:
    if url := existing_store(sets):
        with Store(url) as store:
            if store.forget(host_named(host), spider):
                print(f"Forgot {host_named(host)}.")
                return
    raise unknown_site(host)


def unknown_site(host: str) -> BodyxError:
    return BodyxError(f"the store has no site {host_named(host)}; `bodyx sites` lists those it has")


def _rows(verdict: Verdict) -> Iterator[list[str]]:
    """A row for each layout in use, or else for those that have broken, or the best guess."""
    site, case = verdict.site, verdict.case
    about = [site.host, site.spider, verdict.status]
    shown = site.having("learned") or case.broken or site.having("unsure")
    if case.pins.body or not shown:
        yield [*about, "0", "1.00" if case.pins.body else "0.00", case.pins.body or "-"]
        return
    for template in (stored.template for stored in shown):
        yield [*about, str(template.agreement.pages), f"{template.confidence:.2f}", template.body]


def _advice(found: Review, say: Phrases) -> Iterator[str]:
    troubled = [verdict for verdict in found.verdicts if verdict.case.needs_attention]
    for verdict in troubled:
        yield f"\n{verdict.site.host} ({verdict.site.spider}): {verdict.status}"
        for cause in verdict.causes:
            yield from (f"  {cause.text}", f"  {cause.step.text}", f"    {cause.step.command}")
    if troubled:
        yield from (f"\n{note}" for note in found.notes(say))
