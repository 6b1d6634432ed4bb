"""Using a host's examples again, on their pages as they are now."""

import logging
from dataclasses import replace

from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.compat import in_thread
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.pages import open_response
from scrapy_bodyx.crawl.requests import PART, RequestContext, Unfetched, fetch
from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.site.learn.learning import learn_site, searched
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.teach.examples import Example, Lesson
from scrapy_bodyx.site.watch.learner import HostLearner

logger = logging.getLogger("scrapy_bodyx")


async def retaught(learner: HostLearner, context: RequestContext, crawler: Crawler) -> Lesson:
    """An example that can no longer be used keeps the page that it was given with."""
    lesson, samples = learner.lesson, list(learner.samples)
    examples = [await _refreshed(example, context, crawler) for example in lesson.examples]
    shown = {name for example in examples for name, value in example.values.items() if value}
    examples = [_without_absences(example, shown) for example in examples]
    try:
        return await in_thread(lambda: learn_site(searched(samples), examples, strict=False)[1])
    except ExampleError as error:
        logger.warning("%s may have changed, and now %s. Teach it again.", learner.host, error)
        return lesson


def _without_absences(example: Example, names: set[str]) -> Example:
    """A page that lacked a field may show it in the new layout, and must not rule its place out."""
    values = {name: value for name, value in example.values.items() if value or name not in names}
    return replace(example, values=values)


async def _refreshed(example: Example, context: RequestContext, crawler: Crawler) -> Example:
    count(crawler, "examples/fetched")
    try:
        response = await fetch(crawler, context.request(example.url, PART))
        fresh = replace(example, page=Sample.of(await in_thread(open_response, response)))
        fresh = replace(fresh, page=replace(fresh.page, url=example.url))
        await in_thread(learn_site, [], [fresh])
    except (Unfetched, UnreadablePage, ExampleError) as error:
        count(crawler, "examples/lost")
        logger.warning("An example cannot be used again, since %s. Teach its site again.", error)
        return example
    return fresh
