"""When one host may next be asked: by its Crawl-delay, its Retry-After, and its refusals."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scrapy_bodyx.messages.reason import Failure, Reason

SLOW_DOWN = (429, 503)
# In seconds. The gap between requests doubles at each refusal, and halves at each other answer.
FIRST_GAP, LONGEST_GAP, LEAST_GAP = 1.0, 30.0, 0.1
LONGEST_WAIT = 300.0  # a request that would wait longer fails at once, and its entry stays owed
REFUSED_URLS = 5  # in a row, after which the host is left alone for that long


@dataclass(slots=True)
class Pace:
    """Times are in seconds, by any one clock."""

    host: str
    crawl_delay: float = 0.0
    _gap: float = 0.0
    _last_sent: float = float("-inf")
    _slowed_at: float = float("-inf")
    _not_before: float = float("-inf")
    _rest: tuple[float, int] = (float("-inf"), 0)  # until when, and for which status
    _refused: set[str] = field(default_factory=set)

    def wait(self, now: float) -> float:
        """How long a request must still wait. Raises Failure if it should not be sent at all."""
        if now < self._rest[0]:
            raise Failure(Reason("fetch.overloaded", host=self.host, status=self._rest[1]))
        wait = max(self._not_before, self._last_sent + max(self.crawl_delay, self._gap)) - now
        if wait > LONGEST_WAIT:
            raise Failure(Reason("fetch.resting", host=self.host, limit=LONGEST_WAIT))
        return max(wait, 0.0)

    def sent(self, now: float) -> None:
        self._last_sent = now

    def answered(self, url: str, status: int, retry_after: str, sent: float, now: float) -> None:
        if status not in SLOW_DOWN:
            if sent > self._slowed_at:
                self._gap = self._gap / 2 if self._gap > LEAST_GAP else 0.0
                self._refused.clear()
            return
        if sent > self._slowed_at:  # requests that were out together count as one refusal
            self._gap, self._slowed_at = min(max(2 * self._gap, FIRST_GAP), LONGEST_GAP), now
            self._refused.add(url)
        self._not_before = max(self._not_before, now + max(_seconds(retry_after), self._gap))
        if len(self._refused) >= REFUSED_URLS:
            self._rest = now + LONGEST_WAIT, status
            self._refused.clear()


def _seconds(retry_after: str) -> float:
    """The header holds either seconds or a time."""
    try:
        if retry_after.strip().replace(".", "", 1).isdecimal():
            return float(retry_after)
        then = parsedate_to_datetime(retry_after)
    except ValueError:
        return 0.0
    return (then.replace(tzinfo=then.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
