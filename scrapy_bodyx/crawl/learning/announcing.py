"""Telling the user of what happens to a template: in the log, the stats, and a signal."""

import logging

from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.signals import site_redesigned
from scrapy_bodyx.site.template import BODY
from scrapy_bodyx.site.watch.learner import HostLearner
from scrapy_bodyx.site.watch.revision import Revision

logger = logging.getLogger("scrapy_bodyx")


def count(crawler: Crawler, name: str, by: int = 1) -> None:
    if stats := crawler.stats:
        stats.inc_value(f"bodyx/{name}", by)


def announce(revision: Revision, crawler: Crawler) -> None:
    host, template = revision.host, revision.template
    if revision.event == "learned" and revision.widens:
        count(crawler, "templates/widened")
        logger.info("Widened %s's template %s to pages that were unlike it.", host, template.body)
    elif revision.event == "learned":
        count(crawler, "templates/learned")
        logger.info(
            "Learned %s from %d pages, with confidence %.2f: body %s, time %s, source %s",
            *(host, template.agreement.pages, template.confidence),
            *(template.body, template.published, template.source),
        )
    elif revision.event == "redesigned":
        _announce_redesign(revision, crawler)
    elif revision.event == "restored":
        logger.info("%s still serves the layout of %s too.", host, template.body)


def announce_end(learner: HostLearner, crawler: Crawler) -> None:
    if learner.is_learned:
        count(crawler, "sites/learned")
    elif guess := learner.guess:
        count(crawler, "sites/unsure")
        logger.info(
            "Not sure about %s, so it stays on the search: %d of %d pages agree, "
            "and it needs %d more that do.",
            *(learner.host, guess.agreement.agreeing, guess.agreement.pages),
            guess.agreement.pages_needed(learner.standard),
        )


def _announce_redesign(revision: Revision, crawler: Crawler) -> None:
    host, template, field = revision.host, revision.template, revision.moved or BODY
    count(crawler, "redesigns")
    logger.warning(
        "%s looks redesigned: %s no longer gives the %s. Its pages go to the search "
        "until it is learned again.",
        *(host, template.xpath(field), field),
    )
    crawler.signals.send_catch_log(
        site_redesigned, host=host, xpath=template.body, field=field, spider=crawler.spider
    )
