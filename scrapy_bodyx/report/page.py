"""The report as one HTML page."""

from base64 import b64encode
from collections import Counter
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.health.judge import STATUSES
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.output.terminal import plain
from scrapy_bodyx.report import chart
from scrapy_bodyx.report.panels import origins_of, panels_of
from scrapy_bodyx.report.review import Review
from scrapy_bodyx.report.shell import web_address
from scrapy_bodyx.site.apply.preview import GAP, MAX_LINE_CHARS

# Up to so many sites that need attention start open, and so many healthy ones are in view.
MAX_OPEN_CARDS, MAX_HEALTHY_IN_VIEW = 2, 10


def render(found: Review, say: Phrases) -> str:
    script, verdicts = _resource("page.js"), found.verdicts
    troubled = [verdict for verdict in verdicts if verdict.case.needs_attention]
    healthy = [verdict for verdict in verdicts if not verdict.case.needs_attention]
    spiders = {name for v in verdicts for name in (v.site.spider, *v.site.health)}
    page = _template().render(
        say=say,
        review=found,
        troubled=troubled,
        healthy=healthy,
        counts=Counter(verdict.status for verdict in verdicts),
        names_spiders=len(spiders) > 1,
        opens_cards=len(troubled) <= MAX_OPEN_CARDS,
        opens_healthy=len(healthy) <= MAX_HEALTHY_IN_VIEW,
        now=datetime.now(UTC).astimezone(),
        style=_resource("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return plain(page)


@cache
def _template() -> Template:
    """The source's indentation is dropped, since every site would repeat it."""
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.globals |= {
        "tones": STATUSES,
        "GAP": GAP,
        "MAX_LINE_CHARS": MAX_LINE_CHARS,
        "fields": list(FIELDS),
        "chart": chart,
        "panels_of": panels_of,
        "origins_of": origins_of,
        "web_address": web_address,
    }
    source = _resource("card.html") + _resource("page.html")
    return jinja.from_string("\n".join(line.strip() for line in source.splitlines()))


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
