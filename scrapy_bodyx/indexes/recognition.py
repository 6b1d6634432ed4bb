"""Whether a page's likeliest list is what the page is there for."""

from scrapy_bodyx.indexes.page_lists import PageLists
from scrapy_bodyx.indexes.ranking import MIN_QUALITY, MIN_ROWS, Candidate
from scrapy_bodyx.indexes.remainder import Remainder, remainder
from scrapy_bodyx.indexes.surroundings import has_empty_list, other_lists

MIN_UNDATED_ROWS = 6  # of a list with no pager
LONG_LIST_ROWS = 10
MAX_TEASER_ROWS = 15  # of a box in a sidebar or on a home page
RIVAL_SHARE = 0.5  # a list with this share of the best one's worth is its equal
MIN_TEASERS, MIN_HOME_RIVALS, MIN_RIVALS = 2, 2, 3
MIN_BARE_TITLES = 0.8  # with no date, excerpt or pager, only long titles tell a list from a menu
FURNITURE_SIZE = 500  # the text of an index's headings, filters and footer


def is_index(page: PageLists) -> bool:
    """For a page of unknown kind. It errs towards no."""
    best = page.best
    if best is None or best.quality < MIN_QUALITY or not _could_be_main(best, page):
        return False
    rest = remainder(page, best)
    return rest.size < _text_allowed(best, rest)


def _could_be_main(best: Candidate, page: PageLists) -> bool:
    rows = len(best.listing.rows)
    if best.paged:
        return rows >= MIN_ROWS or (best.is_dated and bool(best.listing.rows[0].link.text))
    enough = MIN_ROWS if best.is_dated else MIN_UNDATED_ROWS
    return rows >= enough and not (best.aside or _is_teaser(best, page) or _has_rivals(page))


def _is_teaser(best: Candidate, page: PageLists) -> bool:
    """A short list with a "More", or several such as tabs, which read as one list."""
    if best.more is None:
        return False
    is_short = len(best.listing.rows) <= MAX_TEASER_ROWS and not _stands_alone(best, page)
    return is_short or len(other_lists(best.listing.box, page.layout)) >= MIN_TEASERS


def _stands_alone(best: Candidate, page: PageLists) -> bool:
    """Whether the page's only list is dated, and its "More" below it leads on to an archive."""
    is_below = best.more is not None and best.more.start >= best.listing.rows[-1].box.end
    others = any(c.is_substantial and not c.aside for c in page.candidates if c is not best)
    is_full = best.is_dated and len(best.listing.rows) >= MIN_UNDATED_ROWS
    is_only = not (others or page.at_root or page.pagers)
    return is_below and is_full and is_only and not has_empty_list(page.document.root)


def _text_allowed(best: Candidate, rest: Remainder) -> float:
    """How much other text an index may have: more, the more its list looks like a main one."""
    is_main = best.paged and not best.aside and len(best.listing.rows) >= MIN_ROWS
    if doubts := rest.byline_parts + rest.has_headline:
        is_long = best.is_dated and len(best.listing.rows) >= LONG_LIST_ROWS
        is_sure = is_main or (is_long and doubts == 1)
        return FURNITURE_SIZE + rest.list_size / 4 if is_sure else rest.list_size / 20
    if is_main and (best.is_dated or best.carded > 0.5):
        return 3 * FURNITURE_SIZE + rest.list_size
    return FURNITURE_SIZE + rest.list_size / (2 if is_main else 4)


def has_own_list(page: PageLists) -> bool:
    """For a page that is said to be an index: whether it has entries. It errs towards yes."""
    best = page.best
    if best is None or best.quality < MIN_QUALITY or not _is_in_place(best, page):
        return False
    rest = remainder(page, best)
    return not (rest.says_empty or _is_detail(best, rest))


def _is_detail(best: Candidate, rest: Remainder) -> bool:
    """Whether a page has two of an article's signs. An index's introduction is only one."""
    if best.paged and best.is_dated:
        return False
    has_prose = rest.size > max(FURNITURE_SIZE, rest.list_size)
    return rest.byline_parts + rest.has_headline + has_prose > 1


def _is_in_place(best: Candidate, page: PageLists) -> bool:
    """Whether a list is the page's own, and not the best of the others beside an empty one."""
    at_margin = best.aside or _is_teaser(best, page)
    if best.paged:
        return best.is_dated or best.carded > 0 or not at_margin
    if at_margin or _has_rivals(page):
        return False
    if best.is_dated or best.carded > 0:
        return True
    rows = len(best.listing.rows)
    # A pager that is not this list's belongs to another, as does an empty place for a list.
    has_other = bool(page.pagers) or has_empty_list(page.document.root)
    is_list = rows >= MIN_ROWS and best.titled >= MIN_BARE_TITLES
    return is_list and (rows > MAX_TEASER_ROWS or not has_other)


def is_portal(page: PageLists) -> bool:
    """For a page with no list of its own: whether it is made of teasers of other lists."""
    best = page.best
    if best is None or best.paged:
        return False
    root = best.listing.box.ancestor_at(0)
    if not (_has_rivals(page) or len(other_lists(root, page.layout)) >= MIN_TEASERS):
        return False
    rest = remainder(page, best)
    return page.at_root or not (rest.says_empty or _is_detail(best, rest))


def _has_rivals(page: PageLists) -> bool:
    """Whether the likeliest list is only one of several of like standing."""
    best, *others = page.candidates
    # On a home page, tabs that read as one list are no better for being long.
    most = MAX_TEASER_ROWS if page.at_root else len(best.listing.rows)
    floor = RIVAL_SHARE * best.quality * min(len(best.listing.rows), most)
    lists = (c for c in others if c.is_substantial and not c.aside)
    rivals = sum(c.quality * len(c.listing.rows) >= floor for c in lists)
    return rivals >= (MIN_HOME_RIVALS if page.at_root else MIN_RIVALS)
