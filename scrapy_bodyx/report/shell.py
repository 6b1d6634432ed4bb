"""Commands for a person to copy into a shell. Whatever crawled text they hold stays an argument."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias
from urllib.parse import urlsplit

import sqlalchemy as sa
from scrapy.settings import SETTINGS_PRIORITIES, Settings
from scrapy.utils.conf import closest_scrapy_cfg

from scrapy_bodyx.crawl.options import store_url
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.terminal import plain
from scrapy_bodyx.storage.database import Address
from scrapy_bodyx.urls import checked_url

# Its lines by their shells' names. One line that suits all of the system's shells has no name.
CommandLines: TypeAlias = dict[str, str]

_BARE = re.compile(r"--?[a-z-]+|\w[\w:./-]*", re.ASCII)
# An escaped byte of a URL is no variable, but for %CD%.
_CMD_VARIABLE = re.compile(r"%(?!(?!cd)[0-9a-f]{2}%)[a-z_=][\w()]*[%:]", re.ASCII | re.IGNORECASE)


def quoted_for_sh(word: str) -> str:
    """`shlex.quote` leaves a backslash within the quotes, where fish reads it as an escape."""
    is_bare = re.fullmatch(r"[\w@+:,./-][\w@%+=:,./-]*", word, re.ASCII)
    return word if is_bare else "'" + re.sub(r"['\\]", r"'\\\g<0>'", word) + "'"


def quoted_for_cmd(word: str) -> str:
    """A percent sign can be escaped only outside the quotes."""
    word = _widened(word)
    word = word.replace("%", '"^%"') if _CMD_VARIABLE.search(word) else word
    return word if _BARE.fullmatch(word) else f'"{word}"'


def quoted_for_powershell(word: str) -> str:
    """As for cmd.exe, where that is safe. PowerShell takes curly quotes for straight ones."""
    if re.search("[$`“”„]", word := _widened(word)):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return word if _BARE.fullmatch(word) else f'"{word}"'


def _widened(word: str) -> str:
    """No way to escape these suits every PowerShell. `bodyx teach` takes either width."""
    return re.sub(r"\\(?=%|$)", "＼", word).replace('"', "＂")


@dataclass(frozen=True, slots=True)
class Dialect:
    """page.js quotes in the same ways, by these names."""

    name: str
    quoted: Callable[[str], str]
    secret_store: str  # the option that takes the store's URL from the environment


UNIX = (Dialect("sh", quoted_for_sh, '-s BODYX_STORE="$BODYX_STORE"'),)
WINDOWS = (
    Dialect("cmd.exe", quoted_for_cmd, '-s "BODYX_STORE=%BODYX_STORE%"'),
    Dialect("PowerShell", quoted_for_powershell, '-s "BODYX_STORE=$env:BODYX_STORE"'),
)
DIALECTS = WINDOWS if sys.platform == "win32" else UNIX


@dataclass(frozen=True, slots=True)
class Shell:
    store: sa.URL | None = None  # if a command has to name it
    folder: str | None = None  # of the project whose settings a command needs

    @classmethod
    def of(cls, settings: Settings) -> "Shell":
        config, url = closest_scrapy_cfg(), store_url(settings)
        folder = str(Path(config).parent) if config else None
        given = settings.getpriority("BODYX_STORE") == SETTINGS_PRIORITIES["cmdline"]
        return cls(anchored(url) if url and (given or not folder) else None, folder)

    @property
    def is_secret(self) -> bool:
        """Whether the store's URL may hold a password, so that the reader has to supply it."""
        url = self.store
        return bool(url and (url.password or url.query or "@" in (url.host or "")))

    def command(self, *words: str, store: bool = True) -> CommandLines:
        lines = self.each_line(*words, store=store)
        distinct = set(lines.values())
        return lines if len(distinct) > 1 else {"": distinct.pop()}

    def each_line(self, *words: str, store: bool = True) -> dict[str, str]:
        secret = store and self.is_secret
        if store and self.store and not secret:
            words = (*words, "-s", f"BODYX_STORE={self.store.render_as_string()}")
        tidy = [re.sub(r"[\t\n]", " ", plain(word)) for word in words]
        return {
            one.name: " ".join(["bodyx", *map(one.quoted, tidy), *[one.secret_store] * secret])
            for one in DIALECTS
        }


def web_address(url: str | None) -> str | None:
    """The URL less any login, if it is http(s). No other is linked to, or put in a command."""
    try:
        parts = urlsplit(checked_url(plain(url or "")))
    except BodyxError:
        return None
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl().replace('"', "%22")


def anchored(address: Address) -> sa.URL:
    """A store's URL that means the same in any folder."""
    url = sa.make_url(address)
    is_file = url.get_backend_name() == "sqlite" and url.database
    return url.set(database=Path(url.database or "").absolute().as_posix()) if is_file else url
