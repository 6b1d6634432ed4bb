"""The options of `bodyx items`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from scrapy_bodyx.cli.shared_options import Set

app = typer.Typer()


class ItemFormat(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


@app.command()
def items(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help='With OR, NOT, brackets and "phrases".'),
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="By default BODYX_DATABASE, or else items.db.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DAY", help="Published from: 2026-03-05, today or 7d.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DAY", help="Published up to.")] = None,
    seen_since: Annotated[
        str | None, typer.Option(metavar="WHEN", help="New or changed from: a day, a time or 24h.")
    ] = None,
    seen_until: Annotated[
        str | None, typer.Option(metavar="WHEN", help="New or changed up to.")
    ] = None,
    host: Annotated[list[str] | None, typer.Option(help="May be given many times.")] = None,
    stage: Annotated[
        list[str] | None, typer.Option(help="Such as call or 中标. May be given many times.")
    ] = None,
    buyer: Annotated[str | None, typer.Option(metavar="NAME", help="Or a part of it.")] = None,
    min_budget: Annotated[
        str | None, typer.Option(metavar="YUAN", help="Such as 500000 or 50万.")
    ] = None,
    max_budget: Annotated[str | None, typer.Option(metavar="YUAN")] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="A column of your own. May be given many times."),
    ] = None,
    open_: Annotated[bool, typer.Option("--open", help="Bids can still be made.")] = False,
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
    format: Annotated[ItemFormat, typer.Option(help="For standard output.")] = ItemFormat.table,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .json, .csv or .xlsx file to replace."),
    ] = None,
    settings: Set = None,
) -> None:
    """Search the items in a database, newest first."""
    from scrapy_bodyx.cli.item_search import own_columns, run_items
    from scrapy_bodyx.storage.filters import Filters

    filters = Filters(
        words=words or "",
        since=since,
        until=until,
        seen_since=seen_since,
        seen_until=seen_until,
        host=host or "",
        stage=stage or "",
        buyer=buyer,
        min_budget=min_budget,
        max_budget=max_budget,
        open=open_,
        unique=unique,
        project=project,
        where=own_columns(where or []),
    )
    query = filters.query(lambda name: name if name == "words" else f"--{name.replace('_', '-')}")
    run_items(query, limit, format.value, output, database, settings or [])
