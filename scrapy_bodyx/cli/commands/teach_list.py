"""The options of `bodyx teach-list`."""

from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Set

app = typer.Typer()


@app.command("teach-list")
def teach_list(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="The list's page, as a person opens it.")
    ],
    entry: Annotated[
        str | None, typer.Option(metavar="NOTICE_URL", help="The address of one of its notices.")
    ] = None,
    curl: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="The list's request, copied as cURL. - is standard input."
        ),
    ] = None,
    notice_curl: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="That notice's request, if a script loads it."),
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Remove the list's recipe.")] = False,
    settings: Set = None,
) -> None:
    """Show a list as monitor would get it, and keep how it is read."""
    from scrapy_bodyx.cli.list_teaching import forget_list, run_teach_list

    if forget and (entry or curl or notice_curl):
        raise typer.BadParameter("--forget takes only the list's URL")
    if forget:
        forget_list(url, settings or [])
    else:
        run_teach_list(url, entry, curl, notice_curl, settings or [])
