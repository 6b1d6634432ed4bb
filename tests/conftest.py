import os
from uuid import uuid4

import pytest
import sqlalchemy as sa
from hypothesis import settings

from scrapy_bodyx.browser.installed import find_browser
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.storage.database import Database
from tests.support import pages
from tests.support.crawls import Crawl, run
from tests.support.server import Server

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI provides every server and the browser, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("BODYX_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.fixture(params=[pages.by_search, pages.by_site], ids=["search", "site"])
def read(request):
    """Extracts page 0 of a kind: by the search, and by a template learned from other pages."""
    return request.param


@pytest.fixture
def serve():
    servers = []
    yield lambda: servers.append(Server()) or servers[-1]
    for server in servers:
        server.close()


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def start(tmp_path):
    crawls = []
    yield (
        lambda settings=None, **spider: (
            crawls.append(Crawl(tmp_path, settings, **spider)) or crawls[-1]
        )
    )
    for crawl in crawls:
        crawl.process.kill()
        crawl.process.wait()


@pytest.fixture
def crawl(start):
    return lambda settings=None, errors=False, **spider: start(settings, **spider).finish(errors)


@pytest.fixture
def bodyx(tmp_path):
    return lambda *arguments, **options: run(
        "scrapy_bodyx", *arguments, **{"cwd": tmp_path} | options
    )


@pytest.fixture
def setting():
    """An environment variable that names a real server, or a skip."""
    return lambda name: os.environ.get(name) or pytest.skip(f"{name} is not set")


@pytest.fixture
def new_database(setting, tmp_path):
    """Makes an empty database on the server that a variable names, and gives its URL."""
    made = []

    def make(variable):
        if variable == "sqlite":
            return f"sqlite:///{tmp_path}/{uuid4().hex}.db"
        server, name = Database(setting(variable), variable), f"test_{uuid4().hex}"
        made.append((server, name))
        with server.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
            db.exec_driver_sql(f"CREATE DATABASE {name}")
        return sa.make_url(setting(variable)).set(database=name).render_as_string(False)

    yield make
    for server, name in made:
        with server.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
            db.exec_driver_sql(
                f"DROP DATABASE {name}" + " (FORCE)" * (server.backend == "postgresql")
            )
        server.close()


@pytest.fixture(params=["sqlite", "BODYX_TEST_POSTGRESQL", "BODYX_TEST_MARIADB"])
def database(request, new_database):
    return new_database(request.param)


@pytest.fixture
def rows():
    def select(url):
        database = Database(url, "a test's database")
        try:
            with database.engine.connect() as db:
                return db.exec_driver_sql("SELECT * FROM bodyx_items").mappings().all()
        finally:
            database.close()

    return select


@pytest.fixture
def browser():
    try:
        find_browser()
    except Failure as failure:
        pytest.skip(str(failure))
