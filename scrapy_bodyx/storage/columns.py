"""The columns of `bodyx_items`."""

import sqlalchemy as sa

from scrapy_bodyx.storage.formats import LONG_TEXT, table

VERSION = 2
TEXT_COLUMNS = ("title", "published", "source", "author", "body", "body_html", "body_markdown")
JSON_COLUMNS = ("attachments", "images", "bodyx", "tender")
TENDER_NAMES = ("stage", "number", "project", "buyer", "agency")
MAX_NAME_CHARS = 255  # MySQL indexes no more. The column `tender` has the whole

_YUAN = sa.Numeric(18, 2, asdecimal=False)
ITEMS = table(
    "bodyx_items",
    sa.Column("url_hash", sa.String(64), primary_key=True),  # a URL is too long for an index
    sa.Column("url", LONG_TEXT),
    sa.Column("spider", LONG_TEXT),
    sa.Column("crawled_at", sa.String(32), nullable=False),
    *(sa.Column(name, LONG_TEXT) for name in (*TEXT_COLUMNS, *JSON_COLUMNS[:-1], "extra")),
    # From version 2.
    sa.Column("host", sa.String(MAX_NAME_CHARS), index=True),
    sa.Column("published_day", sa.Date, index=True),
    sa.Column("first_seen", sa.DateTime, index=True),
    sa.Column("fingerprint", sa.String(32), index=True),
    *(sa.Column(name, sa.String(MAX_NAME_CHARS), index=True) for name in TENDER_NAMES),
    sa.Column("budget", _YUAN, index=True),
    sa.Column("deadline", sa.DateTime, index=True),
    sa.Column("amount", _YUAN, index=True),
    *(sa.Column(name, LONG_TEXT) for name in ("winners", "tender", "withheld")),
)
