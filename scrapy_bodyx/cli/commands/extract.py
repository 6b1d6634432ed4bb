"""The options of `bodyx extract`."""

from enum import StrEnum
from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Attachments, Set, Tenders

app = typer.Typer()


class TextFormat(StrEnum):
    json = "json"
    text = "text"
    markdown = "markdown"


@app.command()
def extract(
    inputs: Annotated[
        list[str], typer.Argument(metavar="FILE|FOLDER|URL...", help="- reads standard input.")
    ],
    learn: Annotated[
        bool, typer.Option("--learn", help="First learn each folder or host from its pages.")
    ] = False,
    format: Annotated[
        TextFormat, typer.Option(help="json is one object a line.")
    ] = TextFormat.json,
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
