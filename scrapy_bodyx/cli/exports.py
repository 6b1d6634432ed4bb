"""`bodyx sites show`, `export` and `import`."""

import json
import sys
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from scrapy_bodyx.cli.project import existing_store, writable_store
from scrapy_bodyx.cli.site_table import unknown_site
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.output.terminal import as_json
from scrapy_bodyx.recipes.credentials import for_export
from scrapy_bodyx.recipes.wording import in_words
from scrapy_bodyx.site.apply.preview import preview
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.teach.examples import Lesson
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.codec import dump_template, load_revision
from scrapy_bodyx.storage.database import Address
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.recipes import StoredList
from scrapy_bodyx.storage.site_rows import SiteKey
from scrapy_bodyx.storage.sites import StoredSite, StoredTemplate, load_sites
from scrapy_bodyx.storage.store import Store
from scrapy_bodyx.urls import checked_url, host_named

EXPORT_VERSION = 3
WITHOUT_LOGIN = Reason("recipe_words.without_login")
_ABOUT_TEMPLATE = ("state", "confidence", "history", "sample")


class _Step(msgspec.Struct):
    at: str
    event: str
    pages: int | None = None
    agreeing: int | None = None
    moved: str | None = None


class _Site(msgspec.Struct):
    host: str
    templates: list[dict[str, Any]]
    spider: str | None = None
    lesson: Lesson = msgspec.field(default_factory=Lesson)


def export_sites(
    hosts: list[str], spider: str | None, output: Path | None, sets: list[str], samples: bool
) -> None:
    url = existing_store(sets)
    sites = (
        []
        if hosts
        else [s for s in load_sites(url, spider=spider) if s.templates or s.lesson.examples]
    )
    lists = [] if hosts else _dump_lists(url, None)
    for host in map(host_named, hosts):
        found, own_lists = load_sites(url, host, spider), _dump_lists(url, host)
        if not (found or own_lists):
            raise unknown_site(host)
        sites, lists = sites + found, lists + own_lists
    in_order = sorted(sites, key=lambda site: (site.host, site.spider))
    entries = [_dump_site(site, samples) for site in in_order]
    export = {"version": EXPORT_VERSION, "sites": entries} | ({"lists": lists} if lists else {})
    text = as_json(export, indent=2)
    if output:
        output.write_text(f"{text}\n", encoding="utf-8")
    else:
        print(text)


def import_sites(file: str, spider: str | None, sets: list[str]) -> None:
    content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    try:
        sites, lessons = _load_export(data := json.loads(content), spider)
        lists = msgspec.convert(data.get("lists", []), list[StoredList])
        recipes = {checked_url(one.url): one.recipe for one in lists}
    except (BodyxError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise BodyxError(f"{file} cannot be imported: {error}") from None
    with writable_store(sets) as store:
        for site, revisions in sites.items():
            pages = [*store.pages.samples(site), *(e.page for e in lessons[site].examples)]
            sites[site] = [_with_true_sample(revision, pages) for revision in revisions]
        store.replace(sites, lessons)
        store.recipes.write(recipes)
    also = f" and {len(recipes)} list{'s' * (len(recipes) != 1)}" if recipes else ""
    print(f"Imported {len(sites)} site{'s' * (len(sites) != 1)}{also}.")


def _dump_lists(store_url: Address | None, host: str | None) -> list[dict[str, Any]]:
    """Without logins. A list's place that was not taught is found again by the first pass."""
    if not store_url:
        return []
    with Store(store_url) as store:
        recipes = store.recipes.on(host)
    return [
        {
            "url": url,
            "words": list(
                map(str, in_words(recipe) + [WITHOUT_LOGIN] * (for_export(recipe) != recipe))
            ),
            "recipe": msgspec.to_builtins(for_export(recipe)),
        }
        for url, recipe in recipes.items()
        if recipe.taught or not recipe.is_ordinary
    ]


def _dump_site(site: StoredSite, samples: bool) -> dict[str, Any]:
    """With `samples`, all that an import needs. Without, what a person would want to read."""
    templates = [_dump_template(stored, samples) for stored in site.templates]
    entry: dict[str, Any] = {"host": site.host, "spider": site.spider, "templates": templates}
    if lesson := site.lesson if site.lesson.examples else None:
        entry["taught"] = {name: list(map(str, places)) for name, places in lesson.places.items()}
        entry["examples"] = [
            {"url": e.url, **e.values, "keep": e.keep, "drop": e.drop} for e in lesson.examples
        ]
        entry |= {"lesson": msgspec.to_builtins(lesson)} if samples else {}
    return entry if samples else entry | {"crawls": list(map(_dump_crawl, site.crawls[-5:]))}


def _dump_crawl(crawl: Health) -> dict[str, Any]:
    reasons = {"reason": crawl.reason, "problem": crawl.problem}
    return asdict(crawl) | {name: reason and str(reason) for name, reason in reasons.items()}


def _dump_template(stored: StoredTemplate, samples: bool) -> dict[str, Any]:
    data = {"state": stored.state, "confidence": round(stored.template.confidence, 3)}
    history = [
        {"at": r.at.isoformat(), "event": r.event, **asdict(r.template.agreement)}
        | ({"moved": r.moved} if r.moved else {})
        for r in stored.history
    ]
    sample = {"sample": asdict(stored.preview)} if samples and stored.preview else {}
    return data | dump_template(stored.template) | {"history": history} | sample


def _load_export(
    data: Any, spider: str | None
) -> tuple[dict[SiteKey, list[Revision]], dict[SiteKey, Lesson]]:
    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        raise ValueError('its "version" must be a whole number, as in `bodyx sites export`')
    if data["version"] > EXPORT_VERSION:
        raise ValueError(f"it has format version {data['version']}, from a newer scrapy-bodyx")
    sites: dict[SiteKey, list[Revision]] = {}
    lessons = {}
    for site in msgspec.convert(data.get("sites"), list[_Site]):
        if not (owner := spider or site.spider):
            raise ValueError(f'{site.host} has no "spider"; give one with --spider')
        key = SiteKey(host_named(site.host), owner)
        lessons[key] = site.lesson
        for entry in site.templates:
            sites.setdefault(key, []).extend(_revisions(key.host, entry))
        sites.setdefault(key, [])
    return sites, lessons


def _revisions(host: str, entry: dict[str, Any]) -> list[Revision]:
    template = {name: value for name, value in entry.items() if name not in _ABOUT_TEMPLATE}
    steps, state = (
        msgspec.convert(entry.get("history", []), list[_Step]),
        entry.get("state", "learned"),
    )
    if not steps or steps[-1].event.replace("restored", "learned") != state:  # edited by hand
        steps.append(_Step(datetime.now(UTC).isoformat(timespec="seconds"), state))
    revisions = []
    for step in steps:
        data = msgspec.structs.asdict(step)
        agreement = {name: data[name] for name in ("pages", "agreeing") if data[name] is not None}
        data["template"] = template | agreement
        data["preview"] = entry.get("sample") if step is steps[-1] else None
        revisions.append(load_revision(host, data, imported=True))
    # The sample in an export shows what the XPaths gave before they were edited.
    last = revisions[-1].template
    if "paths" in entry and list(last.edited) != entry.get("edited"):
        revisions[-1] = replace(revisions[-1], preview=None)
    return revisions


def _with_true_sample(revision: Revision, pages: list[Sample]) -> Revision:
    if revision.preview or revision.event != "learned" or not revision.template.edited:
        return revision
    shown = (preview(page.open(), revision.template) for page in reversed(pages))
    return replace(revision, preview=next(filter(None, shown), None))
