"""Templates and revisions as JSON values: the store's rows, and `bodyx sites export`."""

from dataclasses import asdict
from datetime import datetime
from typing import Any, get_args

from lxml import etree

from scrapy_bodyx.page.paths import compiled
from scrapy_bodyx.site.agreement import Agreement
from scrapy_bodyx.site.revision import Event, Preview, Revision, Role
from scrapy_bodyx.site.template import Template

FORMAT_VERSION = 1
_TYPES: dict[str, type | tuple[type, ...]] = {
    "body": str,
    **dict.fromkeys(("title", "published", "source", "author"), (str, type(None))),
    **dict.fromkeys(("exclude", "url_shapes"), list),
    **dict.fromkeys(("exclude_links", "split", "always_dated"), bool),
    "boxes": (list, type(None)),
    **dict.fromkeys(("pages", "agreeing", "min_chars"), int),
    **dict.fromkeys(("max_link_share", "reliability"), (int, float)),
}


def dump_template(template: Template) -> dict[str, Any]:
    data = asdict(template)
    data.update(data.pop("agreement"))
    return data


def load_template(data: Any) -> Template:
    """Raises ValueError, naming what is wrong."""
    if not isinstance(data, dict) or "body" not in data:
        raise ValueError('a template must be an object with a "body" XPath')
    for name, value in data.items():
        if name not in _TYPES:
            raise ValueError(f'a template has no "{name}"')
        if not isinstance(value, _TYPES[name]):
            raise ValueError(f'"{name}" cannot be {value!r}')
    values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
    agreement = Agreement(values.pop("pages", 0), values.pop("agreeing", 0))
    template = Template(agreement=agreement, **values)
    fields = (template.title, template.published, template.source, template.author)
    for path in (template.body, *template.exclude, *filter(None, fields)):
        try:
            selects_nodes = isinstance(compiled(path)(etree.Element("html")), list)
        except (etree.XPathError, TypeError):
            selects_nodes = False
        if not selects_nodes:
            raise ValueError(f"{path!r} is not an XPath that selects elements")
    return template


def dump_revision(revision: Revision) -> dict[str, Any]:
    return {
        "at": revision.at.isoformat(),
        "event": revision.event,
        "template": dump_template(revision.template),
        "preview": revision.preview and asdict(revision.preview),
    }


def load_revision(host: str, data: Any) -> Revision:
    """Raises ValueError, naming what is wrong."""
    try:
        if data["event"] not in get_args(Event):
            raise ValueError(f"{data['event']!r} is not an event")
        preview = None
        if shown := data.get("preview"):
            lines = tuple(
                (role, str(text)) for role, text in shown["lines"] if role in get_args(Role)
            )
            preview = Preview(str(shown["url"]), lines)
        at = datetime.fromisoformat(data["at"])
        return Revision(
            host,
            data["event"],
            load_template(data["template"]),
            preview,
            at if at.tzinfo else at.astimezone(),
        )
    except KeyError as error:
        raise ValueError(f"{error} is missing") from None
    except (TypeError, AttributeError):
        raise ValueError("a revision is not laid out as an export is") from None
