"""How a spider's own value for a field compares with ours, on one page and over a crawl."""

from dataclasses import dataclass

from scrapy_bodyx.site.template import BODY

BODY_FIELDS = (BODY, "body_html", "body_markdown")
URL_FIELDS = ("attachments", "images", "file_urls")


@dataclass(frozen=True, slots=True)
class ValuePair:
    """The two values on one page. Of a body or a list, only where they part."""

    url: str
    theirs: str
    ours: str
    # The lines that would make our body the spider's, if a few whole lines would.
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Comparison:
    """One field, on some pages."""

    agree: int = 0
    differ: int = 0
    difference: ValuePair | None = None
    other_form: ValuePair | None = None  # the same value, but with its label, or as a list or HTML

    @property
    def pages(self) -> int:
        return self.agree + self.differ

    def __add__(self, later: "Comparison") -> "Comparison":
        """A later page shows more of what has been learned, and a value is better than none."""
        examples = [pair for pair in (later.difference, self.difference) if pair]
        return Comparison(
            self.agree + later.agree,
            self.differ + later.differ,
            min(examples, key=lambda pair: not pair.theirs, default=None),
            self.other_form or later.other_form,
        )
