"""One run of a daily job, before and after its pass over the sites."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from pathlib import Path

from scrapy_bodyx.daily.day_book import save_book, sheets_of
from scrapy_bodyx.daily.diary import Diary
from scrapy_bodyx.daily.job import Job
from scrapy_bodyx.daily.recipients import Recipient, Undelivered
from scrapy_bodyx.daily.saved_searches import pages_to_recheck, run_searches
from scrapy_bodyx.daily.telling import tell_all
from scrapy_bodyx.daily.troubles import Trouble
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.storage.items import is_empty
from scrapy_bodyx.storage.queries import reading
from scrapy_bodyx.storage.updates import Update

WORKBOOKS = "workbooks"  # the folder, beside the settings file


class Morning:
    """Each step keeps its work in the diary, so the next run finishes one that was cut short."""

    def __init__(self, job: Job, diary: Diary, now: datetime) -> None:
        self._job, self._diary, self._now, self._today = job, diary, now, now.date()
        self.still_open: list[Update] = []

    @property
    def news(self) -> list[Update]:
        """Of all today's runs."""
        return self._diary.news_of(self._today)

    def first_days(self, urls: Sequence[str]) -> dict[str, date]:
        """The day that each site is read back to. It stays, so that missed days are caught up."""
        known = self._diary.marks("site", date)
        added = {url: known.get(url, self._today) for url in urls}
        with self._diary.writing():
            self._diary.set_marks("site", added)
        return {url: day - timedelta(self._job.first_days) for url, day in added.items()}

    def pages_to_recheck(self) -> list[str]:
        if is_empty(self._job.database):
            return []
        with reading(self._job.database) as db:
            return pages_to_recheck(db, self._diary, self._now)

    def search(self) -> None:
        if not is_empty(self._job.database):
            with reading(self._job.database) as db, self._diary.writing():
                self.still_open = run_searches(self._job, db, self._diary, self._now)

    def write_workbook(self, troubles: Sequence[Trouble]) -> Path:
        job, diary, today = self._job, self._diary, self._today
        sheets = sheets_of(self.news, self.still_open, troubles, today, Phrases(job.language))
        digests = {k: v for k, v in diary.marks("digest", str).items() if str(today) in k}
        path = job.file.parent / WORKBOOKS / f"{job.file.stem}-{today}.xlsx"
        path = save_book(path, sheets, digests)
        with diary.writing():
            diary.set_marks("digest", digests)
            diary.set_marks("workbook", diary.marks("workbook", str) | {str(today): path.name})
            diary.file_under(today)
        return path

    def tell(self, troubles: Sequence[Trouble]) -> Iterator[tuple[Recipient, int | Undelivered]]:
        folder, names = self._job.file.parent / WORKBOOKS, self._diary.marks("workbook", str)
        books = {day: folder / name for day, name in names.items()}
        return tell_all(self._job, self._diary, troubles, books, self._now)
