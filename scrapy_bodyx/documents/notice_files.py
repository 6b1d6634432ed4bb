"""The files of one notice, once they are read, and what they add to its item."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from scrapy_bodyx.article import Article
from scrapy_bodyx.documents.content import FileContent
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.tenders.record import Tender

MAX_PICTURES = 3
MAX_CAPTION_CHARS = 30  # with more text than this, a page is not only a picture

_FIGURE = re.compile(r"[\d零一二三四五六七八九壹贰叁肆伍陆柒捌玖]")


class ReadFile(NamedTuple):
    link: Attachment
    content: FileContent


@dataclass(frozen=True, slots=True)
class NoticeFiles:
    attached: Sequence[ReadFile] = ()
    pictures: Sequence[ReadFile] = ()  # of a notice that is only pictures

    @property
    def files(self) -> list[ReadFile]:
        return [*self.attached, *self.pictures]

    @property
    def errors(self) -> list[Reason]:
        return [content.error for _, content in self.files if content.error]

    @property
    def picture_text(self) -> str:
        """The notice's text, where it is only pictures."""
        return "\n".join(content.text for _, content in self.pictures if content.text)

    def as_dicts(self) -> list[dict[str, Any]]:
        """The value of the item's `attachments`."""
        return [asdict(link) | content.as_dict() for link, content in self.files]

    def complete(self, tender: Tender | None, article: Article) -> Tender | None:
        """The page's tender, with what it lacks from its pictures and its main document."""
        found = self._completed(tender, article, ())
        unsure = [line for _, content in self.files for line in content.unsure]
        if found and unsure:
            found = _agreed(found, self._completed(tender, article, unsure) or Tender(found.stage))
        return article.corrected(found)

    def _completed(
        self, tender: Tender | None, article: Article, unsure: Sequence[str]
    ) -> Tender | None:
        from scrapy_bodyx.tenders.attached import complete_tender  # slow to import

        documents = [
            (name, text and _without_figures(text, unsure))
            for link, content in self.attached
            for name, text in content.members or [(link.name, content.text)]
        ]
        if text := self.picture_text:
            pictured = [("", _without_figures(text, unsure))]
            tender = complete_tender(None, article.title, pictured, article.published) or tender
        return complete_tender(tender, article.title, documents, article.published)


def pictures_of(article: Article) -> list[Attachment]:
    """The first pictures of a notice that has no text of its own."""
    if not article.parts or len(article.body) > MAX_CAPTION_CHARS:
        return []
    urls = article.images[:MAX_PICTURES]
    return [Attachment(PurePosixPath(unquote(urlsplit(url).path)).name, url) for url in urls]


def _without_figures(text: str, lines: Sequence[str]) -> str:
    for line in lines:
        text = text.replace(line, _FIGURE.sub("□", line))
    return text


def _agreed(found: Tender, sure: Tender) -> Tender:
    """A record without the amounts and the deadline that the sure lines alone do not give."""
    winners = tuple(w if w in sure.winners else replace(w, amount=None) for w in found.winners)
    names = ("budget", "deadline", "amount")
    doubtful: dict[str, Any] = {n: None for n in names if getattr(found, n) != getattr(sure, n)}
    return replace(found, winners=winners, **doubtful)
