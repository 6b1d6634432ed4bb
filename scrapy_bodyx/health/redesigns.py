"""Which of a site's redesigned layouts have been learned again, and which are still broken."""

from datetime import UTC, datetime, timedelta

from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.sites import StoredSite, StoredTemplate

LATELY = timedelta(days=30)
NEWS = timedelta(days=7)  # for this long a site that has been learned again is called so


def broken_layouts(site: StoredSite) -> list[StoredTemplate]:
    """The latest first. Beside a working layout, one that no page has needed lately is gone."""
    searched = any(crawls[-1].search for crawls in site.health.values())
    matters = searched or not site.having("learned")
    broken = (
        old
        for old in site.having("redesigned")
        if (matters or _is_recent(old.history[-1]))
        and not any(_succeeds(new, old) for new in site.templates if new is not old)
    )
    return sorted(broken, key=lambda old: old.history[-1].at, reverse=True)


def recent_redesign(site: StoredSite) -> Revision | None:
    every = (revision for stored in site.templates for revision in stored.history)
    recent = (r for r in every if r.event == "redesigned" and _is_recent(r, NEWS))
    return max(recent, key=lambda revision: revision.at, default=None)


def _succeeds(new: StoredTemplate, old: StoredTemplate) -> bool:
    """Whether one took over the other's pages: it came into use later, and for URLs like them."""
    if new.state == "learned" and new.template.body == old.template.body:
        return True
    ours, theirs = (set(stored.template.norms.url_shapes) for stored in (new, old))
    alike = bool(ours & theirs or not ours or not theirs)
    return alike and any(start >= old.history[-1].at for start in new.starts)


def _is_recent(revision: Revision, span: timedelta = LATELY) -> bool:
    return datetime.now(UTC) - revision.at < span
