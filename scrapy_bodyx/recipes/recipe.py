"""A recipe: all that is known of how one start URL gives its list and its notices.

A slot names one value of a request, at any depth, such as `body.time.0.endTime`.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from scrapy_bodyx.indexes.index import Call, ListPlace
from scrapy_bodyx.indexes.json_lists import JsonPlace


@dataclass(frozen=True, slots=True)
class RowValue:
    key: str
    form: str = ""  # how it is written: see `row_patterns.written`


RowPattern: TypeAlias = tuple[str | RowValue, ...]  # a text with a row's values in it


@dataclass(frozen=True, slots=True)
class MovingTime:
    slot: str
    nth: int  # of the times in the slot's value, which may be a range
    offset: int  # seconds from now


@dataclass(frozen=True, slots=True)
class PageToken:
    """A value that the start page hands out at each visit: in a cookie, or after some text."""

    slot: str
    cookie: str | None = None
    after: str = ""


@dataclass(frozen=True, slots=True)
class Paging:
    """The second page's request, and how each later one differs. With none, a reply links on."""

    request: Call | None = None
    steps: dict[str, int] = field(default_factory=dict)  # by slot: what each page adds
    cursors: dict[str, str] = field(default_factory=dict)  # by slot: its path in the last reply
    rows: JsonPlace | None = None  # where these replies have their rows, if the first differs
    proven: bool = True  # false if the list had only one page


@dataclass(frozen=True, slots=True)
class NoticeSource:
    kind: Literal["page", "request", "row", "browser"] = "page"
    body: str | None = None  # its path in the row or the reply. A reply of HTML has none
    request: Call | None = None  # for one notice
    fills: dict[str, RowPattern] = field(default_factory=dict)  # by slot: what differs by notice
    times: tuple[MovingTime, ...] = ()


@dataclass(frozen=True, slots=True)
class Recipe:
    """One with only a `place` is that of an ordinary page."""

    place: ListPlace | None = None  # of the list in the page
    request: Call | None = None  # for the first page
    rows: JsonPlace | None = None  # in the reply
    size: int = 0  # of the first page, when it was learned
    status: dict[str, str] = field(default_factory=dict)  # what a good reply says of itself
    times: tuple[MovingTime, ...] = ()
    visits: bool = False  # the start page is fetched first, for its cookies and tokens
    tokens: tuple[PageToken, ...] = ()
    paging: Paging | None = None
    address: RowPattern | None = None  # with none, a row's link is its address
    notice: NoticeSource = NoticeSource()
    in_browser: bool = False  # no plain request gives the list
    taught: bool = False
    shape: str = ""  # of a taught list's addresses, by which it is known if it is learned again
    explored: bool = False  # a browser has looked for more than the page's markup shows

    @property
    def is_ordinary(self) -> bool:
        return self.request is None and not self.in_browser
