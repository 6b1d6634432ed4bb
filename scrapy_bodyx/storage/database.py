"""Opening a database, and the version of each format that we keep in it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import mysql
from sqlalchemy.exc import SQLAlchemyError

from scrapy_bodyx.errors import StorageError

TIMEOUT_SECONDS = 10
# The drivers that our extras install.
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mariadb+pymysql",
}
_EXTRAS = {"postgresql": "postgresql", "mysql": "mysql", "mariadb": "mysql"}

LONG_TEXT = sa.Text().with_variant(mysql.LONGTEXT(), "mysql", "mariadb")
METADATA = sa.MetaData()
_MYSQL_TEXT = {"charset": "utf8mb4", "collate": "utf8mb4_bin"}


def table(name: str, *columns: sa.schema.SchemaItem) -> sa.Table:
    utf8: dict[str, Any] = {
        f"{dialect}_{key}": value
        for dialect in ("mysql", "mariadb")
        for key, value in _MYSQL_TEXT.items()
    }
    return sa.Table(name, METADATA, *columns, sqlite_autoincrement=True, **utf8)


FORMATS = table(
    "bodyx_formats",
    sa.Column("name", sa.String(64), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
)


class Database:
    """A database that the named setting points to."""

    def __init__(self, url: str, setting: str) -> None:
        self.setting = setting
        try:
            parsed = sa.make_url(url)
        except (SQLAlchemyError, ValueError):
            raise StorageError(
                f"{setting} must be a SQLAlchemy URL such as sqlite:///bodyx.db"
            ) from None
        self._url = parsed.set(drivername=_DRIVERS.get(parsed.drivername, parsed.drivername))
        self.backend = self._url.get_backend_name()
        if self.backend not in ("sqlite", *_EXTRAS):
            raise StorageError(f"{setting} must name SQLite, PostgreSQL, MySQL or MariaDB")
        # A password can also hide in the query, or in the host if it has an unescaped "@".
        host = (parsed.host or "").rpartition("@")[2] or None
        self.name = parsed.set(host=host, query={}).render_as_string(hide_password=True)
        with self.reporting("cannot be opened"):
            self.engine = self._create_engine()

    def _create_engine(self) -> sa.Engine:
        if self.backend == "sqlite":
            file = self._url.database
            if file and file != ":memory:":
                Path(file).parent.mkdir(parents=True, exist_ok=True)
                return sa.create_engine(self._url, connect_args={"timeout": 3 * TIMEOUT_SECONDS})
            shared = {"check_same_thread": False}
            return sa.create_engine(self._url, poolclass=sa.StaticPool, connect_args=shared)
        arguments = {"connect_timeout": TIMEOUT_SECONDS}
        if self._url.get_driver_name() == "pymysql":
            arguments |= {"read_timeout": 6 * TIMEOUT_SECONDS, "write_timeout": 6 * TIMEOUT_SECONDS}
        try:
            return sa.create_engine(self._url, pool_pre_ping=True, connect_args=arguments)
        except ImportError as error:
            raise StorageError(
                f"{self.setting} needs the driver {error.name}: "
                f"install scrapy-bodyx with its [{_EXTRAS[self.backend]}] extra"
            ) from None

    def error(self, problem: str) -> StorageError:
        return StorageError(f"{self.setting} ({self.name}) {problem}")

    @contextmanager
    def reporting(self, problem: str) -> Iterator[None]:
        """Turn a driver's error into one line."""
        try:
            yield
        except (SQLAlchemyError, OSError, UnicodeError) as error:
            cause = " ".join(str(getattr(error, "orig", None) or error).split())
            stray = (self._url.host or "").rpartition("@")[0]
            for secret in (self._url.password, self._url.query.get("password"), stray):
                cause = cause.replace(str(secret), "***") if secret else cause
            raise self.error(f"{problem}: {cause[:300]}") from None

    def prepare(self, data: sa.Table, version: int) -> None:
        """Create a table if it is new. Refuse one that a later release wrote, and leave it be."""
        for _ in range(2):  # another worker may be creating it at this moment
            with suppress(sa.exc.IntegrityError, sa.exc.ProgrammingError, sa.exc.OperationalError):
                return self._prepare(data, version)
        return self._prepare(data, version)

    def _prepare(self, data: sa.Table, version: int) -> None:
        with self.engine.begin() as connection:
            inspector = sa.inspect(connection)
            exists, found = inspector.has_table(data.name), None
            if inspector.has_table(FORMATS.name):
                found = connection.scalar(sa.select(FORMATS.c.version).filter_by(name=data.name))
            if found is None and exists:
                raise self.error(f"is damaged: the table {data.name} has no format version")
            if found is None:
                FORMATS.create(connection, checkfirst=True)
                connection.execute(FORMATS.insert().values(name=data.name, version=version))
            elif found != version:
                raise self.error(
                    f"has format version {found}, which is newer than this release's {version}: "
                    "upgrade scrapy-bodyx"
                    if isinstance(found, int) and found > version
                    else f"is damaged: its format version is {found!r}"
                )
            data.create(connection, checkfirst=True)

    def is_up(self) -> bool:
        with suppress(SQLAlchemyError), self.engine.connect() as connection:
            return bool(connection.scalar(sa.select(1)))
        return False

    def close(self) -> None:
        self.engine.dispose()
