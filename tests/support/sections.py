"""A site's section on a test's server: an index in pages, newest first, and its notices."""

from datetime import date, timedelta

from tests.support.pages import FOOTER, MENU, notice, title

PER_PAGE = 6


def day(n):
    return str(date(2024, 3, 1) + timedelta(n))


def path(n):
    return f"/notice/{1000 + n}.html"


def dated(n):
    return notice(n, byline=f"发布时间：{day(n)} 来源：市财政局")


def listing(rows, onward=None):
    """`rows` are links, titles and days."""
    items = "".join(f'<li><a href="{h}">{t}</a><span>{d}</span></li>' for h, t, d in rows)
    pager = f'<div class="pages"><a href="{onward}">下一页</a></div>' if onward else ""
    return (
        f"<html><head><title>通知公告</title></head><body>{MENU}"
        f'<ul class="list">{items}</ul>{pager}{FOOTER}</body></html>'
    )


def publish(site, count, pinned=(), query=""):
    """Serve the notices from 0 to `count`, and return the index's URL."""
    numbers = [*pinned, *(n for n in reversed(range(count)) if n not in pinned)]
    for n in numbers:
        site.routes.setdefault(path(n) + query, dated(n))
    for page, first in enumerate(range(0, count, PER_PAGE), start=1):
        rows = [(path(n) + query, title(n), day(n)) for n in numbers[first : first + PER_PAGE]]
        onward = f"/list/{page + 1}.html" if first + PER_PAGE < count else None
        site.routes[f"/list/{page}.html"] = listing(rows, onward)
    return site.url("/list/1.html")
