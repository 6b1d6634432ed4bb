"""What the store's tables share: each row belongs to one host of one spider."""

from typing import NamedTuple

import sqlalchemy as sa


class SiteKey(NamedTuple):
    host: str
    spider: str


def site_columns(primary_key: bool = False) -> list[sa.Column[str]]:
    return [
        sa.Column("spider", sa.String(255), nullable=False, primary_key=primary_key),
        sa.Column("host", sa.String(300), nullable=False, primary_key=primary_key),
    ]


def only(host: str | None, spider: str | None) -> dict[str, str]:
    """The arguments for `filter_by`. None stands for any."""
    given = {"host": host, "spider": spider}
    return {name: value for name, value in given.items() if value is not None}
