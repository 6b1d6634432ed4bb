"""`bodyx report`."""

from collections import Counter
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from scrapy_bodyx.cli.project import existing_store
from scrapy_bodyx.cli.stored import load_sites


def write_report(output: Path, spider: str | None, sets: list[str]) -> None:
    sites = load_sites(existing_store(sets), spider=spider)
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = jinja.from_string(
        files("scrapy_bodyx.cli").joinpath("report.html").read_text("utf-8")
    )
    counts = Counter(site.status for site in sites)
    page = template.render(sites=sites, counts=counts, now=datetime.now(UTC))
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(page, encoding="utf-8", errors="replace")
    attention = len(sites) - counts["learned"]
    print(f"Wrote {output}. Sites: {len(sites)}. Needing attention: {attention}.")
