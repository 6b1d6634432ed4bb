"""The options of `bodyx monitor`."""

from pathlib import Path
from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Attachments, Database, Set, Tenders

app = typer.Typer()


@app.command()
def monitor(
    urls: Annotated[
        list[str] | None, typer.Argument(metavar="[URL]...", help="Index pages.")
    ] = None,
    sites: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="One URL a line, or a table with a url column."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .json or .csv file, which is added to."),
    ] = None,
    database: Database = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Leave the entries before this day.")
    ] = None,
    max_pages: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most N notices for each start URL.")
    ] = None,
    again: Annotated[
        bool,
        typer.Option("--again", help="Deliver all that is listed, whatever earlier passes did."),
    ] = False,
    tenders: Tenders = False,
    attachments: Attachments = False,
    settings: Set = None,
) -> None:
    """Read indexes, and write an item for each notice that is new or changed since the last run."""
    from scrapy_bodyx.cli.monitor import run_monitor
    from scrapy_bodyx.cli.project import load_settings

    loaded = load_settings(settings or [], database, tenders, attachments)
    scope = {"since": since, "max_pages": max_pages, "again": again}
    raise typer.Exit(run_monitor(output, loaded, start_urls=urls or [], sites=sites, **scope))
