"""What a page says about itself in <title>, meta tags and JSON-LD."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from html import unescape
from typing import Any

from lxml import etree

# JSON-LD about these is about something on the page, not about the page.
_OTHER_THINGS = {"Comment", "ImageObject", "Organization", "Person", "Review", "WebSite"}
_JSON_START = re.compile(r"\{|\[\s*\{")  # past a comment or CDATA mark
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TITLE = etree.XPath("descendant::title[1]")  # unlike iter(), this stops at the first
_DECODER = json.JSONDecoder(strict=False)


class Metadata:
    """Each part is read when it is first asked for."""

    def __init__(self, root: etree._Element) -> None:
        self._root = root

    @cached_property
    def title(self) -> str:
        found: Any = _TITLE(self._root)
        element = found[0] if found else None
        return "" if element is None else " ".join((element.text or "").split())

    @cached_property
    def tags(self) -> dict[str, list[str]]:
        """The contents of the meta tags, by their name in lower case."""
        tags: dict[str, list[str]] = {}
        for element in self._root.iter("meta"):
            name = element.get("property") or element.get("name") or element.get("itemprop")
            if name and (content := element.get("content", "").strip()):
                tags.setdefault(name.strip().lower(), []).append(content)
        return tags

    @cached_property
    def things(self) -> list[dict[str, Any]]:
        """The JSON-LD objects, articles first."""
        things: list[dict[str, Any]] = []
        for script in self._root.iter("script"):
            if script.get("type", "").lower() == "application/ld+json":
                with suppress(ValueError, RecursionError):
                    things.extend(_objects(_decoded(script.text or "")))
        return sorted(things, key=lambda thing: "headline" not in thing)

    def tagged(self, names: tuple[str, ...]) -> Iterator[str]:
        """The first content of each of these meta tags, in the order of the names."""
        return (" ".join(self.tags[name][0].split()) for name in names if name in self.tags)

    def linked(self, key: str) -> Iterator[Any]:
        """The page's own values for a JSON-LD key."""
        for thing in self.things:
            if (value := thing.get(key)) and _is_the_page(thing):
                yield unescape(value) if isinstance(value, str) else value


def types_of(thing: dict[str, Any]) -> set[str]:
    """A type may be one of several, and may be written as its address at schema.org."""
    types = thing.get("@type", [])
    return {str(t).rpartition("/")[2] for t in (types if isinstance(types, list) else [types])}


def _is_the_page(thing: dict[str, Any]) -> bool:
    types = types_of(thing)
    return types.isdisjoint(_OTHER_THINGS) or any(name.endswith("Article") for name in types)


def _decoded(script: str) -> Any:
    """A site that cuts a text in the middle of an emoji leaves half, which UTF-8 cannot hold."""
    script = script if '"' in script else unescape(script)  # some sites escape it all as HTML
    start = _JSON_START.search(script)
    data = _DECODER.raw_decode(script, start.start() if start else 0)[0]
    if _SURROGATE.search(script):
        return json.loads(json.dumps(data, ensure_ascii=False).encode(errors="ignore"))
    return data


def _objects(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, list):
        for member in data:
            yield from _objects(member)
    elif isinstance(data, dict):
        yield data
        yield from _objects(data.get("@graph"))
        yield from _objects(data.get("mainEntity"))
