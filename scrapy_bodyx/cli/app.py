"""The commands and their options. The work is imported inside them, to keep `--help` quick."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from scrapy_bodyx.errors import BodyxError

app = typer.Typer(
    help="Get the body, publish time and source of news and notice pages, with no selectors.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
sites = typer.Typer(rich_markup_mode=None)
app.add_typer(sites, name="sites")

Set = Annotated[
    list[str] | None,
    typer.Option("--set", "-s", metavar="NAME=VALUE", help="A Scrapy or BODYX_ setting."),
]
Spider = Annotated[str | None, typer.Option(help="Only what this spider has learned.")]
Host = Annotated[str, typer.Argument(metavar="HOST", help="As `bodyx sites` lists it.")]
Database = Annotated[str | None, typer.Option(metavar="URL", help="Write items here.")]
Tenders = Annotated[bool, typer.Option("--tenders", help="Add each notice's tender record.")]
Attachments = Annotated[
    bool, typer.Option("--attachments", help="Fetch attachments, and read their text.")
]


class Format(StrEnum):
    json = "json"
    text = "text"
    markdown = "markdown"


class Listing(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


class Language(StrEnum):
    en = "en"
    zh = "zh"


@app.command()
def monitor(
    urls: Annotated[
        list[str] | None, typer.Argument(metavar="[URL]...", help="Index pages.")
    ] = None,
    sites: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="One URL a line, or a CSV with a url column."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .json or .csv file, which is added to."),
    ] = None,
    database: Database = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Stop at entries before this day.")
    ] = None,
    max_pages: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most N notices for each start URL.")
    ] = None,
    tenders: Tenders = False,
    attachments: Attachments = False,
    settings: Set = None,
) -> None:
    """Read indexes, and write an item for each notice that is new since the last run."""
    from scrapy_bodyx.cli.monitor import run_monitor
    from scrapy_bodyx.cli.project import load_settings

    loaded = load_settings(settings or [], database, tenders, attachments)
    raise typer.Exit(run_monitor(urls or [], sites, output, since, max_pages, loaded))


@app.command()
def items(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Each is in the title or text.")
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="By default, BODYX_DATABASE.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DAY", help="Published from: 2026-03-05, today or 7d.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DAY", help="Published up to.")] = None,
    seen_since: Annotated[
        str | None, typer.Option(metavar="WHEN", help="First seen from: a day, a time or 24h.")
    ] = None,
    seen_until: Annotated[
        str | None, typer.Option(metavar="WHEN", help="First seen up to.")
    ] = None,
    host: Annotated[list[str] | None, typer.Option(help="May be given many times.")] = None,
    stage: Annotated[
        list[str] | None, typer.Option(help="Such as call or award. May be given many times.")
    ] = None,
    buyer: Annotated[str | None, typer.Option(metavar="NAME", help="Or a part of it.")] = None,
    min_budget: Annotated[
        str | None, typer.Option(metavar="YUAN", help="Such as 500000 or 50万.")
    ] = None,
    max_budget: Annotated[str | None, typer.Option(metavar="YUAN")] = None,
    open_: Annotated[bool, typer.Option("--open", help="The deadline is still to come.")] = False,
    unique: Annotated[
        bool, typer.Option("--unique", help="One notice once, though several sites carry it.")
    ] = False,
    project: Annotated[
        str | None,
        typer.Option(metavar="NUMBER|NAME|URL", help="One project's notices, oldest first."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="0 is all. A table shows 50 by default.")
    ] = None,
    format: Annotated[Listing, typer.Option(help="For standard output.")] = Listing.table,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .csv or .xlsx file, which is replaced."),
    ] = None,
    settings: Set = None,
) -> None:
    """Search the items in a database, newest first."""
    from scrapy_bodyx.cli import filters
    from scrapy_bodyx.cli.items import run_items
    from scrapy_bodyx.storage.queries import Query

    query = Query(
        words=[word for given in words or [] for word in given.split()],
        days=filters.days(since, until),
        seen=filters.period(seen_since, seen_until),
        hosts=filters.hosts(host or []),
        stages=filters.stages(stage or []),
        buyer=buyer and buyer.strip(),
        budget=filters.budgets(min_budget, max_budget),
        open_at=filters.time_in_china() if open_ else None,
        unique=unique,
        project=project and project.strip(),
    )
    run_items(query, limit, format.value, output, database, settings or [])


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


@app.command()
def extract(
    inputs: Annotated[
        list[str], typer.Argument(metavar="FILE|FOLDER|URL...", help="- reads standard input.")
    ],
    learn: Annotated[
        bool, typer.Option("--learn", help="First learn each folder or host from its pages.")
    ] = False,
    format: Annotated[Format, typer.Option(help="json is one object a line.")] = Format.json,
    encoding: Annotated[
        str | None, typer.Option(help="For files that declare the wrong one.")
    ] = None,
    tenders: Tenders = False,
    attachments: Attachments = False,
    settings: Set = None,
) -> None:
    """Extract saved pages, documents or single URLs."""
    from scrapy_bodyx.cli.extract import run_extract
    from scrapy_bodyx.cli.project import load_settings

    loaded = load_settings(settings or [], None, tenders, attachments)
    run_extract(inputs, learn, format.value, encoding, loaded)


@app.command()
def teach(
    page: Annotated[str, typer.Argument(metavar="URL|FILE", help="The page of the example.")],
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIELD=VALUE]...", help="As copied from the page."),
    ] = None,
    body: Annotated[
        str | None, typer.Option(metavar="FILE", help="The whole body. - reads standard input.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="LINE", help="A line that must stay in the body.")
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="LINE", help="A line that must go from it.")
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The address of a saved page.")
    ] = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Remove this page's example instead.")
    ] = False,
    spider: Annotated[str | None, typer.Option(help="Teach only this spider.")] = None,
    settings: Set = None,
) -> None:
    """Correct a site, or give it a field of your own, by showing the right value on one page."""
    from scrapy_bodyx.cli.teach import Correction, run_teach

    correction = None if forget else Correction.parse(values or [], body, keep or [], drop or [])
    run_teach(page, url, correction, spider, settings or [])


@app.command()
def report(
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("report.html"),
    spider: Spider = None,
    language: Annotated[Language, typer.Option(help="zh is Chinese.")] = Language.en,
    settings: Set = None,
) -> None:
    """Write one HTML page that shows which sites need attention, why, and what to do."""
    from scrapy_bodyx.cli.report.page import write_report

    write_report(output, spider, language.value, settings or [])


@sites.callback(invoke_without_command=True)
def list_sites(context: typer.Context, spider: Spider = None, settings: Set = None) -> None:
    """List, show, forget, export and import what has been learned."""
    context.obj = settings or []
    context.default_map = {
        name: {"spider": spider} for name in ("list", "show", "forget", "export")
    }
    if context.invoked_subcommand is None:
        list_(context, spider)


@sites.command("list")
def list_(context: typer.Context, spider: Spider = None, settings: Set = None) -> None:
    """List the sites, those that need attention first, with each cause and next step."""
    from scrapy_bodyx.cli.sites import print_sites

    print_sites(spider, context.obj + (settings or []))


@sites.command()
def show(context: typer.Context, host: Host, spider: Spider = None, settings: Set = None) -> None:
    """Show a site's extractors as JSON."""
    from scrapy_bodyx.cli.exports import export_sites

    export_sites([host], spider, None, context.obj + (settings or []), samples=False)


