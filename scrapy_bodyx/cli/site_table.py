"""`bodyx sites` and `bodyx sites forget`."""

import sys
from collections import defaultdict
from collections.abc import Iterator

from scrapy_bodyx.cli.project import existing_store, load_settings
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.health.judge import Cause, judge_start
from scrapy_bodyx.health.selectors import summary_of
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.output.terminal import plain, print_table, warn
from scrapy_bodyx.report.next_steps import NextStep
from scrapy_bodyx.report.review import Review, SiteRow, review
from scrapy_bodyx.storage.store import Store
from scrapy_bodyx.urls import host_named


def print_sites(spider: str | None, sets: list[str]) -> None:
    """Standard output has the table alone, since scripts read it."""
    say = Phrases("en")
    with review(spider, load_settings(sets), existing_store(sets)) as found:
        rows = [line for host in found.hosts for line in _table_rows(host)]
        advice = [*_troubles(found, say), *(x for h in found.hosts for x in _selectors(h, say))]
    if not rows:
        print("The store has no sites yet.", flush=True)
        warn_of_no_sites(found, say)
        return
    print_table(["site", "spider", "status", "samples", "confidence", "XPath"], rows)
    if advice:
        advice += (f"\n{say(note)}" for note in found.notes)
        print(plain("\n".join(advice)), file=sys.stderr)


def warn_of_no_sites(found: Review, say: Phrases) -> None:
    warn(" ".join(line.strip() for line in _step(found.first_step, say)))


def forget_site(host: str, spider: str | None, sets: list[str]) -> None:
    if url := existing_store(sets):
        with Store(url) as store:
            if store.forget(host_named(host), spider):
                print(f"Forgot {host_named(host)}.")
                return
    raise unknown_site(host)


def unknown_site(host: str) -> BodyxError:
    return BodyxError(f"the store has no site {host_named(host)}; `bodyx sites` lists those it has")


def _table_rows(host: SiteRow) -> Iterator[list[str]]:
    """A row for each layout in use, or else for those that have broken, or the best guess."""
    site, judged = host.site, host.sampled
    about = [site.host, site.spider, judged.status]
    shown = site.having("learned") or judged.broken or site.having("unsure")
    if judged.pins.body or not shown:
        yield [*about, "0", "1.00" if judged.pins.body else "0.00", judged.pins.body or "-"]
        return
    for template in (stored.template for stored in shown):
        yield [*about, str(template.agreement.pages), f"{template.confidence:.2f}", template.body]


def _troubles(found: Review, say: Phrases) -> Iterator[str]:
    """What is wrong with a host is said once, however many start URLs it has."""
    said: dict[object, list[Cause]] = defaultdict(list)
    for row in (row for row in found.rows if row.needs_attention):
        if not (causes := [cause for cause in row.causes if cause not in said[row.site.key]]):
            continue
        said[row.site.key] += causes
        start = row.start if row.start and judge_start(row.start) else None
        name = f"{start.name or ''} {start.url}".strip() if start else row.site.host
        yield f"\n{name} ({row.site.spider}): {causes[0].status}"
        for cause in causes:
            yield f"  {say(row.said(cause))}"
            yield from _step(row.adviser.after(cause, row.start), say)


def _selectors(host: SiteRow, say: Phrases) -> Iterator[str]:
    for spider, verdicts in host.sampled.selectors.items():
        yield f"\n{host.site.host} ({spider}): {say(summary_of(verdicts))}"
        for verdict in verdicts:
            pair, form = verdict.comparison.difference, verdict.comparison.other_form
            yield f"  {verdict.field}: {say(verdict.reason)} {pair.url if pair else ''}".rstrip()
            if pair:
                for side, value in (("theirs", pair.theirs), ("ours", pair.ours)):
                    yield f"    {say(f'selector.{side}', value=value or say('selector.nothing'))}"
            elif form:
                yield f"    {say('selector.form', theirs=form.theirs, ours=form.ours)}"
            if step := host.adviser.adopting(verdict):
                yield from (f"  {line}" for line in _step(step, say))


def _step(step: NextStep, say: Phrases) -> Iterator[str]:
    yield f"  {say(step.advice)}"
    for shell, line in step.command.items():
        yield f"    In {shell}: {line}" if shell else f"    {line}"
