"""What `bodyx extract` prints for one page or document."""

from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from scrapy.http import Response, TextResponse

from scrapy_bodyx.api import extract_pinned
from scrapy_bodyx.article import Article
from scrapy_bodyx.cli.inputs import Input
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.documents.child_process import DocumentReader
from scrapy_bodyx.documents.content import MAX_BYTES, FileContent
from scrapy_bodyx.documents.kinds import looks_like_document, looks_like_picture
from scrapy_bodyx.documents.notice_files import NoticeFiles, ReadFile, pictures_of
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.output.terminal import as_json, plain
from scrapy_bodyx.page.markdown import to_markdown
from scrapy_bodyx.site.template import Site


@dataclass(frozen=True, slots=True)
class Output:
    text: str | None = None
    warnings: tuple[str, ...] = ()
    problem: str | None = None  # it makes the exit status 1


@dataclass
class PageWriter:
    options: Options
    format: str
    sites: dict[str, Site] = field(default_factory=dict)
    readings: dict[str, FileContent] = field(default_factory=dict)  # of the fetched pages' files

    def __call__(self, page: Input) -> Output:
        try:
            response = page.response()
        except OSError as error:
            return Output(problem=f"{page.name}: {error.strerror}")
        if looks_like_document(response.body) or looks_like_picture(response.body):
            return self._document(page, response)
        article = self.article(response, page.site)
        warnings = _encoding_warnings(page, response)
        if self.format == "json":
            return Output(self._item(page, self._outcome(article, page), {}), warnings)
        if article.method == "none":
            return Output(None, (*warnings, f"{page.name}: {article.reason}"))
        return Output(plain(_readable(article, self.format)), warnings)

    def article(self, response: Response, site: str) -> Article:
        pins = self.options.pins_for(site)
        return extract_pinned(response, None, self.sites[site], [pins] if pins else [])

    def close(self) -> None:
        if "_reader" in vars(self):
            self._reader.close()

    @cached_property
    def _reader(self) -> DocumentReader:
        return DocumentReader()

    def _outcome(self, article: Article, page: Input) -> Outcome:
        if not self.options.read_attachments:
            return Outcome(page.name, article)
        files = [ReadFile(link, self._reading(link.url, page)) for link in article.attachments]
        pictures = [ReadFile(link, self._reading(link.url, page)) for link in pictures_of(article)]
        return Outcome(page.name, article, files=NoticeFiles(files, pictures))

    def _reading(self, url: str | None, page: Input) -> FileContent:
        if isinstance(page.content, Response):
            return self.readings.get(url or "", FileContent(error=Reason("file.not_fetched")))
        if not (url and isinstance(page.content, Path) and (file := _beside(page.content, url))):
            return FileContent(error=Reason("file.not_beside"))
        with file.open("rb") as opened:
            return self._reader.read(opened.read(MAX_BYTES + 1))

    def _document(self, page: Input, response: Response) -> Output:
        try:
            reading = self._reader.read(response.body)
        except BodyxError as error:  # the extra is missing
            reading = FileContent(error=error.args[0])
        if self.format == "json":
            outcome = Outcome(page.name, Article("none", why=reading.error))
            return Output(self._item(page, outcome, self._document_fields(reading)))
        if reading.text is None:
            return Output(None, (f"{page.name}: {reading.error}",))
        is_text = self.format == "text"
        return Output(plain(reading.text if is_text else to_markdown(_as_html(reading.text))))

    def _document_fields(self, reading: FileContent) -> dict[str, Any]:
        if reading.text is None:
            return {}
        details = {"method": "file", "confidence": 1.0, "xpath": None, "reason": None}
        values: dict[str, Any] = {
            "body": reading.text,
            "body_html": _as_html(reading.text),
            "bodyx": details,
        }
        if "body_markdown" in self.options.dict_fields:
            values["body_markdown"] = to_markdown(_as_html(reading.text))
        if "tender" in self.options.fields:
            files = NoticeFiles([ReadFile(Attachment("", None), reading)])
            tender = files.complete(None, Article("none"))
            values["tender"] = tender and tender.as_dict()
        return values

    def _item(self, page: Input, outcome: Outcome, given: dict[str, Any]) -> str:
        wanted = self.options.dict_fields | {name: name for name in outcome.article.fields}
        values = {
            name: given[ours] if ours in given else outcome.value(ours)
            for ours, name in wanted.items()
        }
        return as_json({"url": page.name} | values)


def _beside(page: Path, link: str) -> Path | None:
    """The file that a saved page links to. A page must not lead to any other on this machine."""
    folder, parts = page.parent.resolve(), urlsplit(link)
    if parts.scheme or parts.netloc or "\0" in unquote(parts.path):
        return None
    file = (folder / unquote(parts.path)).resolve()
    return file if file.is_relative_to(folder) and file.is_file() else None


def _as_html(text: str) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in text.split("\n") if line.strip())


def _readable(article: Article, format: str) -> str:
    byline = " · ".join(filter(None, (article.published, article.source, article.author)))
    if format == "text":
        return "\n".join(filter(None, (article.title, byline, article.body)))
    head = f"<h1>{escape(article.title)}</h1>" if article.title else ""
    return to_markdown(f"{head}<p>{escape(byline)}</p>{article.body_html}")


def _encoding_warnings(page: Input, response: Response) -> tuple[str, ...]:
    saved = not isinstance(page.content, Response)
    if saved and isinstance(response, TextResponse) and response.text.count("\ufffd") > 2:
        return (f"{page.name} may be garbled: it was read as {response.encoding}. Try --encoding.",)
    return ()
