"""What is known of each start URL's list. It is a fact about the site, so all spiders share it."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, table, upsert
from scrapy_bodyx.storage.records import decode, encode, text_digest
from scrapy_bodyx.urls import host_of

RECIPES = Format(
    table(
        "bodyx_recipes",
        sa.Column("start", sa.String(32), primary_key=True),
        sa.Column("host", sa.String(300), nullable=False),
        sa.Column("record", LONG_TEXT, nullable=False),
    ),
    version=1,
)


@dataclass(frozen=True, slots=True)
class StoredList:
    url: str  # its start URL
    recipe: Recipe


class RecipeTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, url: str) -> Recipe:
        """An empty one for a list that has never been read."""
        return self._select(start=text_digest(url)).get(url, Recipe())

    def on(self, host: str | None = None) -> dict[str, Recipe]:
        """By start URL: those of one host, or all."""
        return self._select(**{"host": host} if host else {})

    def write(self, recipes: Mapping[str, Recipe]) -> None:
        rows = [
            {
                "start": text_digest(url),
                "host": host_of(url),
                "record": encode(StoredList(url, recipe)),
            }
            for url, recipe in sorted(recipes.items())
        ]
        statement = upsert(RECIPES.table, self._database.backend)
        if rows:
            self._database.run(lambda db: db.execute(statement, rows), "cannot be written")

    def forget(self, url: str) -> bool:
        statement = RECIPES.table.delete().filter_by(start=text_digest(url))
        return (
            self._database.run(lambda db: db.execute(statement).rowcount, "cannot be written") > 0
        )

    def _select(self, **equal: str) -> dict[str, Recipe]:
        query = sa.select(RECIPES.table.c.record).filter_by(**equal)
        texts = self._database.run(lambda db: list(db.scalars(query)), "cannot be read")
        stored = (decode(text, StoredList, self._database) for text in texts)
        return {one.url: one.recipe for one in sorted(stored, key=lambda one: one.url)}
