"""The other extractors, each as a function from a page to an item."""

import logging
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, version
from typing import Any, TypeAlias

from lxml import html

from benchmarks.corpus import Record
from scrapy_bodyx.page.tags import BLOCK_TAGS

Extractor: TypeAlias = Callable[[Record], Record]


def trafilatura(page: Record) -> Record:
    from trafilatura import bare_extraction

    found: Any = bare_extraction(
        page["html"], url=page["url"], with_metadata=True, include_comments=False
    )
    if not found:
        return {}
    fields = {"title": found.title, "published": found.date, "author": found.author}
    return {"body": found.text, **fields}


def magic_html(page: Record) -> Record:
    from magic_html import GeneralExtractor

    found = GeneralExtractor().extract(page["html"], base_url=page["url"])
    root = html.fromstring(found["html"])
    for element in root.iter(*BLOCK_TAGS):
        element.tail = f"\n{element.tail or ''}"
    return {"body": root.text_content(), "title": found["title"]}


def rs_trafilatura(page: Record) -> Record:
    from rs_trafilatura import extract

    found = extract(page["html"], url=page["url"])
    fields = {"title": found.title, "published": found.date, "author": found.author}
    return {"body": found.main_content, **fields}


def gne(page: Record) -> Record:
    from gne import GeneralNewsExtractor

    from scrapy_bodyx.fields.times import moments

    found = GeneralNewsExtractor().extract(page["html"])
    # GNE gives the time as the page spells it, and the source in its author field.
    day = next((moment.day for moment in moments(found["publish_time"])), None)
    fields = {"title": found["title"], "published": day, "source": found["author"]}
    return {"body": found["content"], **fields}


def resiliparse(page: Record) -> Record:
    from resiliparse.extract.html2text import extract_plain_text

    return {"body": extract_plain_text(page["html"], main_content=True, alt_texts=False)}


def installed_peers() -> dict[str, Extractor]:
    """The peers that are installed, by name and version. One that fails gives an empty item."""
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    peers = {}
    for peer in (trafilatura, magic_html, rs_trafilatura, gne, resiliparse):
        name = peer.__name__.replace("_", "-")
        try:
            peers[f"{name} {version(name)}"] = _forgiving(peer)
        except PackageNotFoundError:
            print(f"{name} is not installed, and is left out.")
    return peers


def _forgiving(peer: Extractor) -> Extractor:
    def run(page: Record) -> Record:
        try:
            return peer(page)
        except Exception:
            return {}

    return run
