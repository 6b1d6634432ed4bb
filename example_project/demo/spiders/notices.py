from collections.abc import AsyncIterator, Iterator

from scrapy import Request, Spider
from scrapy.http import Response


class NoticesSpider(Spider):
    """Follows each site's index, and has no selector for any field.

    scrapy crawl notices -a urls=URL,URL -O items.jsonl
    """

    name = "notices"
    urls = ""

    async def start(self) -> AsyncIterator[Request]:
        for url in filter(None, self.urls.split(",")):
            yield Request(url)

    def parse(self, response: Response) -> Iterator[Request]:
        for href in response.css("ul.list a::attr(href)").getall():
            yield response.follow(href, self.parse_notice)
        for href in response.css("a.next::attr(href)").getall():
            yield response.follow(href)

    def parse_notice(self, response: Response) -> Iterator[dict[str, str]]:
        yield {"url": response.url}
