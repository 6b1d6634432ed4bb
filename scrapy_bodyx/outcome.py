"""What became of one page. The item, the stats, the writers and the site's health all read it."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from scrapy_bodyx.article import Article
from scrapy_bodyx.documents.notice_files import NoticeFiles
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.tenders.record import Tender

Quality: TypeAlias = Literal["whole", "incomplete", "none"]

GONE_STATUSES = (404, 410)


@dataclass(frozen=True)
class Outcome:
    url: str
    article: Article
    document: Document | None = None  # None if the response could not be read
    has_headline: bool = False  # whether the title is shown on the page, and not only declared
    same_wall: tuple[str, ...] = ()  # earlier URLs that showed this wall, and passed for notices
    file: Attachment | None = None  # where the page is itself a file
    files: NoticeFiles | None = None  # its attachments, if those were read
    missing: Reason | None = None  # why it is incomplete
    by_spider: bool = False  # whether the spider has set every field, so that nothing was read
    # What the ledger adds, when monitoring.
    changed: bool = False
    reuse: int = 0  # how many different notices have stood under its URL before
    first_url: str | None = None  # under which this notice was first delivered

    @classmethod
    def failed(cls, url: str, why: Reason) -> "Outcome":
        return cls(url, Article("none", why=why))

    @property
    def is_wall(self) -> bool:
        """Whether a login, block, maintenance or deletion page stood in the notice's place."""
        return bool(self.article.why and self.article.why.kind == "wall")

    @property
    def why(self) -> Reason | None:
        return self.missing or self.article.why

    @property
    def quality(self) -> Quality | None:
        if self.by_spider:
            return None
        if self.article.method == "none" and not self.file:
            return "none"
        return "incomplete" if self.missing else "whole"

    @property
    def attachments(self) -> list[Attachment]:
        return [self.file] if self.file else self.article.attachments

    @cached_property
    def tender(self) -> Tender | None:
        """The page's, with what it lacks from the main attachment."""
        article = self.article
        return self.files.complete(article.tender, article) if self.files else article.tender

    def value(self, name: str) -> Any:
        """An item field's value, in the types that JSON has."""
        match name:
            case "body":
                return (self.files and self.files.picture_text) or self.article.body
            case "body_html" | "body_markdown" | "images":
                return getattr(self.article, name)
            case "attachments":
                return self.files.as_dicts() if self.files else list(map(asdict, self.attachments))
            case "file_urls":
                return [file.url for file in self.attachments if file.url]
            case "tender":
                return self.tender and self.tender.as_dict()
            case "bodyx":
                return self._details()
        return self.article.values.get(name)

    def _details(self) -> dict[str, Any]:
        keys = ("method", "confidence", "xpath", "reason")
        details = {key: getattr(self.article, key) for key in keys}
        if self.missing:
            details |= {"incomplete": True, "reason": f"incomplete: {self.missing}"}
        return details | ({"changed": True} if self.changed else {})


def may_pass(reason: Reason) -> bool:
    """Whether what kept a frame, a numbered page or a file from us may be gone on a later day."""
    root = reason.root
    is_passing = root.kind in ("fetch", "wall", "file_reader") or root.code == "unreadable.empty"
    return is_passing and not is_gone(root)


def is_gone(reason: Reason) -> bool:
    return reason.root.values.get("status") in GONE_STATUSES
