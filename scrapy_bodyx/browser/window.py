"""One site's browser. It runs in a thread of its own, and each step in it has a time limit."""

import asyncio
import os
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from threading import Thread
from typing import Any, TypeVar

from scrapy_bodyx.browser.installed import find_browser
from scrapy_bodyx.browser.traffic import (
    MAX_SETTLING_SECONDS,
    Activity,
    Answer,
    BrowserTraffic,
    Relay,
)
from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.messages.reason import Failure, Reason

T = TypeVar("T")

ANSWER_SECONDS = 15  # for a page to say what it shows. One that takes longer is in a loop
LAUNCH_SECONDS, CLOSE_SECONDS = 60, 5
MAX_FRAMES, MAX_LOOKS = 8, 12
_SCRIPT = files(__package__).joinpath("marks.js")
_NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
HUNG = Reason("browser.hung")


@dataclass(frozen=True, slots=True)
class View:
    """What a page shows once it has come to rest."""

    frames: list[tuple[str, str]]  # the URL and the markup of each, with the page's own first
    step: Activity
    in_new_window: bool = False


class Window:
    """Its methods are called on the crawl's event loop, and raise Failure."""

    def __init__(self, relay: Relay) -> None:
        self._path, self._relay = find_browser(), relay
        self._home, self._loop = asyncio.get_running_loop(), _new_loop()
        self._traffic, self._turn = BrowserTraffic(self._relay_at_home), asyncio.Lock()
        self._mark = f"--bodyx-window={os.getpid()}-{id(self)}"  # by which its process is found
        self._playwright: Any = None
        self._context: Any = None
        self._page: Any = None
        self._broken: Reason | None = None
        Thread(target=self._serve, name="bodyx-browser", daemon=True).start()

    async def open(self, url: str) -> View:
        return await self._run(self._open(url))

    async def glance(self, url: str) -> View:
        """At another page, while the open one stays as it is."""
        return await self._run(self._glance(url))

    async def click(self, frame: int, element: int) -> View:
        """`element` is the `bodyx-n` that it had in the last view."""
        return await self._run(self._act(frame, f"bodyxClick({element})"))

    async def scroll(self, frame: int) -> View:
        return await self._run(self._act(frame, "bodyxScroll()"))

    async def wait(self) -> View:
        return await self._run(self._view(self._page, self._traffic.step))

    async def close(self) -> None:
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._close(), self._loop))
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _serve(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    async def _run(self, work: Coroutine[Any, Any, T]) -> T:
        async with self._turn:
            if self._broken:
                work.close()
                raise Failure(self._broken)
            limit = LAUNCH_SECONDS + MAX_SETTLING_SECONDS + ANSWER_SECONDS
            done = asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, limit), self._loop)
            try:
                return await asyncio.wrap_future(done)
            except TimeoutError:
                self._broken = HUNG
            except Failure:
                raise
            except Exception as error:  # Playwright has one kind of error for everything
                self._broken = Reason("browser.failed", error=str(error).partition("\n")[0][:200])
            raise Failure(self._broken)

    async def _relay_at_home(self, call: Call, method: str, follow: bool) -> Answer:
        async def relay() -> Answer:
            return await self._relay(call, method, follow)

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(relay(), self._home))

    async def _new_page(self) -> Any:
        if self._context is None:
            browser = await self._launch()
            context = await browser.new_context(service_workers="block", accept_downloads=False)
            await context.add_init_script(_SCRIPT.read_text("utf-8"))
            await context.route("**/*", self._traffic.route)
            self._context = context
        return await asyncio.wait_for(self._context.new_page(), ANSWER_SECONDS)

    async def _launch(self) -> Any:
        """In its sandbox, where the system allows one. Root and most containers do not."""
        from playwright.async_api import Error, async_playwright

        self._playwright = await async_playwright().start()
        options: dict[str, Any] = {
            "executable_path": self._path,
            "args": [*_NO_NETWORK, self._mark],
        }
        options |= {"handle_sigint": False, "timeout": 1000 * LAUNCH_SECONDS / 2}
        try:
            return await self._playwright.chromium.launch(chromium_sandbox=True, **options)
        except Error as error:
            if "sandbox" not in str(error).lower():
                raise
        return await self._playwright.chromium.launch(**options)

    async def _open(self, url: str) -> View:
        if self._page:
            await asyncio.wait_for(self._page.close(), ANSWER_SECONDS)
        self._page = await self._new_page()
        return await self._go(self._page, url)

    async def _glance(self, url: str) -> View:
        page = await self._new_page()
        view = await self._go(page, url)
        await page.close()
        return view

    async def _go(self, page: Any, url: str) -> View:
        """Playwright's `goto` would raise at a file, or at a page that sends the browser on."""
        step = self._traffic.begin()
        await page.evaluate("url => { setTimeout(() => location.href = url) }", url)
        view = await self._view(page, step)
        if not step.replies and step.failures:
            raise Failure(step.failures[0])
        return view

    async def _act(self, frame: int, code: str) -> View:
        step, frames, before = self._traffic.begin(), self._page.frames, self._page.url
        await asyncio.wait_for(frames[min(frame, len(frames) - 1)].evaluate(code), ANSWER_SECONDS)
        view = await self._view(self._page, step)
        if step.pages and self._page.url == before and len(self._context.pages) == 1:
            view = await self._view(self._page, step)  # a new window may be on its way
        for window in [page for page in self._context.pages if page is not self._page]:
            view = View((await self._view(window, step)).frames, step, in_new_window=True)
            await window.close()
        return view

    async def _view(self, page: Any, step: Activity) -> View:
        """It has come to rest when two looks find it the same, with no request between them."""
        before = None
        async with asyncio.timeout(MAX_SETTLING_SECONDS + ANSWER_SECONDS):
            for _ in range(MAX_LOOKS):
                await self._traffic.settle()
                frames = [await _look_at(frame) for frame in page.frames[:MAX_FRAMES]]
                state = [len(markup) for _, markup in frames], len(step.asked)
                if state == before and frames[0][1]:
                    break
                before = state
        return View(frames, step)

    async def _close(self) -> None:
        """A browser that has hung would not close when asked."""
        import psutil

        with suppress(Exception):
            await asyncio.wait_for(self._context.browser.close(), CLOSE_SECONDS)
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if self._mark in " ".join(process.cmdline()):
                    for part in (*process.children(recursive=True), process):
                        part.kill()
        with suppress(Exception):
            await asyncio.wait_for(self._playwright.stop(), CLOSE_SECONDS)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)


async def _look_at(frame: Any) -> tuple[str, str]:
    """With no markup while it is between two pages."""
    from playwright.async_api import Error

    try:
        return frame.url, await asyncio.wait_for(frame.evaluate("bodyxMarkup()"), ANSWER_SECONDS)
    except Error as error:
        if frame.parent_frame is None and ("crash" in str(error) or frame.page.is_closed()):
            raise
        return frame.url, ""


def _new_loop() -> asyncio.AbstractEventLoop:
    """On Windows, Scrapy's kind of loop cannot start a process."""
    return getattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop)()
