"""`bodyx report`."""

from collections.abc import Sequence
from pathlib import Path

from scrapy.settings import Settings

from scrapy_bodyx.cli.project import existing_store, load_settings
from scrapy_bodyx.cli.site_table import warn_of_no_sites
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.daily.diary import diary_file, todays_updates
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.report.page import render
from scrapy_bodyx.report.review import review
from scrapy_bodyx.storage.updates import Update, latest_updates


def write_report(
    output: Path,
    spider: str | None,
    language: str,
    sets: list[str],
    updates: Sequence[Update] | None = None,
) -> None:
    """`updates` are the notices that it opens on. A report of one spider's sites has none."""
    say, settings = Phrases(language), load_settings(sets)
    if updates is None and spider is None:
        updates = _known_updates(settings)
    with review(spider, settings, existing_store(sets)) as found:
        page = render(found, updates, say)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(page, encoding="utf-8", errors="replace")
    attention = sum(row.needs_attention for row in found.rows)
    print(say("page.wrote", path=output, sites=len(found.rows), troubled=attention))
    if not found.rows:
        warn_of_no_sites(found, say)


def _known_updates(settings: Settings) -> list[Update] | None:
    """Those of this folder's daily job, or else of the database, if there is either."""
    if diary_file().exists():
        return todays_updates()
    database = Options.from_settings(settings).database
    return latest_updates(database) if database else None
