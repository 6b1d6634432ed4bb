"""The options of `bodyx sites`."""

from pathlib import Path
from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Host, Set, Spider

app, sites = typer.Typer(), typer.Typer(rich_markup_mode=None)
app.add_typer(sites, name="sites")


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
    from scrapy_bodyx.cli.site_table import print_sites

    print_sites(spider, context.obj + (settings or []))


@sites.command()
def show(context: typer.Context, host: Host, spider: Spider = None, settings: Set = None) -> None:
    """Show a site's extractors as JSON."""
    from scrapy_bodyx.cli.exports import export_sites

    export_sites([host], spider, None, context.obj + (settings or []), samples=False)


@sites.command()
def forget(context: typer.Context, host: Host, spider: Spider = None, settings: Set = None) -> None:
    """Remove a site, so that the next crawl learns it afresh."""
    from scrapy_bodyx.cli.site_table import forget_site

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
