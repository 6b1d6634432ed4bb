"""The page that we make of a notice in JSON. Its places are known, and are not the site's."""

from html import escape

from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.indexes.row_dates import is_chinese
from scrapy_bodyx.page.document import Document

MADE_BODY = '//*[@id="bodyx-body"]'
MADE_PLACES: dict[str, tuple[Place, ...]] = {
    name: (Place(f'//*[@id="bodyx-{name}"]', exact=True),)
    for name in ("title", "published", "source")
}
# The body's box is no <div>, which a stray </div> in the body would close.
_PAGE = """<html id="bodyx-made"><head><meta charset="utf-8"><title>{title}</title></head><body>
<main><h1 id="bodyx-title">{title}</h1><p>{byline}</p>
<article id="bodyx-body">{body}</article>{files}</main></body></html>"""


def made_page(entry: Entry, source: str, body: str, files: str) -> str:
    """The body and the files are markup."""
    labels = ("发布时间：", "来源：") if is_chinese(entry.title) else ("Published: ", "Source: ")
    parts = zip(("published", "source"), labels, (entry.published, source), strict=True)
    byline = (f'{label}<b id="bodyx-{name}">{escape(v)}</b>' for name, label, v in parts if v)
    return _PAGE.format(title=escape(entry.title), byline=" ".join(byline), body=body, files=files)


def is_made(document: Document) -> bool:
    return document.root.get("id") == "bodyx-made"
