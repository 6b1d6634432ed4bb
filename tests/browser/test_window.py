import asyncio

import pytest

from scrapy_bodyx.browser import window
from scrapy_bodyx.browser.tour import Tour
from scrapy_bodyx.browser.traffic import Answer
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.recipes.replies import Exchange
from tests.indexes.pages import rows, title

pytestmark = pytest.mark.usefixtures("browser")

# Its rows take their clicks by a listener, and open a window.
LISTENING = f"""<ul>{rows("<li><p>{title}</p><i>{date}</i></li>", 6)}</ul><script>
document.querySelectorAll("li").forEach((row, n) =>
  row.addEventListener("click", () => open(`/n/${{n}}`)));
new WebSocket(`ws://${{location.host}}/socket`)</script>"""


def in_browser(pages, work):
    async def relay(call, method, follow):
        text = pages.get(call.url, "<p>正文</p>")
        headers = {"content-type": "text/html; charset=utf-8"}
        return Answer(Exchange(call, call.url, text), 200, headers, text.encode())

    async def run():
        opened = window.Window(relay)
        try:
            return await work(Tour(opened, next(iter(pages)), None))
        finally:
            await opened.close()

    return asyncio.run(run())


def test_a_row_is_opened_by_a_click_and_nothing_gets_past_the_relay(site):
    async def second(tour):
        return await tour.open((await tour.rows(1))[1])

    opening = in_browser({site.url(): LISTENING}, second)
    assert (opening.row.title, opening.url, opening.drawn) == (title(1), site.url("/n/1"), "正文")
    assert site.hits == []


def test_a_page_that_loops_is_given_up(site, monkeypatch):
    monkeypatch.setattr(window, "ANSWER_SECONDS", 2)
    with pytest.raises(Failure) as failure:
        in_browser({site.url(): "<script>while (true);</script>"}, lambda tour: tour.rows(1))
    assert failure.value.reason == window.HUNG
