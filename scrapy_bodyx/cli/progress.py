"""The line that shows how the work is getting on, in a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from scrapy import signals
from scrapy.crawler import Crawler

from scrapy_bodyx.output.terminal import console

T = TypeVar("T")


def counted(outputs: Iterable[T], total: int) -> Iterator[T]:
    """With a bar, unless the outputs themselves go to the terminal."""
    screen = console(stderr=True)
    if total < 2 or sys.stdout.isatty() or not screen.is_terminal:
        yield from outputs
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # With no thread of its own, since workers are forked while it shows.
    with Progress(
        *columns, console=screen, transient=True, redirect_stdout=False, auto_refresh=False
    ) as bar:
        task, step = bar.add_task("Extracting", total=total), 1 + total // 500
        for done, output in enumerate(outputs, start=1):
            yield output
            bar.update(task, completed=done, refresh=done % step == 0)


class CrawlProgress:
    crawler: Crawler

    def __init__(self) -> None:
        self._fetched = self._items = 0
        screen = console(stderr=True)
        self._progress = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}"),
            TimeElapsedColumn(),
            console=screen,
            transient=True,
            redirect_stdout=False,
            disable=not screen.is_terminal,
        )
        self._task = self._progress.add_task("Starting")

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def attach(self, crawler: Crawler) -> None:
        self.crawler = crawler
        crawler.signals.connect(self._on_response, signals.response_received)
        crawler.signals.connect(self._on_item, signals.item_scraped)

    def _on_response(self) -> None:
        self._fetched += 1
        self._show()

    def _on_item(self) -> None:
        self._items += 1
        self._show()

    def _show(self) -> None:
        description = f"{self._fetched} fetched, {self._items} items"
        self._progress.update(self._task, description=description)
