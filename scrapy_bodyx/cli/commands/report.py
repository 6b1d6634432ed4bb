"""The options of `bodyx report`."""

from pathlib import Path
from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Language, Set, Spider

app = typer.Typer()


@app.command()
def report(
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("report.html"),
    spider: Spider = None,
    language: Annotated[Language, typer.Option(help="zh is Chinese.")] = Language.en,
    settings: Set = None,
) -> None:
    """Write one HTML page of the day's notices, and of the sites that need attention, and why."""
    from scrapy_bodyx.cli.report import write_report

    write_report(output, spider, language.value, settings or [])
