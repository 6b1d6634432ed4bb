"""BODYX_COMPARE in a crawl: the spider's own values are read, counted, and left as they are."""

import logging
from collections.abc import Collection
from typing import Any

from itemadapter import ItemAdapter
from scrapy.http import Response

from scrapy_bodyx.comparing.comparison import Comparison
from scrapy_bodyx.comparing.same_value import compare_field
from scrapy_bodyx.crawl.items.filling import open_fields
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.responses import is_heavy, off_reactor
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.outcome import Outcome

logger = logging.getLogger("scrapy_bodyx")

UNCOMPARED = ("bodyx", "tender")  # no selector gives these


def given_fields(item: Any, options: Options, own: Collection[str] = ()) -> dict[str, Any]:
    """What the spider has set, by our names. `own` are the names of the user's own fields."""
    if not ItemAdapter.is_item(item):
        return {}
    adapter, unset = ItemAdapter(item), open_fields(item, options, own)
    return {
        ours: adapter[theirs]
        for ours, theirs in ({name: name for name in own} | options.fields).items()
        if theirs in adapter and ours not in (*unset, *UNCOMPARED)
    }


async def compare(
    state: CrawlState, given: dict[str, Any], response: Response, outcome: Outcome
) -> None:
    fields = await off_reactor(
        is_heavy(response), lambda: {n: _compared(n, v, outcome) for n, v in given.items()}
    )
    state.health.of(outcome.url).compare(fields)
    state.learners.count("compare/agree", sum(one.agree for one in fields.values()))
    state.learners.count("compare/differ", sum(one.differ for one in fields.values()))


def _compared(name: str, given: object, outcome: Outcome) -> Comparison:
    """A value that cannot be compared is no proof, and costs the item nothing."""
    try:
        return compare_field(name, given, outcome)
    except Exception:
        logger.exception("Could not compare the field %r on %s", name, outcome.url)
        return Comparison(differ=1)
