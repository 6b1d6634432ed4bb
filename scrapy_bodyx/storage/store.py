"""The store of learned extractors.

Rows are only ever added, one for each revision, so workers cannot overwrite each other, a crash
leaves no half-changed template, and every earlier extractor is still there.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Self

import sqlalchemy as sa

from scrapy_bodyx.site.teach.examples import Lesson
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.codec import dump_revision, load_revision
from scrapy_bodyx.storage.database import Address, Database
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, prepare, table
from scrapy_bodyx.storage.health import HEALTH, HealthLog
from scrapy_bodyx.storage.ledger_tables import LEDGER_FORMATS
from scrapy_bodyx.storage.pages import PAGES, PageTable
from scrapy_bodyx.storage.passes import PASSES, PassLog
from scrapy_bodyx.storage.recipes import RECIPES, RecipeTable
from scrapy_bodyx.storage.site_rows import SiteKey, only, site_columns

SHARED = "*"  # the spider name of what all spiders share
MAX_STORED_GUESSES = 20  # for one site
# Ids are handed out before commit, so a row can turn up after one with a higher id.
LATE_ROWS = 200

TEMPLATES = table(
    "bodyx_templates",
    sa.Column("id", sa.Integer, primary_key=True),
    *site_columns(),
    sa.Column("event", sa.String(16), nullable=False),
    sa.Column("at", sa.String(32), nullable=False),
    sa.Column("template", LONG_TEXT, nullable=False),
    sa.Column("preview", LONG_TEXT),
    sa.Index("bodyx_templates_site", "spider", "host"),
)
_C = TEMPLATES.c
# Versions 2 and 3 added keys to a template's JSON. An older row is read as it is.
FORMATS = [
    Format(TEMPLATES, 3, {1: lambda _: None, 2: lambda _: None}),
    PAGES,
    HEALTH,
    RECIPES,
    PASSES,
    *LEDGER_FORMATS,
]


class Store:
    def __init__(self, url: Address) -> None:
        self.database = database = Database(url, "BODYX_STORE")
        self.pages, self.health = PageTable(database), HealthLog(database)
        self.passes = PassLog(database)
        self.recipes = RecipeTable(database)
        self._known: set[int] = set()
        self._newest = 0
        try:
            if database.backend == "sqlite":
                database.run(self._check_file, "is damaged or cannot be opened", patient=True)
            prepare(database, FORMATS, "is damaged or cannot be opened")
        except Exception:
            database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def add(self, spider: str, revisions: Iterable[Revision]) -> None:
        def write(db: sa.Connection) -> list[int]:
            return [_insert(db, spider, revision) for revision in revisions]

        self._known.update(self.database.run(write, "cannot be written"))

    def teach(self, changes: dict[SiteKey, tuple[Lesson, list[Revision]]]) -> None:
        """Keep each site's lesson with the templates that came of it: all of them, or none."""

        def write(db: sa.Connection) -> None:
            for site, (lesson, revisions) in changes.items():
                self.pages.write_lesson(db, site, lesson)
                for revision in revisions:
                    _insert(db, site.spider, revision)

        self.database.run(write, "cannot be written")

    def replace(
        self, sites: dict[SiteKey, list[Revision]], lessons: dict[SiteKey, Lesson] | None = None
    ) -> None:
        """Put these in place of what is stored for each host and spider: all of them, or none."""

        def write(db: sa.Connection) -> None:
            for site, revisions in sites.items():
                db.execute(TEMPLATES.delete().filter_by(**site._asdict()))
                self.pages.write_lesson(db, site, (lessons or {}).get(site, Lesson()))
                for revision in revisions:
                    _insert(db, site.spider, revision)

        self.database.run(write, "cannot be written", patient=True)

    def news(self, spider: str) -> list[Revision]:
        """The changes to a spider's templates that this object has not yet returned or written."""
        floor = self._newest - LATE_ROWS
        query = (
            sa.select(_C.id, _C.host, _C.event, _C.at, _C.template)
            .where(_C.spider == spider, _C.event != "unsure", _C.id > floor)
            .order_by(_C.id)
        )
        rows = self._read(query)
        revisions = [self._revision(row) for row in rows if row.id not in self._known]
        self._newest = max([self._newest, *(row.id for row in rows)])
        self._known = {id_ for id_ in self._known if id_ > floor} | {row.id for row in rows}
        return revisions

    def sites(
        self, host: str | None = None, spider: str | None = None
    ) -> dict[SiteKey, list[Revision]]:
        """Every revision, oldest first, by host and spider."""
        sites = defaultdict(list)
        for row in self._read(TEMPLATES.select().filter_by(**only(host, spider)).order_by(_C.id)):
            sites[SiteKey(row.host, row.spider)].append(self._revision(row))
        return dict(sorted(sites.items()))

    def forget(self, host: str, spider: str | None = None) -> bool:
        """Remove a site's templates, examples, samples and health, and its lists' recipes."""

        def delete(db: sa.Connection) -> int:
            tables = (TEMPLATES, PAGES.table, HEALTH.table, PASSES.table)
            lists = db.execute(RECIPES.table.delete().filter_by(host=host)).rowcount
            return lists + sum(
                db.execute(t.delete().filter_by(**only(host, spider))).rowcount for t in tables
            )

        return self.database.run(delete, "cannot be written") > 0

    def _read(self, query: sa.Select[Any]) -> list[sa.Row[Any]]:
        return self.database.run(lambda db: list(db.execute(query)), "is damaged or cannot be read")

    def _revision(self, row: sa.Row[Any]) -> Revision:
        try:
            data = {str(name): value for name, value in row._asdict().items()}
            data |= {name: json.loads(data.get(name) or "null") for name in ("template", "preview")}
            return load_revision(row.host, data)
        except (ValueError, TypeError) as error:
            raise self.database.error(
                f"is damaged: row {row.id}, for {row.host}: {error}. "
                f"`bodyx sites forget {row.host}` removes that site"
            ) from None

    def _check_file(self, db: sa.Connection) -> None:
        """Only the templates: the other tables can be large, and each use of one reports damage."""
        if not sa.inspect(db).has_table(TEMPLATES.name):
            return
        verdict = db.exec_driver_sql(f"PRAGMA quick_check({TEMPLATES.name})").scalar()
        if verdict != "ok":
            raise self.database.error(f"is damaged: {' '.join(str(verdict).split())}")


def _insert(db: sa.Connection, spider: str, revision: Revision) -> int:
    row = dump_revision(revision) | {"spider": spider, "host": revision.host}
    for name in ("template", "preview"):
        row[name] = row[name] and json.dumps(row[name], ensure_ascii=False)
    key: Any = db.execute(TEMPLATES.insert(), row).inserted_primary_key
    if revision.event == "unsure":
        _drop_old_guesses(db, spider, revision.host)
    return int(key.id)


def _drop_old_guesses(db: sa.Connection, spider: str, host: str) -> None:
    """A site that never learns would otherwise add rows on every crawl."""
    guesses = sa.select(_C.id).filter_by(spider=spider, host=host, event="unsure")
    if old := db.scalars(guesses.order_by(_C.id.desc())).all()[MAX_STORED_GUESSES:]:
        db.execute(TEMPLATES.delete().where(_C.id.in_(old)))
