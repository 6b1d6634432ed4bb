"""The settings that a command runs with, and running a spider under them."""

import json
import logging
from collections.abc import Callable
from typing import Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.settings import SETTINGS_PRIORITIES, Settings
from scrapy.utils.project import get_project_settings

from scrapy_bodyx.crawl.compat import crawler_process
from scrapy_bodyx.crawl.options import Options, store_url
from scrapy_bodyx.crawl.polite.settings import be_polite
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.terminal import warn
from scrapy_bodyx.storage.database import Address, exists
from scrapy_bodyx.storage.store import Store

# A project's own settings, and -s, outrank these.
DEFAULTS = {
    "ROBOTSTXT_OBEY": True,
    "AUTOTHROTTLE_ENABLED": True,
    "AUTOTHROTTLE_START_DELAY": 1.0,
    "DOWNLOAD_TIMEOUT": 30,
    "USER_AGENT": "scrapy-bodyx",
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",
    "SCHEDULER_DISK_QUEUE": "scrapy.squeues.PickleFifoDiskQueue",
    "BODYX_MAX_EXTRA_PAGES": 0,  # the crawl brings every page anyway
}
# These log each failed download with a traceback. The command gives one line instead.
_NOISY = ("scrapy.downloadermiddlewares.robotstxt", "scrapy.downloadermiddlewares.retry")


def load_settings(
    assignments: list[str],
    database: str | None = None,
    tenders: bool = False,
    attachments: bool = False,
) -> Settings:
    try:
        settings = get_project_settings()
    except ImportError as error:
        raise BodyxError(f"the project's settings cannot be loaded: {error}") from None
    settings.setdict(DEFAULTS, priority="command")
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not (name and equals):
            raise BodyxError(f"-s takes NAME=VALUE, not {assignment!r}")
        settings.set(name.strip(), value, priority="cmdline")
    if database:
        settings.set("BODYX_DATABASE", database, "cmdline")
    if attachments:
        settings.set("BODYX_READ_ATTACHMENTS", True, "cmdline")
    if tenders:
        turn_on_field("tender", settings)
    return settings


def turn_on_field(name: str, settings: Settings) -> None:
    Options.from_settings(settings)  # so that a bad BODYX_FIELDS is reported as that
    fields = settings.getdict("BODYX_FIELDS")
    # As JSON, it replaces the project's value and is not merged into it.
    settings.set("BODYX_FIELDS", json.dumps(fields | {name: fields.get(name) or True}), "cmdline")


def existing_store(assignments: list[str]) -> Address | None:
    """The store's URL, or None if no crawl has made it yet. One named with -s must exist."""
    settings = load_settings(assignments)
    url = store_url(settings)
    if url and not exists(url):
        if settings.getpriority("BODYX_STORE") == SETTINGS_PRIORITIES["cmdline"]:
            raise BodyxError(f"BODYX_STORE ({url}) does not exist")
        return None
    return url


def writable_store(assignments: list[str]) -> Store:
    url = store_url(load_settings(assignments))
    if not url:
        raise BodyxError("BODYX_STORE is turned off, so there is nowhere to keep this")
    return Store(url)


def run_spider(
    spider: type[Spider], settings: Settings, prepare: Callable[[Crawler], None], **arguments: Any
) -> None:
    """Run one spider to its end, and raise what kept it from starting."""
    verbose = any(
        (settings.getpriority(name) or 0) >= SETTINGS_PRIORITIES["cmdline"]
        for name in ("LOG_LEVEL", "LOG_FILE")
    )
    if not verbose:
        _log_briefly()
    be_polite(settings)
    process = crawler_process(settings, own_log=not verbose)
    crawler = process.create_crawler(spider)
    prepare(crawler)
    errors: list[BaseException | None] = []
    task: Any = process.crawl(crawler, **arguments)
    if hasattr(task, "add_done_callback"):
        task.add_done_callback(lambda t: errors.append(None if t.cancelled() else t.exception()))
    else:
        task.addErrback(lambda failure: errors.append(failure.value))
    process.start()
    if error := next(filter(None, errors), None):
        raise (
            error
            if isinstance(error, BodyxError)
            else BodyxError(f"the crawl could not start: {error!r}")
        )


class _OneLine(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        ours = record.name.startswith("scrapy_bodyx")
        if (ours or record.levelno >= logging.ERROR) and not isinstance(error, BodyxError):
            line = record.getMessage().partition("\n")[0][:400]
            warn(line + (f": {error!r}" if error else ""))


def _log_briefly() -> None:
    handler = _OneLine(logging.WARNING)
    handler.addFilter(lambda record: record.name not in _NOISY)
    logging.getLogger().addHandler(handler)
