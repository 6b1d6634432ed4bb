"""A stored notice as it is told to a person: in a workbook, a message or the report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal, TypeAlias

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.columns import COURSE, OPEN_DAYS, STATE_COLUMNS, from_json, list_from_json
from scrapy_bodyx.storage.queries import Query, find, reading
from scrapy_bodyx.words import project_words

UpdateKind: TypeAlias = Literal["new", "changed", "due"]

# The columns that `checks_of` reads, and those that `update_of` does.
CHECKED = ("stage", "bodyx", "attachments", *STATE_COLUMNS)
TOLD = (*CHECKED, *"url title host extra buyer number project published_day winners amount".split())


@dataclass(frozen=True, slots=True)
class Update:
    """The stage, budget and deadline are the latest of the notice's project."""

    kind: UpdateKind
    url: str
    title: str
    site: str  # the user's name for it, or else its host
    searches: tuple[str, ...] = ()
    stage: str | None = None
    buyer: str | None = None
    budget: float | None = None
    deadline: datetime | None = None  # on the notice's clock
    published: date | None = None
    number: str | None = None
    winners: tuple[str, ...] = ()
    amount: float | None = None
    changes: tuple[Reason, ...] = ()
    checks: tuple[Reason, ...] = ()  # why a person should look at it
    columns: dict[str, Any] = field(default_factory=dict)  # the user's own

    def also_for(self, searches: Iterable[str]) -> "Update":
        return replace(self, searches=tuple(dict.fromkeys([*self.searches, *searches])))


def update_of(row: Mapping[Any, Any]) -> Update:
    columns, winners = from_json(row["extra"]), list_from_json(row["winners"])
    name = next((key for key in columns if key.lower() in project_words.SITE_NAME), None)
    return Update(
        kind="changed" if row["stage"] in ("change", "cancelled") else "new",
        url=row["url"] or "",
        title=row["title"] or row["url"] or "",
        site=str((name and columns.pop(name)) or row["host"] or ""),
        stage=row["latest_stage"] if row["latest_stage"] in COURSE else None,
        buyer=row["buyer"],
        budget=row["latest_budget"],
        deadline=row["latest_deadline"],
        published=row["published_day"],
        number=row["number"],
        winners=tuple(str(w["name"]) for w in winners if isinstance(w, dict) and w.get("name")),
        amount=row["amount"],
        checks=checks_of(row),
        columns=columns,
    )


def checks_of(row: Mapping[Any, Any]) -> tuple[Reason, ...]:
    """Why a row that the filters keep may not be what was asked for."""
    if row["doubt"] == "untied":
        return (Reason("check.untied"),)
    checks = [Reason("check.lots")] if row["doubt"] == "lots" else []
    if from_json(row["bodyx"]).get("incomplete"):
        checks.append(Reason("check.incomplete"))
    if row["open_until"] and row["latest_budget"] is None:
        checks.append(Reason("check.budget", cause=_why_unknown(row)))
    if row["open_until"] and row["latest_deadline"] is None:
        checks.append(Reason("check.deadline", cause=_why_unknown(row), days=OPEN_DAYS))
    return tuple(checks)


def latest_updates(database_url: str) -> list[Update]:
    """What was stored in the last 24 hours, where no daily job says what is news."""
    from scrapy_bodyx.storage.items import is_empty

    if is_empty(database_url):
        return []
    since = datetime.now(UTC).replace(tzinfo=None) - timedelta(days=1)
    with reading(database_url) as db:
        return list(map(update_of, find(db, Query(seen=(since, None), unique=True), TOLD)))


def _why_unknown(row: Mapping[Any, Any]) -> Reason:
    if from_json(row["bodyx"]).get("incomplete"):
        return Reason("check.in_missing_part")
    files = [file for file in list_from_json(row["attachments"]) if isinstance(file, dict)]
    if unread := next((file for file in files if not file.get("text")), None):
        return Reason("check.in_unread_file", name=str(unread.get("name") or ""))
    return Reason("check.not_stated")
