"""Commands for a person to copy into a shell. Whatever crawled text they hold stays an argument."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import sqlalchemy as sa
from scrapy.settings import SETTINGS_PRIORITIES, Settings
from scrapy.utils.conf import closest_scrapy_cfg

from scrapy_bodyx.crawl.options import store_url
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.terminal import plain
from scrapy_bodyx.storage.database import Address
from scrapy_bodyx.urls import checked_url

# It stands for a store's URL that may hold a password, which the reader's shell has to supply.
SECRET_STORE = '-s BODYX_STORE="$BODYX_STORE"'
_BARE = re.compile(r"[\w@+:,./-][\w@%+=:,./-]*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Shell:
    store: str = ""  # the option that leads a command to the store, if it needs one
    folder: str | None = None  # of the project whose settings a command needs

    @classmethod
    def of(cls, settings: Settings) -> "Shell":
        config, url = closest_scrapy_cfg(), store_url(settings)
        folder = str(Path(config).parent) if config else None
        given = settings.getpriority("BODYX_STORE") == SETTINGS_PRIORITIES["cmdline"]
        return cls(_store_option(anchored(url)) if url and (given or not folder) else "", folder)

    def command(self, *words: str, store: bool = True) -> str:
        return " ".join(filter(None, ["bodyx", *map(quoted, words), self.store if store else ""]))


def quoted(word: str) -> str:
    """`shlex.quote` leaves a backslash within the quotes, where fish reads it as an escape."""
    word = re.sub(r"[\t\n]", " ", plain(word))
    return word if _BARE.fullmatch(word) else "'" + re.sub(r"['\\]", r"'\\\g<0>'", word) + "'"


def web_address(url: str | None) -> str | None:
    """The URL less any login, if it is http(s). No other is linked to, or put in a command."""
    try:
        parts = urlsplit(checked_url(plain(url or "")))
    except BodyxError:
        return None
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def anchored(address: Address) -> sa.URL:
    """A store's URL that means the same in any folder."""
    url = sa.make_url(address)
    is_file = url.get_backend_name() == "sqlite" and url.database
    return url.set(database=str(Path(url.database or "").absolute())) if is_file else url


def _store_option(url: sa.URL) -> str:
    if url.password or url.query or "@" in (url.host or ""):
        return SECRET_STORE
    return f"-s {quoted(f'BODYX_STORE={url.render_as_string()}')}"
