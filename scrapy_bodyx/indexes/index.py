"""What is read from an index, and from the pages that users take for one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from scrapy_bodyx.messages.reason import Reason


@dataclass(frozen=True, slots=True)
class Entry:
    url: str
    title: str  # empty in most sitemaps
    published: str | None = None  # ISO 8601
    # Not public. The list's own lasting name for it, such as a feed's guid or a JSON row's id.
    guid: str | None = field(default=None, compare=False, repr=False)
    # Not public. What its list's recipe needs, beside the URL, to get the notice.
    row: str | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Record:
    """A row of a list, whether or not it has an address."""

    title: str
    published: str | None = None
    url: str | None = None
    guid: str | None = None
    values: dict[str, str] = field(default_factory=dict)  # from which an address may be made
    pinned: bool = False  # whether the site sent it apart from the page's own rows


def page_size(records: Iterable[Record]) -> int:
    """The number of rows that count towards a list's offsets and its total."""
    return sum(not record.pinned for record in records)


@dataclass(frozen=True, slots=True)
class Call:
    """A plain HTTP request. One with a body is a POST."""

    url: str
    body: str | None = None
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ListPlace:
    """Where a page had its list, and how that differed from the page's other lists."""

    path: str  # of the list's box
    row: str  # the tags above its links
    shapes: tuple[str, ...] = ()  # of its entries' URLs
    other_paths: tuple[str, ...] = ()
    other_shapes: tuple[str, ...] = ()
    at_root: bool = False


@dataclass(frozen=True, slots=True)
class Index:
    entries: tuple[Entry, ...] = ()
    next: str | None = None
    pager_problem: str | None = None  # why later pages, which there are, cannot be reached
    unlinked: tuple[str, ...] = ()  # the titles of entries whose links have no usable address
    nested: bool = False  # the entries are indexes themselves, as in a sitemap index
    ordered: bool = True  # false for a sitemap, where an old entry may stand before a new one
    # Not public: `pager_problem` as a reason, the form that gets past it, all the rows, and where.
    obstacle: Reason | None = field(default=None, compare=False, repr=False)
    form: Call | None = field(default=None, compare=False, repr=False)
    records: tuple[Record, ...] = field(default=(), compare=False, repr=False)
    place: ListPlace | None = field(default=None, compare=False, repr=False)
    # Not public. It was asked for only to see whether the list goes on, and it does not.
    is_past_end: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def of(cls, records: Iterable[Record], obstacle: Reason | None = None, **rest: Any) -> Self:
        """The index of some rows, with each address once."""
        records, entries = tuple(records), dict[str, Entry]()
        for record in records:
            if url := record.url:
                entries.setdefault(url, Entry(url, record.title, record.published, record.guid))
        return cls(
            tuple(entries.values()),
            pager_problem=str(obstacle) if obstacle else None,
            unlinked=tuple(record.title for record in records if record.title and not record.url),
            obstacle=obstacle,
            records=records,
            **rest,
        )


@dataclass(frozen=True, slots=True)
class Portal:
    """A home page: several small lists, and no main one."""

    indexes: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Forward:
    """A page with no list of its own, which frames or redirects to another page."""

    url: str
