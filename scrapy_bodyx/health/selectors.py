"""Which of a spider's own selectors can go, by the crawls that ran with BODYX_COMPARE."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from scrapy_bodyx.comparing.comparison import Comparison
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.health import Health

MIN_PAGES = 5  # as many as a template is learned from


@dataclass(frozen=True, slots=True)
class SelectorVerdict:
    field: str
    comparison: Comparison
    at: str  # when the crawl that decides began

    @property
    def answer(self) -> Literal["go", "keep", "unproven"]:
        if self.comparison.differ:
            return "keep"
        return "go" if self.comparison.agree >= MIN_PAGES else "unproven"

    @property
    def reason(self) -> Reason:
        counts = self.comparison
        return Reason(
            f"selector.{self.answer}", pages=counts.pages, differ=counts.differ, least=MIN_PAGES
        )


def summary_of(verdicts: Sequence[SelectorVerdict]) -> Reason:
    if not verdicts:
        return Reason("selector.none_set")
    free = sum(verdict.answer == "go" for verdict in verdicts)
    code = "selector.all_go" if free == len(verdicts) else "selector.some_go"
    return Reason(code, free=free, count=len(verdicts), at=max(v.at for v in verdicts))


def judge_selectors(crawls: Sequence[Health]) -> list[SelectorVerdict] | None:
    """One for each field that the spider still sets. None if no crawl has compared."""
    compared = [(crawl.at, crawl.compared) for crawl in crawls if crawl.compared is not None]
    if not compared:
        return None
    return [
        reduce(
            _deciding, (SelectorVerdict(name, by[name], at) for at, by in compared if name in by)
        )
        for name in compared[-1][1]
    ]


def _deciding(earlier: SelectorVerdict, later: SelectorVerdict) -> SelectorVerdict:
    """A few pages that agree do not overrule a crawl of many."""
    is_weighty = later.comparison.differ or 2 * later.comparison.pages > earlier.comparison.pages
    return later if is_weighty else earlier
