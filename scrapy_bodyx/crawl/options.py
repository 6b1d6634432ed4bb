"""The BODYX_ settings, checked when the crawl starts."""

import difflib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from scrapy.exceptions import NotConfigured
from scrapy.settings import BaseSettings
from scrapy.utils.project import data_path

from scrapy_bodyx.documents.child_process import require_documents
from scrapy_bodyx.errors import SettingError
from scrapy_bodyx.fields import standard
from scrapy_bodyx.site.apply.pins import Pins, parse_pins
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.storage.database import Address
from scrapy_bodyx.urls import host_named

DEFAULT_FIELDS = (*standard.FIELDS, "body", "body_html", "attachments", "images", "bodyx")
# An item's class may have such a field for its own ends, so only a setting turns these on.
ASKED_FIELDS = ("file_urls", "tender")
FIELDS = (*DEFAULT_FIELDS, "body_markdown", *ASKED_FIELDS)


@dataclass(frozen=True, slots=True)
class Options:
    standard: Standard
    max_extra_pages: int
    max_joined_pages: int
    fields: dict[str, str]  # our name to the item's, less those left out
    dict_fields: dict[str, str]  # the same, for items that declare no fields
    overrides: dict[str, dict[str, Any]]
    store: Address | None
    share_sites: bool
    only_new: bool
    read_attachments: bool
    compare: bool
    database: str | None

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> "Options":
        with _reading("BODYX_CONFIDENCE", "a number above 0 and below 1", settings):
            confidence = Standard(settings.getfloat("BODYX_CONFIDENCE", 0.8)).confidence
        if read_attachments := _flag("BODYX_READ_ATTACHMENTS", settings):
            require_documents()
        renames = _mapping("BODYX_FIELDS", settings, _check_fields)
        fields = {name: name for name in FIELDS if name not in ASKED_FIELDS} | {
            k: k if v is True else v for k, v in renames.items()
        }
        # A name that the user has given to another field is no longer this one's.
        taken = {target for name, target in fields.items() if name in renames}
        fields = {k: v for k, v in fields.items() if v and (k in renames or v not in taken)}
        overrides = _mapping("BODYX_OVERRIDES", settings, _check_overrides)
        return cls(
            standard=Standard(confidence, _count("BODYX_MIN_SAMPLES", settings, 5, least=1)),
            max_extra_pages=_count("BODYX_MAX_EXTRA_PAGES", settings, 30),
            max_joined_pages=_count("BODYX_MAX_JOINED_PAGES", settings, 10),
            fields=fields,
            dict_fields={k: v for k, v in fields.items() if k in DEFAULT_FIELDS or k in renames},
            overrides={host_named(host): dict(entry) for host, entry in overrides.items()},
            store=store_url(settings),
            share_sites=_flag("BODYX_SHARE_SITES", settings),
            only_new=_flag("BODYX_ONLY_NEW", settings),
            read_attachments=read_attachments,
            compare=_flag("BODYX_COMPARE", settings),
            database=_url("BODYX_DATABASE", settings),
        )

    def overrides_for(self, host: str) -> dict[str, Any] | None:
        """A host that is named with no port stands for all of its ports."""
        return self.overrides.get(host) or self.overrides.get(host.rpartition(":")[0])

    def pins_for(self, host: str) -> Pins | None:
        entry = self.overrides_for(host)
        return parse_pins(entry) if entry else None


def store_url(settings: BaseSettings) -> Address | None:
    if "BODYX_STORE" in settings:
        return _url("BODYX_STORE", settings)
    return sa.URL.create("sqlite", database=str(data_file("bodyx.db")))


def require_store(what: str, settings: BaseSettings) -> None:
    if not store_url(settings):
        raise SettingError(f"{what} keeps its ledger in BODYX_STORE, which is turned off")


def data_file(name: str) -> Path:
    """In the project's data folder. With no scrapy.cfg, as under scrapyd, in `./.scrapy`."""
    try:
        return Path(data_path(name)).absolute()
    except NotConfigured:
        return Path(".scrapy", name).absolute()


@contextmanager
def _reading(name: str, expected: str, settings: BaseSettings) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError):
        raise SettingError(f"{name} must be {expected}, not {settings[name]!r}") from None


def _flag(name: str, settings: BaseSettings) -> bool:
    with _reading(name, "True or False", settings):
        return settings.getbool(name)


def _count(name: str, settings: BaseSettings, default: int, least: int = 0) -> int:
    with _reading(name, f"a whole number, {least} or more", settings):
        count = int(str(settings.get(name, default)))
        if count < least:
            raise ValueError
        return count


def _url(name: str, settings: BaseSettings) -> str | None:
    url = settings.get(name)
    if url and not isinstance(url, str):
        raise SettingError(f"{name} must be a SQLAlchemy URL such as sqlite:///bodyx.db")
    return url.strip() if url else None


def _mapping(
    name: str, settings: BaseSettings, check: Callable[[dict[str, Any]], None]
) -> dict[str, Any]:
    with _reading(name, "a dict", settings):
        mapping = settings.getdict(name)
    try:
        check(mapping)
    except ValueError as error:
        raise SettingError(f"{name}: {error}") from None
    return mapping


def _check_names(names: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(str(name), known, 1)
            hint = f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(known)}"
            raise ValueError(f"there is no field {name!r}; {hint}")


def _check_fields(renames: dict[str, Any]) -> None:
    _check_names(renames, FIELDS)
    targets = [target for target in renames.values() if isinstance(target, str) and target]
    for name, target in renames.items():
        if not isinstance(target, str | bool | None):
            raise ValueError(f"{name!r} must map to a name, True or None, not {target!r}")
        if targets.count(target) > 1:  # type: ignore[arg-type]
            raise ValueError(f"two fields map to {target!r}")


def _check_overrides(hosts: dict[str, Any]) -> None:
    for host, entry in hosts.items():
        if not isinstance(host, str) or not isinstance(entry, Mapping):
            raise ValueError(f"{host!r} must be a host that maps to a dict of fields and XPaths")
        try:
            parse_pins(entry)
        except ValueError as error:
            raise ValueError(f"for {host}, {error}") from None
