"""Extraction and learning without a crawl."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from scrapy_bodyx.article import Article
from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.standard import check_name
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Page, UnreadablePage, check_page_type, open_page
from scrapy_bodyx.search.analysis import Analysis
from scrapy_bodyx.site.apply.extraction import read_page
from scrapy_bodyx.site.apply.pins import Pins
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.learn.learning import learn_site
from scrapy_bodyx.site.learn.sample import Sample, can_be_sample, fingerprint
from scrapy_bodyx.site.teach.checking import check_given, refuse_wall
from scrapy_bodyx.site.teach.examples import Example
from scrapy_bodyx.site.template import BODY, Site

ExampleValues: TypeAlias = Mapping[str, str | Sequence[str] | None]

logger = logging.getLogger(__name__)


def extract(page: Page, url: str | None = None, *, site: Site | None = None) -> Article:
    """Extract a page by the site's templates if one fits it, and by the search otherwise.

    No page makes this raise: one that has no body gives method "none" and a reason.
    """
    return extract_pinned(page, url, site or Site())


def extract_pinned(page: Page, url: str | None, site: Site, pins: Sequence[Pins] = ()) -> Article:
    check_page_type(page)
    taught = [Pins(site.taught, taught=True)] if site.taught else []
    try:
        document = open_page(page, url)
        return read_page(document, site.templates, [*taught, *pins], unsure=site.unsure).article
    except Exception as error:
        return failure(error, url).with_values(dict.fromkeys(site.taught))


def learn(
    pages: Mapping[str, Page],
    *,
    confidence: float = 0.8,
    min_samples: int = 5,
    examples: Mapping[str, ExampleValues] | None = None,
) -> Site:
    """Learn a site's templates from its pages, given by URL.

    `examples` has, for some of those URLs, the right values as a person would copy them. "keep" and
    "drop" give lines of the body, and a pair gives a value with the line that is meant. An example
    that its own page would not give exactly is a ValueError.
    """
    standard = Standard(confidence, min_samples)
    given = [example_of(url, pages.get(url), values) for url, values in (examples or {}).items()]
    distinct = {fingerprint(analysis.body.text): analysis for analysis in _samples(pages)}
    layouts, lesson = learn_site(list(distinct.values()), given, last_chance=standard)
    taught_first = sorted(layouts, key=lambda layout: not layout.template.taught)
    sure = tuple(layout.template for layout in taught_first if not layout.pages_needed(standard))
    unsure = tuple(layout.template for layout in layouts if layout.pages_needed(standard))
    site = Site(sure, unsure, lesson.places)
    for example in given:
        check_given(example, site)
    return site


def example_of(url: str, page: Page | None, values: ExampleValues) -> Example:
    if page is None:
        raise ExampleError(f"there is an example for {url}, which is not one of the pages")
    check_page_type(page)
    if not isinstance(values, Mapping):
        raise ExampleError(f"the example for {url} must be a dict of fields and their values")
    fields: dict[str, str | None] = {}
    lines: dict[str, str] = {}
    named: dict[str, tuple[str, ...]] = {"keep": (), "drop": ()}
    try:
        for name, value in values.items():
            check_name(name, (BODY,))
            given = list(value) if isinstance(value, list | tuple) else [value]
            if name in named:
                named[name] = tuple(t for line in given if (t := _text(name, line)) is not None)
            elif len(given) == 2 and name != BODY and (line := _text(name, given[1])):
                fields[name], lines[name] = _text(name, given[0]), line
            else:
                fields[name] = _text(name, value)
        sample = Sample.of(open_page(page, url))
        example = Example(sample, fields, named["keep"], named["drop"], lines)
        refuse_wall(example)
    except ExampleError:
        raise
    except (ValueError, UnreadablePage) as error:
        raise ExampleError(f"the example for {url} cannot be used: {error}") from None
    return example


def _text(name: str, value: object) -> str | None:
    if not isinstance(value, str | None):
        raise ValueError(f"{name} must be text as the page shows it, not {value!r}")
    return value


def failure(error: Exception, url: str | None) -> Article:
    """The result for a page that could not be read. A fault of ours is logged as well."""
    if isinstance(error, UnreadablePage):
        return Article("none", why=error.reason)
    logger.error("Could not extract %s", url or "a page", exc_info=error)
    return Article("none", why=Reason("unreadable.fault", error=repr(error)))


def _samples(pages: Mapping[str, Page]) -> Iterator[Analysis]:
    for url, page in pages.items():
        check_page_type(page)
        try:
            reading = read_page(open_page(page, url))
            if not reading.blocked and can_be_sample(reading.searched()):
                yield reading.searched()
        except Exception as error:
            failure(error, url)
