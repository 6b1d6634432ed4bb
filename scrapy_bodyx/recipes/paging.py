"""How a list's request turns the page. It is proven when the second page lists other rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from scrapy_bodyx.indexes.index import Call, Record, page_size
from scrapy_bodyx.indexes.json_lists import next_url
from scrapy_bodyx.indexes.json_values import name_of
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.recipes.recipe import Paging, Recipe
from scrapy_bodyx.recipes.replay import LAST_ROW, Replay
from scrapy_bodyx.recipes.replies import Exchange, Fetch
from scrapy_bodyx.recipes.slots import is_number, values_of, with_parameter, with_values
from scrapy_bodyx.words import json_words, paging_words

MAX_GUESSES = 8
MAX_STEP = 1_000
MAX_REPEATED = 0.5  # of a second page's rows: pinned ones, and those that a new notice pushed on
_USUAL_NAMES = ("page", "pageNo", "pageNum", "pageIndex")


@dataclass(frozen=True, slots=True)
class FirstPage:
    """A recipe that gives the first page, and what it gave."""

    page: str
    recipe: Recipe
    reply: Exchange
    rows: list[Record]

    @property
    def request(self) -> Call:
        return self.recipe.request or Call(self.page)

    @property
    def size(self) -> int:
        return page_size(self.rows)

    @property
    def next_url(self) -> str | None:
        return next_url(self.reply.json, self.reply.url) if self.reply.json else None

    @property
    def cursors(self) -> dict[str, str]:
        """The values that could lead to the next page, by path."""
        return self.reply.envelope | {LAST_ROW + k: v for k, v in self.rows[-1].values.items()}


def paging_seen(first: FirstPage, second: Call, moving: Sequence[str]) -> Paging:
    """From the request that a browser made for the second page."""
    if first.next_url == second.url:
        return Paging()
    before, steps, cursors = values_of(first.request), {}, {}
    for slot, value in values_of(second).items():
        old = before.get(slot, "")
        if value == old or slot == "path" or slot.startswith("header."):
            continue
        step, path = _step(slot, old, value, first.size), _cursor_path(value, first)
        is_count = step in (1, first.size) and not json_words.NEXT.search(name_of(slot))
        if path and not (is_count or (step and _is_page(slot))):
            cursors[slot] = path
        elif step:
            steps[slot] = step
        elif is_number(old) and is_number(value) and slot not in moving:
            steps[slot] = int(value) - int(old)
    steps = {slot: step for slot, step in steps.items() if 0 < step <= MAX_STEP}
    return Paging(second, steps, cursors)


async def second_page(first: FirstPage, recipe: Recipe, fetch: Fetch) -> list[Record]:
    """Its rows under a recipe, if they are other rows."""

    async def reusing(call: Call) -> Exchange:
        return first.reply if not pages and recipe.request == first.request else await fetch(call)

    pages: list[tuple[Record, ...]] = []
    replay, position = Replay(first.page, recipe, fetch if recipe.visits else reusing), None
    try:
        while len(pages) < 2 and (position or not pages):
            index = await replay.read(position)
            pages, position = [*pages, index.records], index.next
    except Failure:
        return []
    return list(pages[1]) if len(pages) == 2 and _goes_on(*pages) else []


async def with_guessed_paging(first: FirstPage, fetch: Fetch) -> Recipe:
    """With no second request to go by. The first may itself be that of a later page."""
    recipe, total = first.recipe, first.reply.total
    linked = replace(recipe, paging=Paging())
    if first.next_url and await second_page(first, linked, fetch):
        return linked
    guesses = list(islice(_guesses(first), MAX_GUESSES))
    for request, paging in guesses:
        guess = replace(recipe, request=request, paging=paging)
        if await second_page(first, guess, fetch):
            return guess
    if total and total > first.size:
        return recipe
    named = (p for request, p in guesses if request == first.request and _is_named(p, request))
    likeliest = min(named, key=_is_unlikely, default=None)
    return replace(recipe, paging=likeliest and replace(likeliest, proven=False))


def _guesses(first: FirstPage) -> Iterator[tuple[Call, Paging]]:
    """Each is a request for the first page, and the paging from there."""
    request, values = first.request, values_of(first.request)
    numbers = {s: int(v) for s, v in values.items() if is_number(v) and not s.startswith("header")}
    sizes = [n for s, n in numbers.items() if _is_size(s) and n >= first.size]
    size = min(sizes, default=first.size)
    counters = [slot for slot in numbers if _is_counter(slot, numbers[slot])]
    for slot in sorted(counters, key=lambda slot: not _is_page(slot))[: MAX_GUESSES // 2]:
        starts = [(0, 1), (1, 1)] if numbers[slot] else [(0, 1)]
        if not _is_page(slot) or json_words.OFFSET.search(name_of(slot)):
            starts += [(numbers[slot] % step, step) for step in {size, first.size} - {1}]
        for start, step in starts:
            ends = {s: n - numbers[slot] for s, n in numbers.items() if _is_last_row(s, step)}
            one, two = (
                with_values(request, {s: str(at + n) for s, n in ({slot: 0} | ends).items()})
                for at in (start, start + step)
            )
            yield one, Paging(two, dict.fromkeys([slot, *ends], step))
    yield from _cursor_guesses(first, values)
    if not any(map(_is_page, numbers)):
        for name in _USUAL_NAMES:
            second, slot = with_parameter(request, name, "2")
            yield request, Paging(second, {slot: 1})


def _cursor_guesses(first: FirstPage, values: dict[str, str]) -> Iterator[tuple[Call, Paging]]:
    envelope = first.reply.envelope.items()
    offered = [p for p, v in envelope if json_words.NEXT.search(p) and v not in ("true", "false")]
    slots = [slot for slot in values if json_words.NEXT.search(name_of(slot))]
    ids = (LAST_ROW + key for key in first.rows[-1].values if json_words.PLAIN_ID.search(key))
    for slot in slots:
        head = with_values(first.request, {slot: "" if not is_number(values[slot]) else "0"})
        for path in [*offered, *islice(ids, 1)]:
            yield head, Paging(first.request, cursors={slot: path})
    for path in offered if not slots else ():
        name = name_of(path)
        bare = name.removeprefix("next").lstrip("_")
        for parameter in dict.fromkeys([bare[:1].lower() + bare[1:] or "cursor", name]):
            second, slot = with_parameter(first.request, parameter, "")
            yield first.request, Paging(second, cursors={slot: path})


def _goes_on(one: Sequence[Record], two: Sequence[Record]) -> bool:
    """A wrong guess may give the same rows, the same but one, or pages in the wrong order."""
    known = {(row.title, row.published, row.url) for row in one}
    new = [row for row in two if (row.title, row.published, row.url) not in known]
    if not new or len(new) < (1 - MAX_REPEATED) * len(two):
        return False
    ours, theirs = ([row.published for row in rows if row.published] for rows in (one, new))
    is_newest_first = len(set(ours)) > 1 and ours == sorted(ours, reverse=True)
    return not (is_newest_first and theirs and min(theirs) > ours[-1])


def _step(slot: str, old: str, new: str, rows: int) -> int | None:
    if not is_number(new) or abs(int(new)) > MAX_STEP:
        return None
    if is_number(old):
        return int(new) - int(old)
    if _is_size(slot):
        return None
    if int(new) in (1, 2) and (_is_page(slot) or slot.startswith("path")):
        return 1
    return rows if int(new) in (rows, rows + 1) and json_words.OFFSET.search(slot) else None


def _cursor_path(value: str, first: FirstPage) -> str | None:
    paths = [path for path, known in first.cursors.items() if known == value]
    named = [path for path in paths if json_words.NEXT.search(path)]
    return next(iter(named or paths), None)


def _is_page(slot: str) -> bool:
    return bool(paging_words.PAGE_KEY.fullmatch(name_of(slot))) and not _is_size(slot)


def _is_size(slot: str) -> bool:
    return bool(json_words.SIZE.search(name_of(slot)))


def _is_last_row(slot: str, step: int) -> bool:
    return step > 1 and bool(json_words.LAST_ROW.search(name_of(slot)))


def _is_counter(slot: str, value: int) -> bool:
    """A filter's number would give other rows too, so a slot's name must suggest paging."""
    if slot.startswith("path."):
        return value in (0, 1, 2)
    is_offset = json_words.OFFSET.search(name_of(slot)) and not _is_size(slot)
    return 0 <= value <= MAX_STEP and bool(_is_page(slot) or is_offset)


def _is_named(paging: Paging, request: Call) -> bool:
    """Whether a guess uses only what the request has by name."""
    slots = [*paging.steps, *paging.cursors]
    return all(slot in values_of(request) and not slot.startswith("path") for slot in slots)


def _is_unlikely(paging: Paging) -> bool:
    """A step of one for an offset would still reach every row, a page at a time."""
    return any(_is_page(slot) != (step == 1) for slot, step in paging.steps.items())
