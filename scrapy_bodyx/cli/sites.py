"""`bodyx sites`."""

import json
import sys
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from scrapy_bodyx.cli.project import existing_store, load_settings
from scrapy_bodyx.cli.stored import StoredTemplate, load_sites
from scrapy_bodyx.cli.terminal import print_table
from scrapy_bodyx.crawl.hosts import host_named
from scrapy_bodyx.crawl.options import store_url
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.site.revision import Revision
from scrapy_bodyx.storage.codec import dump_template, load_revision
from scrapy_bodyx.storage.store import Store

EXPORT_VERSION = 1
_ABOUT_TEMPLATE = ("state", "confidence", "history", "sample")


def print_sites(spider: str | None, sets: list[str]) -> None:
    rows = [
        [site.host, site.spider, site.status, str(t.agreement.pages), f"{t.confidence:.2f}", t.body]
        for site in load_sites(existing_store(sets), spider=spider)
        for t in (s.template for s in site.templates if s.state == site.templates[0].state)
    ]
    if rows:
        print_table(["site", "spider", "status", "samples", "confidence", "XPath"], rows)
    else:
        print("The store has no sites yet.")


def forget_site(host: str, spider: str | None, sets: list[str]) -> None:
    url = existing_store(sets)
    if url:
        with Store(url) as store:
            if store.forget(host_named(host), spider):
                print(f"Forgot {host_named(host)}.")
                return
    raise _unknown(host)


def export_sites(
    hosts: list[str], spider: str | None, output: Path | None, sets: list[str], samples: bool
) -> None:
    url = existing_store(sets)
    sites = [] if hosts else load_sites(url, spider=spider)
    for host in hosts:
        if not (found := load_sites(url, host_named(host), spider)):
            raise _unknown(host)
        sites += found
    entries = [
        {"host": s.host, "spider": s.spider, "templates": [_dump(t, samples) for t in s.templates]}
        for s in sites
    ]
    text = json.dumps({"version": EXPORT_VERSION, "sites": entries}, ensure_ascii=False, indent=2)
    if output:
        output.write_text(f"{text}\n", encoding="utf-8")
    else:
        print(text)


def import_sites(file: str, spider: str | None, sets: list[str]) -> None:
    content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    try:
        sites = _load_export(json.loads(content), spider)
    except (ValueError, RecursionError) as error:
        raise BodyxError(f"{file} cannot be imported: {error}") from None
    url = store_url(load_settings(sets))
    if not url:
        raise BodyxError("BODYX_STORE is turned off, so there is nowhere to import to")
    with Store(url) as store:
        store.replace(sites)
    print(f"Imported {len(sites)} site{'s' * (len(sites) != 1)}.")


def _dump(stored: StoredTemplate, samples: bool) -> dict[str, Any]:
    data = {"state": stored.state, "confidence": round(stored.template.confidence, 3)}
    history = [
        {"at": r.at.isoformat(), "event": r.event, **asdict(r.template.agreement)}
        for r in stored.history
    ]
    sample = {"sample": asdict(stored.preview)} if samples and stored.preview else {}
    return data | dump_template(stored.template) | {"history": history} | sample


def _load_export(data: Any, spider: str | None) -> dict[tuple[str, str], list[Revision]]:
    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        raise ValueError('its "version" must be a whole number, as in `bodyx sites export`')
    if data["version"] > EXPORT_VERSION:
        raise ValueError(f"it has format version {data['version']}, from a newer scrapy-bodyx")
    sites: dict[tuple[str, str], list[Revision]] = {}
    try:
        for site in data["sites"]:
            host = host_named(site["host"])
            revisions = sites.setdefault((host, spider or str(site["spider"])), [])
            revisions += [r for entry in site["templates"] for r in _revisions(host, entry)]
    except KeyError as error:
        raise ValueError(f"{error} is missing") from None
    except (TypeError, AttributeError):
        raise ValueError("it is not laid out as an export is") from None
    return sites


def _revisions(host: str, entry: dict[str, Any]) -> list[Revision]:
    template = {name: value for name, value in entry.items() if name not in _ABOUT_TEMPLATE}
    steps = list(entry.get("history", ()))
    state = entry.get("state", "learned")
    if not steps or steps[-1]["event"].replace("restored", "learned") != state:  # edited by hand
        steps.append({"at": datetime.now(UTC).isoformat(timespec="seconds"), "event": state})
    return [
        load_revision(
            host,
            step
            | {"template": template | {k: step[k] for k in ("pages", "agreeing") if k in step}}
            | {"preview": entry.get("sample") if step is steps[-1] else None},
        )
        for step in steps
    ]


def _unknown(host: str) -> BodyxError:
    return BodyxError(f"the store has no site {host_named(host)}; `bodyx sites` lists those it has")
