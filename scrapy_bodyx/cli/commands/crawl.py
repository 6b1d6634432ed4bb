"""The options of `bodyx crawl`."""

from pathlib import Path
from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Attachments, Database, Set, Tenders

app = typer.Typer()


@app.command()
def crawl(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="Where to start.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .json or .csv file, which is replaced."),
    ] = None,
    database: Database = None,
    max_pages: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop after N detail pages.")
    ] = None,
    tenders: Tenders = False,
    attachments: Attachments = False,
    settings: Set = None,
) -> None:
    """Crawl sites, and write an item for each detail page."""
    from scrapy_bodyx.cli.crawl import run_crawl
    from scrapy_bodyx.cli.project import load_settings

    loaded = load_settings(settings or [], database, tenders, attachments)
    run_crawl(urls, output, bool(database), max_pages, loaded)
