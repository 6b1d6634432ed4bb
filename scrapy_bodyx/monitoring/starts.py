"""The start URLs of a pass: given one by one, or in a list of sites."""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.monitoring.identity import digest
from scrapy_bodyx.monitoring.site_lists import read_site_list
from scrapy_bodyx.urls import checked_url
from scrapy_bodyx.words import project_words

COOKIE_HEADINGS = ("cookie", "cookies")
_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[/:?].*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Start:
    """Two are the same only if their URLs are, letter for letter."""

    url: str
    columns: dict[str, str] = field(default_factory=dict, compare=False)  # go into each item
    login: dict[str, str] = field(default_factory=dict, compare=False, repr=False)  # headers

    @property
    def key(self) -> str:
        return digest(self.url)

    @property
    def name(self) -> str | None:
        """The user's own, for the site."""
        names = (
            text for key, text in self.columns.items() if key.lower() in project_words.SITE_NAME
        )
        return next(filter(None, names), None)


def read_starts(file: Path) -> tuple[list[Start], list[str]]:
    """The good lines, and a message for each of the others."""
    starts, problems = [], []
    for number, url, columns in read_site_list(file):
        try:
            starts.append(start_of(_url_in(url), columns))
        except BodyxError as error:
            problems.append(f"{file}, line {number}: {error}")
    if not starts:
        hint = "It needs one URL a line, or a column headed url"
        raise BodyxError("\n".join([*problems[:3], f"{file} has no start URL. {hint}"]))
    return starts, problems


def start_of(url: str, columns: Mapping[str, str] | None = None) -> Start:
    """A cookie, or a password in the URL, becomes the login, and is in nothing else."""
    url, login, others = checked_url(url), {}, {}
    for name, value in (columns or {}).items():
        if not _is_cookie(name, value):
            others[name] = value
        elif cookie := re.sub(r"^cookie:\s*", "", " ".join(value.split()), flags=re.IGNORECASE):
            login["Cookie"] = cookie
    if user := urlsplit(url).netloc.rpartition("@")[0]:
        login["Authorization"] = f"Basic {b64encode(unquote_to_bytes(user)).decode()}"
        url = url.replace(f"{user}@", "", 1)
    return Start(url, others, login)


def _is_cookie(heading: str, value: str) -> bool:
    """Also under a heading such as 登录Cookie, but not a day under "cookie renewed"."""
    return heading.lower() in COOKIE_HEADINGS or ("cookie" in heading.lower() and "=" in value)


def _url_in(cell: str) -> str:
    url = cell.strip().strip("\"'<>“”\u200b\ufeff")
    if not url:
        raise BodyxError("it has no URL")
    if _BARE_HOST.fullmatch(url):
        raise BodyxError(f"{url} lacks http:// or https://")
    if more := re.search(r"\t|[\s,;]https?://", url):
        raise BodyxError(
            f"{url[: more.start()]} is followed by more. For columns, add a first line that heads "
            "one url"
        )
    return url
