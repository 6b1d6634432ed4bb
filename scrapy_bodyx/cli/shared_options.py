"""The options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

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


class Language(StrEnum):
    en = "en"
    zh = "zh"
