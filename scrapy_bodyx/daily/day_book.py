"""The day's workbook: what is new, what changed, what is still open, and the sites that failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.output.files import replacing
from scrapy_bodyx.output.workbook import Hyperlink, Sheet, SheetColumn, write_workbook
from scrapy_bodyx.storage.updates import Update

OWN_COLUMN_WIDTH = 11
_WIDTHS = {"title": 46, "site": 18, "searches": 12, "stage": 11, "changes": 44, "deadline": 17}
_WIDTHS |= {"days_left": 11, "budget": 16, "buyer": 24, "winners": 26, "amount": 16, "check": 44}
_WIDTHS |= {"published": 12, "number": 20, "url": 46, "problem": 80}
_LATER = "stage deadline budget buyer winners amount check searches published number"
_ONLY_IF_FILLED = {"changes", "winners", "amount"}


@dataclass(frozen=True, slots=True)
class Trouble:
    """A site that needs attention."""

    site: str
    url: str
    reasons: tuple[Reason, ...]


def sheets_of(
    news: Sequence[Update],
    still_open: Sequence[Update],
    troubles: Sequence[Trouble],
    today: date,
    say: Phrases,
) -> list[Sheet]:
    def sheet(name: str, updates: Sequence[Update], early: str) -> Sheet:
        return _sheet(say(f"update.{name}"), updates, early.split(), today, say)

    new = sorted((u for u in news if u.kind == "new"), key=lambda u: u.deadline or datetime.max)
    problems = [[t.site, Hyperlink(t.url, t.url), "\n".join(map(say, t.reasons))] for t in troubles]
    return [
        sheet("new", new, "changes"),
        sheet("changed", [update for update in news if update.kind == "changed"], "changes"),
        sheet("open", still_open, "days_left"),
        Sheet(say("update.sites"), _columns(["site", "url", "problem"], say), problems, True),
    ]


def save_book(path: Path, sheets: list[Sheet], ours: dict[str, str]) -> Path:
    """Under another name if the file is open in Excel, or someone has saved their notes in it.

    `ours` has the digest of each file that was written here by its name, and gains this one's.
    """
    for number in count(1):
        name = path if number == 1 else path.with_stem(f"{path.stem} ({number})")
        is_there = name.exists()
        try:
            if not is_there or (name.is_file() and _digest(name) == ours.get(name.name)):
                with replacing(name) as draft:
                    write_workbook(draft, sheets)
                    digest = _digest(draft)
                break
        except PermissionError:
            if not is_there:
                raise
    ours[name.name] = digest
    return name


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _sheet(
    name: str, updates: Sequence[Update], early: list[str], today: date, say: Phrases
) -> Sheet:
    records = [_record(update, today, say) for update in updates]
    empty = {key for key in _ONLY_IF_FILLED if not any(record[key] for record in records)}
    later = [key for key in (*early, *_LATER.split()) if key not in empty]
    own = list(dict.fromkeys(column for update in updates for column in update.columns))
    columns = [
        *_columns(["title", "site"], say),
        *(SheetColumn(heading, OWN_COLUMN_WIDTH) for heading in own),
        *_columns(later, say),
    ]
    rows = [
        [record["title"], record["site"], *map(update.columns.get, own), *map(record.get, later)]
        for update, record in zip(updates, records, strict=True)
    ]
    return Sheet(name, columns, rows, for_reading=True)


def _columns(keys: list[str], say: Phrases) -> list[SheetColumn]:
    return [SheetColumn(say(f"heading.{k}"), _WIDTHS[k], k in ("budget", "amount")) for k in keys]


def _record(update: Update, today: date, say: Phrases) -> dict[str, Any]:
    due, separator = update.deadline, say("message.separator")
    return {
        **{
            key: getattr(update, key) for key in "site buyer budget amount published number".split()
        },
        "title": Hyperlink(update.title, update.url),
        "searches": separator.join(update.searches),
        "stage": update.stage and say(f"stage.{update.stage}"),
        "deadline": due.date() if due and due.time() == time(23, 59, 59) else due,
        "days_left": due and (due.date() - today).days,
        "winners": separator.join(update.winners),
        "changes": "\n".join(map(say, update.changes)),
        "check": "\n".join(map(say, update.checks)),
    }
