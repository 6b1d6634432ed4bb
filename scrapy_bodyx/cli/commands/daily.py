"""The options of `bodyx init` and `bodyx daily`."""

from pathlib import Path
from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Language, Set

app = typer.Typer()


@app.command()
def init(
    language: Annotated[Language, typer.Option(help="zh is Chinese.")] = Language.en,
) -> None:
    """Start a daily job in this folder: write bodyx.toml and sites.csv."""
    from scrapy_bodyx.cli.init import run_init

    run_init(language.value)


@app.command()
def daily(
    config: Annotated[
        Path, typer.Option(metavar="FILE", help="The job runs in this file's folder.")
    ] = Path("bodyx.toml"),
    test: Annotated[
        bool, typer.Option("--test", help="Only check the file, and send a trial message.")
    ] = False,
    settings: Set = None,
) -> None:
    """Monitor the sites, run the saved searches, write the day's workbook, and send messages."""
    from scrapy_bodyx.cli.daily import run_daily

    raise typer.Exit(run_daily(config, test, settings or []))
