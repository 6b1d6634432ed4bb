"""The day's workbook: what is new, what changed, what is still open, and the sites that failed."""

from collections.abc import Sequence
from datetime import date, datetime, time
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from scrapy_bodyx.daily.troubles import Trouble
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.output.files import replacing
from scrapy_bodyx.output.workbook import Hyperlink, Sheet, fitted, write_workbook
from scrapy_bodyx.storage.updates import Update

_LATER = "stage deadline budget buyer winners amount check searches published number"
_ONLY_IF_FILLED = {"changes", "winners", "amount"}


def sheets_of(
    news: Sequence[Update],
    still_open: Sequence[Update],
    troubles: Sequence[Trouble],
    today: date,
    say: Phrases,
) -> list[Sheet]:
    def sheet(name: str, updates: Sequence[Update], early: str) -> Sheet:
        return _sheet(say(f"update.{name}"), updates, early, today, say)

    new = sorted((u for u in news if u.kind == "new"), key=lambda u: u.deadline or datetime.max)
    problems: dict[str, list[Any]] = {
        "site": [trouble.site for trouble in troubles],
        "url": [Hyperlink(trouble.url, trouble.url) for trouble in troubles],
        "problem": ["\n".join(map(say, trouble.reasons)) for trouble in troubles],
    }
    return [
        sheet("new", new, "changes"),
        sheet("changed", [update for update in news if update.kind == "changed"], "changes"),
        sheet("open", still_open, "days_left"),
        _table(say("update.sites"), [(say(f"heading.{k}"), v, False) for k, v in problems.items()]),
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


def _sheet(name: str, updates: Sequence[Update], early: str, today: date, say: Phrases) -> Sheet:
    """`early` is the column that matters most on this sheet."""
    records = [_record(update, today, say) for update in updates]
    columns = [
        (say(f"heading.{key}"), [record[key] for record in records], key in ("budget", "amount"))
        for key in ("title", "site", early, *_LATER.split())
        if key not in _ONLY_IF_FILLED or any(record[key] for record in records)
    ]
    own = dict.fromkeys(heading for update in updates for heading in update.columns)
    columns[2:2] = [(heading, [u.columns.get(heading) for u in updates], False) for heading in own]
    return _table(name, columns)


def _table(name: str, columns: list[tuple[str, list[Any], bool]]) -> Sheet:
    """A column is its heading, its values, and whether those are yuan."""
    rows = list(zip(*(values for _, values, _ in columns), strict=True))
    return Sheet(name, [fitted(*column) for column in columns], rows, for_reading=True)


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
