"""A recipe from one request for a list, checked by sending it as a plain request."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from html import escape
from typing import TypeAlias
from urllib.parse import unquote

from scrapy_bodyx.indexes.index import Call, Index, page_size
from scrapy_bodyx.indexes.json_lists import JsonList, main_list
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.credentials import least_login_first, without_trivia
from scrapy_bodyx.recipes.moving_times import at_time, find_times
from scrapy_bodyx.recipes.paging import FirstPage
from scrapy_bodyx.recipes.recipe import PageToken, Recipe
from scrapy_bodyx.recipes.replay import CAPTCHA, Replay
from scrapy_bodyx.recipes.replies import Exchange, Fetch, paired
from scrapy_bodyx.recipes.slots import values_of, with_values
from scrapy_bodyx.words import json_words

Chooser: TypeAlias = Callable[[Exchange], JsonList | None]

NOT_A_LIST = Reason("recipe.not_a_list")
MIN_TOKEN_CHARS = 8
TOKEN_CONTEXT = 40  # characters before a token, by which it is found in the page
_TOKEN_LEAD = re.compile(rf"[^<>\n\d]{{4,{TOKEN_CONTEXT}}}$")


def likeliest_list(reply: Exchange, page: str) -> JsonList | None:
    if reply.json:
        return main_list(reply.json, page)
    return next((found for found in reply.lists(page) if found.is_index), None)


async def first_page(
    page: str, request: Call, choose: Chooser, fetch: Fetch, visit: Exchange | None = None
) -> FirstPage:
    """The plainest way in which a request gives its list. If none does, it raises Failure.

    `visit` is the start page as it was given to the browser that made the request.
    """
    reason = NOT_A_LIST
    for recipe in _ways(without_trivia(request), visit):
        assert recipe.request
        try:
            call = at_time(recipe.request, recipe.times, datetime.now(UTC))
            reply = await Replay(page, recipe, fetch).send(call)
            found = choose(reply)
        except Failure as failure:
            reason = failure.reason
            continue
        if found:
            return first_page_in(reply, found, page, recipe)
        reason = CAPTCHA if reply.wants_a_person else NOT_A_LIST
    raise Failure(reason)


def first_page_in(reply: Exchange, found: JsonList, page: str, recipe: Recipe) -> FirstPage:
    recipe = replace(recipe, size=page_size(found.records), status=reply.status)
    if reply.json is None and "<body" in reply.text.lower():  # a whole page, with other lists
        index = read_known_index(reply.text, reply.url)
        if isinstance(index, Index) and paired(found.records, index.records):
            return FirstPage(page, replace(recipe, place=index.place), reply, list(index.records))
    recipe = replace(recipe, rows=found.place)
    return FirstPage(page, recipe, reply, found.records)


def like(call: Call, first: FirstPage) -> Call:
    """Another request to the same site, with as much of a login as the first one needed."""
    call, needed = without_trivia(call), first.request.headers
    kept = {k: v for k, v in call.headers.items() if k in needed or k == "content-type"}
    return with_values(replace(call, headers=kept), {t.slot: "" for t in first.recipe.tokens})


def _ways(request: Call, visit: Exchange | None) -> Iterator[Recipe]:
    """Without a login before with one, and with a wide window of time before its own."""
    now = datetime.now(UTC)
    windows = dict.fromkeys(find_times(request, now, widen) for widen in (True, False))
    tokens = tuple(_tokens(request, visit)) if visit else ()
    *plain, whole = least_login_first(request)
    if visit:  # its cookies were only lent to the browser
        whole = replace(whole, headers={k: v for k, v in whole.headers.items() if k != "cookie"})
    ways = [] if tokens else [Recipe(request=call) for call in plain or [whole]]
    if tokens:
        blank = with_values(whole, {token.slot: "" for token in tokens})
        ways.append(Recipe(request=blank, visits=True, tokens=tokens))
    ways += [Recipe(request=(plain or [whole])[-1], visits=True), Recipe(request=whole)]
    for number, way in enumerate(ways):
        if way not in ways[:number]:
            yield from (replace(way, times=times) for times in windows)


def _tokens(request: Call, visit: Exchange) -> Iterator[PageToken]:
    cookies = {unquote(value): name for name, value in visit.cookies.items()}
    for slot, value in values_of(request).items():
        if len(value) < MIN_TOKEN_CHARS or slot == "header.cookie" or slot.startswith("path"):
            continue
        before, found, _ = visit.text.partition(value if value in visit.text else escape(value))
        lead = _TOKEN_LEAD.search(before[-TOKEN_CONTEXT:])
        if value in cookies:
            yield PageToken(slot, cookie=cookies[value])
        elif found and lead and json_words.SECRET.search(f"{slot} {lead[0]}"):
            yield PageToken(slot, after=lead[0])
