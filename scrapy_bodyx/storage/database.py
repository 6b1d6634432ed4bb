"""Opening a database, and running work in it with a deadline and a one-line error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from scrapy_bodyx.errors import StorageError, StuckError
from scrapy_bodyx.storage.deadline import Deadline

T = TypeVar("T")
Address: TypeAlias = str | sa.URL

TIMEOUT_SECONDS = 10  # to connect, and for SQLite's lock
DEADLINE_SECONDS = 15  # for any one piece of work
# The drivers that our extras install.
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mariadb+pymysql",
}
_EXTRAS = {"postgresql": "postgresql", "mysql": "mysql", "mariadb": "mysql"}
_ERRORS = (SQLAlchemyError, OSError, UnicodeError)


class Database:
    """A database that the named setting points to."""

    def __init__(self, url: Address, setting: str) -> None:
        self.setting = setting
        self.deadline = Deadline()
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
                return sa.create_engine(self._url, connect_args={"timeout": TIMEOUT_SECONDS})
            shared = {"check_same_thread": False}
            return sa.create_engine(self._url, poolclass=sa.StaticPool, connect_args=shared)
        arguments = {"connect_timeout": TIMEOUT_SECONDS}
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
    def connected(self, problem: str) -> Iterator[sa.Connection]:
        """For work that also writes files, whose errors are not the database's."""
        with self.reporting(problem):
            connection = self.engine.connect()
        with self.reporting(problem, (SQLAlchemyError, UnicodeError)), connection:
            yield connection

    @contextmanager
    def reporting(
        self, problem: str, errors: tuple[type[Exception], ...] = _ERRORS
    ) -> Iterator[None]:
        """Turn a driver's error into one line."""
        try:
            yield
        except errors as error:
            cause = " ".join(str(getattr(error, "orig", None) or error).split())
            stray = (self._url.host or "").rpartition("@")[0]
            for secret in (self._url.password, self._url.query.get("password"), stray):
                cause = cause.replace(str(secret), "***") if secret else cause
            kind = StuckError if "database is locked" in cause else StorageError
            raise kind(str(self.error(f"{problem}: {cause[:300]}"))) from None

    def run(self, work: Callable[[sa.Connection], T], problem: str, patient: bool = False) -> T:
        """Do some work and commit it. Only work that is `patient` may outlast the deadline."""

        def attempt() -> T:
            with self.reporting(problem), self.engine.connect() as db:
                result = work(db)
                db.commit()
                return result

        try:
            return self.deadline.run(attempt, None if patient else DEADLINE_SECONDS)
        except TimeoutError:
            cause = f"it is locked, or has not answered in {DEADLINE_SECONDS} seconds"
            raise StuckError(str(self.error(f"{problem}: {cause}"))) from None

    def is_up(self) -> bool:
        with suppress(StorageError):
            return bool(self.run(lambda db: db.scalar(sa.select(1)), "is down"))
        return False

    def close(self) -> None:
        self.engine.dispose()


def exists(url: Address) -> bool:
    """False for a SQLite file that opening would create."""
    with suppress(SQLAlchemyError, ValueError):
        parsed = sa.make_url(url)
        if parsed.get_backend_name() == "sqlite" and parsed.database:
            return Path(parsed.database).exists()
    return True
