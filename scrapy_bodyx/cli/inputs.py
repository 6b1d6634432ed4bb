"""The pages that `bodyx extract` is given: files, folders, URLs and standard input."""

import codecs
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scrapy.http import HtmlResponse, Response
from scrapy.settings import Settings

from scrapy_bodyx.cli.fetching import Fetched, FilesOf, fetch_pages
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.urls import checked_url, host_of

SUFFIXES = (".html", ".htm", ".shtml", ".xhtml", ".jhtml", ".asp", ".aspx", ".jsp", ".php")
DOCUMENTS = (".pdf", ".doc", ".docx", ".xls", ".xlsx", ".zip")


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
    names: list[str],
    encoding: str | None,
    settings: Settings,
    documents: bool = False,
    files_of: FilesOf | None = None,
) -> tuple[list[Input], Fetched]:
    """The pages in the order given. With `documents`, a folder's documents come too."""
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise BodyxError(f"there is no encoding called {encoding}") from None
    urls = {name: checked_url(name) for name in names if "://" in name}
    local = {name: list(_saved(name, encoding, documents)) for name in names if name not in urls}
    fetched = fetch_pages(urls, settings, files_of)
    for name, response in fetched.pages.items():
        local[name] = [Input(response.url, host_of(response.url), response)]
    return [page for name in names for page in local.get(name, ())], fetched


def _saved(name: str, encoding: str | None, documents: bool) -> Iterator[Input]:
    path = Path(name)
    if name == "-":
        yield Input(name, name, sys.stdin.buffer.read(), encoding)
    elif path.is_dir():
        files = _files_in(path, SUFFIXES + DOCUMENTS if documents else SUFFIXES)
        files = files or _files_in(path, DOCUMENTS)
        if not files:
            raise BodyxError(f"{name} has no HTML files or documents")
        yield from (Input(str(file), str(path), file, encoding) for file in files)
    elif path.exists():
        yield Input(name, str(path.parent), path if path.is_file() else path.read_bytes(), encoding)
    elif path.name and (matches := sorted(path.parent.glob(path.name))):
        # Windows' shells leave a pattern to the program.
        yield from (page for match in matches for page in _saved(str(match), encoding, documents))
    else:
        raise BodyxError(f"{name}: no such file or folder")


def _files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    files = (file for file in folder.rglob("*") if file.suffix.lower() in suffixes)
    return sorted(file for file in files if _is_own(file, folder))


def _is_own(file: Path, folder: Path) -> bool:
    # Browsers save a page's frames and adverts in NAME_files, macOS adds ._NAME, and Office ~$NAME.
    *folders, name = file.relative_to(folder).parts
    extra = name.startswith((".", "~$")) or any(part.endswith("_files") for part in folders)
    return not extra and file.is_file()
