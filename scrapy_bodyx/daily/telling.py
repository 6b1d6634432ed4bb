"""Telling each recipient what it has not been told. What fails is still untold in the next run."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path

from scrapy_bodyx.daily.diary import Diary
from scrapy_bodyx.daily.digest import compose, subject_of
from scrapy_bodyx.daily.job import Job
from scrapy_bodyx.daily.recipients import Recipient, Undelivered
from scrapy_bodyx.daily.troubles import Trouble
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.storage.filters import in_utc

MAX_WORKBOOKS = 7  # with one mail, after days on which it could not be sent


def tell_all(
    job: Job, diary: Diary, troubles: Sequence[Trouble], books: Mapping[str, Path], now: datetime
) -> Iterator[tuple[Recipient, int | Undelivered]]:
    """Each recipient, with how many messages it was sent or why it was not. `books` are by day."""
    today, marks = now.date(), diary.marks("recipient", datetime)
    # A URL that is new may be the mended form of one that never worked, and is owed its news.
    gone = marks.keys() - {recipient.key for recipient in job.audience}
    start = min([in_utc(datetime.combine(today, time.min)), *(marks[key] for key in gone)])
    latest = in_utc(now - timedelta(seconds=1))  # in case the clock has been put back
    told_up_to = {r.key: min(marks.get(r.key, start), latest) for r in job.audience}
    problems = {f"{today} {trouble.key}": trouble for trouble in troubles}
    with diary.writing():
        diary.set_marks("recipient", told_up_to)
    for recipient in job.audience:
        try:
            sent = _tell(recipient, job, diary, told_up_to[recipient.key], problems, books, today)
        except Undelivered as error:
            yield recipient, error
        else:
            told_up_to[recipient.key] = in_utc(now)
            with diary.writing():
                diary.set_marks("recipient", told_up_to)
            yield recipient, sent


def send_trials(job: Job) -> Iterator[tuple[Recipient, int | Undelivered]]:
    say = Phrases(job.language)
    subject = say("message.subject", date=date.today(), news=say("message.trial_subject"))
    for recipient in job.audience:
        try:
            recipient.send(subject, say("message.trial"))
            yield recipient, 1
        except Undelivered as error:
            yield recipient, error


def _tell(
    recipient: Recipient,
    job: Job,
    diary: Diary,
    since: datetime,
    troubles: Mapping[str, Trouble],
    books: Mapping[str, Path],
    today: date,
) -> int:
    say, searches = Phrases(job.language), job.audience[recipient]
    found = [entry for entry in diary.news_after(since) if searches & set(entry[2].searches)]
    told = diary.told(recipient.key, [*(event for event, _, _ in found), *troubles])
    news = {event: update for event, _, update in found if event not in told}
    troubles = {event: trouble for event, trouble in troubles.items() if event not in told}
    days = sorted({today, *(day for event, day, _ in found if day and event in news)})
    files = [path for day in days if (path := books.get(str(day))) and path.is_file()]
    subject = subject_of(news.values(), str(today), say)
    room = recipient.max_bytes - len(f"{subject} (99/99)\r\n".encode())
    messages = compose(news, troubles, say, room, recipient.max_messages)
    for number, message in enumerate(messages, start=1):
        part = f" ({number}/{len(messages)})" if len(messages) > 1 else ""
        recipient.send(subject + part, message.text, files[-MAX_WORKBOOKS:])
        with diary.writing():
            diary.note_told(recipient.key, message.events)
    return len(messages)
