"""What is extracted from one page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from scrapy_bodyx.fields.attachments import Attachment, find_attachments
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.markdown import to_markdown
from scrapy_bodyx.page.marks import path_to
from scrapy_bodyx.page.markup import Markup, render, sanitise
from scrapy_bodyx.page.paths import xpath_of
from scrapy_bodyx.search.analysis import Analysis
from scrapy_bodyx.tenders.record import Tender

Method: TypeAlias = Literal["site", "search", "none"]


class Part(NamedTuple):
    body: Body
    document: Document


@dataclass(frozen=True)
class Article:
    """A page's body and fields. The costlier ones are computed when they are first read."""

    method: Method
    confidence: float = 0.0
    xpath: str | None = None
    why: Reason | None = None  # not public: `reason`, as a code
    title: str | None = None
    published: str | None = None
    source: str | None = None
    author: str | None = None
    # Not public. The page's own part, and one for each frame and numbered page that was joined in.
    parts: tuple[Part, ...] = field(default=(), repr=False, compare=False)
    fields: dict[str, str | None] = field(default_factory=dict, hash=False)  # the user's own
    # Not public. For each field, the values that an example has ruled out.
    never: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def from_search(cls, analysis: Analysis, why: Reason | None = None) -> "Article":
        body = analysis.body
        if not body.containers:
            article = cls("none", why=Reason("body.none"))
        else:
            article = cls(
                "search",
                round(analysis.confidence, 3),
                xpath_of(path_to(analysis.node.element if analysis.node else body.containers[0])),
                why if body.blocks else Reason("body.no_text"),
                parts=(Part(body, analysis.document),),
            )
        return article.with_values({name: f.value for name, f in analysis.findings.items()})

    @property
    def reason(self) -> str | None:
        return str(self.why) if self.why else None

    @property
    def values(self) -> dict[str, str | None]:
        """Not public. Every field's value, ours and the user's own."""
        return {name: getattr(self, name) for name in _ATTRIBUTES} | self.fields

    def with_values(self, values: Mapping[str, str | None]) -> "Article":
        """Not public. A copy with these fields changed."""
        ours: dict[str, Any] = {name: values[name] for name in _ATTRIBUTES if name in values}
        others = {name: value for name, value in values.items() if name not in ours}
        return replace(self, **ours, fields=self.fields | others)

    @cached_property
    def body(self) -> str:
        return "\n".join(body.text for body, _ in self.parts if body.blocks)

    @cached_property
    def body_html(self) -> str:
        return sanitise("".join(markup.draft for markup in self._markup))

    @cached_property
    def body_markdown(self) -> str:
        return to_markdown(self.body_html) if self.body_html else ""

    @cached_property
    def attachments(self) -> list[Attachment]:
        return list(dict.fromkeys(a for part in self.parts for a in find_attachments(*part)))

    @cached_property
    def images(self) -> list[str]:
        return list(dict.fromkeys(url for markup in self._markup for url in markup.images))

    @cached_property
    def tender(self) -> Tender | None:
        from scrapy_bodyx.tenders.read_tender import read_page_tender  # slow to import

        return self.corrected(read_page_tender(self.parts, self.title, self.published))

    def corrected(self, tender: Tender | None) -> Tender | None:
        """Not public. The user's own fields outrank the tender's of the same names."""
        from scrapy_bodyx.tenders.corrections import with_corrections

        return with_corrections(tender, self.values, self.never) if self.fields else tender

    @cached_property
    def _markup(self) -> list[Markup]:
        return [render(*part) for part in self.parts]


# A field with no attribute of its own goes into `fields`.
_ATTRIBUTES = [name for name in FIELDS if name in Article.__dataclass_fields__]
