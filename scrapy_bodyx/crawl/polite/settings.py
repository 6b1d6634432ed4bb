"""Turning the manners on, and the middleware that goes with the handler."""

from typing import Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings, default_settings
from scrapy.utils.httpobj import urlparse_cached

from scrapy_bodyx.crawl.logins import Logins
from scrapy_bodyx.crawl.polite.handler import PoliteHandler, Traffic
from scrapy_bodyx.crawl.responses import as_html
from scrapy_bodyx.urls import host_of

# Browsers never offer plain Diffie-Hellman, so many servers prefer a key that OpenSSL refuses.
CIPHERS = "DEFAULT:!DH"


def be_polite(settings: BaseSettings) -> None:
    """A project's own download handlers and ciphers are left as they are."""
    settings.set("DOWNLOADER_CLIENT_TLS_CIPHERS", CIPHERS, "addon")
    # On the way back, after decompression and before the redirects of a meta refresh.
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", AsBrowser, 585)
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", Logins, 710)
    handlers = settings.getwithbase("DOWNLOAD_HANDLERS")
    for scheme in ("http", "https"):
        is_stock = handlers[scheme] == default_settings.DOWNLOAD_HANDLERS_BASE[scheme]
        if is_stock and settings.getbool("TWISTED_REACTOR_ENABLED", True):
            settings["DOWNLOAD_HANDLERS"][scheme] = PoliteHandler


class AsBrowser:
    """Takes a page for HTML whatever its headers say, and gives each site its own pace."""

    def __init__(self, crawler: Crawler) -> None:
        self._traffic, settings = Traffic.of(crawler), crawler.settings
        self._agent = settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"] or "*"
        self._named_slots = settings.getdict("DOWNLOAD_SLOTS")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request, spider: object = None) -> None:
        """Each port is a site of its own, but Scrapy would make them all wait in one slot."""
        address = urlparse_cached(request)
        if address.port and address.hostname not in self._named_slots:
            request.meta.setdefault("download_slot", host_of(request.url))

    def process_response(
        self, request: Request, response: Response, spider: object = None
    ) -> Response:
        asked = request.meta.get("redirect_urls", [request.url])[0]
        if asked.endswith("/robots.txt") and response.status == 200:
            rules = Protego.parse(response.body.decode("utf-8-sig", "ignore"))
            self._traffic.pace(asked).crawl_delay = rules.crawl_delay(self._agent) or 0.0
        return as_html(response)
