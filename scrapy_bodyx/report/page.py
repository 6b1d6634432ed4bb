"""The report as one HTML page."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import get_args

from jinja2 import Environment, StrictUndefined, Template

from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.health.judge import STATUSES
from scrapy_bodyx.health.selectors import summary_of
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.output.terminal import plain
from scrapy_bodyx.report import chart
from scrapy_bodyx.report.panels import origins_of, panels_of
from scrapy_bodyx.report.review import Review
from scrapy_bodyx.report.shell import web_address
from scrapy_bodyx.site.apply.preview import GAP, MAX_LINE_CHARS
from scrapy_bodyx.storage.updates import Update, UpdateKind

# Up to so many sites that need attention start open, and so many healthy ones are in view.
MAX_OPEN_CARDS, MAX_HEALTHY_IN_VIEW = 2, 10
NOTICES_IN_VIEW, MAX_NOTICES = 10, 1000  # of each kind


def render(found: Review, updates: Sequence[Update] | None, say: Phrases) -> str:
    """With no daily job or database there are no `updates`, and the page opens on the sites."""
    script, rows = _resource("page.js"), found.rows
    troubled = [row for row in rows if row.needs_attention]
    healthy = [row for row in rows if not row.needs_attention]
    spiders = {name for row in rows for name in (row.site.spider, *row.site.health)}
    page = _template().render(
        say=say,
        review=found,
        news=None if updates is None else _by_kind(updates),
        troubled=troubled,
        healthy=healthy,
        hosts={row.site.key: row for row in found.hosts},
        counts=Counter(row.status for row in rows),
        names_spiders=len(spiders) > 1,
        opens_cards=len(troubled) <= MAX_OPEN_CARDS,
        opens_healthy=len(healthy) <= MAX_HEALTHY_IN_VIEW,
        now=datetime.now(UTC).astimezone(),
        style=_resource("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return plain(page)


def _by_kind(updates: Sequence[Update]) -> dict[str, list[Update]]:
    """Each kind with the nearest deadline first."""
    ordered = sorted(updates, key=lambda update: update.deadline or datetime.max)
    kinds = {kind: [u for u in ordered if u.kind == kind] for kind in get_args(UpdateKind)}
    return {kind: some for kind, some in kinds.items() if some}


@cache
def _template() -> Template:
    """The source's indentation is dropped, since every site would repeat it."""
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.policies["json.dumps_kwargs"] = {}  # keys stay in their order
    jinja.filters["said"] = lambda reason, say: say(reason)
    jinja.globals |= {
        "tones": STATUSES,
        "GAP": GAP,
        "MAX_LINE_CHARS": MAX_LINE_CHARS,
        "fields": list(FIELDS),
        "NOTICES_IN_VIEW": NOTICES_IN_VIEW,
        "MAX_NOTICES": MAX_NOTICES,
        "chart": chart,
        "summary_of": summary_of,
        "panels_of": panels_of,
        "origins_of": origins_of,
        "web_address": web_address,
    }
    source = "".join(_resource(f"{name}.html") for name in ("layouts", "card", "notices", "page"))
    return jinja.from_string("\n".join(line.strip() for line in source.splitlines()))


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
