"""The pages that `bodyx extract` is given: files, folders, URLs and standard input."""

import codecs
import sys
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.http import HtmlResponse, Response
from scrapy.settings import Settings

from scrapy_bodyx.cli.project import run_spider
from scrapy_bodyx.crawl.requests import describe
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.hosts import checked_url, host_of

SUFFIXES = (".html", ".htm", ".shtml", ".xhtml", ".jhtml", ".asp", ".aspx", ".jsp", ".php")


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    site: str  # its host, or its folder
    content: Path | bytes | Response
    encoding: str | None = None

    def response(self) -> Response:
        """A saved page has no address, so its relative links stay as they are."""
        if isinstance(self.content, Response):
            return self.content
        body = self.content.read_bytes() if isinstance(self.content, Path) else self.content
        return HtmlResponse("", body=body, encoding=self.encoding)


def gather(
    names: list[str], encoding: str | None, settings: Settings
) -> tuple[list[Input], list[str]]:
    """The pages in the order given, and a line for each that could not be had."""
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise BodyxError(f"there is no encoding called {encoding}") from None
    urls = {name: checked_url(name) for name in names if "://" in name}
    local = {name: list(_saved(name, encoding)) for name in names if name not in urls}
    fetched: dict[str, Response] = {}
    problems: list[str] = []
    if urls:
        fetching = settings.copy()
        for name in ("ADDONS", "FEEDS", "ITEM_PIPELINES"):
            fetching.set(name, "{}", "cmdline")
        run_spider(
            _Fetcher, fetching, lambda _: None, urls=urls, fetched=fetched, problems=problems
        )
    for name, response in fetched.items():
        local[name] = [Input(response.url, host_of(response.url), response)]
    return [page for name in names for page in local.get(name, ())], problems


def _saved(name: str, encoding: str | None) -> Iterator[Input]:
    path = Path(name)
    if name == "-":
        yield Input(name, name, sys.stdin.buffer.read(), encoding)
    elif path.is_dir():
        files = sorted(file for file in path.rglob("*") if _is_page(file, path))
        if not files:
            raise BodyxError(f"{name} has no HTML files")
        yield from (Input(str(file), str(path), file, encoding) for file in files)
    elif path.exists():
        yield Input(name, str(path.parent), path if path.is_file() else path.read_bytes(), encoding)
    else:
        raise BodyxError(f"{name}: no such file or folder")


def _is_page(file: Path, folder: Path) -> bool:
    # Browsers save a page's frames and adverts in NAME_files, and macOS adds ._NAME.
    *folders, name = file.relative_to(folder).parts
    extra = name.startswith(".") or any(part.endswith("_files") for part in folders)
    return file.suffix.lower() in SUFFIXES and not extra and file.is_file()


class _Fetcher(Spider):
    name = "bodyx"
    urls: dict[str, str]
    fetched: dict[str, Response]
    problems: list[str]

    async def start(self) -> AsyncIterator[Request]:
        for name, url in self.urls.items():
            yield Request(url, errback=self.failed, meta={"name": name}, dont_filter=True)

    def parse(self, response: Response) -> None:
        self.fetched[response.meta["name"]] = response

    def failed(self, failure: Any) -> None:
        self.problems.append(f"cannot fetch {failure.request.meta['name']}: {describe(failure)}")
