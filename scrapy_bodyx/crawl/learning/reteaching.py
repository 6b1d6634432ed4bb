"""Using a host's examples again, on their pages as they are now."""

import logging
from dataclasses import replace

from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.requests import PART, RequestContext, fetch
from scrapy_bodyx.crawl.responses import off_reactor, open_response
from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.site.learn.learning import learn_site, searched
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.teach.checking import refuse_wall
from scrapy_bodyx.site.teach.examples import Example, Lesson
from scrapy_bodyx.site.watch.learner import HostLearner

logger = logging.getLogger("scrapy_bodyx")


async def retaught(learner: HostLearner, context: RequestContext, crawler: Crawler) -> Lesson:
    """An example that can no longer be used keeps the page that it was given with."""
    lesson, samples = learner.lesson, list(learner.samples)
    examples = [await _refreshed(example, context, crawler) for example in lesson.examples]
    shown = {name for example in examples for name, value in example.values.items() if value}
    examples = [_without_absences(example, shown) for example in examples]
    _, fresh = await off_reactor(
        True, lambda: learn_site(searched(samples), examples, strict=False)
    )
    if lost := sorted(lesson.places.keys() - fresh.places.keys()):
        message = "%s may have changed, and its examples no longer teach %s. Teach it again."
        logger.warning(message, learner.host, ", ".join(lost))
        return lesson
    return fresh


def _without_absences(example: Example, names: set[str]) -> Example:
    """A page that lacked a field may show it in the new layout, and must not rule its place out."""
    values = {name: value for name, value in example.values.items() if value or name not in names}
    return replace(example, values=values)


async def _refreshed(example: Example, context: RequestContext, crawler: Crawler) -> Example:
    count(crawler, "examples/fetched")
    try:
        response = await fetch(crawler, context.request(example.url, PART))
        return await off_reactor(True, lambda: _on_page(example, response))
    except (Failure, UnreadablePage, ExampleError) as error:
        count(crawler, "examples/lost")
        logger.warning("An example cannot be used again, since %s. Teach its site again.", error)
        return example


def _on_page(example: Example, response: Response) -> Example:
    """Raises ExampleError if the page no longer shows what the example says."""
    fresh = replace(example, page=replace(Sample.of(open_response(response)), url=example.url))
    refuse_wall(fresh)
    learn_site([], [fresh])
    return fresh
