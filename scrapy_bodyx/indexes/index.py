"""What is read from an index, and from the pages that users take for one."""

from dataclasses import dataclass, field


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
class Index:
    entries: tuple[Entry, ...] = ()
    next: str | None = None
    pager_problem: str | None = None  # why later pages, which there are, cannot be reached
    unlinked: tuple[str, ...] = ()  # the titles of entries whose links have no usable address
    nested: bool = False  # the entries are indexes themselves, as in a sitemap index
    ordered: bool = True  # false for a sitemap, where an old entry may stand before a new one


@dataclass(frozen=True, slots=True)
class Portal:
    """A home page: several small lists, and no main one."""

    indexes: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Forward:
    """A page with no list of its own, which frames or redirects to another page of its site."""

    url: str
