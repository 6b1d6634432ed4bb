"""Taking pages through a host's learner as a crawl does, with no Scrapy."""

from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.watch.learner import HostLearner, judge


def visit(learner, page, url):
    reading = learner.examine(open_page(page, url))
    learner.screen(reading)
    revisions = learner.record(reading)
    if learner.is_due:
        revisions += learner.conclude(judge(learner.samples, learner.lesson, learner.standard))
    return reading, revisions


def feed(pages, learner=None):
    """Each page's article, and every event but the guesses."""
    learner, articles, events = learner or HostLearner("example.test", Standard()), [], []
    for n, page in enumerate(pages):
        reading, revisions = visit(learner, page, f"http://example.test/notice/{n}.html")
        articles.append(reading.article)
        events += [revision.event for revision in revisions if revision.event != "unsure"]
    return learner, articles, events
