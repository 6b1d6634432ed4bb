"""`bodyx report`."""

from pathlib import Path

from scrapy_bodyx.cli.project import existing_store, load_settings
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.output.terminal import warn
from scrapy_bodyx.report.page import render
from scrapy_bodyx.report.review import review


def write_report(output: Path, spider: str | None, language: str, sets: list[str]) -> None:
    say = Phrases(language)
    with review(spider, load_settings(sets), existing_store(sets), say) as found:
        page = render(found, say)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(page, encoding="utf-8", errors="replace")
    attention = sum(verdict.case.needs_attention for verdict in found.verdicts)
    print(f"Wrote {output}. Sites: {len(found.verdicts)}. Needing attention: {attention}.")
    if not found.verdicts:
        warn(" ".join(found.emptiness(say)))
