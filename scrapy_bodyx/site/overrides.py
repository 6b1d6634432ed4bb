"""XPaths that a user has pinned for one host."""

from dataclasses import dataclass, replace
from typing import Any

from lxml import etree

from scrapy_bodyx.article import Article, Part
from scrapy_bodyx.fields import credits
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.fields.title import join_lines
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.reader import read_outline, tidy
from scrapy_bodyx.site.extractor import outermost

TEXT_FIELDS = ("title", "published", "source", "author")


@dataclass(frozen=True, slots=True)
class Overrides:
    pins: dict[str, str]  # by field
    exclude: tuple[str, ...] = ()  # from the body

    def apply(self, article: Article, document: Document) -> Article:
        """A pin that matches nothing leaves its field as it was, and the reason says so."""
        changes: dict[str, Any] = {}
        missed = []
        body = article.parts[0].body if article.parts else Body()
        if path := self.pins.get("body"):
            if containers := outermost(_elements(document.root.xpath(path))):
                body = Body(containers)
                changes = {"method": "site", "confidence": 1.0, "xpath": path, "reason": None}
            else:
                missed.append("body")
        if changes or (self.exclude and body.containers):
            changes["parts"] = (Part(self._reread(body), document),)
        for name in TEXT_FIELDS:
            if name in self.pins:
                if value := _value(name, document.root.xpath(self.pins[name]), document):
                    changes[name] = value
                else:
                    missed.append(name)
        if missed and article.method != "none":
            changes["reason"] = f"the pinned XPath for {', '.join(missed)} matches nothing"
        return replace(article, **changes)

    def _reread(self, body: Body) -> Body:
        omitted = set(body.omitted)
        for container in body.containers:
            omitted.update(e for path in self.exclude for e in _elements(container.xpath(path)))
        blocks = [b for c in body.containers for b in read_outline(c, omitted).blocks]
        return Body(
            body.containers, [b for b in blocks if b.opener not in body.cut], omitted, body.cut
        )


def _elements(found: Any) -> list[Element]:
    """The elements that an XPath gave. `//div/text()` stands for the div."""
    results = found if isinstance(found, list) else []
    owners = (r if etree.iselement(r) else _owner(r) for r in results)
    return list(dict.fromkeys(e for e in owners if e is not None and isinstance(e.tag, str)))


def _owner(text: Any) -> Element | None:
    parent: Element | None = text.getparent()
    return parent.getparent() if parent is not None and text.is_tail else parent


def _value(name: str, found: Any, document: Document) -> str | None:
    for result in found if isinstance(found, list) else [found]:
        blocks = read_outline(result).blocks if etree.iselement(result) else []
        if etree.iselement(result):
            text = join_lines(blocks) or tidy(result.get("content") or result.text or "")
        else:
            text = tidy(str(result))
        if name == "published":
            text = next((m.iso for m in moments(text, document.root.get("lang", ""))), "")
        elif name in ("source", "author") and blocks:
            label = credits.labelled_source if name == "source" else credits.labelled_author
            text = next((value for value in map(label, blocks) if value is not None), text)
        if text:
            return text
    return None
