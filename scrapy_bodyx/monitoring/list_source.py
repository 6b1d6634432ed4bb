"""What a walk needs from the outside: the pages of its list, and the pages of the entries."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager
from typing import Protocol, TypeVar

from scrapy_bodyx.indexes.index import Entry, Index
from scrapy_bodyx.outcome import Outcome

T = TypeVar("T")


class Stopped(Exception):
    """The pass has been interrupted."""


class OpenEntry(Protocol):
    @property
    def outcome(self) -> Outcome:
        """A page that could not be fetched has one too."""

    async def deliver(self, item: Outcome) -> bool:
        """False if the user's own code drops the item. Raises Failure if it is not written."""


class ListSource(Protocol):
    async def index(self, position: str | None) -> Index:
        """The first page, or the one that an earlier page's `next` names. Raises Failure."""

    def open(self, entry: Entry) -> AbstractAsyncContextManager[OpenEntry]:
        """Fetch an entry's page. No other walk has the same page open meanwhile."""

    async def each(self, work: Callable[[T], Awaitable[None]], things: Iterable[T]) -> None:
        """Do the work side by side. After an error no more is begun, and the error is raised."""
