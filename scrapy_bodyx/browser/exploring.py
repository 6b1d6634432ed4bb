"""Learning a recipe from what a browser does, and checking that plain requests give the same."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from scrapy_bodyx.browser.tour import Tour
from scrapy_bodyx.indexes.index import Record
from scrapy_bodyx.indexes.json_lists import JsonList
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.first_page import first_page, like
from scrapy_bodyx.recipes.moving_times import find_times
from scrapy_bodyx.recipes.openings import Opening, address_in_page, find_address, find_source
from scrapy_bodyx.recipes.paging import FirstPage, paging_seen, second_page, with_guessed_paging
from scrapy_bodyx.recipes.recipe import NoticeSource, Recipe
from scrapy_bodyx.recipes.replay import Replay
from scrapy_bodyx.recipes.replies import Exchange, Fetch, list_showing, paired
from scrapy_bodyx.urls import host_of

UNOPENED = Reason("browser.unopened")


async def explore(page: str, tour: Tour, fetch: Fetch) -> Recipe:
    """Raises Failure if the browser shows no list, or no way into its notices."""
    shown = await tour.rows(1)
    replies, place = list(tour.drawn.view.step.replies), tour.drawn.index.place
    source = _accounting_for(shown, replies, page)
    in_browser = Recipe(place, rows=source[1].place if source else None, in_browser=True)
    recipe, rows = in_browser, source[1].records if source else shown
    with suppress(Failure):
        if source:
            first = await first_page(
                page, source[0].call, lambda r: list_showing(r, shown, page), fetch, replies[0]
            )
            if replayed := await _with_paging(first, tour, fetch):
                recipe, rows = replace(replayed, place=replayed.place or place), first.rows
    pairs = paired(shown, rows) or [(row, row) for row in shown]
    openings = await _open_some(pairs, tour)
    examples = [(row, seen.url) for seen, row in pairs if seen.url]
    examples = examples or [(opening.row, opening.url) for opening in openings if opening.url]
    notice = await find_source(openings[0], rows, Replay(page, recipe, fetch))
    if not examples:
        if notice is None or (address := address_in_page(page, rows)) is None:
            raise Failure(UNOPENED)
        return replace(recipe, address=address, notice=notice)
    try:
        is_drawn = recipe.in_browser and any(seen.url for seen in shown)
        recipe = replace(recipe, address=None if is_drawn else find_address(examples, rows))
    except LookupError:  # only the page's script can make an address
        recipe = in_browser
    return replace(recipe, notice=notice or NoticeSource("browser"))


def _accounting_for(
    shown: Sequence[Record], replies: Sequence[Exchange], page: str
) -> tuple[Exchange, JsonList] | None:
    """A sidebar's reply may have the same few rows, so the one nearest in length is taken."""
    found = []
    for reply in reversed(replies):
        with suppress(Failure):
            if rows := list_showing(reply, shown, page):
                found.append((reply, rows))
    return min(found, key=lambda pair: abs(len(pair[1].records) - len(shown)), default=None)


async def _with_paging(first: FirstPage, tour: Tour, fetch: Fetch) -> Recipe | None:
    """None if the browser reaches a second page that plain requests do not."""
    shown: list[Record] = []
    with suppress(Failure):
        shown = await tour.rows(2)
    if not shown or len(paired(shown, first.rows)) == len(shown):  # one reply may fill all pages
        return first.recipe if first.recipe.place else await with_guessed_paging(first, fetch)
    recipes = [first.recipe]  # whose reply may link to the next page
    if source := _accounting_for(shown, tour.drawn.view.step.replies, first.page):
        second, times = like(source[0].call, first), first.recipe.times
        moving = {time.slot for time in times}
        added = [t for t in find_times(second, datetime.now(UTC), False) if t.slot not in moving]
        paging = paging_seen(first, second, [*moving, *(time.slot for time in added)])
        if source[1].place.path != (first.recipe.rows and first.recipe.rows.path):
            paging = replace(paging, rows=source[1].place)
        seen = replace(first.recipe, paging=paging, times=(*times, *added))
        can_turn = paging.steps or paging.cursors or paging.request is None
        recipes.insert(bool(first.recipe.place), seen if can_turn else first.recipe)
    for recipe in recipes:
        if paired(shown, await second_page(first, recipe, fetch)):
            return recipe
    guessed = await with_guessed_paging(first, fetch)
    return guessed if guessed.paging and guessed.paging.proven else None


async def _open_some(pairs: Sequence[tuple[Record, Record]], tour: Tour) -> list[Opening]:
    """One of the site's own notices. Where only a click shows an address, two, to compare."""
    hosts = [host_of(seen.url or "") for seen, _ in pairs]
    usual = max(hosts, key=hosts.count)
    own = [pair for pair, host in zip(pairs, hosts, strict=True) if host == usual]
    chosen = [own[len(own) // 2]] + ([own[0]] if len(own) > 1 and not usual else [])
    openings = []
    for seen, row in chosen:
        try:
            openings.append(replace(await tour.open(seen), row=row))
        except Failure as failure:
            if failure.reason.kind == "browser" or not seen.url:
                raise
            openings.append(Opening(row, seen.url))
    return openings
