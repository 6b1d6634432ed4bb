"""A site's login goes with every request to its host, and with no other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.settings import BaseSettings

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.urls import host_of

SECRET_HEADERS = ("Cookie", "Authorization")


@dataclass(frozen=True, slots=True)
class Login:
    url: str  # of a page on its host
    headers: dict[str, str] = field(repr=False)
    jar: str | None = None  # tells apart the logins of one host

    def covers(self, url: str) -> bool:
        is_downgraded = urlsplit(self.url).scheme == "https" and urlsplit(url).scheme != "https"
        return host_of(url) == host_of(self.url) and not is_downgraded


def default_login(settings: BaseSettings) -> dict[str, str]:
    """The secrets among DEFAULT_REQUEST_HEADERS, which Scrapy would send to every host."""
    headers = {str(k).title(): v for k, v in settings.getdict("DEFAULT_REQUEST_HEADERS").items()}
    return {name: str(headers[name]) for name in SECRET_HEADERS if headers.get(name)}


def logins_of(starts: Sequence[Start], settings: BaseSettings) -> list[Login]:
    logins = [Login(start.url, start.login, start.key) for start in starts if start.login]
    if shared := default_login(settings):
        if len({host_of(start.url) for start in starts}) > 1:
            raise BodyxError(
                f"the {' and '.join(shared)} in DEFAULT_REQUEST_HEADERS would go to several hosts. "
                "Give each site its own, in a `cookie` column of the list of sites"
            )
        logins += [Login(start.url, shared) for start in starts]
    return logins


class Logins:
    """A downloader middleware, after Scrapy's for cookies. It sends the spider's `logins`."""

    def __init__(self, logins: Sequence[Login], default: dict[str, str]) -> None:
        self._default = default
        self._by_host: dict[str, list[Login]] = {}
        for login in logins:
            self._by_host.setdefault(host_of(login.url), []).append(login)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if (logins := getattr(crawler.spider, "logins", None)) is None:
            raise NotConfigured
        return cls(logins, default_login(crawler.settings))

    def process_request(self, request: Request, spider: object = None) -> None:
        for name, value in self._default.items():
            if request.headers.get(name) == value.encode():
                del request.headers[name]
        own = [
            one for one in self._by_host.get(host_of(request.url), ()) if one.covers(request.url)
        ]
        if own:
            login = next((one for one in own if one.jar == request.meta.get("cookiejar")), own[0])
            for name, value in login.headers.items():
                sent = (request.headers.get(name) or b"").decode("latin-1")
                request.headers[name] = _with_cookies(value, sent) if name == "Cookie" else value


def _with_cookies(given: str, sent: str) -> bytes:
    """What the site has set since replaces what the user gave, as it would in their browser."""
    cookies = [*given.encode().split(b";"), *sent.encode("latin-1").split(b";")]
    by_name = {cookie.strip().partition(b"=")[0]: cookie.strip() for cookie in cookies}
    return b"; ".join(filter(None, by_name.values()))
