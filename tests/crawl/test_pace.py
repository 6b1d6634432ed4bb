from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from scrapy_bodyx.crawl.polite.pace import Pace
from scrapy_bodyx.messages.reason import Failure


def ask(pace, now, status, retry_after="", url="/a"):
    """Send a request as soon as that is allowed, and return when it was."""
    now += pace.wait(now)
    pace.sent(now)
    pace.answered(url, status, retry_after, now, now)
    return now


def test_a_crawl_delay_spaces_all_requests():
    pace = Pace("a.test", crawl_delay=2)
    assert [ask(pace, 0, 200) for _ in range(3)] == [0, 2, 4]


def test_refusals_double_the_gap_and_answers_halve_it():
    pace = Pace("a.test")
    times = [ask(pace, 0, status) for status in (429, 503, 429, 200, 200, 200)]
    assert times == [0, 1, 3, 7, 9, 10]


def test_requests_that_were_out_together_count_as_one_refusal():
    pace = Pace("a.test")
    for n in range(8):
        pace.answered(f"/{n}", 429, "", sent=0, now=0.5)
    assert pace.wait(0.5) == 1


@pytest.mark.parametrize(("header", "seconds"), [("20", 20), ("in 20", 20), ("soon", 1), ("-5", 1)])
def test_retry_after_is_seconds_or_a_time(header, seconds):
    if header == "in 20":
        header = format_datetime(datetime.now(UTC) + timedelta(seconds=20), usegmt=True)
    ask(pace := Pace("a.test"), 0, 429, header)
    assert seconds - 5 < pace.wait(0) <= seconds


def test_a_very_long_wait_fails_at_once():
    ask(pace := Pace("a.test"), 0, 503, "3600")
    with pytest.raises(Failure, match="asks for a pause of more than 300 seconds"):
        pace.wait(1)


def test_a_host_that_refuses_page_after_page_is_left_alone_for_a_while():
    pace = Pace("a.test")
    last = [ask(pace, 0, 429, url=f"/{n}") for n in range(5)][-1]
    with pytest.raises(Failure, match="keeps answering HTTP 429"):
        pace.wait(last + 1)
    assert pace.wait(last + 300) == 0
