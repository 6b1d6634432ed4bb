"""A notice that comes in a row or in a reply, as the page that a site would make of it."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from html import escape, unescape

from scrapy_bodyx.indexes.index import Call, Entry
from scrapy_bodyx.indexes.json_columns import link_in, plain_text
from scrapy_bodyx.indexes.json_values import leaves, name_of
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.made_pages import made_page
from scrapy_bodyx.recipes.moving_times import at_time
from scrapy_bodyx.recipes.recipe import NoticeSource
from scrapy_bodyx.recipes.replay import CAPTCHA, Replay
from scrapy_bodyx.recipes.replies import Exchange
from scrapy_bodyx.recipes.row_patterns import filled
from scrapy_bodyx.recipes.slots import with_values
from scrapy_bodyx.words import file_words, json_words

NO_NOTICE = Reason("recipe.no_notice")
MAX_NAME_CHARS = 200
_MARKUP = re.compile(r"</?(?:p|div|br|table|span|img|a|h\d|ul|section)\b", re.IGNORECASE)
_DOCUMENT_PARTS = re.compile(
    r"<title\b[^<]*+</title>|</?(?:html|head|body)\b[^<>]*+>|<(?:!doctype|meta|base)\b[^<>]*+>",
    re.I,
)


async def notice_page(entry: Entry, replay: Replay) -> str | None:
    """None where the notice is on the page at its address. Raises Failure."""
    source, row = replay.recipe.notice, json.loads(entry.row or "{}")
    if source.kind == "row" and row:
        return page_of(entry, row, source.body) if row.get(source.body) else None
    if (call := notice_call(source, row)) is None:
        return None
    reply = await replay.send(call)
    if source.body is None and "<body" in reply.text.lower():
        return reply.text  # a whole page, with the site's menus
    values = values_in(reply)
    if not (values.get(source.body or "") or any(_files(values))):
        raise Failure(CAPTCHA if reply.wants_a_person else NO_NOTICE)
    return page_of(entry, values, source.body)


def notice_call(source: NoticeSource, row: Mapping[str, str]) -> Call | None:
    values = {slot: filled(pattern, row) or "" for slot, pattern in source.fills.items()}
    if source.request is None or not all(values.values()):
        return None
    return with_values(at_time(source.request, source.times, datetime.now(UTC)), values)


def values_in(reply: Exchange) -> dict[str, str]:
    """A reply of HTML is one value, with an empty path."""
    return dict(leaves(reply.json.value)) if reply.json else {"": reply.text}


def page_of(entry: Entry, values: Mapping[str, str], body: str | None) -> str:
    named = (v for k, v in values.items() if json_words.SOURCE.search(name_of(k)))
    source = next((v for v in map(plain_text, named) if _is_name(v)), "")
    markup = as_markup(values.get(body or "", ""))
    return made_page(entry, source, markup, "".join(_files(values)))


def as_markup(body: str) -> str:
    """A body may be HTML, a whole page, HTML that was escaped once more, or plain text."""
    if not _MARKUP.search(body) and _MARKUP.search(unescape(body)):
        body = unescape(body)
    if _MARKUP.search(body):
        return _DOCUMENT_PARTS.sub("", body)
    return "".join(f"<p>{escape(unescape(line))}</p>" for line in body.splitlines() if line.strip())


def _is_name(text: str) -> bool:
    is_code = text.isascii() and (text.islower() or not any(map(str.isalpha, text)))
    return bool(text) and len(text) <= MAX_NAME_CHARS and not is_code and not link_in(text)


def _files(values: Mapping[str, str]) -> Iterator[str]:
    """A link for each file that stands beside the body, named by a value beside its address."""
    for path, value in values.items():
        is_file = file_words.FILE_TYPE.search(value[-MAX_NAME_CHARS:]) or json_words.FILES.search(
            path
        )
        if is_file and "<" not in value and (url := link_in(value)):
            holder = path.rpartition(".")[0]
            beside = (v for k, v in values.items() if k != path and k.rpartition(".")[0] == holder)
            names = [v for v in beside if len(v) <= MAX_NAME_CHARS and not link_in(v)]
            typed = (name for name in names if file_words.FILE_TYPE.search(name))
            worded = filter(_is_name, names if json_words.FILES.search(holder) else ())
            name = next(typed, None) or next(worded, None) or url.rpartition("/")[2]
            yield f'<p>附件：<a href="{escape(url)}">{escape(name)}</a></p>'
