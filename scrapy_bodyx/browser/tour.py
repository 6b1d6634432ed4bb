"""Going through a list in a browser as a person would: page by page, and into a notice."""

from contextlib import suppress
from dataclasses import replace

from scrapy_bodyx.browser.drawn import NO_LIST, DrawnList, drawn_list, wants_a_person
from scrapy_bodyx.browser.window import View, Window
from scrapy_bodyx.indexes.index import Index, ListPlace, Record
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.openings import Opening, shown_text
from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.recipes.replay import CAPTCHA, END, Position, index_of
from scrapy_bodyx.recipes.replies import MIN_SHOWN_SHARE, paired

WAITS_FOR_LIST, WAITS_FOR_TURN = 6, 2  # each of half a second or so, for a page with a timer


class Tour:
    def __init__(
        self, window: Window, url: str, place: ListPlace | None, entry: str | None = None
    ) -> None:
        self._window, self._url, self._place, self._entry = window, url, place, entry
        self._number = 0  # of the page that is shown. 0 when none is
        self._fresh: list[Record] = []
        self.drawn: DrawnList

    async def rows(self, number: int) -> list[Record]:
        """The drawn rows of a page, without those that stay from earlier ones. Raises Failure."""
        if not 0 < self._number <= number:
            self.drawn = await self._opened()
            self._number, self._fresh = 1, list(self.drawn.index.records)
            self._place = self.drawn.index.place
        while self._number < number and self._fresh:
            self._number, self._fresh = self._number + 1, await self._turn()
        return self._fresh

    async def open(self, row: Record, number: int = 1) -> Opening:
        """What a person gets from a row of that page."""
        if row.url:
            view = await self._window.glance(row.url)
            return _opening(row, row.url, view, self.drawn.view)
        await self.rows(number)
        before, element = self.drawn, self.drawn.element_of(row)
        if element is None:
            return Opening(row)
        view = await self._window.click(before.frame, element)
        self._number *= view.in_new_window
        shown = [url for url, _ in view.frames[:1] if url != before.view.frames[0][0]]
        url = next((u for u in (*view.step.pages[:1], *shown) if u.startswith("http")), None)
        if url and shown and shown[0].partition("#")[0] == url:
            url = shown[0]  # a request has no fragment
        return _opening(row, url, view, before.view)

    async def read(self, recipe: Recipe, position: str | None) -> Index:
        """A page of a list that no plain request gives."""
        number = Position.parse(position).page
        if not (shown := await self.rows(number)):
            return END
        rows = self._with_values(shown, recipe)
        for n, record in enumerate(index_of(rows, recipe).records):
            if record.url is None:
                rows[n] = replace(rows[n], url=(await self.open(shown[n], number)).url)
        return replace(index_of(rows, recipe), next=str(Position(number + 1)))

    def _with_values(self, shown: list[Record], recipe: Recipe) -> list[Record]:
        """The reply that the page drew from has whole titles, times and ids."""
        for reply in reversed(self.drawn.view.step.replies) if recipe.rows else ():
            pairs = paired(shown, reply.rows(recipe.rows, self._url) if recipe.rows else [])
            if len(pairs) >= MIN_SHOWN_SHARE * len(shown):
                whole = {id(seen): replace(row, url=seen.url) for seen, row in pairs}
                return [whole.get(id(seen), seen) for seen in shown]
        return list(shown)

    async def _opened(self) -> DrawnList:
        view = await self._window.open(self._url)
        for _ in range(WAITS_FOR_LIST):
            with suppress(Failure):
                return drawn_list(view, self._place, self._entry)
            view = await self._window.wait()
        try:
            return drawn_list(view, self._place, self._entry)
        except Failure as failure:
            if failure.reason == NO_LIST and view.step.failures:
                raise Failure(Reason("browser.list_failed", cause=view.step.failures[-1])) from None
            raise

    async def _turn(self) -> list[Record]:
        """No rows at the list's end. Where the page's own request failed, that is no end."""
        before, control = self.drawn, self.drawn.next_control
        known = set(map(_name, before.index.records))
        if control is None:
            view = await self._window.scroll(before.frame)
        else:
            view = await self._window.click(before.frame, control)
        for waits in range(WAITS_FOR_TURN + 1):
            view = await self._window.wait() if waits else view
            with suppress(Failure):
                self.drawn = drawn_list(view, self._place)
                if fresh := [row for row in self.drawn.index.records if _name(row) not in known]:
                    return fresh
            if control is None:
                break
        if view.step.failures:
            raise Failure(view.step.failures[-1])
        if wants_a_person(view) and not wants_a_person(before.view):
            raise Failure(CAPTCHA)
        return []


def _name(row: Record) -> tuple[str | None, ...]:
    return row.title, row.published, row.url


def _opening(row: Record, url: str | None, view: View, before: View) -> Opening:
    known = {line for _, markup in before.frames for line in shown_text(markup).splitlines()}
    lines = (line for line in shown_text(view.frames[0][1]).splitlines() if line not in known)
    replies = [reply for reply in view.step.replies if reply.url not in view.step.pages]
    return Opening(row, url, replies, "\n".join(lines))
