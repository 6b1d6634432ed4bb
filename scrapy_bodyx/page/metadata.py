"""What a page says about itself in <title>, meta tags and JSON-LD."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from html import unescape
from typing import Any

from lxml import etree

# JSON-LD about these is about something on the page, not about the page.
_OTHER_THINGS = {"Comment", "ImageObject", "Organization", "Person", "Review", "WebSite"}


class Metadata:
    """Each part is read when it is first asked for."""

    def __init__(self, root: etree._Element) -> None:
        self._root = root

    @cached_property
    def title(self) -> str:
        element = next(self._root.iter("title"), None)
        return "" if element is None else " ".join((element.text or "").split())

    @cached_property
    def tags(self) -> dict[str, str]:
        """The first content of each meta tag, by its name in lower case."""
        tags: dict[str, str] = {}
        for element in self._root.iter("meta"):
            name = element.get("property") or element.get("name") or element.get("itemprop")
            if name and (content := element.get("content", "").strip()):
                tags.setdefault(name.strip().lower(), content)
        return tags

    @cached_property
    def things(self) -> list[dict[str, Any]]:
        """The JSON-LD objects, articles first."""
        things: list[dict[str, Any]] = []
        for script in self._root.iter("script"):
            if script.get("type", "").lower() == "application/ld+json":
                with suppress(ValueError, RecursionError):
                    things.extend(_objects(json.loads(script.text or "", strict=False)))
        return sorted(things, key=lambda thing: "headline" not in thing)

    def tagged(self, names: tuple[str, ...]) -> Iterator[str]:
        """The contents of these meta tags, in the order of the names."""
        return (" ".join(self.tags[name].split()) for name in names if name in self.tags)

    def linked(self, key: str) -> Iterator[Any]:
        """The page's own values for a JSON-LD key."""
        for thing in self.things:
            if str(thing.get("@type")) not in _OTHER_THINGS and (value := thing.get(key)):
                yield unescape(value) if isinstance(value, str) else value


def _objects(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, list):
        for member in data:
            yield from _objects(member)
    elif isinstance(data, dict):
        yield data
        yield from _objects(data.get("@graph"))
        yield from _objects(data.get("mainEntity"))
