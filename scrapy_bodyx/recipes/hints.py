"""A recipe with no browser: from a request that was pasted, or a start URL that is the list."""

from dataclasses import dataclass, replace
from urllib.parse import unquote

from scrapy_bodyx.indexes.index import Call, Record
from scrapy_bodyx.indexes.json_lists import JsonList
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.credentials import without_trivia
from scrapy_bodyx.recipes.first_page import first_page, likeliest_list
from scrapy_bodyx.recipes.openings import Opening, address_in_page, find_address, find_source
from scrapy_bodyx.recipes.paging import with_guessed_paging
from scrapy_bodyx.recipes.recipe import NoticeSource, Recipe, RowValue
from scrapy_bodyx.recipes.replay import Replay
from scrapy_bodyx.recipes.replies import Exchange, Fetch
from scrapy_bodyx.recipes.row_patterns import filled, find_pattern, tells_rows_apart

PAGES_SEARCHED = 5  # for the entry
NO_ADDRESSES = Reason("recipe.no_addresses")


@dataclass(frozen=True, slots=True)
class Hints:
    """What a person has copied from their browser."""

    entry: str | None = None  # the address of one notice
    request: Call | None = None  # for the list
    notice: Call | None = None  # for that notice


async def recipe_from(page: str, hints: Hints, fetch: Fetch) -> Recipe:
    """Raises Failure."""

    def choose(reply: Exchange) -> JsonList | None:
        lists = reply.lists(page) if hints.entry else []
        holding = (found for found in lists if _row_of(hints.entry or "", found.records))
        return next(holding, None) or likeliest_list(reply, page)

    first = await first_page(page, hints.request or Call(page), choose, fetch)
    recipe = first.recipe if first.recipe.place else await with_guessed_paging(first, fetch)
    replay, rows = Replay(page, recipe, fetch), first.rows
    if hints.entry:
        row, rows = await _find_entry(hints.entry, rows, replay)
        recipe = replace(recipe, address=find_address([(row, hints.entry)], rows))
    else:
        row = next((row for row in reversed(rows) if row.url), rows[0])
    replies = [await replay.send(without_trivia(hints.notice))] if hints.notice else []
    source = await find_source(Opening(row, hints.entry or row.url, replies), rows, replay)
    if hints.notice and (source is None or source.kind != "request"):
        raise Failure(Reason("recipe.other_notice", title=row.title))
    if source is None and hints.entry:
        raise Failure(Reason("recipe.notice_unseen", title=row.title))
    if not (hints.entry or row.url):
        if source is None or (address := address_in_page(page, rows)) is None:
            raise Failure(NO_ADDRESSES)
        recipe = replace(recipe, address=address)
    return replace(recipe, notice=source or NoticeSource())


async def _find_entry(url: str, rows: list[Record], replay: Replay) -> tuple[Record, list[Record]]:
    """The entry's row, and the rows of its page."""
    position = None
    for _ in range(PAGES_SEARCHED):
        if row := _row_of(url, rows):
            return row, rows
        index = await replay.read(position)
        rows, position = list(index.records), index.next
        if position is None:
            break
    if row := _row_of(url, rows):
        return row, rows
    raise Failure(Reason("recipe.entry_in_no_row", url=url))


def _row_of(url: str, rows: list[Record]) -> Record | None:
    """The row that links to a URL, or else has the most of it. A day alone names no notice."""
    shares = {}
    for number, row in enumerate(rows):
        if unquote(row.url or "") == unquote(url):
            return row
        pattern = find_pattern([(row, url)], rows) or ()
        own = tuple(p for p in pattern if isinstance(p, RowValue) and not p.form.startswith("%"))
        if own and tells_rows_apart([own], rows):
            shares[number] = len(filled(own, row.values) or "")
    return rows[max(shares, key=shares.__getitem__)] if shares else None
