"""All that is known of a page, as the values of an item's fields."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from scrapy_bodyx.article import Article
from scrapy_bodyx.documents.content import FileContent
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.tenders.record import Tender

BODY_FIELDS = ("body", "body_html", "body_markdown", "images")


@dataclass(frozen=True)
class Result:
    article: Article
    missing: str | None = None  # why it is incomplete
    file: Attachment | None = None  # where the page is itself a file
    readings: list[FileContent] | None = None  # one for each attachment, if those were read

    @property
    def attachments(self) -> list[Attachment]:
        return [self.file] if self.file else self.article.attachments

    @cached_property
    def tender(self) -> Tender | None:
        """The page's, with what it lacks from the main attachment."""
        if not self.readings:
            return self.article.tender
        from scrapy_bodyx.tenders.attached import complete_tender

        documents = [
            document
            for file, reading in zip(self.attachments, self.readings, strict=True)
            for document in reading.members or [(file.name, reading.text)]
        ]
        found = complete_tender(self.article.tender, self.article.title, documents)
        return self.article.corrected(found)

    def value(self, name: str) -> Any:
        """In the types that JSON has."""
        match name:
            case "attachments":
                return self._files()
            case "file_urls":
                return [file.url for file in self.attachments if file.url]
            case "tender":
                return self.tender and self.tender.as_dict()
            case "bodyx":
                return self._details()
        return getattr(self.article, name) if name in BODY_FIELDS else self.article.values.get(name)

    def _files(self) -> list[dict[str, Any]]:
        files = list(map(asdict, self.attachments))
        for file, reading in zip(files, self.readings or (), strict=False):
            file |= {"text": reading.text, "error": reading.error}
        return files

    def _details(self) -> dict[str, Any]:
        keys = ("method", "confidence", "xpath", "reason")
        details = {key: getattr(self.article, key) for key in keys}
        if self.missing:
            details |= {"incomplete": True, "reason": f"incomplete: {self.missing}"}
        return details
