"""The sites that the workbook and the messages name as needing attention."""

from collections.abc import Iterable
from dataclasses import dataclass

from scrapy_bodyx.health.diagnosis import Diagnosis
from scrapy_bodyx.health.judge import STATUSES, judge_start, remarks_on
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.passes import StartHealth


@dataclass(frozen=True, slots=True)
class Trouble:
    site: str
    url: str  # empty for a fault of the job's own
    reasons: tuple[Reason, ...]  # the worst first

    @property
    def key(self) -> str:
        """The same while a site fails in the same way, whichever of its pages shows that."""
        worst = self.reasons[0]
        return f"{self.url} {worst.root.code}" if self.url else str(worst.dump())


def failing_lists(starts: Iterable[StartHealth]) -> list[Trouble]:
    """The start URLs whose notices are being lost."""
    return [
        Trouble(start.name or start.url, start.url, tuple(remarks_on(start)))
        for start in starts
        if judge_start(start)
    ]


def misread_sites(sites: Iterable[Diagnosis]) -> list[Trouble]:
    """The monitored sites whose notices still come, but from a layout or pin that has broken."""
    troubles = []
    for site in sites:
        causes = [c for c in site.causes if STATUSES[c.status] == "bad" and not c.loses_notices]
        start = next((start for starts in site.site.starts.values() for start in starts), None)
        if causes and start:
            reasons = tuple(cause.reason for cause in causes)
            troubles.append(Trouble(start.name or start.url, start.url, reasons))
    return troubles
