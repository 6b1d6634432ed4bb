"""What is learned about one layout of a site."""

from dataclasses import dataclass, field

from scrapy_bodyx.site.agreement import Agreement


@dataclass(frozen=True, slots=True)
class Template:
    """XPaths that can be pasted into `response.xpath()`, and what the samples were like."""

    body: str
    agreement: Agreement
    exclude: tuple[str, ...] = ()  # relative to the body
    exclude_links: bool = False  # whether lines that are only a link are left out too
    title: str | None = None
    published: str | None = None
    source: str | None = None
    author: str | None = None
    # The samples' range. A page outside it does not fit, and goes to the search.
    split: bool = False  # whether the body path may select several elements
    boxes: tuple[str, ...] | None = None  # the named boxes that held body text; None for any
    min_chars: int = 0
    max_link_share: float = 1.0
    always_dated: bool = False
    reliability: float = 0.5  # how likely a body that it gives is to be clean
    url_shapes: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[str | None, ...]:
        """Templates with the same key are versions of one template."""
        return self.body, self.title, self.published

    @property
    def confidence(self) -> float:
        return self.agreement.confidence


@dataclass(frozen=True, slots=True)
class Site:
    """The templates that reached confidence, and the best guesses that did not."""

    templates: tuple[Template, ...] = ()
    unsure: tuple[Template, ...] = field(default=(), repr=False)
