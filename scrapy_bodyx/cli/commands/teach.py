"""The options of `bodyx teach`."""

from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Set

app = typer.Typer()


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
    line: Annotated[
        list[str] | None,
        typer.Option("--line", metavar="LINE", help="Where a value stands twice, the one meant."),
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

    lines = (keep or [], drop or [], line or [])
    correction = None if forget else Correction.parse(values or [], body, *lines)
    run_teach(page, url, correction, spider, settings or [])