@sites.command()
def forget(context: typer.Context, host: Host, spider: Spider = None, settings: Set = None) -> None:
    """Remove a site, so that the next crawl learns it afresh."""
    from scrapy_bodyx.cli.sites import forget_site

    forget_site(host, spider, context.obj + (settings or []))


@sites.command()
def export(
    context: typer.Context,
    hosts: Annotated[list[str] | None, typer.Argument(metavar="[HOST]...")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o")] = None,
    spider: Spider = None,
    settings: Set = None,
) -> None:
    """Write the extractors of some sites, or of all, as JSON."""
    from scrapy_bodyx.cli.exports import export_sites

    export_sites(hosts or [], spider, output, context.obj + (settings or []), samples=True)


@sites.command("import")
def import_(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="An export. - reads standard input.")],
    spider: Annotated[str | None, typer.Option(help="Give the sites to this spider.")] = None,
    settings: Set = None,
) -> None:
    """Load an export. Each site in it replaces the stored one."""
    from scrapy_bodyx.cli.exports import import_sites

    import_sites(file, spider, context.obj + (settings or []))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="bodyx")
    except BodyxError as error:
        from scrapy_bodyx.cli.terminal import plain

        sys.exit("\n".join(f"bodyx: {plain(line)}" for line in str(error).splitlines()))
    except OSError as error:
        sys.exit(
            f"bodyx: {error.filename}: {error.strerror}" if error.filename else f"bodyx: {error}"
        )
